import { expect, test } from 'vitest';
import * as lifeleap from '../../shared/index.ts';

const { evolve, LifeError, readSeed, toCells } = lifeleap;

test('the library keeps its names', () => {
  expect(Object.keys(lifeleap).sort()).toEqual([
    'LifeError',
    'analyze',
    'components',
    'createUniverse',
    'crop',
    'evolve',
    'findAll',
    'findPattern',
    'fromCells',
    'intersect',
    'listPatterns',
    'mergeHauls',
    'orient',
    'overlay',
    'perform',
    'readSeed',
    'renderPicture',
    'search',
    'searchPatterns',
    'subtract',
    'toCells',
    'translate',
    'writePattern',
    'xor',
  ]);
});

test.each([1000, 1000n, '1e3'])('evolve takes %o generations', (generations) => {
  const world = evolve(readSeed({ seed: 'glider' }).world, generations);
  expect([world.generation, toCells(world.pattern)[0]]).toEqual([1000n, [251, 250]]);
});

test.each([-1, 0.5, 2 ** 60])('evolve refuses %o generations', (generations) => {
  expect(() => evolve(readSeed({ seed: 'glider' }).world, generations)).toThrow(LifeError);
});
