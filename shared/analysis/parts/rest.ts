import { createUniverse } from '../../engine/create-universe.ts';
import type { Rect } from '../../pattern/rect.ts';
import type { World } from '../../world.ts';
import type { Evolver } from '../evolver.ts';
import { type Box, boxOf, includeRect, longerSide } from './boxes.ts';

/** How a pattern stays in place: after `delay` generations it repeats with `period`, and it never leaves `box`. */
export interface Rest {
  readonly delay: bigint;
  readonly period: bigint;
  readonly box: Box;
}

/**
 * Runs a world until it repeats, for as long as `mayGoOn` says. Counting cells is much quicker than reading
 * them, so they are read only when the count and the corner are as they were.
 */
export function findRest(
  world: World,
  evolver: Evolver,
  mayGoOn: (elapsed: number, side: number) => boolean,
): Rest | undefined {
  const box = boxOf(world.pattern.bounds as Rect);
  const universe = createUniverse(world, evolver.budget);
  try {
    // Besides the first phase it keeps a later one, which is renewed each time that the run has doubled in length.
    const known = [{ delay: 0n, phase: world.pattern }];
    for (let elapsed = 1; mayGoOn(elapsed, longerSide(box)); elapsed++) {
      universe.advance(1n);
      const { population, bounds } = universe.tally();
      if (bounds !== null) includeRect(box, bounds);
      const now = BigInt(elapsed);
      if (now % world.rule.period !== 0n) continue;
      const again = known.find(
        ({ phase }) =>
          phase.population === population &&
          phase.bounds?.x === bounds?.x &&
          phase.bounds?.y === bounds?.y &&
          phase.equals(universe.snapshot().pattern),
      );
      if (again) return { delay: again.delay, period: now - again.delay, box };
      if (elapsed >= 16 && (elapsed & (elapsed - 1)) === 0)
        known[1] = { delay: now, phase: universe.snapshot().pattern };
    }
    return;
  } finally {
    universe.dispose();
  }
}
