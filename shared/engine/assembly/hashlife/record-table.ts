/**
 * Finds a record by its contents, and makes it if it is missing. A bucket is one vector of four entries, which are
 * compared at once. It fills from the left, and a full one overflows into the next. An entry is
 *
 *     bits 31 …                              … 5   4 3 2   1 0
 *          hash, above all addresses | address     hash    kind
 *
 * All but the address is the tag, which seldom lets a look-up read a record in vain. A leaf's heading is mixed into
 * bits 2 to 4, so the same cells with two headings are two records.
 */

import { BLOCK_BYTES, BLOCKS, planes } from '../memory';
import { hashBlock, hashPair } from '../tree/hashes';
import { forgetFutures, listedPlane } from '../tree/node';
import { areLeavesSmall } from '../tree/small-leaves';
import { fetchAll } from './fetch';
import {
  allocate,
  BITS,
  capacity,
  FREE,
  factsOf,
  fresh,
  HEADINGS,
  KIND,
  NODE,
  PLANES,
  RECORD_BYTES,
  records,
  TABLE_BYTES_PER_RECORD,
} from './records';

const BUCKET_BYTES: u32 = 16;
/** Lists are put together here, after the blocks of a leaf that is being loaded. */
const PLANE_LIST: u32 = BLOCKS + 32 * BLOCK_BYTES;
const LIST_OF_LISTS: u32 = PLANE_LIST + RECORD_BYTES;
/** While the table is rebuilt, a list here has the bucket and the entry of each of the next few records. */
const ENTERING: u32 = BLOCKS + 0xc00;
const ENTERED_TOGETHER: u32 = 128 * RECORD_BYTES;

let table: u32 = 0;
let buckets: u32 = 0;
export let tableEnd: u32 = 0;
let tagBits: u32 = 0;

// @inline
export function hashNode(quarters: u32): u64 {
  return hashPair(load<u64>(quarters), load<u64>(quarters, 8));
}

// @inline
export function bucketOf(hash: u64): u32 {
  return table + BUCKET_BYTES * u32(((hash >> 32) * buckets) >> 32);
}

// @inline
export function tagOf(hash: u64, kind: u32): u32 {
  return (u32(hash >> 8) & tagBits & ~KIND) | kind;
}

// @inline
export function blockTag(hash: u64, facts: u32): u32 {
  // The headings 1, 2, 4 and 8 become 1, 2, 4 and 7.
  return tagOf(hash, facts & KIND) ^ (min<u32>((facts & HEADINGS) >> 4, 7) << 2);
}

// @inline
function nextBucket(bucket: u32): u32 {
  return bucket + BUCKET_BYTES === tableEnd ? table : bucket + BUCKET_BYTES;
}

/** One bit for each entry of a bucket that has this tag. */
// @inline
function fitting(bucket: u32, tag: u32): u32 {
  return i32x4.bitmask(i32x4.eq(v128.and(v128.load(bucket), i32x4.splat(tagBits)), i32x4.splat(tag)));
}

// @inline
function vacant(bucket: u32): u32 {
  return i32x4.bitmask(i32x4.eq(v128.load(bucket), i32x4.splat(0)));
}

/** The first record of a bucket whose tag fits, or else the empty square. It takes no branch. */
// @inline
export function likelyRecord(bucket: u32, tag: u32): u32 {
  const fits = fitting(bucket, tag);
  return (load<u32>(bucket + 4 * (ctz(fits) & 3)) ^ tag) & -i32(fits !== 0);
}

// @inline
export function differ(a: v128, b: v128): bool {
  return v128.any_true(v128.xor(a, b));
}

// @inline
function add(bucket: u32, tag: u32, facts: u32): u32 {
  const record = allocate(facts);
  store<u32>(bucket + 4 * ctz(vacant(bucket)), record | tag);
  return record;
}

// @inline
export function findNode(quarters: v128, first: u32, tag: u32): u32 {
  let bucket = first;
  for (; ; bucket = nextBucket(bucket)) {
    for (let fits = fitting(bucket, tag); fits; fits &= fits - 1) {
      const node = load<u32>(bucket + 4 * ctz(fits)) ^ tag;
      if (!differ(v128.load(node), quarters)) return node;
    }
    if (vacant(bucket)) break;
  }
  const node = add(bucket, tag, NODE);
  v128.store(node, quarters);
  forgetFutures(node);
  return node;
}

