import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyze } from '../../../shared/analysis/analyze.ts';
import { fitTrend } from '../../../shared/analysis/trend.ts';
import { measuredInWords } from '../../../shared/analysis/trend-words.ts';
import { evolve } from '../../../shared/engine/create-universe.ts';
import { overlay } from '../../../shared/pattern/algebra.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { worldOf } from './worlds.ts';

/** With next to no work allowed for a proof, so that only the measuring takes time. */
const measure = (world, budget = {}) => analyze(world, budget, { trend: true, work: 1 });

/** Samples of a function of time, taken as the analyzer takes them, up to generation 2^20. */
const samplesOf = (populationAt) =>
  Array.from({ length: 65 }, (_, at) => {
    const time = 2 ** (4 + (at >> 2)) * (1 + (at % 4) / 4);
    return { generation: `${time}`, population: `${BigInt(Math.round(populationAt(time)))}` };
  });

test.each([
  ['max', 2, "as a breeder's does"],
  ['gosper-glider-gun', 1, "as a gun's or a puffer's does"],
  ['blinker', 0, 'hardly changed'],
])('%s grows as time to the power %d', (name, exponent, words) => {
  const world = { ...worldOf(name), generation: 7n };
  const found = measure(world);
  expect(found).toMatchObject({ kind: 'unknown', trend: { exponent, from: '524295', to: '1048583' } });
  const { generation, population } = found.samples[30];
  expect(population).toBe(`${evolve(world, BigInt(generation) - 7n).pattern.population}`);
  expect(measuredInWords(found, String)).toMatch(new RegExp(`${words}.*measured, not proved`));
});

test('a gun beside a great still life is followed until its stream outweighs that', () => {
  let blocks = worldOf('2o$2o!').pattern;
  for (let width = 3n; width < 3n << 22n; width *= 2n) blocks = overlay(blocks, translate(blocks, -width, 0n));
  const gun = worldOf('gosper-glider-gun');
  const { trend } = measure({ ...gun, pattern: overlay(gun.pattern, translate(blocks, 0n, -50n)) });
  expect(trend.exponent).toBe(1);
});

test('a sawtooth fits no power, and is told as it was seen', () => {
  const found = measure(worldOf('sawtooth-201'));
  expect([found.trend, found.incomplete]).toEqual([undefined, undefined]);
  expect(measuredInWords(found, String)).toMatch(/rose and fell, with samples from \d+ to \d+ cells/);
}, 30_000);

test('any power is found, over a start that has been left behind', () => {
  const property = fc.property(fc.integer({ min: 5, max: 20 }), fc.integer({ min: 1, max: 9 }), (tenths, times) => {
    const found = fitTrend(samplesOf((time) => 30 + times * time ** (tenths / 10)));
    expect(found).toEqual({ exponent: tenths / 10, from: '524288', to: '1048576' });
  });
  fc.assert(property, { seed: 1 });
});

test('a stream whose population swings with its phase is measured over four doublings', () => {
  const found = fitTrend(samplesOf((time) => time * (1 + (time % 5) / 16)));
  expect(found).toEqual({ exponent: 1, from: '65536', to: '1048576' });
});

test.each([
  ['growth that has only begun', (time) => 1000 + Math.max(0, time - 600_000)],
  ['a leap within the last doubling', (time) => (time > 600_000 ? 2e6 : time)],
  ['steady growth after a collapse', (time) => (time < 20_000 ? 50 * time : time)],
  ['no cells', () => 0],
])('%s has no trend', (_, populationAt) => expect(fitTrend(samplesOf(populationAt))).toBeUndefined());

test('a proved answer and a finite board are not measured, and a lack of time is told', () => {
  expect(analyze(worldOf('gosper-glider-gun'), {}, { trend: true })).not.toHaveProperty('samples');
  expect(measure(worldOf('acorn', 'B3/S23:T64,64'))).not.toHaveProperty('samples');
  expect(measure(worldOf('max'), { milliseconds: 0 })).toMatchObject({ reason: 'timeout', incomplete: 'timeout' });
});
