/// <reference path="./gifenc.d.ts" />

import { encode as encodePng } from 'fast-png';
import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import { shifted } from '../analysis/cycle.ts';
import { Evolver, GiveUp } from '../analysis/evolver.ts';
import type { Budget } from '../budget.ts';
import { nextEditAt } from '../edits.ts';
import { withinLightCone } from '../engine/light-cone.ts';
import { LifeError, limitError, refuseUnused } from '../errors.ts';
import { latticeOf } from '../lattices/alignment.ts';
import type { Shape } from '../lattices/lattice.ts';
import { LIMITS } from '../limits.ts';
import { crop } from '../pattern/algebra.ts';
import { bitLength, enclose, type Rect } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import { layOut, layOutIn, type Size, sceneOf } from './layout.ts';
import { paletteOf, type Theme } from './palette.ts';
import { outlinedSheet, type Sheet, squareSheet, trimmedSheet } from './sheet.ts';
import { uprightBox } from './slant.ts';
import {
  defaultShots,
  evenShots,
  forEachShot,
  plainShots,
  type Shot,
  WATCHED_FRAMES,
  windowShots,
} from './storyboard.ts';
import { encodeSvg } from './svg.ts';

export interface PictureOptions extends Budget {
  readonly format: 'gif' | 'png' | 'svg';
  /** A GIF's frames: by default one loop of a periodic pattern. */
  readonly frames?: number;
  /** Generations between frames. */
  readonly step?: bigint;
  /** Pixels a cell. By default the pattern is fitted, and zoomed out if need be. */
  readonly cell?: number;
  /** The picture's size in pixels, into which the pattern is fitted. By default it follows from the pattern. */
  readonly size?: Size;
  readonly fps?: number;
  /** The rectangle to show. By default every cell is shown, with a margin. */
  readonly window?: Rect;
  readonly theme?: Theme;
  /** Any rule can be drawn as `squares`, or in the shape of its own cells. By default only triangles have their own. */
  readonly shape?: Shape;
  /** An SVG's accessible name. */
  readonly title?: string;
}

export interface Picture {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly contentType: string;
}

export const PICTURE_TYPES = { gif: 'image/gif', png: 'image/png', svg: 'image/svg+xml' } as const;

/** A short loop is played slowly, or it would flash. */
const defaultFps = (frames: number): number => (frames <= 8 ? 4 : frames <= 50 ? 10 : 20);

function checkCounts({ frames, cell, fps }: PictureOptions): void {
  const counts = [
    ['frames', frames, LIMITS.pictureFrames],
    ['cell', cell, LIMITS.pictureSide],
    ['fps', fps, LIMITS.pictureFps],
  ] as const;
  for (const [field, count = 1, limit] of counts) {
    if (Number.isInteger(count) && count >= 1 && count <= limit) continue;
    throw limitError(`\`${field}\` is ${count}. Give a whole number from 1 to the limit of ${limit}.`, { field });
  }
}

/** @internal Refuses what a format has no use for. */
export function refuseUnusedOptions({ format, frames, step, cell, size, fps, title }: PictureOptions): void {
  if (size !== undefined) refuseUnused({ cell }, 'with a `size`, into which the pattern is fitted.');
  if (format !== 'svg') refuseUnused({ title }, 'on a GIF or a PNG. Only an SVG has a title.');
  if (format === 'gif') return;
  const motion = { frames: frames === 1 ? undefined : frames, step: step === 1n ? undefined : step, fps };
  refuseUnused(motion, 'on a PNG or an SVG, which shows one generation. Ask for a GIF.');
}

/** @internal The generations after the first that drawing a window looks at. */
export function generationsWatched({ format, frames = WATCHED_FRAMES, step = 1n }: PictureOptions): bigint {
  return format === 'gif' ? BigInt(frames - 1) * step : 0n;
}

/** A sheet that is large enough for the window, or else for `cells`, and within the limits for this many frames. */
function sheetFor(cells: Rect | null, world: World, frames: number, options: PictureOptions): Sheet {
  const lattice = latticeOf(world);
  const { cell, size, shape = lattice.shape === 'triangles' ? 'triangles' : 'squares', window } = options;
  const isSquare = shape === 'squares';
  const scene = window ?? sceneOf(cells, world.topology);
  const box = isSquare ? scene : uprightBox(scene, lattice);
  const load = { frames, rowPitch: isSquare ? 1 : lattice.rowPitch };
  const layout = size ? layOutIn(size, box, load, !window) : layOut(box, load, cell, !window);
  const sheet = isSquare ? squareSheet(layout) : outlinedSheet(layout, lattice);
  return size ? trimmedSheet(sheet, size) : sheet;
}

