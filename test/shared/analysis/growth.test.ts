import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { Evolver, limitMet } from '../../../shared/analysis/evolver.ts';
import { findProof } from '../../../shared/analysis/find-proof.ts';
import { cellsAfter } from '../../../shared/analysis/forecast.ts';
import { junctionsOf } from '../../../shared/analysis/junctions.ts';
import { findLongPeriod } from '../../../shared/analysis/period-hints.ts';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { readPattern } from '../../../shared/formats/read.ts';
import { overlay } from '../../../shared/pattern/algebra.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { orient, translate } from '../../../shared/pattern/geometry.ts';
import { worldOf } from './worlds.ts';

const between = (min, max) => fc.integer({ min, max });
const upTo = (length) => Array.from({ length }, (_, at) => at);

function tableWorld(states, neighbourhood, lines, cells) {
  const head = `@RULE Toy\n@TABLE\nn_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:none`;
  const { world } = readPattern(`x = 1, y = 1, rule = Toy\nA!\n${head}\n${lines.join('\n')}\n`);
  return { ...world, pattern: fromCells(cells) };
}

function proofOf(world, work) {
  try {
    return findProof(world, new Evolver({}), work);
  } catch (error) {
    expect(limitMet(error)).toBe('effort');
  }
}

/** A generation some times later than that of a proof, and the cells that it promises then. */
function promiseOf({ forecast, from }, times) {
  const strides = (times * from.generation) / forecast.stride + 1n;
  return { generation: forecast.start.generation + strides * forecast.stride, cells: cellsAfter(forecast, strides) };
}

describe('forms', () => {
  test.each([
    ['gosper-glider-gun', 'gun', 'gun', '30', undefined],
    ['blinker-puffer', 'puffer', 'puffer', '8', 'c/2 orthogonal'],
    ['glider-producing-switch-engine', 'puffer', 'puffer', '384', 'c/12 diagonal'],
    ['space-rake', 'rake', 'puffer', '20', 'c/2 orthogonal'],
    ['tubstretcher', 'wickstretcher', 'puffer', '4', 'c/4 diagonal'],
  ])('%s is a %s', (seed, form, mechanism, period, speed) => {
    const found = analyze(worldOf(seed));
    expect([found.form, found.mechanism, found.period, found.speed]).toEqual([form, mechanism, period, speed]);
  });

  const lineOf = (lines, ...cells) =>
    tableWorld(6, 'oneDimensional', ['var w={0,1,2,3,4,5}', 'var e={0,1,2,3,4,5}', ...lines], cells);

  test('an engine that repeats sooner than what it leaves is still the source', () => {
    // States 1 and 2 fly east in turn, and 1 leaves an oscillator that goes through 3, 4 and 5.
    const world = lineOf(['0,1,e,2', '0,2,e,1', '1,w,e,3', '2,w,e,0', '3,w,e,4', '4,w,e,5', '5,w,e,3'], [0, 0, 1]);
    expect(analyze(world)).toMatchObject({ form: 'puffer', period: '2', displacement: { x: '2', y: '0' } });
  });

  test('a gun under a rule of many states is a gun', () => {
    // State 1 stays and turns into 2 and 3, and then fires 4, which flies east.
    const world = lineOf(['1,w,e,2', '2,w,e,3', '3,w,e,1', '0,3,e,4', '0,4,e,4', '4,w,e,0'], [0, 0, 1]);
    expect(analyze(world)).toMatchObject({ form: 'gun', period: '3' });
  });

  test('a fuse that burns a wick more slowly than it is laid is not the source', () => {
    // State 1 flies east and lays 2. State 3 becomes 4, which passes the fire on.
    const world = lineOf(['0,1,e,1', '1,w,e,2', '2,4,e,3', '3,w,e,4', '4,w,e,0'], [0, 0, 1], [-1, 0, 3]);
    expect(analyze(world)).toMatchObject({ form: 'wickstretcher', period: '1', speed: 'c orthogonal' });
  });

  test('a wick is made by its moving end, though it repeats sooner from there', () => {
    // States 1 and 2 advance a cell in two generations, and lay a wick that goes through 3, 4 and 5.
    const lines = ['1,w,e,2', '0,2,e,1', '2,w,e,3', '3,w,e,4', '4,w,e,5', '5,w,e,3'];
    expect(analyze(lineOf(lines, [0, 0, 1]))).toMatchObject({
      mechanism: 'puffer',
      form: 'wickstretcher',
      period: '2',
      speed: 'c/2 orthogonal',
    });
  });
});

