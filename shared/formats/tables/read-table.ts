/** Tells a grid from a list, and labels from cells. */
import type { Cells } from '../format.ts';
import type { Notes } from '../reading/notes.ts';
import { readGrid } from './grid.ts';
import { type Columns, findColumns, readList, X_Y_STATE } from './list.ts';
import { stateOf } from './symbols.ts';
import { FIRST_ROWS, firstRows, isWholeNumber, type Table, trimTable, wholeNumber } from './table.ts';
import { reportUnread, StateSuspects, unreadOf } from './unread-columns.ts';

type Rows = readonly (readonly string[])[];

/** No list has rows this long, so a grid that has is never taken for one. */
export const PLAINLY_GRID_WIDTH = 4;

const X_CAME_FIRST =
  'The columns have no labels, so each row was read as the x and y of a cell, and not as its row and column.';
const LIST_NOT_GRID =
  'Each row was read as the x and y of a cell, and not as a row of a grid. For a grid, add columns of 0 until there are four.';
const GRID_NOT_LIST =
  'The rows were read as a grid of 0 and 1, and not as a list of cells. In a list, give each cell once, as x and y.';

const STATES_NOT_LIST =
  'The rows were read as a grid of states, and not as a list of cells. In a list, give each cell once, as x, y and state.';

const isBit = (value: string): boolean => /^[01](?:\.000)?$/.test(value);

const namesNoCellTwice = (rows: Rows): boolean => new Set(rows.map(([x, y]) => `${x},${y}`)).size === rows.length;

/** Whether rows of 0 and 1 make sense as a list: pairs or triples that name no cell twice and give none state 0. */
export function bitsMakeList(rows: Rows): boolean {
  return namesNoCellTwice(rows) && rows.every((row) => row.length === 2 || (row.length === 3 && row[2] === '1'));
}

/** Whether values number the rows or columns, from 0 or 1. */
function isNumbering(values: readonly string[]): boolean {
  return isBit(values[0]) && values.every((value, at) => value === String(Number(values[0]) + at));
}

/** Whether a row or column can only be labels: all different, and with one that no cell could be. */
function areLabels(values: readonly string[], states: number): boolean {
  if (values.length < 3 || new Set(values).size < values.length) return false;
  if (!values.some(isWholeNumber)) return values.filter((value) => stateOf(value) === undefined).length > 1;
  return isNumbering(values) && Number(values.at(-1)) >= states;
}

const withoutTrailingBlanks = (row: readonly string[]): readonly string[] =>
  row.slice(0, row.findLastIndex((value) => value !== '') + 1);

/** The first rows, and the number of columns on their left that are blank in all of them. */
function sample(table: Table): { rows: Rows; margin: number } {
  const rows = firstRows(table);
  const margin = Math.min(
    ...rows.map((row) => row.findIndex((value) => value !== '')),
    rows.length && Number.POSITIVE_INFINITY,
  );
  return { rows: rows.map((row) => withoutTrailingBlanks(row.slice(margin))), margin };
}

/** Takes off the header row and the index column that spreadsheets and pandas add. */
function withoutLabels(table: Table, notes: Notes): Table {
  const { rows, margin } = sample(table);
  if (rows.length < 2) return table;
  const { states } = notes;
  const [top, ...below] = rows;
  const side = (from: Rows): string[] => from.map((row) => row[0]);
  // Cells in a line, "0 5", "1 5", "2 5", count upwards too.
  const isWide = below.some((row) => row.length >= PLAINLY_GRID_WIDTH);
  const isCrossed =
    top[0] === '' && top.length > 2 && isNumbering(top.slice(1)) && isNumbering(side(below)) && below.length > 1;
  const hasHeader =
    isCrossed || (areLabels(top.slice(isWholeNumber(top[0]) ? 0 : 1), states) && (isWide || below.flat().every(isBit)));
  const hasIndex = isCrossed || (isWide && areLabels(side(hasHeader ? below : rows), states));
  if (hasHeader) notes.warn('The first row was taken for the labels of the columns, and left out.');
  if (hasIndex) notes.warn('The first column was taken for the labels of the rows, and left out.');
  // Under a rule of many states, the numbers of the columns or rows are all states too.
  const countsUp = (values: readonly string[]): boolean => isWide && values.length >= 3 && isNumbering(values);
  if (!hasHeader && countsUp(top))
    notes.warn('The first row was read as cells. If it numbers the columns, take it out.');
  if (!hasIndex && countsUp(side(hasHeader ? below : rows))) {
    notes.warn('The first column was read as cells. If it numbers the rows, take it out.');
  }
  return trimTable(table, hasHeader, hasIndex ? margin + 1 : 0);
}

