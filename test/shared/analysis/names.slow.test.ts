import { expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { cycleBetween, orbitOf } from '../../../shared/analysis/cycle.ts';
import { Evolver } from '../../../shared/analysis/evolver.ts';
import { identify } from '../../../shared/analysis/identify.ts';
import { findPattern, searchPatterns } from '../../../shared/catalogue/catalogue.ts';
import { commonNames } from '../../../shared/catalogue/objects/names.ts';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { CLOCKWISE, orient, translate } from '../../../shared/pattern/geometry.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { worldOf } from './worlds.ts';

/** A pattern that is not periodic is named by its cells, so there is no need to wait for its fate. */
const nameOf = (world, milliseconds?: number) => analyze(world, { milliseconds }, { figures: true }).name;
const isPeriodic = ({ category }) => ['still-life', 'oscillator', 'spaceship'].includes(category);

test('every name stands beside a canonical code', () => {
  expect(commonNames().size).toBeGreaterThan(800);
  const evolver = new Evolver({});
  for (const [apgcode, name] of commonNames()) {
    const world = worldOf(apgcode);
    const period = apgcode.startsWith('xs') ? 1 : Number.parseInt(apgcode.slice(2), 10);
    const cycle = cycleBetween(world, evolve(world, BigInt(period)));
    expect(cycle && identify(orbitOf(world, cycle, evolver), evolver)).toEqual({ apgcode, name });
  }
}, 60_000);

test('every name opens as a seed, and is the first that a search for it finds', () => {
  const codes = new Map();
  for (const [apgcode, name] of commonNames()) codes.set(name, codes.get(name) ?? apgcode);
  const curated = new Set(searchPatterns());
  for (const [name, apgcode] of codes) {
    const entry = findPattern(name);
    expect([searchPatterns(name)[0], findPattern(entry.name), entry.name]).toEqual([
      entry,
      entry,
      expect.stringMatching(/^(?!\d+$)[a-z\d.-]+$/),
    ]);
    const { pattern } = readSeed({ seed: /^\d+$/.test(name) ? entry.name : name }).world;
    const expected = curated.has(entry) ? worldOf(entry.name) : worldOf(apgcode);
    expect(pattern.equals(expected.pattern), name).toBe(true);
  }
}, 60_000);

test('a name of digits is a soup, unless its kind stands before it', () => {
  expect([nameOf(readSeed({ seed: 'oscillator 101' }).world), nameOf(readSeed({ seed: '101' }).world, 0)]).toEqual([
    '101',
    undefined,
  ]);
});

test("the catalogue's still lifes, oscillators and ships have their titles in any phase", () => {
  for (const { name, title } of searchPatterns().filter(isPeriodic)) {
    expect(analyze(evolve(worldOf(name), 1n)).name?.toLowerCase()).toContain(title.toLowerCase());
  }
});

test('so do all its other patterns', () => {
  for (const { name, title } of searchPatterns().filter((entry) => !isPeriodic(entry))) {
    expect(nameOf(worldOf(name), 0)).toBe(title);
    expect(nameOf(readSeed({ seed: name }).world, 0), name).toBeDefined();
  }
});

test('a pattern keeps its name when it is moved and turned, but not under another rule or with another cell', () => {
  const acorn = worldOf('acorn');
  expect(nameOf({ ...acorn, pattern: translate(orient(acorn.pattern, CLOCKWISE), 10n ** 30n, 5n) }, 0)).toBe('Acorn');
  expect(nameOf(worldOf('acorn', 'B36/S23'), 0)).toBeUndefined();
  expect(nameOf(worldOf('o$3bo$2o2b3o!'), 0)).toBeUndefined();
});

test.each([
  ['9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!', 'cis-queen bee shuttle'],
  ['17bo$2o15b2o8b2o$2o16b2o7b2o$13b2o2b2o4$13b2o2b2o$2o16b2o$2o15b2o$17bo!', 'twin bees shuttle'],
  [
    '6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o$bobo5b2o$2b2o7$12b2o$12bo$13b3o$15bo!',
    'Snark',
  ],
])('%s is the %s', (seed, name) => {
  expect(nameOf(worldOf(seed))).toBe(name);
});
