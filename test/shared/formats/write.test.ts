import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PATTERN_FORMATS as FORMATS } from '../../../shared/formats/names.ts';
import { canonicalWechsler, encodeWechsler } from '../../../shared/formats/others/apgcode.ts';
import { parsePattern } from '../../../shared/formats/parse.ts';
import { readPattern } from '../../../shared/formats/read.ts';
import { writePattern } from '../../../shared/formats/write.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { solid } from '../../../shared/pattern/algebra.ts';
import { fromCells } from '../../../shared/pattern/cell-list.ts';
import { CLOCKWISE, moveTo, orient, translate } from '../../../shared/pattern/geometry.ts';
import { Pattern } from '../../../shared/pattern/pattern.ts';
import { randomSoup } from '../../../shared/pattern/soup.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { parseRule } from '../../../shared/rules/parse.ts';

const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 100 });
const worldOf = (pattern, ruleText = 'B3/S23', generation = 0n) => {
  const { rule, topology } = parseRule(ruleText);
  return { pattern, rule, topology, generation };
};
const glider = readPattern('bo$2bo$3o!').world.pattern;

const coordinate = fc.oneof(fc.integer({ min: -5, max: 5 }), fc.integer({ min: -100, max: 99 }));
const patterns = (states) =>
  fc
    .uniqueArray(fc.tuple(coordinate, coordinate, fc.integer({ min: 1, max: states - 1 })), {
      selector: ([x, y]) => `${x},${y}`,
      maxLength: 60,
      size: 'max',
    })
    .map(fromCells);
const large = fc.oneof(fc.constant(0n), fc.bigInt(0n, 9n), fc.bigInt(0n, 2n ** 200n));
const worlds = fc
  .constantFrom(
    'B3/S23',
    'B36/S23',
    'B2-a/S12',
    'B013/S2H',
    'MAPA+Y/fw',
    'B3/S23:T200+3,200',
    'B3/S23:K200*,201',
    '345/2/4',
    '/2/256:P200,0',
  )
  .chain((rule) =>
    fc
      .tuple(patterns(parseRule(rule).rule.states), large, large)
      .map(([pattern, far, generation]) =>
        worldOf(rule.includes(':') ? pattern : translate(pattern, far, -far), rule, generation),
      ),
  );
const isSame = (a, b) =>
  a.pattern.equals(b.pattern) &&
  a.rule.name === b.rule.name &&
  JSON.stringify(a.topology) === JSON.stringify(b.topology) &&
  a.generation === b.generation;

describe('a round trip', () => {
  test.each(['rle', 'mc', 'auto'])('through %s keeps the whole world', (format) =>
    holds(worlds, (world) => {
      const { text, warnings } = writePattern(world, format);
      const again = readPattern(text);
      expect([isSame(again.world, world), warnings, again.warnings]).toEqual([true, [], []]);
      expect(isSame(parsePattern(text).world, world)).toBe(true);
    }),
  );

  test.each(['cells', 'life105', 'life106'])('through %s keeps the cells, and the rest unless it warns', (format) =>
    holds(worlds, (world) => {
      if (world.pattern.highestState > 1) {
        expect(() => writePattern(world, format)).toThrow('Use rle or mc');
        return;
      }
      const { text, warnings } = writePattern(world, format);
      const again = readPattern(text);
      expect(again.world.pattern.equals(format === 'cells' ? moveTo(world.pattern, 0n, 0n) : world.pattern)).toBe(true);
      expect(isSame(again.world, world) || warnings.length > 0).toBe(true);
      expect(again.warnings).toEqual([]);
    }),
  );

  test.each(['csv', 'matrix'])('through %s keeps the shape and the states, however narrow', (format) => {
    const near = fc.integer({ min: 0, max: 3 });
    const small = (states) =>
      fc
        .uniqueArray(fc.tuple(near, near, fc.integer({ min: 1, max: states - 1 })), {
          selector: ([x, y]) => `${x},${y}`,
          maxLength: 5,
        })
        .map(fromCells);
    for (const [rule, states] of [
      ['B3/S23', 2],
      ['/2/4', 4],
      ['/2/256', 256],
    ]) {
      holds(fc.oneof(small(states), small(states), patterns(states)), (pattern) => {
        const { text } = writePattern(worldOf(pattern, rule), format);
        expect(readSeed({ seed: text, rule }).world.pattern.equals(moveTo(pattern, 0n, 0n)), text).toBe(true);
      });
    }
  });

  test('through an apgcode keeps the shape', () =>
    holds(patterns(2), (pattern) => {
      expect(readPattern(`xp2_${encodeWechsler(pattern)}`).world.pattern.equals(moveTo(pattern, 0n, 0n))).toBe(true);
      expect(canonicalWechsler([orient(pattern, CLOCKWISE)])).toBe(canonicalWechsler([pattern]));
    }));

  test.each(['rle', 'mc', 'cells', 'life105', 'life106'])('through %s keeps credits as text', (format) => {
    const comments = [
      'XRLE Pos=5,5',
      'Name: other',
      'Rule: B2/S',
      '',
      '  indented',
      '#R B2/S',
      'Life 1.06',
      '[/code] ``` <br>',
      'x = 1, y = 1',
      '3o!',
      'é 日本',
    ];
    const credits = { name: 'One\n3o!', author: 'Ann\r#P 9 9', comments: [comments.join('\n'), 'a\u2028OO'] };
    const again = readPattern(writePattern(worldOf(glider), format, credits).text);
    expect(isSame(again.world, worldOf(glider))).toBe(true);
    expect(again).toMatchObject({
      name: 'One 3o!',
      author: 'Ann #P 9 9',
      comments: [...(['cells', 'life106'].includes(format) ? ['Rule: B3/S23'] : []), ...comments, 'a', 'OO'],
      warnings: [],
    });
  });

  test.each(FORMATS)('through %s keeps an empty pattern', (format) => {
    expect(readPattern(writePattern(worldOf(Pattern.EMPTY), format).text).world.pattern.isEmpty).toBe(true);
  });
});

