// A thread has this module's memory but globals of its own, so all that it needs for its part is written down here.
// Only a kernel that keeps nothing for itself can be shared, and the parts lie where its data would.

import { FRAME_ROOM, RULE_DATA } from './memory';

export const DENSE: u32 = 0;
export const TILES: u32 = 1;

// A part is its kind, then its engine's arguments, and then frames for its thread alone.
export const ARGUMENTS: u32 = 4;
export const OWN_FRAMES: u32 = 64;
export const PART_BYTES: u32 = OWN_FRAMES + FRAME_ROOM;

// @inline
export function partAt(part: u32): u32 {
  return RULE_DATA + part * PART_BYTES;
}

// @inline
export function argument(part: u32, index: u32): u32 {
  return load<u32>(partAt(part) + 4 * index, ARGUMENTS);
}

export function setPart(part: u32, kind: u32, first: v128, second: v128): void {
  store<u32>(partAt(part), kind);
  v128.store(partAt(part), first, ARGUMENTS);
  v128.store(partAt(part), second, ARGUMENTS + 16);
}
