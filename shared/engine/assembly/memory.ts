import { memoryRefused, outOfMemory } from './host';

// One engine at a time owns the memory. Everything below FRAME stays zero: it is the empty square and the empty tile.

/**
 * The 32 × 32 cells that the kernel steps, as eight vectors a plane. Bit 0 of a lane is the leftmost cell.
 * Rows are dealt out so that the row below is the next vector, and needs no shuffle:
 *
 *                 lane 0   lane 1   lane 2   lane 3
 *     vector 0    row 0    row 8    row 16   row 24
 *     vector 1    row 1    row 9    row 17   row 25
 *     …
 *     vector 7    row 7    row 15   row 23   row 31
 */
export const FRAME: u32 = 0x3000;
export const FRAME_BYTES: u32 = 128;
/** The room at FRAME, for the most planes that a cell has, or for the frames of several tiles. */
export const FRAME_ROOM: u32 = 32 * FRAME_BYTES;
export const FRAME_LEVEL: i32 = 5;
/** A little room for 16 × 16 blocks on their way in or out, each as 16 rows of 16 bits. */
export const BLOCKS: u32 = 0x4000;
export const BLOCK_BYTES: u32 = 32;
export const LEAF_LEVEL: i32 = 4;
export const TREE_NODE_BYTES: u32 = 20;
/** The rule's own tables and lists, if it has any. The engine's memory follows, from `heap`. */
export const RULE_DATA: u32 = 0x5000;

export let planes: u32 = 1;
export let limit: u32 = 0;
/** Where the room for reading a pattern out ends. It may lie past the end of all addresses. */
export let scratchLimit: f64 = 0;
export let heap: u32 = 0;

export function configure(statePlanes: u32, limitBytes: u32, scratchLimitBytes: f64, ruleBytes: u32): void {
  planes = statePlanes;
  limit = limitBytes;
  scratchLimit = scratchLimitBytes;
  heap = (RULE_DATA + ruleBytes + 63) & ~63;
  growTo(heap);
}

/** Where the dense or tile engine's memory starts, after the tree that it loads. */
export let engineStart: u32 = 0;

export function setEngineStart(address: u32): void {
  engineStart = address;
}

/** Makes the addresses below `end` usable. Pages that are never touched cost nothing. */
export function growTo(end: u64): void {
  const pages = i32((end + 0xffff) >> 16);
  if (pages <= memory.size()) return;
  // Once the memory is large, V8 collects its own garbage whenever it grows. So it grows seldom.
  const ample = max(pages, min(8 * memory.size(), memory.size() + 4096));
  if (memory.grow(ample - memory.size()) < 0 && memory.grow(pages - memory.size()) < 0) memoryRefused();
}

/** The same, for an engine, which may not pass the limit. */
export function reserve(end: u32): void {
  if (end > limit) outOfMemory();
  growTo(end);
}

// @inline
export function frameRow(frame: u32, row: u32): u32 {
  return frame + ((row & 7) << 4) + ((row >> 3) << 2);
}

// @inline
export function floorDivide(value: i32, divisor: i32): i32 {
  return (value < 0 ? value - divisor + 1 : value) / divisor;
}

export function isZero(start: u32, bytes: u32): bool {
  let any = i32x4.splat(0);
  for (let at = start; at < start + bytes; at += 16) any = v128.or(any, v128.load(at));
  return !v128.any_true(any);
}
