import { limitError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Viewport } from '../pattern/raster.ts';
import { bitLength, enclose, maxOf, type Rect } from '../pattern/rect.ts';
import { firstCell, type Topology } from '../rules/topology.ts';

/** What a picture shows. Each square of the viewport, a cell unless zoomed out, is `cell` pixels wide. */
export interface Layout extends Viewport {
  readonly cell: number;
  readonly hasGridLines: boolean;
}

/** In pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A fitted picture is about this wide, and larger only to keep a pixel for every cell. */
const PREFERRED_SIDE = 600;
const LARGEST_FITTED_CELL = 40;
const LARGEST_FITTED_GIF_SIDE = 1024;
/** A board up to this size is shown whole. On a larger one a small pattern would be lost. */
const LARGEST_WHOLE_BOARD = 256;
const SMALLEST_LINED_CELL = 6;
/** Grid lines triple the bytes of a GIF's frame, which in a long one comes to megabytes. */
const MOST_LINED_FRAMES = 150;

/** What a picture has to hold, beside its scene. */
export interface Load {
  readonly frames: number;
  /** The distance between rows, in that between columns. */
  readonly rowPitch: number;
}

type Framing = Omit<Layout, 'hasGridLines'>;

/** The rectangle that a picture must show: the cells, and the whole board if it is small. */
export function sceneOf(cells: Rect | null, { width, height }: Topology): Rect {
  const scene = cells ?? { x: 0n, y: 0n, width: 1n, height: 1n };
  const whole = (side: number, start: bigint, length: bigint): bigint[] =>
    side > 0 && side <= LARGEST_WHOLE_BOARD ? [BigInt(firstCell(side)), BigInt(side)] : [start, length];
  const [x, across] = whole(width, scene.x, scene.width);
  const [y, down] = whole(height, scene.y, scene.height);
  return enclose(scene, { x, y, width: across, height: down });
}

function viewportAt({ x, y, width, height }: Rect, scale: number): Viewport {
  const bits = BigInt(scale);
  const span = (start: bigint, length: bigint): number =>
    Number(((start + length - 1n) >> bits) - (start >> bits) + 1n);
  return { x: x >> bits, y: y >> bits, width: span(x, width), height: span(y, height), scale };
}

function withMargin({ x, y, width, height, scale }: Viewport, margin: number): Viewport {
  return {
    x: x - BigInt(margin),
    y: y - BigInt(margin),
    width: width + 2 * margin,
    height: height + 2 * margin,
    scale,
  };
}

const marginFor = ({ width, height }: Viewport): number => Math.max(2, Math.floor(Math.max(width, height) / 32));

/** The pixels that so many rows take at most. At a pixel a cell, a row is a pixel too. */
const pixelsDown = (rows: number, cell: number, rowPitch: number): number =>
  cell === 1 ? rows : Math.ceil(rows * cell * Math.max(1, rowPitch));

function fits({ width, height }: Viewport, cell: number, load: Load, side: number = LIMITS.pictureSide): boolean {
  const [across, down] = [width * cell, pixelsDown(height, cell, load.rowPitch)];
  return Math.max(across, down) <= side && across * down * load.frames <= LIMITS.picturePixels;
}

/** The widest margin, up to the usual one, that keeps a viewport within the limits. */
function padded(tight: Viewport, cell: number, load: Load): Viewport {
  let margin = marginFor(tight);
  while (!fits(withMargin(tight, margin), cell, load)) margin--;
  return withMargin(tight, margin);
}

type Padding = typeof padded;

function fitted(scene: Rect, load: Load, pad: Padding): Framing {
  let tight = viewportAt(scene, 0);
  if (!fits(tight, 1, load, load.frames > 1 ? LARGEST_FITTED_GIF_SIDE : LIMITS.pictureSide)) {
    // Zoomed out, single cells cannot be seen anyway, and sparse ones show better in a smaller picture.
    let scale = Math.max(0, bitLength(maxOf(scene.width, scene.height)) - bitLength(BigInt(PREFERRED_SIDE)));
    while (!fits(tight, 1, load, PREFERRED_SIDE)) tight = viewportAt(scene, scale++);
  }
  const viewport = pad(tight, 1, load);
  let cell = 1;
  while (cell < LARGEST_FITTED_CELL && fits(viewport, cell + 1, load, PREFERRED_SIDE)) cell++;
  return { ...viewport, cell };
}

