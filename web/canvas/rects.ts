import { enclose, maxOf, minOf, type Rect } from '../../shared/pattern/rect.ts';
import { gridRect, type Topology } from '../../shared/rules/topology.ts';
import type { Point } from './camera.ts';

export const cellRect = ({ x, y }: Point): Rect => ({ x, y, width: 1n, height: 1n });

/** The rectangle with these two cells in opposite corners. */
export const spanning = (a: Point, b: Point): Rect => enclose(cellRect(a), cellRect(b));

export function overlap(a: Rect, b: Rect): Rect | null {
  const x = maxOf(a.x, b.x);
  const y = maxOf(a.y, b.y);
  const width = minOf(a.x + a.width, b.x + b.width) - x;
  const height = minOf(a.y + a.height, b.y + b.height) - y;
  return width > 0n && height > 0n ? { x, y, width, height } : null;
}

export const contains = (rect: Rect, cell: Point): boolean => overlap(rect, cellRect(cell)) !== null;

export const covers = (outer: Rect, { x, y, width, height }: Rect): boolean =>
  x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;

export const clipToGrid = (rect: Rect, topology: Topology): Rect | null => overlap(rect, gridRect(topology, rect));

/** Slides a rectangle the shortest way onto the grid. One that is too large ends up covering it. */
export function keepOnGrid(rect: Rect, topology: Topology): Rect {
  const grid = gridRect(topology, rect);
  const slide = (at: bigint, first: bigint, room: bigint): bigint =>
    maxOf(minOf(at, first + maxOf(room, 0n)), first + minOf(room, 0n));
  return {
    ...rect,
    x: slide(rect.x, grid.x, grid.width - rect.width),
    y: slide(rect.y, grid.y, grid.height - rect.height),
  };
}
