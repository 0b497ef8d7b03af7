/**
 * The core for rules of higher range, which `shared/engine/range/engine.ts` drives. Cells are bytes, in square tiles.
 *
 * To step a rectangle, its cells and all that they can see are gathered into the window, as what each is worth.
 * The window is summed in place along a few directions. A cell's count is then a handful of taps on those sums,
 * however large its neighbourhood: `shared/engine/range/taps.ts` has the algebra. For a square it is the summed-area table,
 *
 *       + ┌─────────┐ −
 *         │         │
 *         │    ·    │         count = the four corners, with these signs
 *         │         │
 *       − └─────────┘ +
 *
 * The window is one long array, so a direction is just a lag. Sums wrap round, which does no harm as long as the
 * counts themselves fit. They have 8, 16 or 32 bits, whichever is enough.
 */
import { BLOCKS, heap } from '../memory';
import { setSide, side, tileBytes } from './blocks';

export { BLOCKS, configure, RULE_DATA, reserve } from '../memory';
export { rangeAddBlock, rangeDraft, rangeIsBlank, rangeRead, rangeStartReading } from './blocks';

let countBytes: u32 = 0;
/** The address of a word for each state, or 0 where only state 1 counts. */
let worths: u32 = 0;
/** A byte for each column of the rectangle being stepped, which is not 0 once a cell of it is active. */
let activeColumns: u32 = 0;
let zeros: u32 = 0;
let window: u32 = 0;
/** Bytes from one row of the window to the next. */
let pitch: u32 = 0;

/** A row of counts, for each of the two ways that a triangle points. */
// @inline
function counts(parity: u32): u32 {
  return heap + parity * (4 * side + 64);
}

/** Vectors that the inner loops need. V8 would make a constant anew on every turn, but it leaves a load outside. */
const ONES: u32 = BLOCKS + 64;
const LAST_STATES: u32 = BLOCKS + 80;
const WATCHED: u32 = BLOCKS + 96;

/** Gives the address from which the window may lie. */
export function rangeStart(tileSide: u32, states: u32, bytesPerCount: u32, worthsAt: u32): u32 {
  setSide(tileSide);
  v128.store(ONES, i8x16.splat(1));
  v128.store(LAST_STATES, i8x16.splat(i8(states - 1)));
  countBytes = bytesPerCount;
  worths = worthsAt;
  activeColumns = counts(2);
  zeros = activeColumns + side + 64;
  return zeros;
}

/** Starts an empty window, with zeros before it for the sums to start from. */
export function rangeClear(start: u32, rowBytes: u32, rows: u32): void {
  window = start;
  pitch = rowBytes;
  memory.fill(zeros, 0, start + rows * rowBytes - zeros);
}

// @inline
function firstBytes(count: u32): v128 {
  return i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(i8(count)));
}

/** Stores 16 bytes as counts. */
// @inline
function storeWidened<Count>(to: u32, bytes: v128): void {
  const low = i16x8.extend_low_i8x16_s(bytes);
  const high = i16x8.extend_high_i8x16_s(bytes);
  if (sizeof<Count>() === 1) v128.store(to, bytes);
  else if (sizeof<Count>() === 2) {
    v128.store(to, low);
    v128.store(to, high, 16);
  } else {
    v128.store(to, i32x4.extend_low_i16x8_s(low));
    v128.store(to, i32x4.extend_high_i16x8_s(low), 16);
    v128.store(to, i32x4.extend_low_i16x8_s(high), 32);
    v128.store(to, i32x4.extend_high_i16x8_s(high), 48);
  }
}

function gather<Count>(cells: u32, width: u32, height: u32, corner: u32): void {
  const one = v128.load(ONES);
  const whole = width & ~15;
  const rest = firstBytes(width & 15);
  for (let row: u32 = 0; row < height; row++) {
    const from = cells + row * side;
    const to = corner + row * pitch;
    if (worths) {
      for (let x: u32 = 0; x < width; x++) {
        store<Count>(to + x * sizeof<Count>(), load<Count>(worths + 4 * u32(load<u8>(from + x))));
      }
      continue;
    }
    for (let x: u32 = 0; x < whole; x += 16) {
      storeWidened<Count>(to + x * sizeof<Count>(), v128.and(i8x16.eq(v128.load(from + x), one), one));
    }
    const last = v128.and(i8x16.eq(v128.load(from + whole), one), one);
    storeWidened<Count>(to + whole * sizeof<Count>(), v128.and(last, rest));
  }
}

