import { describe, expect, it } from 'vitest';
import { evolve } from '../../shared/engine/create-universe.ts';
import { readSeed } from '../../shared/requests/seed.ts';
import { backgroundAt } from '../../shared/rules/rule.ts';
import { fateLayer } from '../../web/worker/layers.ts';
import { lessonFor } from '../../web/worker/lesson.ts';
import { FATE } from '../../web/worker/protocol.ts';

const worldOf = (seed: string, rule?: string) => readSeed({ seed, rule }).world;

describe('a lesson', () => {
  it.each([
    'B3/S23:P6,5',
    'B3/S23:T6+2,5',
    'B36/S23:K6*,5',
    'B3/S23:C6,5',
    'B3/S23:S5',
    'B2/S34H:T6,5',
    'B2n3/S23-q:T6,5',
    '345/2/4:T6,5',
    'B03/S23:T6,5',
    'R2,C3,M1,S8..14,B9..12,NC:T6,5',
    'R2,C2,S6-12,B0-9:P6,5',
    'R1,C2,S3-6,B4-6,NL:T6,5',
    'B456/S345L:T6+2,8',
    'B013/S25LI:P6,8',
    '345/45/4LV:T6,6',
    'B3/S23|B2/S1:K6*,5',
    'R1,C3,S5-12,B6-9,NW123121912,021:T6,5',
  ])('tells the fate that the engine gives every cell under %s', (rule) => {
    const world = evolve(worldOf('3', rule), 1n);
    const next = evolve(world, 1n);
    for (let y = -2n; y <= 2n; y++) {
      for (let x = -2n; x <= 2n; x++) {
        const isAlive = (next.pattern.stateAt(x, y) ^ backgroundAt(next.rule, next.generation)) === 1;
        const fate = lessonFor(world, { x, y })?.fate;
        expect(fate === 'born' || fate === 'survives', `${x}, ${y}`).toBe(isAlive);
      }
    }
  });

  it.each([
    [
      'bo$o!',
      'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15',
      {
        heading: 'It is at the upper right of a block of four.',
        explanation: expect.stringMatching(/upper right and lower left becomes .* upper left and lower right\.$/),
      },
    ],
    ['AC!', 'WireWorld', { heading: 'It goes from state 3 (wire) to state 1 (electron head).' }],
    ['AC!', 'LifeHistory', { fate: 'dies', explanation: expect.stringContaining('to state 4 (marked, dead)') }],
    ['3A$F!', 'LifeHistory', { explanation: expect.stringContaining('special state') }],
    ['2o!', 'R5,C0,M1,S34..58,B34..45,NM', { neighbours: 1, explanation: expect.stringContaining('33 to 57') }],
  ])('explains %s under %s', (seed, rule, lesson) => {
    const { world } = readSeed({ seed, rule });
    expect(lessonFor(world, { x: 1n, y: 0n })).toMatchObject(lesson);
  });

  it.each(['B03/S23', 'B03/S238:P6,5', 'B3/S23'])('says what the marks on the board say under %s', (rule) => {
    const marks = { born: FATE.born, survives: FATE.stays, dies: FATE.dies, empty: 0 };
    for (const world of [0n, 1n].map((by) => evolve(worldOf('3o$obo$2o!', rule), by))) {
      const { viewport, dots } = fateLayer(world, { x: -4n, y: -4n, width: 10, height: 10, scale: 0 });
      const cellAt = (at) => ({
        x: viewport.x + BigInt(at % viewport.width),
        y: viewport.y + BigInt(Math.floor(at / viewport.width)),
      });
      expect([...dots]).toEqual([...dots].map((_, at) => marks[lessonFor(world, cellAt(at)).fate]));
      expect(new Set(dots).size).toBeGreaterThan(1);
    }
  });

  it('counts only the neighbours that the rule has', () => {
    const neighbours = (rule: string) => lessonFor(worldOf('3o$3o$3o!', rule), { x: 1n, y: 1n })?.neighbours;
    expect(['B3/S23', 'B2/S34H', 'B2/S013V'].map(neighbours)).toEqual([8, 6, 4]);
  });

  it('names the part of the rule that applies', () => {
    const explanation = (rule: string) => lessonFor(worldOf('3o$2o!', rule), { x: 1n, y: 1n })?.explanation;
    expect(explanation('B3/S23')).toBe('Overpopulation: a live cell needs 2 or 3 live neighbours.');
    expect(explanation('B2/S')).toBe('In B2/S no cell survives.');
    expect(explanation('B3/S2a3')).toBe(
      'Overpopulation: a live cell needs 2 (in some arrangements) or 3 live neighbours.',
    );
    expect(explanation('B3/S24ce')).toBe(
      'Its neighbours lie in the arrangement 4a. With so many, a live cell lives on only in 4c or 4e.',
    );
  });
});
