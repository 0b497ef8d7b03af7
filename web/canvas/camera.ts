/**
 * From cells to the screen and back. Positions are bigints until they are within a screen of the centre,
 * so a cell 2^60 from the origin is placed as exactly as the origin is.
 */

import type { Lattice } from '../../shared/lattices/lattice.ts';
import { LATTICES } from '../../shared/lattices/lattices.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Viewport } from '../../shared/pattern/raster.ts';
import { bitLength, type Rect } from '../../shared/pattern/rect.ts';

export interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

export interface Camera {
  /** The middle of the screen, in 2^−FRACTION_BITS of a cell. */
  readonly x: bigint;
  readonly y: bigint;
  /** log2 of CSS pixels a cell. */
  readonly zoom: number;
  /** Degrees by which the board is turned clockwise. */
  readonly angle?: number;
  /** A script's zoom is kept to exactly. Any other is rounded down, so that all cells have the same whole pixels. */
  readonly isExact?: boolean;
}

/** A camera as links and saves hold it: the centre cell and the zoom. */
export interface StoredView {
  readonly x: string;
  readonly y: string;
  readonly zoom: number;
}

/** A place on the canvas, in device pixels. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Spot {
  readonly width: number;
  readonly height: number;
}

export interface Screen {
  readonly width: number;
  readonly height: number;
  /** Device pixels a CSS pixel. */
  readonly ratio: number;
  /** The part that no control covers. */
  readonly stage: Box;
  /** The lattice of the board's rule, square by default. It is a name, since a screen is posted to the worker. */
  readonly lattice?: Lattice['name'];
}

/** A camera on a screen. The board is laid out upright, and that picture is then turned about the screen's middle. */
export interface Lens {
  /** A dot of the picture stands for 2^scale × 2^scale cells, and is `dot` device pixels wide. */
  readonly scale: number;
  readonly dot: number;
  /** Device pixels from one row of dots to the next. */
  readonly row: number;
  readonly lattice: Lattice;
  /** A dot in an even row and column near the middle, and where its top-left corner is in the upright picture. */
  readonly origin: Point;
  readonly corner: Spot;
  readonly middle: Spot;
  /** Radians clockwise. */
  readonly turn: number;
  readonly isExact: boolean;
}

const FRACTION_BITS = 10n;
const HALF_CELL: bigint = 1n << (FRACTION_BITS - 1n);
const CLOSEST_ZOOM = 6;
const FARTHEST_ZOOM: number = -LIMITS.exponent;
/** Fitting zooms in no further than this, or a block would fill the screen with four cells. */
const CLOSEST_FITTED_ZOOM: number = Math.log2(24);
const FITTED_SHARE_OF_STAGE = 0.82;
const ROUNDING_ERROR = 1e-9;
/** As LifeViewer fits a pattern, since a script's author saw it there. */
const CLOSEST_FRAMED_ZOOM = 5;
const FRAMED_SHARE_OF_STAGE = 0.8;
/** How much of the way to the pattern a script's camera goes with each frame. */
const FOLLOWING_SHARE = 1 / 6;
/** Canvas coordinates are single floats, so what lies farther off is drawn at this distance. */
const FARTHEST_PIXELS: number = 2 ** 16;
const CELL: number = 2 ** Number(FRACTION_BITS);

/** A camera's coordinate for a place in cells, and back. */
export const fromCells = (cells: number): bigint => BigInt(Math.round(cells * CELL));
export const toCells = (coordinate: bigint): number => Number(coordinate) / CELL;

export function cameraOn(cell: Point, zoom: number): Camera {
  return {
    x: (cell.x << FRACTION_BITS) + HALF_CELL,
    y: (cell.y << FRACTION_BITS) + HALF_CELL,
    zoom: Math.min(CLOSEST_ZOOM, Math.max(FARTHEST_ZOOM, zoom)),
  };
}

export const HOME: Camera = cameraOn({ x: 0n, y: 0n }, 4);

const centreCell = ({ x, y }: Camera): Point => ({ x: x >> FRACTION_BITS, y: y >> FRACTION_BITS });

export const isSameCamera = (a: Camera, b: Camera): boolean =>
  a.x === b.x && a.y === b.y && a.zoom === b.zoom && a.angle === b.angle && a.isExact === b.isExact;

