import { overlay } from '../../pattern/algebra.ts';
import type { World } from '../../world.ts';
import { canList } from '../census.ts';
import { type Cluster, findClusters, reachOf } from '../clusters.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import { type Evolver, GiveUp } from '../evolver.ts';
import { groupedBy } from '../grouped.ts';
import { BoxIndex, boxAround, boxOf, emptyBox, include, longerSide } from './boxes.ts';
import { mergePieces, type Piece, type Run } from './pieces.ts';

const SAMPLES = 40;
/** Uneven steps meet many phases of any period, and short ones leave a glider's path unbroken. */
const stepAfter = (sample: number): bigint => BigInt(8 + (sample % 11));

/** Cells that seem to belong together, and the longer side of the ground that they were seen to use. */
export interface Guess extends Piece {
  readonly groundSide: number;
}

function pieceOf({ box: corner, runs: numbers, states }: Cluster, label: number): Piece {
  const box = emptyBox();
  const runs: Run[] = [];
  for (let at = 0; at < numbers.length; at += 3) {
    const [x, y, length] = [Number(corner.x) + numbers[at], Number(corner.y) + numbers[at + 1], numbers[at + 2]];
    runs.push({ x, y, length, state: states[at / 3] });
    include(box, x, y, x + length - 1, y);
  }
  return { label, runs, box };
}

/**
 * Guesses a seed's parts from a few snapshots. Cells go together if the ground that they use is joined, or lies in
 * rectangles that overlap. The guesses are labelled from 1.
 */
export function guessByGround(seed: World, evolver: Evolver): Guess[] {
  const { pattern, rule } = seed;
  let ground = pattern;
  evolver.run(seed, (advance) => {
    for (let sample = 0; sample < SAMPLES; sample++) {
      ground = overlay(ground, advance(stepAfter(sample)).pattern);
      if (!canList(ground, evolver)) throw new GiveUp('effort');
    }
  });
  const clusters = findClusters(pattern, ground, reachOf(rule), evolver)
    .filter(({ runs }) => runs.length > 0)
    .map((cluster, id) => ({ cluster, id, box: boxOf(cluster.box) }));
  const [index, sets] = [new BoxIndex(clusters), new DisjointSets(clusters.length)];
  for (const { id, box } of clusters) {
    evolver.checkTime();
    for (const other of index.near(box, 0)) sets.join(id, other.id);
  }
  return groupedBy(clusters, ({ id }) => sets.find(id)).map((group, at) => ({
    ...mergePieces(group.map(({ cluster }) => pieceOf(cluster, at + 1))),
    groundSide: longerSide(boxAround(group)),
  }));
}
