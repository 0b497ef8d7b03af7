// The stages of a batch of squares (see `step.ts`). The places for its parts follow the batch, and a list follows those.

import { BLOCKS } from '../memory';
import { ne, nw, se, sw } from '../tree/node';
import { baseLevel } from '../tree/small-leaves';
import { makeRoom } from './collector';
import { generationsOfFrame, placeForFuture } from './futures';
import { answerWithLeaps, answerWithLeaves, answerWithNodes, ask, askLeaf, leapOrWait, queueStart } from './lookups';

export const NINE_BYTES: u32 = 9 * 4;
export const FOUR_BYTES: u32 = 4 * 4;
/** Room for a square's 4 × 4 parts, row by row, and for four of those. */
const SIXTEENTHS: u32 = BLOCKS + 0x440;
const FOUR_LEAVES: u32 = SIXTEENTHS + 64;

/** Answers the queue with nodes, and lists all the places before `list`, from the first. Gives the list's end. */
function waitForRests(queue: u32, first: u32, list: u32): u32 {
  answerWithNodes(queue);
  let waiting = list;
  for (let place = first; place < list; place += 4, waiting += 4) store<u32>(waiting, place);
  return waiting;
}

// @inline
function putCorner(waiting: u32, node: u32, place: u32, leaps: bool): u32 {
  if (leaps) return leapOrWait(waiting, node, place);
  store<u32>(place, node);
  return waiting;
}

/** The first stage, when time passes in it. The corners of the nine are a node's own quarters, and need no look-up. */
// @inline
export function askNine(batch: u32, end: u32, leaps: bool): u32 {
  const list = end + 9 * (end - batch);
  let waiting = list;
  let queue = queueStart();
  for (let at = batch, nine = end; at < end; at += 4, nine += NINE_BYTES) {
    const node = load<u32>(at);
    const a = v128.load(nw(node));
    const b = v128.load(ne(node));
    const c = v128.load(sw(node));
    const d = v128.load(se(node));
    const north = v128.shuffle<u32>(a, b, 1, 4, 3, 6);
    const south = v128.shuffle<u32>(c, d, 1, 4, 3, 6);
    waiting = putCorner(waiting, nw(node), nine, leaps);
    queue = ask(queue, north, nine + 4);
    waiting = putCorner(waiting, ne(node), nine + 8, leaps);
    queue = ask(queue, v128.shuffle<u64>(a, c, 1, 2), nine + 12);
    queue = ask(queue, v128.shuffle<u64>(north, south, 1, 2), nine + 16);
    queue = ask(queue, v128.shuffle<u64>(b, d, 1, 2), nine + 20);
    waiting = putCorner(waiting, sw(node), nine + 24, leaps);
    queue = ask(queue, south, nine + 28);
    waiting = putCorner(waiting, se(node), nine + 32, leaps);
  }
  return leaps ? answerWithLeaps(queue, waiting) : waitForRests(queue, end, list);
}

/** The first stage, when no time passes in it. It takes the centres without making the nine. */
export function centreNine(batch: u32, end: u32, level: i32): void {
  let queue = queueStart();
  for (let at = batch, place = end; at < end; at += 4) {
    const node = load<u32>(at);
    for (let half: u32 = 0; half < 2; half++) {
      const west = v128.load(nw(node + 8 * half));
      const east = v128.load(ne(node + 8 * half));
      v128.store(SIXTEENTHS + 32 * half, v128.shuffle<u64>(west, east, 0, 2));
      v128.store(SIXTEENTHS + 32 * half, v128.shuffle<u64>(west, east, 1, 3), 16);
    }
    for (let row = SIXTEENTHS; row < SIXTEENTHS + 3 * 16; row += 16) {
      for (let corner = row; corner < row + 3 * 4; corner += 4, place += 4) {
        const a = load<u32>(corner);
        const b = load<u32>(corner, 4);
        const c = load<u32>(corner, 16);
        const d = load<u32>(corner, 20);
        if (level - 1 > baseLevel) queue = ask(queue, i32x4(se(a), sw(b), ne(c), nw(d)), place);
        else if (a | b | c | d) {
          v128.store(FOUR_LEAVES, i32x4(a, b, c, d));
          queue = askLeaf(queue, FOUR_LEAVES, 0, place);
        } else store<u32>(place, 0);
      }
    }
  }
  if (level - 1 > baseLevel) answerWithNodes(queue);
  else answerWithLeaves(queue);
}

/** The second stage. It replaces the nine centres of each node with the four squares that they form. */
// @inline
export function askFour(places: u32, count: u32, leaps: bool): u32 {
  const list = places + FOUR_BYTES * count;
  let queue = queueStart();
  for (let nine = places, four = places; four < list; nine += NINE_BYTES, four += FOUR_BYTES) {
    // Centres 0 to 3, 3 to 6, and 5 to 8.
    const upper = v128.load(nine);
    const middle = v128.load(nine, 12);
    const lower = v128.load(nine, 20);
    queue = ask(queue, v128.shuffle<u64>(upper, middle, 0, 2), four);
    queue = ask(queue, v128.shuffle<u32>(upper, middle, 1, 2, 5, 6), four + 4);
    queue = ask(queue, v128.shuffle<u32>(middle, lower, 0, 1, 5, 6), four + 8);
    queue = ask(queue, v128.shuffle<u32>(middle, lower, 1, 2, 6, 7), four + 12);
  }
  return leaps ? answerWithLeaps(queue, list) : waitForRests(queue, places, list);
}

/** The futures of the four are the quarters of each square's own. */
// @inline
export function joinFour(batch: u32, end: u32, leaps: bool): void {
  makeRoom(end + 4 * (end - batch));
  let queue = queueStart();
  for (let at = batch, four = end; at < end; at += 4, four += FOUR_BYTES) {
    queue = ask(queue, v128.load(four), placeForFuture(load<u32>(at), leaps));
  }
  answerWithNodes(queue);
}

/** The only stage of squares whose quarters are leaves. */
export function stepFrames(batch: u32, end: u32, leaps: bool): void {
  let queue = queueStart();
  for (let at = batch; at < end; at += 4) {
    const node = load<u32>(at);
    queue = askLeaf(queue, node, generationsOfFrame(leaps), placeForFuture(node, leaps));
  }
  answerWithLeaves(queue);
}
