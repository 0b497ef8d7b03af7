/**
 * A quad is 2 × 2 cells taken as one. Each plane of the cells becomes four planes of the quads, which lie half as far out:
 *
 *     cells of plane p        quads
 *       0 1  0 1
 *       2 3  2 3      →       plane 4p + k has the cells that are numbered k
 */
import { Pattern } from '../../pattern/pattern.ts';
import { LEAF_LEVEL, leafRow, SMALLEST_ROOT_LEVEL } from '../../pattern/tree.ts';
import { TreeStore } from '../../pattern/tree-store.ts';

export const CORNERS = [0, 1, 2, 3] as const;

/** Bits 0, 2, … 30 as bits 0 to 15. */
function evenBits(word: number): number {
  const pairs = (word & 0x11111111) | ((word >>> 1) & 0x22222222);
  const nibbles = (pairs | (pairs >>> 2)) & 0x0f0f0f0f;
  const bytes = (nibbles | (nibbles >>> 4)) & 0x00ff00ff;
  return (bytes | (bytes >>> 8)) & 0xffff;
}

/** Bits 0 to 7 as bits 0, 2, … 14. */
function spreadBits(word: number): number {
  const nibbles = (word & 0x0f) | ((word & 0xf0) << 4);
  const pairs = (nibbles | (nibbles << 2)) & 0x3333;
  return (pairs | (pairs << 1)) & 0x5555;
}

export function toQuads({ tree }: Pattern): Pattern {
  const store = new TreeStore();
  const rootLevel = Math.max(tree.level, SMALLEST_ROOT_LEVEL + 1);
  const done = new Map<number, number[]>([[0, [0, 0, 0, 0]]]);

  const splitLeaves = (quarters: readonly number[], corner: number): number =>
    store.leaf((y) => {
      const [row, west] = [(2 * y + (corner >> 1)) & 15, y < 8 ? 0 : 2];
      const { words } = store.leaves;
      const cells = leafRow(words, quarters[west], row) | (leafRow(words, quarters[west + 1], row) << 16);
      return evenBits(cells >>> (corner & 1));
    });

  /** For each corner, a square of the level below. */
  const split = (level: number, node: number): number[] => {
    let squares = done.get(node);
    if (squares !== undefined) return squares;
    const quarters = CORNERS.map((quarter) => store.quarter(node, quarter));
    if (level === LEAF_LEVEL + 1) squares = CORNERS.map((corner) => splitLeaves(quarters, corner));
    else {
      const [nw, ne, sw, se] = quarters.map((quarter) => split(level - 1, quarter));
      squares = CORNERS.map((corner) => store.node(level - 1, nw[corner], ne[corner], sw[corner], se[corner]));
    }
    done.set(node, squares);
    return squares;
  };

  const roots = store.adopt(tree, rootLevel).flatMap((root) => split(rootLevel, root));
  return new Pattern(store.finish(rootLevel - 1, roots));
}

export function fromQuads({ tree }: Pattern): Pattern {
  const store = new TreeStore();
  const done = new Map<number, number>([[0, 0]]);

  const weaveLeaves = (corners: readonly number[], quarter: number): number =>
    store.leaf((y) => {
      const [row, left, west] = [8 * (quarter >> 1) + (y >> 1), 8 * (quarter & 1), 2 * (y & 1)];
      const { words } = store.leaves;
      const even = spreadBits(leafRow(words, corners[west], row) >> left);
      return even | (spreadBits(leafRow(words, corners[west + 1], row) >> left) << 1);
    });

  /** The square of the level above, from one for each corner. */
  const weave = (level: number, corners: readonly number[]): number => {
    // A node over the four names them, and is left out when the tree is finished.
    const key = store.node(level + 1, corners[0], corners[1], corners[2], corners[3]);
    let square = done.get(key);
    if (square !== undefined) return square;
    const part = (quarter: number): number =>
      level === LEAF_LEVEL
        ? weaveLeaves(corners, quarter)
        : weave(
            level - 1,
            corners.map((corner) => store.quarter(corner, quarter)),
          );
    square = store.node(level + 1, part(0), part(1), part(2), part(3));
    done.set(key, square);
    return square;
  };

  const planes = store.adopt(tree);
  const roots = Array.from({ length: Math.ceil(planes.length / 4) }, (_, plane) =>
    weave(
      tree.level,
      CORNERS.map((corner) => planes[4 * plane + corner] ?? 0),
    ),
  );
  return new Pattern(store.finish(tree.level + 1, roots));
}
