import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createUniverse, evolve } from '../../../shared/engine/create-universe.ts';
import { rangeLists } from '../../../shared/engine/range/rule-lists.ts';
import { ENGINE_NAMES } from '../../../shared/engine/universe.ts';
import { overlay } from '../../../shared/pattern/algebra.ts';
import { fromCells } from '../../../shared/pattern/cell-list.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import type { RangeRule } from '../../../shared/rules/range/range-rule.ts';
import * as drawn from './drawn-rules.ts';
import { annotatedOracle, hexagonalOracle, rangeOracle, tableOracle, treeOracle } from './further-oracles.ts';
import { holdToOracle, RUNS } from './hold-to-oracle.ts';

const PLAIN_GRIDS = ['', ':T21,20', ':T20,23', ':P22,21', ':T0,20', ':P21,0'];
const ALL_GRIDS = [...PLAIN_GRIDS, '', ':T14+3,15', ':K14*,15', ':C15,14', ':S14'];

describe('every engine agrees with the oracle', () => {
  test.each(Object.keys(drawn.ANNOTATED_STATES))('under %s', (annotation) => {
    holdToOracle(drawn.annotatedRules(annotation), annotatedOracle, ALL_GRIDS, RUNS);
  });

  test.each(Object.entries(drawn.TABLE_SYMMETRIES).flatMap(([kind, all]) => all.map((each) => [kind, each])))(
    'under a %s table with %s',
    (neighbourhood, symmetry) =>
      holdToOracle(drawn.tableRules(neighbourhood, symmetry), tableOracle, ALL_GRIDS, RUNS / 3),
  );

  test.each(['H', 'HT'])('under hexagonal rules that end in %s', (suffix) => {
    holdToOracle(drawn.hexagonalRules(suffix), hexagonalOracle, ALL_GRIDS, RUNS);
  });

  test('under a tree', () => holdToOracle(drawn.treeRules, treeOracle, ALL_GRIDS, RUNS));

  test('under a table, in steps with every remainder that small leaves leave', () => {
    holdToOracle(drawn.tableRules('vonNeumann', 'rotate4'), tableOracle, [''], RUNS / 3, [3, 4, 5, 6, 7]);
  });

  test('under a table of 200 states, which tells all neighbourhoods apart', () => {
    const variables = [...'abcdefg'].map((name) => `var ${name}={0,k}`).join('\n');
    const head = '@RULE Pairs\n@TABLE\nn_states:200\nneighborhood:Moore\nsymmetries:permute';
    const file = `${head}\nvar k={${Array.from({ length: 199 }, (_, at) => 199 - at)}}\n${variables}\na,k,k,b,c,d,e,f,g,k`;
    const oracle = () => (at) => {
      const ring = [-1, 0, 1].flatMap((y) => [-1, 0, 1].flatMap((x) => (x || y ? [at(x, y)] : [])));
      return Math.max(0, ...ring.filter((state, place) => ring.indexOf(state) < place)) || at(0, 0);
    };
    holdToOracle(fc.constant({ text: 'Pairs', states: 200, file }), oracle, ALL_GRIDS, RUNS / 2);
  });

  test('under WireWorld, which runs as gates', () => {
    const heads = (at) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].filter((x) => at(x, y) === 1)).length;
    const oracle = () => (at) => [0, 2, 3, [1, 2].includes(heads(at)) ? 1 : 3][at(0, 0)];
    holdToOracle(fc.constant({ text: 'WireWorld', states: 4 }), oracle, ALL_GRIDS, RUNS);
  });

  test.each(drawn.NEIGHBOURHOOD_LETTERS)('under higher range with N%s', (letter) => {
    holdToOracle(drawn.rangeRules(letter), rangeOracle, PLAIN_GRIDS, RUNS / 2);
  });

  test.each(['M', 'C', 'L', 'G'])('with N%s at a range whose counts need wider numbers', (letter) => {
    const radii = fc.constant(letter === 'L' ? 7 : 16);
    holdToOracle(drawn.rangeRules(letter, { radii }), rangeOracle, [':T32,33'], 1);
  });
});

