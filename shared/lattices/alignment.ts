// Where a world's triangles point down, and where its blocks start. On squares and hexagons every cell is as good as another.

import { firstCell } from '../rules/topology.ts';
import type { World } from '../world.ts';
import { BLOCKS } from './blocks.ts';
import type { Lattice } from './lattice.ts';
import { TRIANGLES, UPTURNED_TRIANGLES } from './triangular.ts';

export type Ground = Pick<World, 'rule' | 'topology' | 'generation'>;

interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

/** Whether a pattern has the same future wherever it is put. */
export const isUniform = (lattice: Lattice): boolean => lattice.areAlike(1n, 0n);

/** A triangle that points down, or the first cell of one of this generation's blocks. Its coordinates are 0 or 1. */
export function originOf({ rule, topology, generation }: Ground): Point {
  if (rule.lattice === BLOCKS) return { x: generation & 1n, y: generation & 1n };
  if (!rule.countsFromGridCorner) return { x: 0n, y: 0n };
  return { x: BigInt((firstCell(topology.width) + firstCell(topology.height)) & 1), y: 0n };
}

/** Whether a cell lies an odd number of columns from the origin, and of rows. */
export function parityOf({ x, y }: Point, ground: Ground): Point {
  const origin = originOf(ground);
  return { x: (x - origin.x) & 1n, y: (y - origin.y) & 1n };
}

/** The lattice that draws a world's cells when they are counted from this one. */
export function latticeFrom(cell: Point, ground: Ground): Lattice {
  const { x, y } = parityOf(cell, ground);
  return ground.rule.lattice === TRIANGLES && x !== y ? UPTURNED_TRIANGLES : ground.rule.lattice;
}

/** The lattice that draws a world's cells where they are. */
export const latticeOf = (ground: Ground): Lattice => latticeFrom({ x: 0n, y: 0n }, ground);

/** The nearest cell that lies as the origin does: this one, or one to its left or above. */
export function uprightNear(cell: Point, ground: Ground): Point {
  const { x, y } = parityOf(cell, ground);
  const { lattice } = ground.rule;
  if (lattice.areAlike(x, y)) return cell;
  return lattice.areAlike(x - 1n, y) ? { ...cell, x: cell.x - 1n } : { x: cell.x - x, y: cell.y - y };
}
