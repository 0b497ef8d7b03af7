/**
 * The plane is cut into blocks of 2 × 2 cells, and each block is replaced as a whole. Blocks start at even coordinates
 * in even generations, and at odd ones in odd generations. A block is the sum of its live cells:
 *
 *     1  2
 *     4  8
 */
import type { StartRunner } from '../../engine/engine.ts';
import { gatesFor } from '../../engine/kernel/rule-circuit.ts';
import type { PlacedLogic } from '../../engine/quads/kernel.ts';
import { CORNERS } from '../../engine/quads/packing.ts';
import { quadRunner } from '../../engine/quads/runner.ts';
import { BLOCKS } from '../../lattices/blocks.ts';
import type { Lattice, Symmetry } from '../../lattices/lattice.ts';
import { checkEvenGrid } from '../even-grid.ts';
import type { CellView, Lesson } from '../lesson.ts';
import { type Background, backgroundAt, type Rule } from '../rule.ts';
import type { Topology } from '../topology.ts';

export const FULL = 15;

const PLACES: readonly string[] = ['upper left', 'upper right', 'lower left', 'lower right'];

function describeBlock(block: number): string {
  if (block === 0 || block === FULL) return block === 0 ? 'empty' : 'full';
  return `alive at the ${new Intl.ListFormat('en-GB').format(PLACES.filter((_, corner) => (block >> corner) & 1))}`;
}

export class MargolusRule implements Rule {
  readonly kind = 'margolus';
  readonly name: string;
  readonly states = 2;
  readonly identity: string;
  readonly pairing = 'Margolus';
  readonly range = 1;
  readonly lattice: Lattice = BLOCKS;
  readonly background: Background;
  readonly period = 2n;
  readonly liveStates: readonly number[] = [1];
  /** What each block becomes. */
  private readonly blocks: readonly number[];

  constructor(blocks: readonly number[]) {
    this.name = this.identity = `M${blocks.join()}`;
    this.blocks = blocks;
    this.background = blocks[0] === FULL ? 'flashing' : 'dead';
  }

  runner(odd: MargolusRule = this): StartRunner {
    return quadRunner(this.states, [this.logicAt(0n), odd.logicAt(1n)]);
  }

  /** Against a flashing background, that is the rule with dead and live cells exchanged. A file moves the blocks itself. */
  outOfStep(): MargolusRule {
    return this.background === 'dead' ? this : new MargolusRule(this.blocks.map((block) => block ^ FULL).reverse());
  }

  /** Undoing a step starts from the other background. */
  inverse(): Rule | undefined {
    const earlier = this.blocks.map((_, block) => this.blocks.indexOf(block));
    return earlier.includes(-1) ? undefined : new MargolusRule(earlier).outOfStep();
  }

  symmetries(): readonly Symmetry[] {
    return [];
  }

  explain({ stateAt, background, inBlock }: CellView): Lesson {
    const isAlive = (corner: number): number =>
      stateAt((corner & 1) - inBlock.x, (corner >> 1) - inBlock.y) ^ background;
    const block = CORNERS.reduce((sum: number, corner) => sum | (isAlive(corner) << corner), 0);
    return {
      heading: `It is at the ${PLACES[inBlock.x + 2 * inBlock.y]} of a block of four.`,
      explanation: `A block that is ${describeBlock(block)} becomes one that is ${describeBlock(this.blocks[block])}.`,
    };
  }

  checkGrid(topology: Topology): void {
    checkEvenGrid(this.name, topology);
  }

  /** A pattern's cells are those that differ from the background. */
  private logicAt(generation: bigint): PlacedLogic {
    const [before, after] = [generation, generation + 1n].map((each) => FULL * backgroundAt(this, each));
    const next = this.blocks.map((_, block) => this.blocks[block ^ before] ^ after);
    const lives = CORNERS.map((corner) => gatesFor(next.map((block) => ((block >> corner) & 1) === 1)));
    return (circuit, parity, liveAt) => {
      const [x, y] = [parity.x, parity.y].map((odd) => odd ^ Number(generation));
      const block = CORNERS.map((corner) => liveAt((corner & 1) - x, (corner >> 1) - y));
      return lives[x + 2 * y](circuit, block);
    };
  }
}
