/**
 * Decides which engine runs. The dense and tile engines are called *flat* here, as they step cells and not a tree.
 * Between those two, a model of their costs is enough. What HashLife will make of a pattern cannot be told beforehand,
 * and it is slowest at first, while it learns. So it gets an *allowance*: the time that it may lose against the flat
 * engine, which is a share of what the run would take on that. It stays until it has lost that much.
 *
 * The policy is pure: observations go in, and a decision comes out with the notes to hand in next time.
 * Its times are milliseconds that the engines have run.
 */
import { type Activity, type Cost, type CostBasis, denseCost, tilesCost, type Workload } from './costs.ts';
import type { EngineName } from './universe.ts';

const LEAST_TIME_BETWEEN_REVIEWS = 1;
/**
 * The share of a run's time that HashLife may lose, and the most that it may lose at first. A pattern that suits the
 * dense engine is busy all over, and nearly always chaos.
 */
const STAKES: Record<FlatName, { share: number; mostAtFirst: number }> = {
  tiles: { share: 1 / 5, mostAtFirst: 1000 },
  dense: { share: 1 / 400, mostAtFirst: 30 },
};
/** With less than this, or than so many times the loading of the pattern, HashLife could show nothing. */
const LEAST_ALLOWANCE = 4;
const LEAST_ALLOWANCE_PER_CONVERSION = 4;
/** A large pattern has more to learn, and may lose this much at first. */
const AMPLE_ALLOWANCE_PER_CONVERSION = 200;
/** Even a short trial moves all the cells twice, so the dense engine first runs for this many times as long. */
const DENSE_TIME_PER_CONVERSION = 50;
const MOST_CREDIT_PER_TIME_RUN = 4;
/** With fewer tiles awake than both of these, a pattern is taken to be ash and the gliders that have left its sides. */
const SETTLED = { awakeShare: 0.08, awakePerTileOfSide: 4 } as const;
/** Tiles are all awake when they are loaded, and for a few rounds after. */
const GENERATIONS_TO_SLEEP = 16;
/** Over fewer generations than this, a soup's calming is lost in the noise. */
const GENERATIONS_TO_SHOW_CALMING = 128;
/**
 * A pattern is calming down while its awake tiles, over those at earlier reviews, are below this. Less is just noise.
 */
const CALMING_AWAKE_RATIO = 0.95;
/** A computer that seems more times slower than the model than this, early in a run, has yet to optimize the code. */
const MODEL_ERROR = 2;
const WARM_UP = 50;
/** A flat engine that has not been timed is taken to be this much slower than the model, which has it at its best. */
const UNTIMED_SLOWNESS = 1.5;
/** The other flat engine must be this many times faster, as the model is rough and a change should not be undone. */
const SPEEDUP_WORTH_CHANGING = 1.15;
/** With a higher `repetition`, only HashLife can even load the pattern and read it out cheaply. */
const HIGHLY_REPETITIVE = 12;
/** With a higher `leafRepetition`, a pattern is a machine of a few parts. Ash has less than half of this. */
const BUILT_OF_PARTS = 0.8;
/** Every step of HashLife walks the pattern's distinct squares. Tiles are ahead on steps this short, unless those repeat. */
const SHORT_STEP = 3;
const LONG_RUN = 2048;

type FlatName = Exclude<EngineName, 'hashlife'>;

/** What holds for a whole run, except that an engine leaves `usable` when it runs out of memory. */
export interface Setting extends CostBasis {
  readonly memoryBytes: number;
  readonly usable: readonly EngineName[];
  readonly forced?: EngineName;
  /** The tiles of the pattern that the run began with. */
  readonly firstTiles: number;
}

/** What only reading the cells out can tell. */
export interface Shape {
  readonly workload: Workload;
  /** How many times over the pattern uses each of its distinct squares. */
  readonly repetition: number;
  /** The same for its leaves, which repeat wherever its parts do. */
  readonly leafRepetition: number;
  readonly isClearOfEdges: boolean;
}

