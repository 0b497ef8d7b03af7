import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nodeZlib } from '../../../functions/node-zlib.ts';
import { withBudget } from '../../../shared/budget.ts';
import { portableZlib } from '../../../shared/formats/bytes/portable-zlib.ts';
import { zipEntries } from '../../../shared/formats/bytes/zip.ts';
import { openFile } from '../../../shared/formats/open-file.ts';
import { listPatterns, perform, readSeed, toCells } from '../../../shared/index.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { FALLING_DROP, fallingRule } from '../../support/rule-files.ts';
import { zipOf } from '../../support/zip.ts';

const GLIDER = 'bo$2bo$3o!';
const rowOf = (length) => `${length}o!`;
const populationsIn = (seed) =>
  listPatterns({ seed }).map(({ pick }) => Number(readSeed({ seed, pick }).world.pattern.population));

describe.each(Object.entries({ nodeZlib, portableZlib }))('with %s', (_, zlib) => {
  function opened(file) {
    try {
      return zipEntries(file, zlib).map((entry) => `${Buffer.from(entry.unpack())}`);
    } catch (error) {
      return error.code;
    }
  }

  test.each([{}, { method: 0 }, { isStreamed: true }, { comment: 'Made by hand' }])(
    'entries are whole: %j',
    (style) => {
      const texts = [1, 65_535, 65_536, 140_000].map((length) => 'bo$2'.repeat(length).slice(0, length));
      expect(`${opened(zipOf({ ...texts }, style))}` === `${texts}`).toBe(true);
    },
  );

  test.each([0, 8])('no changed or missing byte gives other text, under method %i', (method) => {
    const file = zipOf({ 'a.rle': GLIDER }, { method });
    const changed = [...file.keys()].flatMap((at) => [
      file.subarray(0, at),
      ...[1, 128].map((bit) => file.with(at, file[at] ^ bit)),
    ]);
    expect(new Set(changed.flatMap(opened))).toEqual(new Set([GLIDER, 'invalid-pattern']));
  });

  test('an entry gives no more than the directory says', () => {
    expect(opened(zipOf({ 'a.rle': ' '.repeat(1e6) }, { statedSize: 10 }))).toBe('invalid-pattern');
  });
});

