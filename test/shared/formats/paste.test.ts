import { describe, expect, test } from 'vitest';
import { readPattern } from '../../../shared/formats/read.ts';
import { writePattern } from '../../../shared/formats/write.ts';
import { GLIDER, read } from './reading.ts';

const HEADER = 'x = 3, y = 3, rule = B36/S23';
const FILES = {
  RLE: `#N Glider\n#CXRLE Pos=-1,-1\n${HEADER}\nbo$2b\no$3o!\n`,
  'bare RLE': 'bo$2b\no$3o!\n',
  plaintext: '!Name: Glider\n.O\n\n..O\nOOO\n',
  'Life 1.05': '#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n..*\n***\n',
  'Life 1.06': '#Life 1.06\n0 -1\n1 0\n-1 1\n',
  macrocell: '[M2] (golly 3.3)\n#R B36/S23\n#G 7\n.*$..*$***$\n4 0 0 0 1\n',
  apgcode: 'xq4_153\n',
  'rows of bits': '0100\n0010\n1110\n',
  CSV: '0,1,0,0\n0,0,1,0\n1,1,1,0\n',
  coordinates: 'x,y\n0,-1\n1,0\n-1,2\n',
  'a JSON list': '[[0,-1],\n[1,0],\n[-1,2]]\n',
  PBM: 'P1\n3 2\n0 1 0\n1 1 1\n',
  dblife: '.O\n2.O\n3O\n',
};
const eachLine = (change) => (text) => `${text.trimEnd().split('\n').map(change).join('\n')}\n`;

describe.each(Object.entries(FILES))('%s', (_, file) => {
  test.each(
    Object.entries({
      'a byte order mark': (text) => `\ufeff${text}`,
      CRLF: (text) => text.replaceAll('\n', '\r\n'),
      CR: (text) => text.replaceAll('\n', '\r'),
      'CRLF converted twice': (text) => text.replaceAll('\n', '\r\r\n'),
      'Unicode line separators': (text) => text.replaceAll('\n', '\u2028'),
      'a DOS end-of-file mark': (text) => `${text}\u001a`,
      'blank lines around it': (text) => `\n \n${text}\n\t\n`,
      'no last line end': (text) => text.trimEnd(),
      'an indent': eachLine((line) => `    ${line}`),
      tabs: (text) => eachLine((line) => `\t${line}\t`)(text).replaceAll(' ', '\t'),
      'trailing spaces': eachLine((line) => `${line} \u00a0`),
      'non-breaking spaces': (text) => text.replaceAll(' ', '\u00a0'),
      'zero-width spaces': (text) => [...text].join('\u200b'),
      'typographic dashes': (text) => text.replaceAll('-', '\u2212'),
      'e-mail quoting': eachLine((line) => `> > ${line}`),
      'a code fence': (text) => `\`\`\`text\n${text}\`\`\`\n`,
      'a fence on its first line': (text) => `\`\`\`${text.trimEnd()}\`\`\``,
      BBCode: (text) => `[quote="Ann"][code]${text.trimEnd()}[/code][/quote]`,
      HTML: (text) => `<pre class="rle"><code>${text}</code></pre>`,
      'HTML line breaks': (text) => text.replaceAll('\n', '<br />'),
      'HTML line breaks before real ones': (text) => text.replaceAll('\n', '<br>\n'),
      'a forum code box': (text) => `Code: Select all\n\n${text}`,
      'quotation marks': (text) => `“${text.trimEnd()}”`,
      'the escapes of a JSON string': (text) => JSON.stringify(text),
      'Markdown escapes': (text) => text.replace(/[$*_]/g, '\\$&'),
    }),
  )('with %s is the same', (_, dress) => {
    expect(read(dress(file))).toEqual(read(file));
  });

  test.each(
    Object.entries({
      'words before it': (text) => `Hi all,\nI found this for $5 at x = 10, y = 20 today!\n\n${text}`,
      'words around a fence': (text) => `Try it:\n\`\`\`\n${text}\`\`\`\nThanks, Ann\n`,
      'a second pattern in another fence': (text) => `\`\`\`\n${text}\`\`\`\n\`\`\`\n${text}\`\`\`\n`,
      'a second pattern after words': (text) => `${text}\nand this one\n${text}`,
    }),
  )('with %s is the same, with a warning', (_, dress) => {
    const { cells, rule, warnings } = read(dress(file));
    expect({ cells, rule }).toEqual({ cells: read(file).cells, rule: read(file).rule });
    expect(warnings).not.toEqual([]);
  });
});

