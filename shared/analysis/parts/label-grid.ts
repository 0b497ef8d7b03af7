import type { Pattern } from '../../pattern/pattern.ts';
import { LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, lowestBit, NODE_WORDS } from '../../pattern/tree.ts';

export const NO_LABEL = 0;
/** The memory of one tile. */
export const BYTES_PER_TILE = 1400;

const CELLS = LEAF_SIDE * LEAF_SIDE;
/** A tile's words are the label of each cell, then its cells as a leaf holds them, and then the cells that are to come. */
const [NOW, NEXT, TILE_WORDS] = [CELLS, CELLS + LEAF_WORDS, CELLS + 2 * LEAF_WORDS];

type Tile = Int32Array;

const cornerOf = (coordinate: number): number => coordinate - (coordinate & (LEAF_SIDE - 1));
const placeOf = (x: number, y: number): number => (y & (LEAF_SIDE - 1)) * LEAF_SIDE + (x & (LEAF_SIDE - 1));

/**
 * A label for each cell of a pattern that changes. Most cells stay as they are from one generation to the next, and
 * those cost next to nothing.
 */
export class LabelGrid {
  tileCount: number = 0;
  /** By their top row, and then by their left column. */
  private readonly rows: Map<number, Map<number, Tile>> = new Map();
  /** The tile that was looked up last, which is usually wanted next. */
  private readonly latest: { left: number; top: number; tile?: Tile } = { left: NaN, top: NaN };

  labelAt(x: number, y: number): number {
    return this.tileAt(cornerOf(x), cornerOf(y))?.[placeOf(x, y)] ?? NO_LABEL;
  }

  /** The first label within `distance` of a cell that is not `known`. If there is a `visit`, it gets them all instead. */
  findNear(x: number, y: number, distance: number, known: number, visit?: (label: number) => void): number {
    for (let top = cornerOf(y - distance); top <= y + distance; top += LEAF_SIDE) {
      const firstRow = Math.max(y - distance - top, 0) | 0;
      const lastRow = Math.min(y + distance - top, LEAF_SIDE - 1) | 0;
      for (let left = cornerOf(x - distance); left <= x + distance; left += LEAF_SIDE) {
        const tile = this.tileAt(left, top);
        if (tile === undefined) continue;
        const columns = (2 << Math.min(x + distance - left, LEAF_SIDE - 1)) - (1 << Math.max(x - distance - left, 0));
        for (let row = firstRow; row <= lastRow; row++) {
          for (
            let bits = (tile[NOW + (row >> 1)] >>> (LEAF_SIDE * (row & 1))) & columns;
            bits !== 0;
            bits &= bits - 1
          ) {
            const label = tile[row * LEAF_SIDE + lowestBit(bits)];
            if (label === known) continue;
            if (visit === undefined) return label;
            visit(label);
          }
        }
      }
    }
    return NO_LABEL;
  }

  /**
   * Takes a pattern's cells in place of its own. `labelOf` is asked about each new cell while the old ones are still
   * there. Gives the x, y and label of each new cell.
   */
  change(pattern: Pattern, labelOf: (x: number, y: number) => number): number[] {
    this.noteNext(pattern);
    const born: number[] = [];
    this.forEachTile((tile, left, top) => {
      for (let word = 0; word < LEAF_WORDS; word++) {
        for (let bits = tile[NEXT + word] & ~tile[NOW + word]; bits !== 0; bits &= bits - 1) {
          const place = 32 * word + lowestBit(bits);
          const x = left + (place % LEAF_SIDE);
          const y = top + (place >> LEAF_LEVEL);
          born.push(x, y, labelOf(x, y));
        }
      }
    });
    let at = 2;
    this.forEachTile((tile, left, top) => {
      let any = 0;
      for (let word = 0; word < LEAF_WORDS; word++) {
        const next = tile[NEXT + word];
        for (let bits = next ^ tile[NOW + word]; bits !== 0; bits &= bits - 1) {
          const bit = lowestBit(bits);
          const isBorn = (next >>> bit) & 1;
          tile[32 * word + bit] = isBorn ? born[at] : NO_LABEL;
          at += 3 * isBorn;
        }
        any |= next;
        tile[NOW + word] = next;
        tile[NEXT + word] = 0;
      }
      if (any === 0) this.dropTile(left, top);
    });
    return born;
  }

  private tileAt(left: number, top: number): Tile | undefined {
    const { latest } = this;
    if (latest.left === left && latest.top === top) return latest.tile;
    const tile = this.rows.get(top)?.get(left);
    if (tile !== undefined) {
      latest.left = left;
      latest.top = top;
      latest.tile = tile;
    }
    return tile;
  }

  private addTile(left: number, top: number): Tile {
    const tile = new Int32Array(TILE_WORDS);
    this.rows.set(top, (this.rows.get(top) ?? new Map<number, Tile>()).set(left, tile));
    this.tileCount++;
    return tile;
  }

  private dropTile(left: number, top: number): void {
    const row = this.rows.get(top) as Map<number, Tile>;
    row.delete(left);
    if (row.size === 0) this.rows.delete(top);
    this.tileCount--;
    this.latest.left = NaN;
  }

  private forEachTile(visit: (tile: Tile, left: number, top: number) => void): void {
    for (const [top, row] of this.rows) row.forEach((tile, left) => void visit(tile, left, top));
  }

  private noteNext({ tree: { level, roots, nodes, leaves } }: Pattern): void {
    const visit = (square: number, side: number, left: number, top: number): void => {
      if (square === 0) return;
      if (side === LEAF_SIDE) {
        const tile = this.tileAt(left, top) ?? this.addTile(left, top);
        for (let word = 0; word < LEAF_WORDS; word++) tile[NEXT + word] |= leaves[square * LEAF_WORDS + word];
        return;
      }
      const half = side / 2;
      for (let quarter = 0; quarter < 4; quarter++) {
        visit(nodes[square * NODE_WORDS + quarter], half, left + (quarter & 1) * half, top + (quarter >> 1) * half);
      }
    };
    for (const root of roots) visit(root, 2 ** level, -(2 ** (level - 1)), -(2 ** (level - 1)));
  }
}