test.each([
  ['rle', '#CXRLE Pos=1,1 Gen=4\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n', []],
  ['mc', '[M2] (lifeleap)\n#R B36/S23\n#G 4\n#N Glider\n..*$...*$.***$\n4 1 0 0 0\n5 0 0 0 2\n', []],
  ['cells', '!Name: Glider\n.O.\n..O\nOOO\n', ['rule', 'generation', 'position']],
  ['life105', '#Life 1.05\n#D Name: Glider\n#R 23/36\n#P 1 1\n.*\n..*\n***\n', ['generation']],
  ['life106', '#Life 1.06\n#D Name: Glider\n2 1\n3 2\n1 3\n2 3\n3 3\n', ['rule', 'generation']],
  ['csv', '0,1,0\n0,0,1\n1,1,1\n', ['rule', 'generation', 'position', 'name']],
  ['matrix', '[[0,1,0],[0,0,1],[1,1,1]]\n', ['rule', 'generation', 'position', 'name']],
])('a glider in %s', (format, text, losses) => {
  const warnings = losses.map((loss) => expect.stringContaining(`cannot hold the ${loss}`));
  expect(writePattern(worldOf(translate(glider, 1n, 1n), 'B36/S23', 4n), format, { name: 'Glider' })).toEqual({
    text,
    format,
    warnings,
  });
});

test('lines keep to their length, and RLE breaks no item', () => {
  const world = worldOf(randomSoup({ seed: 1n, width: 900, height: 9, density: 0.05 }));
  for (const line of writePattern(world, 'rle').text.trimEnd().split('\n').slice(1))
    expect(line).toMatch(/^.{0,69}[bo$!]$/);
  expect(writePattern(world, 'life105').text).not.toMatch(/.{81}/);
});

test('an odd generation under B0 is not dropped quietly', () => {
  expect(writePattern(worldOf(glider, 'B03/S23', 1n), 'life105').warnings).toEqual([
    expect.stringContaining('an odd one runs differently'),
  ]);
});

test('a file that could not be read back is not written', () => {
  const far = worldOf(translate(glider, 2n ** 1025n, 0n), 'B3/S23');
  expect(() => writePattern(far, 'rle')).toThrow('too far to be written');
  expect(readPattern(writePattern(far, 'auto').text).world.pattern.equals(far.pattern)).toBe(true);
  expect(() => writePattern(worldOf(glider, 'B3/S23', 2n ** 1025n), 'mc')).toThrow('would not open again');
  expect(LIMITS.decompressedBytes).toBeGreaterThanOrEqual(LIMITS.outputBytes);
});

test.each([
  ['a solid square', solid({ x: 0n, y: 0n, width: 2n ** 40n, height: 2n ** 40n })],
  ['a long line', solid({ x: 0n, y: 0n, width: 1n, height: 2n ** 40n })],
  ['two cells far apart', readPattern(`o${2n ** 60n}bo!`).world.pattern],
])('%s is refused cell by cell, and auto is macrocell', (_, pattern) => {
  for (const format of FORMATS.filter((each) => each !== 'mc'))
    expect(() => writePattern(worldOf(pattern), format)).toThrow('Use macrocell');
  const { text, format } = writePattern(worldOf(pattern), 'auto');
  expect([format, readPattern(text).world.pattern.equals(pattern)]).toEqual(['mc', true]);
});

test.each(FORMATS)('%s keeps to maxBytes exactly', (format) => {
  const { text } = writePattern(worldOf(glider), format);
  expect(writePattern(worldOf(glider), format, { maxBytes: text.length }).text).toBe(text);
  expect(() => writePattern(worldOf(glider), format, { maxBytes: text.length - 1 })).toThrow(
    expect.objectContaining({ code: 'limit-exceeded' }),
  );
});

test.each([
  ['33', ['2o$2o!']],
  ['7', ['3o!']],
  ['696', ['b2o$o2bo$b2o!']],
  ['153', ['bo$2bo$3o!', 'obo$b2o$bo!']],
  ['1yz01', ['o40bo!']],
])('the canonical apgcode %s', (code, phases) => {
  const cells = phases.map((rle) => readPattern(rle).world.pattern);
  expect(code.includes('y') ? encodeWechsler(cells[0]) : canonicalWechsler(cells)).toBe(code);
});
