import type { Pattern } from '../../pattern/pattern.ts';
import { LEAF_LEVEL, LEAF_SIDE, LEAF_WORDS, type Tree } from '../../pattern/tree.ts';
import type { RangeRule } from '../../rules/range/range-rule.ts';
import { firstCell } from '../../rules/topology.ts';
import type { World } from '../../world.ts';
import type { Engine, Pausable } from '../engine.ts';
import type { Machine, Program } from '../machine.ts';
import { FARTHEST_CELL, Origin } from '../origin.ts';
import { forEachSquare, loadPieces, type Square, takePattern } from '../transfer.ts';
import type { Exports as RangeCore } from './range.generated.ts';
import type { RangeLists } from './rule-lists.ts';
import { MARGIN } from './taps.ts';
import { Area, Axis } from './tile-grid.ts';

export type RangeMachine = Machine<RangeLists & Program & { readonly rule: RangeRule }, RangeCore>;

/** A square of cells in memory. Its areas count from its own corner. */
interface Tile {
  readonly column: number;
  readonly row: number;
  /** Where its present cells are. Its next ones follow them. */
  readonly address: number;
  /** An area that holds every live cell that it has had. */
  readonly used: Area;
  /** The cells that can see a change, and so must be stepped. */
  awake: Area;
}

/** A tile that has been stepped, and the cells of it that its neighbours must look at again. */
type Changes = readonly [tile: Tile, left: number, top: number, right: number, bottom: number];

const [SMALLEST_TILE_LEVEL, LARGEST_TILE_LEVEL] = [8, 11];
/** A tile is this many ranges wide, so that little of a window is margin. */
const RANGES_PER_TILE = 8;
/** The core works in vectors, and may touch this many cells past a row's end. */
const OVERRUN = 16;
/** A tile is left half done when its cells, times the bytes that counting one reads, come to this: some 20 ms. */
const BYTES_AT_ONCE = 2 ** 29;

const keyOf = (column: number, row: number): number => column * 2 ** 25 + row;
const roundUp = (value: number): number => (value + 15) & ~15;

/**
 * Steps a rule of higher range, only where cells can see a change. A generation steps each tile that is awake, and
 * then makes all the results present at once, so it can be left half done.
 */
export class RangeEngine implements Engine {
  readonly name = 'tiles';
  generation: bigint;
  private readonly machine: RangeMachine;
  private readonly core: RangeCore;
  private readonly lists: RangeLists;
  private readonly rule: RangeRule;
  /** How many rows a cell looks up and down. */
  private readonly reachDown: number;
  private readonly across: Axis;
  private readonly down: Axis;
  /** As in Golly, the triangle in a grid's top-left corner points as the one at the origin of the plane does. */
  private readonly cornerParity: number;
  /** Even and odd generations differ, so a cell that has not changed may change yet. */
  private readonly alternates: boolean;
  private readonly origin: Origin;
  private readonly side: number;
  private readonly tiles: Map<number, Tile> = new Map();
  private readonly freeAddresses: number[] = [];
  /** The address of a margin of zeros. The window follows that, and then the tiles, up to `end`. */
  private readonly zeros: number;
  private end: number;
  /** No tile has been further than this from the origin. */
  private reach: number = 0;
  /** The last generation's changes, until they have woken their neighbours. */
  private changes: Changes[] = [];
  /** The tiles that this generation has still to step, and the changes in the others. */
  private waiting: Tile[] = [];
  private stepped: Changes[] = [];
  /** The rows that are done of the last tile that waits, and the changes in them. */
  private rowsDone: number = 0;
  private changed: Area = new Area();

