import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writePattern } from '../../../shared/formats/write.ts';
import { toCells } from '../../../shared/pattern/cell-list.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { fallingRule } from '../../support/rule-files.ts';
import { GLIDER, read } from './reading.ts';

const ROWS = '.O\n..O\nOOO';
const RLE = 'bo$2bo$3o!';

describe('a rule beside the cells', () => {
  const RULES = ['B2/S', 'B2ace/S', 'B36/S23:T20,20', 'B2o/S2m34H', 'B13/S01HT', '/2/3', 'R2,C0,S6-9,B7-8'];
  const PLACES = [
    (rule, cells) => `${rule}\n${cells}`,
    (rule, cells) => `${rule}:\n\n${cells}`,
    (rule, cells) => `! Rule: ${rule}\n${cells}`,
    (rule, cells) => `#C rulestring = ${rule}\n${cells}`,
    (rule, cells) => `!Name: A ship\n!${rule}\n${cells}`,
    (rule, cells) => `${cells}\n${rule}`,
    (rule, cells) => `${cells}\nRule: ${rule}`,
  ];

  test.each(RULES)('is used, with no warning: %s', (rule) => {
    for (const text of PLACES.flatMap((place) =>
      [RLE, ROWS, `x = 3, y = 3\n${RLE}`].map((each) => place(rule, each)),
    )) {
      expect(read(text), text).toMatchObject({
        cells: read(`x = 3, y = 3, rule = ${rule}\n${RLE}`).cells,
        rule,
        warnings: [],
      });
    }
  });

  test('is used for any cells, among any words, however the post is quoted', () => {
    const words = fc.constantFrom('', 'Look what I found!\n', 'Posted on 12/3/20 by a newcomer\n\n');
    const dress = fc.constantFrom(
      (text) => text,
      (text) => text.replaceAll('\n', '\r\n'),
      (text) => text.replace(/^/gm, '> '),
      (text) => `\ufeff${text.replaceAll('\n', '  \n')}`,
    );
    const posts = fc.tuple(
      fc.nat(999),
      fc.constantFrom('rle', 'cells'),
      fc.constantFrom(...RULES),
      fc.constantFrom(...PLACES),
    );
    const property = fc.property(posts, words, words, dress, ([seed, format, rule, place], before, after, dressed) => {
      const written = writePattern(readSeed({ seed, width: 6, height: 5 }).world, format).text;
      const cells = written.replace(/^[#x].*\n/gm, '').trim();
      const post = dressed(`${before}${place(rule, cells)}\n${after}`);
      expect(read(post), post).toMatchObject({ cells: read(cells, rule).cells, rule });
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('gives way to a header, and to the caller', () => {
    for (const place of PLACES) {
      expect(read(place('B2/S', `x = 3, y = 3, rule = B38/S23\n${RLE}`))).toMatchObject({
        rule: 'B38/S23',
        warnings: [],
      });
      expect(read(place('B2/S', RLE), 'B38/S23')).toMatchObject({ rule: 'B38/S23', warnings: [] });
    }
  });

  test.each([
    [`A ship in B2ace/S, found today:\n${RLE}`, 'B2ace/S'],
    [`It fails in B3/S23 but works in b36s23: ${RLE}`, 'B36/S23'],
    [`In HighLife (B36/S23).\n${ROWS}`, 'B36/S23'],
  ])('is taken from the words of %j, with a warning', (text, rule) => {
    const warnings = expect.arrayContaining([expect.stringContaining('was taken from the words')]);
    expect(read(text)).toMatchObject({ cells: GLIDER, rule, warnings });
  });

  test.each([`#C It also works in B36/S23.\n${RLE}`, `Replicator\n${RLE}`, `12/3/20\n${RLE}`, `The B52s\n${RLE}`])(
    'is not what %j has',
    (text) => expect(read(text)).toMatchObject({ cells: GLIDER, rule: 'B3/S23' }),
  );

  test('is refused if it cannot be run', () => {
    expect(() => read(`B3/S23/F0/K/L\n${RLE}`)).toThrow(/line 1.*BSFKL/);
    expect(() => read(`! Rule: B9/S\n${ROWS}`)).toThrow(/line 1.*counts 9/);
  });

  test("does not overrule Life 1.05's mark for Life", () => {
    const { world } = readSeed({ seed: RLE });
    expect(read(writePattern(world, 'life105', { comments: ['B2/S'] }).text).rule).toBe('B3/S23');
  });

  test.each(['5, B2/S, 1, 0, 4, ', '5,B2/S,-1,1,40,', '5;B2/S;1.0;0;4;', '"5"\t"B2/S"\t1\t0\t4\t'])(
    'is read from a line of the 5S collection: %s',
    (start) => {
      expect(read(start + RLE)).toMatchObject({ cells: GLIDER, rule: 'B2/S', warnings: [] });
      expect(read(`${start}${RLE}\n4, B2ace/S, 1, 0, 1, bo$o$o$bo!`)).toMatchObject({
        rule: 'B2/S',
        warnings: [expect.stringContaining('holds 2 patterns')],
      });
    },
  );
});

describe('a rule file in a post', () => {
  const [TABLE_ONLY] = fallingRule().split('@NAMES');
  const DROP = '#CXRLE Pos=5,6\nx = 1, y = 1, rule = Falling\nA!\n';
  const prose = fc.constantFrom('', 'Here is a rule that I made:\n', '\nany ideas, anyone?\n\n', '2 more, and a gun\n');
  const wrap = fc.constantFrom(
    (text) => text,
    (text) => `[code]${text.trim()}[/code]\n`,
    (text) => `\`\`\`\n${text}\`\`\`\n`,
    (text) => text.replaceAll('\n', '\r\n'),
  );

  test('is found before or after its pattern, among any words', () => {
    const posts = fc.tuple(fc.constantFrom(TABLE_ONLY, fallingRule()), fc.boolean(), wrap, prose, prose, prose);
    const property = fc.property(posts, ([file, isFirst, wrapped, before, between, after]) => {
      const [first, second] = (isFirst ? [file, DROP] : [DROP, file]).map(wrapped);
      const { world } = readSeed({ seed: before + first + between + second + after });
      expect(toCells(world.pattern)).toEqual([[5, 6]]);
      expect(world.rule.file.startsWith(file)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each(['', '@ICONS\nXPM\n"3 3 2 1"\n".O."\ncircles\n@COLORS\n1 0 0 255\n'])(
    'may have plaintext under its last colours',
    (more) => {
      for (const rows of [ROWS, 'OO\nOO', '.*\n*.']) {
        const { world } = readSeed({ seed: `${fallingRule()}${more}\n${rows}` });
        expect([toCells(world.pattern).join(' '), world.rule.file]).toEqual([read(rows).cells, fallingRule() + more]);
      }
    },
  );

  test('may start on the line where the pattern ends, and not in a comment', () => {
    const { world } = readSeed({ seed: `[code]${DROP.trim()}[/code][code]${TABLE_ONLY}[/code]` });
    expect(toCells(world.pattern)).toEqual([[5, 6]]);
    expect(read(`#C [code]@RULE Mine\n${RLE}`)).toMatchObject({ cells: GLIDER, comments: ['[code]@RULE Mine'] });
  });

  test('keeps a pattern that its description shows', () => {
    const file = TABLE_ONLY.replace('@TABLE', `A drop:\n${DROP.replace('A!', 'B!')}@TABLE`);
    expect(toCells(readSeed({ seed: file + DROP }).world.pattern)).toEqual([[5, 6]]);
    expect(() => readSeed({ seed: file })).toThrow('no pattern beside it');
  });

  test.each([
    ['a last transition that is cut short', `${DROP}${TABLE_ONLY}2,0,0\n`, 'line 9 of the rule file'],
    ['a variable that is misspelt', `${TABLE_ONLY}amy,0,0,0,0,1\n${DROP}`, '"amy" has not been declared'],
    ['words among the transitions', `${DROP}${TABLE_ONLY}and then:\n2,0,0,0,0,0\n`, 'line 9 of the rule file'],
    ['a fault in the pattern under it', `${TABLE_ONLY}\nx = 1, y = 1, rule = Falling\nA?!`, 'At line 11, column 2'],
  ])('is refused for %s', (_, seed, message) => expect(() => readSeed({ seed })).toThrow(message));
});

describe('rows of states', () => {
  test.each([
    ['[[2,1],[2,1]]', '0,0,2 1,0 0,1,2 1,1', 'grid of states'],
    ['2 1\n2 1', '0,0,2 1,0 0,1,2 1,1', 'grid of states'],
    ['{"width":3,"height":2,"cells":[[3,3,3],[2,0,3]]}', '0,0,3 1,0,3 2,0,3 0,1,2 2,1,3', 'grid of states'],
    ['[[3,3,3],[2,0,3]]', '2,0,3 3,3,3', 'not as a row of a grid'],
    ['0,1,2,3\n0,0,0,1', '1,0 2,0,2 3,0,3 3,1', 'If it numbers the columns'],
    ['0,0,0,0\n1,0,0,0\n2,0,0,1', '0,1 0,2,2 3,2', 'If it numbers the rows'],
  ])('%j say how they were read', (text, cells, warning) => {
    const warnings = expect.arrayContaining([expect.stringContaining(warning)]);
    expect(read(text, 'WireWorld')).toMatchObject({ cells, warnings });
  });

  test('are a list if they are pairs in brackets, or hold more than a state', () => {
    expect(read('[[2,1],[3,1]]', 'WireWorld')).toMatchObject({ cells: '2,1 3,1', warnings: [] });
    expect(read('[[9,1,2],[9,1,2]]', 'WireWorld')).toMatchObject({ cells: '9,1,2', warnings: [] });
  });
});

describe('a column that may hold the state', () => {
  const lists = (label, values) => [
    `x,y,${label}\n${values.map((value, x) => `${x},0,${value}`).join('\n')}`,
    JSON.stringify(values.map((value, x) => ({ x, y: 0, [label]: value }))),
    JSON.stringify({ x: [...values.keys()], y: values.map(() => 0), [label]: values }),
  ];

  test('is used if its name says so', () => {
    for (const text of lists('occupied', [0, 1])) expect(read(text)).toMatchObject({ cells: '1,0', warnings: [] });
  });

  test.each([
    ['isDead', [true, false]],
    ['isDead', [1, 1]],
    ['flag', [...new Array(100).fill(1), 0]],
  ])('is refused if it is %s', (label, values) => {
    for (const text of lists(label, values))
      expect(() => read(text)).toThrow(`"${label}" may say which cells are alive`);
  });

  test.each([
    ['id', [0, 1]],
    ['layer', [0, 0]],
    ['age', [1, 7]],
  ])('is not %s', (label, values) => {
    for (const text of lists(label, values)) expect(read(text).cells).toBe('0,0 1,0');
  });
});

test.each([
  ['PNG', '89504e470d0a1a0a0000000d'],
  ['JPEG', 'ffd8ffe000104a46494600'],
  ['GIF', '4749463839610100'],
  ['WebP', '524946462400000057454250'],
  ['SVG', Buffer.from('<svg xmlns="x"><rect/></svg>').toString('hex')],
])('a %s file is called a picture', (_, bytes) => {
  expect(() => read(Buffer.from(bytes, 'hex'))).toThrow('This is a picture');
});
