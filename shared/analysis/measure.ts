// Where nothing can be proved, the population is measured.

import { isSpent } from '../budget.ts';
import { liveCells } from '../rules/live-cells.ts';
import type { World } from '../world.ts';
import type { Analysis, PopulationSample } from './analysis.ts';
import { Evolver, limitMet, sizeOf } from './evolver.ts';
import { FIRST, fitTrend, isLasting, SAMPLES_A_DOUBLING } from './trend.ts';

/** As powers of two: the earliest and the latest that the run ends. */
const [EARLIEST_END, LATEST_END] = [20, 32];
/** A chaotic pattern would take for ever, and a measurement is not worth a long wait. */
const LONGEST_MILLISECONDS = 10_000;
const MOST_RECORDS = 2 ** 20;

function sampleInto(samples: PopulationSample[], seed: World, evolver: Evolver): void {
  evolver.run(seed, (advance) => {
    const note = (world: World): World => {
      samples.push({ generation: `${world.generation}`, population: `${liveCells(world)}` });
      return world;
    };
    let world = note(advance(1n << BigInt(FIRST)));
    for (let power = FIRST; power < LATEST_END && sizeOf(world.pattern) <= MOST_RECORDS; power++) {
      if (power >= EARLIEST_END && isLasting(samples)) return;
      const step = (1n << BigInt(power)) / BigInt(SAMPLES_A_DOUBLING);
      for (let sample = 0; sample < SAMPLES_A_DOUBLING; sample++) world = note(advance(step));
    }
  });
}

/** How a world's population goes, for as far as it can be followed in what is left of the budget. */
export function measureTrend(seed: World, { budget }: Evolver): Pick<Analysis, 'trend' | 'samples' | 'incomplete'> {
  const samples: PopulationSample[] = [];
  let incomplete: Analysis['incomplete'];
  try {
    const milliseconds = Math.min(budget.milliseconds ?? Infinity, LONGEST_MILLISECONDS);
    sampleInto(samples, seed, new Evolver({ ...budget, milliseconds }));
  } catch (error) {
    const limit = limitMet(error);
    // More time would give no more, unless it was the caller's that ran out.
    if (limit === 'memory' || isSpent(budget)) incomplete = limit;
  }
  const trend = fitTrend(samples);
  return { ...(trend && { trend }), ...(samples.length > 1 && { samples }), ...(incomplete && { incomplete }) };
}
