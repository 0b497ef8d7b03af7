import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { minOf } from '../pattern/rect.ts';
import type { Tally } from '../pattern/tally.ts';
import type { Topology } from '../rules/topology.ts';
import type { World } from '../world.ts';
import { type Activity, costBasis, denseCost, guessWorkload, TILE_CELLS, type Workload } from './costs.ts';
import { sourceOfGhost } from './edges.ts';
import type { Engine, Pausable } from './engine.ts';
import type { KernelMachine } from './kernel/kernel.ts';
import { Origin } from './origin.ts';
import { loadBlocks, takePattern, takeTally } from './transfer.ts';
import { denseWindow, type Span } from './window.ts';

/** The kinds of edge in `assembly/dense/step.ts`. */
const [OPEN, DEAD, WRAPPED, LISTED] = [0, 1, 2, 3];
const MILLISECONDS_PER_CALL = 0.5;
/** A generation that the cost model puts above this is stepped in slabs. */
const MILLISECONDS_PER_SLAB = 40;
/** `denseChanges` steps 30 rows twice. */
const ROWS_IN_SAMPLE = 60;
const CELLS_LOADED_AT_ONCE = 2 ** 24;
/** The lines of cells that one row of the array holds. */
const BANDS = 8;
/** A change wakes its own tile and sometimes the next. */
const AWAKE_TILES_PER_CHANGED_PATCH = 1.2;

function edgeKind({ surface, shiftX, shiftY }: Topology, span: Span): number {
  if (span.open) return OPEN;
  if (surface === 'plane') return DEAD;
  return surface === 'torus' && shiftX === 0 && shiftY === 0 ? WRAPPED : LISTED;
}

/** Steps every cell of a window: a whole grid, or a pattern with room to grow. See `assembly/dense/step.ts`. */
export class DenseEngine implements Engine {
  readonly name = 'dense';
  generation: bigint;
  isStuck: boolean = false;
  private readonly machine: KernelMachine;
  private readonly origin: Origin;
  private readonly across: Span;
  private readonly down: Span;
  private readonly generationsPerCall: number;
  /** The rows to step at once, where a whole generation would take too long. */
  private readonly slabRows: number | undefined;
  private nextRow: number = 0;
  /** What the slabs of the generation under way have taken, and those of the one before. */
  private slabMilliseconds = { soFar: 0, before: Infinity };
  private readonly loaded: Workload;

  constructor(machine: KernelMachine, world: World) {
    const { pattern, topology } = world;
    this.machine = machine;
    this.origin = new Origin(world);
    this.generation = world.generation;
    this.loaded = guessWorkload(pattern, this.origin);
    [this.across, this.down] = denseWindow(topology, this.loaded.box, machine.program.spread);
    const { caution = 1 } = machine.program;
    const milliseconds = caution * denseCost(costBasis(machine, topology), this.loaded).generation;
    this.generationsPerCall = Math.ceil(MILLISECONDS_PER_CALL / milliseconds);
    const rows = this.down.length / BANDS;
    this.slabRows =
      milliseconds > MILLISECONDS_PER_SLAB
        ? Math.ceil(rows / Math.ceil(milliseconds / MILLISECONDS_PER_SLAB))
        : undefined;
  }

  *load({ pattern, topology, generation }: World): Pausable {
    const { machine, across, down } = this;
    const { core } = machine;
    const [sides, ends] = [edgeKind(topology, across), edgeKind(topology, down)];
    yield* loadBlocks(machine, this.origin.toEngine(pattern).tree, 'dense', () => {
      core.denseStart(across.length, down.length, sides, ends, Number(generation & 1n), this.slabRows !== undefined);
      core.denseSetOrigin(across.start - 1, down.start - 1);
    });
    const rowsAtOnce = Math.ceil(CELLS_LOADED_AT_ONCE / (BANDS * across.length));
    for (let row = 0; core.denseLoad(row, rowsAtOnce); row += rowsAtOnce) yield;
    if (sides === LISTED) this.listGhosts(topology);
  }

  run(target: bigint, deadline: number): void {
    do {
      if (this.slabRows === undefined) this.runGenerations(target);
      else this.stepSlab(this.slabRows);
    } while (this.generation < target && !this.isStuck && performance.now() < deadline);
  }

  read(): Pattern {
    // Reading writes over the slabs that have been stepped.
    this.nextRow = 0;
    return this.origin.toWorld(takePattern(this.machine, this.machine.core.denseRead()));
  }

  tally(window?: Rect): Tally {
    const { machine, origin, across, down } = this;
    const corner = { x: origin.x + BigInt(across.start - 1), y: origin.y + BigInt(down.start - 1) };
    return takeTally(machine, machine.core.denseTally, corner, window);
  }

  activity(): Activity {
    const { across, down, loaded } = this;
    const window = { x: across.start, y: down.start, width: across.length, height: down.length };
    const patches = (window.width * window.height) / TILE_CELLS;
    const changes = this.isSampleQuick() ? this.machine.core.denseChanges() : 1;
    const awakeTiles = Math.min(1, changes * AWAKE_TILES_PER_CHANGED_PATCH) * patches;
    const box = across.open && down.open ? loaded.box : window;
    return { engine: this.name, workload: { box, tiles: Math.max(awakeTiles, loaded.tiles), awakeTiles } };
  }

  private runGenerations(target: bigint): void {
    const generations = Number(minOf(target - this.generation, BigInt(this.generationsPerCall)));
    const done = this.machine.core.denseRun(generations);
    this.generation += BigInt(done);
    this.isStuck = done < generations;
  }

  private stepSlab(rows: number): void {
    const start = performance.now();
    this.nextRow = this.machine.core.denseStepSlab(this.nextRow, rows);
    this.slabMilliseconds.soFar += performance.now() - start;
    this.isStuck = this.nextRow < 0;
    if (this.nextRow !== 0) return;
    this.generation++;
    this.slabMilliseconds = { soFar: 0, before: this.slabMilliseconds.soFar };
  }

  /** The sample that tells how much is changing cannot pause. */
  private isSampleQuick(): boolean {
    const share = Math.min(2, (BANDS * ROWS_IN_SAMPLE) / this.down.length);
    return this.slabRows === undefined || share * this.slabMilliseconds.before < MILLISECONDS_PER_SLAB;
  }

  private listGhosts(topology: Topology): void {
    const link = (x: number, y: number): void => {
      const [sourceX, sourceY] = sourceOfGhost(topology, x, y) as [number, number];
      this.machine.core.denseLink(x + 1, y + 1, sourceX + 1, sourceY + 1);
    };
    for (let x = -1; x <= topology.width; x++) for (const y of [-1, topology.height]) link(x, y);
    for (let y = 0; y < topology.height; y++) for (const x of [-1, topology.width]) link(x, y);
  }
}
