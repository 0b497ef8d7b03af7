/**
 * The twelve triangles that touch one that points down. For one that points up, turn the picture over.
 *
 *     R  O  E  O  R        E  shares an edge
 *     O  E  ▽  E  O        R  lies across a corner
 *        O  R  O           O  is any other
 */
import type { Offset } from '../../lattices/lattice.ts';

const PICTURE: readonly string[] = ['ROEOR', 'OE.EO', '.ORO.'];

const marked = (kinds: string): Offset[] =>
  PICTURE.flatMap((row, y) => [...row].flatMap((kind, x) => (kinds.includes(kind) ? { x: x - 2, y: y - 1 } : [])));

/** By a rule's suffix. */
export const NEIGHBOURS: Readonly<Record<string, readonly Offset[]>> = {
  L: marked('EOR'),
  LE: marked('E'),
  LO: marked('O'),
  LR: marked('R'),
  LI: marked('ER'),
  LV: marked('OR'),
  LB: marked('EO'),
};

/** The character for each count. */
export const DIGITS = '0123456789xyz';
