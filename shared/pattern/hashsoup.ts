/**
 * Catagolue's soups. The SHA-256 of a soup's name fills a 16 × 16 square, two bytes a row, the highest bit on the
 * left. A symmetry adds turned or mirrored copies of that square to its left and above it.
 *
 * A symmetry's name may start with an `i` for each time that every cell is inflated to 2 × 2, and then with an `m` for
 * the mirror image. That is how Catagolue has its soups, which makes a difference only under a hexagonal rule.
 *
 * Users store these names, so the cells may never change.
 */
import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { LifeError } from '../errors.ts';
import type { Rule } from '../rules/rule.ts';
import { PatternBuilder } from './builder.ts';
import type { Pattern } from './pattern.ts';

export type CellVisitor = (x: number, y: number) => void;
/** Gives the cells that one cell of the square stands for. Some may come twice. */
type Copier = (x: number, y: number, put: CellVisitor) => void;

const SIDE = 16;
/** A mirror takes x to this number minus x, so its axis runs through the first column, or beside it. */
const [THROUGH, BESIDE] = [0, -1];

const both =
  (first: Copier, second: Copier): Copier =>
  (x, y, put) =>
    first(x, y, (across, down) => second(across, down, put));

/** A cell, and its image. */
const withImage =
  (image: (x: number, y: number) => [number, number]): Copier =>
  (x, y, put) => {
    put(x, y);
    put(...image(x, y));
  };

const halfTurn = (across: number, down: number): Copier => withImage((x, y) => [across - x, down - y]);
const flipAcross = (mirror: number): Copier => withImage((x, y) => [mirror - x, y]);
const flipDown = (mirror: number): Copier => withImage((x, y) => [x, mirror - y]);
const transpose: Copier = withImage((x, y) => [y, x]);
const quarterTurns = (mirror: number): Copier =>
  both(
    withImage((x, y) => [mirror - y, x]),
    halfTurn(mirror, mirror),
  );
const upperHalf: Copier = (x, y, put) => x >= y && transpose(x, y, put);

/** The square's upper half makes two quarters of the soup, and its lower half the other two. */
const diagonals = (mirror: number): Copier =>
  both(
    (x, y, put) => {
      upperHalf(x, y, put);
      upperHalf(y, x, (across, down) => put(mirror - across, down));
    },
    halfTurn(mirror, mirror),
  );

const inRowsOf =
  (width: number): Copier =>
  (x, y, put) =>
    put((SIDE * y + x) % width, Math.floor((SIDE * y + x) / width));

const mirrored: Copier = (x, y, put) => put(-x, y);
const inflated: Copier = (x, y, put) => {
  for (let corner = 0; corner < 4; corner++) put(2 * x + (corner & 1), 2 * y + (corner >> 1));
};
/** On hexagons, whose neighbours lie to the north-west and south-east. */
const thirdTurns: Copier = (x, y, put) => {
  put(x, y);
  put(-y, x - y);
  put(y - x, -x);
};
const threefold: Copier = both(mirrored, thirdTurns);
const sixfold: Copier = both(threefold, halfTurn(THROUGH, THROUGH));
const upperHalfTurned: Copier = both(upperHalf, (x, y, put) => put(-x, -y));

const ON_SQUARES = {
  C1: inRowsOf(SIDE),
  C2_1: halfTurn(THROUGH, THROUGH),
  C2_2: halfTurn(BESIDE, THROUGH),
  C2_4: halfTurn(BESIDE, BESIDE),
  C4_1: quarterTurns(THROUGH),
  C4_4: quarterTurns(BESIDE),
  'D2_+1': flipDown(THROUGH),
  'D2_+2': flipDown(BESIDE),
  D2_x: upperHalf,
  'D4_+1': both(flipAcross(THROUGH), flipDown(THROUGH)),
  'D4_+2': both(flipAcross(BESIDE), flipDown(THROUGH)),
  'D4_+4': both(flipAcross(BESIDE), flipDown(BESIDE)),
  D4_x1: diagonals(THROUGH),
  D4_x4: diagonals(BESIDE),
  D8_1: both(upperHalf, quarterTurns(THROUGH)),
  D8_4: both(upperHalf, quarterTurns(BESIDE)),
  '8x32': inRowsOf(32),
  '4x64': inRowsOf(64),
  '2x128': inRowsOf(128),
  '1x256': inRowsOf(256),
} as const satisfies Record<string, Copier>;

const ONLY_ON_HEXAGONS = {
  C3_1: threefold,
  C6: sixfold,
  D2_xo: upperHalfTurned,
  D6_1: both(upperHalf, threefold),
  D6_1o: both(upperHalfTurned, thirdTurns),
  D12: both(upperHalf, sixfold),
} as const satisfies Record<string, Copier>;

