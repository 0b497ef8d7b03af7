/**
 * Which way a square's gliders fly. A leaf gets a *heading* if the leap that made it only moved its cells two places
 * along a diagonal. A node's headings are those of all its leaves, and a leaf without one counts as having all four.
 *
 * Headings are a guess, by which a square is taken apart. `glides.ts` checks it before any result rests on it.
 */

import { factsOf, HEADINGS, kindOf, NODE } from '../records';
import { layOutRows, ROWS } from '../rows';

// As bits of a record's facts.
export const SOUTH_EAST: u32 = 0x10;
export const NORTH_WEST: u32 = 0x20;
export const SOUTH_WEST: u32 = 0x40;
export const NORTH_EAST: u32 = 0x80;
export const FALLING_DIAGONAL: u32 = SOUTH_EAST | NORTH_WEST;
export const RISING_DIAGONAL: u32 = SOUTH_WEST | NORTH_EAST;
export const SOUTHWARD: u32 = SOUTH_EAST | SOUTH_WEST;
export const EASTWARD: u32 = SOUTH_EAST | NORTH_EAST;

export let isWatchingHeadings: bool = false;

export function watchHeadings(watches: bool): void {
  isWatchingHeadings = watches;
}

/** Where eight rows of the new leaf differ from the old rows from `row` on, moved some cells east. */
// @inline
function differences(leafRows: u32, row: u32, east: i32): v128 {
  const upper = i32x4.shr_u(v128.load(ROWS + 4 * row), 8 - east);
  const lower = i32x4.shr_u(v128.load(ROWS + 4 * row + 16), 8 - east);
  return v128.xor(v128.load(leafRows), v128.shuffle<u16>(upper, lower, 0, 2, 4, 6, 8, 10, 12, 14));
}

// @inline
function hasMoved(leaf: u32, east: i32, south: i32): bool {
  return !v128.any_true(v128.or(differences(leaf, 8 - south, east), differences(leaf + 16, 16 - south, east)));
}

/** The heading of the cells at `leaf`, which are this node's leap, or 0. */
// @inline
export function headingOfLeap(node: u32, leaf: u32): u32 {
  layOutRows(node);
  if (hasMoved(leaf, 2, 2)) return SOUTH_EAST;
  if (hasMoved(leaf, -2, -2)) return NORTH_WEST;
  if (hasMoved(leaf, -2, 2)) return SOUTH_WEST;
  return hasMoved(leaf, 2, -2) ? NORTH_EAST : 0;
}

/** It is worked out when it is first asked for. Most squares that are not streams show that by their first leaf. */
export function headingsOf(square: u32): u32 {
  if (!square) return 0;
  let headings = load<u8>(factsOf(square)) & HEADINGS;
  if (headings) return headings;
  if (kindOf(square) !== NODE) return HEADINGS;
  for (let at = square; at < square + 16 && headings !== HEADINGS; at += 4) headings |= headingsOf(load<u32>(at));
  addFacts(square, headings);
  return headings;
}

// @inline
export function addFacts(node: u32, facts: u32): void {
  store<u8>(factsOf(node), load<u8>(factsOf(node)) | facts);
}

/** For a node that has turned out not to be what its headings say, so that it is not tried again. */
// @inline
export function dismiss(node: u32): void {
  addFacts(node, HEADINGS);
}
