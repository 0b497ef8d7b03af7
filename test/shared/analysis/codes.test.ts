import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { encodeWechsler } from '../../../shared/formats/others/apgcode.ts';
import { readSeed } from '../../../shared/index.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { CLOCKWISE, moveTo, orient } from '../../../shared/pattern/geometry.ts';
import { randomSoup } from '../../../shared/pattern/soup.ts';
import { TableRule } from '../../../shared/rules/table/table-rule.ts';
import { naiveRun } from '../engine/oracle.ts';
import { sceneOf, worldOf } from './worlds.ts';

const run = ({ rule, topology }, cells, generations) => naiveRun(cells, rule, topology, 0, generations);
const atOrigin = (cells) => toCells(moveTo(fromCells(cells), 0n, 0n));

describe('under a Generations rule', () => {
  test.each([
    ['BA$BA!', '/2/3', 'xq1_03_3'],
    ['CBA$CBA!', '345/2/4', 'xq1_11_66_22'],
    ['.A$3A$.A!', '345/2/4', 'xs5_272'],
  ])('%s in %s is %s', (seed, rule, apgcode) => expect(analyze(worldOf(seed, rule)).apgcode).toBe(apgcode));

  test('layers start at one corner, and end with their last cell', () => {
    expect(encodeWechsler(worldOf('B6$.C6$2.A!', '/2/6').pattern, 6)).toBe('zzw4_1z02_1_1z02');
    expect(encodeWechsler(worldOf('B!', '/2/5').pattern, 5)).toBe('0_1_0_1');
  });

  test('a code gives back every state', () => {
    const cell = fc.tuple(fc.nat(50), fc.nat(12), fc.nat(255));
    const cells = fc.uniqueArray(cell, { minLength: 1, selector: ([x, y]) => `${x} ${y}` });
    const property = fc.property(cells, fc.constantFrom(3, 4, 7, 66, 256), (drawn, states) => {
      const pattern = moveTo(fromCells(drawn.map(([x, y, any]) => [x, y, 1 + (any % (states - 1))])), 0n, 0n);
      const { world } = readSeed({ seed: `xp2_${encodeWechsler(pattern, states)}/g${states}b2s` });
      expect(toCells(world.pattern)).toEqual(toCells(pattern));
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test.each([
    ['xq1_03_3', 'states that B3/S23 lacks'],
    ['xq1_11_66_22/g3b2s', 'states that /2/3 lacks'],
    ['xq1_3_3/g3b2s', 'lacks'],
    [`xq1_3${'_0'.repeat(40)}/g3b2s`, 'lacks'],
    ['xq1_03_', 'cut short after "_"'],
    ['xq1_0y_3/g3b2s', 'cut short after "y"'],
  ])('%s is refused', (seed, cause) => expect(() => readSeed({ seed })).toThrow(cause));

  test('a ship is one object with another whose dying cell keeps it from giving birth', () => {
    // A lone cell flies east, and so does a notch of three, which also gives birth two cells ahead of its middle.
    const births = [0b000_100_000, 0b010_100_010, 0b100_000_100];
    const table = Uint8Array.from({ length: 512 }, (_, index) => Number(births.includes(index)));
    const censusOf = (seed) => analyze({ ...worldOf(seed, '/2/4'), rule: new TableRule('notch', 4, table) }).census;
    expect(censusOf('.CBA$CBA.CBA$.CBA!')).toEqual([{ apgcode: expect.stringMatching(/^xq1_/), count: 1 }]);
    expect(censusOf('CBA.CBA!')).toEqual([{ apgcode: expect.stringMatching(/^xq1_/), count: 2 }]);
  });

  test.each(['/2/3', '345/2/4', '3467/25/6', '12/34/3', '23/3/3'])(
    'in %s the objects of a census, each run naively from its code, add up to the naive run of the whole',
    (rule) => {
      let checked = 0;
      for (let seed = 0n; seed < 25n; seed++) {
        const world = { ...worldOf('o!', rule), pattern: randomSoup({ seed, width: 5, height: 5, density: 0.5 }) };
        const { objects = [], settledAt } = analyze(world, {}, { objects: true, work: 2 ** 21 });
        if (objects.length === 0 || Number(settledAt) > 100) continue;
        const span = 2 * Math.max(...objects.map(({ period }) => Number(period)));
        const settled = run(world, toCells(world.pattern), Number(settledAt));
        const alone = objects.map((object) => placed(world, object, settled));
        for (const time of [0, 1, span]) {
          expect(alone.flatMap((cells) => run(world, cells, time)).sort()).toEqual(run(world, settled, time).sort());
        }
        checked++;
      }
      expect(checked).toBeGreaterThan(2);
    },
  );
});

/** The phase and orientation of an object's code that lies among some cells, in its bounds. */
function placed(world, { apgcode, period, bounds }, among) {
  const there = new Set(among.map(String));
  let cells = toCells(worldOf(apgcode, world.rule.name).pattern);
  const first = atOrigin(cells);
  const fitting = [];
  for (let time = 0; time < Number(period); time++, cells = run(world, cells, 1)) {
    for (let turn = 0; turn < 8; turn++) {
      const turned = orient(fromCells(cells), { transpose: turn & 1, flipX: turn & 2, flipY: turn & 4 });
      if (`${turned.bounds.width} ${turned.bounds.height}` !== `${bounds.width} ${bounds.height}`) continue;
      const moved = toCells(moveTo(turned, BigInt(bounds.x), BigInt(bounds.y)));
      if (moved.every((cell) => there.has(`${cell}`))) fitting.push(moved);
    }
  }
  expect(atOrigin(cells)).toEqual(first);
  return fitting.sort((a, b) => b.length - a.length)[0];
}

describe('a code is ov_ as on Catagolue', () => {
  const codeOf = (world) => analyze(world).apgcode;

  test('when the bounds with their border have more than 40,000 cells', () => {
    expect(codeOf(sceneOf(['block', 0, 0], ['block', 196, 196]))).toMatch(/^xs8_/);
    expect(codeOf(sceneOf(['block', 0, 0], ['block', 196, 197]))).toBe('ov_s8');
    expect(codeOf(sceneOf(['block', 0, 0], ['block', 2000, 0]))).toMatch(/^xs8_/);
  });

  test('only if that is so in every phase', () => {
    const world = sceneOf(['block', 0, 0], ['3o!', 195, 197]);
    expect(codeOf(world)).toMatch(/^xp2_/);
    expect(codeOf({ ...world, pattern: orient(world.pattern, CLOCKWISE) })).toBe(codeOf(world));
  });

  test('or when it would be longer than 1,280 characters', () => {
    const row = (cells) => worldOf(`${cells}o$${cells}o$${cells}o$${cells}o$${cells}o!`, 'B/S012345678');
    expect([codeOf(row(1280)), codeOf(row(1281))]).toEqual([`xs6400_${'v'.repeat(1280)}`, 'ov_s6405']);
  });
});
