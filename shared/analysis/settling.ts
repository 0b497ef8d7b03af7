import type { Rect } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import { reachOf } from './clusters.ts';
import { cellsAt, type Orbit } from './cycle.ts';
import { type Evolver, GiveUp } from './evolver.ts';
import type { Finding } from './find-proof.ts';
import { pairsOf, unionOf } from './forecast.ts';

/** A body, and rectangles that always hold its cells if they move along with it. */
export interface Tracked {
  readonly orbit: Orbit;
  readonly boxes: readonly Rect[];
}

/** Each of two boxes moves by whole cells, so it may lag its mean speed by one. */
const LAG_CELLS = 2;
/** More than the relative error of the few operations on doubles that time a near miss. */
const RELATIVE_ERROR = 2 ** -48;
/** A near miss is followed generation by generation, up to this many. */
const LONGEST_NEAR_MISS = 2 ** 16;

type Span = [first: number, last: number];

/** When two boxes of two bodies are within reach on one axis, counted from the bodies' own generation. */
function overlapOn(axis: 'x' | 'y', first: Orbit, second: Orbit): (a: Rect, b: Rect) => Span {
  const side = axis === 'x' ? 'width' : 'height';
  // On a bounded axis the edges may be joined, so even distant boxes can touch at any time.
  if (first.world.topology[side] > 0) return () => [-Infinity, Infinity];
  const closing = first.shift[axis] * second.period - second.shift[axis] * first.period;
  const speed = Number(closing) / Number(first.period * second.period);
  return (a, b) => {
    const gap = Number(b[axis] - a[axis]);
    const slack = reachOf(first.world.rule) + LAG_CELLS + RELATIVE_ERROR * (Math.abs(gap) + Number(a[side] + b[side]));
    const [near, far] = [gap - Number(a[side]) - slack, gap + Number(b[side]) + slack];
    if (closing === 0n) return near <= 0 && far >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
    return speed > 0 ? [near / speed, far / speed] : [far / speed, near / speed];
  };
}

/** The spans of time after `from` in which objects of different bodies may touch, earliest first. */
export function nearMisses(bodies: readonly Tracked[], from: number, evolver: Evolver): Span[] {
  const spans: Span[] = [];
  for (const [first, second] of pairsOf(bodies)) {
    const [onX, onY] = [overlapOn('x', first.orbit, second.orbit), overlapOn('y', first.orbit, second.orbit)];
    for (const a of first.boxes) {
      evolver.checkTime();
      for (const b of second.boxes) {
        const [x, y] = [onX(a, b), onY(a, b)];
        const span: Span = [Math.max(from, x[0], y[0]), Math.min(x[1], y[1])];
        if (span[0] > span[1]) continue;
        if (!(span[1] - span[0] <= LONGEST_NEAR_MISS)) throw new GiveUp('effort');
        spans.push(span);
      }
    }
  }
  return spans.sort((a, b) => a[0] - b[0]);
}

/** The first world from which the bodies, each going its own way, are all that there is. */
export function findSettled({ forecast, from, milestones }: Finding, bodies: Tracked[], evolver: Evolver): World {
  const isAsForecast = ({ pattern, generation }: World): boolean =>
    pattern.equals(unionOf(bodies.map(({ orbit }) => cellsAt(orbit, generation, evolver))));

  const bisect = (unsettled: World): World => {
    let before = unsettled;
    let after = milestones.find((world) => world.generation > before.generation && isAsForecast(world)) ?? from;
    while (after.generation - before.generation > 1n) {
      const middle = evolver.evolve(before, (after.generation - before.generation) / 2n);
      if (isAsForecast(middle)) after = middle;
      else before = middle;
    }
    return after;
  };

  // A ship may brush an object and leave both as they were, which bisection would miss.
  const findDisturbance = (settled: World): World | undefined => {
    const origin = forecast.start.generation;
    let world = settled;
    for (const [first, last] of nearMisses(bodies, Number(settled.generation - origin), evolver)) {
      const wait = origin + BigInt(Math.floor(first)) - world.generation;
      if (wait > 0n) world = evolver.evolve(world, wait);
      while (world.generation <= origin + BigInt(Math.ceil(last))) {
        world = evolver.evolve(world, 1n);
        if (!isAsForecast(world)) return world;
      }
    }
    return;
  };

  let unsettled = milestones.findLast((world) => !isAsForecast(world));
  for (;;) {
    const settled = unsettled === undefined ? milestones[0] : bisect(unsettled);
    unsettled = findDisturbance(settled);
    if (unsettled === undefined) return settled;
  }
}
