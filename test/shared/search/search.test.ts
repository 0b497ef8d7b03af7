import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { LifeError, mergeHauls, readSeed, search, toCells } from '../../../shared/index.ts';
import { SOUP_SYMMETRIES } from '../../../shared/pattern/hashsoup.ts';
import { findPieces, stayApart } from '../../../shared/search/ash.ts';
import { searchInParallel } from '../../../shared/search/in-parallel.ts';
import { ROW } from '../../../shared/search/packed-cells.ts';
import { searchSoups } from '../../../shared/search/search-soups.ts';
import { readSurvey } from '../../../shared/search/survey.ts';
import { bothVerdicts } from '../../support/soups.ts';

const ROOT = { root: 'test' };
const failure = (code, field) =>
  expect.objectContaining({ name: 'LifeError', code, ...(field && { place: expect.objectContaining({ field }) }) });

describe('a soup', () => {
  test('in C1 is the SHA-256 of its name, two bytes a row, the highest bit on the left', () => {
    const bits = [...createHash('sha256').update('k_abc17').digest()].flatMap((byte) => [
      ...byte.toString(2).padStart(8, '0'),
    ]);
    const cells = bits.flatMap((bit, at) => (bit === '1' ? [[at % 16, at >> 4]] : []));
    expect(toCells(readSeed({ seed: 'hashsoup/C1/k_abc17' }).world.pattern)).toEqual(cells);
  });

  test('keeps its cells in every symmetry, since users store its name', () => {
    const all = SOUP_SYMMETRIES.map((symmetry) => toCells(readSeed({ seed: `hashsoup/${symmetry}/a1` }).world.pattern));
    expect(createHash('sha256').update(JSON.stringify(all)).digest('hex').slice(0, 16)).toBe('d8e9d1f725a4b4c0');
  });

  test.each([
    'https://catagolue.hatsya.com/hashsoup/D2_+1/k_abc17/b36s23',
    'catagolue.appspot.com/hashsoup/D2_%2B1/k_abc17/b36s23/',
    ' hashsoup/d2_ 1/k_abc17/B36/S23\n',
  ])('opens as %j', (seed) => {
    const { world, warnings } = readSeed({ seed });
    expect([world.rule.name, warnings]).toEqual(['B36/S23', []]);
    expect(world.pattern.equals(readSeed({ seed: 'hashsoup/D2_+1/k_abc17' }).world.pattern)).toBe(true);
  });

  test.each([
    ['hashsoup/C3/a1', 'no symmetry of soups'],
    ['hashsoup/C1/', 'hashsoup/C1/NAME'],
    ['hashsoup/C1/a b', 'hashsoup/C1/NAME'],
  ])('is refused as %s', (seed, cause) => expect(() => readSeed({ seed })).toThrow(cause));
});

describe('ash', () => {
  const framesOf = (seed, generations) =>
    Array.from({ length: generations + 1 }, (_, time) =>
      toCells(evolve(readSeed({ seed }).world, BigInt(time)).pattern).map(([x, y]) => y * ROW + x),
    );
  const isSettled = (seed) => stayApart(findPieces(framesOf(seed, 4), 1), 4);

  test('has not settled while a glider is on its way to a block, however far', () => {
    expect(isSettled('bo$2bo$3o5000$5002b2o$5002b2o!')).toBe(false);
    expect(isSettled('bo$2bo$3o5000$5022b2o$5022b2o!')).toBe(true);
    expect(isSettled('2o$2o20$21bo$22bo$20b3o!')).toBe(true);
  });

  test('has not settled while two ships are on their way to each other', () => {
    expect(isSettled('bo900bo$2bo898bo$3o898b3o!')).toBe(false);
    expect(isSettled('bo900bo$2bo900bo$3o898b3o!')).toBe(true);
  });

  test('needs frames for a whole period', () => {
    expect(findPieces(framesOf('pentadecathlon', 4), 1)).toBeUndefined();
    expect(findPieces(framesOf('pentadecathlon', 16), 1).map(({ phases }) => phases.length)).toEqual([15]);
  });
});

test.each([
  ['B3/S23', 'C1'],
  ['B3/S23', 'D8_1'],
  ['B3/S23', '1x256'],
  ['B3/S2-i34q', 'C2_2'],
  ['B3678/S34678', 'C4_4'],
  ['B2/S34H', 'C1'],
  ['B013/S2', 'D2_x'],
  ['B0123478/S01234678', 'C1'],
  ['R2,C0,S6-9,B7-8', 'C1'],
  ['B2/S34H', 'C3_1'],
  ['23/3/3', 'D4_+1'],
  ['3467/25/6', 'C1'],
])('in %s and %s the search says what the analyzer says', (rule, symmetry) => {
  for (let index = 0; index < 6; index++) {
    const { searched, analyzed } = bothVerdicts(rule, symmetry, `same${index}`);
    expect(searched).toEqual(analyzed);
  }
});

