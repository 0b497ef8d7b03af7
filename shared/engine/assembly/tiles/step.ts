/**
 * Steps only the tiles in which something is happening.
 *
 * A visit gathers a tile's core and two cells of each neighbour into the frame, steps it, and keeps the core.
 * A round visits every tile that is awake. It is two generations long, or one where a grid's edges must be joined
 * or an odd generation is asked for. A tile sleeps while its frame equals that of two rounds ago, as its two buffers
 * then hold its future already. So still lifes and blinkers cost nothing.
 */
import { doParts, partsFor } from '../host';
import { stepFrame } from '../kernel';
import { BLOCKS, FRAME, FRAME_BYTES, planes } from '../memory';
import { ARGUMENTS, argument, OWN_FRAMES, partAt, setPart, TILES } from '../parts';
import { addGhosts, isNearEdge, setGrid, trimToGrid } from './edges';
import {
  alarms,
  awake,
  awakeEnd,
  beginRound,
  directionsOf,
  EAST,
  endRound,
  firstTile,
  future,
  LINKED,
  NORTH,
  present,
  ringAll,
  SOUTH,
  startMap,
  TO_WAKE,
  tilesAwake,
  tilesCount,
  WEST,
  wake,
  wakeAll,
} from './map';

/** The core's bits in a frame's first two, middle four and last two vectors. V8 loads them faster than constants. */
const CORE_MASKS: u32 = BLOCKS + 0xc00;
const CORE_BITS: i32 = 0x3ffffffc;
/** The frames that go through the stages of a visit together. */
const BATCH_BYTES: u32 = 24 * FRAME_BYTES;
/** Changing the length of rounds wakes every tile, which a few generations do not repay. */
const WORTH_DOUBLE_ROUNDS: i32 = 16;
/** The least that is worth a thread. */
const TILES_PER_PART: u32 = 256;
const ADDRESSES_PER_LINE_OF_ALARMS: u32 = 64 * 256;

let parity: i32 = 0;
let roundLength: i32 = 0;
/** Rounds in which every tile stays awake, since the buffers do not yet hold the past that sleep is judged by. */
let roundsWithoutSleep: i32 = 0;
/** Where a round that was left half done goes on in the list of those awake, or 0 between rounds. */
let nextVisit: u32 = 0;
let joinsEdges: bool = false;

/** Starts with no tiles, on the grid between these cells. An infinite axis has the extremes of i32. */
export function tilesStart(left: i32, top: i32, right: i32, bottom: i32, startParity: i32): void {
  startMap();
  setGrid(left, top, right, bottom);
  parity = startParity;
  roundLength = 0;
  nextVisit = 0;
  v128.store(CORE_MASKS, i32x4(0, CORE_BITS, CORE_BITS, CORE_BITS));
  v128.store(CORE_MASKS, i32x4.splat(CORE_BITS), 16);
  v128.store(CORE_MASKS, i32x4(CORE_BITS, CORE_BITS, CORE_BITS, 0), 32);
}

/** Puts four rows of a core in the frame, with the margins that the tiles beside it give. */
// @inline
function putRows(frame: u32, vector: u32, west: v128, middle: v128, east: v128): void {
  v128.store(frame + 16 * vector, v128.or(middle, v128.or(i32x4.shr_u(west, 28), i32x4.shl(east, 28))));
}

/** Rows 0 and 1, in the first lane of vectors 0 and 1, are the north's rows 28 and 29. */
// @inline
function withNorth(own: u32, north: u32, vector: u32): v128 {
  return v128.load_lane<u32>(north + (16 * vector + 76), v128.load(own + 16 * vector), 0);
}

/** Rows 30 and 31, in the last lane of vectors 6 and 7, are the south's rows 2 and 3. */
// @inline
function withSouth(own: u32, south: u32, vector: u32): v128 {
  return v128.load_lane<u32>(south + (16 * vector - 64), v128.load(own + 16 * vector), 3);
}