function atCell(scene: Rect, load: Load, cell: number, pad: Padding): Framing {
  const tight = viewportAt(scene, 0);
  if (!fits(tight, cell, load)) {
    const down = pixelsDown(tight.height, cell, load.rowPitch);
    const size = `At ${cell} pixels a cell the picture is at least ${scene.width * BigInt(cell)} × ${scene.height * BigInt(cell)} pixels`;
    throw limitError(
      Math.max(tight.width * cell, down) > LIMITS.pictureSide
        ? `${size}, past the limit of ${LIMITS.pictureSide} a side. Make \`cell\` smaller, or leave it out to have the pattern fitted.`
        : `${size}, so ${load.frames} frames are past the limit of ${LIMITS.picturePixels.toLocaleString('en')} pixels in all. ` +
            'Ask for fewer `frames` or a smaller `cell`, or leave `cell` out to have the pattern fitted.',
      { field: 'cell' },
    );
  }
  return { ...pad(tight, cell, load), cell };
}

function withGridLines(framing: Framing, frames: number): Layout {
  return { ...framing, hasGridLines: framing.cell >= SMALLEST_LINED_CELL && frames <= MOST_LINED_FRAMES };
}

/** Frames a scene within the limits. A `cell` that the user chose is kept or refused, never changed. */
export function layOut(scene: Rect, load: Load, cell: number | undefined, hasMargin: boolean): Layout {
  const pad: Padding = hasMargin ? padded : (tight) => tight;
  return withGridLines(cell === undefined ? fitted(scene, load, pad) : atCell(scene, load, cell, pad), load.frames);
}

function fittedInto(size: Size, scene: Rect, hasMargin: boolean): Framing {
  const largestCell = ({ width, height }: Viewport): number =>
    Math.floor(Math.min(size.width / width, size.height / height, LARGEST_FITTED_CELL));
  // A scene that lies across an axis takes two squares at any scale, which a picture of one pixel has no room for.
  const furthest = bitLength(maxOf(scene.width, scene.height));
  let tight = viewportAt(scene, Math.max(0, furthest - bitLength(BigInt(LIMITS.pictureSide))));
  while (largestCell(tight) === 0 && tight.scale < furthest) tight = viewportAt(scene, tight.scale + 1);
  return { ...tight, cell: Math.max(1, largestCell(hasMargin ? withMargin(tight, marginFor(tight)) : tight)) };
}

/** Puts a scene in the middle of a layout that covers `size`, and may overlap it by some part of a cell. */
export function layOutIn(size: Size, scene: Rect, { frames, rowPitch }: Load, hasMargin: boolean): Layout {
  if (size.width * size.height * frames > LIMITS.picturePixels) {
    const limit = LIMITS.picturePixels.toLocaleString('en');
    const message = `${frames} frames of that size are past the limit of ${limit} pixels in all. Ask for fewer \`frames\` or a smaller \`size\`.`;
    throw limitError(message, { field: 'size' });
  }
  const fit = fittedInto({ ...size, height: size.height / Math.max(1, rowPitch) }, scene, hasMargin);
  const rows = size.height / (fit.cell === 1 ? Math.min(1, rowPitch) : rowPitch);
  const around = (length: number, pixels: number): number => Math.max(0, Math.ceil((pixels / fit.cell - length) / 2));
  const [across, down] = [around(fit.width, size.width), around(fit.height, rows)];
  const corner = { x: fit.x - BigInt(across), y: fit.y - BigInt(down) };
  return withGridLines({ ...fit, ...corner, width: fit.width + 2 * across, height: fit.height + 2 * down }, frames);
}
