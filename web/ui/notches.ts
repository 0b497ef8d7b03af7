/** The timeline's slider. Both ways round to the nearest, so that an arrow key always reaches the next notch. */
import { maxOf, minOf } from '../../shared/pattern/rect.ts';
import type { Status } from '../worker/protocol.ts';

type Ends = Pick<Status, 'first' | 'furthest'>;

/** A longer timeline has this many notches, and a shorter one has one for each generation. */
const MOST_NOTCHES = 100_000n;

const spanOf = ({ first, furthest }: Ends): bigint => maxOf(furthest - first, 1n);
const nearest = (value: bigint, by: bigint): bigint => (value + by / 2n) / by;

export const notchesOf = (ends: Ends): number => Number(minOf(spanOf(ends), MOST_NOTCHES));

export const notchAt = (generation: bigint, ends: Ends): number =>
  Number(nearest(maxOf(generation - ends.first, 0n) * BigInt(notchesOf(ends)), spanOf(ends)));

export const generationAt = (notch: number, notches: number, { first, furthest }: Ends): bigint =>
  first + nearest(BigInt(notch) * (furthest - first), BigInt(notches));
