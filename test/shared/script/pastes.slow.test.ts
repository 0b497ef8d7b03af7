import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  analyze,
  createUniverse,
  evolve,
  perform,
  readSeed,
  renderPicture,
  toCells,
  writePattern,
} from '../../../shared/index.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { moveTo } from '../../../shared/pattern/geometry.ts';
import { naiveCells, scriptedFiles, textOf } from './drawn-pastes.ts';

const SEEDED = { seed: 23, numRuns: 150 };
const scripted = (script, cells = '3o!', rule = 'B3/S23') =>
  `#C [[ ${script} ]]\nx = 0, y = 0, rule = ${rule}\n${cells}`;
const read = (seed, fields = {}) => readSeed({ seed, ...fields });
const cellsAt = (seed, generations = 0, fields = {}) => toCells(evolve(read(seed, fields).world, generations).pattern);
const rewritten = (seed, generations, format = 'rle') => {
  const file = read(seed);
  return writePattern(evolve(file.world, generations), format, file);
};
const generations = fc.integer({ min: 0, max: 14 });

describe('random scripts', () => {
  test('run as the book says', () => {
    const property = fc.property(scriptedFiles(), generations, (file, by) => {
      expect(read(textOf(file)).warnings).toEqual([]);
      expect(cellsAt(textOf(file), by)).toEqual(naiveCells(file, by));
    });
    fc.assert(property, SEEDED);
  });

  test.each([
    ['two states', scriptedFiles()],
    [
      'many',
      scriptedFiles({ rules: ['345/2/4', 'LifeHistory', 'LifeInvestigator', 'WireWorld', '23/3/4:T20,20'], states: 4 }),
    ],
  ])('with %s go on from any generation that is written', (_, files) => {
    const property = fc.property(files, generations, fc.constantFrom('rle', 'mc'), (file, by, format) => {
      const { text, warnings } = rewritten(textOf(file), by, format);
      expect([warnings, read(text).warnings]).toEqual([[], []]);
      expect(cellsAt(text, 20 - by)).toEqual(cellsAt(textOf(file), 20));
      expect(rewritten(text, 0, format).text).toBe(text);
    });
    fc.assert(property, SEEDED);
  });

  test('move with their cells in a format that loses the position or the generation', () => {
    const shapeAt = (seed, by) => toCells(moveTo(evolve(read(seed).world, by).pattern, 0n, 0n));
    const formats = fc.constantFrom('cells', 'life105', 'life106');
    const property = fc.property(scriptedFiles({ rules: ['B3/S23'] }), generations, formats, (file, by, format) => {
      expect(shapeAt(rewritten(textOf(file), by, format).text, 20 - by)).toEqual(shapeAt(textOf(file), 20));
    });
    fc.assert(property, SEEDED);
  });

  test('give the same cells however a universe is stepped and stopped', () => {
    const property = fc.property(scriptedFiles(), (file) => {
      const universe = createUniverse(read(textOf(file)).world);
      const goal = universe.generation + 16n;
      while (!universe.advance(goal - universe.generation, { milliseconds: 0 })) {
        expect(toCells(universe.snapshot().pattern)).toEqual(
          naiveCells(file, Number(universe.generation) - file.generation),
        );
      }
      expect(toCells(universe.snapshot().pattern)).toEqual(naiveCells(file, 16));
      universe.dispose();
    });
    fc.assert(property, { ...SEEDED, numRuns: 30 });
  });
});

