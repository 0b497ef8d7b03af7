import type { Source } from '../reading/source.ts';

export interface Row {
  /** A string has one value a character. A blank line has none. */
  readonly values: ArrayLike<string>;
  readonly offset: number;
}

/** Rows of values, whatever they were split from. They are split anew on each walk, so that none need be kept. */
export interface Table {
  readonly source: Source;
  rows(): Iterable<Row>;
  /** How the values stood: side by side, between separators, or in brackets. */
  readonly style: 'characters' | 'separated' | 'bracketed';
  /** The size that is stated beside the rows. */
  readonly size?: { readonly width: number; readonly height: number };
}

/** The value of signed digits, which is not exact past 2^53, or NaN for anything else. */
export function wholeNumber(value: string): number {
  const start = value[0] === '-' || value[0] === '+' ? 1 : 0;
  let number = value.length > start ? 0 : Number.NaN;
  for (let at = start; at < value.length; at++) {
    const digit = value.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return Number.NaN;
    number = number * 10 + digit;
  }
  return value[0] === '-' ? 0 - number : number;
}

export const isWholeNumber = (value: string): boolean => !Number.isNaN(wholeNumber(value));

/** A whole number as spreadsheets and numpy write it. "1.000" is not one, since in much of the world it is a thousand. */
const FLOAT = /^[+-]?(?![1-9]\d{0,2}\.\d{3}$)\d+(?:,0{1,2}|\.\d*(?:e[+-]?\d+)?|e[+-]?\d+)$/i;

/** A value without its padding, and a whole number without its point. */
export function plainValue(written: string): string {
  const value = written.trim();
  if (value.length < 2 || isWholeNumber(value) || !FLOAT.test(value)) return value;
  const number = Number(value.replace(',', '.'));
  return Number.isSafeInteger(number) ? String(number) : value;
}

/** Where a value of a row stands, for messages. */
export function offsetOf({ source }: Table, { offset }: Row, value: string): number {
  return offset + Math.max(0, source.written.slice(offset, source.endOfLine(offset)).indexOf(value));
}

export const FIRST_ROWS = 64;

/** The first rows that are not blank, from which a table's kind is told. */
export function firstRows(table: Table): string[][] {
  const rows: string[][] = [];
  for (const { values } of table.rows()) {
    const row = Array.from({ length: Math.min(values.length, 256) }, (_, at) => values[at]);
    if (row.some((value) => value !== '') && rows.push(row) === FIRST_ROWS) break;
  }
  return rows;
}

/** A table without the rows down to its first that is not blank, or without its first columns. */
export function trimTable(table: Table, dropsHeader: boolean, columns: number): Table {
  if (!dropsHeader && columns === 0) return table;
  function* rows(): Generator<Row> {
    let isInHeader = dropsHeader;
    for (const { values, offset } of table.rows()) {
      if (!isInHeader) yield { values: columns === 0 ? values : Array.from(values).slice(columns), offset };
      else isInHeader = Array.from(values).every((value) => value === '');
    }
  }
  return { ...table, rows };
}
