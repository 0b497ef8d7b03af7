// On a slanted lattice each row lies further left than the one above, so an upright picture shows a slanted patch of cells.

import type { Lattice } from '../lattices/lattice.ts';
import type { Viewport } from '../pattern/raster.ts';
import type { Rect } from '../pattern/rect.ts';

/** The upright rectangle that holds a rectangle of cells once its rows are slid. Triangles reach into the next column. */
export function uprightBox({ x, y, width, height }: Rect, { slant, shape }: Lattice): Rect {
  const overhang = BigInt(shape === 'triangles');
  const slide = (row: bigint): bigint => (row * BigInt(slant)) >> 1n;
  const left = x - slide(y + height) - overhang;
  return { x: left, y, width: x + width - slide(y) + overhang - left, height };
}

/**
 * The cells that show in an upright viewport, and where its corner lies among them. They start at an even row and column,
 * so that they are drawn as if they started at the origin.
 */
export function cellsShown(
  { x, y, width, height, scale }: Viewport,
  { slant }: Lattice,
): { cells: Viewport; across: number; down: number } {
  const top = (y - 1n) & ~1n;
  const down = Number(y - top);
  const rows = height + down + 1;
  const corner = x + (top * BigInt(slant)) / 2n;
  const left = (corner - 1n) & ~1n;
  const across = Number(corner - left);
  const cells = { x: left, y: top, width: across + width + Math.ceil((rows * slant) / 2) + 1, height: rows, scale };
  return { cells, across, down };
}
