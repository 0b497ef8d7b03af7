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

/** Goes down the left of some triangles and up their right, along their own sides. */
function zigzagRound(lens: Lens, rect: Rect): Spot[] {
  const corner = spotOf(lens, rect);
  const [left, top, width] = [Number(rect.x & 1n), Number(rect.y & 1n), Number(rect.width)];
  const upperCorners = (x: number, outwards: number): Spot[] =>
    Array.from({ length: Number(rect.height) + 1 }, (_, y) => {
      const pointsDown = lens.lattice.cornersOf({ x: left + x, y: top + y })[0].y < 0;
      return { x: corner.x + (x + 1 / 2 + outwards * Number(pointsDown)) * lens.dot, y: corner.y + y * lens.row };
    });
  return [...upperCorners(0, -1), ...upperCorners(width - 1, 1).reverse()];
}

/** The way round cells that are near the screen: one cell's own outline, or a slanted or zigzag one round more. */
export function outlineOf(lens: Lens, rect: Rect): Path2D {
  const path = new Path2D();
  const { x, y, width, height } = rect;
  if (width === 1n && height === 1n && lens.scale === 0) {
    const corners = lens.lattice.cornersOf({ x: Number(x & 1n), y: Number(y & 1n) });
    traceCell(path, lens, centreFrom(spotOf(lens, rect), lens, 0, 0), corners);
    return path;
  }
  const corners = [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
  const isZigzag = lens.lattice.shape === 'triangles' && lens.scale === 0;
  for (const spot of isZigzag ? zigzagRound(lens, rect) : corners.map((corner) => spotOf(lens, corner))) {
    path.lineTo(spot.x, spot.y);
  }
  path.closePath();
  return path;
}
