import { GifReader } from 'omggif';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { readPattern } from '../../../shared/formats/read.ts';
import { ALIVE, paletteOf, type Theme } from '../../../shared/images/palette.ts';
import { type PictureOptions, renderPicture } from '../../../shared/images/picture.ts';
import { type Cell, fromCells } from '../../../shared/pattern/cell-list.ts';
import { moveTo } from '../../../shared/pattern/geometry.ts';
import type { Pattern } from '../../../shared/pattern/pattern.ts';
import { randomSoup } from '../../../shared/pattern/soup.ts';
import type { World } from '../../../shared/world.ts';
import { sceneOf, worldOf } from '../analysis/worlds.ts';

interface Image {
  width: number;
  height: number;
  data: Uint8Array;
}

type Options = Omit<PictureOptions, 'format'>;

const png = (world: World, options: Options = {}): Image =>
  PNG.sync.read(Buffer.from(renderPicture(world, { ...options, format: 'png' }).bytes));
const svg = (world: World, options: Options = {}) =>
  new TextDecoder().decode(renderPicture(world, { ...options, format: 'svg' }).bytes);
const gif = (world: World, options: Options = {}) =>
  new GifReader(renderPicture(world, { ...options, format: 'gif' }).bytes);

function framesOf(reader: GifReader): Image[] {
  return Array.from({ length: reader.numFrames() }, (_, frame) => {
    const data = new Uint8Array(reader.width * reader.height * 4);
    reader.decodeAndBlitFrameRGBA(frame, data);
    return { width: reader.width, height: reader.height, data };
  });
}

const colourAt = ({ width, data }: Image, x: number, y: number) =>
  data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3).join();

/** Reads a picture back by the colour at the middle of each cell. */
function cellsIn(image: Image, cell: number, states = 2, theme: Theme = 'light'): Pattern {
  const inks = paletteOf(theme, worldOf('o!', `/2/${states}`).rule)
    .slice(ALIVE)
    .map(String);
  const cells: Cell[] = [];
  for (let y = 0; y < image.height / cell; y++) {
    for (let x = 0; x < image.width / cell; x++) {
      cells.push([x, y, inks.indexOf(colourAt(image, x * cell + (cell >> 1), y * cell + (cell >> 1))) + 1]);
    }
  }
  return fromCells(cells);
}

const sameShape = (a: Pattern, b: Pattern) => moveTo(a, 0n, 0n).equals(moveTo(b, 0n, 0n));

describe('a still picture', () => {
  test.each([1, 3, 8])('a PNG at %d pixels a cell holds the cells', (cell) => {
    const world = evolve(worldOf('r-pentomino'), 150n);
    expect(sameShape(cellsIn(png(world, { cell }), cell), world.pattern)).toBe(true);
    expect(sameShape(cellsIn(png(world, { cell, theme: 'dark' }), cell, 2, 'dark'), world.pattern)).toBe(true);
  });

  test('each state of a Generations rule has its own colour', () => {
    const soup = randomSoup({ seed: 1n, width: 20, height: 20, density: 0.5 });
    const world = evolve({ ...worldOf('o!', '345/2/8'), pattern: soup }, 12n);
    expect(world.pattern.highestState).toBe(7);
    expect(sameShape(cellsIn(png(world, { cell: 2 }), 2, 8), world.pattern)).toBe(true);
  });

  test('256 states fit a GIF', () => {
    const world = { ...worldOf('o!', '/2/256'), pattern: fromCells([[0, 0, 255]]) };
    expect(cellsIn(framesOf(gif(world, { frames: 1, cell: 1 }))[0], 1, 256).population).toBe(1n);
  });

  test('a small board is shown whole, with its surroundings in another colour', () => {
    const image = png(worldOf('glider', 'B3/S23:T30,20'), { cell: 1 });
    expect([image.width, image.height]).toEqual([34, 24]);
    expect(colourAt(image, 1, 1)).not.toBe(colourAt(image, 2, 2));
    expect(png(worldOf('glider', 'B3/S23:T100000,100000'), { cell: 1 }).width).toBe(7);
  });

  test('a pattern of any size is zoomed out until all of it shows', () => {
    const far = 2n ** 200n;
    const image = png(sceneOf(['block', 0, 0], ['block', far, 0], ['block', 0, -far]));
    expect(Math.max(image.width, image.height)).toBeLessThanOrEqual(2048);
    expect(cellsIn(image, 1).population).toBe(3n);
  });

  test('an empty world is an empty picture', () => {
    expect(cellsIn(png(evolve(worldOf('diehard'), 130n)), 1).isEmpty).toBe(true);
  });

  test('an SVG holds the cells', () => {
    const world = evolve(worldOf('acorn'), 50n);
    const cells = [...svg(world).matchAll(/M(\d+) (\d+)\.5h(\d+)/g)].flatMap(([, x, y, length]) =>
      Array.from({ length: Number(length) }, (_, i): Cell => [Number(x) + i, Number(y)]),
    );
    expect(sameShape(fromCells(cells), world.pattern)).toBe(true);
  });

  test("an SVG's title stays text", () => {
    expect(svg(worldOf('glider'), { title: '</title><script>"&\0\ud800é' })).toContain(
      '<title>&#60;/title&#62;&#60;script&#62;&#34;&#38;  é</title>',
    );
  });
});

