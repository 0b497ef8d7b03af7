import { describe, expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { widened } from '../../../shared/analysis/cycle.ts';
import { CATEGORIES, findPattern, searchPatterns } from '../../../shared/catalogue/catalogue.ts';
import { REFLECTORS } from '../../../shared/catalogue/reflectors.ts';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { crop, subtract } from '../../../shared/pattern/algebra.ts';
import { toCells } from '../../../shared/pattern/cell-list.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import { worldOf } from '../analysis/worlds.ts';

const entries = searchPatterns('');
const names = (query: string) => searchPatterns(query).map(({ name }) => name);
const inCategory = (...categories: string[]) => entries.filter(({ category }) => categories.includes(category));

describe('finding', () => {
  test('there are over a hundred patterns, in every category', () => {
    expect(entries.length).toBeGreaterThan(100);
    expect(new Set(entries.map(({ category }) => category))).toEqual(new Set(CATEGORIES));
  });

  test('every name, title and alias leads to its own entry', () => {
    for (const entry of entries) {
      expect(entry.name).toMatch(/^[a-z0-9.-]+$/);
      for (const name of [entry.name, entry.title, ...(entry.aliases ?? [])]) expect(findPattern(name)).toBe(entry);
    }
  });

  test('case, spaces and punctuation are free', () => {
    expect(findPattern(' Gosper  Glider_GUN\n')?.name).toBe('gosper-glider-gun');
    expect(findPattern('Kok’s galaxy')?.name).toBe('koks-galaxy');
    expect(findPattern('constructor')).toBeUndefined();
  });

  test('a search needs every word, and puts names first', () => {
    expect(names('glider')[0]).toBe('glider');
    expect(names('gosper gun')).toContain('new-gun');
    expect(names('period 15')).toContain('pentadecathlon');
    expect(names('c/7 diagonal')).toEqual(['lobster']);
    expect(names('still life')).toContain('snake');
    expect(names('undefined')).toEqual([]);
  });

  test.each(['p3', 'P3', 'period 3', 'period-3', 'Period3'])('%j finds that period and no other', (query) => {
    expect(searchPatterns(query)).toEqual(expect.arrayContaining(entries.filter(({ period }) => period === 3)));
    expect(searchPatterns(query).filter(({ period }) => period !== 3)).toEqual([]);
    expect(names(query)).toContain('pulsar');
  });

  test.each([
    ['guns', 'gun'],
    ['still lifes', 'still-life'],
    ['still lives', 'still-life'],
    ['Oscillators', 'oscillator'],
  ])('%j finds that kind and no other', (query, category) => {
    expect(searchPatterns(query)).toEqual(expect.arrayContaining(inCategory(category)));
    expect(new Set(searchPatterns(query).map((entry) => entry.category))).toEqual(new Set([category]));
  });

  test('a period, a speed and a kind narrow each other', () => {
    expect(names('p30 guns')).toEqual(['gosper-glider-gun']);
    expect(new Set(searchPatterns('c/2 spaceships').map(({ speed }) => speed))).toEqual(new Set(['c/2 orthogonal']));
  });

  test('every name, title and alias finds its own entry first', () => {
    for (const entry of entries) {
      for (const name of [entry.name, entry.title, ...(entry.aliases ?? [])])
        expect(searchPatterns(name)[0]).toBe(entry);
    }
  });
});

describe('what each entry states holds', () => {
  test.each(['gospers-breeder', 'max', 'halfmax', 'switch-engine-breeder'])('%s grows quadratically', (name) => {
    const [early, late] = [2n ** 15n, 2n ** 16n].map((by) => evolve(worldOf(name), by).pattern.population);
    expect(Number(late) / Number(early)).toBeGreaterThan(3.5);
  });

  test.each(REFLECTORS)('$name turns a glider, and is left as it was', ({ name, title }) => {
    const world = worldOf(name);
    const later = evolve(world, 2400n);
    const gliders = analyze(later, {}, { objects: true }).objects.filter(({ displacement }) => displacement);
    expect(gliders.length).toBeGreaterThan(0);
    const rest = { ...later, pattern: crop(later.pattern, widened(world.pattern.bounds, 20n)) };
    expect(analyze(rest).name.toLowerCase()).toBe(title.toLowerCase());
    const incoming = analyze({ ...world, pattern: subtract(world.pattern, rest.pattern) }, {}, { objects: true });
    const ways = (ships) => ships.map(({ displacement }) => JSON.stringify(displacement));
    expect(ways(incoming.objects)).not.toContain(ways(gliders)[0]);
  });

  test('only the upper diode lets electrons through', () => {
    const rows = Array.from({ length: 10 }, (_, phase) =>
      toCells(evolve(worldOf('wireworld-diodes'), 50n + BigInt(phase)).pattern),
    )
      .flat()
      .filter(([x, , state = 1]) => x === 25 && state === 1)
      .map(([, y]) => y);
    expect(rows).toEqual([1]);
  });

  test('every entry can be read, under a rule in its canonical spelling', () => {
    for (const { name, rule } of entries) {
      expect(worldOf(name).pattern.isEmpty).toBe(false);
      expect(parseRule(rule).rule.name).toBe(rule);
    }
  });
});
