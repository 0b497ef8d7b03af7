import { liveCells } from '../rules/live-cells.ts';
import type { World } from '../world.ts';
import type { Analysis, Figures } from './analysis.ts';
import { settlementOf } from './bodies.ts';
import { type Footprint, findObjects, footprintOf, type Group, placeObjects, takeCensus } from './census.ts';
import { commonPeriod, moves, type Orbit } from './cycle.ts';
import { describeGrowth } from './describe-growth.ts';
import { type Description, type Detail, motionOf, shareOfTime } from './description.ts';
import { type Evolver, limitMet } from './evolver.ts';
import { figuresOfPhases, figuresOfShape } from './figures.ts';
import { type Finding, findProof } from './find-proof.ts';
import { identify } from './identify.ts';
import { measureTrend } from './measure.ts';
import { catalogueTitleOf } from './seed-name.ts';
import { hasCodes } from './symmetry.ts';

const SHARE_FOR_PROOF = 0.75;

/** How hard to try. */
export interface Effort {
  /** Whether to measure the `trend` and `samples` of a seed of which nothing is proved. */
  readonly trend?: boolean;
  /** Gives up sooner than usual, after this much work in the units of `find-proof.ts`. */
  readonly work?: number;
}

function once<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

const momentOf = (world: World): Partial<Analysis> => ({
  settledAt: `${world.generation}`,
  population: `${liveCells(world)}`,
});

function describeObjects(
  settled: World,
  footprints: () => readonly Footprint[],
  evolver: Evolver,
): Omit<Description, 'proved'> {
  if (!hasCodes(settled.rule)) return {};
  const groups = once((): Group[] | undefined => findObjects(footprints(), evolver));
  const detail =
    (make: (found: Group[]) => Partial<Analysis>): Detail =>
    () => {
      const found = groups();
      return found && make(found);
    };
  return {
    codes: detail((found) => ({ census: takeCensus(found) })),
    objects: [detail((found) => ({ objects: placeObjects(found, settled.generation, evolver) }))],
  };
}

/** Describes a seed that lies on an orbit. */
export function describeOrbit(seed: World, orbit: Orbit, evolver: Evolver): Description {
  const footprint = once(() => footprintOf(orbit, evolver));
  const { codes: census, objects } = describeObjects(seed, () => [footprint()], evolver);
  const kind = moves(orbit.shift) ? 'spaceship' : orbit.period > 1n ? 'oscillator' : 'still-life';
  const figures = [figuresOfShape, figuresOfPhases].map(
    (measure): Detail =>
      (soFar) => {
        const more: Figures | undefined = measure(orbit, footprint().isClearOfEdges, evolver);
        return more && { figures: { ...soFar.figures, ...more } };
      },
  );
  return {
    proved: { kind, ...momentOf(seed), period: `${orbit.period}`, ...motionOf(orbit, seed) },
    codes: census && ((soFar) => ({ ...(footprint().isClearOfEdges && identify(orbit, evolver)), ...census(soFar) })),
    figures,
    objects,
  };
}

function describeSettled(seed: World, finding: Finding, evolver: Evolver): Description {
  const { orbits, footprints, settled } = settlementOf(finding, evolver);
  if (liveCells(settled) === 0n && orbits.every(({ period }) => period === 1n)) {
    return { proved: { kind: 'dies', ...momentOf(settled) } };
  }
  if (orbits.length === 1 && settled.generation === seed.generation) return describeOrbit(seed, orbits[0], evolver);

  const staying = orbits.filter(({ shift }) => !moves(shift));
  const period = `${commonPeriod(staying.length > 0 ? staying : orbits)}`;
  return {
    proved: { kind: 'settles', ...momentOf(settled), period, ...(orbits.length === 1 && motionOf(orbits[0], seed)) },
    ...describeObjects(settled, () => footprints ?? orbits.map((orbit) => footprintOf(orbit, evolver)), evolver),
  };
}

export function givenUp(error: unknown, { reached }: Evolver): Analysis {
  return { kind: 'unknown', reason: limitMet(error), reached: `${reached}` };
}

/** Under a time limit, the search for a proof leaves some time for measuring. */
function findProofInTime(seed: World, evolver: Evolver, { trend, work }: Effort): Finding {
  if (!trend) return findProof(seed, evolver, work);
  const prover = shareOfTime(evolver, SHARE_FOR_PROOF);
  try {
    return findProof(seed, prover, work);
  } finally {
    evolver.reached = prover.reached;
  }
}

export function describe(seed: World, evolver: Evolver, effort: Effort = {}): Description {
  // A board of finite size has no trend.
  const trend = effort.trend && !(seed.topology.width > 0 && seed.topology.height > 0);
  try {
    const finding = findProofInTime(seed, evolver, { ...effort, trend });
    return (finding.forecast.streams.length > 0 ? describeGrowth : describeSettled)(seed, finding, evolver);
  } catch (error) {
    return { proved: { ...givenUp(error, evolver), ...(trend && measureTrend(seed, evolver)) } };
  }
}

export const titleOf =
  (world: World): Detail =>
  (soFar) => {
    const name = soFar.name ?? catalogueTitleOf(world);
    return name === undefined ? undefined : { name };
  };