export const middleOf = ({ x, y, width, height }: Box): Spot => ({ x: x + width / 2, y: y + height / 2 });

export function toStoredView(camera: Camera): StoredView {
  const { x, y } = centreCell(camera);
  return { x: `${x}`, y: `${y}`, zoom: camera.zoom };
}

export function fromStoredView({ x, y, zoom }: StoredView): Camera {
  return cameraOn({ x: BigInt(x), y: BigInt(y) }, zoom);
}

export function lensOf(camera: Camera, { width, height, ratio, lattice: name = 'square' }: Screen): Lens {
  const { zoom, angle = 0, isExact = false } = camera;
  const lattice = LATTICES[name];
  const smallestDot = Math.max(1, Math.floor(ratio));
  const scale = Math.max(0, Math.ceil(-zoom - Math.log2(ratio / smallestDot) - ROUNDING_ERROR));
  const exactDot = 2 ** (zoom + scale) * ratio;
  const wholeDot = scale > 0 ? smallestDot : Math.max(1, Math.floor(exactDot + ROUNDING_ERROR));
  const dot = isExact && exactDot - wholeDot > ROUNDING_ERROR ? exactDot : wholeDot;
  const row = isExact ? dot * lattice.rowPitch : Math.round(dot * lattice.rowPitch);

  const [x, y] = [camera.x >> BigInt(scale), camera.y >> BigInt(scale)];
  const origin = { x: (x >> FRACTION_BITS) & ~1n, y: (y >> FRACTION_BITS) & ~1n };
  const down = toCells(y - (origin.y << FRACTION_BITS));
  const across = toCells(x - (origin.x << FRACTION_BITS)) - (down * lattice.slant) / 2;
  const snap = (pixels: number): number => (isExact ? pixels : Math.floor(pixels));
  const middle = { x: width >> 1, y: height >> 1 };
  const corner = { x: middle.x - snap(across * dot), y: middle.y - snap(down * row) };
  return { scale, dot, row, lattice, origin, corner, middle, turn: radians(angle), isExact };
}

export const radians = (degrees: number): number => ((degrees % 360) * Math.PI) / 180;

/** Turns a spot clockwise about another. */
export function turned(spot: Spot, turn: number, about: Spot = { x: 0, y: 0 }): Spot {
  if (turn === 0) return spot;
  const [x, y, cos, sin] = [spot.x - about.x, spot.y - about.y, Math.cos(turn), Math.sin(turn)];
  return { x: about.x + x * cos - y * sin, y: about.y + x * sin + y * cos };
}