export interface Observation {
  readonly activity: Activity;
  readonly now: number;
  /**
   * The time that earlier calls of `advance` took. A caller that asks for a little at a time is taken to go on for as
   * long again.
   */
  readonly earlierRuns: number;
  /** What has run since the policy last judged the engine. */
  readonly lately: { readonly milliseconds: number; readonly generations: number };
  /** Generations that are done, and that remain. */
  readonly done: number;
  readonly remaining: number;
  /** It is given only once a review has asked for it. */
  readonly shape?: Shape;
}

/** HashLife's account against a flat engine, since it took over. */
interface Trial {
  readonly allowance: number;
  /** It is below 0 while HashLife is ahead. */
  readonly lost: number;
  /** That engine's time for a generation, and the tiles that the pattern had then. */
  readonly flatTime: number;
  readonly tiles: number;
}

export interface Notes {
  readonly reviewAt: number;
  /** The tiles that have been awake lately, and their share of all. */
  readonly awakeTiles: number;
  readonly awakeShare: number;
  readonly trial?: Trial;
  /** What the trials that failed have lost. */
  readonly wasted: number;
  readonly nextTrialAt: number;
}

export interface Decision {
  readonly engine: EngineName;
  readonly notes: Notes;
  /** Too little has run to judge by, so `lately` is to go on counting. */
  readonly isDeferred?: boolean;
}

export const FIRST_NOTES: Notes = { reviewAt: 0, awakeTiles: 0, awakeShare: 1, wasted: 0, nextTrialAt: 0 };

const nextReview = (now: number, share: number): number => now + Math.max(LEAST_TIME_BETWEEN_REVIEWS, now * share);

/** The flat engines that are allowed and fit, the faster first. */
function flatOptions(setting: Setting, workload: Workload): { name: FlatName; cost: Cost }[] {
  const { forced = 'hashlife', usable, memoryBytes } = setting;
  return [
    { name: 'dense' as const, cost: denseCost(setting, workload) },
    { name: 'tiles' as const, cost: tilesCost(setting, workload) },
  ]
    .filter(({ name }) => usable.includes(name) && (forced === 'hashlife' || forced === name))
    .filter(({ cost }) => cost.bytes < memoryBytes)
    .sort((a, b) => a.cost.generation - b.cost.generation);
}

function canUseHashLife({ usable, forced = 'hashlife' }: Setting, { isClearOfEdges }: Shape): boolean {
  return usable.includes('hashlife') && forced === 'hashlife' && isClearOfEdges;
}

function expectedWorkload({ workload }: Shape, { awakeShare }: Notes): Workload {
  return { ...workload, awakeTiles: workload.tiles * awakeShare };
}

/** A flat engine, and how the rest of the run would go on it. */
interface Prospect {
  readonly engine: FlatName;
  readonly workload: Workload;
  readonly timeToFinish: number;
}

/** What HashLife may lose, or 0 if that would be too little to be of use. Each trial gets more than all before it. */
function allowanceFor(setting: Setting, { wasted }: Notes, now: number, prospect: Prospect): number {
  const { share, mostAtFirst } = STAKES[prospect.engine];
  const { conversion } = tilesCost(setting, prospect.workload);
  const least = Math.max(LEAST_ALLOWANCE, LEAST_ALLOWANCE_PER_CONVERSION * conversion, wasted);
  const affordable = share * prospect.timeToFinish - wasted;
  // The flat engine gets its turns even in a run that it could never finish.
  const ample = prospect.engine === 'tiles' ? AMPLE_ALLOWANCE_PER_CONVERSION * conversion : 0;
  return affordable < least ? 0 : Math.min(affordable, Math.max(mostAtFirst, ample, least, now / 2));
}

function startTrial(notes: Notes, now: number, trial: Omit<Trial, 'lost'>): Decision {
  return { engine: 'hashlife', notes: { ...notes, trial: { ...trial, lost: 0 }, reviewAt: now + trial.allowance } };
}

/** Whether a run should not even begin on a flat engine. */
function startsOnHashLife(setting: Setting, shape: Shape, remaining: number, flat: FlatName): boolean {
  // Where each cell costs a look-up, HashLife's small leaves keep up with tiles even while it learns.
  if (setting.looksCellsUp && flat === 'tiles' && remaining >= LONG_RUN) return true;
  // Loading a large machine into tiles, only to find that it suits HashLife, would take long.
  const isLarge = tilesCost(setting, shape.workload).conversion > LEAST_ALLOWANCE;
  return isLarge && shape.leafRepetition > BUILT_OF_PARTS && remaining * shape.repetition > SHORT_STEP;
}

