import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createUniverse, evolve } from '../../../shared/engine/create-universe.ts';
import { forgetIdleMachines } from '../../../shared/engine/machine.ts';
import { overlay } from '../../../shared/pattern/algebra.ts';
import { fromCells } from '../../../shared/pattern/cell-list.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { tallyOf } from '../../../shared/pattern/tally.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { Matcher } from '../../../shared/rules/files/matcher.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import { abortingAt, hurryClock } from '../../support/budgets.ts';

afterEach(() => vi.restoreAllMocks());

const NO_TIME = { milliseconds: 0 };
const worldOf = (rule, pattern) => ({ ...parseRule(rule), pattern, generation: 0n });
const expectSame = (a, b) => expect(a.pattern.equals(b.pattern)).toBe(true);

/** Gives the number of calls that it took. */
function advanceInSlices(universe, target, between = () => {}) {
  let calls = 1;
  for (; !universe.advance(target - universe.generation, NO_TIME); calls++) between();
  return calls;
}

describe('a generation of higher range', () => {
  const RULE = 'R500,C0,S1-5,B1-5,NC';

  test('hears the signal long before its end, and leaves the last whole generation', () => {
    const cells = Array.from({ length: 36 }, (_, at) => [3000 * (at % 6), 3000 * Math.floor(at / 6)]);
    const world = worldOf(RULE, fromCells(cells));
    const universe = createUniverse(world);
    hurryClock();
    expect(universe.advance(1n, { signal: abortingAt(40) })).toBe(false);
    expect(universe.snapshot()).toEqual(world);
    universe.dispose();
  });

  test('pauses within one tile, and goes on from there', () => {
    const universe = createUniverse(worldOf(RULE, fromCells([[600, 600]])));
    expect(advanceInSlices(universe, 1n)).toBeGreaterThan(10);
    let disc = -1n;
    for (let x = -500; x <= 500; x++) disc += BigInt(2 * Math.floor(Math.sqrt(500 * 501 - x * x)) + 1);
    expect(universe.tally()).toEqual({ population: disc, bounds: { x: 100n, y: 100n, width: 1001n, height: 1001n } });
    universe.dispose();
  });
});

describe('a long generation of a rule table', () => {
  // Its 18 states are too many to write out, so it has the slowest kernel.
  const ANT = 'RLLR'.repeat(2);
  const soup = (grid, side) => readSeed({ seed: 1, rule: ANT + grid, width: side, height: side, density: 0.02 }).world;
  const antsOn = (world, reach) => {
    const places = [-reach, -500, 0, 500, reach - 1];
    const ants = fromCells(places.flatMap((x) => places.map((y) => [x, y, 8 + ((x + y) & 3)])));
    return { ...world, pattern: overlay(world.pattern, ants) };
  };

  test.each([
    ['tiles', '', 2700, 18n],
    ['tiles', ':T2700,2700', 2700, 3n],
    ['dense', ':T5400,5400', 30, 3n],
  ])('pauses on %s%s, shows only whole generations, and goes on', (engine, grid, side, last) => {
    const world = antsOn(soup(grid, side), engine === 'dense' ? 2700 : 1350);
    const reference = createUniverse(world, { engine: 'tiles' });
    const universe = createUniverse(world, { engine });
    const paused = [];
    advanceInSlices(universe, last, () => {
      const isRepeat = paused.at(-1) === universe.generation;
      paused.push(universe.generation);
      if (!isRepeat) return;
      reference.advance(universe.generation - reference.generation);
      const { population, bounds } = tallyOf(reference.snapshot().pattern);
      expect(universe.tally()).toEqual({ population, bounds });
      expectSame(universe.snapshot(), reference.snapshot());
    });
    const later = paused.filter((generation) => generation > 0n);
    expect(later.length).toBeGreaterThan(new Set(later).size);
    reference.advance(last - reference.generation);
    expectSame(universe.snapshot(), reference.snapshot());
    for (const each of [universe, reference]) each.dispose();
  });

  test('that is half way through a round of two can still end after one', () => {
    const world = antsOn(soup('', 1900), 950);
    const universe = createUniverse(world, { engine: 'tiles' });
    advanceInSlices(universe, 1n);
    expect([universe.advance(16n, NO_TIME), universe.generation]).toEqual([false, 1n]);
    universe.advance(1n);
    expectSame(universe.snapshot(), evolve(world, 2n, { engine: 'dense' }));
    universe.dispose();
  });
});

test.each([
  ['dense', 'B3/S23', 3000],
  ['tiles', 'B3/S23', 3000],
  ['hashlife', 'B3/S23', 3000],
  ['hashlife', '345/2/4', 600],
  [undefined, 'R2,C0,S6-9,B7-8', 600],
])('loading a large pattern into %s under %s hears the signal, and goes on later', (engine, rule, side) => {
  const { world: near } = readSeed({ seed: 1, rule, width: side, height: side });
  const world = { ...near, pattern: translate(near.pattern, 1760n, 1760n) };
  const universe = createUniverse(world, { engine });
  hurryClock();
  expect(universe.advance(1n, { signal: abortingAt(1) })).toBe(false);
  expect(universe.tally().population).toBe(world.pattern.population);
  expect(universe.snapshot()).toBe(world);
  vi.restoreAllMocks();
  universe.advance(1n);
  expect(universe.snapshot().pattern.equals(translate(evolve(near, 1n).pattern, 1760n, 1760n))).toBe(true);
  universe.dispose();
});

describe('a rule table of thousands of transitions', () => {
  const states = fc.sample(fc.noBias(fc.integer({ min: 1, max: 19 })), { seed: 1, numRuns: 160_000 });
  const lines = Array.from({ length: 16_000 }, (_, line) => states.slice(10 * line, 10 * line + 10).join());
  const table = `@RULE Long\n@TABLE\nn_states:20\nneighborhood:Moore\nsymmetries:none\n${lines.join('\n')}`;
  const { world: lone } = readSeed({ seed: `x = 1, y = 1, rule = Long\nA!\n${table}` });
  const cells = states.slice(0, 200 * 200);
  const world = { ...lone, pattern: fromCells(cells.map((state, at) => [at % 200, Math.floor(at / 200), state])) };

  test.each(['dense', 'tiles', 'hashlife'])('is tried on only a part of the cells between pauses on %s', (engine) => {
    // A machine that was used before would know the answers.
    forgetIdleMachines();
    const next = vi.spyOn(Matcher.prototype, 'next');
    const universe = createUniverse(world, { engine });
    let most = 0;
    while (next.mock.calls.length < 20_000) {
      const before = next.mock.calls.length;
      expect(universe.advance(2n, NO_TIME)).toBe(false);
      most = Math.max(most, next.mock.calls.length - before);
    }
    expect(most).toBeLessThan(15_000);
    universe.dispose();
  });
});
