/**
 * Writes HashLife's tree, or a draft, as the canonical tree of a pattern: what `TreeStore.finish` would give.
 * The nodes are first listed, children before parents, and each plane is then interned in one pass over the list.
 */

import { BLOCK_BYTES, BLOCKS, FRAME_LEVEL, planes, TREE_NODE_BYTES } from '../memory';
import { newNode, scratchEnd, takeScratch, takeZeros } from './draft';
import { hashBlock, hashPair } from './hashes';
import { hasEmptyRim, listedPlane, NOTE, ne, nw, se, sw } from './node';
import { areLeavesSmall, gatherPlane } from './small-leaves';

// An entry of the list is a node's address, then:
const LEVEL: u32 = 4;
const ID: u32 = 8;
/** A double. */
const POPULATION: u32 = 16;
const ENTRY_BYTES: u32 = 24;
/** While a node is listed, its note is its entry's address with this bit, which is otherwise clear. */
const LISTED: u32 = 1;

/** Under more than two states, HashLife's block is a list of its planes' addresses, or a node over small leaves. */
let areBlocksIndirect: bool = false;
let blockCount: u32 = 0;

let leaves: u32 = 0;
let leafCount: u32 = 0;
let nodes: u32 = 0;
let nodeCount: u32 = 0;
let leafTable: u32 = 0;
let leafSlots: u32 = 0;
let nodeTable: u32 = 0;
let nodeSlots: u32 = 0;

function list(node: u32, level: i32): void {
  if (!node || load<u32>(node, NOTE) & LISTED) return;
  for (let at = node; at < node + 16; at += 4) {
    if (level > FRAME_LEVEL) list(load<u32>(at), level - 1);
    else blockCount += u32(load<u32>(at) !== 0);
  }
  const entry = takeScratch(ENTRY_BYTES);
  store<u32>(entry, node);
  store<i32>(entry, level, LEVEL);
  store<u32>(node, entry | LISTED, NOTE);
}

/** An empty square gives address 0, which reads as an entry with id 0 and no population. */
// @inline
function entryOf(node: u32): u32 {
  return load<u32>(node, NOTE) & ~LISTED;
}

// @inline
function planeIn(leaf: u32, plane: u32): u32 {
  if (!areBlocksIndirect) return leaf + plane * BLOCK_BYTES;
  return leaf && areLeavesSmall() ? gatherPlane(leaf, plane) : listedPlane(leaf, plane);
}

// @inline
function slotFor(hash: u64, slots: u32): u32 {
  return u32(((hash >> 32) * slots) >> 32);
}

function internLeaf(block: u32): u32 {
  const top = v128.load(block);
  const bottom = v128.load(block, 16);
  if (!v128.any_true(v128.or(top, bottom))) return 0;
  let slot = leafTable + 4 * slotFor(hashBlock(top, bottom), leafSlots);
  for (let id = load<u32>(slot); id; id = load<u32>(slot)) {
    const other = leaves + id * BLOCK_BYTES;
    if (!v128.any_true(v128.or(v128.xor(v128.load(other), top), v128.xor(v128.load(other, 16), bottom)))) return id;
    slot = slot + 4 === leafTable + 4 * leafSlots ? leafTable : slot + 4;
  }
  v128.store(leaves + leafCount * BLOCK_BYTES, top);
  v128.store(leaves + leafCount * BLOCK_BYTES, bottom, 16);
  store<u32>(slot, leafCount);
  return leafCount++;
}

/** Interns the node that has been written after the last one. */
function internNode(): u32 {
  const node = nodes + nodeCount * TREE_NODE_BYTES;
  const north = load<u64>(node);
  const south = load<u64>(node, 8);
  const level = load<u32>(node, 16);
  if (!(north | south)) return 0;
  let slot = nodeTable + 4 * slotFor(hashPair(north, south), nodeSlots);
  for (let id = load<u32>(slot); id; id = load<u32>(slot)) {
    const other = nodes + id * TREE_NODE_BYTES;
    if (load<u64>(other) === north && load<u64>(other, 8) === south && load<u32>(other, 16) === level) return id;
    slot = slot + 4 === nodeTable + 4 * nodeSlots ? nodeTable : slot + 4;
  }
  store<u32>(slot, nodeCount);
  return nodeCount++;
}

