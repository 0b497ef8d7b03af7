import type { Evolver } from '../analysis/evolver.ts';
import { acquireMachine, type KernelMachine } from '../engine/kernel/kernel.ts';
import { tableKernel } from '../engine/kernel/table.ts';
import { forEachSoupCell, type SoupSymmetry } from '../pattern/hashsoup.ts';
import type { TableRule } from '../rules/table/table-rule.ts';
import type { Frame } from './packed-cells.ts';

/** Far more than any soup needs before it goes to the analyzer. */
const MEMORY_BYTES = 2 ** 27;
const [LEAST, MOST] = [-(2 ** 31), 2 ** 31 - 1];

/**
 * The tile engine, kept to run one soup after another. It builds no `Pattern`, which would cost more than a soup's run.
 */
export class SoupEngine {
  generation: number = 0;
  private readonly machine: KernelMachine;
  private readonly planes: number;
  private evolver: Evolver | undefined;

  constructor(rule: TableRule, memoryBytes: number = Infinity) {
    this.machine = acquireMachine(tableKernel(rule), Math.min(memoryBytes, MEMORY_BYTES));
    this.planes = 32 - Math.clz32(rule.states - 1);
  }

  /** Running this soup gives up once the evolver's budget is spent. */
  load(symmetry: SoupSymmetry, name: string, evolver: Evolver): void {
    const { core } = this.machine;
    core.treeStart(0, 0);
    core.tilesStart(LEAST, LEAST, MOST, MOST, 0);
    forEachSoupCell(symmetry, name, core.tilesAddCell);
    this.generation = 0;
    this.evolver = evolver;
  }

  run(generations: number): void {
    this.evolver?.checkTime();
    this.machine.core.tilesRun(generations, MOST, MOST);
    this.generation += generations;
  }

  /** Under a Generations rule it counts only the odd states, which repeat when the whole does. */
  get population(): number {
    return this.machine.core.tilesPopulation();
  }

  get awakeTiles(): number {
    return this.machine.core.tilesAwake();
  }

  /** No cell is further than this from the origin. */
  get reach(): number {
    return this.machine.core.tilesReach();
  }

  /** Runs on, and gives the cells of each generation from the present one to the last, in no order. */
  record(generations: number): Frame[] {
    const frames = [this.frame()];
    while (frames.length <= generations) {
      this.run(1);
      frames.push(this.frame());
    }
    return frames;
  }

  dispose(): void {
    this.machine.release();
  }

  private frame(): Frame {
    if (this.planes === 1) return this.cellsIn(0);
    const states = new Map<number, number>();
    for (let plane = 0; plane < this.planes; plane++) {
      for (const cell of this.cellsIn(plane)) states.set(cell, (states.get(cell) ?? 0) | (1 << plane));
    }
    return Object.assign(Int32Array.from(states.keys()), { states });
  }

  private cellsIn(plane: number): Int32Array {
    const list = this.machine.core.tilesList(plane) >> 2;
    const { words } = this.machine;
    return words.slice(list + 1, list + 1 + words[list]);
  }
}