describe('a paste', () => {
  test.each([
    ['ZERO', ''],
    ['AND', '3'],
    ['0010', '2'],
    ['COPY', '23'],
    ['X', '23'],
    ['DIFF', '1'],
    ['Y', '13'],
    ['XOR', '12'],
    ['OR', '123'],
    ['NOR', '0'],
    ['XNOR', '03'],
    ['NOTY', '02'],
    ['NOTX', '01'],
    ['NAND', '012'],
    ['ONE', '0123'],
    ['13', '013'],
  ])('in the mode %s leaves the cells "%s" of four', (mode, alive) => {
    const seed = scripted(`PASTEMODE ${mode} PASTE 2b2o!`, 'bobo!');
    expect(
      [seed, rewritten(seed, 0).text].map((text) =>
        cellsAt(text)
          .map(([x]) => x)
          .join(''),
      ),
    ).toEqual([alive, alive]);
  });

  test.each([
    ['345/2/4', 'OR', 'ABC.!', 'B.AB!', [1, 2, 1, 2]],
    ['345/2/4', 'COPY', 'ABC.!', 'B.AB!', [2, 0, 1, 2]],
    ['WireWorld', 'OR', 'AAC.!', 'B.AB!', [3, 1, 3, 2]],
    ['LifeHistory', 'OR', 'BCD.!', 'AA.D!', [1, 3, 4, 0]],
    ['LifeHistory', 'COPY', 'BCD.!', 'AA.D!', [1, 1, 0, 4]],
    ['LifeInvestigator', 'OR', 'ABC.!', 'B.DB!', [2, 2, 4, 2]],
  ])('under %s in the mode %s combines the states', (rule, mode, board, cells, states) => {
    const { pattern } = read(scripted(`PASTEMODE ${mode} PASTE ${cells}`, board, rule)).world;
    expect([0, 1, 2, 3].map((x) => pattern.stateAt(x, 0))).toEqual(states);
  });

  test('loses its marks with the pattern, and has a warning for states that the rule lacks', () => {
    expect(cellsAt(scripted('PASTE BCD! 0 1', 'A!', 'LifeHistory'), 0, { annotations: 'drop' })).toEqual([
      [0, 0],
      [1, 1],
    ]);
    const { world, warnings } = read(scripted('PASTE pA! 0 1', 'o!'));
    expect([toCells(world.pattern), warnings]).toEqual([
      [
        [0, 0],
        [0, 1],
      ],
      [expect.stringContaining('taken as state 1')],
    ]);
  });

  test('may be wrapped over lines, and is when it is written', () => {
    expect(cellsAt('#C [[ RLE g 3o$\n#C o$b\n#C o! PASTE g 0 0 ]]\nx = 0, y = 0\n!')).toEqual(cellsAt('3o$o$bo!'));
    const seed = scripted(`PASTET 1 PASTE ${'pXbyO2$'.repeat(40)}X! 4 0`, 'A!', '/2/256');
    const { text } = rewritten(seed, 0);
    expect(Math.max(...text.split('\n').map((line) => line.length))).toBeLessThanOrEqual(70);
    expect(cellsAt(text, 1)).toEqual(cellsAt(seed, 1));
  });

  test('is reached in one leap, however late', () => {
    expect(cellsAt(scripted('PASTET 1000000000000 PASTE 2o$2o! 9 9'), '1e30')).toHaveLength(7);
  });

  test('stays beside the cells when the caller adds a grid or takes it away', () => {
    const shape = (rule, fields) =>
      toCells(moveTo(read(`#C [[ PASTE o! 4 2 ]]\nx = 5, y = 3, rule = ${rule}\n3o!`, fields).world.pattern, 0n, 0n));
    expect(shape('B3/S23', { rule: 'B3/S23:T30,30' })).toEqual(shape('B3/S23'));
    expect(shape('B3/S23:T30,30', { rule: 'B3/S23' })).toEqual(shape('B3/S23:T30,30'));
  });

  test('stays where it is when XOFFSET and YOFFSET move the pattern', () => {
    const seed = scripted('PASTE o! XOFFSET 5 YOFFSET -2', 'o!');
    expect([cellsAt(seed), cellsAt(rewritten(seed, 0).text)]).toEqual(
      Array(2).fill([
        [5, -2],
        [0, 0],
      ]),
    );
  });

  test('has the labels stay beside it under such a rule', () => {
    const { world, script } = read(scripted('PASTE o! 0 4 LABEL 0 4 4 "A"'), { rule: 'B3/S23:T30,30' });
    const { x, y } = script.annotations[0].at;
    expect(toCells(world.pattern).at(-1)).toEqual([x - 0.5, y - 0.5]);
  });

  test('is not made with script=ignore', () => {
    expect(cellsAt(scripted('PASTE o! 5 5 PASTET 2 PASTE o! 7 7'), 2, { script: 'ignore' })).toEqual(cellsAt('3o!', 2));
  });
});

describe('what is not obeyed is named, and the pattern opens', () => {
  const many = (count, text) => Array(count).fill(text).join(' ');
  test.each([
    ['KILLGLIDERS', /KILLGLIDERS would change the cells/],
    ['RANDOMIZE RANDSEED 7 RANDWIDTH 8', /RANDOMIZE would/],
    ['MAXGRIDSIZE 9', /MAXGRIDSIZE would/],
    ['PASTE RANDCELLS 8 8', /RANDCELLS/],
    ['PASTE nameless 1 2', /PASTE was left out. Its cells are neither/],
    ['PASTE', /PASTE was left out/],
    ['PASTE o! 5 5 XT 1 2 3', /A number is missing/],
    ['PASTE yX!', /taken as state 1/],
    ['RLE a o! RLE a 2o!', /RLE was left out. An earlier one/],
    ['RLE a[2] o!', /cannot have/],
    ['RECIPE a 1 RECIPE a 2', /RECIPE was left out/],
    ['PASTEMODE SIDEWAYS', /needs a mode/],
    ['PASTET EVERY 0', /PASTET was left out/],
    ['PASTE 99999999999o!', /limit of 4,194,304 cells/],
    [`PASTE ${'999999999999999b'.repeat(10)}o!`, /too far apart/],
    ['RLE a 3o! PASTE a[999999999999]', /limit of work/],
    [`RECIPE a ${many(1001, 1)} PASTET 0 ${many(1000, 'a')}`, /limit of 1,000,000 listed/],
    [`PASTET 1 PASTE o! 0 0 XT ${many(LIMITS.pastes, '0 0')}`, /limit of 10,000 pastes/],
  ])('%#', (script, warning) => {
    const { world, warnings } = read(scripted(script));
    expect([world.pattern.population, warnings]).toEqual([3n, [expect.stringMatching(warning)]]);
  });
});

