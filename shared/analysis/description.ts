import type { World } from '../world.ts';
import type { Analysis, UnknownReason } from './analysis.ts';
import { type Cycle, moves, speedOf } from './cycle.ts';
import { Evolver, limitMet } from './evolver.ts';

/** Works out an optional part of the answer. If it meets a limit, the rest of the answer is still given. */
export type Detail = (soFar: Analysis) => Partial<Analysis> | undefined;

/** What is proved, and the details that may be asked for. */
export interface Description {
  readonly proved: Analysis;
  /** The `apgcode`, `name` and `census`. */
  readonly codes?: Detail;
  readonly figures?: readonly Detail[];
  readonly objects?: readonly Detail[];
}

export function motionOf(cycle: Cycle, { rule }: World): Partial<Analysis> {
  const { x, y } = cycle.shift;
  return moves(cycle.shift) ? { displacement: { x: `${x}`, y: `${y}` }, speed: speedOf(cycle, rule.lattice) } : {};
}

/** A limit of time or memory is reported before one of effort, since the user can raise it. */
export const worseLimit = (a?: UnknownReason, b?: UnknownReason): UnknownReason | undefined =>
  b === undefined || b === 'effort' ? (a ?? b) : b;

export function withLimit(soFar: Analysis, limit: UnknownReason | undefined): Analysis {
  return limit === undefined ? soFar : { ...soFar, incomplete: worseLimit(soFar.incomplete, limit) };
}

export function withDetail(soFar: Analysis, detail: Detail): Analysis {
  try {
    return { ...soFar, ...detail(soFar) };
  } catch (error) {
    return withLimit(soFar, limitMet(error));
  }
}

/** An evolver that gives up once it has used a share of the time that this one has left. */
export function shareOfTime({ budget, reached }: Evolver, share: number): Evolver {
  const evolver = new Evolver({ ...budget, milliseconds: share * (budget.milliseconds ?? Infinity) });
  evolver.reached = reached;
  return evolver;
}