/**
 * Catagolue's `G` and `H` are `C` and `D` for soups that were searched on a graphics card, with one exception: the
 * programs whose soups' names start with `k_` transpose the square of `C2_2`.
 */
const COPIERS = {
  ...ON_SQUARES,
  ...ONLY_ON_HEXAGONS,
  G2_2: both((x, y, put) => put(y, x), ON_SQUARES.C2_2),
} as const;

type PlainSymmetry = keyof typeof COPIERS;
export type SoupSymmetry = `${'' | 'i' | 'ii' | 'iii' | 'iiii'}${'' | 'm'}${PlainSymmetry}`;
export const SOUP_SYMMETRIES = Object.keys(ON_SQUARES) as readonly SoupSymmetry[];
/** `D2_x` and `D2_xo` have one kind of mirror, which runs through the sides of hexagons, and `mD2_x` has the other. */
export const HEXAGONAL_SYMMETRIES: readonly SoupSymmetry[] = [
  'C1',
  'C2_1',
  'C2_4',
  'C3_1',
  'C6',
  'D2_xo',
  'mD2_x',
  'D4_x1',
  'D4_x4',
  'D6_1',
  'D6_1o',
  'D12',
];

const PREFIXED = /^(i{0,4})(m?)(.*)$/s;

function partsOf(symmetry: string): { inflations: string; mirror: string; plain: string } {
  const [, inflations, mirror, plain] = PREFIXED.exec(symmetry) as RegExpExecArray;
  return { inflations, mirror, plain };
}

export const isOnHexagons = (rule: Rule): boolean => rule.lattice.shape === 'hexagons';

/** Undefined for a symmetry that both have. */
export function latticeOfSymmetry(symmetry: SoupSymmetry): 'squares' | 'hexagons' | undefined {
  const { plain } = partsOf(symmetry);
  return plain in ONLY_ON_HEXAGONS ? 'hexagons' : /^C4|^D8|\+/.test(plain) ? 'squares' : undefined;
}

/** Our name for what Catagolue means by a symmetry. A name of ours keeps its cells where the two differ. */
export function asOnCatagolue(symmetry: SoupSymmetry, name: string, rule: Rule): string {
  const { inflations, mirror, plain } = partsOf(symmetry);
  const isMirrored = isOnHexagons(rule) && !(plain in ONLY_ON_HEXAGONS);
  return inflations + (isMirrored ? 'm' : mirror) + (plain === 'C2_2' && name.startsWith('k_') ? 'G2_2' : plain);
}

/** What passes unchanged through a URL, a shell and a forum. */
export const SOUP_NAME = /^[\w.-]+$/;

/** Accepts any case, and the space that a URL makes of `+`. */
export function parseSymmetry(written: string): SoupSymmetry {
  const { inflations, mirror, plain } = partsOf(written.trim().replace(/ |%2b/i, '+').toLowerCase());
  const named = (wanted: string): string | undefined =>
    Object.keys(COPIERS).find((name) => name.toLowerCase() === wanted);
  const known = named(plain) ?? named(plain.replace(/^g/, 'c').replace(/^h/, 'd'));
  if (known !== undefined) return (inflations + mirror + known) as SoupSymmetry;
  const names = `${SOUP_SYMMETRIES.join(', ')}, or on hexagons ${Object.keys(ONLY_ON_HEXAGONS).join(', ')}`;
  const message = `"${written.slice(0, 40)}" is no symmetry of soups. Use one of ${names}, after up to four i to inflate it.`;
  throw new LifeError('invalid-field', message);
}

/** Visits the live cells, some of them twice. */
export function forEachSoupCell(symmetry: SoupSymmetry, name: string, visit: CellVisitor): void {
  const bytes = sha256(utf8ToBytes(name));
  const { inflations, mirror, plain } = partsOf(symmetry);
  const first = COPIERS[plain === 'G2_2' && !name.startsWith('k_') ? 'C2_2' : (plain as PlainSymmetry)];
  const copy = [...mirror, ...inflations].map((step) => (step === 'm' ? mirrored : inflated)).reduce(both, first);
  for (let bit = 0; bit < SIDE * SIDE; bit++) {
    if (bytes[bit >> 3] & (0x80 >> (bit & 7))) copy(bit % SIDE, Math.floor(bit / SIDE), visit);
  }
}

export function hashSoup(symmetry: SoupSymmetry, name: string): Pattern {
  const builder = new PatternBuilder();
  forEachSoupCell(symmetry, name, (x, y) => builder.addRun(x, y, 1));
  return builder.build();
}
