// Single cells of tiles. A soup is too small and too brief to repay building a pattern's tree.

import { FRAME_BYTES, floorDivide, frameRow, isZero, reserve } from '../memory';
import { COLUMN, CORE, firstTile, MARGIN, present, ROW, tileAt, tileBytes, tilesEnd } from './map';

/** It sets state 1, and may be called only before the first run. */
export function tilesAddCell(x: i32, y: i32): void {
  const column = floorDivide(x, CORE);
  const row = floorDivide(y, CORE);
  const at = frameRow(tileAt(column, row) + present, y - CORE * row + MARGIN);
  store<u32>(at, load<u32>(at) | (1 << (x - CORE * column + MARGIN)));
}

/** The cells in odd states. Free tiles are blank, so they need no test. */
export function tilesPopulation(): u32 {
  let population: u64 = 0;
  for (let frame = firstTile + present; frame < tilesEnd; frame += tileBytes) {
    for (let at = frame; at < frame + FRAME_BYTES; at += 8) population += popcnt(load<u64>(at));
  }
  return u32(population);
}

/** Gives the address of a count of words that follow it: y · 65536 + x for each cell of a plane, in no order. */
export function tilesList(plane: u32): u32 {
  const frame = present + FRAME_BYTES * plane;
  let end = tilesEnd + 4;
  for (let tile = firstTile; tile < tilesEnd; tile += tileBytes) {
    if (isZero(tile + frame, FRAME_BYTES)) continue;
    reserve(end + 4 * CORE * CORE);
    const corner = ((CORE * load<i32>(tile, ROW) - MARGIN) << 16) + CORE * load<i32>(tile, COLUMN) - MARGIN;
    for (let row = MARGIN; row < MARGIN + CORE; row++) {
      for (let cells = load<u32>(frameRow(tile + frame, row)); cells; cells &= cells - 1, end += 4) {
        store<i32>(end, corner + (row << 16) + ctz(cells));
      }
    }
  }
  store<u32>(tilesEnd, (end - tilesEnd) / 4 - 1);
  return tilesEnd;
}
