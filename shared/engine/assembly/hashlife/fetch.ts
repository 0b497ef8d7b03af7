/**
 * WebAssembly has no prefetch. In its place a loop loads a word from each address that will be needed, and does nothing
 * else, so that the processor gets many loads ahead and waits for them all at once.
 */

import { BLOCKS } from '../memory';
import { ne, nw, se, sw } from '../tree/node';

/** The words go here, as the compiler would drop loads that led to nothing. */
const FETCHED: u32 = BLOCKS + 0x400;

/** Fetches what some words point to. They lie `stride` bytes apart. */
// @inline
export function fetchAll(first: u32, end: u32, stride: u32): void {
  let fetched: u32 = 0;
  for (let at = first; at < end; at += stride) fetched |= load<u32>(load<u32>(at));
  store<u32>(FETCHED, fetched);
}

/** Fetches the quarters of a list of nodes. */
// @inline
export function fetchQuarters(first: u32, end: u32): void {
  let fetched: u32 = 0;
  for (let at = first; at < end; at += 4) {
    const node = load<u32>(at);
    fetched |= load<u32>(nw(node)) | load<u32>(ne(node)) | load<u32>(sw(node)) | load<u32>(se(node));
  }
  store<u32>(FETCHED, fetched);
}
