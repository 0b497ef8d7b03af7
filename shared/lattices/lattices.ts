import { BLOCKS } from './blocks.ts';
import { HEXAGONS } from './hexagonal.ts';
import { type Lattice, type Symmetry, sameSymmetry } from './lattice.ts';
import { SQUARES } from './square.ts';
import { TRIANGLES, UPTURNED_TRIANGLES } from './triangular.ts';

/** Every lattice, by the name under which the page's threads tell each other of it. */
export const LATTICES: Readonly<Record<Lattice['name'], Lattice>> = {
  square: SQUARES,
  hexagonal: HEXAGONS,
  triangular: TRIANGLES,
  upturned: UPTURNED_TRIANGLES,
  blocks: BLOCKS,
};

/** The symmetries that a rule may have. A rule on squares can have those of hexagons, if it heeds only their neighbours. */
export const EVERY_SYMMETRY: readonly Symmetry[] = Object.values(LATTICES)
  .flatMap(({ symmetries }) => symmetries)
  .filter((symmetry, at, all) => all.findIndex((other) => sameSymmetry(symmetry, other)) === at);
