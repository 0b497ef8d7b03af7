// A node is eight words: the addresses of its four quarters, and then these offsets.

import { planes } from '../memory';

/** The centre after a quarter of the node's side in generations, or UNKNOWN. The empty square's reads as empty. */
export const LEAP: u32 = 16;
/** The same after a shorter time, which REST_KEY names. */
export const REST: u32 = 20;
export const REST_KEY: u32 = 24;
/** When the node was last used, by HashLife's clock, which counts in even numbers. `write.ts` borrows it. */
export const NOTE: u32 = 28;

/** No record has this address. */
export const UNKNOWN: u32 = 1;

// @inline
export function forgetFutures(node: u32): void {
  v128.store(node, i32x4(UNKNOWN, 0, 0, 0), LEAP);
}

// @inline
export function nw(node: u32): u32 {
  return load<u32>(node);
}
// @inline
export function ne(node: u32): u32 {
  return load<u32>(node, 4);
}
// @inline
export function sw(node: u32): u32 {
  return load<u32>(node, 8);
}
// @inline
export function se(node: u32): u32 {
  return load<u32>(node, 12);
}

export function hasEmptyRim(root: u32): bool {
  const a = nw(root);
  const b = ne(root);
  const c = sw(root);
  const d = se(root);
  return !(nw(a) | ne(a) | sw(a) | nw(b) | ne(b) | se(b) | nw(c) | sw(c) | se(c) | ne(d) | sw(d) | se(d));
}

/** The block of one plane, in a leaf of HashLife that lists its planes. See `../hashlife/records.ts`. */
// @inline
export function listedPlane(leaf: u32, plane: u32): u32 {
  const list = planes <= 8 ? leaf : load<u32>(leaf + 4 * (plane >> 3));
  return load<u32>(list + 4 * (plane & 7));
}
