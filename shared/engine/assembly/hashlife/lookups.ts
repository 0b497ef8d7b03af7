/**
 * Looks many nodes up at once. A look-up waits for memory twice, for a bucket and then for a record, and a wait is
 * as long as a few hundred instructions. So look-ups are queued, and taken through each wait together in loops with
 * no branch, where the waits overlap. An entry of the queue is
 *
 *     nw ne sw se | the place for the answer, bucket, tag, the likely node
 *
 * or, for a leaf, its heading in place of the quarters, and its blocks after all that.
 */

import { BLOCK_BYTES, heap, planes } from '../memory';
import { hashBlock } from '../tree/hashes';
import { LEAP, NOTE, UNKNOWN } from '../tree/node';
import { fetchAll } from './fetch';
import { parity } from './futures';
import { stepLeaves } from './leaves';
import { blockTag, bucketOf, differ, findLeaf, findNode, hashNode, likelyRecord, tagOf } from './record-table';
import { BITS, capacity, clock, maxCapacity, NODE, QUEUE_BYTES, STACK_BYTES } from './records';

const HEADING: u32 = 0;
const PLACE: u32 = 16;
const BUCKET: u32 = 20;
const TAG: u32 = 24;
const LIKELY: u32 = 28;
const ENTRY_BYTES: u32 = 32;

// @inline
export function queueStart(): u32 {
  return heap + STACK_BYTES;
}

/** Queues a look-up at `end`, and gives the new end. The empty square, a third of all, is answered at once. */
// @inline
export function ask(end: u32, quarters: v128, place: u32): u32 {
  v128.store(end, quarters);
  store<u32>(end, place, PLACE);
  store<u32>(place, 0);
  return end + ENTRY_BYTES * u32(v128.any_true(quarters));
}

// @inline
function fetchLikely(start: u32, end: u32, stride: u32): void {
  fetchAll(start + BUCKET, end, stride);
  for (let entry = start; entry < end; entry += stride) {
    store<u32>(entry, likelyRecord(load<u32>(entry, BUCKET), load<u32>(entry, TAG)), LIKELY);
  }
  fetchAll(start + LIKELY, end, stride);
}

// @inline
function findLikely(start: u32, end: u32): void {
  for (let entry = start; entry < end; entry += ENTRY_BYTES) {
    const hash = hashNode(entry);
    store<u32>(entry, bucketOf(hash), BUCKET);
    store<u32>(entry, tagOf(hash, NODE), TAG);
  }
  fetchLikely(start, end, ENTRY_BYTES);
}

/** Answers what the likely nodes can, and leaves the rest in the queue. Gives its new end. */
// @inline
function answerLikely(start: u32, end: u32, wantsLeap: bool): u32 {
  const now = clock;
  // Notes are for the collector, which runs only once the records cannot grow.
  const takesNotes = wantsLeap && capacity === maxCapacity;
  let left = start;
  for (let entry = start; entry < end; entry += ENTRY_BYTES) {
    const quarters = v128.load(entry);
    const rest = v128.load(entry, PLACE);
    const node = load<u32>(entry, LIKELY);
    const answer = wantsLeap ? load<u32>(node, LEAP) : node;
    const missed = u32(differ(v128.load(node), quarters)) | (wantsLeap ? answer & UNKNOWN : 0);
    store<u32>(load<u32>(entry, PLACE), answer);
    // The empty square must not be written to, so a miss writes its note to the queue's used entry.
    if (takesNotes) store<u32>(node ^ ((node ^ entry) & -missed), now, NOTE);
    v128.store(left, quarters);
    v128.store(left, rest, PLACE);
    left += ENTRY_BYTES * missed;
  }
  return left;
}

// @inline
function findEntry(entry: u32): u32 {
  return findNode(v128.load(entry), load<u32>(entry, BUCKET), load<u32>(entry, TAG));
}

/** Puts each node in its place. */
export function answerWithNodes(end: u32): void {
  const start = queueStart();
  findLikely(start, end);
  for (let entry = start, left = answerLikely(start, end, false); entry < left; entry += ENTRY_BYTES) {
    store<u32>(load<u32>(entry, PLACE), findEntry(entry));
  }
}

/**
 * Puts a node's leap in a place. If that is unknown the node goes there, and the place joins the list up to `waiting`.
 */
// @inline
export function leapOrWait(waiting: u32, node: u32, place: u32): u32 {
  const leap = load<u32>(node, LEAP);
  const isUnknown = leap & UNKNOWN;
  store<u32>(place, leap ^ ((leap ^ node) & -isUnknown));
  store<u32>(waiting, place);
  return waiting + 4 * isUnknown;
}

/** Does `leapOrWait` for each node, and gives the list's new end. */
export function answerWithLeaps(end: u32, waiting: u32): u32 {
  const start = queueStart();
  findLikely(start, end);
  for (let entry = start, left = answerLikely(start, end, true); entry < left; entry += ENTRY_BYTES) {
    waiting = leapOrWait(waiting, findEntry(entry), load<u32>(entry, PLACE));
  }
  return waiting;
}

// @inline
function leafEntryBytes(): u32 {
  return ENTRY_BYTES + planes * BLOCK_BYTES;
}

/** Puts each leaf in its place. */
export function answerWithLeaves(end: u32): void {
  const stride = leafEntryBytes();
  fetchLikely(queueStart(), end, stride);
  for (let entry = queueStart(); entry < end; entry += stride) {
    store<u32>(load<u32>(entry, PLACE), findLeaf(entry + ENTRY_BYTES, load<u32>(entry, HEADING)));
  }
}

/** Steps a node's four leaves, and queues a look-up for their centre at `end`. Gives the new end. */
export function askLeaf(end: u32, node: u32, generations: i32, place: u32): u32 {
  const leaf = end + ENTRY_BYTES;
  const heading = stepLeaves(node, generations, parity, leaf);
  const hash = hashBlock(v128.load(leaf), v128.load(leaf, 16));
  store<u32>(end, heading, HEADING);
  v128.store(end, i32x4(place, bucketOf(hash), blockTag(hash, BITS | heading), 0), PLACE);
  const next = end + leafEntryBytes();
  if (next + leafEntryBytes() <= queueStart() + QUEUE_BYTES) return next;
  answerWithLeaves(next);
  return queueStart();
}