/**
 * The engine to load a pattern into, when there is none or the one there is has got `stuck`. Undefined if none fits.
 */
export function choose(
  setting: Setting,
  before: Notes,
  { now, remaining, shape, stuck }: Required<Pick<Observation, 'now' | 'remaining' | 'shape'>> & { stuck?: EngineName },
): Decision | undefined {
  // A HashLife that is stuck has only come too near an edge. It was doing well, so it is offered again soon.
  const notes: Notes =
    stuck === 'hashlife'
      ? { ...before, reviewAt: nextReview(now, 0), nextTrialAt: 0 }
      : { ...before, reviewAt: nextReview(now, 1 / 8), awakeTiles: before.awakeTiles || shape.workload.tiles };
  const workload = expectedWorkload(shape, notes);
  const [flat] = flatOptions(setting, workload);
  if (canUseHashLife(setting, shape)) {
    const rival = { flatTime: UNTIMED_SLOWNESS * (flat?.cost.generation ?? Infinity), tiles: workload.tiles };
    const { conversion } = tilesCost(setting, workload);
    const isNeeded = setting.forced === 'hashlife' || flat === undefined || shape.repetition > HIGHLY_REPETITIVE;
    if (isNeeded || (now === 0 && startsOnHashLife(setting, shape, remaining, flat.name))) {
      const allowance = Math.max(STAKES.tiles.mostAtFirst, AMPLE_ALLOWANCE_PER_CONVERSION * conversion, now);
      return startTrial(notes, now, { ...rival, allowance });
    }
  }
  return flat && { engine: flat.name, notes };
}

/** The engine that should go on from here. Reading the cells is costly, so it asks for their shape only at need. */
export function review(setting: Setting, before: Notes, seen: Observation): Decision | 'needs-shape' {
  const { activity, now, shape } = seen;
  const { engine } = activity;
  const notes = { ...before, reviewAt: nextReview(now, 1 / 8) };
  const enough = Math.max(GENERATIONS_TO_SLEEP, Math.min(seen.done / 4, GENERATIONS_TO_SHOW_CALMING));
  if (engine === 'tiles' && seen.lately.generations < enough) return { engine, notes, isDeferred: true };
  if (setting.forced === engine) return { engine, notes };
  if (engine === 'hashlife') return reviewHashLife(setting, notes, seen, activity.underway);
  if (setting.forced === undefined) return reviewFlat(setting, notes, seen, engine, activity.workload);
  if (shape === undefined) return 'needs-shape';
  return canUseHashLife(setting, shape) ? { engine: 'hashlife', notes } : { engine, notes };
}

/** How much busier than now the rest of the run will be on average, should the pattern grow as it has so far. */
function growthAhead({ firstTiles }: Setting, { done, remaining }: Observation, { awakeTiles }: Workload): number {
  const growth = Math.max(0, 1 - (2 * firstTiles) / (awakeTiles + 1));
  return growth === 0 ? 1 : 1 + (growth * remaining) / (2 * Math.max(1, done));
}

function isSettled({ tiles, awakeTiles }: Workload): boolean {
  return awakeTiles < Math.min(SETTLED.awakeShare * tiles, SETTLED.awakePerTileOfSide * Math.sqrt(tiles));
}

/** False for a board that is busy all over, which is not worth reading to find out. */
function mayClearEdges({ topology: { width, height } }: Setting, { awakeTiles }: Workload): boolean {
  return width === 0 || height === 0 || awakeTiles < (width * height) / 8192;
}

/** HashLife reads all its distinct squares out for every frame, so on frames this close it only fills memory. */
function areFramesTooClose(setting: Setting, { remaining }: Observation, shape: Shape, flat: Cost): boolean {
  const { conversion } = tilesCost(setting, shape.workload);
  return shape.repetition * remaining * flat.generation < conversion;
}

