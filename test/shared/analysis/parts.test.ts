import { describe, expect, it } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { Evolver } from '../../../shared/analysis/evolver.ts';
import { divide } from '../../../shared/analysis/parts/division.ts';
import { rewindGliders } from '../../../shared/analysis/synthesis.ts';
import { evolve } from '../../../shared/engine/create-universe.ts';
import * as library from '../../../shared/index.ts';
import { overlay } from '../../../shared/pattern/algebra.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { moveTo, orient } from '../../../shared/pattern/geometry.ts';
import { sceneOf, worldOf } from './worlds.ts';

const GLIDER = 'bo$2bo$3o!';
const BLOCK = '2o$2o!';
const BLINKER = '3o!';
const TWO_GLIDERS = '2bo$obo$b2o$4b2o$4bobo$4bo!';

const withParts = (world, wanted = {}, budget = {}) => analyze(world, budget, { parts: true, ...wanted });
const kindsOf = (world) => withParts(world).parts.map(({ kind }) => kind);
const synthesisOf = (world) => analyze(world, {}, { synthesis: true, work: 1 }).synthesis;

/** The bounds of the parts, which must be proved to keep apart for ever. */
function boundsOfParts(world) {
  const { shares, cut } = divide(world, new Evolver({}));
  expect(cut).toBeUndefined();
  return shares.map(({ bounds }) => bounds);
}