  constructor(machine: RangeMachine, world: World) {
    this.machine = machine;
    this.core = machine.core;
    this.lists = machine.program;
    this.rule = machine.program.rule;
    this.origin = new Origin(world);
    this.generation = world.generation;
    this.alternates = world.rule.period > 1n;

    this.reachDown = this.rule.counting.rows;
    const { range, states } = this.rule;
    const { countBytes, worths } = this.lists;
    const wanted = Math.ceil(Math.log2(RANGES_PER_TILE * range));
    this.side = 2 ** Math.min(LARGEST_TILE_LEVEL, Math.max(SMALLEST_TILE_LEVEL, wanted));
    const { width, height, surface } = world.topology;
    [this.across, this.down] = [width, height].map((side) => new Axis(side, this.side, surface === 'torus'));
    this.cornerParity = (firstCell(width) + firstCell(height)) & 1;
    this.zeros = this.core.rangeStart(this.side, states, countBytes, this.addressOf(worths));
    this.end = this.zeros + (this.side + 2 * this.reachDown + MARGIN + 2) * this.pitchFor(this.side);
  }

  *load({ pattern }: World): Pausable {
    const { tree } = this.origin.toEngine(pattern);
    yield* loadPieces(tree, (piece) => forEachSquare(tree, piece, LEAF_LEVEL, (leaf) => this.addLeaf(tree, leaf)));
    this.changes = [...this.tiles.values()].map((tile) => {
      const { left, top, right, bottom } = tile.used;
      return [tile, left, top, right, bottom];
    });
  }

  get isStuck(): boolean {
    return this.reach > FARTHEST_CELL;
  }

  run(target: bigint, deadline: number): void {
    do {
      if (this.waiting.length === 0) this.beginGeneration();
      const tile = this.waiting.at(-1);
      if (tile === undefined) this.generation = target;
      else if (this.stepSomeRows(tile)) {
        this.waiting.pop();
        if (this.waiting.length === 0) this.endGeneration();
      }
    } while (this.generation < target && !this.isStuck && performance.now() < deadline);
  }

  read(): Pattern {
    const { core, side, across, down } = this;
    core.rangeStartReading(this.end + OVERRUN, this.reach);
    for (const { address, column, row, used } of this.tiles.values()) {
      if (used.isEmpty) continue;
      const [x, y] = [used.left & ~15, used.top & ~15];
      core.rangeDraft(
        address + y * side + x,
        used.right - x,
        used.bottom - y,
        across.origin + column * side + x,
        down.origin + row * side + y,
      );
    }
    return this.origin.toWorld(takePattern(this.machine, core.rangeRead()));
  }

  private addressOf(list: number | undefined): number {
    return list === undefined ? 0 : this.core.RULE_DATA.value + list;
  }

  private pitchFor(width: number): number {
    return roundUp(width + 2 * this.rule.range + OVERRUN) * this.lists.countBytes;
  }

  private addLeaf({ leaves }: Tree, leaf: Square): void {
    const { side, machine } = this;
    const [x, y] = [leaf.x - this.across.origin, leaf.y - this.down.origin];
    const tile = this.tileAt(Math.floor(x / side), Math.floor(y / side));
    const [left, top] = [x & (side - 1), y & (side - 1)];
    machine.words.set(leaves.subarray(leaf.id * LEAF_WORDS, (leaf.id + 1) * LEAF_WORDS), machine.blocks);
    this.core.rangeAddBlock(tile.address + top * side + left, leaf.plane);
    tile.used.include(left, top, left + LEAF_SIDE, top + LEAF_SIDE);
  }

  private tileAt(column: number, row: number): Tile {
    let tile = this.tiles.get(keyOf(column, row));
    if (tile !== undefined) return tile;
    const { side } = this;
    let address = this.freeAddresses.pop();
    if (address === undefined) {
      address = this.end;
      this.core.reserve(address + 2 * side * side + OVERRUN);
      this.end += 2 * side * side + OVERRUN;
      this.machine.words.fill(0, address / 4, (address + side * side) / 4);
    }
    tile = { column, row, address, used: new Area(), awake: new Area() };
    this.tiles.set(keyOf(column, row), tile);
    this.reach = Math.max(
      this.reach,
      Math.abs(this.across.origin + column * side) + side,
      Math.abs(this.down.origin + row * side) + side,
    );
    return tile;
  }

