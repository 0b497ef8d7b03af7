import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LifeError, orRefusal } from '../../../shared/errors.ts';
import { readPattern } from '../../../shared/formats/read.ts';
import { writePattern } from '../../../shared/formats/write.ts';
import { choicesOf } from '../../../shared/requests/choices.ts';

const SAMPLES = {
  RLE: '#CXRLE Pos=-1,2 Gen=3\n#N Glider\nx = 3, y = 3, rule = B36/S23:T20+1,20\nbo$2bo$\n3o!\nwords\n',
  'multi-state RLE': 'x = 4, y = 2, rule = 345/2/200\n.A2pB$3.wX!\n',
  LifeHistory: 'x = 5, y = 1, rule = LifeHistory\nABCDE!\n',
  plaintext: '!Name: Glider\n.O\n\n..O\nOOO\n',
  'Life 1.05': '#Life 1.05\n#D Hi\n#R 23/36\n#P -1 -1\n.*\n#P 4 2\n**\n',
  'Life 1.06': '#Life 1.06\n-5 -3\n4294967297 0\n',
  macrocell: '[M2] (golly)\n#R B3/S23\n#G 5\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n',
  'multi-state macrocell': '[M2]\n#R /2/9\n1 0 1 8 2\n2 1 0 0 1\n3 2 2 0 0\n4 3 0 0 3\n',
  MCell: '#MCell 4.20\n#GAME Generations\n#RULE 345/2/4\n#BOARD 8x8\n#L .A$2C\n',
  'a macrocell timeline': '[M2]\n#FRAMES 2 0 2^2\n*$\n4 1 0 0 0\n#FRAME 0 2\n4 0 0 0 1\n#FRAME 1 3\n',
  'a sized grid': '3 4\n0100\n0010\n1110\n',
  CSV: ',A,B,C\n1,0,"1",0\n2,0,0,1\n3,1,1,1\n',
  coordinates: 'x;y;state\n1;0;1\n-2;1;0\n',
  PBM: 'P1\n# hi\n3 2\n0 1 0\n1 1 1\n',
  dblife: '! hi\n.O\n2.O\n3O\n',
  'a JSON object': '{"name": "a", "rule": "Life", "cells": [{"x": 1, "y": 0}, {"x": 2, "y": 1}]}',
  'JSON with text': '{"width": 2, "life": {"pattern": [".O", "OO"]}, "x": [1], "rle": "o$\\no!"}',
  'a Python literal': 'g = np.array([(0, 1, 0), # top\n (True, 1., 0)], dtype=int)',
  apgcode: 'xp15_4r4z4r4y21/b3s23',
};
const PIECES = [
  ...'[](){};|\'0123456789bo$!.*OABXpyz#-+,=:/_ \n\r\t>`"\\é\u200b\ud83d',
  '99999999999',
  '9'.repeat(400),
  '[M2]',
  '#P ',
  '#R ',
  '#G ',
  'x = ',
  'rule = ',
  '```',
  '[[ ',
  '<br>',
  '&#10;',
];
const edits = fc.array(fc.tuple(fc.nat(999), fc.nat(4), fc.option(fc.constantFrom(...PIECES), { nil: '', freq: 4 })), {
  minLength: 1,
  maxLength: 5,
});

const damage = (text, [where, removed, added]) => {
  const at = where % (text.length + 1);
  return text.slice(0, at) + added + text.slice(at + removed);
};

function expectPatternOrPlace(input) {
  let world;
  try {
    world = readPattern(input).world;
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    expect(Math.min(error.place.line, error.place.column)).toBeGreaterThanOrEqual(1);
    return;
  }
  expect(readPattern(writePattern(world, 'mc').text).world.pattern.equals(world.pattern)).toBe(true);
}

test.each(Object.entries(SAMPLES))('damaged %s gives a pattern or a positioned error', (_, sample) => {
  fc.assert(
    fc.property(edits, (changes) => expectPatternOrPlace(changes.reduce(damage, sample))),
    { seed: 1, numRuns: 600 },
  );
});

test('so do random text and bytes', () => {
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 30 }).map((pieces) => pieces.join(''));
  fc.assert(fc.property(fc.oneof(text, fc.uint8Array()), expectPatternOrPlace), {
    seed: 1,
    numRuns: 1500,
  });
});

test('any of them joined and damaged can be picked from, and are as many as the warning says', () => {
  const samples = fc.array(fc.constantFrom(...Object.values(SAMPLES)), { minLength: 2, maxLength: 4 });
  const property = fc.property(samples, fc.constantFrom('\n', '\nAnd then:\n'), edits, (texts, gap, changes) => {
    const text = changes.reduce(damage, texts.join(gap));
    const choices = orRefusal(() => choicesOf(text));
    if (choices instanceof LifeError) return;
    const outcomeOf = (read) => {
      const file = orRefusal(read);
      return file instanceof LifeError ? file.message : writePattern(file.world, 'mc').text;
    };
    expect(choices.map((_, at) => outcomeOf(() => readPattern(text, { pick: at + 1 })))).toEqual(
      choices.map((choice) => outcomeOf(() => choice.read({}))),
    );
    const first = orRefusal(() => readPattern(text));
    if (first instanceof LifeError) return;
    expect(Number(/holds (\d+) patterns/.exec(first.warnings[0])?.[1] ?? 1)).toBe(choices.length);
    expect(first.warnings[0] ?? '').not.toContain('holds 1 ');
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
