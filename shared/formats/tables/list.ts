/** The one reader of lists: a table with a row for each cell. */
import { mapStates } from '../../pattern/algebra.ts';
import { translate } from '../../pattern/geometry.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import type { Cells } from '../format.ts';
import { Canvas } from '../reading/canvas.ts';
import { EXACT_BELOW } from '../reading/integers.ts';
import type { Notes } from '../reading/notes.ts';
import { stateOf } from './symbols.ts';
import { type Row, type Table, wholeNumber } from './table.ts';

/** Which value of a row is which. */
export interface Columns {
  readonly x: number;
  readonly y: number;
  readonly state?: number;
  /** How many values a row may have. */
  readonly count: number;
}

export const X_Y_STATE: Columns = { x: 0, y: 1, state: 2, count: 3 };

const HIGHEST_STATE = 255;
/** "X", "cell_x", "x coord" and "Row index" name their columns as well as "x" and "row" do. */
const FILLER = /^(?:cell|pos|position|coord|is)(?=.)|(?<=.)(?:coord(?:inate)?|pos(?:ition)?|index|number)$/;
const ROLES: Readonly<Record<'x' | 'y' | 'state', RegExp>> = {
  x: /^(?:x|col|column)$/,
  y: /^(?:y|row)$/,
  state: /^(?:state|value|val|alive|live|on|active|status|occupied|filled|living)$/,
};

/** The columns of a list with these labels, if exactly one is x and one is y. */
export function findColumns(labels: readonly string[]): Columns | undefined {
  const plain = labels.map((label) => label.toLowerCase().replace(/[\s_.-]/g, ''));
  // The label "c" means a column only when another label is "r".
  const isShort = plain.includes('r') && plain.includes('c') && !plain.includes('x');
  const names = plain.map((name) => (isShort && { r: 'row', c: 'col' }[name]) || name.replace(FILLER, ''));
  const [x, y, state] = Object.values(ROLES).map((role) => names.flatMap((name, at) => (role.test(name) ? at : [])));
  if (x.length !== 1 || y.length !== 1 || state.length > 1) return undefined;
  return { x: x[0], y: y[0], state: state[0], count: labels.length };
}

/** Names from a file, quoted, and cut to a length that suits a message. */
export function listNames(names: readonly string[]): string {
  const shown = names.slice(0, 8).map((name) => `"${name.slice(0, 40)}"`);
  return shown.join(', ') + (names.length > shown.length ? ' and more' : '');
}

function collect(
  table: Table,
  columns: Columns,
  firstInState: Map<number, number>,
  stateFor: (state: number) => number,
): Pattern {
  const { source } = table;
  const canvas = new Canvas();
  let item = 0;
  const fault = ({ offset }: Row, remedy: string): Error =>
    source.error(offset, `Item ${item} of the cell list is not valid. ${remedy}`);
  for (const row of table.rows()) {
    const { values, offset } = row;
    let count = values.length;
    while (count > 0 && values[count - 1] === '') count--;
    if (count === 0 && table.style !== 'bracketed') continue;
    item++;
    const x = values[columns.x] ?? '';
    const y = values[columns.y] ?? '';
    const across = wholeNumber(x);
    const down = wholeNumber(y);
    if (count > columns.count || Number.isNaN(across) || Number.isNaN(down)) {
      throw fault(row, 'Give each cell an x and a y in whole numbers, and at most a state as well.');
    }
    const written = columns.state === undefined ? undefined : values[columns.state];
    // An empty value under a label could be a cell that was not marked, or a live cell whose state was left out.
    const isUnstated = written === undefined || (written === '' && columns === X_Y_STATE);
    const state = isUnstated ? 1 : written === '' ? undefined : stateOf(written);
    if (state === undefined) throw fault(row, `Give it a state from 0 to ${HIGHEST_STATE}.`);
    if (!firstInState.has(state)) firstInState.set(state, offset);
    if (state === 0) continue;
    if (Math.abs(across) < EXACT_BELOW && Math.abs(down) < EXACT_BELOW) canvas.addRun(across, down, 1, stateFor(state));
    // A program's numbers were rounded before they were written out.
    else if (table.style === 'bracketed' && ![x, y].map(Number).every(Number.isSafeInteger))
      throw fault(row, 'For coordinates past 2^53, use RLE.');
    else canvas.addFarCell({ x: source.integer(x, offset), y: source.integer(y, offset) }, stateFor(state));
  }
  return canvas.build();
}

export function readList(table: Table, columns: Columns, notes: Notes): Cells {
  const firstInState = new Map<number, number>();
  const pattern = collect(table, columns, firstInState, (state) => state);
  // The canvas ORs the states of a repeated cell. ORing their complements agrees only if they were all the same.
  const complement = (state: number): number => state && HIGHEST_STATE - state;
  if (
    pattern.highestState > 1 &&
    !mapStates(pattern, complement).equals(collect(table, columns, firstInState, complement))
  ) {
    throw table.source.error(
      Math.max(...firstInState.values()),
      'The list gives one cell two different states. Give each cell once.',
    );
  }
  const { x = 0n, y = 0n } = notes.corner ?? {};
  return { pattern: translate(pattern, x, y), positioned: true, firstInState };
}
