/**
 * Taking a square apart costs as much as computing some dozens of squares. Where streams are regular, HashLife has met
 * a square's parts before, and needs fewer than that. So it is measured, level by level. In a *probe*, a batch with
 * nothing but squares of opposed streams leaps in the plain way, and the work that it takes beyond what taking them
 * apart would have is the level's *credit*. While a level has credit its squares are taken apart, and each uses a little up.
 */

import { BLOCKS } from '../../memory';
import { work } from '../pause';

/** In the leap of a smaller square, gliders move by less than a leaf. */
export const LEAST_LEVEL: i32 = 8;
/** No run could finish that had larger squares with few repeats in them. */
export const MOST_LEVEL: i32 = 39;

/** What taking a square apart costs, in plain squares. */
export const COST_APART: u32 = 32;
/** The credit that it uses. This is the share of their cost that goes to further probes. */
// biome-ignore lint/style/useConst: tests make it negative, so that small patterns are taken apart too
export let creditPerSquare: f64 = 1;
/** A level with more debt than this would be slow to notice that its streams have changed. */
const MOST_DEBT: f64 = 4096;
/** Finding out what a square holds takes time. So a level that has no streams is looked at in one batch of this many. */
const BATCHES_PER_LOOK: u32 = 17;

// Each level has an account with these fields. The first two are doubles.
const CREDIT: u32 = 0;
/** What `work` will be if the probe under way costs as much as taking apart, or 0 if none is under way. */
const BREAK_EVEN: u32 = 8;
const BATCHES_TO_PASS: u32 = 16;
const ACCOUNT_BYTES: u32 = 24;
const ACCOUNTS: u32 = BLOCKS + 0x900;

// @inline
function accountOf(level: i32): u32 {
  return ACCOUNTS + ACCOUNT_BYTES * (level - LEAST_LEVEL);
}

export function clearAccounts(): void {
  memory.fill(ACCOUNTS, 0, accountOf(MOST_LEVEL + 1) - ACCOUNTS);
}

// @inline
export function isWorthTakingApart(level: i32): bool {
  return load<f64>(accountOf(level), CREDIT) >= creditPerSquare;
}

// @inline
export function useCredit(level: i32): void {
  store<f64>(accountOf(level), load<f64>(accountOf(level), CREDIT) - creditPerSquare, CREDIT);
}

/** Starts a batch, and tells whether to look for streams in it. */
// @inline
export function isTimeToLook(level: i32): bool {
  const account = accountOf(level);
  const batches = load<u32>(account, BATCHES_TO_PASS);
  store<f64>(account, 0, BREAK_EVEN);
  store<u32>(account, batches ? batches - 1 : BATCHES_PER_LOOK - 1, BATCHES_TO_PASS);
  return !batches;
}

// @inline
export function startProbe(level: i32, squares: u32): void {
  store<f64>(accountOf(level), work + squares * COST_APART, BREAK_EVEN);
}

/** For a batch that has leapt, whether it was a probe or not. */
// @inline
export function endProbe(level: i32): void {
  const account = accountOf(level);
  const breakEven = load<f64>(account, BREAK_EVEN);
  if (!breakEven) return;
  const credit = max(-MOST_DEBT, load<f64>(account, CREDIT) + work - breakEven);
  store<f64>(account, credit, CREDIT);
  if (credit > -MOST_DEBT) store<u32>(account, 0, BATCHES_TO_PASS);
}
