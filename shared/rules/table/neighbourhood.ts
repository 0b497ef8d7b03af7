import { HEXAGONS } from '../../lattices/hexagonal.ts';
import type { Lattice, Offset } from '../../lattices/lattice.ts';
import { SQUARES } from '../../lattices/square.ts';
import { HENSEL, HEXAGONAL_LETTERS, type Lettering } from './hensel.ts';

/**
 * A table's index has one bit a cell, set when the cell is in state 1:
 *
 *     256 128  64        NW  N  NE
 *      32  16   8         W  C   E
 *       4   2   1        SW  S  SE
 */
export const CENTRE = 16;
export const NEIGHBOURHOODS = 512;

/** A cell of the 3 × 3 square, and its bit in a table's index. */
export interface Neighbour extends Offset {
  readonly bit: number;
}

/** All nine, row by row. */
export const CELLS: readonly Neighbour[] = Array.from({ length: 9 }, (_, index) => ({
  x: (index % 3) - 1,
  y: Math.floor(index / 3) - 1,
  bit: (NEIGHBOURHOODS / 2) >> index,
}));

/** The cells of the 3 × 3 square that a rule looks at, as bits of its table's index. */
export interface Neighbourhood {
  readonly name: string;
  /** What follows a B/S or Generations rule. */
  readonly suffix: '' | 'H' | 'V' | 'HT';
  readonly mask: number;
  readonly neighbours: number;
  readonly lattice: Lattice;
  /** @internal */
  readonly lettering?: Lettering;
}

export const MOORE: Neighbourhood = {
  name: 'Moore',
  suffix: '',
  mask: 0b111_101_111,
  neighbours: 8,
  lattice: SQUARES,
  lettering: HENSEL,
};
export const HEXAGONAL: Neighbourhood = {
  name: 'hexagonal',
  suffix: 'H',
  mask: 0b110_101_011,
  neighbours: 6,
  lattice: HEXAGONS,
  lettering: HEXAGONAL_LETTERS,
};
const VON_NEUMANN: Neighbourhood = {
  name: 'von Neumann',
  suffix: 'V',
  mask: 0b010_101_010,
  neighbours: 4,
  lattice: SQUARES,
};

/** Every second neighbour of a hexagon. None of them has the cell among its own. */
const TRIPOD: Neighbourhood = { name: 'tripod', suffix: 'HT', mask: 0b010_100_001, neighbours: 3, lattice: HEXAGONS };

export const MAP_NEIGHBOURHOODS: readonly Neighbourhood[] = [MOORE, HEXAGONAL, VON_NEUMANN];
export const NEIGHBOURHOOD_KINDS: readonly Neighbourhood[] = [...MAP_NEIGHBOURHOODS, TRIPOD];

/** A table index with the cells outside the neighbourhood left out, as MAP rules number it. */
export function packIndex(index: number, { mask }: Neighbourhood): number {
  let packed = 0;
  for (let bit = 8; bit >= 0; bit--) if (((mask | CENTRE) >> bit) & 1) packed = (packed << 1) | ((index >> bit) & 1);
  return packed;
}
