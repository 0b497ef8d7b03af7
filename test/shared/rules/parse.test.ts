import { describe, expect, test } from 'vitest';
import { formatRule, parseRule } from '../../../shared/rules/parse.ts';
import { HENSEL } from '../../../shared/rules/table/hensel.ts';
import { INFINITE_PLANE } from '../../../shared/rules/topology.ts';

const LIFE_MAP = 'MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA';

const BBM = 'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15';

const canonical = (text) => {
  const { rule, topology } = parseRule(text);
  return formatRule(rule, topology);
};
/** Whether the centre lives on, for a neighbourhood drawn as three rows. */
const lives = (rule, picture) =>
  parseRule(rule).rule.table[
    Number.parseInt(picture.replaceAll(' ', '').replaceAll('.', '0').replaceAll('O', '1'), 2)
  ] === 1;

describe('spellings', () => {
  test.each(
    Object.entries({
      'B2o/S2m34H': ['b2os2m34h', 'B2-mp/S2m3omp4H', '2m34/2oH'],
      '02-o3p5/3-p4-o56/5H': ['B3-p4-o56/S02mp3p5/C5H', 'g5b3om4mp56s02pm3p5h'],
      'B45/S34L': ['b45s34l', '34/45L', 'B54/S43/C2L'],
      '145xyz/35/4L': ['B35/S145XYZ/C4L', 'g4b35s145zyxl', 'B35/S145xyzL/4'],
      'B2/S12LB': ['b2s12lb'],
      [BBM]: ['MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15', BBM.toLowerCase().replaceAll(',', ', ')],
      'B3/S23|B36/S23': ['Life | HighLife', '23/3|b36s23'],
      'R2,C0,S3,B4|R2,C0,S5,B6': ['R2,C2,S3,B4|R2,C2,S5,B6,NM'],
      'B13/S01HT': ['b13s01ht'],
      '01/23/6HT': ['B23/S01/C6HT'],
      'R5,C0,M1,S34..58,B34..45,NM': ['r5b34t45s34t58'],
      'R2,C4,M1,S3..9,B4..5,NM': ['g4r2b4t5s3t9'],
      'B3/S23': [
        'b3/s23',
        '23/3',
        's23/b3',
        'B3S23',
        'S23B3',
        'B3_S23',
        'B3/23',
        '23/B3',
        '3/S23',
        'B33/S32',
        ' B3 / S23 ',
        'B3 S23',
        'Life',
        "conway's life",
        'Conway’s Game of Life',
        'B3/\u200bS23',
        'Ｂ３／Ｓ２３',
        'B3/S23:',
        'B3/S23:T0,0',
      ],
      'B2/S': ['/2', 'b2s', 'seeds'],
      'B/S': ['/', 'bs'],
      'B3678/S34678': ['Day & Night', 'day-and-night', 'DayNight'],
      'B2-a/S12': ['B2cekin/S12', 'B2–a/S12', 'b2-as12', '12/2-a', 'B2-A/S12'],
      'B23/S': ['B2aceikn3/S', 'B2-3/S'],
      'B3/S': ['B2-aceikn3/S'],
      'B2ac/S1e': ['B2a2c/S1-c'],
      'B4aceikny/S': ['B4-qjrtwz/S'],
      'B3-jqry/S3aceik': ['B3aceikn/S3-jnqry'],
      'B2/S34H': ['b2s34h', '34/2H'],
      'B13/S012V': ['b13/s012v'],
      '345/2/4': ['g4b2s345', 'B2/S345/4', 'B2/S345/C4', 'B2/S345/G4', 'S345/B2/4', 'Star Wars'],
      '/2/3': ["Brian's Brain", 'g3b2s'],
      '34/2/256H': ['34/2H/256', 'g256b2s34h'],
      [LIFE_MAP]: [`${LIFE_MAP}==`],
      'MAPA+Y/fw/3': ['mapA Y/fw==/3'],
      W30: ['w30'],
      'B3/S23:P8,8': ['B3/S23:p8', 'B3/S23:P8,', 'B3/S23: P8, 8', 'Life:P8x8'],
      'B3/S23:T8+1,8': ['B3/S23:t8+1', 'B3/S23:T8+9,8', 'B3/S23:T8 1,8'],
      'B3/S23:T8,8-1': ['B3/S23:T8+8,8-9'],
      'B3/S23:T0,8': ['B3/S23:T,8'],
      'B3/S23:K8*+1,8': ['B3/S23:K8*-3,8'],
      'B3/S23:K7*,8': ['B3/S23:K7*+1,8'],
      'B3/S23:C8,8': ['B3/S23:c8'],
      'B3/S23:S8': ['B3/S23:s8', 'B3/S23:S8,8'],
    }),
  )('of %s', (name, spellings) => {
    for (const spelling of [name, ...spellings]) {
      expect(canonical(spelling), spelling).toBe(name);
      expect(parseRule(spelling)).toEqual({ ...parseRule(name), warnings: [] });
    }
  });

  test.each([
    ['B234', 'B234/S', 'halves'],
    ['B3/S23:K8,6', 'B3/S23:K8,6*', 'twisted'],
    ['LifeHistory:T8,8', 'B3/S23:T8,8', 'odd states'],
    ['B36/S23History', 'B36/S23', 'odd states'],
    ['MAPQAAAAAAAAAAAAAAAAAAAAA', 'MAPQAAAAAAAAAAAAAAAAAAAAA', 'Golly 3.3'],
    ['LifeSuper', 'B3/S23', 'odd states'],
  ])('%s is %s, with a warning', (text, name, warning) => {
    const { rule, topology, warnings } = parseRule(text, { annotations: 'drop' });
    expect(formatRule(rule, topology)).toBe(name);
    expect(warnings).toEqual([expect.stringContaining(warning)]);
  });
});

