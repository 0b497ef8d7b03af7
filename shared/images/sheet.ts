import type { Lattice, Offset } from '../lattices/lattice.ts';
import type { World } from '../world.ts';
import type { Layout, Size } from './layout.ts';
import { enlarge, paintSquares } from './paint.ts';
import { DEAD, GRID_LINE, OFF_GRID } from './palette.ts';
import { cellsShown } from './slant.ts';
import { type Drawing, squaresAsPaths } from './svg.ts';

/** Draws worlds in one layout, with cells of one shape. */
export interface Sheet {
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** The index in the palette of each pixel. */
  pixels(world: World): Uint8Array;
  paths(world: World): Drawing;
}

export function squareSheet(layout: Layout): Sheet {
  return {
    width: layout.width * layout.cell,
    height: layout.height * layout.cell,
    pixels: (world) => enlarge(paintSquares(world, layout), layout),
    paths: (world) => squaresAsPaths(paintSquares(world, layout), layout),
  };
}

/** The middle of a sheet that is at least this large. */
export function trimmedSheet(whole: Sheet, { width, height }: Size): Sheet {
  const [left, top] = [(whole.width - width) >> 1, (whole.height - height) >> 1];
  const pixels = (world: World): Uint8Array => {
    const [all, kept] = [whole.pixels(world), new Uint8Array(width * height)];
    for (let row = 0; row < height; row++) {
      const start = (top + row) * whole.width + left;
      kept.set(all.subarray(start, start + width), row * width);
    }
    return kept;
  };
  return { width, height, pixels, paths: (world) => ({ ...whole.paths(world), shown: { left, top, width, height } }) };
}

/** Smaller cells are drawn as pixels: their corners would not show, and there would be very many outlines. */
const SMALLEST_OUTLINED_CELL = 4;

/** Draws each cell in its lattice's own shape. */
export function outlinedSheet(layout: Layout, lattice: Lattice): Sheet {
  const { rowPitch, slant } = lattice;
  const { cell, hasGridLines } = layout;
  const { cells, across, down } = cellsShown(layout, lattice);
  // At a pixel a cell, a row is a pixel too, or some would be lost.
  const rowPixels = cell === 1 ? 1 : cell * rowPitch;
  const [width, height] = [layout.width * cell, Math.round(layout.height * rowPixels)];

  /** For each pixel, its cell's place among `cells`, inverted where it lies on a grid line. */
  let places: Int32Array | undefined;
  const placeOf = (_: number, pixel: number): number => {
    const [column, row] = [(pixel % width) + 0.5, Math.floor(pixel / width) + 0.5];
    const { x, y, inset } = lattice.cellAt(across + column / cell, down + row / rowPixels);
    return hasGridLines && inset * cell < 0.5 ? ~(y * cells.width + x) : y * cells.width + x;
  };

  const pixels = (world: World): Uint8Array => {
    places ??= new Int32Array(width * height).map(placeOf);
    const inks = paintSquares(world, cells);
    const drawn = new Uint8Array(places.length);
    for (let pixel = 0; pixel < drawn.length; pixel++) {
      const place = places[pixel];
      drawn[pixel] = place >= 0 ? inks[place] : inks[~place] === OFF_GRID ? OFF_GRID : GRID_LINE;
    }
    return drawn;
  };

  const paths = (world: World): Drawing => {
    if (cell < SMALLEST_OUTLINED_CELL) return squaresAsPaths(pixels(world), { width, height, cell: 1, hasGridLines });
    const round = (value: number): number => Number(value.toFixed(2));
    const outlines = new Map<readonly Offset[], string>();
    const outlineOf = (corners: readonly Offset[]): string => {
      const sides = corners
        .slice(1)
        .map(({ x, y }, at) => [(x - corners[at].x) * cell, (y - corners[at].y) * rowPixels]);
      return `l${sides.flat().map(round).join(' ')}z`;
    };
    const data: string[] = [];
    paintSquares(world, cells).forEach((ink, place) => {
      const [x, y] = [place % cells.width, Math.floor(place / cells.width)];
      const corners = lattice.cornersOf({ x, y });
      const centre = (x - (y * slant) / 2 + 0.5 - across) * cell;
      if ((ink === DEAD && !hasGridLines) || centre < -cell || centre > width + cell) return;
      if (!outlines.has(corners)) outlines.set(corners, outlineOf(corners));
      const start = [centre + corners[0].x * cell, (y + 0.5 + corners[0].y - down) * rowPixels];
      data[ink] = `${data[ink] ?? ''}M${start.map(round).join(' ')}${outlines.get(corners)}`;
    });
    const lined = (ink: number): number | undefined => (hasGridLines && ink !== OFF_GRID ? GRID_LINE : undefined);
    return {
      width,
      height,
      unit: 1,
      paths: data.flatMap((each, ink) => [{ data: each, fill: ink, stroke: lined(ink) }]),
    };
  };

  return { width, height, pixels, paths };
}
