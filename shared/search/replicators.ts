/**
 * Finds the soups that a replicator has taken over, as one in some hundreds is in HighLife. Copies then fill a line that
 * gets ever longer, and their number neither repeats nor grows steadily. The analyzer has no proof for that, and would
 * spend all of its effort on finding so.
 *
 * One copy shows nothing, since HighLife's bomber and its puffers are driven by replicators that stay together. So it
 * takes copies all along a line that is far longer than those are.
 */
import { difference, type Shift, shifted } from '../analysis/cycle.ts';
import type { Evolver } from '../analysis/evolver.ts';
import { groupedBy } from '../analysis/grouped.ts';
import { overlay } from '../pattern/algebra.ts';
import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { forEachRun } from '../pattern/runs.ts';
import type { World } from '../world.ts';
import { firstPhasesIn } from './ash.ts';
import { type Frame, shapeOfPacked, xOf, yOf } from './packed-cells.ts';

/** The step from one copy of a replicator to the other. */
export interface Axis {
  readonly x: number;
  readonly y: number;
}

/** A replicator must have become two copies of itself within this many generations. */
const LONGEST_COPYING = 64n;
/** After each of these multiples of that time it is two copies again, as many times further apart. */
const DOUBLINGS: readonly bigint[] = [2n, 4n, 8n];
/** A line is cut into stretches of this many cells, and so many of them must hold a copy. Two ships reach into four. */
const STRETCH_CELLS = 128;
const FEWEST_STRETCHES = 6;

/** The first and the last cell in reading order. */
function endsOf(pattern: Pattern): Shift[] {
  const { x: left, y: top } = pattern.bounds as Rect;
  const ends: Shift[] = [];
  forEachRun(pattern, (x, y, length) => {
    ends[0] ??= { x: left + BigInt(x), y: top + BigInt(y) };
    ends[1] = { x: left + BigInt(x + length - 1), y: top + BigInt(y) };
  });
  return ends;
}

/** Null unless a world turns into two copies of itself, again and again. */
export function axisOfReplication(world: World, evolver: Evolver): Axis | null {
  const { pattern, rule } = world;
  const ends = endsOf(pattern);
  return evolver.run(world, (advance) => {
    for (let time = rule.period; time <= LONGEST_COPYING; time += rule.period) {
      const later = advance(rule.period).pattern;
      if (later.population !== 2n * pattern.population) continue;
      const [first, last] = endsOf(later).map((end, at) => difference(end, ends[at]));
      const copiesAfter = (times: bigint): Pattern =>
        overlay(shifted(pattern, first, times), shifted(pattern, last, times));
      const holds = (times: bigint): boolean => evolver.evolve(world, times * time).pattern.equals(copiesAfter(times));
      if (later.equals(copiesAfter(1n)) && DOUBLINGS.every(holds)) {
        return { x: Number(last.x - first.x), y: Number(last.y - first.y) };
      }
    }
    return null;
  });
}

function fillsALine(places: readonly number[], { x, y }: Axis): boolean {
  const along = Math.abs(x) >= Math.abs(y) ? xOf : yOf;
  const stretchesOfLines = new Map<number, Set<number>>();
  return places.some((place) => {
    const line = xOf(place) * y - yOf(place) * x;
    const stretches = stretchesOfLines.get(line) ?? new Set();
    stretchesOfLines.set(line, stretches.add(Math.floor(along(place) / STRETCH_CELLS)));
    return stretches.size >= FEWEST_STRETCHES;
  });
}

/** Whether the first of some frames has copies of one replicator all along a line. */
export function hasLineOfReplicators(
  frames: readonly Frame[],
  axisOf: (cells: readonly number[], frame: Frame) => Axis | null,
): boolean {
  return groupedBy(firstPhasesIn(frames), (cells) => shapeOfPacked(cells, frames[0])).some((copies) => {
    const axis = copies.length < FEWEST_STRETCHES ? null : axisOf(copies[0], frames[0]);
    const places = copies.map(([first]) => first);
    return axis !== null && fillsALine(places, axis);
  });
}