/** Whether rows are two or three numbers each. One that is damaged leaves them a list, to be refused as one. */
function mayBeList(rows: Rows): boolean {
  const widest = Math.max(0, ...rows.map((row) => row.length));
  if (widest < 2 || widest >= PLAINLY_GRID_WIDTH) return false;
  if (rows.every((row) => row.slice(0, 2).every((value) => /^[+-]?\d/.test(value)))) return true;
  const hasCoordinates = rows.flat().some((value) => Math.abs(wholeNumber(value)) > 1);
  return hasCoordinates && rows.every((row) => row[0] !== '' && row.length > 1);
}

/** Whether rows could be a grid under a rule of more than two states. */
function areStates(rows: Rows, { states }: Notes): boolean {
  const isState = (value: string): boolean => /^\d+$/.test(value) && Number(value) < states;
  return rows.every((row) => row.length === rows[0].length && row.every(isState));
}

function hasStatedSize({ size }: Table, rows: Rows): boolean {
  return size?.width === rows[0].length && Math.min(size.height, FIRST_ROWS) === rows.length;
}

function readUnlabelled(table: Table, notes: Notes): Cells {
  const { rows, margin } = sample(table);
  if (!mayBeList(rows)) return readGrid(table, notes);
  const isBracketed = table.style === 'bracketed';
  const arePairs = rows.every((row) => row.length <= 2);
  const asList = (): Cells => readList(trimTable(table, false, margin), X_Y_STATE, notes);

  const isCutShort = isBracketed && arePairs && rows.some((row) => row.length < 2);
  if (isCutShort || !rows.flat().every(isBit)) {
    const mayBeGrid = areStates(rows, notes);
    if (mayBeGrid && (!namesNoCellTwice(rows) || hasStatedSize(table, rows))) {
      notes.warn(STATES_NOT_LIST);
      return readGrid(table, notes);
    }
    const cells = asList();
    if (!isBracketed) notes.warn(X_CAME_FIRST);
    if (cells.firstInState?.has(0) || (mayBeGrid && rows.length > 1 && !(isBracketed && arePairs)))
      notes.warn(LIST_NOT_GRID);
    return cells;
  }
  const makesList = margin === 0 && bitsMakeList(rows);
  if (makesList && (isBracketed || arePairs)) {
    // Pairs in brackets are Lifeleap's own list.
    if (!(isBracketed && arePairs)) notes.warn(LIST_NOT_GRID);
    return asList();
  }
  if (makesList || isBracketed || (arePairs && margin === 0)) notes.warn(GRID_NOT_LIST);
  return readGrid(table, notes);
}

function refuseOtherStates(table: Table, labels: readonly string[], columns: Columns, notes: Notes): void {
  const unread = unreadOf(labels, columns);
  if (columns.state !== undefined || unread.length === 0) return;
  const suspects = new StateSuspects(notes);
  for (const { values } of trimTable(table, true, 0).rows()) {
    if (values.length > 0) for (const at of unread) suspects.see(labels[at], values[at] ?? '');
  }
  const [{ offset }] = table.rows();
  suspects.refuseAny(table.source, offset);
}

export function readTable(table: Table, notes: Notes): Cells {
  if (table.style === 'characters') return readGrid(table, notes);
  const [top = [], ...below] = firstRows(table);
  // pandas and R print no label over their index.
  const hasIndex =
    below.length > 1 &&
    below.every((row) => row.length === top.length + 1) &&
    isNumbering(below.map(([first]) => first));
  const labels = hasIndex ? ['', ...top] : top;
  const columns = findColumns(labels);
  if (columns !== undefined && (below.length === 0 || /\d/.test(below.join()))) {
    refuseOtherStates(table, labels, columns, notes);
    reportUnread(labels, columns, notes);
    return readList(trimTable(table, true, 0), columns, notes);
  }
  return readUnlabelled(table.style === 'separated' ? withoutLabels(table, notes) : table, notes);
}
