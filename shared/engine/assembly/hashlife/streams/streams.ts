/**
 * StreamLife, after Adam P. Goucher's idea. Where two long streams of gliders fly past each other, every stretch of one
 * comes beside every stretch of the other, so HashLife meets a number of squares that grows with the square of their
 * length. But if the streams cannot meet, each can be moved alone, and the two laid over each other again:
 *
 *       ↘ ↖             ↘                 ↖
 *         ↘ ↖      =      ↘       +         ↖
 *           ↘ ↖             ↘                 ↖
 *
 * A square leaps that way if
 *
 *     1. its leaves have just two headings, which are opposed (`headings.ts`) and so make two layers (`layers.ts`);
 *     2. such squares are proving costly in this run (`worth.ts`);
 *     3. the layers have a free lane between them everywhere (`lanes.ts`);
 *     4. each layer does nothing but glide (`glides.ts`), and so is on its own lanes again every four generations.
 *
 * In four generations a cell feels eight diagonals on either side, and a lane is 16 wide. So no cell ever feels both
 * layers, and the result is exact. Most other squares fail the first test at once.
 */

import { LEAP, UNKNOWN } from '../../tree/node';
import { spend } from '../pause';
import { glides, leapOfGliders } from './glides';
import { dismiss, FALLING_DIAGONAL, headingsOf, isWatchingHeadings, RISING_DIAGONAL, SOUTHWARD } from './headings';
import { doLanesTouch, lanesOf } from './lanes';
import { layerOf, unionOf } from './layers';
import {
  COST_APART,
  endProbe,
  isTimeToLook,
  isWorthTakingApart,
  LEAST_LEVEL,
  MOST_LEVEL,
  startProbe,
  useCredit,
} from './worth';

/** UNKNOWN if the layers may meet, or one of them does more than glide. */
function leapOfLayers(node: u32, level: i32, southward: u32, northward: u32, top: u32): u32 {
  const south = layerOf(node, level, southward, top);
  store<u32>(top, south);
  const north = layerOf(node, level, northward, top + 4);
  store<u32>(top, north, 4);
  store<u32>(top, lanesOf(south, level, southward, top + 8), 8);
  store<u32>(top, lanesOf(north, level, northward, top + 12), 12);
  if (doLanesTouch(load<u32>(top, 8), load<u32>(top, 12), top + 16)) return UNKNOWN;
  if (!glides(south, level, southward, top + 8) || !glides(north, level, northward, top + 8)) return UNKNOWN;
  store<u32>(top, leapOfGliders(south, southward, top + 8));
  store<u32>(top, leapOfGliders(north, northward, top + 8), 4);
  return unionOf(load<u32>(top), load<u32>(top, 4), level - 1, top + 8);
}

// @inline
function hasOpposedStreams(node: u32): bool {
  const headings = headingsOf(node);
  return headings === FALLING_DIAGONAL || headings === RISING_DIAGONAL;
}

/** Gives the batch's new end. */
function takeApart(batch: u32, end: u32, level: i32): u32 {
  let left = batch;
  for (let at = batch; at < end; at += 4) {
    const node = load<u32>(at);
    if (hasOpposedStreams(node)) {
      spend(COST_APART);
      const leap = leapOfLayers(node, level, headingsOf(node) & SOUTHWARD, headingsOf(node) & ~SOUTHWARD, end);
      useCredit(level);
      store<u32>(node, leap, LEAP);
      if (leap !== UNKNOWN) continue;
      dismiss(node);
    }
    store<u32>(left, node);
    left += 4;
  }
  return left;
}

/** If a batch has squares of streams, makes a probe of them, and leaves the others for the next. Gives its new end. */
function probe(batch: u32, end: u32, level: i32): u32 {
  let left = batch;
  for (let at = batch; at < end; at += 4) {
    if (!hasOpposedStreams(load<u32>(at))) continue;
    store<u32>(left, load<u32>(at));
    left += 4;
  }
  if (left === batch) return end;
  startProbe(level, (left - batch) / 4);
  return left;
}

// @inline
function isWatched(level: i32): bool {
  return level >= LEAST_LEVEL && level <= MOST_LEVEL && isWatchingHeadings;
}

/** Gives the squares of streams in a batch their leaps, if that pays, and takes them out of it. Gives its new end. */
// @inline
export function leapStreams(batch: u32, end: u32, level: i32): u32 {
  if (!isWatched(level)) return end;
  const looks = isTimeToLook(level);
  if (isWorthTakingApart(level)) return takeApart(batch, end, level);
  return looks ? probe(batch, end, level) : end;
}

// @inline
export function noteLeaps(level: i32): void {
  if (isWatched(level)) endProbe(level);
}
