// What a gun or a puffer makes, and how often.

import { crop, intersect } from '../pattern/algebra.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { magnitude, type Rect } from '../pattern/rect.ts';
import { hasEdges } from '../rules/topology.ts';
import type { CensusEntry } from './analysis.ts';
import { canList, canVisitEveryPhase, findObjects, footprintOf, takeCensus } from './census.ts';
import { type Cluster, findClusters, patternOfRuns, reachOf } from './clusters.ts';
import {
  AT_REST,
  type Cycle,
  commonPeriod,
  difference,
  envelopeOf,
  type Orbit,
  shifted,
  shorten,
  travelled,
  widened,
} from './cycle.ts';
import { type Evolver, GiveUp } from './evolver.ts';
import { repeated } from './forecast.ts';
import { type Flow, type Source, windowBetween } from './growth.ts';
import type { Proof } from './proof.ts';

/** At most this many places are tried for cutting one link out of a stream. */
const MOST_CUTS = 32;

/** Puts clusters together as one pattern. They must be near enough for their distances to be safe integers. */
function cellsOf(clusters: readonly Cluster[]): Pattern {
  const origin = clusters[0]?.box ?? AT_REST;
  const placed = clusters.flatMap(({ box, runs }) => {
    const offsets = [Number(box.x - origin.x), Number(box.y - origin.y), 0];
    return runs.map((value, at) => value + offsets[at % 3]);
  });
  return shifted(patternOfRuns(placed), origin);
}

function listableEnvelope(orbit: Orbit, evolver: Evolver): Pattern {
  const envelope = canVisitEveryPhase(orbit) ? envelopeOf(orbit, evolver) : undefined;
  if (envelope === undefined || !canList(envelope, evolver)) throw new GiveUp('effort');
  return envelope;
}

const touchesEdge = (box: Rect, { x, y, width, height }: Rect): boolean =>
  box.x === x || box.y === y || box.x + box.width === x + width || box.y + box.height === y + height;

/**
 * Seen moving with a source, its streams are unbroken lines. Whatever makes them is in one cluster with them,
 * and they alone leave a window that is wider than the source ever gets.
 */
function ownCycle(proof: Proof, source: Source, evolver: Evolver): Cycle | undefined {
  if (commonPeriod(source.flows.map((flow) => flow.source)) === source.period) return source;
  const { from, forecast } = proof;
  if (hasEdges(from.topology)) return;
  const inAStride = travelled(source, forecast.stride);
  const window = widened(windowBetween(proof, [inAStride, inAStride]), source.period * BigInt(from.rule.range) + 1n);
  const envelope = crop(listableEnvelope({ ...source, world: from }, evolver), window);
  const machine = cellsOf(
    findClusters(envelope, envelope, reachOf(from.rule), evolver).filter(({ box }) => touchesEdge(box, window)),
  );
  if (machine.isEmpty) return;
  const now = intersect(from.pattern, machine);
  return shorten(source, from.rule, ({ period, shift }) =>
    intersect(shifted(evolver.evolve(from, period).pattern, shift, -1n), machine).equals(now),
  );
}

/** The common period of the sources themselves, without what merely keeps pace with them. */
export function findSourcePeriod(proof: Proof, sources: readonly Source[], evolver: Evolver): bigint | undefined {
  const cycles = sources.map((source) => ownCycle(proof, source, evolver));
  return cycles.every((cycle) => cycle !== undefined) ? commonPeriod(cycles) : undefined;
}

/**
 * A stream is one link over and over, and gains a link in each stride. This cuts one that runs alone from the middle
 * of a chain, which is long enough for its torn ends to be out of reach. A wick has no such link.
 */
function findLink({ forecast }: Proof, { cells, source, product }: Flow, evolver: Evolver): Orbit | undefined {
  const { start, stride } = forecast;
  const { rule } = start;
  const link = difference(travelled(product, stride), travelled(source, stride));
  const [axis, side] = magnitude(link.x) >= magnitude(link.y) ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const length = magnitude(link[axis]);
  const bounds = cells.bounds as Rect;
  const spare = (bounds[side] + 2n * (product.period + 2n) * BigInt(rule.range)) / length + 3n;
  const chain = repeated(cells, link, 2n * spare);
  const gain = repeated(cells, link, 2n * spare + 1n).population - chain.population;
  const envelope = listableEnvelope({ ...product, world: { ...start, pattern: chain } }, evolver);

  const middle = bounds[axis] + bounds[side] / 2n + spare * link[axis];
  // Objects may share a neighbour, as a close row of blinkers does, or fly in each other's wake, and still run alone.
  const partings: [space: Pattern, reach: number][] = [
    [envelope, reachOf(rule)],
    [envelope, rule.range],
    [chain, rule.range],
  ];
  for (const [space, reach] of partings) {
    const clusters = findClusters(chain, space, reach, evolver);
    const linkFrom = (cut: bigint): Cluster[] =>
      clusters.filter(({ box }) => box[axis] >= cut && box[axis] < cut + length);
    for (const { box } of linkFrom(middle).slice(0, MOST_CUTS)) {
      const world = { ...start, pattern: cellsOf(linkFrom(box[axis])) };
      if (world.pattern.population !== gain) continue;
      const later = evolver.evolve(world, product.period).pattern;
      if (later.equals(shifted(world.pattern, product.shift))) return { ...product, world };
    }
  }
  return;
}

/** The census of what the sources add in their common period, if that is a number of whole objects. */
export function findOutput(proof: Proof, sources: readonly Source[], evolver: Evolver): CensusEntry[] | undefined {
  const links = sources.flatMap(({ flows }) => flows.map((flow) => findLink(proof, flow, evolver)));
  if (!links.every((link) => link !== undefined)) return;
  const groups = findObjects(
    links.map((link) => footprintOf(link, evolver)),
    evolver,
  );
  const periods = Number(proof.forecast.stride / commonPeriod(sources));
  const output = groups && takeCensus(groups).map((entry) => ({ ...entry, count: entry.count / periods }));
  return output?.every(({ count }) => Number.isInteger(count)) ? output : undefined;
}
