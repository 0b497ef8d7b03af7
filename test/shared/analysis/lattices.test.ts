import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { readSeed } from '../../../shared/requests/seed.ts';

const BBM = 'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15';

test.each([
  ['hexagonal-glider', 6, 'c/2 orthogonal'],
  ['triangular-glider', 6, 'c/3 orthogonal'],
  ['single-rotation-ship', 4, 'c/14 diagonal'],
])('%s has one speed, whichever way it flies', (seed, turns, speed) => {
  let { world } = readSeed({ seed });
  const found = Array.from({ length: turns }, () => {
    const cells = toCells(world.pattern).map(([x, y]) => world.rule.lattice.turned({ x, y }, 'clockwise'));
    world = { ...world, pattern: fromCells(cells.map(({ x, y }) => [x, y])) };
    return analyze(world);
  });
  expect(new Set(found.map((each) => each.speed))).toEqual(new Set([speed]));
  expect(new Set(found.map(({ displacement }) => JSON.stringify(displacement))).size).toBe(turns);
});

test.each([
  ['2o$2o!', 'B3/S23|B36/S23', 'still-life', '1'],
  ['o!', 'M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15', 'oscillator', '4'],
  ['b2o$b2o!', BBM, 'still-life', '1'],
])('%s under %s is a %s', (seed, rule, kind, period) => {
  expect(analyze(readSeed({ seed, rule }).world)).toMatchObject({ kind, period });
});

test.each(['B4/S456L', '34/45/3L', 'M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0', BBM, 'B3/S135|B2/S5'])(
  'what is proved under %s still holds much later',
  (rule) => {
    let proved = 0;
    const property = fc.property(fc.nat(9999), (seed) => {
      const { world } = readSeed({ seed, rule, width: 6, height: 5 });
      const { kind, settledAt, period, displacement, population } = analyze(world, {}, { work: 2 ** 22 });
      if (kind === 'unknown' || kind === 'grows') return;
      proved++;
      const settled = evolve(world, BigInt(settledAt));
      const laps = 840n;
      const later = evolve(settled, laps * BigInt(period ?? 1)).pattern;
      expect(`${later.population}`).toBe(population);
      if (displacement === undefined) return;
      expect(
        later.equals(translate(settled.pattern, laps * BigInt(displacement.x), laps * BigInt(displacement.y))),
      ).toBe(true);
    });
    fc.assert(property, { seed: 2, numRuns: 15 });
    expect(proved).toBeGreaterThan(5);
  },
);
