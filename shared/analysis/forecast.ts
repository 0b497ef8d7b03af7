/**
 * A forecast says where every cell will be after any number of strides.
 *
 * A *body* is all the cells that come back with one shift after a stride: the ash, the gliders that fly north-east,
 * a puffer's engine. Cells that belong to two bodies are a *stream*, which lengthens as the two move apart:
 *
 *     body at rest      [gun] . . . .
 *     body of gliders         . . . .                     now
 *
 *                       [gun] . . . . . . . . . . . .     two strides on
 *
 * Fitting a forecast to a few snapshots is guesswork. `proof.ts` makes it certain.
 */

import { crop, inCommon, overlay, subtract } from '../pattern/algebra.ts';
import { Pattern } from '../pattern/pattern.ts';
import { magnitude } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import { AT_REST, difference, gridAllows, type Shift, sameShift, shifted } from './cycle.ts';
import type { Evolver } from './evolver.ts';

export interface Body {
  readonly cells: Pattern;
  readonly shift: Shift;
}

export interface Stream {
  readonly cells: Pattern;
  readonly ends: readonly [Shift, Shift];
}

export interface Forecast {
  readonly start: World;
  readonly stride: bigint;
  readonly bodies: readonly Body[];
  readonly streams: readonly Stream[];
}

/** How many snapshots, a stride apart, a forecast is fitted to. */
export const SAMPLES = 5;
const MOST_BODIES = 32;

export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((first, index) => items.slice(index + 1).map((second): [Item, Item] => [first, second]));
}

export function unionOf(patterns: readonly Pattern[]): Pattern {
  return patterns.length === 0 ? Pattern.EMPTY : patterns.reduce(overlay);
}

const hasCells = ({ cells }: Body | Stream): boolean => !cells.isEmpty;

function withBodies(start: World, stride: bigint, candidates: readonly Body[]): Forecast {
  const bodies = candidates.filter(hasCells);
  const streams = pairsOf(bodies)
    .map(([a, b]): Stream => ({ cells: inCommon(a.cells, b.cells), ends: [a.shift, b.shift] }))
    .filter(hasCells);
  return { start, stride, bodies, streams };
}

/** Copies of a pattern at 0 to `last` times a shift, made by doubling. */
export function repeated(pattern: Pattern, shift: Shift, last: bigint): Pattern {
  if (last === 0n) return pattern;
  const half = repeated(pattern, shift, last / 2n);
  return overlay(half, shifted(half, shift, last - last / 2n));
}

/** The cells after some strides, and then after each further one, which costs far less than the first. */
export function* cellsFrom({ bodies, streams }: Forecast, first: bigint): Generator<Pattern, never> {
  let lengths = streams.map(({ cells, ends: [from, to] }) =>
    repeated(shifted(cells, from, first), difference(to, from), first),
  );
  for (let strides = first; ; strides++) {
    yield unionOf([...bodies.map(({ cells, shift }) => shifted(cells, shift, strides)), ...lengths]);
    lengths = streams.map(({ cells, ends: [from, to] }, at) =>
      overlay(shifted(lengths[at], from), shifted(cells, to, strides + 1n)),
    );
  }
}

export const cellsAfter = (forecast: Forecast, strides: bigint): Pattern => cellsFrom(forecast, strides).next().value;

/** The cells of a pattern that a far larger one has too. */
const within = (cells: Pattern, large: Pattern): Pattern =>
  cells.bounds === null ? cells : inCommon(cells, crop(large, cells.bounds));

/** Drops the cells that joined a body by chance: those missing from the `actual` pattern, some strides on. */
export function refine(forecast: Forecast, strides: bigint, actual: Pattern): Forecast {
  const keep = (cells: Pattern, shift: Shift): Pattern =>
    cells.isEmpty ? cells : shifted(within(shifted(cells, shift, strides), actual), shift, -strides);
  return {
    ...forecast,
    bodies: forecast.bodies.map(({ cells, shift }) => ({ cells: keep(cells, shift), shift })).filter(hasCells),
    streams: forecast.streams.map(({ cells, ends }) => ({ cells: ends.reduce(keep, cells), ends })).filter(hasCells),
  };
}

