// Makes room for records: by growing while the limit allows, and then by collecting garbage.

import { outOfMemory } from '../host';
import { BLOCKS, heap } from '../memory';
import { forgetFutures, LEAP, NOTE, REST } from '../tree/node';
import { areLeavesSmall } from '../tree/small-leaves';
import { splitBlock } from './leaves';
import { findLeaf, join, rebuildTable } from './record-table';
import {
  BITS,
  capacity,
  clock,
  FREE,
  factsOf,
  freeUnmarked,
  fresh,
  KIND,
  kindOf,
  leastCapacity,
  leastRoom,
  MARKED,
  maxCapacity,
  NODE,
  RECORD_BYTES,
  records,
  room,
  setCapacity,
} from './records';

/** Growing rebuilds the table. Up to this many records, the time that saves counts for more than an emptier table's memory. */
const FOURFOLD_BELOW: u32 = 1 << 22;

let marked: u32 = 0;
let lastCollection: u32 = 0;

export function grow(): void {
  if (capacity === maxCapacity) outOfMemory();
  setCapacity(min(maxCapacity, capacity < FOURFOLD_BELOW ? max(leastCapacity, 4 * capacity) : 2 * capacity));
  rebuildTable();
}

/** For loading a pattern, which has no root yet, so that nothing may be collected. */
export function hashlifeLeaf(): u32 {
  if (room < leastRoom) grow();
  return areLeavesSmall() ? splitBlock() : findLeaf(BLOCKS, 0);
}

export function hashlifeNode(a: u32, b: u32, c: u32, d: u32): u32 {
  if (room < leastRoom) grow();
  return join(a, b, c, d);
}

/** Every square that is still needed is on the stack, below `top`. */
// @inline
export function makeRoom(top: u32): void {
  if (room >= leastRoom) return;
  if (capacity < maxCapacity) grow();
  else collect(top);
}

/** Whatever lies below the records is passed over: the empty square, UNKNOWN, and places on the stack. */
function mark(record: u32, withFutures: bool): void {
  if (record < records) return;
  const facts = u32(load<u8>(factsOf(record)));
  const kind = facts & KIND;
  if (kind === FREE || facts & MARKED) return;
  store<u8>(factsOf(record), facts | MARKED);
  marked++;
  if (kind === BITS) return;
  for (let at = record, end = at + (kind === NODE ? 16 : 32); at < end; at += 4) mark(load<u32>(at), withFutures);
  if (kind !== NODE) return;
  if (withFutures) {
    mark(load<u32>(record, LEAP), true);
    mark(load<u32>(record, REST), true);
  } else forgetFutures(record);
}

function markStack(top: u32, withFutures: bool): void {
  for (let at = factsOf(records); at < factsOf(fresh); at++) store<u8>(at, load<u8>(at) & ~MARKED);
  marked = 0;
  for (let at = heap; at < top; at += 4) mark(load<u32>(at), withFutures);
}

/** Marks the nodes used lately, the latest first, until half the records are marked. */
function markRecent(): void {
  const span = clock - min(clock, lastCollection);
  for (let age = span / 8; age <= span && marked < capacity / 3; age += span / 8 + 1) {
    for (let record = records; record < fresh && marked < capacity / 2; record += RECORD_BYTES) {
      if (kindOf(record) === NODE && clock - load<u32>(record, NOTE) <= age) mark(record, true);
    }
  }
  lastCollection = clock;
}

/** Frees what the step under way does not need. Records never move, so the recursion can go on. */
function collect(top: u32): void {
  markStack(top, true);
  if (marked > capacity - capacity / 4) markStack(top, false);
  markRecent();
  freeUnmarked();
  rebuildTable();
  if (room < max<u32>(2 * leastRoom, capacity / 8)) outOfMemory();
}