describe('a file that is written', () => {
  const seed = `#C A note. [[ ZOOM 4 PASTEMODE XOR PASTE o! 9 9 X 2 STOP 30 ]] More.
#C [[ COLOR PASTE Red PASTET 4 4
#C PASTE 2o$2o! -9 0 "Hello" LABEL 1 1 4 "PASTE" ]]
#C [[ PASTET EVERY 7 PASTE 3o! 20 0 ]]
x = 8, y = 4
2$3b3o2b$8b!`;

  test('has the pastes that are to come, and the rest of its comments', () => {
    expect(read(rewritten(seed, 5).text).comments).toEqual([
      'A note. [[ ZOOM 4 X 2 STOP 30 ]] More.',
      '[[ COLOR PASTE Red',
      '"Hello" LABEL 1 1 4 "PASTE" ]]',
      'Script anchor: Origin=0,0 Centre=4,2 Gen=0',
      '[[ PASTEMODE XOR PASTET 3 PASTE 2o$2o! -9 0 PASTET EVERY 7 2 PASTE',
      '3o! 20 0 ]]',
    ]);
  });

  test.each(['rle', 'mc'])('in %s keeps its camera, labels and times', (format) => {
    expect(read(rewritten(rewritten(seed, 5, format).text, 9).text).script).toEqual(read(seed).script);
  });

  test('in plaintext has them move with the cells', () => {
    const { x, y } = evolve(read(seed).world, 5).pattern.bounds;
    const [before, after] = [seed, rewritten(seed, 5, 'cells').text].map((text) => read(text).script);
    expect([after.start.x, after.annotations[0].at.y, after.stopAt]).toEqual([
      before.start.x - Number(x),
      before.annotations[0].at.y - Number(y),
      25n,
    ]);
  });

  test.each(['ZOOM 4', 'LABEL 0 0 4 "Open', 'LABEL 0 0 4 "Open ]] and more', '"Open]]'])(
    'keeps its pastes when its script ends in %s',
    (end) => {
      const open = `#C [[ STOP 9 PASTET 3 PASTE 2o$2o! 9 9 ${end}\n3o!`;
      const { text } = rewritten(open, 1);
      expect([cellsAt(text, 2), read(text).warnings, read(text).script.stopAt]).toEqual([
        cellsAt(open, 3),
        read(open).warnings,
        9n,
      ]);
    },
  );

  test('has no line for its anchor where that would change nothing', () => {
    expect(read(rewritten(scripted('GRID', '2$3b3o!'), 0).text).comments).toEqual(['[[ GRID ]]']);
  });

  test.each(['csv', 'matrix'])('in %s warns that the pastes are lost', (format) => {
    expect(rewritten(seed, 0, format).warnings).toContainEqual(
      expect.stringContaining('later pastes (PASTE) are lost'),
    );
  });
});

describe('the library', () => {
  const { world } = read(scripted('PASTET EVERY 10 10 25 PASTEDELTA 9 0 PASTE 2o$2o! 9 0'));

  test('analyzes from the last paste, and refuses a script that has none', async () => {
    expect(analyze(world)).toMatchObject({ kind: 'oscillator', settledAt: '20', population: '11' });
    expect(analyze(world, { milliseconds: 0 })).toMatchObject({ kind: 'unknown', reason: 'timeout' });
    const seed = scripted('PASTET EVERY 10 PASTE o!');
    expect(() => analyze(read(seed).world)).toThrow(expect.objectContaining({ code: 'endless-script' }));
    expect(JSON.parse((await perform('analyze', { seed, script: 'ignore' })).body).apgcode).toBe('xp2_7');
  });

  test('draws the pastes, also through a window', () => {
    const gif = (of, window) => renderPicture(of, { format: 'gif', frames: 12, window }).bytes;
    for (const window of [undefined, '8,0,4,4'])
      expect(gif(world, window)).not.toEqual(gif({ ...world, edits: undefined }, window));
  });

  test('writes them without being given the comments, and takes a world that was posted to a thread', () => {
    expect(cellsAt(writePattern(evolve(structuredClone(world), 12), 'rle').text, 8)).toHaveLength(11);
    expect(() => evolve({ ...world, edits: [{ mode: 7 }] }, 1)).toThrow(
      expect.objectContaining({ place: { field: 'world.edits' } }),
    );
  });
});
