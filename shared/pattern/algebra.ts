import { levelAround } from './geometry.ts';
import { Pattern } from './pattern.ts';
import { maxOf, minOf, type Rect } from './rect.ts';
import { LEAF_LEVEL, LEAF_WORDS, leafRow, NODE_WORDS } from './tree.ts';
import { both, either, onlyFirst, TreeStore } from './tree-store.ts';

/** Builds a pattern plane by plane from the planes of `a` and `b`, and the cells that `b` occupies. */
function combine(
  a: Pattern,
  b: Pattern,
  planeOf: (store: TreeStore, level: number, ofA: number, ofB: number, inB: number) => number,
): Pattern {
  const level = Math.max(a.tree.level, b.tree.level);
  const store = new TreeStore();
  const aRoots = store.adopt(a.tree, level);
  const bRoots = store.adopt(b.tree, level);
  const inB = store.occupied(level, bRoots);
  const roots = Array.from({ length: Math.max(aRoots.length, bRoots.length) }, (_, plane) =>
    planeOf(store, level, aRoots[plane] ?? 0, bRoots[plane] ?? 0, inB),
  );
  return new Pattern(store.finish(level, roots));
}

/** The cells of both. Where they overlap, `top` wins. */
export function overlay(base: Pattern, top: Pattern): Pattern {
  return combine(base, top, (store, level, ofBase, ofTop, inTop) =>
    store.mix(level, store.mix(level, ofBase, inTop, onlyFirst), ofTop, either),
  );
}

/** The cells of `pattern` where `mask` has none. */
export function subtract(pattern: Pattern, mask: Pattern): Pattern {
  return combine(pattern, mask, (store, level, plane, _, inMask) => store.mix(level, plane, inMask, onlyFirst));
}

/** The cells of `pattern` where `mask` has one too. */
export function intersect(pattern: Pattern, mask: Pattern): Pattern {
  return combine(pattern, mask, (store, level, plane, _, inMask) => store.mix(level, plane, inMask, both));
}

/** The cells that have the same state in both. */
export function inCommon(a: Pattern, b: Pattern): Pattern {
  const planes = Math.max(a.tree.roots.length, b.tree.roots.length);
  if (planes === 1) return intersect(a, b);
  const level = Math.max(a.tree.level, b.tree.level);
  const store = new TreeStore();
  const [aRoots, bRoots] = [a, b].map(({ tree }) => store.adopt(tree, level));
  const differences = Array.from({ length: planes }, (_, plane) => {
    const [ofA, ofB] = [aRoots[plane] ?? 0, bRoots[plane] ?? 0];
    return [store.mix(level, ofA, ofB, onlyFirst), store.mix(level, ofB, ofA, onlyFirst)];
  });
  const differing = store.occupied(level, differences.flat());
  return new Pattern(
    store.finish(
      level,
      aRoots.map((root) => store.mix(level, root, differing, onlyFirst)),
    ),
  );
}

/** The cells where only one of the two has any, each in its own state. */
export function xor(a: Pattern, b: Pattern): Pattern {
  return overlay(subtract(a, b), subtract(b, a));
}

// One bit for each edge of the rectangle that passes through a square.
const [LEFT, RIGHT, TOP, BOTTOM] = [1, 2, 4, 8];
const OUTSIDE = -1;