describe('an animation', () => {
  test('every frame holds all the cells of its generation, in place', () => {
    const world = worldOf('r-pentomino');
    const frames = framesOf(gif(world, { frames: 20, step: 15n, cell: 2 })).map((frame) => cellsIn(frame, 2));
    const { x, y } = frames[0].bounds ?? { x: 0n, y: 0n };
    const placed = { ...world, pattern: moveTo(world.pattern, x, y) };
    expect(frames.map((cells, frame) => cells.equals(evolve(placed, 15n * BigInt(frame)).pattern))).toEqual(
      Array(20).fill(true),
    );
  });

  test.each([
    ['block', undefined, 1],
    ['pulsar', undefined, 3],
    ['glider', undefined, 4],
    ['copperhead', undefined, 10],
    ['queen-bee-shuttle', 4n, 15],
    ['60p312', undefined, 312],
    ['r-pentomino', undefined, 120],
    ['10-cell-row', undefined, 120],
  ])('%s with step %s has %d frames by default', (name, step, frames) => {
    const reader = gif(worldOf(name), { step, cell: 1 });
    expect([reader.numFrames(), reader.loopCount()]).toEqual([frames, 0]);
  });

  test('the camera follows a ship, so that its loop has no jump', () => {
    const world = worldOf('2-engine-cordership');
    const frames = framesOf(gif(world, { cell: 1 })).map((frame) => cellsIn(frame, 1));
    frames.forEach((cells, frame) => {
      expect(sameShape(cells, evolve(world, BigInt(frame)).pattern)).toBe(true);
    });
    const next = evolve({ ...world, pattern: frames[95] }, 1n).pattern.bounds;
    const first = frames[0].bounds;
    expect(Math.hypot(Number(next?.x) - Number(first?.x), Number(next?.y) - Number(first?.y))).toBeLessThan(2);
  });

  test('a loop with more generations than a GIF has frames is sampled', () => {
    const world = worldOf('glider', 'B3/S23:T20,21');
    expect(gif(world, { cell: 1 }).numFrames()).toBe(1000);
    expect(gif(world, { cell: 1, step: 1n }).numFrames()).toBe(120);
  });

  test('a pattern so vast that no motion would show has one frame', () => {
    expect(gif(evolve(worldOf('gosper-glider-gun'), 2n ** 100n)).numFrames()).toBe(1);
  });

  test('fps sets the delay', () => {
    expect(gif(worldOf('blinker'), { fps: 25 }).frameInfo(1).delay).toBe(4);
  });
});

describe('limits', () => {
  test.each<[Options, RegExp]>([
    [{ cell: 100 }, /3600 × 900 pixels, past the limit of 2048 a side/],
    [{ cell: 50, frames: 1000 }, /1000 frames are past the limit of 134,217,728 pixels/],
    [{ cell: 4, frames: 1000, step: 1000n }, /past the limit/],
    [{ frames: 1001 }, /`frames` is 1001.*limit of 1000/],
    [{ fps: 0 }, /`fps` is 0/],
  ])('%o is refused', (options, message) => {
    expect(() => gif(worldOf('gosper-glider-gun'), options)).toThrow(message);
  });

  test('a margin gives way to a limit', () => {
    expect(png(worldOf('block'), { cell: 1024 }).width).toBe(2048);
  });

  test('out of time is an error that names the remedy', () => {
    expect(() => gif(worldOf('acorn'), { milliseconds: 0 })).toThrow(
      expect.objectContaining({ code: 'timeout', message: expect.stringContaining('fewer `frames`') }),
    );
  });
});

describe('colours', () => {
  const ruleFile = (colours) =>
    `@RULE Mine\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@COLORS\n${colours}`;
  /** The background, and then states 1 to 3. */
  const coloursOf = (colours, theme) => {
    const image = png(readPattern('ABC!', { ruleFile: ruleFile(colours) }).world, { cell: 4, theme });
    return [1, 2, 3, 4].map((x) => colourAt(image, 4 * x, 8));
  };

  test("a rule file's own stand as they are if it colours the background", () => {
    const expected = ['48,48,48', '50,50,50', '255,255,255', '255,128,0'];
    expect(coloursOf('0 48 48 48\n1 50 50 50\n2 255 255 255\n3 255 128 0', 'light')).toEqual(expected);
  });

  test('otherwise one that would be lost in the theme is moved, and states without one differ', () => {
    expect(coloursOf('2 255 255 255', 'dark')[2]).toBe('255,255,255');
    expect(coloursOf('2 255 255 255', 'light')[2]).toBe('116,131,137');
    expect(new Set(coloursOf('', 'light')).size).toBe(4);
  });
});