export function join(a: u32, b: u32, c: u32, d: u32): u32 {
  const hash = hashPair(u64(a) | (u64(b) << 32), u64(c) | (u64(d) << 32));
  return a | b | c | d ? findNode(i32x4(a, b, c, d), bucketOf(hash), tagOf(hash, NODE)) : 0;
}

function findBlock(contents: u32, facts: u32): u32 {
  const top = v128.load(contents);
  const bottom = v128.load(contents, 16);
  if (!v128.any_true(v128.or(top, bottom))) return 0;
  const hash = hashBlock(top, bottom);
  const tag = blockTag(hash, facts);
  let bucket = bucketOf(hash);
  for (; ; bucket = nextBucket(bucket)) {
    for (let fits = fitting(bucket, tag); fits; fits &= fits - 1) {
      const block = load<u32>(bucket + 4 * ctz(fits)) ^ tag;
      if (!v128.any_true(v128.or(v128.xor(v128.load(block), top), v128.xor(v128.load(block, 16), bottom))))
        return block;
    }
    if (vacant(bucket)) break;
  }
  const block = add(bucket, tag, facts);
  v128.store(block, top);
  v128.store(block, bottom, 16);
  return block;
}

/** The list of up to eight planes, from `first` on, of those at `blocks`. */
// @inline
function findPlanes(blocks: u32, first: u32): u32 {
  for (let at = PLANE_LIST, plane = first; plane < first + 8; at += 4, plane++) {
    store<u32>(at, plane < planes ? findBlock(blocks + plane * BLOCK_BYTES, BITS) : 0);
  }
  return findBlock(PLANE_LIST, PLANES);
}

function findListsOfPlanes(blocks: u32): u32 {
  for (let list: u32 = 0; list < 8; list++) {
    store<u32>(LIST_OF_LISTS + 4 * list, list * 8 < planes ? findPlanes(blocks, 8 * list) : 0);
  }
  return findBlock(LIST_OF_LISTS, PLANES);
}

/** The leaf whose planes lie side by side at `blocks`. A small leaf is one block. Only a single plane has a heading. */
// @inline
export function findLeaf(blocks: u32, heading: u32): u32 {
  if (planes === 1 || areLeavesSmall()) return findBlock(blocks, BITS | heading);
  return planes <= 8 ? findPlanes(blocks, 0) : findListsOfPlanes(blocks);
}

// @inline
export function planeOf(leaf: u32, plane: u32): u32 {
  return planes === 1 ? leaf : listedPlane(leaf, plane);
}

function enterAll(first: u32, end: u32): void {
  let listed = ENTERING;
  for (let record = first; record < end; record += RECORD_BYTES) {
    const facts = u32(load<u8>(factsOf(record)));
    const isNode = (facts & KIND) === NODE;
    const hash = isNode ? hashNode(record) : hashBlock(v128.load(record), v128.load(record, 16));
    store<u32>(listed, bucketOf(hash));
    store<u32>(listed, record | (isNode ? tagOf(hash, NODE) : blockTag(hash, facts)), 4);
    listed += 8 * u32(facts !== FREE);
  }
  fetchAll(ENTERING, listed, 8);
  for (let at = ENTERING; at < listed; at += 8) {
    let bucket = load<u32>(at);
    while (!vacant(bucket)) bucket = nextBucket(bucket);
    store<u32>(bucket + 4 * ctz(vacant(bucket)), load<u32>(at, 4));
  }
}

/** Lays the table out after the records, as many as there may now be. */
export function rebuildTable(): void {
  table = records + capacity * RECORD_BYTES;
  tableEnd = table + capacity * TABLE_BYTES_PER_RECORD;
  buckets = (tableEnd - table) / BUCKET_BYTES;
  tagBits = ~(u32.MAX_VALUE >> clz(table)) | (RECORD_BYTES - 1);
  memory.fill(table, 0, tableEnd - table);
  for (let first = records; first < fresh; first += ENTERED_TOGETHER) {
    enterAll(first, min(fresh, first + ENTERED_TOGETHER));
  }
}
