// Hints at a period. None is trusted: each only names a stride that is worth trying.
import type { Pattern } from '../pattern/pattern.ts';
import { COMMON_PERIOD, lcm } from './cycle.ts';

/**
 * A gain is the change in population over this many generations. Most ships and ash repeat within that time, so they
 * add nothing to a gain, however many of them there are.
 */
const GAIN_GENERATIONS = 4;
/** A signature is the gains of this many consecutive populations. A chaotic pattern seldom repeats one. */
export const SIGNATURE_LENGTH: number = GAIN_GENERATIONS + 6;

export const gainsOf = (populations: readonly bigint[]): bigint[] =>
  populations.slice(GAIN_GENERATIONS).map((population, at) => population - populations[at]);

export const signatureOf = (populations: readonly bigint[]): string => gainsOf(populations).join();

export function fingerprint({ tree }: Pattern): number {
  let hash = 0;
  for (const words of [tree.leaves, tree.nodes]) {
    for (let i = 0; i < words.length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[i], 0x9e3779b1);
  }
  return hash;
}

/** The shortest period that a sequence shows twice, by Knuth, Morris and Pratt's failure function. */
export function periodOf(values: readonly bigint[]): bigint | undefined {
  const borders = new Int32Array(values.length);
  let border = 0;
  for (let at = 1; at < values.length; at++) {
    while (border > 0 && values[at] !== values[border]) border = borders[border - 1];
    if (values[at] === values[border]) border++;
    borders[at] = border;
  }
  return 2 * border >= values.length ? BigInt(values.length - border) : undefined;
}

/** The generation at which each signature starts, given the populations from generation `first` on. */
export function signaturesIn(populations: readonly bigint[], first: bigint): Map<string, bigint> {
  const starts = populations.slice(SIGNATURE_LENGTH - 1).map((_, at) => at);
  return new Map(starts.map((at) => [signatureOf(populations.slice(at, at + SIGNATURE_LENGTH)), first + BigInt(at)]));
}

/** The counts that `findLongPeriod` takes at each giant step. */
const COUNTS_PER_HOP = 5;

/**
 * A period of the whole growth, for a source whose products do not repeat within a gain. Ever more pulsars or
 * Corderships swell the gains without end, but add nothing to the change over `COMMON_PERIOD`. That change has the
 * source's period, which is looked for in `span` generations by baby steps and giant steps. What one such period
 * adds to the population then swings with the period of the products.
 */
export function findLongPeriod(span: number, populationAfter: (by: bigint) => bigint): bigint | undefined {
  const next = (length: number): bigint[] => Array.from({ length }, () => populationAfter(1n));
  const minus = (later: readonly bigint[], earlier: readonly bigint[]): bigint[] =>
    later.map((population, at) => population - earlier[at]);

  const first = next(3 * COMMON_PERIOD + COUNTS_PER_HOP);
  const changes = minus(first.slice(COMMON_PERIOD, -COMMON_PERIOD), first);
  const starts = new Map(
    changes.slice(COUNTS_PER_HOP - 1).map((_, at) => [`${changes.slice(at, at + COUNTS_PER_HOP)}`, at]),
  );

  let before = first.slice(-COUNTS_PER_HOP);
  for (let at = 3 * COMMON_PERIOD; at < span; at += COMMON_PERIOD) {
    const after = [populationAfter(BigInt(COMMON_PERIOD - COUNTS_PER_HOP + 1)), ...next(COUNTS_PER_HOP - 1)];
    const start = starts.get(`${minus(after, before)}`);
    before = after;
    if (start === undefined) continue;
    const later = next(COMMON_PERIOD);
    const products = periodOf(minus(later, first.slice(start + COMMON_PERIOD + COUNTS_PER_HOP)));
    if (products !== undefined) return lcm(periodOf(changes) ?? BigInt(at - start), products);
    // It was a chance match, and checking it took one more giant step.
    before = later.slice(-COUNTS_PER_HOP);
    at += COMMON_PERIOD;
  }
  return;
}
