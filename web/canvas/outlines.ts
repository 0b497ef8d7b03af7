/** Paints cells that are not square, by the outlines that their lattice gives. */
import { type Offset, shrunk } from '../../shared/lattices/lattice.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import type { Layer } from '../worker/protocol.ts';
import { cellsOf, type Lens, type Spot, spotOf } from './camera.ts';

/** Adds the cell with this centre and these corners. */
function traceCell(path: CanvasPath, { dot, row }: Lens, centre: Spot, corners: readonly Offset[]): void {
  corners.forEach(({ x: across, y: down }, corner) => {
    path[corner === 0 ? 'moveTo' : 'lineTo'](centre.x + across * dot, centre.y + down * row);
  });
  path.closePath();
}

/** The centre of the cell that is some columns and rows from the one whose corner is at a spot. */
function centreFrom(corner: Spot, { dot, row, lattice: { slant } }: Lens, x: number, y: number): Spot {
  return { x: corner.x + (x + 1 / 2 - (slant * (y + 1 / 2)) / 2) * dot, y: corner.y + (y + 1 / 2) * row };
}

/** One path for each value of a layer but 0. `shareOf` gives the size of its cells. */
export function outlinesOf({ viewport, dots }: Layer, lens: Lens, shareOf: (value: number) => number): Path2D[] {
  const corner = spotOf(lens, cellsOf(viewport));
  const [left, top] = [Number(viewport.x & 1n), Number(viewport.y & 1n)];
  const paths: Path2D[] = [];
  for (let at = 0; at < dots.length; at++) {
    const value = dots[at];
    if (value === 0) continue;
    paths[value] ??= new Path2D();
    const [x, y] = [at % viewport.width, Math.floor(at / viewport.width)];
    const corners = shrunk(lens.lattice.cornersOf({ x: left + x, y: top + y }), shareOf(value));
    traceCell(paths[value], lens, centreFrom(corner, lens, x, y), corners);
  }
  return paths;
}

/** The outlines on a tile of two columns by two rows, whose corner is that of a cell in an even row and column. */
export function gridOutlines(lens: Lens): Path2D {
  const path = new Path2D();
  for (let y = -1; y <= 2; y++) {
    for (let x = -2; x <= 3; x++)
      traceCell(path, lens, centreFrom({ x: 0, y: 0 }, lens, x, y), lens.lattice.cornersOf({ x, y }));
  }
  return path;
}

/** One cell's own outline, or a slanted one round more. */
export function outlineOf(lens: Lens, rect: Rect): Path2D {
  const path = new Path2D();
  const { x, y, width, height } = rect;
  if (width === 1n && height === 1n && lens.scale === 0) {
    const corners = lens.lattice.cornersOf({ x: Number(x & 1n), y: Number(y & 1n) });
    traceCell(path, lens, centreFrom(spotOf(lens, rect), lens, 0, 0), corners);
    return path;
  }
  for (const [across, down] of [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]) {
    const corner = spotOf(lens, { x: across, y: down });
    path.lineTo(corner.x, corner.y);
  }
  path.closePath();
  return path;
}
