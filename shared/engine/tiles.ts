import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { minOf } from '../pattern/rect.ts';
import type { Tally } from '../pattern/tally.ts';
import { firstCell } from '../rules/topology.ts';
import type { World } from '../world.ts';
import type { Activity } from './costs.ts';
import { forEachGhostOf } from './edges.ts';
import type { Engine, Pausable } from './engine.ts';
import type { KernelMachine } from './kernel/kernel.ts';
import { FARTHEST_CELL, Origin, WIDEST_PATTERN } from './origin.ts';
import { loadBlocks, takePattern, takeTally } from './transfer.ts';

const VISITS_PER_CALL = 4096;
/** A round pauses when its tiles, times the operations of the kernel, come to this. That is about 10 ms. */
const OPERATIONS_AT_ONCE = 2 ** 23;
const GENERATIONS_PER_CALL: bigint = 1n << 30n;

/** Steps only the places where something is happening. See `assembly/tiles/step.ts`. */
export class TileEngine implements Engine {
  readonly name = 'tiles';
  generation: bigint;
  private readonly machine: KernelMachine;
  private readonly origin: Origin;
  /** The grid's first and last cells: left, top, right and bottom. An infinite axis has the extremes of 32 bits. */
  private readonly grid: readonly [number, number, number, number];

  constructor(machine: KernelMachine, world: World) {
    const { width, height } = world.topology;
    const first = (side: number): number => (side > 0 ? firstCell(side) : -(2 ** 31));
    const last = (side: number): number => (side > 0 ? firstCell(side) + side - 1 : 2 ** 31 - 1);
    this.machine = machine;
    this.origin = new Origin(world);
    this.grid = [first(width), first(height), last(width), last(height)];
    this.generation = world.generation;
  }

  *load({ pattern, topology, generation }: World): Pausable {
    const { machine, origin, grid } = this;
    const { core } = machine;
    const start = (): void => core.tilesStart(...grid, Number(generation & 1n));
    yield* loadBlocks(machine, origin.toEngine(pattern).tree, 'tiles', start);
    const [left, top] = [firstCell(topology.width), firstCell(topology.height)];
    machine.onEdgeCell = (x, y, state) =>
      forEachGhostOf(topology, x - left, y - top, (column, row) => core.tilesAddGhost(column + left, row + top, state));
  }

  get isStuck(): boolean {
    return this.machine.core.tilesReach() > FARTHEST_CELL;
  }

  run(target: bigint, deadline: number): void {
    const { core, program } = this.machine;
    const { operations, caution = 1 } = program;
    const visitsAtOnce = Math.ceil(OPERATIONS_AT_ONCE / (operations + 1) / caution);
    do {
      const generations = minOf(target - this.generation, GENERATIONS_PER_CALL);
      try {
        core.tilesRun(Number(generations), Math.ceil(VISITS_PER_CALL / caution), visitsAtOnce);
      } finally {
        this.generation += BigInt(core.tilesProgress.value);
      }
      // So many generations pass in one call only when every tile is asleep.
      if (core.tilesProgress.value > WIDEST_PATTERN) this.generation += (target - this.generation) & ~3n;
    } while (this.generation < target && !this.isStuck && performance.now() < deadline);
  }

  read(): Pattern {
    // Reading clears the ghost cells, which the rest of a round would need.
    this.machine.core.tilesAbandonRound();
    return this.origin.toWorld(takePattern(this.machine, this.machine.core.tilesRead()));
  }

  tally(window?: Rect): Tally {
    const { machine, grid } = this;
    // While a round is half done there are ghost cells just outside the grid.
    const countOnGrid = (left: number, top: number, right: number, bottom: number): number =>
      machine.core.tilesTally(
        Math.max(left, grid[0]),
        Math.max(top, grid[1]),
        Math.min(right, grid[2]),
        Math.min(bottom, grid[3]),
      );
    return takeTally(machine, countOnGrid, this.origin, window);
  }

  activity(): Activity {
    const { core } = this.machine;
    const [x, y, right, bottom] = [0, 1, 2, 3].map((side) => core.tilesExtent(side));
    const box = { x, y, width: right - x + 1, height: bottom - y + 1 };
    return { engine: this.name, workload: { box, tiles: core.tilesCount(), awakeTiles: core.tilesAwake() } };
  }
}
