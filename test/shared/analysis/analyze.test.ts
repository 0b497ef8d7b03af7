import { describe, expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { overlay } from '../../../shared/pattern/algebra.ts';
import { randomSoup } from '../../../shared/pattern/soup.ts';
import { sceneOf, worldOf } from './worlds.ts';

const soup = (seed: number, side: number, rule = 'B3/S23') => {
  const world = worldOf('o!', rule);
  return { ...world, pattern: randomSoup({ seed: BigInt(seed), width: side, height: side, density: 0.5 }) };
};

/** The sum of 24 generations' populations. It is the same from any phase of an object whose period divides 24. */
const cellsOverTime = (world) =>
  Array.from({ length: 24 }, (_, by) => Number(evolve(world, BigInt(by)).pattern.population)).reduce((a, b) => a + b);

describe('a seed that is periodic', () => {
  test('a block is a still life', () => {
    expect(analyze(worldOf('block'))).toEqual({
      kind: 'still-life',
      settledAt: '0',
      period: '1',
      population: '4',
      apgcode: 'xs4_33',
      name: 'block',
      census: [{ apgcode: 'xs4_33', name: 'block', count: 1 }],
    });
  });

  test('a glider is a spaceship', () => {
    expect(analyze(worldOf('glider'))).toMatchObject({
      kind: 'spaceship',
      period: '4',
      apgcode: 'xq4_153',
      displacement: { x: '1', y: '1' },
      speed: 'c/4 diagonal',
    });
  });

  test.each([
    ['pulsar', 'xp3_co9nas0san9oczgoldlo0oldlogz1047210127401'],
    ['pentadecathlon', 'xp15_4r4z4r4'],
    ['lwss', 'xq4_6frc'],
    ['beacon', 'xp2_318c'],
  ])('%s has its Catagolue code in any phase', (name, apgcode) => {
    for (const phase of [0n, 1n, 2n]) expect(analyze(evolve(worldOf(name), phase)).apgcode).toBe(apgcode);
  });

  test('several oscillators have the least common multiple of their periods', () => {
    const scene = sceneOf(['fumarole', 0, 0], ['twin-bees-shuttle', 0, 60], ['pulsar', 60, 0]);
    expect(analyze(scene)).toMatchObject({ kind: 'oscillator', period: `${5 * 46 * 3}` });
  });

  test('an object too large to spell has a short code', () => {
    const far = sceneOf(['blinker', 0, 0], ['blinker', 10n ** 30n, 0]);
    expect(analyze(far)).toMatchObject({ kind: 'oscillator', period: '2', apgcode: 'ov_p2' });
  });
});

describe('a seed that changes', () => {
  test('the R-pentomino settles as LifeWiki says', () => {
    expect(analyze(worldOf('r-pentomino'))).toEqual({
      kind: 'settles',
      settledAt: '1103',
      period: '2',
      population: '116',
      census: [
        { apgcode: 'xs4_33', name: 'block', count: 8 },
        { apgcode: 'xq4_153', name: 'glider', count: 6 },
        { apgcode: 'xs6_696', name: 'beehive', count: 4 },
        { apgcode: 'xp2_7', name: 'blinker', count: 4 },
        { apgcode: 'xs5_253', name: 'boat', count: 1 },
        { apgcode: 'xs7_2596', name: 'loaf', count: 1 },
        { apgcode: 'xs6_356', name: 'ship', count: 1 },
      ],
    });
  });

  test('diehard dies, and an empty seed is dead already', () => {
    expect(analyze(worldOf('diehard'))).toEqual({ kind: 'dies', settledAt: '130', population: '0' });
    expect(analyze(worldOf('x = 0, y = 0\n!'))).toEqual({ kind: 'dies', settledAt: '0', population: '0' });
  });

  test('generations are absolute', () => {
    expect(analyze(evolve(worldOf('r-pentomino'), 1000n)).settledAt).toBe('1103');
    expect(analyze(evolve(worldOf('r-pentomino'), 2n ** 60n))).toMatchObject({
      settledAt: `${2n ** 60n}`,
      population: '116',
    });
  });

  test('ships that fly apart are settled from the start', () => {
    const found = analyze(sceneOf(['glider', 20, 20], ['lwss', 0, 0]));
    expect(found).toMatchObject({ kind: 'settles', settledAt: '0', period: '4' });
  });

  test('a collision a billion generations away is foreseen', () => {
    const crash = (distance: number) => analyze(sceneOf(['glider', 0, 0], ['block', distance, distance]));
    const near = crash(10);
    expect(near.settledAt).not.toBe('0');
    expect(crash(250_000_010)).toEqual({ ...near, settledAt: `${Number(near.settledAt) + 1e9}` });
  });

  test('a near miss a billion generations away is no collision', () => {
    const found = analyze(sceneOf(['glider', 0, 0], ['block', 250_000_008, 250_000_000]));
    expect(found).toMatchObject({ kind: 'settles', settledAt: '0' });
  });

  test('a ship that brushes an object and harms neither delays settling', () => {
    const [ship, oscillator] = [sceneOf(['mwss', 0, 0]), sceneOf(['pentadecathlon', -100, -6])];
    const both = sceneOf(['mwss', 0, 0], ['pentadecathlon', -100, -6]);
    const isUntouched = (by: bigint) =>
      evolve(both, by).pattern.equals(overlay(evolve(ship, by).pattern, evolve(oscillator, by).pattern));
    expect([0n, 200n, 201n, 400n].map(isUntouched)).toEqual([true, false, true, true]);
    expect(analyze(both)).toMatchObject({ kind: 'settles', settledAt: '201' });
  });
});

describe('growth', () => {
  test('the Gosper gun grows with period 30', () => {
    expect(analyze(worldOf('gosper-glider-gun'))).toEqual({
      kind: 'grows',
      mechanism: 'gun',
      form: 'gun',
      period: '30',
      settledAt: '0',
      population: '36',
    });
  });

  test('a puffer has its speed', () => {
    const found = analyze(worldOf('blinker-puffer'));
    expect(found).toMatchObject({ kind: 'grows', mechanism: 'puffer', period: '8', speed: 'c/2 orthogonal' });
  });

  test('a gun whose gliders are eaten far away does not grow', () => {
    const found = analyze(sceneOf(['gosper-glider-gun', 0, 0], ['2o$obo$2bo$2b2o!', 2014, 2000]));
    expect(found).toMatchObject({ kind: 'settles', period: '30' });
  });

  test('two guns have a common period', () => {
    const found = analyze(sceneOf(['gosper-glider-gun', 100, 100], ['simkin-glider-gun', 0, 0]));
    expect(found).toMatchObject({ kind: 'grows', mechanism: 'gun', period: '120' });
  });
});

describe('other rules and grids', () => {
  test('a glider on a torus is an oscillator', () => {
    expect(analyze(worldOf('glider', 'B3/S23:T100,99'))).toEqual({
      kind: 'oscillator',
      settledAt: '0',
      period: '39600',
      population: '5',
    });
  });

  test('a glider that meets a wall becomes a block', () => {
    expect(analyze(worldOf('glider', 'B3/S23:P20,20'))).toMatchObject({
      kind: 'settles',
      period: '1',
      population: '4',
    });
  });

  test('objects that keep off the edges have a census', () => {
    expect(analyze(worldOf('10-cell-row', 'B3/S23:P25,25'))).toMatchObject({
      settledAt: '2',
      period: '15',
      census: [{ name: 'pentadecathlon', count: 1 }],
    });
  });

  test('an object across the seams of a torus counts once', () => {
    const corners = sceneOf(['o!', -8, -8], ['o!', 7, -8], ['o!', -8, 7], ['o!', 7, 7], ['blinker', 0, 0]).pattern;
    expect(analyze({ ...worldOf('o!', 'B3/S23:T16,16'), pattern: corners }).census).toEqual([
      { apgcode: 'xp2_7', name: 'blinker', count: 1 },
      { apgcode: 'xs4_33', name: 'block', count: 1 },
    ]);
  });

  test('a ship flies along a tube', () => {
    expect(analyze(worldOf('lwss', 'B3/S23:T0,12'))).toMatchObject({ kind: 'spaceship', speed: 'c/2 orthogonal' });
  });

  test('Generations has periods and codes', () => {
    expect(analyze(worldOf('brians-brain-ship'))).toEqual({
      kind: 'spaceship',
      settledAt: '0',
      period: '1',
      population: '4',
      displacement: { x: '1', y: '0' },
      speed: 'c orthogonal',
      apgcode: 'xq1_03_3',
      census: [{ apgcode: 'xq1_03_3', count: 1 }],
    });
  });

  test.each(['B3/S23:T8,8', 'B3/S23:K7*,9', 'B36/S23:P8,8', '345/2/4:T6,6', 'B013/S2:T6,6', 'B2/S34H:T8,8'])(
    'soups under %s settle when they first repeat',
    (rule) => {
      for (let seed = 0; seed < 8; seed++) {
        const start = soup(seed, 3, rule);
        const found = analyze(start);
        const beat = rule.startsWith('B0') ? 2 : 1;
        const history = [start];
        const earlier = (index: number) =>
          history.findIndex(({ pattern }, at) => (index - at) % beat === 0 && pattern.equals(history[index].pattern));
        while (earlier(history.length - 1) === history.length - 1)
          history.push(evolve(history[history.length - 1], 1n));
        const first = earlier(history.length - 1);
        expect(found.settledAt).toBe(`${first}`);
        const isDead = history.slice(first).every(({ pattern }) => pattern.isEmpty);
        expect([found.kind === 'dies', found.period]).toEqual([
          isDead,
          isDead ? undefined : `${history.length - 1 - first}`,
        ]);
      }
    },
  );

  test.each(['B3/S23', 'B36/S125', 'B2/S34H', 'B2-a/S12', 'B3/S013V', 'B0123478/S01234678', 'B01356/S012345'])(
    'the census of a soup under %s accounts for every cell',
    (rule) => {
      for (let seed = 0; seed < 6; seed++) {
        const { kind, census = [], settledAt } = analyze(soup(seed, 6, rule));
        expect(kind).not.toBe('unknown');
        for (const { apgcode } of census) {
          expect(analyze(worldOf(apgcode, rule)).census).toEqual([expect.objectContaining({ apgcode, count: 1 })]);
        }
        const inObjects = census.reduce(
          (sum, { apgcode, count }) => sum + count * cellsOverTime(worldOf(apgcode, rule)),
          0,
        );
        expect(inObjects).toBe(cellsOverTime(evolve(soup(seed, 6, rule), BigInt(settledAt as string))));
      }
    },
  );
});

describe('budgets', () => {
  test('out of time is unknown', () => {
    expect(analyze(worldOf('lidka'), { milliseconds: 0 })).toEqual({
      kind: 'unknown',
      reason: 'timeout',
      reached: '0',
    });
  });

  test('out of memory is unknown', () => {
    for (const memoryBytes of [2 ** 16, 2 ** 23]) {
      expect(analyze(worldOf('persian-rug'), { memoryBytes })).toMatchObject({ kind: 'unknown', reason: 'memory' });
    }
  });

  test('with no limit it ends by itself, and reports progress on the way', () => {
    const reports: bigint[] = [];
    const found = analyze(worldOf('max'), { onProgress: (generation) => reports.push(generation) });
    expect(found).toEqual({ kind: 'unknown', reason: 'effort', reached: `${reports.at(-1)}` });
  });
});
