import { describe, expect, test } from 'vitest';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { parseRule } from '../../../shared/rules/parse.ts';

const table = (body, { states = 3, neighbourhood = 'vonNeumann', symmetry = 'none' } = {}) =>
  `@RULE Mine\n@TABLE\nn_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:${symmetry}\n${body}\n`;
const tree = (nodes, head = `num_states=2\nnum_neighbors=4\nnum_nodes=${nodes.length}`) =>
  `@RULE Mine\n@TREE\n${head}\n${nodes.join('\n')}`;
const read = (ruleFile) => parseRule('Mine', { ruleFile }).rule;
const step = (ruleFile, cells) =>
  toCells(evolve({ ...parseRule('Mine', { ruleFile }), pattern: fromCells(cells), generation: 0n }, 1n).pattern);

const FALLING = table('0,1,0,0,0,1\n1,0,0,0,0,2');
const STILL_TREE = ['1 0 1', '2 0 0', '3 1 1', '4 2 2', '5 3 3'];

test.each([
  ['as it is', FALLING],
  ['with a byte order mark and CRLF', `\ufeff${FALLING.replaceAll('\n', '\r\n')}`],
  [
    'with keywords in any case',
    table('VAR a={1]\n0,a,0,0,0,1\n1,0,0,0,0,2').replace('n_states:3', 'N_States:3 states'),
  ],
  ['with words after its transitions', table('0,1,0,0,0,1 birth, of a drop\n100002 death')],
  ['with a second line of symmetries', table('0,1,0,0,0,1\nsymmetries:none\n1,0,0,0,0,2;', { symmetry: 'permute' })],
  ['without commas', table('010001\n100002')],
  ['with spaces and comments', table(' 0, 1 0,0,0, 1 # born\n\n# 1,0,0,0,0,0\n1,0,0,0,0,2').replace(':3', ' : 3')],
  ['with a variable of one state as a result', table('var one={1}\n0,1,0,0,0,one\n1,0,0,0,0,2')],
  ['before a tree and icons', `${FALLING}@TREE\nrubbish\n@ICONS\n"#.#"`],
])('a table is read %s', (_, file) => {
  expect(step(file, [[0, 0]])).toEqual([
    [0, 0, 2],
    [0, 1],
  ]);
});

test('a file of two states is a table like any other, and keeps its text', () => {
  expect(read(tree(STILL_TREE))).toMatchObject({ kind: 'table', name: 'Mine', file: `${tree(STILL_TREE)}\n` });
});

test('two files of one name have two identities', () => {
  expect(read(FALLING).identity).not.toBe(read(table('0,1,0,0,0,2')).identity);
});

test('names, colours and gradients are read, and what makes no sense is passed over', () => {
  const looks = '@NAMES\n1 live wire\n9 none\n@COLORS\n0 0 0 200 100 0 fade\n3 1,2,3 blue 7\n9 1 1 1\nhello';
  expect(read(table('', { states: 4 }) + looks).looks).toEqual([
    {},
    { name: 'live wire', colour: 0 },
    { colour: 0x643200 },
    { colour: 0x010203 },
  ]);
});

test('permute over eight neighbours of many states stays small', () => {
  const any = Array.from({ length: 200 }, (_, state) => state);
  const file = table(`var a={${any}}\n0,1,2,3,4,5,6,7,a,9`, {
    states: 200,
    neighbourhood: 'Moore',
    symmetry: 'permute',
  });
  const ring = [-1, 0, 1].flatMap((y) => [-1, 0, 1].flatMap((x) => (x || y ? [[x, y]] : [])));
  const cells = ring.map(([x, y], at) => [x, y, [7, 3, 199, 1, 6, 2, 5, 4][at]]);
  expect(step(file, cells)).toContainEqual([0, 0, 9]);
});

