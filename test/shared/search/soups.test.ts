import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { transformed } from '../../../shared/analysis/symmetry.ts';
import { readSeed, search, toCells } from '../../../shared/index.ts';
import { HEXAGONS } from '../../../shared/lattices/hexagonal.ts';
import { moveTo } from '../../../shared/pattern/geometry.ts';
import { HEXAGONAL_SYMMETRIES, SOUP_SYMMETRIES } from '../../../shared/pattern/hashsoup.ts';
import { readSurvey } from '../../../shared/search/survey.ts';

const soup = (symmetry, name = 'a1') => readSeed({ seed: `hashsoup/${symmetry}/${name}` }).world.pattern;
const shapeOf = (pattern) => toCells(moveTo(pattern, 0n, 0n));
const keeps = (pattern, symmetry) => `${shapeOf(transformed(pattern, symmetry))}` === `${shapeOf(pattern)}`;

test('a soup for hexagons has as many turns and mirrors as its name says', () => {
  for (const name of HEXAGONAL_SYMMETRIES) {
    const kept = HEXAGONS.symmetries.filter((symmetry) => keeps(soup(name), symmetry));
    expect([name, kept.length]).toEqual([name, Number(/\d+/.exec(name)[0])]);
  }
});

test('there are soups with each kind of mirror that hexagons have', () => {
  const mirrorsOf = (name) => [keeps(soup(name), [0, 1, 1, 0]), keeps(soup(name), [0, -1, -1, 0])];
  for (const name of ['D2_xo', 'D6_1o']) expect(mirrorsOf(name)).toEqual([true, false]);
  for (const name of ['mD2_x', 'D6_1']) expect(mirrorsOf(name)).toEqual([false, true]);
});

test('those soups keep their cells, since users store their names', () => {
  const all = HEXAGONAL_SYMMETRIES.map((name) => toCells(soup(name)));
  expect(createHash('sha256').update(JSON.stringify(all)).digest('hex').slice(0, 16)).toBe('5a0600cb7659a9bb');
});

test('G and H are C and D, but for the soups of G2_2 whose names start with k_', () => {
  for (const name of SOUP_SYMMETRIES)
    expect(soup(name.replace('C', 'G').replace('D', 'H')).equals(soup(name))).toBe(true);
  const transposed = toCells(soup('C1', 'k_1')).map(([x, y]) => [y, x]);
  const cells = [...transposed, ...transposed.map(([x, y]) => [-1 - x, 0 - y])];
  expect(toCells(soup('G2_2', 'k_1')).sort()).toEqual(cells.sort());
});

test('each i makes every cell 2 × 2', () => {
  const inflated = (cells) =>
    cells.flatMap(([x, y]) => [0, 1, 2, 3].map((at) => [2 * x + (at % 2), 2 * y + (at >> 1)]));
  expect(toCells(soup('iC1')).sort()).toEqual(inflated(toCells(soup('C1'))).sort());
  expect(toCells(soup('iiH2_+1')).sort()).toEqual(inflated(inflated(toCells(soup('D2_+1')))).sort());
  expect(() => soup('iiiiiC1')).toThrow('up to four i');
});

test.each([
  ['C1/k_1/b2s34h', 'write mC1 for C1'],
  ['C2_2/k_1/b3s23', 'write G2_2 for C2_2'],
  ['C2_2/l_1/b3s23', undefined],
  ['D12/k_1/b2s34h', undefined],
  ['G1/k_1/b3s23', undefined],
])('the address of %s says where Catagolue has other cells', (path, advice) => {
  const { world, warnings } = readSeed({ seed: `https://catagolue.hatsya.com/hashsoup/${path}` });
  expect(warnings).toEqual(advice ? [expect.stringContaining(advice)] : []);
  expect(world.pattern.equals(soup(...path.split('/')))).toBe(true);
});

test('a hexagonal rule is still searched in a symmetry of squares, with a warning', () => {
  const fields = { root: 'a', rule: 'B2/S34H', soups: 1 };
  expect(readSurvey({ ...fields, symmetry: 'C4_1' }).warnings).toEqual([expect.stringContaining('does not keep')]);
  expect(readSurvey({ ...fields, symmetry: 'C6' }).warnings).toEqual([]);
  expect(search({ ...fields, symmetry: 'C4_1' })).toMatchObject({ symmetry: 'C4_1', soups: 1 });
});