function reviewFlat(
  setting: Setting,
  before: Notes,
  seen: Observation,
  engine: FlatName,
  workload: Workload,
): Decision | 'needs-shape' {
  const { now, lately, shape } = seen;
  // While a soup calms down the flat engine gets faster by itself, and HashLife has little to learn that will last.
  const isCalming = workload.awakeTiles < CALMING_AWAKE_RATIO * before.awakeTiles;
  const awakeTiles = isCalming ? (3 * workload.awakeTiles + before.awakeTiles) / 4 : workload.awakeTiles;
  let notes: Notes = { ...before, awakeTiles, awakeShare: Math.min(1, (workload.awakeTiles + 1) / workload.tiles) };
  const options = flatOptions(setting, workload);
  const running = options.find(({ name }) => name === engine)?.cost;
  if (running === undefined) return { engine, notes };

  const timeToFinish = seen.earlierRuns + seen.remaining * running.generation * growthAhead(setting, seen, workload);
  const measured = lately.milliseconds / Math.max(1, lately.generations);
  const slowness = Math.max(1, Math.min(now < WARM_UP ? MODEL_ERROR : Infinity, measured / running.generation));
  const allowance = allowanceFor(setting, notes, now, { engine, workload, timeToFinish: timeToFinish * slowness });
  // A fresh soup looks busy all over for a while, even if it is about to freeze.
  const denseUntil = Math.max(2 * allowance, DENSE_TIME_PER_CONVERSION * tilesCost(setting, workload).conversion);
  const isTooSoon = now < notes.nextTrialAt || (engine === 'dense' && now < denseUntil);
  if (allowance > 0 && !isTooSoon && (!isCalming || isSettled(workload)) && mayClearEdges(setting, workload)) {
    if (shape === undefined) return 'needs-shape';
    notes = { ...notes, nextTrialAt: 1.5 * now };
    if (canUseHashLife(setting, shape) && !areFramesTooClose(setting, seen, shape, running)) {
      return startTrial(notes, now, {
        allowance,
        flatTime: running.generation * slowness,
        tiles: shape.workload.tiles,
      });
    }
  }
  const [{ name: cheapest, cost }] = options;
  const saving = timeToFinish * (1 - (SPEEDUP_WORTH_CHANGING * cost.generation) / running.generation);
  if (cheapest === engine || !(saving > running.conversion + cost.conversion)) return { engine, notes };
  // The two engines count what is awake differently, and the difference must not look as if the calming had ended.
  return { engine: cheapest, notes: { ...notes, awakeTiles: 1.5 * awakeTiles } };
}

function reviewHashLife(setting: Setting, notes: Notes, seen: Observation, underway: number): Decision | 'needs-shape' {
  const { now, lately, remaining, shape } = seen;
  const before = notes.trial as Trial;
  const { allowance } = before;
  // The flat engine's time grows with the pattern. While HashLife does well even without that, there is no need to look.
  const tiles = shape?.workload.tiles ?? before.tiles;
  const flatTime = before.flatTime * (tiles / before.tiles);
  const worthOf = (generations: number): number => generations && (generations * (before.flatTime + flatTime)) / 2;
  const lostLately = lately.milliseconds - worthOf(lately.generations);
  // What it has won must last through its long steps, which show nothing until they end, but not for ever.
  const lost = Math.max(-MOST_CREDIT_PER_TIME_RUN * now, before.lost + lostLately);
  const reviewAt = Math.max(notes.reviewAt, now + allowance - lost);
  // A loss is booked only after a look, since the pattern may have grown so much that it is none.
  const stay: Decision =
    shape === undefined && lostLately > 0
      ? { engine: 'hashlife', notes: { ...notes, reviewAt }, isDeferred: true }
      : { engine: 'hashlife', notes: { ...notes, trial: { allowance, lost, flatTime, tiles }, reviewAt } };
  if (lost - worthOf(underway) < allowance || lostLately < 0) return stay;
  if (shape === undefined) return 'needs-shape';
  const [flat] = flatOptions(setting, expectedWorkload(shape, notes));
  if (flat === undefined || shape.repetition > HIGHLY_REPETITIVE) return stay;
  const timeToFinish = seen.earlierRuns + (remaining * lately.milliseconds) / lately.generations;
  if (timeToFinish * (lostLately / lately.milliseconds) < flat.cost.conversion) return stay;
  const nextTrialAt = now + Math.max(2 * lost, now / 2);
  return { engine: flat.name, notes: { ...notes, wasted: notes.wasted + lost, nextTrialAt } };
}
