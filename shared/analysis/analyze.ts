import type { Budget } from '../budget.ts';
import { lastEditAt, withoutEdits } from '../edits.ts';
import { LifeError } from '../errors.ts';
import { crop } from '../pattern/algebra.ts';
import type { Rect } from '../pattern/rect.ts';
import { withoutMarks } from '../rules/live-cells.ts';
import type { World } from '../world.ts';
import type { Analysis } from './analysis.ts';
import { lcm } from './cycle.ts';
import { describe, type Effort, givenUp, titleOf } from './describe.ts';
import { shareOfTime, withDetail, withLimit } from './description.ts';
import { Evolver, limitMet } from './evolver.ts';
import { type Division, divide } from './parts/division.ts';
import { analyzeParts, placed } from './parts/parts.ts';
import { synthesisDetails } from './synthesis.ts';

/** `findProof` counts its work and gives up long before this. The time limit is for runs that the count misjudges. */
const LONGEST_MILLISECONDS = 10 * 60 * 1000;
/** Of the time that is left, finding the parts may take this share, and analyzing them then this. The whole gets the rest. */
const SHARE_FOR_DIVIDING = 0.75;
const SHARE_FOR_PARTS = 0.85;
/** If the parts are in step only after so many generations, the whole gets no more than a glance. */
const HOPELESS_PERIOD: bigint = 2n ** 24n;
const GLANCE: Effort = { work: 2 ** 22, trend: false };

/** What to work out beyond the kind, the period and the census, and how hard to try. */
export interface Wanted extends Effort {
  /** A periodic seed's `figures`, and a growing one's `sourcePeriod` and `output`, and any seed's `name`. */
  readonly figures?: boolean;
  readonly objects?: boolean;
  readonly parts?: boolean;
  readonly synthesis?: boolean;
  /** Only the cells inside it are analyzed. */
  readonly window?: Rect;
}

function analyzeWhole(world: World, evolver: Evolver, wanted: Wanted): Analysis {
  const seed = withoutMarks(world);
  // It is quick, so it goes before a search that may take all the time.
  const { synthesis, incomplete } = (wanted.synthesis ? synthesisDetails(seed, shareOfTime(evolver, 0.5)) : []).reduce(
    withDetail,
    { kind: 'unknown' },
  );
  const { proved, codes, objects = [], figures = [] } = describe(seed, evolver, wanted);
  let coded: Analysis;
  try {
    coded = { ...proved, ...codes?.(proved) };
  } catch (error) {
    return { ...givenUp(error, evolver), ...(synthesis && { synthesis }) };
  }
  const details = [...(wanted.objects ? objects : []), ...(wanted.figures ? [titleOf(world), ...figures] : [])];
  return withLimit({ ...details.reduce(withDetail, coded), ...(synthesis && { synthesis }) }, incomplete);
}

function analyzeWithParts(world: World, evolver: Evolver, wanted: Wanted): Analysis {
  let division: Division;
  try {
    division = divide(withoutMarks(world), shareOfTime(evolver, SHARE_FOR_DIVIDING));
  } catch (error) {
    const limit = limitMet(error);
    return withLimit(analyzeWhole(world, evolver, wanted), limit);
  }
  if (division.shares.length === 1) {
    const whole = analyzeWhole(world, evolver, wanted);
    const { figures, objects, sourcePeriod, output, trend, samples, ...brief } = whole;
    return { ...whole, parts: [placed(division.shares[0], brief)] };
  }
  const { incomplete, ...found } = analyzeParts(division, shareOfTime(evolver, SHARE_FOR_PARTS), wanted.synthesis);
  const period = found.parts.map((part) => BigInt(part.period ?? 1)).reduce(lcm, 1n);
  const whole = analyzeWhole(world, evolver, period > HOPELESS_PERIOD ? { ...wanted, ...GLANCE } : wanted);
  return withLimit({ ...whole, ...found }, incomplete);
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
  if (wanted.window) world = { ...world, pattern: crop(world.pattern, wanted.window) };
  return (wanted.parts ? analyzeWithParts : analyzeWhole)(world, evolver, wanted);
}