describe('hexagons', () => {
  // A cell in state 2, with its six neighbours in state 1.
  const flower = worldOf('2A$ABA$.2A!', '34/2/3H');
  const [alive, dying] = paletteOf('light', flower.rule).slice(ALIVE).map(String);

  test.each([0n, -7n])('the six neighbours lie evenly round a cell, from row %d', (y) => {
    const image = png({ ...flower, pattern: moveTo(flower.pattern, 3n, y) }, { shape: 'hexagons', cell: 40 });
    const pixels = Array.from({ length: image.width * image.height }, (_, at) => [
      at % image.width,
      Math.floor(at / image.width),
    ]);
    const centre = pixels.filter(([x, y]) => colourAt(image, x, y) === dying);
    const [midX, midY] = [0, 1].map((axis) => centre.reduce((sum, pixel) => sum + pixel[axis], 0) / centre.length);
    const around = [0, 1, 2, 3, 4, 5].map((sixth) => (sixth * Math.PI) / 3);
    const seen = around.map((angle) =>
      colourAt(image, Math.round(midX + 40 * Math.cos(angle)), Math.round(midY + 40 * Math.sin(angle))),
    );
    expect(seen).toEqual(new Array(6).fill(alive));
    expect(pixels.filter(([x, y]) => colourAt(image, x, y) === alive).length / centre.length).toBeCloseTo(6, 0);
  });

  test('an SVG has an outline for each cell, and a GIF loops', () => {
    expect(/fill="#17313b"[^>]* d="([^"]*)"/.exec(svg(flower, { shape: 'hexagons' }))?.[1].match(/z/g)).toHaveLength(6);
    expect(svg(flower, { shape: 'hexagons', cell: 2 })).toContain('stroke="#17313b"');
    expect(gif(worldOf('hexagonal-p48'), { shape: 'hexagons' }).numFrames()).toBe(48);
  });

  test('a square rule is refused', () => {
    expect(() => png(worldOf('glider'), { shape: 'hexagons' })).toThrow('has squares for cells');
  });
});

describe('triangles', () => {
  const alive = String(paletteOf('light', worldOf('o!').rule)[ALIVE]);
  const rowsOf = (image) =>
    Array.from({ length: image.height }, (_, y) => {
      return Array.from({ length: image.width }, (_, x) => colourAt(image, x, y)).filter((each) => each === alive)
        .length;
    }).filter(Boolean);

  test.each([
    ['B4/S4L', 0, 0, 'down'],
    ['B4/S4L', -3, 2, 'up'],
    ['B4/S4L:T6,8', 1, 1, 'down'],
    ['R1,C2,S4,B4,NL', 0, -1, 'up'],
    ['R1,C2,S4,B4,NL:T6,8', 0, 0, 'up'],
  ])('under %s the one at (%d, %d) is equilateral and points %s', (rule, x, y, way) => {
    const rows = rowsOf(png({ ...worldOf('o!', rule), pattern: fromCells([[x, y]]) }, { cell: 40 }));
    const base = way === 'down' ? rows[0] : rows.at(-1);
    expect(base).toBeGreaterThan(74);
    expect(rows.length / base).toBeCloseTo(Math.sqrt(3) / 2, 1);
  });

  test('an SVG has an outline for each, and a GIF follows a ship without turning it over', () => {
    const ship = worldOf('bo$4o$3o!', 'B4/S456L');
    expect(/fill="#17313b"[^>]* d="([^"]*)"/.exec(svg(ship))?.[1].match(/z/g)).toHaveLength(8);
    const tops = framesOf(gif(ship)).map((frame) => rowsOf(frame)[0]);
    const stills = tops.map((_, by) => rowsOf(png(evolve(ship, BigInt(by)), { cell: 40 }))[0]);
    expect(tops.map((top) => top > 20)).toEqual(stills.map((top) => top > 20));
  });

  test.each([{ size: { width: 90, height: 301 } }, { size: { width: 30, height: 30 } }, {}])('fit %j', (options) => {
    const { width, height } = png(worldOf('o99$o!', 'B4/S4L'), options);
    expect(options.size ? { width, height } : height <= 600).toEqual(options.size ?? true);
  });
});