/** The cells that have a copy in the pattern at each of 0 to `last` times a shift. */
function unbroken(pattern: Pattern, shift: Shift, last: bigint): Pattern {
  if (last === 0n) return pattern;
  const half = unbroken(pattern, shift, last / 2n);
  return inCommon(half, shifted(half, shift, last / 2n - last));
}

/**
 * Drops the cells of a stream that are right at both its ends, but not all the way between. When a gun fires both
 * ways along one lane, a cell of one stream may have a copy in every link of the other, but none in the gun.
 */
export function refineStreams(forecast: Forecast, strides: bigint, actual: Pattern): Forecast {
  const streams = forecast.streams.map(({ cells, ends }): Stream => {
    const link = difference(ends[1], ends[0]);
    const found = within(repeated(shifted(cells, ends[0], strides), link, strides), actual);
    return { cells: inCommon(cells, shifted(unbroken(found, link, strides), ends[0], -strides)), ends };
  });
  return { ...forecast, streams: streams.filter(hasCells) };
}

/** The cells of the first sample that every later one has too, shifted once more each time. */
function cellsThatFollow(samples: readonly Pattern[], shift: Shift): Pattern {
  return samples.reduceRight((later, sample) => inCommon(sample, shifted(later, shift, -1n)));
}

/** The first and the last cell in reading order. */
function endCells(pattern: Pattern): Shift[] {
  const { bounds } = pattern;
  if (bounds === null) return [];
  return [bounds.y, bounds.y + bounds.height - 1n].flatMap((y, isLast) => {
    const row = crop(pattern, { ...bounds, y, height: 1n }).bounds;
    return row === null ? [] : [{ x: isLast ? row.x + row.width - 1n : row.x, y }];
  });
}

/** Guesses how far a body has moved, from the first and last of the cells that no body explains yet. */
function likelyShifts(before: Pattern, after: Pattern): Shift[] {
  const from = endCells(before);
  return from.length === 0 ? [] : endCells(after).map((cell, end) => difference(cell, from[end]));
}

/** A forecast that covers `SAMPLES` worlds a stride apart, if one can be found. */
export function fitForecast(worlds: readonly World[], evolver: Evolver): Forecast | undefined {
  const [start] = worlds;
  const stride = worlds[1].generation - start.generation;
  const farthest = stride * BigInt(start.rule.range);
  const samples = worlds.map(({ pattern }) => pattern);
  const bodies: Body[] = [];
  let [unexplained, unexplainedNext] = samples;

  const addBody = (shift: Shift): boolean => {
    evolver.checkTime();
    const possible = magnitude(shift.x) <= farthest && magnitude(shift.y) <= farthest && gridAllows(start, shift);
    if (!possible || bodies.length === MOST_BODIES || bodies.some((body) => sameShift(body.shift, shift))) return false;
    const cells = cellsThatFollow(samples.slice(0, -1), shift);
    if (cells.isEmpty) return false;
    bodies.push({ cells, shift });
    unexplained = subtract(unexplained, cells);
    unexplainedNext = subtract(unexplainedNext, cellsThatFollow(samples.slice(1), shift));
    return true;
  };

  addBody(AT_REST);
  while (!unexplained.isEmpty) if (!likelyShifts(unexplained, unexplainedNext).some(addBody)) return;

  // The far end of a stream has no cells of its own, and shows only as growth.
  for (;;) {
    const forecast = withBodies(start, stride, bodies);
    const [before, after] = [SAMPLES - 2, SAMPLES - 1].map((index) =>
      subtract(samples[index], cellsAfter(forecast, BigInt(index))),
    );
    if (after.isEmpty) return forecast;
    if (!likelyShifts(before, after).some(addBody)) return;
  }
}
