/**
 * HashLife's squares, as 32-byte records in which equal contents have equal addresses. Address 0 is the empty
 * square of every level.
 *
 *     bits     16 rows of 16 cells                      a leaf, or one plane of it
 *              or 4 rows of 4 bytes, and zeros          a small leaf (see `../tree/small-leaves.ts`)
 *     planes   8 addresses of bits                      a leaf under a rule with more than two states
 *              or 4 addresses of such lists             a leaf with more than 8 planes
 *     node     nw ne sw se | leap, rest, its key, note four quarters, and what they become
 *
 * Each record also has a byte of facts, of which `streams/headings.ts` explains the upper five bits:
 *
 *     bits   7 6 5 4      3        2       1 0
 *            headings   glides   marked    kind
 *
 * Memory is laid out as
 *
 *     the stack of tasks | the queue of look-ups | the facts | the records | their table
 */

import { heap, limit, planes, reserve } from '../memory';

export const FREE: u32 = 0;
export const NODE: u32 = 1;
export const BITS: u32 = 2;
export const PLANES: u32 = 3;
export const KIND: u32 = 3;
export const MARKED: u32 = 4;
export const GLIDES: u32 = 8;
export const HEADINGS: u32 = 0xf0;

export const RECORD_BYTES: u32 = 32;
/** The table is at most half full. */
export const TABLE_BYTES_PER_RECORD: u32 = 2 * 4;
export const STACK_BYTES: u32 = 160 * 1024;
/** Nine look-ups for each square of a batch. */
export const QUEUE_BYTES: u32 = 20 * 1024;
/** Garbage can be collected only between stages. A stage makes at most nine leaves for each square of a batch. */
const RESERVE_FOR_EIGHT_PLANES: u32 = 6144;

/** The records that must be free before a stage begins. */
export let leastRoom: u32 = 0;
export let leastCapacity: u32 = 0;
let facts: u32 = 0;
export let records: u32 = 0;
/** Records from here on have never been used. */
export let fresh: u32 = 0;
let freeList: u32 = 0;
export let capacity: u32 = 0;
export let maxCapacity: u32 = 0;
export let room: u32 = 0;
export let clock: u32 = 0;

export function startRecords(): void {
  const bytesPerRecord = 1 + RECORD_BYTES + TABLE_BYTES_PER_RECORD;
  facts = heap + STACK_BYTES + QUEUE_BYTES;
  leastRoom = RESERVE_FOR_EIGHT_PLANES * ((planes + 7) / 8);
  leastCapacity = 3 * leastRoom;
  reserve(facts + leastCapacity * bytesPerRecord);
  maxCapacity = ((limit - facts - 64) / bytesPerRecord) & ~1;
  records = fresh = (facts + maxCapacity + 63) & ~63;
  capacity = room = freeList = clock = 0;
}

export function setCapacity(larger: u32): void {
  reserve(records + larger * (RECORD_BYTES + TABLE_BYTES_PER_RECORD));
  room += larger - capacity;
  capacity = larger;
}

// @inline
export function tick(): u32 {
  clock += 2;
  return clock;
}

// @inline
export function factsOf(record: u32): u32 {
  return facts + ((record - records) >> 5);
}

// @inline
export function kindOf(record: u32): u32 {
  return load<u8>(factsOf(record)) & KIND;
}

// @inline
export function allocate(firstFacts: u32): u32 {
  let record = freeList;
  if (record) freeList = load<u32>(record);
  else {
    record = fresh;
    fresh += RECORD_BYTES;
  }
  room--;
  store<u8>(factsOf(record), firstFacts);
  return record;
}

/** Frees every record that lacks the mark, and takes it off the others. */
export function freeUnmarked(): void {
  freeList = 0;
  room = capacity;
  for (let record = fresh - RECORD_BYTES; record >= records; record -= RECORD_BYTES) {
    const known = u32(load<u8>(factsOf(record)));
    store<u8>(factsOf(record), known & MARKED ? known & ~MARKED : FREE);
    if (known & MARKED) room--;
    else {
      store<u32>(record, freeList);
      freeList = record;
    }
  }
}
