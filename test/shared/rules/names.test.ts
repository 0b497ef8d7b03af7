import { describe, expect, test } from 'vitest';
import { readSeed } from '../../../shared/requests/seed.ts';
import { namedRules, searchRuleNames } from '../../../shared/rules/names.ts';
import { formatRule, parseRule } from '../../../shared/rules/parse.ts';

function read(text: string, options = {}) {
  const { rule, topology, warnings } = parseRule(text, options);
  return [formatRule(rule, topology), ...warnings];
}

describe('a name', () => {
  test('stands for its own rule, in its canonical spelling', () => {
    expect(namedRules().length).toBeGreaterThan(630);
    expect(namedRules().filter(({ name, rule }) => read(name)[0] !== rule)).toEqual([]);
  });

  test.each([
    ['maze-with-MICE', 'B37/S12345'],
    ['3-4 Life', 'B34/S34'],
    ['Ebb and Flow', '012478/36/18'],
    ['Conway--', 'B3/S2-ei3'],
    ['Vote 4/5', 'B4678/S35678'],
    ['9:43 at Knight', '237/34578/4'],
    ['9:43 at Knight:T20,20', '237/34578/4:T20,20'],
    ['Life 4644', 'B4/S456L'],
    ['Fishing-net', 'W110'],
    ['DryFlock|Life', 'B37/S12|B3/S23'],
    ['DryFlockHistory', 'B37/S12History'],
    ['Bugs (LifeViewer)', 'B3567/S15678'],
  ])('such as %s is %s, alone and in a header', (name, rule) => {
    expect(read(name)).toEqual([rule]);
    const { world, warnings } = readSeed({ seed: `x = 3, y = 1, rule = ${name}\n3o!` });
    expect([formatRule(world.rule, world.topology), ...warnings]).toEqual([rule]);
  });

  test.each([
    ['BoatLife', 'B3-knqy/', 'For boatLife'],
    ['boatLife', 'B3ainqy4', 'For BoatLife'],
    ['hexlife', 'B3o/S234-o6H', 'For Hex Life, which is another rule, give B2o3m56/S2-p4oH.'],
    ['HEX LIFE', 'B2o3m56/', 'For HexLife'],
    ['majority', 'R4,', 'give the rule B45678/S5678.'],
  ])('that is like another, such as %s, says how to get that', (name, rule, warning) => {
    expect(read(name)).toEqual([expect.stringContaining(rule), expect.stringContaining(warning)]);
  });

  test.each([
    ['boatlife', /more than one rule. Write .*BoatLife for B3-knqy/],
    ['Hex-Life', /Hex Life for .*, or HexLife for/],
    ['PCA_4', /partitioned cellular automaton/],
    ['Randomizer 2', /elementary rule/],
  ])('such as %s is refused with its cause', (name, cause) => {
    expect(() => parseRule(name)).toThrow(cause);
  });

  test('gives way to a rule file of that name, unless it is Life', () => {
    const fileOf = (name) => `@RULE ${name}\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n`;
    for (const name of ['Sand', 'Maze', 'PCA_4', 'boatlife', 'SandHistory']) {
      expect(read(name, { findRuleFile: fileOf })).toEqual([name]);
      expect(read(name, { ruleFile: fileOf(name) })).toEqual([name]);
    }
    for (const name of ['Life', 'LifeHistory', 'B36/S23']) {
      expect(read(name, { findRuleFile: fileOf })).toEqual(read(name));
    }
  });
});

test('a search finds the name itself first, then those that begin with it or have its words, and a rule’s names', () => {
  const names = (query) => searchRuleNames(query).map(({ name }) => name);
  expect(names('flock').slice(0, 1)).toEqual(['Flock']);
  expect(names('flock')).toContain('tHighFlock');
  expect(names('mice maze').sort()).toEqual(['Maze with Mice', 'Mazectric with Mice']);
  expect(names('b368/s245')).toEqual(['Morley', 'Move']);
  expect(names('PCA_')).toEqual([]);
});