function randomFrom(seed) {
  let state = seed * 2654435761;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Objects in random phases and orientations, each in its own square of a 4 × 4 grid. */
function scatter(seeds, random, pitch) {
  const squares = [...Array(16).keys()];
  return seeds.map((seed) => {
    const [square] = squares.splice(random(squares.length), 1);
    const cells = orient(evolve(worldOf(seed), BigInt(random(4))).pattern, { flipX: !random(2), flipY: !random(2) });
    const [x, y] = [square % 4, square >> 2].map((at) => BigInt(at * pitch + random(pitch - 5)));
    return { ...worldOf(seed), pattern: moveTo(cells, x, y) };
  });
}

const WIDTH = 4096;
const keyOf = ([x, y]) => (y + WIDTH / 2) * WIDTH + x + WIDTH / 2;
const offsets = (reach) =>
  [...Array((2 * reach + 1) ** 2).keys()].map(
    (at) => (Math.floor(at / (2 * reach + 1)) - reach) * WIDTH + (at % (2 * reach + 1)) - reach,
  );
const [AROUND, WITHIN_TWO] = [offsets(1).filter(Boolean), offsets(2).filter((offset) => offset > 0)];

/** One generation of Life, in which each cell holds the label of a parent. */
function naiveStep(cells) {
  const seen = new Map();
  for (const [key, label] of cells)
    for (const by of AROUND) seen.set(key + by, [(seen.get(key + by)?.[0] ?? 0) + 1, label]);
  const next = new Map();
  for (const [key, [count, label]] of seen) if (count === 3 || (count === 2 && cells.has(key))) next.set(key, label);
  return next;
}

/** The bounds of the groups of cells whose descendants come within two cells of each other. */
function naiveParts({ pattern }, generations) {
  const seed = toCells(pattern);
  let groups = seed.map((_, at) => at);
  let cells = new Map(seed.map((cell, at) => [keyOf(cell), at]));
  for (let time = 0; time < generations && groups.some(Boolean); time++, cells = naiveStep(cells)) {
    for (const [key, label] of cells) {
      for (const by of WITHIN_TWO) {
        const [own, other] = [groups[label], groups[cells.get(key + by) ?? label]];
        if (own !== other)
          groups = groups.map((group) => (group === Math.max(own, other) ? Math.min(own, other) : group));
      }
    }
  }
  return [...new Set(groups)].map((group) => fromCells(seed.filter((_, at) => groups[at] === group)).bounds);
}

describe('window', () => {
  it('analyzes only the cells inside it, at the generation asked for', async () => {
    const scene = sceneOf([BLOCK, 0, 0], [GLIDER, 10, 10]);
    expect(library.analyze(scene, { window: '8,8,10,10' })).toMatchObject({ kind: 'spaceship', name: 'glider' });
    const fields = { seed: library.writePattern(scene, 'rle').text, generations: 40, window: '0,0,15,15' };
    expect(JSON.parse((await library.perform('analyze', fields)).body)).toMatchObject({
      name: 'block',
      settledAt: '40',
    });
    expect(library.analyze(scene, { window: '50,50,1,1', parts: true })).toMatchObject({ kind: 'dies', parts: [] });
  });
});

describe('parts', () => {
  it('gives each its bounds and its analysis, in reading order', () => {
    const { parts, apartUntil, incomplete } = library.analyze(sceneOf([BLINKER, 9, 0], [BLOCK, 0, 1], [GLIDER, 5, 9]), {
      parts: true,
    });
    expect(parts).toMatchObject([
      { bounds: { x: '9', y: '0', width: '3', height: '1' }, kind: 'oscillator', period: '2', name: 'blinker' },
      { bounds: { x: '0', y: '1' }, kind: 'still-life', apgcode: 'xs4_33' },
      { bounds: { x: '5', y: '9' }, kind: 'spaceship', speed: 'c/4 diagonal' },
    ]);
    expect([apartUntil, incomplete]).toEqual([undefined, undefined]);
  });

  it.each([...Array(10).keys()])('agrees with a naive run of scene %i', (seed) => {
    const objects = scatter([GLIDER, GLIDER, BLOCK, BLINKER, 'xq4_6frc', 'xp2_7e'], randomFrom(seed + 1), 9);
    const world = { ...objects[0], pattern: objects.map(({ pattern }) => pattern).reduce(overlay) };
    expect(boundsOfParts(world)).toEqual(naiveParts(world, 300));
  });

  it('tells a hit from a miss, however late it comes', () => {
    const far = 10n ** 5n;
    expect(boundsOfParts(sceneOf([GLIDER, 0, 0], [BLOCK, far, far]))).toHaveLength(1);
    expect(kindsOf(sceneOf([GLIDER, 0, 0], [BLOCK, far + 9n, far]))).toEqual(['spaceship', 'still-life']);
    expect(kindsOf(sceneOf([GLIDER, 2n ** 80n, 0], [GLIDER, 2n ** 80n + 9n, 9]))).toEqual(['spaceship', 'spaceship']);
  });

  it('keeps a gun whole, and apart from what its stream misses', () => {
    expect(kindsOf(sceneOf(['gosper-glider-gun', 0, 0], [BLINKER, 0, 14]))).toEqual(['grows', 'oscillator']);
    expect(boundsOfParts(sceneOf(['gosper-glider-gun', 0, 0], [BLOCK, 514, 500]))).toHaveLength(1);
  });

  it('proves that a piece that has died meets nothing', () => {
    expect(boundsOfParts(sceneOf(['o!', 0, -90], ['r-pentomino', 0, 0]))).toHaveLength(2);
  });

  it('joins what meets across the edge of a torus, but not across that of a plane', () => {
    const { pattern } = sceneOf([BLOCK, -10, 0], [BLOCK, 7, 0], [BLOCK, -2, 0]);
    expect(kindsOf({ ...worldOf(BLOCK, 'B3/S23:T20,20'), pattern })).toHaveLength(2);
    expect(kindsOf({ ...worldOf(BLOCK, 'B3/S23:P20,20'), pattern })).toHaveLength(3);
  });

  it('keeps the states of a Generations rule', () => {
    const { parts } = withParts(worldOf('2A8.2B$2B8.2A!', '/2/3'));
    expect(parts.map(({ displacement }) => displacement.y)).toEqual(['-1', '1']);
  });

  it('divides a large collection, and wakes a piece that a glider hits', () => {
    const pulsar = worldOf('pulsar');
    const copies = [...Array(400).keys()].map((at) =>
      moveTo(pulsar.pattern, BigInt(20 * (at % 20)), BigInt(20 * Math.floor(at / 20))),
    );
    const collection = copies.reduce(overlay);
    expect(withParts({ ...pulsar, pattern: collection }).parts.map(({ name }) => name)).toEqual(
      copies.map(() => 'pulsar'),
    );
    // They meet long after the snapshots that the guess is made from.
    const { pattern } = sceneOf([GLIDER, -300, -400], [BLOCK, -97, -200]);
    expect(boundsOfParts({ ...pulsar, pattern: overlay(collection, pattern) })).toHaveLength(401);
  });

  it('says how far the parts were seen to keep apart when time runs out', () => {
    const signal = { aborted: false };
    const onProgress = (generation) => {
      signal.aborted ||= generation >= 10n;
    };
    const found = withParts(sceneOf(['r-pentomino', 0, 0], [BLOCK, 50, 0]), {}, { signal, onProgress });
    expect(found).toMatchObject({ incomplete: 'timeout', apartUntil: '9', parts: [{ kind: 'unknown' }, {}] });
  });

  it('leaves the list out for a seed that is too wide to list', () => {
    const found = withParts(sceneOf([BLOCK, 0, 0], [BLOCK, 2n ** 60n, 0]));
    expect([found.kind, found.parts, found.incomplete]).toEqual(['still-life', undefined, 'effort']);
  });
});

describe('synthesis', () => {
  it('counts the gliders of each synthesis in a file', () => {
    const { synthesis, parts } = withParts(sceneOf([TWO_GLIDERS, 0, 0], [BLOCK, 40, 0], [TWO_GLIDERS, 80, 0]), {
      synthesis: true,
    });
    expect(synthesis.gliders).toBe(4);
    expect(parts.map((part) => part.synthesis)).toEqual([2, 0, 2].map((gliders) => ({ gliders, rewindable: true })));
  });

  it('finds an obstacle however far behind it lies', () => {
    const far = 10n ** 9n;
    expect(synthesisOf(sceneOf([GLIDER, 0, 0], [BLOCK, -far, -far]))).toEqual({ gliders: 1, rewindable: false });
    expect(synthesisOf(sceneOf([GLIDER, 0, 0], [BLOCK, 9n - far, -far]))).toEqual({ gliders: 1, rewindable: true });
  });

  it('rewinds other ships too, though they are about to hit the rest', () => {
    const [eastward, westward] = ['o2bo$4bo$o3bo$b4o!', 'bo2bo$o$o3bo$4o!'];
    expect(synthesisOf(sceneOf([GLIDER, 0, -30], [eastward, 0, 0], [BLOCK, 30, 1]))).toEqual({
      gliders: 1,
      rewindable: true,
    });
    expect(synthesisOf(sceneOf([GLIDER, 0, -30], [westward, 0, 0], [BLOCK, 30, 1])).rewindable).toBe(false);
  });

  it('needs a past for the rest, an endless board and a rule with gliders', () => {
    expect(synthesisOf(sceneOf([GLIDER, 0, 0], ['2o$o!', 20, 20])).rewindable).toBe(false);
    expect(synthesisOf(worldOf(GLIDER, 'B3/S23:T20,20')).rewindable).toBe(false);
    expect(synthesisOf(worldOf(GLIDER, 'B36/S23')).gliders).toBe(1);
    expect(synthesisOf(worldOf(GLIDER, 'B3/S2')).gliders).toBe(0);
  });

  it('is rewindable just when a naive run from far back arrives at the seed', () => {
    const back = 200n;
    const verdicts = [...Array(24).keys()].map((seed) => {
      const objects = scatter([GLIDER, GLIDER, GLIDER, BLINKER], randomFrom(seed + 100), 9);
      const world = { ...objects[0], pattern: objects.map(({ pattern }) => pattern).reduce(overlay) };
      const earlier = objects
        .map((object) => {
          const [now, then] = [object.pattern.bounds, evolve(object, back).pattern.bounds];
          return moveTo(object.pattern, 2n * now.x - then.x, 2n * now.y - then.y);
        })
        .reduce(overlay);
      let cells = new Map(toCells(earlier).map((cell) => [keyOf(cell), 0]));
      for (let time = 0; time < back; time++) cells = naiveStep(cells);
      const arrives = `${[...cells.keys()].sort()}` === `${toCells(world.pattern).map(keyOf).sort()}`;
      expect(synthesisOf(world), `scene ${seed}`).toEqual({ gliders: 3, rewindable: arrives });
      if (arrives) expect(rewindGliders(world, back, new Evolver({})).equals(earlier)).toBe(true);
      return arrives;
    });
    expect(new Set(verdicts).size).toBe(2);
  });

  it('rewinds by any number of generations, up to the first obstacle', () => {
    const rewound = (world, by) => ({ ...world, pattern: rewindGliders(world, by, new Evolver({})) });
    const world = sceneOf([TWO_GLIDERS, 0, 0], [BLINKER, 40, 0]);
    for (const by of [1n, 7n, 10n ** 30n + 1n])
      expect(evolve(rewound(world, by), by).pattern.equals(world.pattern)).toBe(true);
    const blocked = sceneOf([GLIDER, 0, 0], [BLOCK, -20, -20]);
    expect(evolve(rewound(blocked, 60n), 60n).pattern.equals(blocked.pattern)).toBe(true);
    expect(() => rewound(blocked, 200n)).toThrow(/at most \d+/);
    expect(() => rewound(worldOf(BLOCK), 1n)).toThrow('no gliders');
  });
});