test.each([
  `${HEADER} bo$2bo$3o!`,
  `#N Glider #O Richard K. Guy #C A ship. ${HEADER} bo$2bo$ 3o!`,
  'X = 3, Y = 3, RULE = B36/S23\nbo$2bo$3o!',
  'x = 3, y = 3,\nrule = B36/S23\nbo$2bo$3o!',
  'x = 3, y = 3, rule =\nB36/S23\nbo$2bo$3o!',
  'x=3;y=3;rule=B36 / S23;\nbo$2bo$3o!',
  'y = 3 x = 3 rule = High Life bo$2bo$3o!',
  'rule = B36/S23, x = 3, y = 3\nbo$2bo$3o!',
  'x = 3, y = 3, rule = "B36/S23"\nbo$2bo$3o!',
  'x: 3, y: 3, rule: B36/S23\nbo$2bo$3o!',
  `CODE: SELECT ALL / Show in Viewer${HEADER}\nbo$2bo$3o!`,
  '```life106\n#r 23/36\nbo$2bo$3o!```',
  'Rule: B36/S23\nbo$2bo$3o!',
  '# rule: B36/S23\n.O\n..O\nOOO',
  '!Rule: HighLife\n.O\n..O\nOOO',
  '#RB36/S23\nbo$2bo$3o!',
  '#Rule: High Life\nbo$2bo$3o!',
  '#U 23/36\n#P\n.*\n..*\n***',
  'x&nbsp;=&nbsp;3, y = 3, rule = B36/S23\nbo&#36;2bo$3o!',
  `${HEADER}\n\nb o $ 2 b o $\n\n3 o\n!`,
  `${HEADER} # a glider\nbo$2bo$ #C two rows\n[[ ZOOM 4 ]]\n3o!`,
  `\`${HEADER}\`\n\`bo$2bo$3o!\``,
  'xq4_456/b36s23',
])('%j is a HighLife glider', (text) => {
  expect(read(text)).toMatchObject({ cells: GLIDER, rule: 'B36/S23', warnings: [] });
});

test.each([
  ['Here is a glider: bo$2bo$3o! Enjoy', 'Text before'],
  ['rle: "x = 3, y = 3\\nbo$2bo$3o!"', 'Text before'],
  ['My glider: x = 3, y = 3\nbo$2bo$3o!', 'Text before'],
  ['Try rule=B36/S23 too\nx = 3, y = 3, rule = Life\nbo$2bo$3o!', 'Text before'],
  ['2024-01-05\n-----\nx = 3, y = 3\nbo$2bo$3o!', 'Text before'],
  ['#C a comment that\nwas wrapped by e-mail\nx = 3, y = 3\nbo$2bo$3o!', 'Text before'],
  ['X = 3, Y = 3\nBO$2BO$3O!', 'capitals'],
  ['Bo$2bo$3o!', 'capitals'],
  ['x = 2, y = 2\nbo$2bo$3o!', 'header says 2 × 2'],
  ['x = 3, y = 3, rule =\nbo$2bo$3o!', 'no rule'],
  ['x = 3, y = 3, rule = Life, h = 4\nbo$2bo$3o!', '"h"'],
  ['#r 23/36\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!', 'more than once'],
  ['#C x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!', 'looks like a header'],
  ['2024\nbo$2bo$3o!', 'Text before'],
  ['Bob\nbo$2bo$3o!', 'Text before'],
  ['bo\n$2bo$3o!', 'If it is a title'],
  [Buffer.from('#O José\nbo$2bo$3o!', 'latin1'), 'not UTF-8'],
  ['bo$2bo$3o', 'closing'],
  ['bo$2bo$03o2!', 'last count'],
  ['bo$2bo$0 3o!', 'split'],
  ['bo$2b-\no$3o!', 'wrapping'],
  ['bo$2bo$3o!\nx = 2, y = 2\n2o$2o!', 'holds 2 patterns'],
  ['bo$2bo$3o!2o$2o!', 'More cells'],
  ['bo$2bo$3o!\n#CXRLE Gen=5', 'setting after'],
  ['bo$2bo$3o!\n#C [[ ZOOM 2\n#C KILLGLIDERS ]]', 'KILLGLIDERS'],
  [' O\n  O\nOOO', 'read as dead'],
  ['.O\n    ..O\n    OOO', 'unevenly'],
  ['#CXRLE Pos=1\nbo$2bo$3o!', 'kept as a comment'],
  ['#CXRLE Gen=soon\nbo$2bo$3o!', 'kept as a comment'],
  ['#R B36/S23 or so\nbo$2bo$3o!', 'kept as a comment'],
  ['#P 30 gun\nbo$2bo$3o!', 'kept as a comment'],
  ['#MCell 4\n#DIV #SYSTEM,act=1\n#L .A$2.A$3A', 'not known'],
  ['#Life 1.05\n.*\n\n..*\n***', 'blank line'],
  ['xs6_456', 'holds 5 cells'],
  ['xq4_456\nz11', 'was ignored'],
  ['https://catagolue.hatsya.com/object/xq4_456/b3s23', 'Text before'],
])('%j is a glider, with a warning', (text, warning) => {
  expect(read(text)).toMatchObject({ cells: GLIDER, rule: 'B3/S23', warnings: [expect.stringContaining(warning)] });
});