export function internPlaneOf(entry: u32, plane: u32): void {
  const level = load<i32>(entry, LEVEL);
  const node = nodes + nodeCount * TREE_NODE_BYTES;
  for (let quarter: u32 = 0; quarter < 16; quarter += 4) {
    const child = load<u32>(load<u32>(entry) + quarter);
    store<u32>(node + quarter, level > FRAME_LEVEL ? load<u32>(entryOf(child), ID) : internLeaf(planeIn(child, plane)));
  }
  store<i32>(node, level, 16);
  store<u32>(entry, internNode(), ID);
  if (plane === 0) countCellsOf(entry);
}

// @inline
function countBits(bits: v128): i64 {
  return popcnt(i64x2.extract_lane(bits, 0)) + popcnt(i64x2.extract_lane(bits, 1));
}

function leafPopulation(leaf: u32): f64 {
  let top = i32x4.splat(0);
  let bottom = top;
  for (let plane: u32 = 0; plane < planes; plane++) {
    const block = planeIn(leaf, plane);
    top = v128.or(top, v128.load(block));
    bottom = v128.or(bottom, v128.load(block, 16));
  }
  return f64(countBits(top) + countBits(bottom));
}

function countCellsOf(entry: u32): void {
  let population: f64 = 0;
  for (let at = load<u32>(entry), end = at + 16; at < end; at += 4) {
    const child = load<u32>(at);
    population += load<i32>(entry, LEVEL) > FRAME_LEVEL ? load<f64>(entryOf(child), POPULATION) : leafPopulation(child);
  }
  store<f64>(entry, population, POPULATION);
}

/**
 * Leaves these words at BLOCKS, and gives the population, which is exact below 2^53. Every node's note becomes `note`.
 *
 *     level, address of the leaves, their end, address of the nodes, their end, a root for each plane
 */
export function writeTree(wholeRoot: u32, wholeLevel: i32, areIndirect: bool, note: u32): f64 {
  let root = wholeRoot;
  let level = wholeLevel;
  for (; level > FRAME_LEVEL && hasEmptyRim(root); level--) {
    const centre = newNode();
    v128.store(centre, i32x4(se(nw(root)), sw(ne(root)), ne(sw(root)), nw(se(root))));
    root = centre;
  }
  areBlocksIndirect = areIndirect;
  blockCount = 0;
  const first = scratchEnd;
  list(root, level);
  const end = scratchEnd;

  const mostLeaves = blockCount * planes + 2;
  const mostNodes = ((end - first) / ENTRY_BYTES) * planes + 2;
  leafSlots = 2 * mostLeaves;
  nodeSlots = 2 * mostNodes;
  leafTable = takeZeros((4 * leafSlots + 15) & ~15);
  nodeTable = takeZeros((4 * nodeSlots + 15) & ~15);
  leaves = takeZeros(BLOCK_BYTES);
  takeScratch(mostLeaves * BLOCK_BYTES);
  nodes = takeZeros(BLOCK_BYTES);
  takeScratch(mostNodes * TREE_NODE_BYTES);
  leafCount = nodeCount = 1;

  for (let plane: u32 = 0; plane < planes; plane++) {
    for (let entry = first; entry < end; entry += ENTRY_BYTES) internPlaneOf(entry, plane);
    store<u32>(BLOCKS + 4 * plane, load<u32>(entryOf(root), ID), 20);
  }
  const population = load<f64>(entryOf(root), POPULATION);
  for (let entry = first; entry < end; entry += ENTRY_BYTES) store<u32>(load<u32>(entry), note, NOTE);

  store<i32>(BLOCKS, level);
  v128.store(BLOCKS, i32x4(leaves, leaves + leafCount * BLOCK_BYTES, nodes, nodes + nodeCount * TREE_NODE_BYTES), 4);
  return population;
}
