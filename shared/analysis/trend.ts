/**
 * Fits a power of time to a population. That is counted four times in each doubling of the time since the seed, at
 * generations that HashLife reaches in long steps. On logarithmic scales a power is a straight line through such samples.
 */
import type { PopulationSample, Trend } from './analysis.ts';

export const SAMPLES_A_DOUBLING = 4;
/** As powers of two: where the samples start, and the earliest that a trend may end. */
export const FIRST = 4;
const EARLIEST_TREND = 12;

/**
 * The doublings that a trend spans. A stream's population swings with the phase of its ships, and four doublings bring
 * periods 3 and 5 back to the same phase.
 */
const SPANS: readonly number[] = [1, 4];
/** How far an exponent may differ from that of the span before, for a longer run to be needless, and for it to fit at all. */
const [STEADY_DRIFT, FITTING_DRIFT] = [0.01, 0.2];
const MOST_GAP_TO_GAINS = 0.1;
/** The share by which a sample may miss the power, for each doubling of the span. */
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

/** The power that fits the last so many whole doublings, if its exponent is within `drift` of that of as many before. */
function fitSpan(samples: readonly PopulationSample[], span: number, drift: number): Trend | undefined {
  const doublings = Math.floor((samples.length - 1) / SAMPLES_A_DOUBLING);
  if (FIRST + doublings < EARLIEST_TREND || hasFallen(samples)) return undefined;
  const [before, start, end] = [2, 1, 0].map((spans) => (doublings - spans * span) * SAMPLES_A_DOUBLING);
  const growth = (from: number, to: number): number =>
    Number(samples[to].population) / Number(samples[from].population);
  const exponent = Math.log2(growth(start, end)) / span;
  const isOnCurve = (_: unknown, later: number): boolean => {
    const time = 2 ** Math.floor(later / SAMPLES_A_DOUBLING) * (1 + (later % SAMPLES_A_DOUBLING) / SAMPLES_A_DOUBLING);
    return Math.abs(growth(start, start + later) / time ** exponent - 1) <= MOST_SCATTER * span;
  };
  const isSteady = Math.abs(exponent - Math.log2(growth(before, start)) / span) <= drift;
  if (!isSteady || !samples.slice(start, end).every(isOnCurve)) return undefined;
  // Adding 0 turns −0 into 0.
  return { exponent: Math.round(10 * exponent) / 10 + 0, from: samples[start].generation, to: samples[end].generation };
}

const fitWithin = (samples: readonly PopulationSample[], drift: number): Trend | undefined =>
  SPANS.map((span) => fitSpan(samples, span, drift)).find(Boolean);

export const fitTrend = (samples: readonly PopulationSample[]): Trend | undefined =>
  fitWithin(samples, STEADY_DRIFT) ?? fitWithin(samples, FITTING_DRIFT);

/**
 * Whether a longer run would tell the same. A large machine that adds a few cells at a time is all but level for long, so
 * slow growth is followed to the end. Of faster growth, the gains must grow by the same power as the whole.
 */
export function isLasting(samples: readonly PopulationSample[]): boolean {
  const trend = fitWithin(samples, STEADY_DRIFT);
  if (trend === undefined) return false;
  const span = samples.length - 1 - samples.findIndex(({ generation }) => generation === trend.from);
  const [before, start, end] = [2, 1, 0].map((spans) => Number(samples[samples.length - 1 - spans * span].population));
  const exponentOfGains = (Math.log2((end - start) / (start - before)) * SAMPLES_A_DOUBLING) / span;
  if (trend.exponent < 1) return before === start && start === end;
  return Math.abs(exponentOfGains - trend.exponent) <= MOST_GAP_TO_GAINS;
}
