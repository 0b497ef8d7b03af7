import { describe, expect, test } from 'vitest';
import { readPattern } from '../../../shared/formats/read.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { GLIDER, read } from './reading.ts';

const FAR = 2n ** 70n + 1n;

test.each([
  ['o3$o!', '0,0 0,3'],
  ['2o!', '0,0 1,0'],
  ['ooo', '0,0 1,0 2,0'],
  ['ooo\n$o!', '0,0 1,0 2,0 0,1'],
  ['obo\n!', '0,0 2,0'],
  ['x = 4, y = 1\noxyz!', '0,0 1,0 2,0 3,0'],
  ['x = 0, y = 0\n!', ''],
  ['#P -7 5\no!', '-7,5'],
  ['#R -7 5\no!', '-7,5'],
  ['x = 1, y = 1\n#CXRLE Pos=-7, 5\n$bo!', '-6,6'],
  ['x = 5, y = 1, rule = /2/256\n.BXpAy\nO!', '1,0,2 2,0,24 3,0,25 4,0,255'],
  ['x = 5, y = 1, rule = LifeHistory\nABCDE!', '0,0 1,0,2 2,0,3 3,0,4 4,0,5'],
  ['.*\n\n!between\no.X', '1,0 0,2 2,2'],
  ['#Life 1.05\n#N\n#P -1 -1\n.*\n\n#P 4 2\n*\n.\n*', '0,-1 4,2 4,4'],
  ['#P 4 2\n*\n#P\n*', '0,0 4,2'],
  ['#Life 1.06\n4294967297 0\n-5 -3\n\n-5 -3', '-5,-3 4294967297,0'],
  ['#Life 1.06 0 1 -2 3', '0,1 -2,3'],
  ['#Life 1.06\n', ''],
  ['[M2]\n.*$\n4 0 0 0 1', '1,1'],
  ['[M2]\n*$', '-4,-3'],
  ['[M2]\n$$$$$$$.......*\n4 0 0 0 1\n5 2 0 0 0', '-1,0'],
  ['[M2]\n#R /2/4\n1 0 1 2 3\n2 0 0 0 1', '1,1 0,2,2 1,2,3'],
  ['[M2] (golly 3.3)\n#R B3/S23\n', ''],
  ['[M2]\n#FRAMES 2 0 2^2\n*$\n4 1 0 0 0\n5 2 0 0 0\n#FRAME 0 3\n4 0 0 0 1\n#FRAME 1 4', '0,1'],
  ['#CXRLE Gen=5 Pos=2,3\no!', '2,3'],
  ['---\nXXX\n---\nX--', '0,1 1,1 2,1 0,3'],
  ['~~~~\n~O~~', '1,1'],
  ['xs4_33', '0,0 1,0 0,1 1,1'],
  ['XP2_1W1X1Y11Z2', '0,0 3,0 7,0 13,0 0,6'],
  ['#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 8x8\n#WRAP 1\n#D Hi\n#L .A\n#L $2C', '0,-1 -1,0,3 0,0,3'],
])('%j has the cells %s', (text, cells) => expect(read(text).cells).toBe(cells));

test('credits and the generation are read', () => {
  expect(
    read(`#CXRLE Gen=${FAR}\n#N Glider\n#O Guy\n#O Conway\n#C one\n#CTwo\n# three\nbo$2bo$3o! four\n#C five`),
  ).toMatchObject({
    name: 'Glider',
    author: 'Guy',
    comments: ['Conway', 'one', 'Two', 'three', 'four', 'five'],
    generation: FAR,
  });
  expect(read('!Name: Dot\n!Author: Ann\n! Hi\nO')).toMatchObject({ name: 'Dot', author: 'Ann', comments: ['Hi'] });
});

test.each([
  `#Life 1.06\n0 0\n${FAR} ${FAR}`,
  `#Life 1.05\n#P 0 0\n*\n#P ${FAR} ${FAR}\n*`,
  `o${FAR - 1n}$${FAR}b$${FAR}bo!`,
])('coordinates past 2^53 are exact in %j', (text) => {
  const { pattern } = readPattern(text).world;
  expect([pattern.population, pattern.stateAt(0n, 0n), pattern.stateAt(FAR, FAR)]).toEqual([2n, 1, 1]);
});

