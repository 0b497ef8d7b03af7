// HashLife's shortcut for streams of gliders, and its steps of any length.

import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createUniverse, evolve } from '../../../shared/engine/create-universe.ts';
import { forgetIdleMachines, Machine } from '../../../shared/engine/machine.ts';
import { perform } from '../../../shared/operations/perform.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { randomSoup } from '../../../shared/pattern/soup.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import { INFINITE_PLANE } from '../../../shared/rules/topology.ts';
import { hurryClock } from '../../support/budgets.ts';
import { naiveRun } from './oracle.ts';

/** Small streams are not worth taking apart, so this has a test's runs do it all the same. */
function takeAllApart() {
  const acquire = Machine.acquire.bind(Machine);
  vi.spyOn(Machine, 'acquire').mockImplementation((...given) => {
    const machine = acquire(...given);
    machine.core.creditPerSquare.value = -Infinity;
    return machine;
  });
}

afterEach(() => {
  vi.restoreAllMocks();
  forgetIdleMachines();
});

const RUNS = Number(process.env.ENGINE_RUNS ?? 12);
const HASHLIFE = { engine: 'hashlife' };
const { rule: LIFE } = parseRule('B3/S23');
const SOUTH_EAST = toCells(readSeed({ seed: 'bo$2bo$3o!' }).world.pattern);
const PHASES = [0, 1, 2, 3].map((phase) => naiveRun(SOUTH_EAST, LIFE, INFINITE_PLANE, 0, phase));

/** Gliders on one diagonal, `lane` cells east of the main one. They fly south-east, or north-west if `way` is −1. */
function stream({ lane, way, start, gaps }) {
  let along = start;
  return gaps.flatMap((gap) => {
    along += gap >> 2;
    return PHASES[gap & 3].map(([x, y]) => [along + lane + way * x, along + way * y]);
  });
}

const worldOf = (cells, rule = 'B3/S23') => ({ ...parseRule(rule), pattern: fromCells(cells), generation: 0n });
const expectSame = (a, b) => expect(a.pattern.equals(b.pattern)).toBe(true);
const gapsOf = (length) => fc.array(fc.integer({ min: 40, max: 260 }), { minLength: length, maxLength: length });

/** Streams that take turns to fly each way, with one of these distances between the first two. */
const streams = (distance, length) =>
  fc
    .record({
      distances: fc.tuple(distance, fc.integer({ min: 33, max: 200 })),
      gaps: fc.tuple(gapsOf(length), gapsOf(length), gapsOf(length >> 1)),
      lead: fc.integer({ min: 0, max: 500 }),
      corner: fc.tuple(fc.integer({ min: -300, max: 0 }), fc.integer({ min: -300, max: 0 })),
      isRising: fc.boolean(),
    })
    .map(({ distances: [first, second], gaps, lead, corner, isRising }) =>
      [
        ...stream({ lane: 0, way: 1, start: 0, gaps: gaps[0] }),
        // It starts ahead, so that the two do not meet before their headings are known.
        ...stream({ lane: first, way: -1, start: lead + (first < 12 ? 65 * length : 0), gaps: gaps[1] }),
        ...stream({ lane: first + second, way: 1, start: lead, gaps: gaps[2] }),
      ].map(([x, y]) => [(isRising ? -x : x) + corner[0], y + corner[1]]),
    );

const DISTANCES = {
  pass: fc.integer({ min: 33, max: 300 }),
  'pass within a lane of each other': fc.integer({ min: 12, max: 32 }),
  graze: fc.integer({ min: 5, max: 11 }),
  collide: fc.integer({ min: -4, max: 4 }),
};

describe.each(Object.entries(DISTANCES))('streams that %s', (_, distance) => {
  beforeEach(takeAllApart);

  test('run as the oracle says', () => {
    const property = fc.property(streams(distance, 4), fc.integer({ min: 512, max: 900 }), (cells, generations) => {
      const { pattern } = evolve(worldOf(cells), BigInt(generations), HASHLIFE);
      expect(toCells(pattern).join(' ')).toBe(naiveRun(cells, LIFE, INFINITE_PLANE, 0, generations).join(' '));
    });
    fc.assert(property, { seed: 4, numRuns: RUNS / 4 });
  });

  test.each(['B3/S23', 'B36/S23'])('run as on tiles when they are long, under %s', (rule) => {
    const property = fc.property(streams(distance, 30), fc.integer({ min: 2000, max: 9000 }), (cells, generations) => {
      const world = worldOf(cells, rule);
      expectSame(evolve(world, BigInt(generations), HASHLIFE), evolve(world, BigInt(generations), { engine: 'tiles' }));
    });
    fc.assert(property, { seed: 5, numRuns: RUNS });
  });
});

test('a glider that flies into the side of a stream, or a block on its lane, is not passed over', () => {
  takeAllApart();
  const others = fc.tuple(fc.integer({ min: 0, max: 900 }), fc.integer({ min: 200, max: 600 }), fc.boolean());
  const property = fc.property(gapsOf(30), gapsOf(30), others, (ahead, behind, [along, away, isBlock]) => {
    const block = [0, 1, 2, 3].map((at) => [2100 + along + (at & 1), 2100 + along + (at >> 1)]);
    const crossing = SOUTH_EAST.map(([x, y]) => [along + away + 1000 - x, along - away + 1000 + y]);
    const world = worldOf([
      ...stream({ lane: 0, way: 1, start: 0, gaps: ahead }),
      ...stream({ lane: 64, way: -1, start: 800, gaps: behind }),
      ...(isBlock ? block : crossing),
    ]);
    expectSame(evolve(world, 8192n, HASHLIFE), evolve(world, 8192n, { engine: 'tiles' }));
  });
  fc.assert(property, { seed: 6, numRuns: RUNS });
});

