import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { GLIDER, read } from './reading.ts';

const LIST = '[[1,0],[2,1],[0,2],[1,2],[2,2]]';
const PAIRS = '1 0\n2 1\n0 2\n1 2\n2 2';
const BITS = '010\n001\n111';
const CSV = '0,1,0\n0,0,1\n1,1,1';

test.each([
  BITS,
  CSV,
  '0 1 0\n0 0 1\n1 1 1',
  '. O .\n. . O\nO O O',
  '.#.\n..#\n###',
  '-X-\n--X\nXXX',
  '_@_\n__@\n@@@',
  '□■□\n□□■\n■■■',
  '.1.\n..1\n111',
  '.A.\n..A\nAAA',
  'bob\nbbo\nooo',
  '0:1:0\n0:0:1\n1:1:1',
  ';1;;\r\n;;1;\r\n1;1;1;\r\n',
  ',x\n,,x\nx,x,x',
  '\t1\t\n\t\t1\n1\t1\t1',
  '"0","1","0"\n"0", "0", "1"\n"1","1","1"',
  '"0,1,0"\n"0,0,1"\n"1,1,1"',
  '"010",\n"001",\n"111",',
  ',,,\n,0,1,0\n,0,0,1\n,1,1,1\n,,,',
  'FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE',
  '0.000000e+00 1.000000e+00 0.0\n0. 0.000 1.\n1.0 1.0 1.0',
  '0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0',
  '|   | X |   |\n|---|---|---|\n|   |   | X |\n| X | X | X |',
  'x,y\n1,0\n2,1\n0,2\n1,2\n2,2',
  '"Row";"Column"\n0;1\n1;2\n2;0\n2;1\n2;2',
  '# y x\n0 1\n1 2\n2 0\n2 1\n2 2',
  ',x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2',
  '   x  y\n0  1  0\n1  2  1\n2  0  2\n3  1  2\n4  2  2',
  'cell_x,cell_y,alive\n1,0,TRUE\n2,1,1\n0,2,yes\n5,5,FALSE\n\n1,2,1\n2,2,1',
  'P1\n# a glider\n3 3\n0 1 0 0\n01111',
  'P1 3 3 010001111',
  '! a glider\n.O\n2.O\n3O',
  '#MCell 4.20\n#RULE 23/3\n#CCOLORS 40\n#L .C$..aA$BAD',
  LIST,
  LIST.replace('[[', '[[\n'),
  JSON.stringify(JSON.parse(LIST), null, 2),
  `\`\`\`json\n${LIST}\n\`\`\``,
  `'${LIST}'`,
  `const glider: number[][] = ${LIST};`,
  '[["1","0"],["2","1"],["0","2"],["1","2"],["02",2.0]]',
  '{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}',
  'frozenset({(np.int64(1), np.int64(0)), (2, 1), (0, 2), (1, 2), (2, 2)})',
  "GLIDER = [\n  (1, 0),  # it's the top\n  (2, 1), (0, 2), (1, 2), (2, 2),\n]",
  '(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)',
  '<1,0> <2,1> <0,2> <1,2> <2,2>',
  '((1 0) (2 1) (0 2) (1 2) (2 2))',
  '[Cell(x=1, y=0), Cell(x=2, y=1), Cell(x=0, y=2), Cell(x=1, y=2), Cell(x=2, y=2)]',
  '{"x":1,"y":0}\n{"y":1,"x":2}\n{"x":0,"y":2}\n{"x":1,"y":2}\n{"x":2,"y":2}\n{"x":3,"y":3,"alive":false}',
  '[{row: 0, col: 1}, {row: 1, col: 2}, {row: 2, col: 0}, {row: 2, col: 1}, /* last */ {row: 2, col: 2}]',
  '{"x": [1, 2, 0, 1, 2], "y": [0, 1, 2, 2, 2]}',
  '{"rows": [0, 1, 2, 2, 2], "cols": [1, 2, 0, 1, 2]}',
  JSON.stringify(['010', '001', '111'].map((row, y) => [...row].map((bit, x) => ({ x, y, isAlive: bit === '1' })))),
  '[[0,1,0,0],[0,0,1,0],[1,1,1,0]]',
  'int grid[3][4] = {{0,1,0,0},{0,0,1,0},{1,1,1,0}};',
  'x = np.array([[0, 1, 0, 0],\n  [0, 0, 1, 0],\n  [1, 1, 1, 0]], dtype=np.uint8)',
  '[[ 0.  1.  0.  0.]\n [ 0.  0.  1.  0.]\n [ 1.  1.  1.  0.]]',
  '[[False  True False]\n [False False  True]\n [ True  True  True]]',
  '[[null,1,null],[null,null,1],[1,1,1]]',
  '[[".","O","."],[".",".","O"],["O","O","O"]]',
  '[0 1 0; 0 0 1; 1 1 1]',
  '["010", "001", "111"]',
  '{"grid": [[0,1,0],[0,0,1],[1,1,1]], "rule": null}',
  '{\n  "pattern": [\n    ".O.",\n    "..O",\n    "OOO"\n  ]\n}',
  `{"any name": {"cells": ${LIST}}}`,
  '{"rle": "x = 3, y = 3\\nbo$2bo$3o!"}',
  '{“cells”: [[1,0],[2,1],[0,2],[1,2],[2,2]]}',
])('%j is a glider', (text) => expect(read(text)).toMatchObject({ cells: GLIDER, rule: 'B3/S23', warnings: [] }));

