import { describe, expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { findClusters } from '../../../shared/analysis/clusters.ts';
import { speedOf } from '../../../shared/analysis/cycle.ts';
import { Evolver, GiveUp } from '../../../shared/analysis/evolver.ts';
import { symmetriesOf } from '../../../shared/analysis/symmetry.ts';
import { SQUARES } from '../../../shared/lattices/square.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { CLOCKWISE, orient } from '../../../shared/pattern/geometry.ts';
import { randomSoup } from '../../../shared/pattern/soup.ts';
import { TableRule } from '../../../shared/rules/table/table-rule.ts';
import type { World } from '../../../shared/world.ts';
import { sceneOf, worldOf } from './worlds.ts';

const censusOf = (world: World) =>
  analyze(world).census?.map(({ name, apgcode, count }) => `${count} ${name ?? apgcode}`);
const objectsIn = (world: World) => analyze(world).census?.reduce((sum, { count }) => sum + count, 0);

describe('separation', () => {
  test.each([
    ['traffic-light', '4 blinker'],
    ['bi-block', '2 block'],
    ['honey-farm', '4 beehive'],
    ['pulsar', '1 pulsar'],
    ['beacon', '1 beacon'],
    ['aircraft-carrier', '1 aircraft carrier'],
    ['ship-tie', '1 ship-tie'],
    ['xs10_32qr', '1 block on table'],
    ['queen-bee-shuttle', '1 queen bee shuttle'],
    ['schick-engine', '1 Schick engine'],
    ['sidecar', '1 sidecar'],
  ])('%s is %s', (seed, census) => {
    expect(censusOf(worldOf(seed))).toEqual([census]);
  });

  test('pseudo still lifes are split even when no two stable halves exist', () => {
    const triple = worldOf('6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!');
    expect(censusOf(triple)).toEqual(['2 hook with tail', '2 snake', '1 block']);
    expect(objectsIn(worldOf('8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!'))).toBe(4);
  });

  test('an object takes no more helpers than it needs', () => {
    // The row would give birth above and below, and either dot on each side is enough to stop it.
    expect(objectsIn(worldOf('obo2$3o2$obo!', 'B3i/S012345678'))).toBe(3);
  });

  test('a flotilla of ships that need no help is split', () => {
    const flotilla = sceneOf(['lwss', 0, 0], ['lwss', 7, 0]);
    expect(analyze(flotilla).kind).toBe('spaceship');
    expect(censusOf(flotilla)).toEqual(['2 lightweight spaceship']);
  });

  test('a glider that flies in a loop belongs to its oscillator', () => {
    expect(objectsIn(worldOf('27bo4bo$16b2o7b2ob4ob2o$17b2o8bo4bo$16bo$2bo4bo$2ob4ob2o$2bo4bo!'))).toBe(1);
  });
});

test('finding the clusters of a large field stops when the time is up', () => {
  const cells = randomSoup({ seed: 1n, width: 512, height: 512, density: 0.5 });
  expect(() => findClusters(cells, cells, 2, new Evolver({ milliseconds: 0 }))).toThrow(GiveUp);
});

describe('apgcodes', () => {
  test('a rule has only its own symmetries', () => {
    const counts = ['B3/S23', 'B2-a/S12', 'B3/S013V', 'B2/S34H'].map(
      (rule) => symmetriesOf(worldOf('o!', rule).rule).length,
    );
    expect(counts).toEqual([8, 8, 8, 12]);
  });

  test('a hexagonal object has one code in all six directions, and the code runs as the object does', () => {
    let world = worldOf('o$2bo!', 'B2/S34H');
    const codes = new Set<string | undefined>();
    for (let turn = 0; turn < 6; turn++) {
      codes.add(analyze(world).apgcode);
      world = { ...world, pattern: fromCells(toCells(world.pattern).map(([x, y]) => [x - y, x])) };
    }
    const [code] = codes;
    expect(codes.size).toBe(1);
    expect(analyze(worldOf(code as string, 'B2/S34H'))).toMatchObject({
      kind: 'oscillator',
      period: '2',
      apgcode: code,
    });
  });

  test('a rule with no symmetry leaves an object as it lies', () => {
    const world = worldOf('3o$o!');
    // A cell lives on only as it is, except that one never-met neighbourhood gives birth.
    const table = world.rule.table.map((_, index) => Number((index & 16) > 0 || index === 0b111_101_001));
    const lopsided = { ...world, rule: new TableRule('lopsided', 2, table) };
    expect(analyze(lopsided).apgcode).toBe('xs4_311');
    expect(analyze({ ...lopsided, pattern: orient(world.pattern, CLOCKWISE) }).apgcode).toBe('xs4_17');
  });
});

test.each([
  [4n, 1n, -1n, 'c/4 diagonal'],
  [4n, -2n, 0n, 'c/2 orthogonal'],
  [5n, 0n, 2n, '2c/5 orthogonal'],
  [1n, 1n, 0n, 'c orthogonal'],
  [6n, -1n, -2n, '(2,1)c/6 oblique'],
])('period %d and shift (%d, %d) is %s', (period, x, y, speed) => {
  expect(speedOf({ period, shift: { x, y } }, SQUARES)).toBe(speed);
});