/** Copies cells of a tile to (x, y) of the window. It may write zeros past a row's end, so go from left to right. */
export function rangeGather(cells: u32, width: u32, height: u32, x: u32, y: u32): void {
  const corner = window + y * pitch + x * countBytes;
  if (countBytes === 1) gather<i8>(cells, width, height, corner);
  else if (countBytes === 2) gather<i16>(cells, width, height, corner);
  else gather<i32>(cells, width, height, corner);
}

// @inline
function bytesUp(lanes: v128): v128 {
  return v128.shuffle<u8>(i8x16.splat(0), lanes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30);
}

/** Within a vector, adds to each lane all those a multiple of `lag` bytes before it, which is 1, 2, 4 or 8. */
// @inline
function runningSum<Count>(lanes: v128, lag: u32): v128 {
  const zero = i8x16.splat(0);
  let sum = lanes;
  if (lag === 1) sum = v128.add<Count>(sum, bytesUp(sum));
  if (lag <= 2) sum = v128.add<Count>(sum, v128.shuffle<u16>(zero, sum, 7, 8, 9, 10, 11, 12, 13, 14));
  if (lag <= 4) sum = v128.add<Count>(sum, v128.shuffle<u32>(zero, sum, 3, 4, 5, 6));
  return v128.add<Count>(sum, v128.shuffle<u64>(zero, sum, 1, 2));
}

/** The last `lag` bytes of a vector, repeated. */
// @inline
function lastLanes(lanes: v128, lag: u32): v128 {
  if (lag === 1) return v128.shuffle<u8>(lanes, lanes, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15);
  if (lag === 2) return v128.shuffle<u16>(lanes, lanes, 7, 7, 7, 7, 7, 7, 7, 7);
  return lag === 4 ? v128.shuffle<u32>(lanes, lanes, 3, 3, 3, 3) : v128.shuffle<u64>(lanes, lanes, 1, 1);
}

/** Sums across, and then along `nextLag` in the same pass. */
// @inline
function sumAcross<Count>(end: u32, lag: u32, nextLag: u32): void {
  let carry = i8x16.splat(0);
  for (let at = window; at < end; at += 16) {
    const within = runningSum<Count>(v128.load(at), lag);
    v128.store(at, v128.add<Count>(v128.add<Count>(within, v128.load(at - nextLag)), carry));
    // The next vector waits for this one addition alone.
    carry = v128.add<Count>(carry, lastLanes(within, lag));
  }
}

function sumAlong<Count>(end: u32, lag: u32, nextLag: u32): void {
  if (lag === 1) sumAcross<Count>(end, 1, nextLag);
  else if (lag === 2) sumAcross<Count>(end, 2, nextLag);
  else if (lag === 4) sumAcross<Count>(end, 4, nextLag);
  else if (lag === 8) sumAcross<Count>(end, 8, nextLag);
  else for (let at = window; at < end; at += 16) v128.store(at, v128.add<Count>(v128.load(at), v128.load(at - lag)));
}

/**
 * Adds to each place in some rows of the window the sum that lies `lag` bytes before it. A lag within a row is
 * always followed by one between rows, and any other by none.
 */
export function rangeSum(rows: u32, lag: u32, nextLag: u32): void {
  const end = window + rows * pitch;
  if (countBytes === 1) sumAlong<i8>(end, lag, nextLag);
  else if (countBytes === 2) sumAlong<i16>(end, lag, nextLag);
  else sumAlong<i32>(end, lag, nextLag);
}

// A list is its length in bytes and then its items. A span is its first count, and its last less its first.
// Taps come in groups: a weight, and then the x and y of two taps that are added and of two that are subtracted.
const SPAN_BYTES: u32 = 8;
const GROUP_BYTES: u32 = 36;

/** A group is filled up with taps whose x is this. They read zeros. */
const NO_TAP: i32 = i32.MIN_VALUE;

// @inline
function tapAddress<Count>(tap: u32, centre: u32): u32 {
  const x = load<i32>(tap);
  return select<u32>(zeros, centre + x * sizeof<Count>() + load<i32>(tap, 4) * pitch, x === NO_TAP);
}