test('its patterns are numbered in order, whatever lies beside them', () => {
  const clutter = fc.subarray([
    ['__MACOSX/ships/._a.rle', Buffer.from('00051607', 'hex')],
    ['ships/', ''],
    ['ships/.DS_Store', Buffer.from('0000000142756431', 'hex')],
    ['README.txt', 'Ships of 2020\n1. At (3, 4) is xq4_153.\n*****\n12 7\n'],
    ['LICENSE', 'Free to use!\n'],
    ['ships/a.png', Buffer.from('89504e470d0a1a0a0000', 'hex')],
    ['build.lua', `g.putcells(g.parse("${GLIDER}"))\n`],
  ]);
  const files = fc.array(fc.record({ count: fc.integer({ min: 1, max: 3 }), isGzipped: fc.boolean() }), {
    minLength: 1,
    maxLength: 4,
  });
  const style = fc.record({ method: fc.constantFrom(0, 8), isStreamed: fc.boolean() });
  const property = fc.property(clutter, files, style, (others, patterns, style) => {
    const expected = [];
    const entries = patterns.map(({ count, isGzipped }, at) => {
      const text = Array.from({ length: count }, () => rowOf(expected.push(expected.length + 1))).join('\r\n');
      return isGzipped ? [`ships/é${at}.RLE.gz`, gzipSync(text)] : [`ships\\${at}.rle`, text];
    });
    expect(populationsIn(zipOf(Object.fromEntries([...others, ...entries]), style))).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the first is read by default, and a warning tells of the others and of the files that were not used', () => {
  const seed = zipOf({ 'notes.txt': `See also:\n${rowOf(2)}`, 'ships/glider.rle': GLIDER, 'init.lua': 'g.run(5)' });
  expect(readSeed({ seed })).toMatchObject({
    name: 'glider',
    warnings: [expect.stringContaining('zip file holds 2 patterns'), expect.stringContaining('not used: "init.lua".')],
  });
  expect(listPatterns({ seed })).toEqual([
    { pick: 1, file: 'ships/glider.rle', line: 1, excerpt: GLIDER },
    { pick: 2, file: 'notes.txt', line: 2, excerpt: '2o!' },
  ]);
  expect(() => readSeed({ seed, pick: 3 })).toThrow('from 1 to 2');
  expect(readSeed({ seed: gzipSync(zipOf({ 'glider.rle': GLIDER })) }).warnings).toEqual([]);
});

test('a damaged pattern keeps its number, and its error names its file', () => {
  const seed = zipOf({ 'a.rle': 'x = 3, y = 3\nb?o!', 'b.rle': 'Nothing here', 'c.rle': GLIDER });
  expect(() => readSeed({ seed })).toThrow(/^a\.rle: At line 2, column 2/);
  expect(() => readSeed({ seed, pick: 2 })).toThrow(/^b\.rle: .*no pattern/);
  expect(toCells(readSeed({ seed, pick: 3 }).world.pattern)).toHaveLength(5);
});

describe('a rule file in it', () => {
  const oldTable = fallingRule().replace(/.*@TABLE\n|@NAMES.*/gs, '');

  test.each([
    ['rules/Falling.rule', fallingRule()],
    ['other name.rule', fallingRule()],
    ['falling.table', oldTable],
  ])('serves the patterns that name it, and no others: %s', async (path, text) => {
    const seed = zipOf({ [path]: text, 'drop.rle': FALLING_DROP, 'glider.rle': GLIDER });
    expect([1, 2].map((pick) => readSeed({ seed, pick }).world.rule.name)).toEqual(['Falling', 'B3/S23']);
    expect(readSeed({ seed, pick: 2, rule: 'Falling' }).world.rule.name).toBe('Falling');
    expect(JSON.parse((await perform('run', { seed, pick: 1 })).body).rule).toBe('Falling');
  });

  test("is the one in the pattern's folder, if there are two", () => {
    const [one, two] = ['one', 'two'].map((note) => `${fallingRule()}# ${note}\n`);
    const seed = zipOf({ 'a/Falling.rule': one, 'b/Falling.rule': two, 'b/drop.rle': FALLING_DROP });
    expect(readSeed({ seed }).world.rule.file).toBe(two);
  });

  test('is named if it is no text', () => {
    const seed = zipOf({ 'Falling.rule': Buffer.from(fallingRule(), 'utf16le'), 'drop.rle': FALLING_DROP });
    expect(() => readSeed({ seed })).toThrow('Falling.rule: This is not UTF-8');
  });
});

const ONE = { 'a.rle': GLIDER };
const half = LIMITS.decompressedBytes / 2;
const longGzip = Buffer.concat(new Array(8).fill(gzipSync(Buffer.alloc(2 ** 20, 32))));

test.each([
  ['a password', zipOf(ONE, { flags: 1 }), 'encrypted'],
  ['bzip2', zipOf(ONE, { method: 12 }), 'other than deflate'],
  ['Zip64', zipOf(ONE, { statedSize: 0xffffffff }), 'Zip64'],
  ['being cut short', zipOf(ONE).subarray(0, -9), 'cut short'],
  ['being empty', zipOf({}), 'It is empty'],
  ['having no pattern', zipOf({ 'a.lua': 'x = 1', 'b.rule': fallingRule() }), 'It holds "a.lua", "b.rule"'],
  ['entries that are too large together', zipOf({ ...ONE, 'b.rle': GLIDER }, { statedSize: half + 1 }), '256 MB'],
  ['a damaged gzip file', zipOf({ 'a.rle.gz': longGzip.subarray(0, 50) }), 'a.rle.gz: The gzip file is damaged'],
])('a zip file is refused for %s', (_, seed, message) => {
  expect(() => readSeed({ seed })).toThrow(
    expect.objectContaining({ name: 'LifeError', message: expect.stringContaining(message) }),
  );
});

test('gzip files within it share its limit', () => {
  const limits = { ...LIMITS, decompressedBytes: 12 * 2 ** 20 };
  const open = (files) => withBudget({ limits }, () => openFile(zipOf(files), nodeZlib));
  expect(open({ ...ONE, 'b.txt.gz': longGzip }).choices()).toHaveLength(1);
  expect(() => open({ ...ONE, 'b.txt.gz': longGzip, 'c.txt.gz': longGzip })).toThrow('12 MB');
});
