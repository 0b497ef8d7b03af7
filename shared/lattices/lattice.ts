import { magnitude } from '../pattern/rect.ts';

/** A place or a step, in cells across and rows down. */
export interface Offset {
  readonly x: number;
  readonly y: number;
}

/** A turn or a mirror. It takes (x, y) to (ax + by, cx + dy). */
export type Symmetry = readonly [a: number, b: number, c: number, d: number];

export const SHAPES = ['squares', 'hexagons', 'triangles'] as const;
export type Shape = (typeof SHAPES)[number];

/** What an editor does to a piece. A turn is the smallest that the lattice has: 90° on squares, and otherwise 60°. */
export type Turn = 'clockwise' | 'anticlockwise' | 'flipX' | 'flipY';

/**
 * The shape of a rule's cells. Patterns always store cells as squares, at (x, y), and a lattice says what those stand for.
 * Lattices are instances of classes, so that a world can be posted to another thread without an error.
 */
export interface Lattice {
  readonly name: 'square' | 'hexagonal' | 'triangular' | 'upturned' | 'blocks';
  /** The turns and mirrors that take it onto itself, as far as they can be done by moving the squares. */
  readonly symmetries: readonly Symmetry[];
  /** Whether a cell and the one that is so far from it point the same way, or have one place in their blocks. Only then do they have the same future. */
  areAlike(dx: bigint, dy: bigint): boolean;
  /**
   * A move as so many steps along one line of the lattice, and so many along the next line round. A step is a side of a
   * triangle, and otherwise from a cell to its neighbour.
   */
  legsOf(dx: bigint, dy: bigint): readonly bigint[];
  /** The cells of an unbroken straight line from (0, 0), with both ends. */
  lineTo(end: Offset): Offset[];
  /** Where a turn or a flip about the origin takes a cell. Squares have no need of it, as whole trees of them turn at once. */
  turned?(cell: Offset, turn: Turn): Offset;

  /** What a cell is drawn as. */
  readonly shape: Shape;
  /** How many half cells each row lies to the left of the row above. */
  readonly slant: number;
  /** The distance between rows, in that between columns. */
  readonly rowPitch: number;
  /** A cell's corners, from its centre. The drawing repeats every two columns and rows. */
  cornersOf(cell: Offset): readonly Offset[];
  /** The cell at a point of the drawing, and how far the point is from that cell's nearest side. */
  cellAt(across: number, down: number): Offset & { readonly inset: number };
}

/** A cell's corners from its centre, when it is shrunk to a share of its size and keeps the same gap on every side. */
export function shrunk(corners: readonly Offset[], share: number): Offset[] {
  const middle = corners.reduce((sum, { y }) => sum + y, 0) / corners.length;
  return corners.map(({ x, y }) => ({ x: x * share, y: middle + (y - middle) * share }));
}

/** The legs of a move among three lines, given its length across each. The longest of those is the sum of the others. */
export const shorterTwo = (lengths: readonly bigint[]): bigint[] =>
  lengths
    .map(magnitude)
    .sort((a, b) => Number(a - b))
    .slice(0, 2);

/** Each turn, the half turn after it, and the mirror image of both. */
export function withMirrors(turns: readonly Symmetry[]): Symmetry[] {
  return turns.flatMap(([a, b, c, d]): Symmetry[] => [
    [a, b, c, d],
    [-a, -b, -c, -d],
    [c, d, a, b],
    [-c, -d, -a, -b],
  ]);
}

export const sameSymmetry = (one: Symmetry, other: Symmetry): boolean => one.every((entry, at) => entry === other[at]);

/** Points at even distances from (0, 0) to `end`, so many steps apart. */
export function pointsTo(end: Offset, steps: number): Offset[] {
  const along = (whole: number, step: number): number => (whole * step) / Math.max(steps, 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({ x: along(end.x, step), y: along(end.y, step) }));
}