// @inline
function gather(tile: u32, buffer: u32, frame: u32): void {
  const middle = tile + buffer;
  const west = load<u32>(tile, WEST) + buffer;
  const east = load<u32>(tile, EAST) + buffer;
  const north = load<u32>(tile, NORTH) + buffer;
  const northWest = load<u32>(tile, WEST + NORTH) + buffer;
  const northEast = load<u32>(tile, EAST + NORTH) + buffer;
  const south = load<u32>(tile, SOUTH) + buffer;
  const southWest = load<u32>(tile, WEST + SOUTH) + buffer;
  const southEast = load<u32>(tile, EAST + SOUTH) + buffer;

  putRows(frame, 0, withNorth(west, northWest, 0), withNorth(middle, north, 0), withNorth(east, northEast, 0));
  putRows(frame, 1, withNorth(west, northWest, 1), withNorth(middle, north, 1), withNorth(east, northEast, 1));
  putRows(frame, 2, v128.load(west, 32), v128.load(middle, 32), v128.load(east, 32));
  putRows(frame, 3, v128.load(west, 48), v128.load(middle, 48), v128.load(east, 48));
  putRows(frame, 4, v128.load(west, 64), v128.load(middle, 64), v128.load(east, 64));
  putRows(frame, 5, v128.load(west, 80), v128.load(middle, 80), v128.load(east, 80));
  putRows(frame, 6, withSouth(west, southWest, 6), withSouth(middle, south, 6), withSouth(east, southEast, 6));
  putRows(frame, 7, withSouth(west, southWest, 7), withSouth(middle, south, 7), withSouth(east, southEast, 7));
}

/** Keeps one vector of the stepped core, and gives the cells that differ from two rounds before. */
// @inline
function keep(frame: u32, to: u32, vector: u32, mask: v128): v128 {
  const cells = v128.and(v128.load(frame + 16 * vector), mask);
  const changes = v128.xor(cells, v128.load(to + 16 * vector));
  v128.store(to + 16 * vector, cells);
  return changes;
}

/** Keeps a plane of the stepped core, and gives the directions in which its changes can be seen. */
// @inline
function scatter(frame: u32, to: u32): u32 {
  const firstMask = v128.load(CORE_MASKS);
  const mask = v128.load(CORE_MASKS, 16);
  const lastMask = v128.load(CORE_MASKS, 32);
  const first = v128.or(keep(frame, to, 0, firstMask), keep(frame, to, 1, firstMask));
  const top = v128.or(keep(frame, to, 2, mask), keep(frame, to, 3, mask));
  const bottom = v128.or(keep(frame, to, 4, mask), keep(frame, to, 5, mask));
  const last = v128.or(keep(frame, to, 6, lastMask), keep(frame, to, 7, lastMask));
  return directionsOf(v128.or(v128.or(first, last), v128.or(top, bottom)), top, bottom);
}

/**
 * Visits a batch of the list of those awake, and leaves in each tile the directions to wake. Each stage of a visit
 * waits for the one before, so the whole batch goes through a stage together, and the processor can work on several
 * tiles at once. `bytes` are those of a buffer, `length` is the round's, and `odd` is its parity.
 */
function visitBatch(first: u32, end: u32, frames: u32, bytes: u32, from: u32, to: u32, length: i32, odd: i32): void {
  for (let plane: u32 = 0; plane < bytes; plane += FRAME_BYTES) {
    for (let entry = first, frame = frames + plane; entry < end; entry += 4, frame += bytes) {
      gather(load<u32>(entry), from + plane, frame);
    }
  }
  for (let entry = first, frame = frames; entry < end; entry += 4, frame += bytes) {
    stepFrame(frame, length, odd);
    store<u32>(load<u32>(entry), 0, TO_WAKE);
  }
  for (let plane: u32 = 0; plane < bytes; plane += FRAME_BYTES) {
    for (let entry = first, frame = frames + plane; entry < end; entry += 4, frame += bytes) {
      const tile = load<u32>(entry);
      store<u32>(tile, load<u32>(tile, TO_WAKE) | scatter(frame, tile + to + plane), TO_WAKE);
    }
  }
}

/** The stretch of the list whose tiles fill a batch. */
// @inline
function batchLength(bytes: u32): u32 {
  return 4 * max<u32>(1, BATCH_BYTES / bytes);
}

export function wakeAfterVisits(first: u32, end: u32): void {
  for (let entry = first; entry < end; entry += 4) wake(load<u32>(entry), load<u32>(load<u32>(entry), TO_WAKE));
}

export function visitAll(start: u32, end: u32): void {
  const bytes = planes * FRAME_BYTES;
  for (let first = start, length = batchLength(bytes); first < end; first += length) {
    const batchEnd = min(end, first + length);
    visitBatch(first, batchEnd, FRAME, bytes, present, future, roundLength, parity);
    wakeAfterVisits(first, batchEnd);
  }
}