describe('growth along a line', () => {
  test('one cell that grows both ways is a wickstretcher', () => {
    const world = tableWorld(2, 'oneDimensional', ['0,1,0,1', '0,0,1,1'], [[0, 0, 1]]);
    expect(analyze(world)).toMatchObject({ kind: 'grows', form: 'wickstretcher', period: '1' });
  });

  /** `table` has the next state for each west, centre and east, as digits in base 3. */
  function runNaively(table, row, generations) {
    let cells = new Uint8Array(row.length + 2 * generations + 2);
    let next = cells.slice();
    cells.set(row, generations + 1);
    for (let reach = generations; reach > 0; reach--) {
      for (let x = reach; x < cells.length - reach; x++)
        next[x] = table[9 * cells[x - 1] + 3 * cells[x] + cells[x + 1]];
      [cells, next] = [next, cells];
    }
    return [...cells].flatMap((state, x) => (state === 0 ? [] : [[x - generations - 1, 0, state]]));
  }

  test('what is proved under a random rule is what a naive run gives', () => {
    const tables = fc
      .array(fc.constantFrom(0, 1, 1, 1, 1, 2), { minLength: 26, maxLength: 26 })
      .map((rest) => [0, ...rest]);
    let bothWays = 0;
    const property = fc.property(tables, fc.array(between(1, 2), { minLength: 1, maxLength: 4 }), (table, row) => {
      const lines = table.map((next, at) => [Math.floor(at / 3) % 3, Math.floor(at / 9), at % 3, next].join());
      const cells = row.map((state, x) => [x, 0, state]);
      const world = tableWorld(3, 'oneDimensional', lines, cells);
      const proof = proofOf(world, 2 ** 23);
      if (proof === undefined) return;
      const far = promiseOf(proof, 1000n);
      expect(far.cells.equals(evolve(world, far.generation).pattern)).toBe(true);
      // A naive run costs the square of its length.
      if (proof.from.generation > 4500n) return;
      const ends = proof.forecast.streams.flatMap((stream) => stream.ends);
      if (ends.some(({ x }) => x < 0n) && ends.some(({ x }) => x > 0n)) bothWays++;
      const promise = promiseOf(proof, 2n);
      expect(promise.cells.equals(fromCells(runNaively(table, row, Number(promise.generation))))).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 9 });
    expect(bothWays).toBeGreaterThan(1);
  });
});