/** The cells inside a rectangle, where they are. It costs what is inside, whatever the size of the pattern. */
export function crop(pattern: Pattern, { x, y, width, height }: Rect): Pattern {
  const { level, roots, nodes, leaves } = pattern.tree;
  const half = 1n << BigInt(level - 1);
  // From the root's corner, an edge's binary digits tell at each level which half it passes through.
  const [left, top] = [x, y].map((first) => maxOf(first + half, 0n));
  const [right, bottom] = [x + width, y + height].map((end) => minOf(end, half) + half - 1n);
  if (left > right || top > bottom) return Pattern.EMPTY;
  const digits = [left, right, top, bottom].map((edge) => edge.toString(2).padStart(level, '0'));
  const [firstX, lastX, firstY, lastY] = digits.map((edge) => Number.parseInt(edge.slice(-LEAF_LEVEL), 2));
  const store = new TreeStore();

  const cropLeaf = (leaf: number, edges: number): number => {
    if (edges === 0) return store.leaves.intern(leaves, leaf * LEAF_WORDS);
    const columns = (2 << (edges & RIGHT ? lastX : 15)) - (1 << (edges & LEFT ? firstX : 0));
    const [from, to] = [edges & TOP ? firstY : 0, edges & BOTTOM ? lastY : 15];
    return store.leaf((row) => (row >= from && row <= to ? leafRow(leaves, leaf, row) & columns : 0));
  };

  const edgesOfQuarter = (at: number, edges: number, quarter: number): number => {
    let passing = 0;
    for (let edge = 0; edge < 4; edge++) {
      if (((edges >> edge) & 1) === 0) continue;
      const side = edge < 2 ? quarter & 1 : quarter >> 1;
      if (side === Number(digits[edge][level - at])) passing |= 1 << edge;
      else if (side === (edge & 1)) return OUTSIDE;
    }
    return passing;
  };

  const done = new Map<number, number>();
  const visit = (at: number, square: number, edges: number): number => {
    if (square === 0 || edges === OUTSIDE) return 0;
    if (at === LEAF_LEVEL) return cropLeaf(square, edges);
    let cropped = done.get(16 * square + edges);
    if (cropped === undefined) {
      const part = (quarter: number): number =>
        visit(at - 1, nodes[square * NODE_WORDS + quarter], edges && edgesOfQuarter(at, edges, quarter));
      cropped = store.node(at, part(0), part(1), part(2), part(3));
      done.set(16 * square + edges, cropped);
    }
    return cropped;
  };
  const croppedRoots = roots.map((root) => visit(level, root, LEFT | RIGHT | TOP | BOTTOM));
  return new Pattern(store.finish(level, croppedRoots));
}

/** A rectangle full of live cells. It costs a few nodes a level, whatever its size. */
export function solid(rect: Rect): Pattern {
  const store = new TreeStore();
  const done = new Map<string, number>();
  const fill = (level: number, ...edges: bigint[]): number => {
    const side = 1n << BigInt(level);
    const [left, top, right, bottom] = edges.map((edge) => minOf(maxOf(edge, 0n), side));
    if (left >= right || top >= bottom) return 0;
    if (level === LEAF_LEVEL) {
      const row = Number((1n << right) - (1n << left));
      return store.leaf((y) => (y >= top && y < bottom ? row : 0));
    }
    const key = [level, left, top, right, bottom].map((value) => value.toString(16)).join();
    let square = done.get(key);
    if (square === undefined) {
      const half = side >> 1n;
      square = store.node(
        level,
        fill(level - 1, left, top, right, bottom),
        fill(level - 1, left - half, top, right - half, bottom),
        fill(level - 1, left, top - half, right, bottom - half),
        fill(level - 1, left - half, top - half, right - half, bottom - half),
      );
      done.set(key, square);
    }
    return square;
  };
  const level = levelAround(rect);
  const half = 1n << BigInt(level - 1);
  const root = fill(level, rect.x + half, rect.y + half, rect.x + rect.width + half, rect.y + rect.height + half);
  return new Pattern(store.finish(level, [root]));
}

/** Changes every cell that is not in state 0 to `newState(state)`. Only states that occur are asked for. */
export function mapStates(pattern: Pattern, newState: (state: number) => number): Pattern {
  const { level } = pattern.tree;
  const store = new TreeStore();
  const planes = store.adopt(pattern.tree);
  const roots: number[] = new Array(8).fill(0);
  const sort = (cells: number, plane: number, state: number): void => {
    if (cells === 0) return;
    if (plane < planes.length) {
      sort(store.mix(level, cells, planes[plane], onlyFirst), plane + 1, state);
      sort(store.mix(level, cells, planes[plane], both), plane + 1, state | (1 << plane));
      return;
    }
    const mapped = newState(state);
    for (let bit = 0; bit < roots.length; bit++) {
      if ((mapped >> bit) & 1) roots[bit] = store.mix(level, roots[bit], cells, either);
    }
  };
  sort(store.occupied(level, planes), 0, 0);
  return new Pattern(store.finish(level, roots));
}
