/**
 * Bill Gosper's HashLife. The centre of a square, up to a quarter of its side in generations later, depends on
 * that square alone, so it is computed once and remembered. It is made from 3 × 3 overlapping half-size squares,
 * whose centres then form 2 × 2 more:
 *
 *     ┌───────────────┐
 *     │   ┌───┬───┐   │      0 1 2              0 1   1 2
 *     │   ├───┼───┤   │      3 4 5      →       3 4   4 5      →      the four quarters of the centre
 *     │   └───┴───┘   │      6 7 8                 …
 *     └───────────────┘
 *
 * Time can pass in the nine and in the four. A square's *leap* is all the time that it has room for, and both stages
 * leap. Its *rest* is what is left of the step under way when whole leaps are taken out (see `futures.ts`). The
 * recursion ends at 32 × 32, which the kernel steps for up to eight generations, or with small leaves at 8 × 8 and two.
 *
 * Nearly all the time goes to look-ups, which wait for memory. So a *task* takes a batch of squares of one level
 * through each stage together (see `lookups.ts`). Tasks lie on a stack of their own, so that a step can pause and go on:
 *
 *     … a list of places whose squares wait for their futures | the task's header | its batch | places for the batch's parts | a list …
 */

import { heap } from '../memory';
import { NOTE, UNKNOWN } from '../tree/node';
import { areLeavesSmall, baseLevel } from '../tree/small-leaves';
import { makeRoom } from './collector';
import { fetchQuarters } from './fetch';
import { futureOf, hasRest, isLeapInRest } from './futures';
import { spend } from './pause';
import { STACK_BYTES, tick } from './records';
import { askFour, askNine, centreNine, FOUR_BYTES, joinFour, NINE_BYTES, stepFrames } from './stages';
import { leapStreams, noteLeaps } from './streams/streams';

/** The squares in a batch, at most. */
const BATCH: u32 = 64;

/**
 * Small leaves' cells may each be tried on all of a table's transitions, so the clock is read this many times as often.
 * A whole batch must still fit between two readings, or it could be interrupted for ever.
 */
const SMALL_FRAME_CAUTION: u32 = 16;

// A task's header. All its words are below the records, so the collector passes over them.
const PARENT: u32 = 0;
/** The first entry of its list that may still wait. The list ends where the header starts. */
const FIRST_WAITING: u32 = 4;
const LEVEL: u32 = 8;
const LEAPS: u32 = 12;
const NEXT_STAGE: u32 = 16;
const BATCH_END: u32 = 20;
const HEADER_BYTES: u32 = 24;
/** A task of one square takes this much of the stack: a header, the square, its nine places, and their list. */
const STACK_PER_SQUARE: u32 = HEADER_BYTES + 4 + 2 * NINE_BYTES;

// The stages. One that is interrupted can be done again from its start.
const GATHER: u32 = 0;
const FOUR: u32 = 1;
const JOIN: u32 = 2;

/** The header of the task on top, or 0. */
let task: u32 = 0;

/** Starts a task that replaces the square in each place of a list with its future. The list must top the stack. */
// @inline
function push(list: u32, end: u32, level: i32, leaps: bool): void {
  if (end === list) return;
  v128.store(end, i32x4(task, list, level, leaps));
  store<u32>(end, GATHER, NEXT_STAGE);
  store<u32>(end, 0, BATCH_END);
  task = end;
}

/** Fills and strikes off the places whose future is known, and makes a batch of the next few others. Gives its end. */
// @inline
function gather(level: i32, leaps: bool): u32 {
  const isAmple = task + (BATCH + level) * STACK_PER_SQUARE < heap + STACK_BYTES;
  const now = tick();
  let end = task + HEADER_BYTES;
  const full = end + 4 * (isAmple ? BATCH : 1);
  let firstWaiting = task;
  for (let at = load<u32>(task, FIRST_WAITING); at < task && end < full; at += 4) {
    const place = load<u32>(at);
    if (!place) continue;
    const node = load<u32>(place);
    const future = futureOf(node, leaps);
    if (future !== UNKNOWN) {
      store<u32>(place, future);
      store<u32>(at, 0);
      continue;
    }
    firstWaiting = min(firstWaiting, at);
    // A node whose note is the present time is in the batch already.
    store<u32>(end, node);
    end += 4 * u32(load<u32>(node, NOTE) !== now);
    store<u32>(node, now, NOTE);
  }
  store<u32>(task, firstWaiting, FIRST_WAITING);
  return end;
}

/** Takes a new batch as far as it can go without the futures of other squares. */
// @inline
function begin(batch: u32, gathered: u32, level: i32, leaps: bool): void {
  spend(((gathered - batch) / 4) * (level === baseLevel && areLeavesSmall() ? SMALL_FRAME_CAUTION : 1));
  fetchQuarters(batch, gathered);
  const end = leaps ? leapStreams(batch, gathered, level) : gathered;
  makeRoom(end);
  if (level === baseLevel) {
    stepFrames(batch, end, leaps);
    return;
  }
  store<u32>(task, FOUR, NEXT_STAGE);
  store<u32>(task, end, BATCH_END);
  const takesTime = leaps || (isLeapInRest(level) && hasRest(level - 1));
  if (takesTime) push(end + NINE_BYTES * ((end - batch) / 4), askNine(batch, end, leaps), level - 1, leaps);
  else centreNine(batch, end, level);
}

export function doStage(): void {
  const level = load<i32>(task, LEVEL);
  const leaps = load<bool>(task, LEAPS);
  const stage = load<u32>(task, NEXT_STAGE);
  const batch = task + HEADER_BYTES;
  const end = stage === GATHER ? gather(level, leaps) : load<u32>(task, BATCH_END);
  if (stage === GATHER) {
    if (end > batch) begin(batch, end, level, leaps);
    else task = load<u32>(task, PARENT);
  } else if (stage === FOUR) {
    const count = (end - batch) / 4;
    const fourLeap = leaps || isLeapInRest(level);
    makeRoom(end + NINE_BYTES * count);
    store<u32>(task, JOIN, NEXT_STAGE);
    push(end + FOUR_BYTES * count, askFour(end, count, fourLeap), level - 1, fourLeap);
  } else {
    joinFour(batch, end, leaps);
    if (leaps) noteLeaps(level);
    store<u32>(task, GATHER, NEXT_STAGE);
  }
}

/** Drops any tasks, and starts one that replaces the square in the first place of the stack with its rest. */
export function startTasks(level: i32): void {
  task = 0;
  store<u32>(heap + 4, heap);
  push(heap + 4, heap + 8, level, false);
}

/** The host may interrupt this, and call it again. */
export function finishTasks(): void {
  while (task) doStage();
}