  /** Wakes what can see the last changes, and frees the tiles that those have left blank and asleep. */
  private beginGeneration(): void {
    const { side, rule, lists } = this;
    for (const [{ column, row }, left, top, right, bottom] of this.changes) {
      if (left >= right) continue;
      const columns = this.across.piecesOf(column * side + left - rule.range, column * side + right + rule.range);
      for (const y of this.down.piecesOf(row * side + top - this.reachDown, row * side + bottom + this.reachDown)) {
        for (const x of columns) {
          const tile = this.tileAt(x.tile, y.tile);
          if (tile.awake.isEmpty) this.waiting.push(tile);
          tile.awake.include(x.inTile, y.inTile, x.inTile + x.length, y.inTile + y.length);
        }
      }
    }
    for (const [{ column, row, address, used, awake }] of this.changes) {
      if (!awake.isEmpty || !(used.isEmpty || this.core.rangeIsBlank(address))) continue;
      this.tiles.delete(keyOf(column, row));
      this.freeAddresses.push(address);
    }
    this.changes = [];
    const { births, survivals } = lists.phases[Number(this.generation & 1n)];
    const [taps, tapsIfOdd] = [this.addressOf(lists.taps[0]), this.addressOf(lists.taps[1])];
    this.core.rangeSetRule(taps, tapsIfOdd, this.addressOf(births), this.addressOf(survivals), this.alternates);
  }

  /** Gathers all that the waking cells of a tile can see into the window, and sums it. */
  private fillWindow(tile: Tile, window: number, pitch: number): void {
    const { core, side, rule, lists } = this;
    const { left, top, right, bottom } = tile.awake;
    const [x, y] = [tile.column * side + left, tile.row * side + top];
    const [width, height] = [right - left, bottom - top];
    const rows = height + 2 * this.reachDown;
    core.rangeClear(window, pitch, rows);
    const columns = this.across.piecesOf(x - rule.range, x + width + rule.range);
    for (const down of this.down.piecesOf(y - this.reachDown, y + height + this.reachDown)) {
      for (const across of columns) {
        const source = this.tiles.get(keyOf(across.tile, down.tile));
        if (source === undefined || source.used.isEmpty) continue;
        const cells = source.address + down.inTile * side + across.inTile;
        core.rangeGather(cells, across.length, down.length, across.inStretch, down.inStretch);
      }
    }
    const lags = lists.sums.map(([dx, dy]) => dy * pitch + dx * lists.countBytes);
    for (let at = 0; at < lags.length; at++) core.rangeSum(rows, lags[at], lists.sums[at][1] === 0 ? lags[++at] : 0);
  }

  /** True once the whole tile is stepped. */
  private stepSomeRows(tile: Tile): boolean {
    const { side, rule, lists } = this;
    const { left, right, bottom } = tile.awake;
    const width = right - left;
    const pitch = this.pitchFor(width);
    const window = this.zeros + (MARGIN + 1) * pitch;
    if (this.rowsDone === 0) this.fillWindow(tile, window, pitch);

    const top = tile.awake.top + this.rowsDone;
    const height = Math.min(bottom - top, Math.ceil(BYTES_AT_ONCE / (width * lists.bytesReadPerCell)));
    const centre = window + (this.reachDown + this.rowsDone) * pitch + rule.range * lists.countBytes;
    // Tiles have even sides, so a cell's parity is the same in its tile as on the grid.
    const parity = (left + top + this.cornerParity) & 1;
    this.core.rangeStep(tile.address + top * side + left, width, height, centre, parity);
    const { words, blocks } = this.machine;
    const { changed } = this;
    if (words[blocks] < words[blocks + 2]) {
      changed.include(left + words[blocks], top + words[blocks + 1], left + words[blocks + 2], top + words[blocks + 3]);
    }
    this.rowsDone += height;
    if (top + height < bottom) return false;

    this.stepped.push([tile, changed.left, changed.top, changed.right, changed.bottom]);
    tile.awake = new Area();
    this.changed = new Area();
    this.rowsDone = 0;
    return true;
  }

  private endGeneration(): void {
    for (const [tile, left, top, right, bottom] of this.stepped) {
      if (left >= right) continue;
      this.core.rangeCommit(tile.address + top * this.side + left, right - left, bottom - top);
      tile.used.include(left, top, right, bottom);
    }
    [this.changes, this.stepped] = [this.stepped, []];
    this.generation++;
  }
}