/** The upright box round a turned one. */
function turnedBox(box: Box, turn: number, about: Spot): Box {
  if (turn === 0) return box;
  const [cos, sin] = [Math.abs(Math.cos(turn)), Math.abs(Math.sin(turn))];
  const [width, height] = [box.width * cos + box.height * sin, box.width * sin + box.height * cos];
  const { x, y } = turned(middleOf(box), turn, about);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** The part of the upright picture that covers a part of the screen. */
export const uprightBox = ({ turn, middle }: Lens, box: Box): Box => turnedBox(box, -turn, middle);

/** Square cells are painted as pixels, which is far quicker than tracing their outlines. */
export const hasSquareCells = ({ lattice }: Lens): boolean => lattice.shape === 'squares';

/** The dot at a place in the upright picture. */
function dotAt({ dot, row, lattice, origin, corner }: Lens, spot: Spot): Point {
  const near = lattice.cellAt(
    (Math.floor(spot.x) + 0.5 - corner.x) / dot + lattice.slant / 4,
    (Math.floor(spot.y) + 0.5 - corner.y) / row,
  );
  return { x: origin.x + BigInt(near.x), y: origin.y + BigInt(near.y) };
}

/** The cell at a place on the screen. */
export function cellAt(lens: Lens, spot: Spot): Point {
  const { x, y } = dotAt(lens, turned(spot, -lens.turn, lens.middle));
  return { x: x << BigInt(lens.scale), y: y << BigInt(lens.scale) };
}

/**
 * Where the top-left corner of a cell's dot is in the upright picture. On a slanted lattice, it is that of the slanted
 * square under the cell.
 */
export function spotOf({ scale, dot, row, lattice, origin, corner }: Lens, cell: Point): Spot {
  const [x, y] = [(cell.x >> BigInt(scale)) - origin.x, (cell.y >> BigInt(scale)) - origin.y];
  const near = (pixels: number): number => Math.max(-FARTHEST_PIXELS, Math.min(FARTHEST_PIXELS, pixels));
  const halfDots = 2n * x - y * BigInt(lattice.slant);
  return { x: near(corner.x + (Number(halfDots) * dot) / 2), y: near(corner.y + Number(y) * row) };
}

/** The box round a rectangle of cells in the upright picture: whole dots, and at least one. */
export function boxOf(lens: Lens, { x, y, width, height }: Rect): Box {
  const past = (first: bigint, length: bigint): bigint => first + length - 1n + (1n << BigInt(lens.scale));
  const bottomLeft = spotOf(lens, { x, y: past(y, height) });
  const topRight = spotOf(lens, { x: past(x, width), y });
  return { x: bottomLeft.x, y: topRight.y, width: topRight.x - bottomLeft.x, height: bottomLeft.y - topRight.y };
}

export const boxOnScreen = (lens: Lens, rect: Rect): Box => turnedBox(boxOf(lens, rect), lens.turn, lens.middle);

export function cellsOf({ x, y, width, height, scale }: Viewport): Rect {
  const cells = (dots: bigint | number): bigint => BigInt(dots) << BigInt(scale);
  return { x: cells(x), y: cells(y), width: cells(width), height: cells(height) };
}

/** The dots that show a part of the screen. */
export function viewportOf(lens: Lens, part: Box): Viewport {
  const box = uprightBox(lens, part);
  const first = dotAt(lens, box);
  const last = dotAt(lens, { x: box.x + box.width - 1, y: box.y + box.height - 1 });
  // A cell that is not square may reach into the next row, and a turned one into the screen's corner.
  const margin = hasSquareCells(lens) && lens.turn === 0 ? 0n : 1n;
  const [width, height] = [last.x - first.x, last.y - first.y].map((side) => Number(side + 2n * margin) + 1);
  return { x: first.x - margin, y: first.y - margin, width, height, scale: lens.scale };
}

/** Drags the picture by device pixels. */
export function pan(camera: Camera, screen: Screen, dx: number, dy: number): Camera {
  const { scale, dot, row, lattice, turn } = lensOf(camera, screen);
  const { x, y } = turned({ x: dx, y: dy }, -turn);
  const distance = (dots: number): bigint => fromCells(dots) << BigInt(scale);
  const across = x / dot + (lattice.slant * y) / row / 2;
  return { ...camera, x: camera.x - distance(across), y: camera.y - distance(y / row) };
}

/** Moves what is in the middle of the screen to the middle of the stage, or with −1 back again. */
export function ontoStage(camera: Camera, screen: Screen, way: 1 | -1 = 1): Camera {
  const middle = middleOf(screen.stage);
  return pan(camera, screen, way * (middle.x - screen.width / 2), way * (middle.y - screen.height / 2));
}

/** Changes the zoom, and keeps what is under `anchor` there. */
export function zoomAbout(camera: Camera, screen: Screen, by: number, anchor: Spot): Camera {
  const dx = anchor.x - (screen.width >> 1);
  const dy = anchor.y - (screen.height >> 1);
  const { zoom } = cameraOn(centreCell(camera), camera.zoom + by);
  return pan({ ...pan(camera, screen, -dx, -dy), zoom }, screen, dx, dy);
}

/** Changes the zoom, and draws a cell towards `anchor`, so that it is there well before it can be made out. */
export function zoomOnto(camera: Camera, screen: Screen, by: number, anchor: Spot, cell: Point): Camera {
  const box = boxOnScreen(lensOf(camera, screen), { ...cell, width: 1n, height: 1n });
  const share = 4 ** -Math.max(0, by);
  const along = (from: number, to: number, side: number): number => to + (from - to) * share - (side >> 1);
  const [dx, dy] = [along(box.x, anchor.x, screen.width), along(box.y, anchor.y, screen.height)];
  return pan({ ...camera, ...cameraOn(cell, camera.zoom + by) }, screen, dx, dy);
}

function log2(value: bigint): number {
  const dropped = Math.max(0, bitLength(value) - 53);
  return Math.log2(Number(value >> BigInt(dropped))) + dropped;
}

/** The camera that has a rectangle in the middle of the screen, as large as a share of the stage. */
function around(rect: Rect, screen: Screen, share: number, closest: number, angle: number): Camera {
  const { stage, ratio, lattice = 'square' } = screen;
  const zoomFor = (pixels: number, cells: bigint): number =>
    Math.log2((Math.max(pixels, 64) * share) / ratio) - log2(cells);
  const { slant, rowPitch } = LATTICES[lattice];
  const width = rect.width + (rect.height * BigInt(slant)) / 2n;
  const height = (rect.height * fromCells(Math.max(1, rowPitch))) >> FRACTION_BITS;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => fromCells(Math.abs(part(radians(angle)))));
  const across = (width * cos + height * sin) >> FRACTION_BITS;
  const down = (width * sin + height * cos) >> FRACTION_BITS;
  return {
    x: (rect.x << FRACTION_BITS) + rect.width * HALF_CELL,
    y: (rect.y << FRACTION_BITS) + rect.height * HALF_CELL,
    zoom: Math.max(FARTHEST_ZOOM, Math.min(closest, zoomFor(stage.width, across), zoomFor(stage.height, down))),
    ...(angle !== 0 && { angle }),
  };
}

