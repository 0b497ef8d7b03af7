/**
 * Where nothing can be proved, the population is measured. It is counted four times in each doubling of the time since the
 * seed, at generations that HashLife reaches in long steps. A power of time is a straight line through such samples.
 */
import { isSpent } from '../budget.ts';
import { liveCells } from '../rules/live-cells.ts';
import type { World } from '../world.ts';
import type { Analysis, PopulationSample, Trend } from './analysis.ts';
import { Evolver, limitMet, sizeOf } from './evolver.ts';

const SAMPLES_A_DOUBLING = 4;
/** As powers of two: where the samples start, the earliest that a trend may end, and the earliest and latest that the run does. */
const [FIRST, EARLIEST_TREND, EARLIEST_END, LATEST_END] = [4, 12, 20, 32];
/** A chaotic pattern would take for ever, and a measurement is not worth a long wait. */
const LONGEST_MILLISECONDS = 10_000;
const MOST_RECORDS = 2 ** 20;

/** How far the last two doublings' exponents may differ for a power to fit, and for a longer run to be needless. */
const [FITTING_DRIFT, STEADY_DRIFT] = [0.2, 0.03];
/** The share by which a sample of the last doubling may miss the power. */
const MOST_SCATTER = 0.08;
/** A sawtooth rises steadily for several doublings, so this many are searched for a fall. */
const DOUBLINGS_WITHOUT_FALL = 8;
const SMALLEST_FALL = 0.3;

/** Whether the population has lately fallen well below an earlier peak. */
export function hasFallen(samples: readonly PopulationSample[]): boolean {
  const counts = latest(samples).map(({ population }) => Number(population));
  return counts.some((count, at) => count < (1 - SMALLEST_FALL) * Math.max(...counts.slice(0, at)));
}

/** The samples that count towards a trend. Those of the first few thousand generations show only how the pattern starts. */
export function latest(samples: readonly PopulationSample[]): readonly PopulationSample[] {
  const afterStart = samples.slice((EARLIEST_TREND - 2 - FIRST) * SAMPLES_A_DOUBLING);
  return (afterStart.length > 1 ? afterStart : samples).slice(-DOUBLINGS_WITHOUT_FALL * SAMPLES_A_DOUBLING - 1);
}

/** The power that fits the last whole doubling, if its exponent is within `drift` of the one before. */
export function fitTrend(all: readonly PopulationSample[], drift: number = FITTING_DRIFT): Trend | undefined {
  const doublings = Math.floor((all.length - 1) / SAMPLES_A_DOUBLING);
  if (FIRST + doublings < EARLIEST_TREND || hasFallen(all)) return undefined;
  const end = doublings * SAMPLES_A_DOUBLING;
  const countAt = (at: number): number => Number(all[at].population);
  const exponentUpTo = (at: number): number => Math.log2(countAt(at) / countAt(at - SAMPLES_A_DOUBLING));
  const [start, exponent] = [end - SAMPLES_A_DOUBLING, exponentUpTo(end)];
  const isOnCurve = (later: number): boolean =>
    Math.abs(countAt(start + later) / countAt(start) / (1 + later / SAMPLES_A_DOUBLING) ** exponent - 1) <=
    MOST_SCATTER;
  const fits = Math.abs(exponent - exponentUpTo(start)) <= drift && [1, 2, 3].every(isOnCurve);
  const [from, to] = [all[start].generation, all[end].generation];
  return fits ? { exponent: Math.round(10 * exponent) / 10 + 0, from, to } : undefined;
}

function sampleInto(samples: PopulationSample[], seed: World, evolver: Evolver): void {
  evolver.run(seed, (advance) => {
    const note = (world: World): World => {
      samples.push({ generation: `${world.generation}`, population: `${liveCells(world)}` });
      return world;
    };
    let world = note(advance(1n << BigInt(FIRST)));
    for (let power = FIRST; power < LATEST_END && sizeOf(world.pattern) <= MOST_RECORDS; power++) {
      if (power >= EARLIEST_END && fitTrend(samples, STEADY_DRIFT)) return;
      const step = (1n << BigInt(power)) / BigInt(SAMPLES_A_DOUBLING);
      for (let sample = 0; sample < SAMPLES_A_DOUBLING; sample++) world = note(advance(step));
    }
  });
}

/** How a world's population goes, for as far as it can be followed in what is left of the budget. */
export function measureTrend(seed: World, { budget }: Evolver): Pick<Analysis, 'trend' | 'samples' | 'incomplete'> {
  const samples: PopulationSample[] = [];
  let incomplete: Analysis['incomplete'];
  try {
    const milliseconds = Math.min(budget.milliseconds ?? Infinity, LONGEST_MILLISECONDS);
    sampleInto(samples, seed, new Evolver({ ...budget, milliseconds }));
  } catch (error) {
    const limit = limitMet(error);
    // More time would give no more, unless it was the caller's that ran out.
    if (limit === 'memory' || isSpent(budget)) incomplete = limit;
  }
  const trend = fitTrend(samples);
  return { ...(trend && { trend }), ...(samples.length > 1 && { samples }), ...(incomplete && { incomplete }) };
}
