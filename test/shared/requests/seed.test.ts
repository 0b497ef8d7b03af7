import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeList } from '../../../shared/formats/writing/list.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { randomSoup } from '../../../shared/pattern/soup.ts';
import { isPatternInBraces, readSeed } from '../../../shared/requests/seed.ts';

const cellsOf = (fields) => JSON.stringify(toCells(readSeed(fields).world.pattern));
const GLIDER = '[[1,0],[2,1],[0,2],[1,2],[2,2]]';

test.each([
  ['a name', ' GLIDER\n'],
  ['RLE', 'bo$2bo$3o!'],
  ['RLE after a script', '[[ ZOOM 4 ]]\nx = 3, y = 3\nbo$2bo$3o!'],
  ['a list', JSON.parse(GLIDER)],
  ['a list as text', GLIDER.replaceAll(',', ' ,\n ')],
  ['a name as bytes', Buffer.from('\ufeffglider')],
  ["a file's bytes", Buffer.from(GLIDER)],
])('a seed may be %s', (_, seed) => expect(cellsOf({ seed })).toBe(GLIDER));

describe('a name', () => {
  test('brings its credits, and takes another rule', () => {
    const { name, world } = readSeed({ seed: 'acorn', rule: 'HighLife' });
    expect([name, world.rule.name]).toEqual(['Acorn', 'B36/S23']);
  });

  test.each(['glidr', 'boxy lady', 'ABBA', 'boxy', 'Bob', '10 cell rw', '25P3H1V0', 'p46-gnu'])(
    'that is unknown is never read as cells: %s',
    (seed) => {
      expect(() => readSeed({ seed })).toThrow('catalogue');
    },
  );

  test('that is misspelt gets a suggestion', () => expect(() => readSeed({ seed: 'glidr' })).toThrow('mean glider'));

  test('is told from an apgcode and from RLE with no end', () => {
    expect(cellsOf({ seed: 'xp2_7' })).toBe('[[0,0],[0,1],[0,2]]');
    expect(cellsOf({ seed: 'ob2o' })).toBe('[[0,0],[2,0],[3,0]]');
  });
});

describe('a soup', () => {
  const soup = (width, height, density = 0.5) => randomSoup({ seed: 1000n, width, height, density });

  test.each([1000, 1000n, '1000', '1000\n', '1,000', '1e3'])('comes from the number %o', (seed) => {
    expect(readSeed({ seed }).world.pattern.equals(soup(64, 64))).toBe(true);
  });

  test('whose number looks like a row of cells says so', () => {
    expect(readSeed({ seed: '0110' }).warnings).toEqual([expect.stringContaining('not as a row')]);
  });

  test('fills a bounded grid, or is centred on it by its rectangle', () => {
    const on = (fields) => readSeed({ seed: 1000, ...fields }).world.pattern;
    expect(on({ rule: 'B3/S23:T25,10' }).equals(translate(soup(25, 10), -12n, -5n))).toBe(true);
    expect(on({ rule: 'B3/S23:T0,10' }).equals(translate(soup(64, 10), -32n, -5n))).toBe(true);
    const sparse = on({ rule: 'B3/S23:P99,99', width: 21, height: 20, density: 0.01 });
    expect(sparse.equals(translate(soup(21, 20, 0.01), -10n, -10n))).toBe(true);
  });

  test.each([{ seed: '-1' }, { seed: 1.5 }, { width: 0.5 }, { density: 2 }, { width: 40, rule: 'B3/S23:T9,9' }])(
    'is refused with %j',
    (fields) => expect(() => readSeed({ seed: 1, ...fields })).toThrow(expect.objectContaining({ name: 'LifeError' })),
  );

  test("'s fields draw a warning on any other seed", () => {
    expect(() => readSeed({ seed: 'glider', width: 9 })).toThrow('"width" has no effect');
  });
});

describe('a list', () => {
  test('is written as it is read', () => {
    const coordinate = fc.oneof(fc.integer({ min: -20, max: 20 }), fc.integer({ min: -(2 ** 50), max: 2 ** 50 }));
    const cell = fc.tuple(coordinate, coordinate, fc.integer({ min: 1, max: 255 }));
    const roundTrips = (drawn) => {
      // Rows that repeat are a grid if they have nothing but states.
      const cells = [[-21, -21, 1], ...drawn];
      const { pattern } = readSeed({ seed: [...cells, ...cells], rule: '/2/256' }).world;
      expect(pattern.equals(fromCells(cells))).toBe(true);
      expect(writeList(pattern, Infinity)).toBe(JSON.stringify(toCells(pattern)));
    };
    fc.assert(fc.property(fc.uniqueArray(cell, { selector: ([x, y]) => `${x},${y}` }), roundTrips), { seed: 1 });
  });

  test('is written only if it fits', () => {
    const soup = randomSoup({ seed: 1n, width: 200, height: 200, density: 0.5 });
    const text = JSON.stringify(toCells(soup));
    expect([writeList(soup, text.length), writeList(soup, text.length - 1)]).toEqual([text, undefined]);
  });

  test('keeps its position on a bounded grid', () => {
    expect(cellsOf({ seed: '[[3,-4]]', rule: 'B3/S23:T9,9' })).toBe('[[3,-4]]');
    expect(() => readSeed({ seed: '[[5,0]]', rule: 'B3/S23:T9,9' })).toThrow('grid');
  });

  test.each([
    ['[[0,0],[1]]', 'Item 2'],
    ['[[0,0],[1,1]', 'cut short'],
    ['[0,0]', 'Item 1'],
    ['[[0.5,2]]', 'whole numbers'],
    ['[[9007199254740993,0]]', '2^53'],
    ['[[0,0,256]]', '0 to 255'],
    ['[[0,0,2]]', 'state 2'],
    ['[[0,0,1],[0,0,2]]', 'two different states'],
  ])('%s is refused', (seed, words) => expect(() => readSeed({ seed })).toThrow(words));
});

test.each([
  ['{"name": "Dot", "id": 4, "cells": [[0, 0]]}', true],
  ['{"rle": "3o!"}', true],
  ['{(0, 0), (1, 2)}', true],
  ['{"x": 0, "y": 0}\n{"x": 1, "y": 2}', true],
  ['{"seed": [[0, 0]]}', false],
  ['{"pattern": "glider", "generations": 4}', false],
  ['{"id": "abc", "view": {"x": 0, "y": 0}}', false],
  ['{"row": 3, "column": 3, "position": ["4", 5]}', false],
  ['{"sed": "glider"}', false],
  ['{}', false],
])('%s is a pattern and not a request: %s', (text, isPattern) => expect(isPatternInBraces(text)).toBe(isPattern));
