import { expect, it } from 'vitest';
import { analyze, crop, evolve, readSeed } from '../../shared/index.ts';
import { marksOf } from '../../web/canvas/marks.ts';
import { findRows, rowsOf } from '../../web/editor/part-list.ts';
import { verdictOf } from '../../web/editor/verdict.ts';

it.each([0n, 1n, 2n, 3n, 2n ** 60n + 1n])('marks every object %s generations after it was placed', (since) => {
  const { world } = readSeed({ seed: 'r-pentomino' });
  const { objects, settledAt } = analyze(world, { objects: true });
  const { pattern } = evolve(world, BigInt(settledAt) + since);
  const { places } = marksOf(objects, since, world.topology);
  const ships = places.filter((_, at) => objects[at].displacement);
  expect(ships.map((place) => crop(pattern, place).population)).toEqual(new Array(6).fill(5n));
  expect(places).toHaveLength(25);
  expect(places.every((place) => crop(pattern, place).population >= 3n)).toBe(true);
});

it("leads with a gun's own period", () => {
  expect(verdictOf({ kind: 'grows', mechanism: 'gun', period: '120', sourcePeriod: '30' })).toEqual({
    headline: expect.stringContaining('period 30'),
    detail: expect.stringContaining('every 120 generations'),
  });
});

it('lists the parts with syntheses first and copies together, and finds them by period or word', () => {
  const { world } = readSeed({ seed: '2o8b2o8b3o8bo$2o8b2o20bo$30b3o$35bo$34bo$34b3o!' });
  const rows = rowsOf(analyze(world, { parts: true, synthesis: true }).parts);
  expect(rows.map(({ title, places }) => [title, places.length])).toEqual([
    ['2 gliders, rewindable', 1],
    ['blinker', 1],
    ['block', 2],
  ]);
  expect(findRows(rows, ' P2 ')).toEqual([rows[1]]);
  expect(findRows(rows, 'makes beehive')).toEqual([rows[0]]);
});