test.each(['RL', 'LLRR', 'RRLLLRLLLRRR'])('the ant %s walks as an ant does', (turns) => {
  const ground = new Map();
  let [x, y, heading] = [0, 0, 0];
  for (let step = 0; step < 3000; step++) {
    const colour = ground.get(`${x},${y}`) ?? 0;
    heading = (heading + (turns[colour] === 'R' ? 1 : 3)) % 4;
    ground.set(`${x},${y}`, (colour + 1) % turns.length);
    [x, y] = [x + [0, 1, 0, -1][heading], y + [-1, 0, 1, 0][heading]];
  }
  ground.set(`${x},${y}`, turns.length + 4 * (ground.get(`${x},${y}`) ?? 0) + heading);
  const cells = [...ground].filter(([, state]) => state).map(([place, state]) => JSON.parse(`[${place},${state}]`));
  const world = { ...parseRule(turns), pattern: fromCells([[0, 0, turns.length]]), generation: 0n };
  for (const engine of ENGINE_NAMES)
    expect(evolve(world, 3000n, { engine }).pattern.equals(fromCells(cells))).toBe(true);
});

test('HashLife collects its small leaves when its memory is full', () => {
  const world = { ...parseRule('LLRR'), pattern: fromCells([[0, 0, 4]]), generation: 0n };
  const cramped = evolve(world, 30_001n, { engine: 'hashlife', memoryBytes: 2.5 * 2 ** 20 });
  expect(cramped.pattern.equals(evolve(world, 30_001n, { engine: 'tiles' }).pattern)).toBe(true);
});

describe('higher range', () => {
  const BOSCO = 'R5,C0,M1,S34..58,B34..45,NM';
  const bug = readSeed({ seed: 'bosco-bug' }).world;

  test.each([...'MNBD+X*#HA3L'])('N%s takes no more taps at range 200 than at 20', (letter) => {
    const size = (range) => rangeLists(parseRule(`R${range},C2,S2,B3,N${letter}`).rule as RangeRule).data.length;
    expect(size(200)).toBe(size(20));
  });

  test('a ship crosses many tiles, far from the origin too, and leaves none behind', () => {
    const lap = evolve(bug, 6n).pattern.bounds;
    const [dx, dy] = [lap.x - bug.pattern.bounds.x, lap.y - bug.pattern.bounds.y];
    for (const far of [0n, 3n ** 100n]) {
      const start = { ...bug, pattern: translate(bug.pattern, far, -far) };
      const end = evolve(start, 18_000n, { memoryBytes: 2 ** 21 });
      expect(end.pattern.equals(translate(start.pattern, 3000n * dx, 3000n * dy))).toBe(true);
    }
  });

  test('a generation that was left half done goes on to the same cells', () => {
    const { world } = readSeed({ seed: 3, rule: `${BOSCO}:T600,300` });
    const universe = createUniverse(world);
    expect(universe.advance(9n, { milliseconds: 0 })).toBe(false);
    while (!universe.advance(9n - universe.generation, { milliseconds: 0 })) {
      expect(universe.snapshot().pattern.equals(evolve(world, universe.generation).pattern)).toBe(true);
    }
    expect(universe.snapshot().pattern.equals(evolve(world, 9n).pattern)).toBe(true);
  });

  test('what has come to rest costs nothing, however long the run', () => {
    const { world } = readSeed({ seed: 3, rule: 'R2,C2,S0-24,B13-24' });
    const rest = evolve(world, 2n ** 70n).pattern;
    expect([rest.isEmpty, rest.equals(evolve(world, 999n).pattern)]).toEqual([false, true]);
  });

  test('it keeps within its memory', () => {
    let { pattern } = bug;
    for (let copies = 1n; copies < 256n; copies *= 2n)
      pattern = overlay(pattern, translate(pattern, 1000n * copies, 0n));
    expect(() => evolve({ ...bug, pattern }, 1n, { memoryBytes: 2 ** 23 })).toThrow('memory limit of 8 MB');
  });
});