describe('a search', () => {
  test('gives counts, the lowest samples and the longest lives', () => {
    const haul = search({ ...ROOT, from: 5, soups: 30 });
    const verdicts = Array.from({ length: 30 }, (_, at) => ({
      index: at + 5,
      ...bothVerdicts('B3/S23', 'C1', `test${at + 5}`).analyzed,
    }));
    const withBlocks = verdicts.filter(({ codes }) => codes.includes('xs4_33'));
    expect(haul).toMatchObject({
      rule: 'B3/S23',
      root: 'test',
      symmetry: 'C1',
      from: 5,
      soups: 30,
      growing: [],
      undecided: [],
    });
    expect(haul.census).toContainEqual({
      apgcode: 'xs4_33',
      name: 'block',
      count: verdicts.flatMap(({ codes }) => codes).filter((code) => code === 'xs4_33').length,
      samples: withBlocks.slice(0, 10).map(({ index }) => index),
    });
    const longest = verdicts.sort((a, b) => b.settledAt - a.settledAt).slice(0, 10);
    expect(haul.longest).toEqual(longest.map(({ index, settledAt }) => ({ index, settledAt: `${settledAt}` })));
  });

  test('lists an endless soup, which adds nothing to the census', () => {
    expect(search({ root: 't', rule: 'B36/S23', from: 627, soups: 1 })).toMatchObject({
      undecided: [627],
      census: [],
      longest: [],
    });
    expect(search({ root: 'g', rule: 'B368/S245', from: 43, soups: 1 })).toMatchObject({
      growing: [43],
      census: [],
      longest: [],
    });
  });

  test('does one soup however little time it has, and tells its progress', () => {
    expect(search(ROOT, { milliseconds: 1e-6 })).toEqual(search({ ...ROOT, soups: 1 }));
    const signal = { aborted: false };
    expect(search(ROOT, { signal, onProgress: () => Object.assign(signal, { aborted: true }) }).soups).toBe(64);
  });

  test.each([
    [{ rule: 'B2/S' }, 'explosive-rule', 'rule'],
    [{ rule: 'B1357/S1357' }, 'explosive-rule', 'rule'],
    [{ rule: 'R2,C0,S1-24,B1-9' }, 'explosive-rule', 'rule'],
    [{ rule: 'WireWorld' }, 'invalid-field', 'rule'],
    [{ rule: 'B4/S345L' }, 'invalid-field', 'rule'],
    [{ rule: 'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15' }, 'invalid-field', 'rule'],
    [{ symmetry: 'C6' }, 'invalid-field', 'symmetry'],
    [{ rule: 'B3/S23:T64,64' }, 'invalid-field', 'rule'],
    [{ rule: 'B9' }, 'invalid-rule', 'rule'],
    [{ symmetry: 'C3' }, 'invalid-field', 'symmetry'],
    [{ root: undefined }, 'missing-field', 'root'],
    [{ root: 'a/b' }, 'invalid-field', 'root'],
    [{ root: 7 }, 'invalid-field', 'root'],
    [{ from: -1 }, 'invalid-field', 'from'],
    [{ from: '2^60' }, 'limit-exceeded', 'from'],
    [{ soups: 0 }, 'invalid-field', 'soups'],
  ])('refuses %j', (fields, code, field) => expect(() => search({ ...ROOT, ...fields })).toThrow(failure(code, field)));
});

describe('a search of an explosive rule', () => {
  const FIELDS = { ...ROOT, rule: 'B37/S23', explosive: true };

  test('is what the refusal points to', () => {
    expect(() => search({ ...ROOT, rule: 'B2/S' })).toThrow('"explosive"');
    expect(search({ ...FIELDS, rule: 'B2/S', soups: 2 })).toMatchObject({ unsettled: [0, 1], census: [], longest: [] });
    expect(search({ ...FIELDS, rule: 'R2,C0,S1-24,B1-9', soups: 1 })).toMatchObject({ unsettled: [0], undecided: [] });
  });

  test('counts the soups that settle as the analyzer does, and lists the others', () => {
    const { unsettled, census } = search({ ...FIELDS, soups: 6 });
    const settled = [0, 1, 2, 3, 4, 5].filter((index) => !unsettled.includes(index));
    expect([settled.length > 0, unsettled.length > 0]).toEqual([true, true]);
    expect(census.flatMap(({ apgcode, count }) => Array(count).fill(apgcode)).sort()).toEqual(
      settled.flatMap((index) => bothVerdicts(FIELDS.rule, 'C1', `test${index}`).analyzed.codes).sort(),
    );
  });

  test('merges only with its like', () => {
    const halves = [3, 0].map((from) => search({ ...FIELDS, from, soups: 3 }));
    expect(mergeHauls(halves)).toEqual(search({ ...FIELDS, soups: 6 }));
    const hauls = [search({ ...ROOT, soups: 1 }), search({ ...ROOT, from: 1, soups: 1, explosive: true })];
    expect(() => mergeHauls(hauls)).toThrow('differ in their explosive');
  });
});