/** The camera that shows a rectangle in the middle of the stage, at an angle and no closer than a zoom. */
export function fit(
  rect: Rect,
  screen: Screen,
  { zoom = CLOSEST_FITTED_ZOOM, angle = 0 }: Partial<Camera> = {},
): Camera {
  return ontoStage(around(rect, screen, FITTED_SHARE_OF_STAGE, zoom, angle), screen);
}

/** What a script's camera starts from, before it is moved onto the stage. */
export function framing(rect: Rect, screen: Screen, angle: number = 0): Camera {
  return { ...around(rect, screen, FRAMED_SHARE_OF_STAGE, CLOSEST_FRAMED_ZOOM, angle), isExact: true };
}

/** How far each part of a camera is on its way to another, from 0 to 1. */
export type Progress = Readonly<Record<'x' | 'y' | 'zoom' | 'angle', number>>;

export const evenly = (share: number): Progress => ({ x: share, y: share, zoom: share, angle: share });

/** It turns the shorter way round. */
export function between(from: Camera, to: Camera, progress: Progress): Camera {
  const along = (axis: 'x' | 'y'): bigint =>
    from[axis] + (((to[axis] - from[axis]) * BigInt(Math.round(progress[axis] * 2 ** 32))) >> 32n);
  const [start, end] = [from.angle ?? 0, to.angle ?? 0];
  const turn = end - start - 360 * Math.sign(end - start) * Number(Math.abs(end - start) > 180);
  return {
    x: along('x'),
    y: along('y'),
    zoom: from.zoom + (to.zoom - from.zoom) * progress.zoom,
    angle: (start + turn * progress.angle + 360) % 360,
    isExact: true,
  };
}

export function isOnStage(rect: Rect, camera: Camera, screen: Screen): boolean {
  const { x, y, width, height } = boxOnScreen(lensOf(camera, screen), rect);
  const { stage } = screen;
  return x >= stage.x && y >= stage.y && x + width <= stage.x + stage.width && y + height <= stage.y + stage.height;
}

/**
 * A script's camera glides after a rectangle. Any other fits again only when the rectangle has left the stage or shrunk
 * to a quarter of it, so the picture stays calm.
 */
export function follow(camera: Camera, rect: Rect, screen: Screen): Camera {
  if (camera.isExact) {
    const framed = ontoStage(framing(rect, screen, camera.angle), screen);
    const nearer = between(camera, framed, evenly(FOLLOWING_SHARE));
    return isOnStage(rect, nearer, screen) ? nearer : framed;
  }
  const fitted = fit(rect, screen, { angle: camera.angle });
  return isOnStage(rect, camera, screen) && fitted.zoom - camera.zoom < 2 ? camera : fitted;
}