test.each([
  ['oXoo\nooXo\nXXXo', '"X" as a live cell and "o" as a dead one'],
  ['oOo\nooO\nOOO', 'other way round'],
  ['abaa\naaba\nbbba', '"b" as a live cell'],
  ['FTF\nFFT\nTTT', '"T" as a live cell'],
  ['⬜️⬛️⬜️\n⬜️⬜️⬛️\n⬛️⬛️⬛️', '"⬛" as a live cell'],
  ['⬛🟩⬛⬛\n⬛⬛🟩⬛\n🟩🟩🟩⬛', '"🟩" as a live cell'],
  ['.0.\n..0\n000', '"0" as a live cell'],
  ['[[0,255,0,0],[0,0,255,0],[255,255,255,0]]', '"255" as a live cell'],
  ['[[-1,1,-1,-1],[-1,-1,1,-1],[1,1,1,-1]]', '"-1" as a dead one'],
  ['.O\n2.O\nOOO', 'as counts'],
  ['[[\nZOOM 4\n]]\nx = 3, y = 3\nbo$2bo$3o!', 'Text before'],
  ['.O.\n..*\nXXX', 'Each of'],
  [' 1\n  1\n111', 'spaces were read as dead'],
  ['+---+\n|.O.|\n|..O|\n|OOO|\n+---+', 'ruled line'],
  ['0,1\n0,0,1\n1,1,1,0', 'differ in length'],
  ['0,1,0\n0,,1\n1,1,1', 'Empty values'],
  ['010\n\n001\n111', 'blank line'],
  ['010/001/111', 'end of a row'],
  [`3 3\n${BITS}`, 'a size'],
  [`3x3\n${BITS}`, 'a size'],
  [`3\n3\n${CSV}`, 'a size'],
  [`Hi\n${BITS}`, 'a title'],
  [`Go!\n${BITS}`, 'Text before'],
  [`2024-01-05\n${BITS}`, 'Text before'],
  [`A,B,C\n${CSV}`, 'a title'],
  [`0,1,2\n${CSV}`, 'first row'],
  [',0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1', 'first column'],
  ['row,c0,c1,c2\nr0,0,1,0\nr1,0,0,1\nr2,1,1,1', 'first column'],
  [`${CSV}\nTotal,2,2`, 'from here on'],
  [PAIRS, 'not as its row and column'],
  [`10 10\n5\n${PAIRS}`, 'a count'],
  ['1,0 2,1 0,2 1,2 2,2', 'end of a row'],
  ['A report,\n,\n,\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2', 'Text before'],
  ['name,x,y\nship,1,0\nship,2,1\nship,0,2\nship,1,2\nship,2,2', 'ignoring "name"'],
  ['[[0,1,0],[0,0,1],[1,1,1]]', 'not as a list'],
  ['[[1,0],[2,1],[0,2],[1,2],[2,2],[3,3,0]]', 'not as a row of a grid'],
  ['{"width": 3, "cells": [0,1,0,0,0,1,1,1,1]}', '3 to a row'],
  [`{"glider": ${LIST}, "block": [[0,0],[1,1]]}`, '"block"'],
  [`[{"cells": ${LIST}}, {"cells": []}]`, 'holds 2 patterns'],
  [`Here it is: ${LIST}. Enjoy!`, 'Text before'],
])('%j is a glider, with a warning', (text, warning) => {
  expect(read(text)).toMatchObject({
    cells: GLIDER,
    warnings: expect.arrayContaining([expect.stringContaining(warning)]),
  });
});