// @inline
function times<Count>(lanes: v128, weight: i32): v128 {
  if (sizeof<Count>() === 4) return i32x4.mul(lanes, i32x4.splat(weight));
  const product = i16x8.mul(lanes, i16x8.splat(i16(weight)));
  if (sizeof<Count>() === 2) return product;
  const upper = i16x8.splat(-256);
  return v128.bitselect(i16x8.mul(v128.and(lanes, upper), i16x8.splat(i16(weight))), product, upper);
}

// @inline
function tapped<Count>(a: u32, b: u32, c: u32, d: u32): v128 {
  return v128.sub<Count>(v128.add<Count>(v128.load(a), v128.load(b)), v128.add<Count>(v128.load(c), v128.load(d)));
}

/** Counts a row of cells, the first of which is at `centre` in the window. The first group has the weight 1. */
function countRow<Count>(taps: u32, centre: u32, to: u32, width: u32): void {
  const bytes = ((width + 15) & ~15) * sizeof<Count>();
  for (let group = taps + 4, end = group + load<u32>(taps); group < end; group += GROUP_BYTES) {
    const weight = load<i32>(group);
    const a = tapAddress<Count>(group + 4, centre);
    const b = tapAddress<Count>(group + 12, centre);
    const c = tapAddress<Count>(group + 20, centre);
    const d = tapAddress<Count>(group + 28, centre);
    if (group === taps + 4) {
      for (let at: u32 = 0; at < bytes; at += 16) v128.store(to + at, tapped<Count>(a + at, b + at, c + at, d + at));
      continue;
    }
    for (let at: u32 = 0; at < bytes; at += 16) {
      const sum = tapped<Count>(a + at, b + at, c + at, d + at);
      v128.store(to + at, v128.add<Count>(v128.load(to + at), weight === 1 ? sum : times<Count>(sum, weight)));
    }
  }
}

/** Takes every second count from the row that was counted with the neighbourhood upside down. */
function interleave<Count>(width: u32, startsOdd: bool): void {
  const evenLanes =
    sizeof<Count>() === 4 ? i64x2.splat(0xffffffff) : i32x4.splat(sizeof<Count>() === 2 ? 0xffff : 0x00ff00ff);
  const upright = startsOdd ? v128.not(evenLanes) : evenLanes;
  for (let at: u32 = 0; at < width * sizeof<Count>(); at += 16) {
    v128.store(counts(0) + at, v128.bitselect(v128.load(counts(0) + at), v128.load(counts(1) + at), upright));
  }
}

// @inline
function isWithin<Count>(at: u32, first: v128, extent: v128): v128 {
  const past = v128.sub<Count>(v128.load(at), first);
  if (sizeof<Count>() === 1) return i8x16.le_u(past, extent);
  return sizeof<Count>() === 2 ? i16x8.le_u(past, extent) : i32x4.le_u(past, extent);
}

/** For 16 counts, a byte of ones where the count is in a span. */
// @inline
function inSpan<Count>(at: u32, first: v128, extent: v128): v128 {
  const a = isWithin<Count>(at, first, extent);
  if (sizeof<Count>() === 1) return a;
  const b = isWithin<Count>(at + 16, first, extent);
  if (sizeof<Count>() === 2) return i8x16.narrow_i16x8_s(a, b);
  const high = i16x8.narrow_i32x4_s(isWithin<Count>(at + 32, first, extent), isWithin<Count>(at + 48, first, extent));
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), high);
}

/** The same for the spans of a list after its first, which is all that most rules have. */
// @inline
function inLaterSpans<Count>(spans: u32, end: u32, at: u32): v128 {
  let found = i8x16.splat(0);
  for (let span = spans + 4 + SPAN_BYTES; span < end; span += SPAN_BYTES) {
    found = v128.or(found, inSpan<Count>(at, v128.load_splat<Count>(span), v128.load_splat<Count>(span, 4)));
  }
  return found;
}

// The rule for the generation under way.
let evenTaps: u32 = 0;
let oddTaps: u32 = 0;
let births: u32 = 0;
let survivals: u32 = 0;

/** The arguments are lists. Only a triangular lattice has `tapsIfOdd`. */
export function rangeSetRule(taps: u32, tapsIfOdd: u32, born: u32, surviving: u32, alternates: bool): void {
  evenTaps = taps;
  oddTaps = tapsIfOdd;
  births = born;
  survivals = surviving;
  v128.store(WATCHED, i8x16.splat(alternates ? -1 : 0));
}

/**
 * Writes a row's next states, one tile's bytes after its present ones. True if any cell is active, which means
 * that it has changed. Where the rule itself changes from one generation to the next, any live cell is active.
 */
