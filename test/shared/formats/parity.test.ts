import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { parsePattern } from '../../../shared/formats/parse.ts';
import { writePattern } from '../../../shared/formats/write.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { moveTo, translate } from '../../../shared/pattern/geometry.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import { soups } from '../engine/drawn-rules.ts';

const BBM = 'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15';
const CRITTERS = 'M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0';
const RULES = [
  BBM,
  CRITTERS,
  `${BBM}|M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15`,
  'B45/S34L',
  'B0246/S45LO',
  '12/2/4LE',
  'B3/S23|B2/S1',
  'R2,C0,S6-9,B7-8|R2,C0,S4-9,B5-6',
  'R1,C0,S3-6,B4-6,NL',
];
const TORI = [':T12,12', ':T14,12', ':T0,14', ':T12+4,14', ':T14,12-2'];

const shapeOf = ({ pattern }) => toCells(moveTo(pattern, 0n, 0n));
const read = (seed, rule?) => readSeed({ seed, rule });

/** Worlds that have run for a while, from anywhere near the origin. */
function worlds(rule, grids) {
  const shifts = fc.bigInt(-1n, 1n);
  const fitting = grids.filter((grid) => !(rule[0] === 'R' && /\d[+-]/.test(grid)));
  return fc
    .tuple(soups(2, 8), shifts, shifts, fc.constantFrom(...fitting), fc.bigInt(-3n, 3n), fc.bigInt(0n, 5n))
    .map(([cells, x, y, grid, generation, by]) => {
      const { warnings, ...ground } = parseRule(rule + grid);
      return evolve({ ...ground, pattern: translate(fromCells(cells), x, y), generation }, by);
    });
}

const check = (arbitrary, holds) => fc.assert(fc.property(arbitrary, holds), { seed: 3, numRuns: 25 });

describe.each(RULES)('a file of %s', (rule) => {
  test('opens as it was saved, at any generation and on any grid', () => {
    check(worlds(rule, ['', ':P12,14', ...TORI]), (world) => {
      for (const format of ['rle', 'mc'] as const) {
        const { text } = writePattern(world, format);
        for (const { world: opened, warnings } of [read(text), parsePattern(text)]) {
          expect([opened.rule.name, opened.generation, warnings]).toEqual([rule, world.generation, []]);
          expect(toCells(opened.pattern)).toEqual(toCells(world.pattern));
        }
      }
    });
  });

  test('runs the same for a reader that heeds neither its position nor its generation', () => {
    check(worlds(rule, ['']), (world) => {
      const bare = writePattern(world, 'rle').text.replace(/^#CXRLE.*\n/, '');
      expect(shapeOf(evolve(read(bare).world, 5n))).toEqual(shapeOf(evolve(world, 5n)));
    });
  });

  test('keeps the pastes that are still to come in their places', () => {
    for (const grid of ['', ':T14,12']) {
      const { world } = read(`#C [[ PASTET 5 PASTE 2o$bo! 1 2 ]]\nx = 3, y = 3, rule = ${rule}${grid}\n$b2o$b2o!`);
      for (const format of ['rle', 'mc'] as const) {
        const resumed = read(writePattern(evolve(world, 3n), format).text).world;
        expect(toCells(evolve(resumed, 3n).pattern)).toEqual(toCells(evolve(world, 6n).pattern));
      }
    }
  });
});

test.each(RULES.slice(0, -1))('under %s, Pos and Gen do not change what a body does', (rule) => {
  const body = `x = 5, y = 4, rule = ${rule}\n$b4o$5o$2ob2o!`;
  const shapes = ['', 'Pos=1,0', 'Pos=-3,7 Gen=1', 'Pos=2,-1 Gen=-5'].map((stated) =>
    shapeOf(evolve(read(`#CXRLE ${stated}\n${body}`).world, 3n)),
  );
  expect(shapes[0]).not.toEqual([]);
  expect(shapes).toEqual(shapes.map(() => shapes[0]));
});

test('triangles of higher range point as in Golly, with a warning where LifeViewer differs', () => {
  const { world, warnings } = read('#CXRLE Pos=1,0\nx = 1, y = 1, rule = R1,C2,S0,B1,NL\no!');
  expect([toCells(world.pattern), warnings]).toEqual([[[1, 0]], [expect.stringContaining('LifeViewer')]]);
});

test('a file of an odd generation goes on under the rule that it names, or that its result named', () => {
  const { text } = writePattern(evolve(read('3o!', 'B3/S23|B2/S1').world, 1n), 'rle');
  expect(text).toContain('rule = B2/S1|B3/S23');
  const names = ['B2/S1|B3/S23:T20', 'B3/S23|B2/S1'].map((rule) => read(text, rule).world.rule.name);
  expect(names).toEqual(['B3/S23|B2/S1', 'B3/S23|B2/S1']);
});

test('a file that LifeViewer cannot run alike says so', () => {
  const warningsAt = (grid, by) => writePattern(evolve(read('3o!', BBM + grid).world, by), 'rle').warnings.length;
  expect([warningsAt(':P8,8', 1n), warningsAt(':P8,8', 2n), warningsAt(':T8,8', 1n)]).toEqual([1, 0, 0]);
});

describe('a body that fills a grid whose first cell is odd', () => {
  const full = (rule) => read(`x = 6, y = 6, rule = ${rule}\no5$5bo!`).world.pattern;

  test('wraps round a torus', () => expect(toCells(full(`${BBM}:T6,6`)).join(' ')).toBe('-3,-3 -2,-2'));
  test('stays, if its triangles point the right way', () =>
    expect(toCells(full('B4/S4L:P6,6')).join(' ')).toBe('-3,-3 2,2'));
  test('is refused, if its blocks cannot fit', () => expect(() => full(`${BBM}:P6,6`)).toThrow('two cells wider'));
});

test.each([BBM, 'B45/S34L', 'B3/S23|B36/S23', 'MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15'])(
  '%s is found in a post',
  (rule) => {
    const { name } = parseRule(rule).rule;
    const posts = [
      `Look at this:\n\n[code]x = 2, y = 1, rule = ${rule}\n2o![/code]\nNice.`,
      `x=2,y=1,rule=${rule} 2o!`,
      `> x = 2, y = 1, rule = ${rule}\r\n> 2o!`,
      `${rule}\n2o!`,
      `! Rule: ${rule}\nOO`,
    ];
    expect(posts.map((post) => read(post).world.rule.name)).toEqual(posts.map(() => name));
  },
);
