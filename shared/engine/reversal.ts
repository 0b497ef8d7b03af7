import { hasEdges } from '../rules/topology.ts';
import type { World } from '../world.ts';

/** The step back from generation g undoes the one from g − 1, which is even or odd as 1 − g is. */
export const mirroredGeneration = (generation: bigint): bigint => 1n - generation;

/**
 * The world whose future is this one's past, if that is known. Cells that went over a wall or were pasted over are lost,
 * so it is not known on such a board.
 */
export function reversed({ pattern, rule, topology, generation, edits }: World): World | undefined {
  const inverse = rule.inverse?.();
  if (inverse === undefined || edits?.length || (hasEdges(topology) && topology.surface !== 'torus')) return undefined;
  return { pattern, rule: inverse, topology, generation: mirroredGeneration(generation) };
}

export const isReversible = (world: World): boolean => reversed(world) !== undefined;