describe('streams that cross or share a lane', () => {
  const [SOUTH_EAST, SOUTH_WEST, NORTH_WEST, WRECK, GUN] = [1, 2, 3, 4, 5];

  /**
   * Shots fly diagonally at c, and two that meet leave a wreck, which stops all later ones. A gun fires south-east and
   * north-west, and a rake flies east at c and fires south-west. Each has a state for each of its phases.
   */
  function shootingRange(gunPeriod, rakePeriod, rakeAt) {
    const rake = GUN + gunPeriod;
    const states = rake + rakePeriod;
    const sides = ['c', 'n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw'];
    const line = (given, next) => [...sides.map((side) => given[side] ?? side), next].join();
    const lines = [
      ...sides.map((side) => `var ${side}={${upTo(states)}}`),
      `var fromNw={${SOUTH_EAST},${GUN}}\nvar fromNe={${SOUTH_WEST},${rake}}\nvar fromSe={${NORTH_WEST},${GUN}}`,
      line({ c: WRECK }, WRECK),
      ...upTo(gunPeriod).map((phase) => line({ c: GUN + phase }, GUN + ((phase + 1) % gunPeriod))),
      ...upTo(rakePeriod).map((phase) => line({ w: rake + phase }, rake + ((phase + 1) % rakePeriod))),
      line({ nw: 'fromNw', ne: 'fromNe' }, WRECK),
      line({ nw: 'fromNw' }, SOUTH_EAST),
      line({ ne: 'fromNe' }, SOUTH_WEST),
      line({ se: 'fromSe' }, NORTH_WEST),
      line({}, 0),
    ];
    return tableWorld(states, 'Moore', lines, [
      [0, 0, GUN],
      [...rakeAt, rake],
    ]);
  }

  /** Whether a shot of the gun and one of the rake are ever in one cell, by following each pair. */
  const doShotsMeet = (gunPeriod, rakePeriod, [x, y]) =>
    upTo(rakePeriod * gunPeriod * 4).some((shot) => {
      const fired = (shot + 2 * Math.abs(x) + 2 * Math.abs(y)) * rakePeriod;
      const flight = (x + fired - y) / 2;
      return Number.isInteger(flight) && (fired - y) % gunPeriod === 0;
    });

  const ranges = fc.tuple(between(2, 4), between(2, 4), fc.tuple(between(-1000, -20), between(-9, -2)));

  function expectToHold(world, proof) {
    const { generation, cells } = promiseOf(proof, 8n);
    expect(cells.equals(evolve(world, generation).pattern)).toBe(true);
  }

  test('streams that cross without touching are proved to do so for ever', () => {
    const property = fc.property(ranges, (range) => {
      fc.pre(!doShotsMeet(...range));
      const world = shootingRange(...range);
      const proof = proofOf(world, 2 ** 26);
      expect(junctionsOf(proof.forecast).beat % 3n).toBe(0n);
      expectToHold(world, proof);
    });
    fc.assert(property, { seed: 1, numRuns: 3 });
  });

  test('streams that meet late are never proved to miss each other', () => {
    const property = fc.property(ranges, (range) => {
      fc.pre(doShotsMeet(...range) && range[2][0] < -600);
      const world = shootingRange(...range);
      const hasWreck = ({ pattern }) => toCells(pattern).some(([, , state]) => state === WRECK);
      const proof = proofOf(world, 2 ** 24);
      expect([600n, 4000n].map((by) => hasWreck(evolve(world, by)))).toEqual([false, true]);
      if (proof !== undefined) expectToHold(world, proof);
    });
    fc.assert(property, { seed: 1, numRuns: 3 });
  });

  test('two guns that fire apart along one lane are a gun, whatever their distance', () => {
    const gun = worldOf('gosper-glider-gun');
    const turned = orient(gun.pattern, { flipX: true, flipY: true });
    const property = fc.property(between(40, 70), between(-2, 2), (distance, offLane) => {
      const other = translate(turned, BigInt(-distance + offLane - 7), BigInt(-distance));
      const world = { ...gun, pattern: overlay(gun.pattern, other) };
      expect(analyze(world, {}, { figures: true })).toMatchObject({
        form: 'gun',
        period: '30',
        output: [{ name: 'glider', count: 2 }],
      });
      expectToHold(world, proofOf(world));
    });
    fc.assert(property, { seed: 1, numRuns: 4 });
  });

  test('a beat brings every crossing back to the same place in its links', () => {
    const stream = (...ends) => ({ ends: ends.map(([x, y]) => ({ x: BigInt(x), y: BigInt(y) })) });
    const beatOf = (...streams) =>
      junctionsOf({ streams, bodies: streams.flatMap(({ ends }) => ends.map((shift) => ({ shift }))) }).beat;
    expect(beatOf(stream([0, 0], [6, 6]), stream([0, 0], [-6, -6]))).toBe(1n);
    expect(beatOf(stream([0, 0], [6, 6]), stream([6, 0], [-6, 6]))).toBe(3n);
    expect(beatOf(stream([0, 0], [1, 1]), stream([1, 1], [-3, -3]))).toBe(4n);
  });
});

test('a long period is found although what the source leaves has another', () => {
  // Every 1,000 generations it adds an object of period 3, in step with all the earlier ones.
  const populationAt = (time) =>
    Math.floor(time / 1000) * [48, 56, 72][time % 3] + (((time % 1000) ** 2 * 7919) % 1009);
  let now = 0;
  const populationAfter = (by) => {
    now += Number(by);
    return BigInt(populationAt(now));
  };
  expect(findLongPeriod(8192, populationAfter)).toBe(3000n);
});
