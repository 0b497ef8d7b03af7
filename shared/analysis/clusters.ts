import { PatternBuilder } from '../pattern/builder.ts';
import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { forEachRun } from '../pattern/runs.ts';
import type { Rule } from '../rules/rule.ts';
import { firstCell } from '../rules/topology.ts';
import type { World } from '../world.ts';
import { shifted } from './cycle.ts';
import { DisjointSets } from './disjoint-sets.ts';
import type { Evolver } from './evolver.ts';
import { unionOf } from './forecast.ts';

/** Cells that are too far from all others, throughout a period, to share a neighbour with them. */
export interface Cluster {
  /** The rectangle that holds its cells throughout the period. */
  readonly box: Rect;
  /** The x, y and length of each run of the first phase, from the corner of the box. */
  readonly runs: number[];
  /** The state of each run. */
  readonly states: number[];
}

interface Extent extends Omit<Cluster, 'box'> {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Two cells that are at most this far apart share a neighbour, so they can affect each other. */
export const reachOf = ({ range }: Rule): number => 2 * range;
export const UNROLLED_COPIES = 9n;
/** Millions of runs take seconds, so the clock is looked at on the way. */
const RUNS_PER_TIME_CHECK = 2 ** 14;

export function patternOfRuns(runs: readonly number[], states: readonly number[] = []): Pattern {
  const builder = new PatternBuilder();
  for (let at = 0; at < runs.length; at += 3) builder.addRun(runs[at], runs[at + 1], runs[at + 2], states[at / 3]);
  return builder.build();
}

/** Splits `cells` by the connected parts of `envelope`, which has every cell that is alive in some phase. */
export function findClusters(cells: Pattern, envelope: Pattern, reach: number, evolver?: Evolver): Cluster[] {
  const { bounds } = envelope;
  if (bounds === null || cells.bounds === null) return [];
  let steps = 0;
  const tick = (): void => {
    if (++steps % RUNS_PER_TIME_CHECK === 0) evolver?.checkTime();
  };
  const [starts, ends, rows]: number[][] = [[], [], []];
  forEachRun(envelope, (x, y, length) => {
    tick();
    starts.push(x);
    ends.push(x + length);
    rows.push(y);
  });
  /** The first run from `run` on that is not wholly before a cell, in reading order. */
  const seek = (run: number, x: number, y: number): number => {
    tick();
    let at = run;
    while (rows[at] < y || (rows[at] === y && ends[at] <= x)) at++;
    return at;
  };

  const sets = new DisjointSets(rows.length);
  for (let above = 0; above <= reach; above++) {
    for (let run = 0, first = 0; run < rows.length; run++) {
      const y = rows[run] - above;
      first = seek(first, starts[run] - reach, y);
      for (let other = first; rows[other] === y && starts[other] < ends[run] + reach; other++) sets.join(run, other);
    }
  }

  const extents = new Map<number, Extent>();
  const extentOf = rows.map((y, run) => {
    tick();
    const extent = extents.get(sets.find(run)) ?? { left: Infinity, right: 0, top: y, bottom: 0, runs: [], states: [] };
    extent.left = Math.min(extent.left, starts[run]);
    extent.right = Math.max(extent.right, ends[run]);
    extent.bottom = y + 1;
    extents.set(sets.find(run), extent);
    return extent;
  });

  const [offsetX, offsetY] = [Number(cells.bounds.x - bounds.x), Number(cells.bounds.y - bounds.y)];
  let run = 0;
  forEachRun(cells, (x, y, length, state) => {
    run = seek(run, x + offsetX, y + offsetY);
    const { left, top, runs, states } = extentOf[run];
    states.push(state);
    runs.push(x + offsetX - left, y + offsetY - top, length);
  });
  return [...extents.values()].map(({ left, right, top, bottom, runs, states }) => ({
    box: {
      x: bounds.x + BigInt(left),
      y: bounds.y + BigInt(top),
      width: BigInt(right - left),
      height: BigInt(bottom - top),
    },
    runs,
    states,
  }));
}

/**
 * A plain torus runs as a plane tiled with it does, so a cluster that crosses a seam is whole among 3 × 3 copies.
 * Gives undefined on other grids, and when a cluster reaches right round.
 */
export function findClustersOnTorus(
  { pattern, rule, topology }: World,
  envelope: Pattern,
  evolver: Evolver,
): Cluster[] | undefined {
  const { surface, width, height, shiftX, shiftY } = topology;
  if (surface !== 'torus' || shiftX !== 0 || shiftY !== 0) return;
  const thrice = (cells: Pattern, x: number, y: number): Pattern =>
    unionOf([-1n, 0n, 1n].map((times) => shifted(cells, { x: BigInt(x), y: BigInt(y) }, times)));
  const unrolled = (cells: Pattern): Pattern => thrice(thrice(cells, width, 0), 0, height);

  const clusters = findClusters(unrolled(pattern), unrolled(envelope), reachOf(rule), evolver);
  if (clusters.some(({ box }) => (width > 0 && box.width > width) || (height > 0 && box.height > height))) return;
  const startsOnGrid = (side: number, start: bigint): boolean =>
    side === 0 || (start >= firstCell(side) && start < firstCell(side) + side);
  return clusters.filter(({ box }) => startsOnGrid(width, box.x) && startsOnGrid(height, box.y));
}