test('long runs are the same as the short ones that make them up', () => {
  const file = (run) =>
    `#CXRLE Pos=-5003,-9\nx = 0, y = 0, rule = /2/9\n${Array.from({ length: 40 }, (_, y) => `${y + 1}.${run('A')}${run('CF'[y % 2])}9000.${run('H')}`).join('$')}!`;
  const [long, short] = [(tag) => `5000${tag}`, (tag) => `1000${tag}`.repeat(5)].map(
    (run) => readPattern(file(run)).world.pattern,
  );
  expect([long.population, long.equals(short)]).toEqual([600_000n, true]);
});

test('macrocell is never expanded', () => {
  const nodes = Array.from({ length: 200 }, (_, i) => `${i + 4} ${i + 1} ${i + 1} ${i + 1} ${i + 1}`);
  expect(readPattern(`[M2]\n*$\n${nodes.join('\n')}`).world.pattern.population).toBe(4n ** 200n);
});

describe('on a bounded grid', () => {
  test.each([
    ['x = 3, y = 1\n3o!', '-1,0 0,0 1,0'],
    ['x = 6, y = 4\no!', '-3,-2'],
    ['x = 60, y = 4\n30bo!', '0,0'],
    ['O...\n....', '-2,-1'],
    ['#CXRLE Pos=-4,3\no!', '-4,3'],
  ])('%j lies at %s', (text, cells) => expect(read(text, 'B3/S23:T8,8').cells).toBe(cells));

  test('cells outside it are refused with the size that fits', () => {
    expect(() => read('20o!', 'B3/S23:T8,8')).toThrow('at least 20 × 1');
    expect(() => read('#CXRLE Pos=4,-5\no!', 'B3/S23:P8,0')).toThrow(
      'at least 9 × 10, or give the pattern no position',
    );
  });
});

describe('a rule that is given', () => {
  test('takes the place of one that cannot be run', () => {
    expect(read('x = 3, y = 3, rule = Frobnitz\nbo$2bo$3o!', 'HighLife')).toMatchObject({
      cells: GLIDER,
      rule: 'B36/S23',
    });
  });

  test('still flattens LifeHistory', () => {
    expect(read('x = 3, y = 1, rule = LifeHistory\nABC!', 'B36/S23')).toMatchObject({
      cells: '0,0 2,0',
      warnings: [expect.stringContaining('odd')],
    });
  });

  test('decides which states there are', () => expect(read('ABC!', '345/2/4').cells).toBe('0,0 1,0,2 2,0,3'));
});

test('the limits on lines are named when they are the cause', () => {
  const after = (line, count) => `${line.repeat(count)}x = 3, y = 3\nbo$2bo$3o!`;
  expect(read(after('Some words.\n', LIMITS.searchedLines - 1)).cells).toBe(GLIDER);
  expect(() => read(after('Some words.\n', LIMITS.searchedLines))).toThrow('limit of 10,000 lines');
  expect(read(after('#C Words\n', LIMITS.commentLines)).comments).toHaveLength(LIMITS.commentLines);
  expect(() => read(after('#C Words\n', LIMITS.commentLines + 1))).toThrow('limit of 100,000 lines of comments');
});

test('warnings of other cells come first, and those about comments last', () => {
  const { warnings } = read('A title\n#C Caf\ufffd\nx = 3, y = 3, rule = B3\nbo$2bo$3o!\n[[ KILLGLIDERS ]]');
  const words = ['one of its two halves', 'KILLGLIDERS', 'Text before the pattern', 'not UTF-8'];
  expect(warnings).toEqual(words.map((each) => expect.stringContaining(each)));
});

