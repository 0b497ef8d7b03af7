import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listPatterns, readSeed, toCells, writePattern } from '../../../shared/index.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { formatRule } from '../../../shared/rules/parse.ts';
import { FALLING_DROP, fallingRule } from '../../support/rule-files.ts';

const GLIDER = 'bo$2bo$3o!';
const BLOCK = '2o$2o!';
const HEADED = `x = 3, y = 3\n${GLIDER}`;

const readAll = (seed) => listPatterns({ seed }).map(({ pick }) => readSeed({ seed, pick }));
const ruleOf = ({ world }) => formatRule(world.rule, world.topology);
const populationOf = ({ world }) => Number(world.pattern.population);
const essence = (file) => ({ cells: toCells(file.world.pattern), rule: ruleOf(file), name: file.name });

describe('any patterns, one after another, are each read as they are alone', () => {
  const file = fc
    .record({
      soup: fc.nat(999),
      width: fc.constantFrom(5, 8, 150),
      rule: fc.constantFrom('B3/S23', 'B36/S23', 'B2ace/S', 'B2/S34H'),
      name: fc.constantFrom(undefined, 'A ship', 'P30 gun'),
      comments: fc.subarray(['Found in 1971!', 'It also works in B38/S23.', '[[ ZOOM 4 ]]']),
    })
    .map(({ soup, width, rule, ...credits }) => ({ ...readSeed({ seed: soup, width, height: 4, rule }), ...credits }));
  const files = fc.array(file, { minLength: 2, maxLength: 4 });
  const prose = fc.constantFrom(
    'Here is another:\n',
    '\nAny ideas, anyone?\n\n',
    'It moves by (2, 1), like xq4_153.\n',
  );
  const wrap = fc.constantFrom(
    (text) => text,
    (text) => `[code]${text.trim()}[/code]\n`,
    (text) => `\`\`\`\n${text}\`\`\`\n`,
    (text) => text.replace(/^(?=.)/gm, '> '),
  );
  const lineEnd = fc.constantFrom('\n', '\r\n');
  const textsOf = (files, format) => files.map((each) => writePattern(each.world, format, each).text);

  function expectAsAlone(seed, texts) {
    const all = readAll(seed);
    expect(all.map(essence)).toEqual(texts.map((text) => essence(readSeed({ seed: text }))));
    const first = readSeed({ seed });
    expect([essence(first), first.warnings[0]]).toEqual([
      essence(all[0]),
      expect.stringContaining(`holds ${texts.length} patterns`),
    ]);
    return all;
  }

  test.each(['rle', 'mc', 'life105', 'life106', 'cells'])('in a post, as %s', (format) => {
    const property = fc.property(files, prose, wrap, lineEnd, (files, words, wrapped, end) => {
      const texts = textsOf(files, format);
      expectAsAlone(texts.map(wrapped).join(words).replaceAll('\n', end), texts);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test.each(['rle', 'mc', 'life105', 'life106'])(
    'in files that were joined, with their own comments, as %s',
    (format) => {
      const property = fc.property(files, fc.constantFrom('', '\n'), (files, gap) => {
        // A script alone between two patterns could be either's.
        fc.pre(gap !== '' || files.slice(1).every(({ name, comments }) => name || !comments[0]?.startsWith('[[')));
        const texts = textsOf(files, format);
        const all = expectAsAlone(texts.join(gap), texts);
        expect(all.map(({ comments, warnings }) => ({ comments, warnings }))).toEqual(
          texts.map((seed) => readSeed({ seed })).map(({ comments, warnings }) => ({ comments, warnings })),
        );
      });
      fc.assert(property, { seed: 1, numRuns: 40 });
    },
  );

  test.each([
    ['lines of the 5S collection', (cells, rule) => `5, ${rule}, 1, 0, 4, ${cells}`, (texts) => texts.join('\n')],
    ['cells under a rule', (cells, rule) => `${rule}\n${cells}`, (texts) => texts.join('\n\n')],
    ['cells above a rule', (cells, rule) => `${cells}\nRule: ${rule}`, (texts) => texts.join('\n\n')],
    ['a JSON array', (rle, rule) => JSON.stringify({ rle, rule }), (texts) => `{"patterns": [${texts}]}`],
    ['JSON Lines', (rle, rule) => JSON.stringify({ rle, rule }), (texts) => texts.join('\n')],
  ])('as %s', (_, write, join) => {
    const property = fc.property(files, (files) => {
      const texts = files.map((each) =>
        write(writePattern(each.world, 'rle').text.replace(/^[#x].*|\n/gm, ''), ruleOf(each)),
      );
      expectAsAlone(join(texts), texts);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

test.each([
  `${GLIDER} ${BLOCK}`,
  `[code]${HEADED}[/code][code]${BLOCK}[/code]`,
  `${HEADED}\nAnd a block: ${BLOCK}`,
  `${HEADED}\n\nOO\nOO`,
  `${HEADED}\nX=2 Y=2\n${BLOCK}`,
  `x = 3, y = 3\nbo$2bo$\n#C Look!\n3o!\n\n${BLOCK}`,
  '!Name: Glider\n.O\n..O\nOOO\n!Name: Block\nOO\nOO',
  'xq4_153\nxs4_33',
  JSON.stringify([GLIDER, BLOCK]),
  '[[[0,1,0,0],[0,0,1,0],[1,1,1,0]], [[1,1,0,0],[1,1,0,0]]]',
  '#MCell 4.20\n#L .A$..A$3A\n#MCell 4.20\n#L 2A$2A',
])('%j is a glider and a block', (seed) => expect(readAll(seed).map(populationOf)).toEqual([5, 4]));

test.each([
  `${HEADED}\nIt ends at\nx = 10, y = 20\nat last.`,
  `${HEADED}\n*****\n...\n(3, 4)\n[1, 2]\n{{Cite|a=1}}\nWow!`,
  `${HEADED}\nIts code is xq4_153.`,
  `${HEADED}\n1. x = 3, y = 3`,
  `${HEADED}\n[[ RLE block\n${BLOCK}\n]]`,
  `${HEADED}\n#C ${BLOCK}`,
  'x = 3, y = 3\nbo$2bo!\n3o!',
  'glider',
  '42',
])('%j is one pattern', (seed) => {
  expect(readAll(seed)).toHaveLength(1);
  expect(() => readSeed({ seed, pick: 2 })).toThrow(expect.objectContaining({ place: { field: 'pick' } }));
});

describe('a script', () => {
  const paste = (x) => `#C [[ PASTE o! ${x} 50 ]]`;
  const pastedAt = (seed) =>
    readAll(seed).map(({ world }) =>
      toCells(world.pattern)
        .slice(5)
        .map(([x]) => x)
        .join(),
    );

  test.each([
    [
      [HEADED, paste(1), HEADED, paste(2)],
      ['1', '2'],
    ],
    [
      [paste(1), HEADED, paste(2), HEADED],
      ['1', '2'],
    ],
    [
      [HEADED, paste(1), '', paste(2), HEADED],
      ['1', '2'],
    ],
    [
      [HEADED, '', paste(2), HEADED],
      ['', '2'],
    ],
    [
      [HEADED, '', paste(1), 'And then:', HEADED],
      ['1', ''],
    ],
    [
      [HEADED, paste(1), '#N Second', paste(2), HEADED],
      ['1', '2'],
    ],
    [
      [`[code]${HEADED}[/code]`, `[code]${paste(2)}`, `${HEADED}[/code]`],
      ['', '2'],
    ],
    [
      [HEADED, '[[', 'PASTE o! 1 50', ']]', '', HEADED],
      ['1', ''],
    ],
  ])('in %j goes with its own pattern', (lines, expected) => expect(pastedAt(lines.join('\n'))).toEqual(expected));
});

test('a rule among the words holds for the patterns below, with a warning, and a header holds for its own alone', () => {
  const all = readAll(
    `Ships in B2/S:\n${GLIDER}\n${BLOCK}\nAnd in B36/S23:\n\nx = 3, y = 3, rule = B3/S\n${GLIDER}\n\n${BLOCK}`,
  );
  expect(all.map(ruleOf)).toEqual(['B2/S', 'B2/S', 'B3/S', 'B36/S23']);
  expect(all.map(({ warnings }) => /taken from the words/.test(`${warnings}`))).toEqual([true, true, false, true]);
  expect(readAll(`x = 3, y = 3, rule = B2/S\n${GLIDER}\n${HEADED}`).map(ruleOf)).toEqual(['B2/S', 'B3/S23']);
});

test('each rule file of a post serves the patterns that name it, in any order', () => {
  const renamed = (text) => text.replace('Falling', 'Sinking');
  const parts = [
    fallingRule(),
    renamed(fallingRule()),
    FALLING_DROP,
    renamed(FALLING_DROP),
    `x = 0, y = 0, rule = B2/S\n${GLIDER}\n`,
  ];
  const property = fc.property(
    fc.shuffledSubarray(parts, { minLength: 5 }),
    fc.constantFrom('', '\nAnd this:\n'),
    (post, words) => {
      const named = post.flatMap((part) => /rule = (.*)/.exec(part)?.[1] ?? []);
      expect(readAll(post.join(words)).map(ruleOf)).toEqual(named);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
  expect(readSeed({ seed: `${parts[0]}${parts[1]}2A$A!` }).warnings).toEqual([
    expect.stringContaining('first rule file'),
  ]);
});

test('a fault in one pattern has its own line, and keeps no other from being read', () => {
  const seed = `#Life 1.06\n0 ?\n\n${fallingRule()}\nx = 1, y = 1\nA?!\n${FALLING_DROP}`;
  expect(() => readSeed({ seed })).toThrow('At line 2');
  expect(() => readSeed({ seed, pick: 2 })).toThrow(`At line ${seed.split('\n').indexOf('A?!') + 1}, column 2`);
  expect(populationOf(readSeed({ seed, pick: 3 }))).toBe(1);
});

test('the list has the name, the line and the header of each', () => {
  expect(listPatterns({ seed: `#N Glider\n${HEADED}\n\n#Life 1.06\n#D Name: Dot\n0 0\n` })).toEqual([
    { pick: 1, line: 2, name: 'Glider', excerpt: 'x = 3, y = 3' },
    { pick: 2, line: 5, name: 'Dot', excerpt: '#Life 1.06' },
  ]);
});

test('what was read can be handed back to be written', () => {
  const file = readSeed({ seed: `#N Glider\n${GLIDER}\n#N Block\n${BLOCK}` });
  expect(writePattern(file.world, 'rle', file).text).toBe(`#N Glider\nx = 3, y = 3, rule = B3/S23\n${GLIDER}\n`);
});

test('a pick that is no pattern is refused', () => {
  const seed = `${GLIDER}\n${BLOCK}`;
  expect(() => readSeed({ seed, pick: 3 })).toThrow('from 1 to 2');
  for (const pick of [0, -1, 1.5, 'last']) expect(() => readSeed({ seed, pick })).toThrow('"pick" is not valid');
  expect(() => readSeed({ seed: JSON.stringify(new Array(LIMITS.patterns + 1).fill('o!')) })).toThrow(
    '100,000 patterns',
  );
});