// @inline
function decideCells<Count>(cells: u32, width: u32, hasLaterSpans: bool): bool {
  const zero = i8x16.splat(0);
  const one = v128.load(ONES);
  const last = v128.load(LAST_STATES);
  const watched = v128.load(WATCHED);
  const firstBirth = v128.load_splat<Count>(births, 4);
  const birthExtent = v128.load_splat<Count>(births, 8);
  const firstSurvival = v128.load_splat<Count>(survivals, 4);
  const survivalExtent = v128.load_splat<Count>(survivals, 8);
  const birthsEnd = births + 4 + load<u32>(births);
  const survivalsEnd = survivals + 4 + load<u32>(survivals);
  const future = cells + tileBytes;
  const columns = activeColumns;
  let earlier = zero;
  let active = zero;
  for (let x: u32 = 0, at = counts(0); x < width; x += 16, at += 16 * sizeof<Count>()) {
    let isBorn = inSpan<Count>(at, firstBirth, birthExtent);
    let survives = inSpan<Count>(at, firstSurvival, survivalExtent);
    if (hasLaterSpans) {
      isBorn = v128.or(isBorn, inLaterSpans<Count>(births, birthsEnd, at));
      survives = v128.or(survives, inLaterSpans<Count>(survivals, survivalsEnd, at));
    }
    const state = v128.load(cells + x);
    const isDead = i8x16.eq(state, zero);
    const lives = v128.or(v128.and(isDead, isBorn), v128.and(i8x16.eq(state, one), survives));
    const decayed = v128.andnot(i8x16.add(state, one), v128.or(v128.or(isDead, lives), i8x16.eq(state, last)));
    const next = i8x16.sub(decayed, lives);
    v128.store(future + x, next);
    earlier = v128.or(earlier, active);
    active = v128.or(v128.xor(state, next), v128.and(state, watched));
    v128.store(columns + x, v128.or(v128.load(columns + x), active));
  }
  return v128.any_true(v128.or(earlier, v128.and(active, firstBytes(((width - 1) & 15) + 1))));
}

/** The usual rule gets a loop of its own, which keeps all its vectors in registers. */
function decideRow<Count>(cells: u32, width: u32): bool {
  const hasLaterSpans = load<u32>(births) + load<u32>(survivals) > 2 * SPAN_BYTES;
  return hasLaterSpans ? decideCells<Count>(cells, width, true) : decideCells<Count>(cells, width, false);
}

function stepRows<Count>(cells: u32, width: u32, height: u32, centre: u32, parity: u32): void {
  let top = height;
  let bottom: u32 = 0;
  memory.fill(activeColumns, 0, width);
  for (let y: u32 = 0; y < height; y++) {
    countRow<Count>(evenTaps, centre + y * pitch, counts(0), width);
    if (oddTaps) {
      countRow<Count>(oddTaps, centre + y * pitch, counts(1), width);
      interleave<Count>(width, ((parity + y) & 1) === 1);
    }
    if (!decideRow<Count>(cells + y * side, width)) continue;
    top = min(top, y);
    bottom = y + 1;
  }
  let left: u32 = 0;
  let right = width;
  while (left < right && !load<u8>(activeColumns + left)) left++;
  while (left < right && !load<u8>(activeColumns + right - 1)) right--;
  v128.store(BLOCKS, i32x4(left, top, right, bottom));
}

/**
 * Steps a rectangle of a tile, whose first cell is at `centre` in the window and has this `parity` of x + y.
 * Leaves the left, top, right and bottom of what is active at BLOCKS. The last two are past its end.
 */
export function rangeStep(cells: u32, width: u32, height: u32, centre: u32, parity: u32): void {
  if (countBytes === 1) stepRows<i8>(cells, width, height, centre, parity);
  else if (countBytes === 2) stepRows<i16>(cells, width, height, centre, parity);
  else stepRows<i32>(cells, width, height, centre, parity);
}

/** Makes the next states of a rectangle its present ones. */
export function rangeCommit(cells: u32, width: u32, height: u32): void {
  const future = tileBytes;
  for (let row = cells; row < cells + height * side; row += side) {
    let at = row;
    for (; at + 16 <= row + width; at += 16) v128.store(at, v128.load(at + future));
    for (; at < row + width; at++) store<u8>(at, load<u8>(at + future));
  }
}