test('an ellipsis is three dots', () => expect(read('…O\nO…').cells).toBe('3,0 0,1'));

test('double-spaced rows are pointed out', () =>
  expect(read('.O\n\n..O\n\nOOO').warnings).toEqual([expect.stringContaining('blank line')]));

test('rows of # are not taken for comments', () => {
  expect(read('##\n##').cells).toBe('0,0 1,0 0,1 1,1');
  expect(read('###\n...\n#..').cells).toBe('0,0 1,0 2,0 0,2');
  expect(read('#\n####\n.O\n..O\nOOO').cells).toBe(GLIDER);
});

test('markup and typography in comments stay as they are', () => {
  const comment = '“Quoted” – <br> [code] ``` C:\\new … 👩‍🔬';
  expect(read(`#C ${comment}\nbo$2bo$3o!`).comments).toEqual([comment]);
});

test.each([
  'P30 gun was my model',
  'Rules are the usual ones',
  'R-pentomino',
  'Gosper found it',
  'Discovered in 1969',
  'Created by Ann',
  'I found this myself',
])('#%s is a comment, with every letter', (comment) => {
  expect(read(`#${comment}\nx = 3, y = 3\nbo$2bo$3o!`)).toMatchObject({
    cells: GLIDER,
    comments: [comment],
    warnings: [],
  });
});

describe('text after the "!"', () => {
  const TEXT = [
    '[[ LABEL 1 1 4 "Hi\\nthere" ]]',
    '  “Quoted” – it’s…\tmine <br> &amp; \\*',
    '',
    '> a reply',
    '[[',
    'T 0 "3o$3o!"',
    ']]',
  ];
  const file = `${HEADER}\nbo$2bo$3o! ${TEXT.join('\n')}\n`;

  test.each([
    ['by itself', file],
    ['in a fence', `\`\`\`\n${file}\`\`\`\n`],
    ['in BBCode', `[code]${file.trimEnd()}[/code]`],
    ['with CRLF', file.replaceAll('\n', '\r\n')],
  ])('survives conversion unchanged, %s', (_, text) => {
    const first = readPattern(text);
    expect(first).toMatchObject({ comments: TEXT, warnings: [] });
    expect(read(writePattern(first.world, 'rle', first).text).comments).toEqual(TEXT);
  });

  test('loses the marks of an e-mail that the pattern has too', () => {
    expect(read('> bo$2bo$3o!\n> [[ T 0 "Go" ]]').comments).toEqual(['[[ T 0 "Go" ]]']);
  });
});
