import type { World } from '../world.ts';
import { type Footprint, footprintOf } from './census.ts';
import { type Orbit, orbitOf } from './cycle.ts';
import type { Evolver } from './evolver.ts';
import type { Finding } from './find-proof.ts';
import type { Forecast } from './forecast.ts';
import { findSettled } from './settling.ts';

/** The bodies of a forecast that has no streams. */
export function orbitsOf({ start, stride, bodies }: Forecast, evolver: Evolver): Orbit[] {
  return bodies
    .filter(({ cells }) => !cells.isEmpty)
    .map(({ cells, shift }) => orbitOf({ ...start, pattern: cells }, { period: stride, shift }, evolver));
}

export interface Settlement {
  readonly orbits: readonly Orbit[];
  /** A lone body can brush no other, so its footprint is not traced. */
  readonly footprints?: readonly Footprint[];
  /** The first world from which the bodies are all that there is. */
  readonly settled: World;
}

export function settlementOf(finding: Finding, evolver: Evolver): Settlement {
  const orbits = orbitsOf(finding.forecast, evolver);
  const footprints = orbits.length > 1 ? orbits.map((orbit) => footprintOf(orbit, evolver)) : undefined;
  const settled = findSettled(finding, footprints ?? orbits.map((orbit) => ({ orbit, boxes: [] })), evolver);
  return { orbits, footprints, settled };
}
