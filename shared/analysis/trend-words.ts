import { maxOf, minOf } from '../pattern/rect.ts';
import type { Analysis } from './analysis.ts';
import { hasFallen, latest } from './trend.ts';

const LIKENESSES: Readonly<Record<string, string>> = {
  '1.0': ", as a gun's or a puffer's does",
  '2.0': ", as a breeder's does",
};

/** What was measured of an unknown pattern, as sentences for the command and the page. `spell` writes a number. */
export function measuredInWords({ trend, samples }: Analysis, spell: (value: string) => string): string | undefined {
  if (samples === undefined) return undefined;
  const between = (from: string, to: string): string => `From generation ${spell(from)} to ${spell(to)} the population`;
  if (trend !== undefined) {
    const power = trend.exponent.toFixed(1);
    const change =
      trend.exponent === 0 ? 'hardly changed' : `grew as time to the power ${power}${LIKENESSES[power] ?? ''}`;
    return `${between(trend.from, trend.to)} ${change}. That was measured, not proved.`;
  }
  const seen = latest(samples);
  const [first, last] = [seen[0], seen[seen.length - 1]];
  const counts = seen.map(({ population }) => BigInt(population));
  const change = hasFallen(samples)
    ? `rose and fell, with samples from ${spell(`${counts.reduce(minOf)}`)} to ${spell(`${counts.reduce(maxOf)}`)} cells`
    : `went from ${spell(first.population)} to ${spell(last.population)} cells`;
  return `${between(first.generation, last.generation)} ${change}. No power of time fits that.`;
}
