import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { fromQuads, toQuads } from '../../../shared/engine/quads/packing.ts';
import { reversed } from '../../../shared/engine/reversal.ts';
import { ENGINE_NAMES } from '../../../shared/engine/universe.ts';
import { fromCells } from '../../../shared/pattern/cell-list.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import * as drawn from './drawn-rules.ts';
import { hexagonalOracle, rangeOracle } from './further-oracles.ts';
import { holdToOracle, RUNS } from './hold-to-oracle.ts';
import * as lattice from './lattice-rules.ts';

/** A grid whose side is no multiple of 4 starts at an odd cell. */
const EVEN_GRIDS = ['', '', ':T16,16', ':T18,16', ':P16,18', ':P18,18', ':T0,18', ':P18,0', ':T18+4,14', ':T16,18-2'];

const hasFlashingBlocks = ({ blocks }) => blocks[0] > 0;

describe('every engine agrees with the oracle', () => {
  test.each(Object.keys(lattice.TRIANGLE_NEIGHBOURS))('on triangles with the suffix %s', (suffix) => {
    holdToOracle(lattice.triangularRules(suffix), lattice.triangularOracle, EVEN_GRIDS, RUNS / 2, [1, 2, 5]);
  });

  test('on triangles with the most states', () => {
    holdToOracle(lattice.triangularRules('L', [256]), lattice.triangularOracle, ['', ':T18,16'], RUNS / 6, [1, 4]);
  });

  test('under Margolus rules', () => holdToOracle(lattice.margolusRules, lattice.margolusOracle, EVEN_GRIDS, 2 * RUNS));

  const sameRange = { radii: fc.constant(2) };
  test.each([
    ['hexagonal', drawn.hexagonalRules('H'), hexagonalOracle, ({ births }) => births[0].length > 0],
    ['triangular', lattice.triangularRules('LI', [2, 3]), lattice.triangularOracle, ({ births }) => births[0] === 0],
    ['Margolus', lattice.margolusRules, lattice.margolusOracle, hasFlashingBlocks],
    ['higher-range', drawn.rangeRules('N', sameRange), rangeOracle, ({ births }) => births[0][0] === 0],
  ])('under two %s rules that take turns', (_, rules, oracle, hasB0) => {
    const grids = ['', ':T18,16', ':P16,18'];
    holdToOracle(lattice.alternatingRules(rules, hasB0), lattice.alternatingOracle(oracle), grids, RUNS / 2);
  });
});

test('cells of any state, anywhere, come back from their quads', () => {
  const property = fc.property(drawn.soups(256, 40), fc.bigInt(-(2n ** 70n), 2n ** 70n), (cells, far) => {
    const pattern = translate(fromCells(cells), far, far / 3n);
    expect(fromQuads(toQuads(pattern)).equals(pattern)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});

test.each(['B45/S34L', '345/2/40LV', 'M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0', 'B3/S23|B36/S125'])(
  'the engines agree on a long run of %s, though HashLife is short of memory',
  (rule) => {
    const { world } = readSeed({ seed: 7, rule, width: 70, height: 50 });
    const [dense, ...others] = ENGINE_NAMES.map((engine) => {
      return evolve(world, 203n, { engine, memoryBytes: engine === 'hashlife' ? 2 ** 22 : undefined }).pattern;
    });
    expect([dense.isEmpty, ...others.map((other) => other.equals(dense))]).toEqual([false, true, true]);
  },
);

test('a reversible rule runs back to where it was, from any generation', () => {
  const rules = fc.oneof(lattice.reversibleRules, lattice.alternatingRules(lattice.reversibleRules, hasFlashingBlocks));
  const cases = [rules, fc.constantFrom('', ':T18,16', ':T16+2,16'), fc.bigInt(-2n, 1n), fc.bigInt(0n, 9n)] as const;
  const property = fc.property(...cases, ({ text }, grid, generation, by) => {
    const world = { ...readSeed({ seed: 4, rule: text + grid, width: 12, height: 12 }).world, generation };
    const back = reversed(evolve(reversed(evolve(world, by)), by));
    expect([back.rule.name, back.generation, back.pattern.equals(world.pattern)]).toEqual([text, generation, true]);
  });
  fc.assert(property, { seed: 6, numRuns: RUNS });
});

test.each(['Life', 'M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15', 'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:P8,8'])(
  '%s forgets its past',
  (rule) => expect(reversed(readSeed({ seed: 1, rule }).world)).toBeUndefined(),
);

test('a ball crosses 2^60 cells of the billiard-ball machine', () => {
  const { world } = readSeed({ seed: 'x = 1, y = 1, rule = M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15\no!' });
  expect(evolve(world, 2n ** 60n).pattern.bounds).toEqual({ x: 2n ** 60n, y: 2n ** 60n, width: 1n, height: 1n });
});
