import type { Lattice, Offset, Symmetry, Turn } from './lattice.ts';
import { Squares } from './square.ts';

/** Squares in the blocks of a Margolus rule. */
class Blocks extends Squares {
  override readonly name = 'blocks';
  /** Turning about a cell would move the blocks. */
  override readonly symmetries: readonly Symmetry[] = [];

  override areAlike(dx: bigint, dy: bigint): boolean {
    return dx % 2n === 0n && dy % 2n === 0n;
  }

  /** A block starts at the origin, and stays where it is. */
  turned({ x, y }: Offset, turn: Turn): Offset {
    if (turn === 'clockwise') return { x: 1 - y, y: x };
    if (turn === 'anticlockwise') return { x: y, y: 1 - x };
    return turn === 'flipX' ? { x: 1 - x, y } : { x, y: 1 - y };
  }
}

export const BLOCKS: Lattice = new Blocks();