/**
 * Crops a world to the window. Otherwise hexagons, triangles and pixels that stand for many cells, would show cells outside it.
 */
function shown(world: World, { window }: PictureOptions): World {
  return window ? { ...world, pattern: crop(world.pattern, window) } : world;
}

function shotsOf(world: World, { frames, step, window }: PictureOptions, evolver: Evolver): Shot[] {
  if (frames !== undefined) return evenShots(frames, step);
  if (nextEditAt(world) !== undefined) return plainShots(world, step);
  return window ? windowShots(world, window, step, evolver) : defaultShots(world, step, evolver);
}

/** Runs through the shots once without drawing, since any of them may reach further than the first. */
function frameShots(world: World, shots: readonly Shot[], options: PictureOptions, evolver: Evolver): Sheet {
  let cells: Rect | null = null;
  const sheetSoFar = (): Sheet => sheetFor(cells, world, shots.length, options);
  if (options.window) return sheetSoFar();
  forEachShot(world, shots, evolver, ({ pattern: { bounds } }, camera) => {
    if (bounds === null) return;
    const seen = { ...bounds, x: bounds.x - camera.x, y: bounds.y - camera.y };
    cells = enclose(cells ?? seen, seen);
    // This refuses a picture as soon as it is too large.
    sheetSoFar();
  });
  return sheetSoFar();
}

function drawGif(world: World, options: PictureOptions, evolver: Evolver): Picture['bytes'] {
  // A picture that is too large from its first frame is refused before anything runs.
  sheetFor(world.pattern.bounds, world, options.frames ?? 1, options);
  const shots = shotsOf(world, options, evolver);
  const sheet = frameShots(world, shots, options, evolver);
  const { fps = defaultFps(shots.length), theme = 'light' } = options;

  const gif = GIFEncoder();
  forEachShot(world, shots, evolver, (now, camera) => {
    // The cells move rather than the viewport, which when zoomed out could not move by one cell.
    const pattern = shifted(now.pattern, camera, -1n);
    const pixels = sheet.pixels(shown({ ...now, pattern }, options));
    const palette = paletteOf(theme, now.rule);
    const style = { delay: 1000 / fps, colorDepth: bitLength(BigInt(palette.length - 1)) };
    // The first frame's palette serves every frame that has none of its own.
    const needsPalette = now === world || now.rule.identity !== world.rule.identity;
    gif.writeFrame(pixels, sheet.width, sheet.height, needsPalette ? { ...style, palette } : style);
  });
  gif.finish();
  return gif.bytes();
}

function draw(whole: World, options: PictureOptions): Picture['bytes'] {
  const { window } = options;
  const world = window ? withinLightCone(whole, window, whole.generation + generationsWatched(options)) : whole;
  const { format, theme = 'light', title = `${world.rule.name}, generation ${world.generation}` } = options;
  if (format === 'gif') return drawGif(world, options, new Evolver(options));

  const palette = paletteOf(theme, world.rule);
  const sheet = sheetFor(world.pattern.bounds, world, 1, options);
  if (format === 'svg') return new TextEncoder().encode(encodeSvg(sheet.paths(shown(world, options)), palette, title));
  const png = encodePng({
    width: sheet.width,
    height: sheet.height,
    data: sheet.pixels(shown(world, options)),
    channels: 1,
    palette: palette.map((colour) => [...colour]),
  });
  return new Uint8Array(png);
}

/** Draws a world, or an animation that starts with it, framed so that no cell leaves the picture. */
export function renderPicture(world: World, options: PictureOptions): Picture {
  checkCounts(options);
  refuseUnusedOptions(options);
  const { shape = 'squares' } = options;
  const { name, lattice } = world.rule;
  if (shape !== 'squares' && shape !== lattice.shape) {
    const message = `The rule ${name} has ${lattice.shape} for cells, which cannot be drawn as ${shape}.`;
    throw new LifeError('invalid-field', message, { field: 'shape' });
  }
  try {
    return { bytes: draw(world, options), contentType: PICTURE_TYPES[options.format] };
  } catch (error) {
    if (!(error instanceof GiveUp)) throw error;
    const message = 'The picture was not finished within the time limit. Ask for fewer `frames` or a smaller `step`.';
    throw new LifeError('timeout', message, {}, 'more-time');
  }
}
