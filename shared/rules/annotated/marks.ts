import { intersect, mapStates, overlay } from '../../pattern/algebra.ts';
import { translate } from '../../pattern/geometry.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import { CELLS, type Neighbourhood } from '../table/neighbourhood.ts';

/** In History and Super, the state that kills its neighbours. No plain rule can stand for a pattern that has it. */
export const BOUNDARY = 6;
// States of Super.
const TRAIL_STOP = 8;
const ALIVE_WITHOUT_TRAIL = 13;
const VANISHING_LABEL = 14;

/** The cells that have one of a pattern's among their neighbours. */
function around(pattern: Pattern, { mask }: Neighbourhood): Pattern {
  return CELLS.filter(({ bit }) => mask & bit)
    .map(({ x, y }) => translate(pattern, BigInt(-x), BigInt(-y)))
    .reduce((all, moved) => overlay(all, moved));
}

/**
 * The live cells of a History or Super pattern and all that steers them, in states of Super that leave no trail.
 * Undefined if it has no boundary, since nothing else steers them.
 */
export function steeringCells(pattern: Pattern, neighbourhood: Neighbourhood): Pattern | undefined {
  const only = (to: number, isKept: (state: number) => boolean): Pattern =>
    mapStates(pattern, (state) => (isKept(state) ? to : 0));
  const isAlive = (state: number): boolean => state % 2 === 1;
  const boundary = only(BOUNDARY, (state) => state === BOUNDARY);
  if (boundary.isEmpty) return undefined;

  // Beside a boundary, a label keeps its cell from being born for one generation.
  const labels = only(
    VANISHING_LABEL,
    (state) => state === TRAIL_STOP || (state >= VANISHING_LABEL && !isAlive(state)),
  );
  const blocked = intersect(labels, around(boundary, neighbourhood));
  return overlay(overlay(boundary, blocked), only(ALIVE_WITHOUT_TRAIL, isAlive));
}
