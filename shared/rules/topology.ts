import type { Rect } from '../pattern/rect.ts';

/** Golly's grid types P, T, K, C and S. */
export type Surface = 'plane' | 'torus' | 'klein' | 'cross' | 'sphere';

/** The grid that a rule runs on. Its top-left cell is (−⌊width/2⌋, −⌊height/2⌋). */
export interface Topology {
  readonly surface: Surface;
  /** 0 means infinite, on a plane or a torus only. */
  readonly width: number;
  readonly height: number;
  /** The signed shift written after the width (`T8+1,8`): it slides the top edge along the bottom one. */
  readonly shiftX: number;
  /** The signed shift written after the height: it slides the left edge along the right one. */
  readonly shiftY: number;
  /** On a Klein bottle, the size that has the star: `width` when top and bottom are joined with a twist. */
  readonly twist: 'width' | 'height' | null;
}

export const INFINITE_PLANE: Topology = { surface: 'plane', width: 0, height: 0, shiftX: 0, shiftY: 0, twist: null };

export function hasEdges(topology: Topology): boolean {
  return topology.width > 0 || topology.height > 0;
}

/** The coordinate of the first cell along a side of this length. */
export function firstCell(side: number): number {
  return 0 - Math.floor(side / 2);
}

/** The cells of a grid. Where the grid has no end, they reach as far as `extent` does. */
export function gridRect({ width, height }: Topology, extent: Rect): Rect {
  return {
    ...extent,
    ...(width > 0 && { x: BigInt(firstCell(width)), width: BigInt(width) }),
    ...(height > 0 && { y: BigInt(firstCell(height)), height: BigInt(height) }),
  };
}
