// What the dense and tile engines cost, in milliseconds on the machine of docs/performance.md. Only ratios matter.
import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { LEAF_WORDS, NODE_WORDS } from '../pattern/tree.ts';
import { firstCell, type Topology } from '../rules/topology.ts';
import type { Kernel, KernelMachine } from './kernel/kernel.ts';
import { isTooWide } from './origin.ts';
import { type Box, denseWindow, marginFor } from './window.ts';

/** A pattern as the tile engine would see it. */
export interface Workload {
  /** A box that holds all the cells. */
  readonly box: Box;
  readonly tiles: number;
  readonly awakeTiles: number;
}

/** How busy the pattern is. HashLife cannot tell, and gives the length of the step that it has half done, or 0. */
export type Activity =
  | { readonly engine: 'dense' | 'tiles'; readonly workload: Workload }
  | { readonly engine: 'hashlife'; readonly underway: number };

/** What costs depend on, beside the pattern. */
export interface CostBasis extends Pick<Kernel, 'operations' | 'spread' | 'looksCellsUp'> {
  readonly planes: number;
  readonly topology: Topology;
}

export interface Cost {
  /** The time to step once. */
  readonly generation: number;
  /** The time to load the pattern and read it out again. */
  readonly conversion: number;
  readonly bytes: number;
}

export const TILE_CELLS = 28 * 28;

const TIME_PER_OPERATION = 0.095e-6;
const TIME_PER_TILE_VISIT = 35e-6;
const TIME_PER_DENSE_GENERATION = 60e-6;
const TIME_PER_NEW_WINDOW = 0.03;
const TIME_PER_CONVERTED_TILE = 0.8e-3;
const TIME_PER_CONVERTED_CELL = 0.4e-6;
const IMPOSSIBLE: Cost = { generation: Infinity, conversion: Infinity, bytes: Infinity };

export function costBasis({ program, planes }: KernelMachine, topology: Topology): CostBasis {
  const { operations, spread, looksCellsUp } = program;
  return { operations, spread, looksCellsUp, planes, topology };
}

/** Until it has run, all of a pattern is taken to be awake. Its box counts from `origin`. */
export function guessWorkload(pattern: Pattern, origin: Pick<Rect, 'x' | 'y'> = { x: 0n, y: 0n }): Workload {
  const { x, y, width, height } = pattern.bounds as Rect;
  const box = { x: Number(x - origin.x), y: Number(y - origin.y), width: Number(width), height: Number(height) };
  const tiles = (pattern.squares * 32 * 32) / TILE_CELLS;
  return { box, tiles, awakeTiles: tiles };
}

/** How many times over a pattern uses each of its distinct squares. HashLife pays for each only once. */
export function repetition({ squares, tree }: Pattern): number {
  return squares / (tree.nodes.length / NODE_WORDS);
}

/** The same for its leaves. It counts in squares of four leaves, so a soup has a quarter. */
export function leafRepetition({ squares, tree }: Pattern): number {
  return squares / (tree.leaves.length / LEAF_WORDS);
}

export function denseCost({ operations, spread, planes, topology }: CostBasis, { box }: Workload): Cost {
  if (isTooWide(topology, box)) return IMPOSSIBLE;
  const [across, down] = denseWindow(topology, box, spread);
  const vectors = (across.length / 16 + 3) * (down.length / 8 + 1);
  const conversion = TIME_PER_NEW_WINDOW + 128 * vectors * planes * TIME_PER_CONVERTED_CELL;
  const open = [across, down].find((span) => span.open);
  const rebuilding = open ? (conversion * spread) / marginFor(open.length, spread) : 0;
  return {
    generation: TIME_PER_DENSE_GENERATION + vectors * (operations + 2 * planes) * TIME_PER_OPERATION + rebuilding,
    conversion,
    bytes: 3.3 * 16 * planes * (across.length / 16 + 4) * (down.length / 8 + 4),
  };
}

export function tilesCost({ operations, planes, topology }: CostBasis, { box, tiles, awakeTiles }: Workload): Cost {
  if (isTooWide(topology, box)) return IMPOSSIBLE;
  const reaches = (start: number, length: number, side: number): boolean =>
    side > 0 && (start <= firstCell(side) || start + length >= firstCell(side) + side);
  const onEdge = reaches(box.x, box.width, topology.width) || reaches(box.y, box.height, topology.height);
  // On an edge a visit is one generation, not two, and the tiles along it never sleep.
  const edgeTiles = onEdge ? Math.min(tiles, (4 * tiles * 28) / Math.min(box.width, box.height)) : 0;
  const visit = (TIME_PER_TILE_VISIT * planes) / (onEdge ? 1 : 2) + 8 * (operations + 3) * TIME_PER_OPERATION;
  return {
    generation: (awakeTiles + 4 * edgeTiles + 1) * visit,
    conversion: tiles * planes * TIME_PER_CONVERTED_TILE,
    bytes: tiles * (80 + 256 * planes),
  };
}
