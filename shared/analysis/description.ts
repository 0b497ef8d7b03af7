import type { World } from '../world.ts';
import type { Analysis } from './analysis.ts';
import { type Cycle, moves, speedOf } from './cycle.ts';

/** Works out an optional part of the answer. If it meets a limit, the rest of the answer is still given. */
export type Detail = (soFar: Analysis) => Partial<Analysis> | undefined;

/** What is proved, and the details that may be asked for. */
export interface Description {
  readonly proved: Analysis;
  readonly figures?: readonly Detail[];
  readonly objects?: readonly Detail[];
}

export function motionOf(cycle: Cycle, { rule }: World): Partial<Analysis> {
  const { x, y } = cycle.shift;
  return moves(cycle.shift) ? { displacement: { x: `${x}`, y: `${y}` }, speed: speedOf(cycle, rule.lattice) } : {};
}