describe('two or three columns', () => {
  test.each([
    ['[[0,0],[0,1],[1,0],[1,1]]', '0,0 1,0 0,1 1,1', undefined],
    ['[[1,1],[1,1]]', '0,0 1,0 0,1 1,1', 'not as a list'],
    ['[[1,1,1]]', '1,1', 'not as a row of a grid'],
    ['[[0,1,1],[1,1,1]]', '0,1 1,1', 'not as a row of a grid'],
    ['[[1,1,1],[1,1,1]]', '0,0 1,0 2,0 0,1 1,1 2,1', 'not as a list'],
    ['{"grid": [[1,1,1]]}', '0,0 1,0 2,0', undefined],
    ['1,1,1', '0,0 1,0 2,0', 'not as a list'],
    ['0 1\n1 1', '0,1 1,1', 'not as a row of a grid'],
    ['x,y\n0,5\n1,5\n2,5', '0,5 1,5 2,5', undefined],
    ['0 5\n1 5\n2 5', '0,5 1,5 2,5', 'no labels'],
  ])('%j has the cells %s', (text, cells, warning) => {
    expect(read(text)).toMatchObject({ cells, warnings: warning ? [expect.stringContaining(warning)] : [] });
  });
});

test('among empty cells, a row of separators is a dead row, and so is a blank line, with a warning', () => {
  expect(read(',x\n,\nx,')).toMatchObject({ cells: '1,0 0,2', warnings: [] });
  expect(read(',x\n\nx,')).toMatchObject({ cells: '1,0 0,2', warnings: [expect.stringContaining('blank line')] });
});

test('numbers are states under a rule that has them', () => {
  expect(read('0,1,3,2\n3,0,0,0', '345/2/4')).toMatchObject({ cells: '1,0 2,0,3 3,0,2 0,1,3', warnings: [] });
  expect(read('x,y,state\n5,6,3', '345/2/4').cells).toBe('5,6,3');
});

test('a grid is centred on a bounded grid by its rectangle, and a list keeps its place', () => {
  expect(read('1,0,0,0\n0,0,0,0', 'B3/S23:T8,8').cells).toBe('-2,-1');
  expect(read('x,y\n3,-4', 'B3/S23:T9,9').cells).toBe('3,-4');
  expect(read('#P 5 5\n0 1 0 0').cells).toBe('6,5');
});

test("an object's rule, generation and credits are kept", () => {
  const text = `{'name': "Guy's ship", 'author': 'Guy', 'description': 'a\\nb', 'rule': 'B36/S23', 'generation': 7, 'life': ${LIST}}`;
  expect(read(text)).toEqual({
    cells: GLIDER,
    rule: 'B36/S23',
    generation: 7n,
    name: "Guy's ship",
    author: 'Guy',
    comments: ['a', 'b'],
    warnings: [],
  });
});

test.each(['[]', '[[]]', 'set()', '{"cells": []}', '000\n000', 'x,y\n', '.', 'x = 0, y = 0\n!', '#Life 1.06\n'])(
  '%j is plainly empty',
  (text) => expect(read(text)).toMatchObject({ cells: '', warnings: [] }),
);