/** Visits a stretch of the list of those awake. It leaves there the tiles that lack a neighbour, with their new end. */
export function visitPart(part: u32): void {
  const frames = partAt(part) + OWN_FRAMES;
  const bytes = argument(part, 2);
  const from = argument(part, 3);
  const to = argument(part, 4);
  const base = argument(part, 7);
  // The alarms that a thread rings in vain go to a cache line of its own.
  const nowhere = (part + 1) * ADDRESSES_PER_LINE_OF_ALARMS;
  let lacking = argument(part, 0);
  for (let entry = lacking, end = argument(part, 1); entry < end; ) {
    const batchEnd = min(end, entry + batchLength(bytes));
    visitBatch(entry, batchEnd, frames, bytes, from, to, argument(part, 5), argument(part, 6));
    for (; entry < batchEnd; entry += 4) {
      const tile = load<u32>(entry);
      const directions = load<u32>(tile, TO_WAKE);
      ringAll(base, tile, nowhere, directions);
      if (!(directions & ~load<u32>(tile, LINKED))) continue;
      store<u32>(lacking, tile);
      lacking += 4;
    }
  }
  store<u32>(partAt(part), lacking, ARGUMENTS + 4);
}

function visitInParts(first: u32, end: u32, parts: u32): void {
  const share = 4 * ((end - first) / 4 / parts + 1);
  for (let part: u32 = 0, start = first; part < parts; part++, start += share) {
    const stretch = i32x4(start, min(start + share, end), planes * FRAME_BYTES, present);
    setPart(part, TILES, stretch, i32x4(future, roundLength, parity, alarms));
  }
  doParts(parts);
  for (let part: u32 = 0; part < parts; part++) wakeAfterVisits(argument(part, 0), argument(part, 1));
}

function chooseRoundLength(generations: i32): void {
  // An odd generation goes first, so that a run ends with its tiles asleep.
  const single = isNearEdge() || (generations & 1) === 1 || (roundLength !== 2 && generations < WORTH_DOUBLE_ROUNDS);
  const length = single ? 1 : 2;
  if (length !== roundLength) roundsWithoutSleep = 2;
  roundLength = length;
}

/** Generations done in the present call of `tilesRun`, for the host to read should memory run out. */
export let tilesProgress: i32 = 0;

/** Forgets a round that is half done. It has only written to the other buffers, so the present is whole. */
export function tilesAbandonRound(): void {
  if (nextVisit) roundsWithoutSleep = 2;
  nextVisit = 0;
}

/** Runs until `generations` are done or about `visits` are spent. A round pauses after each `visitsAtOnce`. */
export function tilesRun(generations: i32, visits: i32, visitsAtOnce: u32): void {
  if (generations < roundLength) tilesAbandonRound();
  for (tilesProgress = 0; tilesProgress < generations && visits > 0; ) {
    if (!nextVisit) {
      const remaining = generations - tilesProgress;
      chooseRoundLength(remaining);
      if (roundsWithoutSleep > 0) {
        wakeAll();
        roundsWithoutSleep--;
        // Waking makes tiles, which may be the first near an edge.
        if (roundLength === 2 && isNearEdge()) continue;
      } else if (remaining >= 4 && tilesAwake() === 0) {
        // A round that visited nothing has woken nothing.
        tilesProgress += remaining & ~3;
        continue;
      }
      joinsEdges = isNearEdge();
      if (joinsEdges) addGhosts();
      beginRound();
      nextVisit = awake;
    }
    const count = min((awakeEnd - nextVisit) / 4, visitsAtOnce);
    const end = nextVisit + 4 * count;
    visits -= count + 1 + tilesCount() / 1024;
    const most = min<i32>(count / TILES_PER_PART, firstTile / ADDRESSES_PER_LINE_OF_ALARMS - 1);
    const parts = most > 1 ? partsFor(most) : 1;
    if (parts > 1) visitInParts(nextVisit, end, parts);
    else visitAll(nextVisit, end);
    nextVisit = end;
    if (end < awakeEnd) return;
    nextVisit = 0;
    endRound();
    parity ^= roundLength & 1;
    tilesProgress += roundLength;
    if (joinsEdges) trimToGrid();
  }
}
