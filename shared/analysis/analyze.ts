import type { Budget } from '../budget.ts';
import { lastEditAt, withoutEdits } from '../edits.ts';
import { LifeError } from '../errors.ts';
import { liveCells, withoutMarks } from '../rules/live-cells.ts';
import type { World } from '../world.ts';
import type { Analysis, Figures } from './analysis.ts';
import { findObjects, footprintOf, placeObjects, takeCensus } from './census.ts';
import { commonPeriod, moves, orbitOf } from './cycle.ts';
import { describeGrowth } from './describe-growth.ts';
import { type Description, type Detail, motionOf } from './description.ts';
import { Evolver, limitMet } from './evolver.ts';
import { figuresOfPhases, figuresOfShape } from './figures.ts';
import { type Finding, findProof } from './find-proof.ts';
import { identify } from './identify.ts';
import { catalogueTitleOf } from './seed-name.ts';
import { findSettled } from './settling.ts';
import { hasCodes } from './symmetry.ts';
import { measureTrend } from './trend.ts';

/** `findProof` counts its work and gives up long before this. The time limit is for runs that the count misjudges. */
const LONGEST_MILLISECONDS = 10 * 60 * 1000;
const SHARE_FOR_PROOF = 0.75;

/** What to work out beyond the kind, the period and the census, and how hard to try. */
export interface Wanted {
  /** A periodic seed's `figures`, and a growing one's `sourcePeriod` and `output`, and any seed's `name`. */
  readonly figures?: boolean;
  readonly objects?: boolean;
  /** The `trend` and `samples` of a seed of which nothing is proved. */
  readonly trend?: boolean;
  /** Gives up sooner than usual, after this much work in the units of `find-proof.ts`. */
  readonly work?: number;
}

function describeSettled(seed: World, finding: Finding, evolver: Evolver): Description {
  const { start, stride, bodies } = finding.forecast;
  const orbits = bodies
    .filter(({ cells }) => !cells.isEmpty)
    .map(({ cells, shift }) => orbitOf({ ...start, pattern: cells }, { period: stride, shift }, evolver));
  const footprints = orbits.map((orbit) => footprintOf(orbit, evolver));
  const settled = findSettled(finding, footprints, evolver);
  const moment = { settledAt: `${settled.generation}`, population: `${liveCells(settled)}` };
  if (liveCells(settled) === 0n && orbits.every(({ period }) => period === 1n)) {
    return { proved: { kind: 'dies', ...moment } };
  }

  const isCoded = hasCodes(seed.rule);
  const groups = isCoded ? findObjects(footprints, evolver) : undefined;
  const census = groups && { census: takeCensus(groups) };
  const objects: Detail[] = [() => groups && { objects: placeObjects(groups, settled.generation, evolver) }];
  const staying = orbits.filter(({ shift }) => !moves(shift));
  const period = `${commonPeriod(staying.length > 0 ? staying : orbits)}`;
  const facts = { ...moment, period, ...(orbits.length === 1 && motionOf(orbits[0], seed)) };
  if (orbits.length > 1 || settled.generation > seed.generation) {
    return { proved: { kind: 'settles', ...facts, ...census }, objects };
  }

  const [{ orbit, isClearOfEdges }] = footprints;
  const kind = moves(orbit.shift) ? 'spaceship' : orbit.period > 1n ? 'oscillator' : 'still-life';
  const figures = [figuresOfShape, figuresOfPhases].map(
    (measure): Detail =>
      (soFar) => {
        const more: Figures | undefined = measure(orbit, isClearOfEdges, evolver);
        return more && { figures: { ...soFar.figures, ...more } };
      },
  );
  return {
    proved: { kind, ...facts, ...(isCoded && isClearOfEdges && identify(orbit, evolver)), ...census },
    figures,
    objects,
  };
}

function givenUp(error: unknown, { reached }: Evolver): Analysis {
  return { kind: 'unknown', reason: limitMet(error), reached: `${reached}` };
}

/** Under a time limit, the search for a proof leaves some time for measuring. */
function findProofInTime(seed: World, evolver: Evolver, { trend, work }: Wanted): Finding {
  if (!trend) return findProof(seed, evolver, work);
  const { budget } = evolver;
  const prover = new Evolver({ ...budget, milliseconds: SHARE_FOR_PROOF * (budget.milliseconds ?? Infinity) });
  prover.reached = evolver.reached;
  try {
    return findProof(seed, prover, work);
  } finally {
    evolver.reached = prover.reached;
  }
}

function describe(seed: World, evolver: Evolver, wanted: Wanted): Description {
  // A board of finite size has no trend.
  const trend = wanted.trend && !(seed.topology.width > 0 && seed.topology.height > 0);
  try {
    const finding = findProofInTime(seed, evolver, { ...wanted, trend });
    return (finding.forecast.streams.length > 0 ? describeGrowth : describeSettled)(seed, finding, evolver);
  } catch (error) {
    return { proved: { ...givenUp(error, evolver), ...(trend && measureTrend(seed, evolver)) } };
  }
}

function withDetail(soFar: Analysis, detail: Detail): Analysis {
  try {
    return { ...soFar, ...detail(soFar) };
  } catch (error) {
    // A limit of time or memory is reported before one of effort, since the user can raise it.
    const limit = limitMet(error);
    return { ...soFar, incomplete: limit === 'effort' ? (soFar.incomplete ?? limit) : limit };
  }
}

/** @internal The generation from which a world is left to itself. */
export function startOfAnalysis(world: World): bigint {
  const last = lastEditAt(world);
  if (last !== undefined) return last;
  const message =
    'The script pastes cells for ever, and an analysis starts after the last paste. Give its PASTET EVERY a last generation.';
  throw new LifeError('endless-script', message, { field: 'seed' }, 'ignore-script');
}

/** What a world becomes after its last edit. Every answer is proved, and what cannot be proved within the budget is `unknown`. */
export function analyze(given: World, budget: Budget = {}, wanted: Wanted = {}): Analysis {
  const start = startOfAnalysis(given);
  const evolver = new Evolver({ ...budget, milliseconds: budget.milliseconds ?? LONGEST_MILLISECONDS });
  evolver.reached = given.generation;
  let world: World;
  try {
    world = withoutEdits(evolver.evolve(given, start - given.generation));
  } catch (error) {
    return givenUp(error, evolver);
  }
  const seed = withoutMarks(world);
  const { proved, objects = [], figures = [] } = describe(seed, evolver, wanted);
  const title: Detail = (soFar) => {
    const name = soFar.name ?? catalogueTitleOf(world);
    return name === undefined ? undefined : { name };
  };
  return [...(wanted.objects ? objects : []), ...(wanted.figures ? [title, ...figures] : [])].reduce(
    withDetail,
    proved,
  );
}