describe('tables', () => {
  test('Life is its MAP rule', () => expect(parseRule('Life').rule.table).toEqual(parseRule(LIFE_MAP).rule.table));

  test('Hensel letters tell arrangements apart', () => {
    expect([lives('B2a/S', 'OO. ... ...'), lives('B2a/S', 'O.O ... ...'), lives('B2c/S', 'O.O ... ...')]).toEqual([
      true,
      false,
      true,
    ]);
    expect([lives('B/S6i', 'O.O OOO O.O'), lives('B/S6-i', 'O.O OOO O.O')]).toEqual([true, false]);
    const letters = Array.from({ length: 9 }, () => new Set());
    for (let index = 0; index < 512; index++)
      letters[(index & ~16).toString(2).replaceAll('0', '').length].add(HENSEL.letterOf(index));
    expect(letters.map((set) => [...set].sort().join(''))).toEqual(
      letters.map((_, count) => HENSEL.lettersOf(count).join('')),
    );
  });

  test('H ignores NE and SW, and V the corners', () => {
    expect([lives('B1/SH', '..O ... ...'), lives('B1/SH', 'O.O ... O..')]).toEqual([false, true]);
    expect([lives('B1/SV', 'O.. ... ...'), lives('B1/SV', 'OOO ... O.O')]).toEqual([false, true]);
    expect([lives('MAPAACAAA', '.O. ... ...'), lives('MAPAACAAA', '... ... .O.')]).toEqual([true, false]);
  });

  test('a hexagonal MAP rule has SE as its lowest bit', () => {
    const bornFromOne = 'MAPQAAAAAAAAAAAAAAAAAAAAA';
    expect([lives(bornFromOne, '... ... ..O'), lives(bornFromOne, '.O. ... ...')]).toEqual([true, false]);
  });

  test('an elementary rule looks at the row above', () => {
    expect([lives('W30', 'O.. ... ...'), lives('W30', 'OO. ... ...'), lives('W0', '... .O. ...')]).toEqual([
      true,
      false,
      true,
    ]);
  });

  test('grids', () => {
    expect(parseRule('B3/S23:T0').topology).toBe(INFINITE_PLANE);
    expect(parseRule('B3/S23:K5,6*+3').topology).toEqual({
      surface: 'klein',
      width: 5,
      height: 6,
      shiftX: 0,
      shiftY: 1,
      twist: 'height',
    });
  });
});

