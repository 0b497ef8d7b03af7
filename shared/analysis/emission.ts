// What a gun or a puffer makes, and how often.

import { crop, intersect } from '../pattern/algebra.ts';
import type { Rect } from '../pattern/rect.ts';
import { hasEdges } from '../rules/topology.ts';
import type { CensusEntry } from './analysis.ts';
import { findObjects, footprintOf, takeCensus } from './census.ts';
import { cellsOf, findLink, listableEnvelope } from './chain.ts';
import { findClusters, reachOf } from './clusters.ts';
import { type Cycle, commonPeriod, shifted, shorten, travelled, widened } from './cycle.ts';
import type { Evolver } from './evolver.ts';
import { type Source, windowOn } from './growth.ts';
import type { Proof } from './proof.ts';

const touchesEdge = (box: Rect, { x, y, width, height }: Rect): boolean =>
  box.x === x || box.y === y || box.x + box.width === x + width || box.y + box.height === y + height;

/**
 * Seen moving with a source, its streams are unbroken lines. Whatever makes them is in one cluster with them,
 * and they alone leave a window that is wider than the source ever gets.
 */
function ownCycle(proof: Proof, source: Source, evolver: Evolver): Cycle | undefined {
  if (commonPeriod(source.flows.map((flow) => flow.cycle)) === source.period) return source;
  const { from, forecast } = proof;
  if (hasEdges(from.topology)) return;
  const inAStride = travelled(source, forecast.stride);
  const window = widened(windowOn(proof, inAStride), source.period * BigInt(from.rule.range) + 1n);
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

/** The census of what the sources add in their common period, if that is a number of whole objects. */
export function findOutput(proof: Proof, sources: readonly Source[], evolver: Evolver): CensusEntry[] | undefined {
  const links = sources
    .flatMap(({ flows }) => flows)
    .map(({ stream, product }) => product && findLink(proof.forecast, stream, product, evolver));
  if (!links.every((link) => link !== undefined)) return;
  const groups = findObjects(
    links.map((link) => footprintOf(link, evolver)),
    evolver,
  );
  const periods = Number(proof.forecast.stride / commonPeriod(sources));
  const output = groups && takeCensus(groups).map((entry) => ({ ...entry, count: entry.count / periods }));
  return output?.every(({ count }) => Number.isInteger(count)) ? output : undefined;
}
