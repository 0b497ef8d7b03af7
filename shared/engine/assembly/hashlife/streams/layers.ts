// Takes a square apart by its leaves' headings, and puts two squares together.

import { BLOCKS, LEAF_LEVEL } from '../../memory';
import { UNKNOWN } from '../../tree/node';
import { findLeaf } from '../record-table';
import { joinAt, recall, remember, UNION } from './answers';
import { headingsOf } from './headings';

/** Smaller squares are quicker to work through again. Larger ones may repeat a part many times over. */
const LEAST_LEVEL_REMEMBERED: i32 = 9;

/** The square with only its leaves of one heading. */
export function layerOf(square: u32, level: i32, heading: u32, top: u32): u32 {
  const headings = headingsOf(square);
  if (headings === heading) return square;
  if (!(headings & heading)) return 0;
  const isRemembered = level >= LEAST_LEVEL_REMEMBERED;
  const known = isRemembered ? recall(heading, square, 0, top) : UNKNOWN;
  if (known !== UNKNOWN) return known;
  for (let quarter: u32 = 0; quarter < 16; quarter += 4) {
    store<u32>(top + quarter, layerOf(load<u32>(square + quarter), level - 1, heading, top + quarter));
  }
  const layer = joinAt(top);
  return isRemembered ? remember(heading, square, 0, layer) : layer;
}

/** The square with the cells of both. */
export function unionOf(a: u32, b: u32, level: i32, top: u32): u32 {
  if (!a || !b) return a | b;
  if (level === LEAF_LEVEL) {
    v128.store(BLOCKS, v128.or(v128.load(a), v128.load(b)));
    v128.store(BLOCKS, v128.or(v128.load(a, 16), v128.load(b, 16)), 16);
    return findLeaf(BLOCKS, 0);
  }
  const isRemembered = level >= LEAST_LEVEL_REMEMBERED;
  const known = isRemembered ? recall(UNION, a, b, top) : UNKNOWN;
  if (known !== UNKNOWN) return known;
  for (let quarter: u32 = 0; quarter < 16; quarter += 4) {
    store<u32>(top + quarter, unionOf(load<u32>(a + quarter), load<u32>(b + quarter), level - 1, top + quarter));
  }
  const union = joinAt(top);
  return isRemembered ? remember(UNION, a, b, union) : union;
}