test.each([
  ['', 'no births'],
  [':T8,8', 'B3/S23:T8,8'],
  ['23', 'cannot be read'],
  ['B3/S2 3', 'cannot be read'],
  ['b', 'not a name'],
  ['Frobnitz', 'rule table'],
  ['3'.repeat(9999), 'too long'],
  ['B39/S23', '9 neighbours'],
  ['B3/S7H', '0 to 6'],
  ['B5/SV', '0 to 4'],
  ['B1a/S', 'letters ce'],
  ['B0c/S', 'no letters'],
  ['B2-a2a/S', 'twice'],
  ['345/2/1', 'from 2 to 256'],
  ['345/2/257', 'from 2 to 256'],
  ['345/02/4', 'B0'],
  ['MAP/////w/3', 'B0'],
  ['345/2/4History', 'Generations'],
  ['MAPARYX', '86, 22 or 6'],
  ['W31', 'even'],
  ['r2b0c0s1e0', 'Catagolue'],
  ['B2a/S2H', 'Use the letters mop'],
  ['B1o/S2H', 'takes no letters'],
  ['B2o/S2HT', 'tripod'],
  ['B4/S2HT', 'has 3 in the tripod'],
  ['B4/S1LR', 'under LR a triangle has 3'],
  ['B0/S1/3L', 'B0'],
  ['B45/S34L:T9,8', 'sides even'],
  ['B45/S34L:T8+1,8', 'any shift too'],
  [`${BBM}:K8*,8`, 'plane or a torus'],
  ['B45/S34LHistory', 'on triangles'],
  ['M0,8,4', '16 numbers'],
  [BBM.replace('15', '16'), '16 numbers'],
  [BBM.replace('0', '15'), 'fills empty space'],
  ['B3/S23|B2/S34H', 'different neighbourhoods'],
  ['R2,C2,S3,B4|R3,C2,S3,B4', 'different neighbourhoods'],
  ['B3/S23|/2/3', 'numbers of states'],
  ['B3/S23|B03/S23', 'empty space comes alive'],
  ['W30|W90', 'elementary'],
  ['Life|Life|Life', 'more than two'],
  ['Life|WireWorld', '"WireWorld" beside'],
  ['2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15', 'partitioned'],
  ['B3/S23/F0/K/L', 'BSFKL'],
  ['3D4,5/5', 'three-dimensional'],
  ['JvN29', 'von Neumann'],
  ...Object.entries({
    'X8,8': 'P, T, K, C or S',
    'T3000000000,8': 'limit',
    'K0*,8': 'infinite',
    'S8,9': 'two sizes',
    'T8*,8': 'Klein',
    'K8*,8*': 'both pairs',
    'P8+1,8': 'only T and K',
    'T8+1,0': 'infinite side',
    'T8+1,8+1': 'one shift',
    'K8*,8+1': 'not twisted',
  }).map(([grid, cause]) => [`B3/S23:${grid}`, cause]),
])('the rule "%s" is refused', (text, cause) => {
  expect(() => parseRule(text)).toThrow(
    expect.objectContaining({ name: 'LifeError', place: { field: 'rule' }, message: expect.stringContaining(cause) }),
  );
});

test.each([
  ['bugs', 'R5,C0,M1,S34..58,B34..45,NM', 'B3567/S15678'],
  ['Majority', 'R4,C0,M1,S41..81,B41..81,NM', 'B45678/S5678'],
])("%s is Golly's rule, with a warning that gives LifeViewer's", (name, taken, other) => {
  expect(parseRule(name)).toMatchObject({ rule: { name: taken }, warnings: [expect.stringContaining(other)] });
});
