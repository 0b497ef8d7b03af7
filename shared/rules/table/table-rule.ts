import { kernelRunner } from '../../engine/chooser.ts';
import type { StartRunner } from '../../engine/engine.ts';
import { kernelOfTables, tableKernel } from '../../engine/kernel/table.ts';
import type { Lattice, Symmetry } from '../../lattices/lattice.ts';
import type { CellView, Lesson } from '../lesson.ts';
import { type Background, backgroundAt, backgroundOf, periodOf, type Rule, type StateLook } from '../rule.ts';
import { tableLesson } from './lesson.ts';
import { MOORE, NEIGHBOURHOODS, type Neighbourhood } from './neighbourhood.ts';
import { symmetriesOfTable } from './symmetries.ts';

/**
 * A rule on the 3 × 3 square. B/S, Hensel, hexagonal, tripod, von Neumann, MAP and Generations all reduce to it.
 *
 * With more than two states, a live cell that the table does not keep goes to state 2, and on through the
 * higher states to 0. Only a cell in state 0 can be born.
 */
export class TableRule implements Rule {
  readonly kind = 'table';
  readonly name: string;
  readonly states: number;
  /** 512 entries, as drawn in `neighbourhood.ts`: 1 where the centre is born or survives. B0 stands as written. */
  readonly table: Uint8Array;
  /** As it was written. No cell outside it changes the table. */
  readonly neighbourhood: Neighbourhood;
  readonly file?: string;
  readonly looks?: readonly StateLook[];
  readonly identity: string;
  readonly pairing: string;
  readonly range = 1;
  readonly lattice: Lattice;
  readonly background: Background;
  readonly period: bigint;
  readonly liveStates: readonly number[] = [1];

  constructor(
    name: string,
    states: number,
    table: Uint8Array,
    neighbourhood: Neighbourhood = MOORE,
    { file, looks }: Pick<Rule, 'file' | 'looks'> = {},
  ) {
    this.name = name;
    this.states = states;
    this.table = table;
    this.neighbourhood = neighbourhood;
    this.file = file;
    this.looks = looks;
    this.identity = `table ${states} ${table.join('')}${file === undefined ? '' : ` ${file}`}`;
    this.pairing = neighbourhood.name;
    this.lattice = neighbourhood.lattice;
    this.background = backgroundOf(table[0] === 1, table[NEIGHBOURHOODS - 1] === 1);
    this.period = periodOf(this.background);
  }

  /** The table that takes a pattern's cells from `generation` to the next. It never has B0. */
  tableAt(generation: bigint): Uint8Array {
    if (this.background === 'dead') return this.table;
    const before = backgroundAt(this, generation) * (NEIGHBOURHOODS - 1);
    const after = backgroundAt(this, generation + 1n);
    return this.table.map((_, index) => this.table[index ^ before] ^ after);
  }

  runner(odd?: TableRule): StartRunner {
    return kernelRunner(odd ? kernelOfTables(this, odd) : tableKernel(this));
  }

  symmetries(): readonly Symmetry[] {
    return symmetriesOfTable(this);
  }

  explain(cell: CellView): Lesson {
    return tableLesson(this, cell);
  }
}

/** Analysis and soup search have quicker ways for a rule with a table, and a general way for every other. */
export const hasTable = (rule: Rule): rule is TableRule => rule.table !== undefined;