test.each([
  ['', 1, 1, 'no pattern'],
  ['Just some words.', 1, 1, 'no pattern'],
  ['x = 3, y = 3\r\n> bo$2b?o!', 2, 8, '"?"'],
  ['bo$2b?o$\n3o!', 1, 6, '"?"'],
  ['bo$2b#o$\n3o!', 1, 6, '"#"'],
  ['bo$2bo #C hides$3o!', 1, 8, '"#"'],
  ['bo$2béo!', 1, 6, 'U+00E9'],
  ['bo$2pb!', 1, 5, '"p"'],
  ['bo$0o!', 1, 4, 'count of 0'],
  ['bo$\n#P 4 4\no!', 2, 1, 'position'],
  ['x = 3, y = 3, rule = B3/S232bo$o!', 1, 22, 'line break after the rule'],
  ['x =3D 3, y =3D 3\nbo!', 1, 8, '","'],
  ['x = 3, y = 1, rule = B3/S2 3\no!', 1, 27, 'rule or to the cells'],
  ['1 x = 3, y = 1, rule = B3/S23\n2 o!', 1, 1, 'numbered'],
  ['width = 3, rule = B36/S23\n3o!', 1, 1, 'no header'],
  [Buffer.from('bo$\u00a03o!', 'latin1'), 1, 4, 'UTF-8'],
  [`x = 1, y = 1, rule = B${'3'.repeat(5000)}\no!`, 1, 22, 'too long'],
  [`X = 1, Y = 1, rule = B${'3'.repeat(5000)}\no!`, 1, 22, 'too long'],
  ['x = three\no!', 1, 5, 'no number'],
  ['#C\nx = 1, y = 1, rule = B39/S23\no!', 2, 22, 'B39/S23'],
  ['x = 2, y = 1, rule = 345/2/4\nAE!', 2, 2, 'state 5'],
  ['x = 2, y = 1\n.BO!', 2, 2, 'state 2'],
  ['x = 2, y = 1, rule = /2/256\nyP!', 2, 1, '255'],
  ['x = 2, y = 1, rule = /2/3\nAz!', 2, 2, '"z"'],
  ['x = 2, y = 1, rule = LifeHistory\nAG!', 2, 2, 'state 7'],
  ['#P 0 0\n**\n#I :other 10 10 0 1 0', 3, 1, '#I'],
  ['#I gun.life\n3o!', 1, 1, '#I'],
  ['#P 0 0\n**\n#P 1.5 2\n*', 3, 1, 'no position'],
  ['x = 3, y = 1, rule = Conway---\n3o!', 1, 22, 'Conway---'],
  ['x = 3, y = 1, rule = -Life\n3o!', 1, 22, '-Life'],
  [`#CXRLE Gen=${2n ** 1024n + 1n}\no!`, 1, 1, '2^1024'],
  ['o$99999999999999999999o!', 1, 23, 'macrocell'],
  ['.O\n.?O\nOOO', 2, 2, '"?"'],
  ['.O ..O OOO', 1, 1, 'own line'],
  ['#Life 1.05\n.* ..*', 2, 3, 'own line'],
  ['#Life 1.05 #P 0 0 .* ..*', 1, 12, 'line breaks'],
  ['#Life 1.06\n1 2\n3', 3, 2, 'missing'],
  ['#Life 1.06\n1 2 3', 2, 5, 'goes on'],
  ['#Life 1.06\n1.5 2', 2, 2, '"."'],
  ['#Life 1.06\n#P 1 1\n1 2', 2, 1, 'position'],
  [`#Life 1.06\n${Array.from({ length: 65 }, (_, i) => `${FAR * BigInt(i)} 0`).join('\n')}`, 66, 1, 'groups'],
  ['[M2]\n.*$\n4 0 0 0 7', 3, 9, 'not yet defined'],
  ['[M2]\n.*$\n5 0 0 0 1', 3, 9, 'level 3'],
  ['[M2]\n.*$\n4 0 0 0 1\n*$', 4, 1, 'cut short'],
  ['[M2]\n........*$', 2, 9, '8 × 8'],
  ['[M2]\n.o$', 2, 2, '"o"'],
  ['[M2]\n0 0 0 0 0', 2, 1, 'level 0'],
  ['[M2]\n9999 0 0 0 0', 2, 1, 'limit'],
  ['[M2]\n1 0 0 0 256', 2, 9, 'no state'],
  ['[M2]\n1 0 0 0 2', 2, 9, 'state 2'],
  ['xq4_', 1, 5, 'cut short'],
  ['xq4_15y', 1, 8, 'cut short'],
  ['xq4_15?3', 1, 7, '"?"'],
  ['xq4_15_3', 1, 1, 'Give its Generations rule'],
  ['yl144_1_16_afb5f3db909e60548f086e22ee3353ac', 1, 1, 'holds no cells'],
  ['#MCell 4\n#GAME Generations\n#RULE /2/30\n#L aA', 4, 4, 'past 24'],
  [Buffer.from('\ufeffbo$2bo$3o!', 'utf16le'), 1, 1, 'Save the pattern as UTF-8'],
  ['PK\u0003\u0004', 1, 1, 'zip'],
])('%j is refused at line %i, column %i', (text, line, column, cause) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ name: 'LifeError', place: { line, column }, message: expect.stringContaining(cause) }),
  );
});