describe('bound variables of 256 states', () => {
  const variables = `var a={${Array.from({ length: 255 }, (_, state) => 255 - state)}}\nvar b={a}\nvar c={a}\nvar d={a}`;
  const centreOf = (transition, symmetry, ring) => {
    const file = table(`${variables}\n${transition}`, { states: 256, neighbourhood: 'Moore', symmetry });
    const cells = [0, 1, 2, 5, 8, 7, 6, 3].map((cell, at) => [(cell % 3) - 1, Math.floor(cell / 3) - 1, ring[at]]);
    return step(file, cells).find(([x, y]) => x === 0 && y === 0)?.[2] ?? 0;
  };

  test('are one state throughout', () => {
    expect(centreOf('0,a,b,c,d,a,b,c,d,c', 'none', [9, 200, 31, 77, 9, 200, 31, 77])).toBe(77);
    expect(centreOf('0,a,b,c,d,a,b,c,d,c', 'none', [9, 200, 31, 77, 9, 200, 31, 78])).toBe(0);
  });

  test('take the first states that fit in any order, the last name first', () => {
    const ring = [9, 9, 200, 31, 77, 200, 77, 31];
    const results = [...'abcd'].map((result) => centreOf(`0,a,b,c,d,a,b,c,d,${result}`, 'permute', ring));
    expect(results).toEqual([9, 31, 77, 200]);
  });
});

describe('a fault is given with its line', () => {
  test.each([
    [table('0,1,0,0,1'), 6, 'has 6 entries'],
    [table('\n0,1,0,0,0,3'), 7, 'from 0 to 2'],
    [table('0,a,0,0,0,1'), 6, '"a" has not been declared'],
    [table('var a={1,2}\n0,1,0,0,0,a'), 7, 'not among the inputs'],
    [table('var a={}'), 6, 'needs a name and states'],
    [table('n_states:4'), 6, 'set at line 3'],
    [table('', { states: 257 }), 3, 'from 2 to 256'],
    [table('', { neighbourhood: 'Margolus' }), 4, 'one of vonNeumann, Moore'],
    [table('', { symmetry: 'rotate8' }), 5, 'one of none, rotate4'],
    [table('0,0,0,0,0,1'), 2, 'Empty space turns to state 1'],
    ['@RULE Mine\n@TABLE\nn_states:2', 2, 'no line "neighborhood:'],
    ['\n@RULE Mine\n@COLORS\n1 1 1 1', 2, 'No @TABLE or @TREE'],
    [tree(STILL_TREE, 'num_states=2\nnum_neighbors=6\nnum_nodes=5'), 4, '4 or 8'],
    [tree(STILL_TREE, 'num_states=2\nnum_neighbors=4\nnum_nodes=6'), 5, 'has 5 nodes'],
    [tree(STILL_TREE, 'num_states=2'), 2, 'no line "num_neighbors='],
    [tree(STILL_TREE.with(0, '1 0 2')), 6, 'from 0 to 1'],
    [tree(STILL_TREE.with(1, '2 0')), 7, '2 more numbers'],
    [tree(STILL_TREE.with(2, '3 0 1')), 8, 'earlier node of depth 2'],
    [tree(STILL_TREE.slice(0, 4)), 9, 'must be the root'],
  ])('%#', (file, line, cause) => {
    const message = expect.stringMatching(new RegExp(`^At line ${line} of the rule file: .*${cause}`));
    expect(() => read(file)).toThrow(expect.objectContaining({ message, place: { field: 'ruleFile', line } }));
  });
});

test('a file past the limit is refused', () => {
  expect(() => read(FALLING + '#'.repeat(LIMITS.ruleFileBytes))).toThrow('larger than the limit of 2 MB');
});

describe.each([
  ['.table', FALLING],
  ['.tree', tree(STILL_TREE)],
])('an old %s file', (_, file) => {
  const old = `# An old file\n${file.split('\n').slice(2).join('\n')}`;

  test("takes the name of the pattern's rule, and gets its headings", () => {
    const expected = `${file.replace(/^@T.*\n/m, '$&# An old file\n').trim()}\n`;
    for (const fields of [{ ruleFile: old }, { findRuleFile: () => old }]) {
      const { world, warnings } = readSeed({ seed: 'x = 1, y = 1, rule = Mine\no!', ...fields });
      expect([world.rule.file, warnings]).toEqual([expected, []]);
    }
    expect(readSeed({ seed: 'x = 1, y = 1, rule = B3/S23\no!', ruleFile: old }).world.rule.name).toBe('Table');
  });

  test('has a fault given with its own line', () => {
    expect(() => readSeed({ seed: 'o!', ruleFile: old.replace(/states.\d/, '$&000') })).toThrow(
      'At line 2 of the rule',
    );
  });
});