test.each([
  ['x = 3, y = 3', 1, 13, 'No live cell'],
  [`x = 3, y = 3\n${BITS}!`, 2, 1, 'No live cell'],
  ['x = 3, y = 3\n!\nbo$2bo$3o!', 3, 1, 'No live cell'],
  ['#Life 1.06\nnothing here', 2, 1, 'No live cell'],
  ['10\n1\n111', 2, 1, 'a 0 may be missing'],
  ['.O.\n..0\nOOO', 2, 3, '"0"'],
  ['0,1,0\n0,NA,1\n1,1,1', 2, 3, '"NA"'],
  ['NaN,1,0,0\n0,0,1,0', 1, 1, '"NaN"'],
  ['about 0,1,0,0\n0,0,1,0', 1, 1, '"about 0"'],
  ['0,1,0,0\n#REF!,0,1,0', 2, 1, '"#REF!"'],
  ['x,y\n#N/A,0\n2,1', 2, 1, 'Item 1'],
  ['x,y\n2,1\nabout 3,1', 3, 1, 'Item 2'],
  ['[[null,0],[2,1]]', 1, 2, 'Item 1'],
  ['0,1,0,0\n0,2,1,0', 2, 3, 'state 2'],
  ['0,1,0,0\n#P 1 1\n0,1,1,0', 2, 1, 'position'],
  ['x,y\n1.000,2', 2, 1, 'whole numbers'],
  ['x,y\n1,2\n1.5,2', 3, 1, 'Item 2'],
  ['x,y,alive\n1,2,', 2, 1, 'a state'],
  ['P1\n3 3\n010\n001', 1, 1, 'too few'],
  ['P1\n2 1\n010', 3, 3, 'more pixels'],
  ['P1\n2 1\n02', 3, 2, '"2"'],
  ['P4\n2 1\n@', 1, 1, 'P1'],
  ['2.O\n#P 1 1\n3O', 2, 1, 'position'],
  [`2.O\n${'9'.repeat(20)}.O`, 2, 21, 'too long'],
  ['[0][1][0]\n[0][0][1]', 1, 1, '"["'],
  ['[1, 0]', 1, 1, 'neither a row nor a cell'],
  ['[[1,0],[2,1],...,[2,2]]', 1, 14, 'not like the first'],
  ['[".O", 1]', 1, 8, 'not text'],
  ['[[1,,0]]', 1, 5, 'missing'],
  ['[[1,0],[2,1}]', 1, 12, 'does not match'],
  ['[[1,0],\n[2,1]', 1, 1, 'cut short'],
  ['{"name": "Ann}', 1, 10, 'not closed'],
  [`${'['.repeat(9)}1`, 1, 9, 'nested'],
  ['[{"x":1,"y":0},{"x":2}]', 1, 16, 'one "x" and one "y"'],
  ['{"x":[1,2],"y":[0]}', 1, 1, 'differ in length'],
  ['{"cells":[[1,0]],"cells":[[2,2]]}', 1, 26, 'name of its own'],
  ['{"3": [1, 2], "4": [5]}', 1, 1, 'No field'],
  ['{"rle": "bo$2b?o!"}', 1, 9, 'line 1, column 6'],
  ['{"rle": "[\\"3o!\\"]"}', 1, 9, 'text within text'],
  ['{"rule": "Frobnitz", "cells": [[2,2]]}', 1, 10, 'Frobnitz'],
])('%j is refused at line %i, column %i', (text, line, column, cause) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ name: 'LifeError', place: { line, column }, message: expect.stringContaining(cause) }),
  );
});

test.each([',', ' '])('a row past the limit is refused, with %j between its values', (separator) => {
  expect(() => read(`0${separator}1${separator}`.repeat(LIMITS.rowValues / 2 + 1))).toThrow(
    expect.objectContaining({ code: 'limit-exceeded' }),
  );
});