test('two gliders that graze each other are not passed over, wherever the border of a lane lies', () => {
  takeAllApart();
  for (let east = 0; east < 16; east++) {
    for (let lane = 4; lane < 11; lane++) {
      const cells = [
        ...stream({ lane: east, way: 1, start: 0, gaps: [0] }),
        ...stream({ lane: east + lane, way: -1, start: 400, gaps: [1] }),
      ];
      expectSame(evolve(worldOf(cells), 1024n, HASHLIFE), evolve(worldOf(cells), 1024n, { engine: 'tiles' }));
    }
  }
});

test('a diagonal line burns down, although each of its leaves looks as if it had moved', () => {
  takeAllApart();
  const line = Array.from({ length: 640 }, (_, at) => [at, at]);
  const world = worldOf([...line, ...stream({ lane: 64, way: -1, start: -100, gaps: new Array(30).fill(120) })]);
  expectSame(evolve(world, 256n, HASHLIFE), evolve(world, 256n, { engine: 'tiles' }));
});

describe('long opposed streams', () => {
  const [there, back] = fc.sample(fc.noBias(gapsOf(600)), { seed: 7, numRuns: 2 });
  const layers = (lane) => [
    stream({ lane: 0, way: 1, start: 0, gaps: there }),
    stream({ lane, way: -1, start: 0, gaps: back }),
  ];
  const worldAt = (lane, cells = 0n) => {
    const moved = (layer, by) => toCells(translate(fromCells(layer), by, by));
    return worldOf(layers(lane).flatMap((layer, at) => moved(layer, at === 0 ? cells : -cells)));
  };

  test('take a small part of the work when they have a lane between them', () => {
    // The engine reads the clock once for every so many squares.
    const workAt = (lane) => {
      const clock = vi.spyOn(performance, 'now').mockClear().mockReturnValue(0);
      expectSame(evolve(worldAt(lane), 2n ** 15n, HASHLIFE), worldAt(lane, 2n ** 13n));
      return clock.mock.calls.length;
    };
    expect(workAt(64)).toBeLessThan(workAt(14) / 2);
  });

  test('keep to a memory cap', () => {
    expectSame(evolve(worldAt(64), 2n ** 16n, { ...HASHLIFE, memoryBytes: 2 ** 21 }), worldAt(64, 2n ** 14n));
  });

  test('pause in the middle of a step, show a whole generation, and go on', () => {
    const universe = createUniverse(worldAt(64), HASHLIFE);
    let pauses = 0;
    while (!universe.advance(2n ** 14n - universe.generation, { milliseconds: 0 })) {
      if (pauses++ % 8 === 0) expectSame(universe.snapshot(), worldAt(64, universe.generation / 4n));
    }
    expect(pauses).toBeGreaterThan(20);
    expectSame(universe.snapshot(), worldAt(64, 2n ** 12n));
  });
});

test('two guns that fire past each other are counted exactly after 2^60 generations', () => {
  const gun = readSeed({ seed: 'gosper-glider-gun' }).world;
  const far = 2 ** 40;
  const cells = toCells(gun.pattern).flatMap(([x, y]) => [
    [x, y],
    [far + 300 - x, far - y],
  ]);
  const { population } = evolve(gun, 2n ** 60n).pattern;
  expect(evolve(worldOf(cells), 2n ** 60n).pattern.population).toBe(2n * population);
});

describe('a step', () => {
  const soupOf = (rule, side) => ({
    ...parseRule(rule),
    pattern: randomSoup({ seed: 3n, width: side, height: side, density: 0.4 }),
    generation: 0n,
  });

  test.each(['B3/S23', 'B013/S23', '23/3/3'])(
    'of any length gives what tiles give under %s, time after time',
    (rule) => {
      const property = fc.property(fc.integer({ min: 1, max: 300 }), (length) => {
        const [universe, reference] = [HASHLIFE, { engine: 'tiles' }].map((each) =>
          createUniverse(soupOf(rule, 20), each),
        );
        for (const by of [length, length, length + 1, length]) {
          for (const each of [universe, reference]) each.advance(BigInt(by));
          expectSame(universe.snapshot(), reference.snapshot());
        }
        for (const each of [universe, reference]) each.dispose();
      });
      fc.assert(property, { seed: 8, numRuns: RUNS / 2 });
    },
  );

  test('that takes too long is dropped for shorter ones, so that a run with a deadline gets somewhere', () => {
    const world = soupOf('B3/S23', 600);
    const universe = createUniverse(world, HASHLIFE);
    hurryClock(20);
    expect(universe.advance(2n ** 12n, { milliseconds: 3000 })).toBe(false);
    vi.restoreAllMocks();
    expect(universe.generation).toBeGreaterThan(0n);
    expectSame(universe.snapshot(), evolve(world, universe.generation, { engine: 'tiles' }));
  });

  test('is short enough for a request with little time to get further than one generation', async () => {
    hurryClock(3);
    const fields = { seed: 3, width: 600, height: 600, generations: 4096, format: 'none', timeout: 0.4 };
    const { body } = await perform('run', fields, HASHLIFE);
    expect(Number(JSON.parse(body).reached)).toBeGreaterThan(1);
  });

  test('that is half done gives way to a nearer target', () => {
    const world = soupOf('B3/S23', 300);
    const universe = createUniverse(world, HASHLIFE);
    for (let pause = 0; pause < 5; pause++) universe.advance(4096n, { milliseconds: 0 });
    expect(universe.generation).toBe(0n);
    universe.advance(37n);
    expectSame(universe.snapshot(), evolve(world, 37n, { engine: 'tiles' }));
  });
});
