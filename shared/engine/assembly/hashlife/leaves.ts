// HashLife's base case: four leaves go into the kernel's frame, and its centre comes out as a leaf.

import { unpack } from '../diagram/bytes';
import { stepFrame, stepSmallLeaves } from '../kernel';
import { BLOCK_BYTES, BLOCKS, FRAME, FRAME_BYTES, planes } from '../memory';
import { ne, nw, se, sw } from '../tree/node';
import { areLeavesSmall } from '../tree/small-leaves';
import { findLeaf, join, planeOf } from './record-table';
import { firstRows, lastRows } from './rows';
import { headingOfLeap, isWatchingHeadings } from './streams/headings';

/** Stores four vectors of the frame, from four rows of each of its four bands. */
// @inline
function storeTransposed(frame: u32, a: v128, b: v128, c: v128, d: v128): void {
  const abLow = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
  const cdLow = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
  const abHigh = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
  const cdHigh = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
  v128.store(frame, v128.shuffle<u64>(abLow, cdLow, 0, 2));
  v128.store(frame, v128.shuffle<u64>(abLow, cdLow, 1, 3), 16);
  v128.store(frame, v128.shuffle<u64>(abHigh, cdHigh, 0, 2), 32);
  v128.store(frame, v128.shuffle<u64>(abHigh, cdHigh, 1, 3), 48);
}

/** The middle 16 cells of each row in two vectors of the frame, as one pair of rows a lane. */
// @inline
function middlePairs(vectors: u32): v128 {
  const even = i32x4.shr_u(v128.load(vectors), 8);
  return v128.shuffle<u16>(even, i32x4.shl(v128.load(vectors, 16), 8), 0, 9, 2, 11, 4, 13, 6, 15);
}

/** Puts a node's four leaves into the kernel's frame. */
// @inline
export function fillFrame(node: u32): void {
  for (let plane: u32 = 0, frame = FRAME; plane < planes; plane++, frame += FRAME_BYTES) {
    const a = planeOf(nw(node), plane);
    const b = planeOf(ne(node), plane);
    const c = planeOf(sw(node), plane);
    const d = planeOf(se(node), plane);
    storeTransposed(frame, firstRows(a, b), firstRows(a + 16, b + 16), firstRows(c, d), firstRows(c + 16, d + 16));
    storeTransposed(frame + 64, lastRows(a, b), lastRows(a + 16, b + 16), lastRows(c, d), lastRows(c + 16, d + 16));
  }
}

/** Puts the blocks of the central leaf of a node's four, some generations later, at `leaf`. Gives its heading. */
// @inline
export function stepLeaves(node: u32, generations: i32, parity: i32, leaf: u32): u32 {
  if (areLeavesSmall()) {
    stepSmallLeaves(node, generations, leaf);
    v128.store(leaf, i32x4.splat(0), 16);
    return 0;
  }
  fillFrame(node);
  if (generations > 0) stepFrame(FRAME, generations, parity);
  for (let plane: u32 = 0, frame = FRAME; plane < planes; plane++, frame += FRAME_BYTES) {
    // Lanes 1 and 2 are rows 8 to 23. The transpose puts them in its second and third vectors.
    storeTransposed(
      frame,
      middlePairs(frame),
      middlePairs(frame + 32),
      middlePairs(frame + 64),
      middlePairs(frame + 96),
    );
    v128.store(leaf + plane * BLOCK_BYTES, v128.load(frame, 16));
    v128.store(leaf + plane * BLOCK_BYTES, v128.load(frame, 32), 16);
  }
  return generations === 8 && isWatchingHeadings ? headingOfLeap(node, leaf) : 0;
}

/** The square of a block whose cells are at FRAME, as 16 rows of 16 bytes. */
function squareOfBytes(corner: u32, side: u32): u32 {
  if (side === 4) {
    for (let row: u32 = 0; row < 4; row++) store<u32>(4 * row, load<u32>(corner + 16 * row), BLOCKS);
    v128.store(BLOCKS, i32x4.splat(0), 16);
    return findLeaf(BLOCKS, 0);
  }
  const half = side / 2;
  const south = corner + 16 * half;
  return join(
    squareOfBytes(corner, half),
    squareOfBytes(corner + half, half),
    squareOfBytes(south, half),
    squareOfBytes(south + half, half),
  );
}

/** The node over small leaves that holds the block whose planes are at BLOCKS. */
export function splitBlock(): u32 {
  for (let half: u32 = 0; half < 2; half++) unpack(BLOCKS + 16 * half, BLOCK_BYTES, planes, FRAME + 128 * half, 32);
  return squareOfBytes(FRAME, 16);
}