describe('hauls', () => {
  const SOUPS = 120;
  const range = (from, end) => search({ ...ROOT, from, soups: end - from });

  test('merge to the same, however the range is cut, ordered and grouped', () => {
    const whole = range(0, SOUPS);
    const cuts = fc.uniqueArray(fc.integer({ min: 1, max: SOUPS - 1 }), { minLength: 2, maxLength: 6 });
    const property = fc.property(cuts, (shuffled) => {
      const ends = [...shuffled, SOUPS].sort((a, b) => a - b);
      const [first, ...parts] = [...shuffled, 0].map((from) =>
        range(
          from,
          ends.find((end) => end > from),
        ),
      );
      expect(mergeHauls([first, ...parts])).toEqual(whole);
      expect(parts.reduce((sum, part) => mergeHauls([part, sum]), first)).toEqual(whole);
    });
    fc.assert(property, { seed: 1, numRuns: 8 });
  });

  test('with a gap say which soups they cover', () => {
    expect(mergeHauls([range(20, 25), range(3, 9)])).toMatchObject({
      from: 3,
      soups: 11,
      ranges: [
        { from: 3, soups: 6 },
        { from: 20, soups: 5 },
      ],
    });
  });

  test('do not merge if they share a soup, are of different searches, or are no hauls', () => {
    expect(() => mergeHauls([range(0, 5), range(4, 6)])).toThrow(failure('overlapping-hauls'));
    expect(() => mergeHauls([range(0, 5), search({ root: 'other', from: 5, soups: 1 })])).toThrow(
      failure('different-hauls'),
    );
    for (const parts of [[], null, [null], [{ ...range(0, 1), census: [{ apgcode: 'xs4_33' }] }]]) {
      expect(() => mergeHauls(parts)).toThrow(LifeError);
    }
  });

  const ofVersion1 = ({ version, ...haul }, ...apgcodes) => ({
    ...haul,
    census: [...haul.census, ...apgcodes.map((apgcode) => ({ apgcode, count: 1, samples: [haul.from] }))],
  });

  test('of version 1 merge with those of today, and stay as they are among themselves', () => {
    expect(mergeHauls([ofVersion1(range(0, 5)), range(5, 9)])).toEqual(range(0, 9));
    expect(mergeHauls([ofVersion1(range(0, 5)), ofVersion1(range(5, 9))])).toEqual(ofVersion1(range(0, 9)));
    expect(mergeHauls([ofVersion1(range(0, 5), `xs200_${'1'.repeat(200)}`), range(5, 9)]).version).toBe(2);
    expect(() => mergeHauls([{ ...range(0, 1), version: 3 }])).toThrow(failure('invalid-field'));
  });

  test.each(['ov_p2000', `xs1281_${'1'.repeat(1281)}`, `xs2_1${'z'.repeat(40)}${'yz'.repeat(6)}1`])(
    'of version 1 do not if an object may now have another code (%#)',
    (apgcode) => {
      const old = ofVersion1(range(0, 5), apgcode);
      expect(() => mergeHauls([range(5, 9), old])).toThrow(failure('different-hauls'));
      expect(mergeHauls([old, ofVersion1(range(5, 9))]).version).toBeUndefined();
    },
  );

  test('from workers that end in any order are told with no gaps', async () => {
    const { survey } = readSurvey({ ...ROOT, soups: SOUPS });
    const after = (milliseconds) => async (part, lifespanWanted) => {
      await new Promise((resolve) => setTimeout(resolve, milliseconds));
      return searchSoups(part, {}, lifespanWanted);
    };
    const told = [];
    expect(await searchInParallel(survey, [after(60), after(0), after(5)], (haul) => told.push(haul))).toEqual(
      range(0, SOUPS),
    );
    for (const haul of told.slice(0, 3)) expect(haul).toEqual(range(0, haul.soups));
  });
});
