// The search's fast path, which proves that a soup has settled without the analyzer.
// Every limit here is a count, so a soup takes the same way on every machine.

import { findPieces, type Piece, showsPieces, stayApart } from './ash.ts';
import { FARTHEST, type Frame } from './packed-cells.ts';
import type { SoupEngine } from './soup-engine.ts';

/** A soup that has settled for certain, by some generation. */
export interface Ash {
  readonly generation: number;
  readonly pieces: readonly Piece[];
}

/** Why a soup was not followed until it settled. */
export type Stop = 'too-large' | 'long-period' | 'replicators';

/** How far a soup is followed. A unit of work is one tile run for one generation. */
export interface Bounds {
  readonly cells: number;
  readonly work: number;
}

/** The population is sampled this often, which is a multiple of the commonest periods. */
const GENERATIONS_PER_SAMPLE = 60;
const LONGEST_PERIOD_IN_SAMPLES = 64;
/** This many generations are recorded at first, and four times as many whenever some piece did not come back. */
const FEWEST_FRAMES = 4;
const MOST_FRAMES = 256;
const MOST_RECORDED_CELLS = 2 ** 20;
const MOST_GENERATIONS = 2 ** 16;
const WORK_PER_RECORDED_CELL = 8;
/** Few soups get as far as the first look for replicators. */
const LOOKS_FOR_REPLICATORS = { first: 2 ** 13, every: 2 ** 9, frames: 2 } as const;
/** The generation at which a soup settled is looked for backwards from its ash, this many generations at a time. */
const LOOK_BACK = 256;

/** Whether the samples end in a period that has come twice and begun a third time. Then a proof is worth trying. */
function looksPeriodic(samples: readonly number[]): boolean {
  const last = samples.length - 1;
  for (let period = 1; period <= LONGEST_PERIOD_IN_SAMPLES && 2 * period <= last; period++) {
    let matched = 0;
    while (matched <= period && samples[last - matched] === samples[last - matched - period]) matched++;
    if (matched > period) return true;
  }
  return false;
}

/** Runs the engine's soup until it has settled, if it can. */
export function settle(
  engine: SoupEngine,
  periodStep: number,
  most: Bounds,
  hasReplicators: (frames: readonly Frame[]) => boolean,
): Ash | Stop {
  let populations: number[] = [];
  let [length, work, looks] = [FEWEST_FRAMES, 0, 0];
  while (engine.generation < MOST_GENERATIONS && work < most.work) {
    engine.run(GENERATIONS_PER_SAMPLE);
    const { population, generation } = engine;
    if (population > most.cells || engine.reach > FARTHEST) break;
    work += GENERATIONS_PER_SAMPLE * engine.awakeTiles;
    populations.push(population);
    if (looksPeriodic(populations)) {
      if (population * length > MOST_RECORDED_CELLS) return 'long-period';
      work += WORK_PER_RECORDED_CELL * population * length;
      populations = [];
      const pieces = findPieces(engine.record(length), periodStep);
      if (pieces === undefined) length *= 4;
      else if (stayApart(pieces, length)) return { generation, pieces };
      if (length > MOST_FRAMES) return 'long-period';
    } else if (generation >= LOOKS_FOR_REPLICATORS.first + looks * LOOKS_FOR_REPLICATORS.every) {
      // A replicator is not one piece in every phase, so each look is at another even generation between two samples.
      const wait = (2 * looks++) % (GENERATIONS_PER_SAMPLE - LOOKS_FOR_REPLICATORS.frames);
      engine.run(wait);
      if (hasReplicators(engine.record(LOOKS_FOR_REPLICATORS.frames))) return 'replicators';
      engine.run(GENERATIONS_PER_SAMPLE - LOOKS_FOR_REPLICATORS.frames - wait);
      populations.push(engine.population);
    }
  }
  return 'too-large';
}

/** The first generation from which a soup's ash is all that there is, unless that is known to be before `earliest`. */
export function findSettledAt(
  { generation, pieces }: Ash,
  reload: () => SoupEngine,
  earliest: number,
): number | undefined {
  for (let end = generation; end > 0; end -= LOOK_BACK) {
    if (end < earliest) return undefined;
    const start = Math.max(0, end - LOOK_BACK);
    const engine = reload();
    engine.run(start);
    const frames = engine.record(end - start);
    const unsettled = frames.findLastIndex((frame, time) => !showsPieces(frame, pieces, start + time - generation));
    if (unsettled >= 0) return start + unsettled + 1;
  }
  return 0;
}
