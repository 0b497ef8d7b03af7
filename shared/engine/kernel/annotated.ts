// History, Super and Investigator as gates round those of their plain rule. Each is a list of changes to a cell.

import type { AnnotatedRule } from '../../rules/annotated/annotated-rule.ts';
import type { Annotation } from '../../rules/annotated/looks.ts';
import { CENTRE, HEXAGONAL } from '../../rules/table/neighbourhood.ts';
import { Cell, type Change } from './cell.ts';
import type { Wire } from './circuit.ts';
import type { Cells } from './features.ts';
import type { Kernel } from './kernel.ts';
import { kernelAround } from './table.ts';

/** Questions about a cell's neighbourhood, by the name of a signal. */
interface Surroundings<Signal> {
  /** Whether any cell of it has the signal. */
  beside(signal: Signal): Wire;
  /** What the plain rule says, were the cells with the signal the live ones. */
  lives(signal: Signal): Wire;
}

interface Family<Signal extends string = string> {
  signals(cell: Cell): Record<Signal, Wire>;
  changes(cell: Cell, around: Surroundings<Signal>): Change[];
}

const family = <Signal extends string>(definition: Family<Signal>): Family => definition;

/** Odd states are alive. */
const HISTORY: Family = family({
  signals: (cell) => ({ alive: cell.planes[0], boundary: cell.is(6) }),
  changes(cell, { beside, lives }) {
    const { circuit, planes } = cell;
    const dies = circuit.andNot(planes[0], circuit.andNot(lives('alive'), beside('boundary')));
    const isBorn = circuit.andNot(lives('alive'), cell.any(planes[0], cell.is(6)));
    return [
      [circuit.and(dies, cell.is(1)), 2],
      [dies, 4],
      [circuit.and(isBorn, cell.is(4)), 3],
      [isBorn, 1],
    ];
  },
});

const isAbove12 = ({ circuit, planes: [b0, b1, b2, b3, b4] }: Cell): Wire =>
  circuit.or(b4, circuit.and(circuit.and(b3, b2), circuit.or(b1, b0)));
const UPPER_BITS = [1, 2, 3, 4] as const;

/** A live state from 9 up is a colour, which a newborn cell takes if its parents agree on it. */
const SUPER: Family = family<string>({
  signals(cell) {
    const { circuit, planes } = cell;
    const coloured = circuit.and(planes[0], circuit.or(planes[3], planes[4]));
    const colourBits = UPPER_BITS.flatMap((bit) => [
      [`set ${bit}`, circuit.and(coloured, planes[bit])],
      [`clear ${bit}`, circuit.andNot(coloured, planes[bit])],
    ]);
    const states = [3, 6, 7, 14, 18, 20, 22].map((state) => [state, cell.is(state)]);
    const others = { alive: planes[0], coloured, uncoloured: cell.is(1, 5), trailing: cell.is(9, 11) };
    return { ...others, ...Object.fromEntries([...colourBits, ...states]) };
  },
  changes(cell, { beside, lives }) {
    const { circuit, planes } = cell;
    const and = (a: Wire, b: Wire): Wire => circuit.and(a, b);
    const dies = circuit.andNot(planes[0], circuit.andNot(lives('alive'), beside('6')));
    const isBorn = circuit.andNot(lives('alive'), cell.any(planes[0], cell.is(6)));
    const parentsDiffer = cell.any(
      ...UPPER_BITS.map((bit) => and(beside(`set ${bit}`), beside(`clear ${bit}`))),
      beside('uncoloured'),
      and(beside('3'), beside('trailing')),
      circuit.andNot(beside('7'), beside('trailing')),
    );
    const colour = [beside('coloured'), ...UPPER_BITS.map((bit) => beside(`set ${bit}`))];
    const leavesTrail = cell.any(beside('uncoloured'), beside('3'), beside('trailing'));
    const isTouched = cell.any(beside('alive'), beside('14'));
    return [
      [and(beside('6'), cell.any(cell.is(7, 8), isAbove12(cell))), 0],
      [and(dies, isAbove12(cell)), 0],
      ...[1, 7, 9, 11].map((state): Change => [and(dies, cell.is(state)), state + 1]),
      [dies, 4],
      [and(isBorn, cell.is(4)), 3],
      [and(isBorn, cell.is(8)), 7],
      [and(isBorn, circuit.andNot(beside('coloured'), parentsDiffer)), colour],
      [and(isBorn, circuit.andNot(beside('alive'), leavesTrail)), 13],
      [isBorn, 1],
      [cell.is(14), 0],
      [and(cell.is(16), isTouched), 14],
      [and(cell.is(24), cell.any(isTouched, beside('18'))), 18],
      [and(cell.is(18), beside('22')), 22],
      [and(cell.is(20), beside('18')), 18],
      [and(cell.is(22), beside('20')), 20],
    ];
  },
});

const BLINKING: readonly number[] = [6, 10, 12, 19];

/** Only states 0 and 1 heed their neighbours. The others stay, or take turns in pairs. */
const INVESTIGATOR: Family = family({
  signals(cell) {
    const alive = cell.is(1, 2, 4, 6, 8, 10, 12, 15, 16);
    return {
      forBirth: cell.any(alive, cell.is(17, 19)),
      forSurvival: cell.any(alive, cell.is(18, 20)),
      plain: cell.is(1),
      catalyst: cell.is(15, 16),
      killer: cell.is(2, 3, 6, 7, 14, 16),
      egg: cell.is(8, 9, 12, 13, 14),
    };
  },
  changes(cell, { beside, lives }) {
    const { circuit } = cell;
    const lacksParent = circuit.andNot(beside('catalyst'), beside('plain'));
    const isBorn = cell.any(beside('egg'), circuit.andNot(lives('forBirth'), lacksParent));
    return [
      [cell.when(0, isBorn), 1],
      [circuit.andNot(cell.is(1), circuit.andNot(lives('forSurvival'), beside('killer'))), 0],
      ...BLINKING.flatMap((state): Change[] => [
        [cell.is(state), state + 1],
        [cell.is(state + 1), state],
      ]),
    ];
  },
});

const FAMILIES: Readonly<Record<Annotation, Family>> = { History: HISTORY, Super: SUPER, Investigator: INVESTIGATOR };

export function annotatedKernel({ plain, annotation, states }: AnnotatedRule): Kernel {
  const { signals, changes } = FAMILIES[annotation];
  const mask = plain.neighbourhood.mask | CENTRE;
  return kernelAround(plain, states, ({ build, mirrored }) => ({
    mirrored: mirrored && plain.lattice !== HEXAGONAL.lattice,
    signals: (circuit, planes) => Object.values(signals(new Cell(circuit, planes))),
    next(circuit, planes, around) {
      const cell = new Cell(circuit, planes);
      const names = Object.keys(signals(cell));
      const cellsOf = (signal: string): Cells => around[names.indexOf(signal)];
      // Row by row, so that cells which share a row share its gates.
      const inRow = (cells: Cells, row: number): Wire =>
        cell.any(...[row, row + 1, row + 2].filter((at) => mask & (256 >> at)).map((at) => cells[at]));
      const beside = (signal: string): Wire => cell.any(...[3, 6, 0].map((row) => inRow(cellsOf(signal), row)));
      return cell.after(changes(cell, { beside, lives: (signal) => build(circuit, cellsOf(signal)) }));
    },
  }));
}
