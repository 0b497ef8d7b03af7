/** Finds the table in a value in brackets. */
import { LIMITS } from '../../limits.ts';
import { Pattern } from '../../pattern/pattern.ts';
import type { Cells, InnerText } from '../format.ts';
import type { Notes } from '../reading/notes.ts';
import type { Source } from '../reading/source.ts';
import { type Brackets, type Entry, firstOf } from './brackets.ts';
import { fieldsOf, findCellsField, GRID_FIELD, readDetails } from './fields.ts';
import { readGrid } from './grid.ts';
import { type Columns, findColumns, readList, X_Y_STATE } from './list.ts';
import { readTable } from './read-table.ts';
import { stateOf } from './symbols.ts';
import { plainValue, type Row, type Table } from './table.ts';
import { reportUnread, StateSuspects, unreadOf } from './unread-columns.ts';

/** Every cell of a file could have fields of its own, so only this many are reported. */
const MOST_WARNINGS = 16;
/** A haul's census has apgcodes, and its commonest object would be taken for the pattern. */
const HAUL_FIELDS: readonly string[] = ['root', 'soups', 'census'];
/** A string that is a whole pattern, and not one line of it. */
const WHOLE_PATTERN = /[\dbo$]!\s*$|^x[spq]\d+_/;

export class LiteralReader {
  readonly #brackets: Brackets;
  readonly #source: Source;
  readonly #notes: Notes;
  /** Whether a field's name says that the rows are a grid. */
  #isGrid: boolean = false;
  /** The size that fields give. */
  #size = { width: 0, height: 0 };

  constructor(brackets: Brackets, notes: Notes) {
    this.#brackets = brackets;
    this.#source = brackets.source;
    this.#notes = notes;
  }

  /** Reads an array, whose items may be rows, cells, lines of text or whole patterns. */
  readArray(items: () => Iterable<Entry>, offset: number): Cells | InnerText {
    const [first, second] = firstOf(items());
    if (first === undefined) return { pattern: Pattern.EMPTY, positioned: true };
    if (first.name !== undefined) return this.readObject(offset);
    if (first.isString)
      return second && WHOLE_PATTERN.test(first.text ?? '') ? this.readOneOf(items) : this.readLines(offset);
    if (first.text !== undefined) return this.readFlat(offset);
    const inner = firstOf(this.#brackets.entries(first.offset));
    const isObject = inner[0]?.name !== undefined;
    if (isObject && this.columnsOfCell(first)) return this.readCellObjects(items);
    // Arrays of cells that say whether they are alive are the rows of a board, and not several patterns.
    if (!isObject && inner.length > 0 && this.columnsOfCell(inner[0])?.state !== undefined) {
      return this.readCellObjects(() => this.flatten(items()));
    }
    const isRow = !isObject && inner.every(({ text }) => text !== undefined);
    if (isRow && (second !== undefined || !this.isWrapper(first, offset))) return this.readRows(items);
    return second === undefined ? this.readValue(first) : this.readOneOf(items);
  }

  /** Only the outermost of several lists of patterns can be picked from. */
  private readOneOf(items: () => Iterable<Entry>): Cells | InnerText {
    const notes = this.#notes;
    if (notes.items.length > 0) {
      const [first, second] = firstOf(items());
      notes.omit(this.#source, second.offset, 'Further patterns follow; only the first was read.', 'cells');
      return this.readValue(first);
    }
    const all: Entry[] = [];
    for (const item of items()) if (all.push(item) > LIMITS.patterns) break;
    notes.items = all.map(({ offset }) => offset);
    return this.readValue(all[notes.item]);
  }

  /** Whether an array's only item is the array itself, or the argument of a call such as `set([…])`. */
  private isWrapper(item: Entry, offset: number): boolean {
    return item.offset === offset || this.#source.written[offset] === '(';
  }

  private readValue({ offset, text }: Entry): Cells | InnerText {
    return text === undefined ? this.readArray(() => this.#brackets.entries(offset), offset) : { text, offset };
  }

  /** An array of plain values is a grid if its rows end in ";", as in MATLAB, or if a field gives their width. */
  private readFlat(offset: number): Cells | InnerText {
    const values = this.valuesOf({ name: undefined, offset, text: undefined, isString: false }, false).map(
      ({ text = '' }) => text,
    );
    if (values.some((value) => value.includes(';')))
      return { text: values.join(' ').replaceAll(/ ?; ?/g, '\n'), offset };
    const { width } = this.#size;
    if (!(width > 0 && values.length % width === 0 && values.every((value) => (stateOf(value) ?? 2) < 2))) {
      throw this.#source.error(
        offset,
        'Item 1 is neither a row nor a cell. Put each in brackets of its own, as in [[0, 1], [2, 1]].',
      );
    }
    this.#notes.warn(`The values were read as a grid, row by row, ${width} to a row.`);
    const rows = Array.from({ length: values.length / width }, (_, y) => ({
      values: values.slice(y * width, (y + 1) * width),
      offset,
    }));
    return readGrid(
      this.table(() => rows),
      this.#notes,
    );
  }

  private readLines(offset: number): InnerText {
    const lines = this.#brackets.all(offset).map(({ text, isString, offset: at }) => {
      if (!isString)
        throw this.#source.error(at, 'This item is not text, as the first one is. Write every row the same way.');
      return text;
    });
    return { text: lines.join('\n'), offset };
  }

  /** The plain values in an item's brackets. */
  private valuesOf({ offset, text }: Entry, isNamed: boolean): Entry[] {
    const values = text === undefined ? this.#brackets.all(offset) : undefined;
    if (values?.every((value) => value.text !== undefined && (value.name !== undefined) === isNamed)) return values;
    throw this.#source.error(offset, 'This item is not like the first one. Write every row or cell the same way.');
  }

  private table(rows: () => Iterable<Row>): Table {
    return { source: this.#source, rows, style: 'bracketed', size: this.#size };
  }

  private readRows(items: () => Iterable<Entry>): Cells {
    const valuesOf = (item: Entry): string[] =>
      item.numbers ?? this.valuesOf(item, false).map(({ text = '', isString }) => (isString ? plainValue(text) : text));
    const table = this.table(function* () {
      for (const item of items()) yield { values: valuesOf(item), offset: item.offset };
    });
    return (this.#isGrid ? readGrid : readTable)(table, this.#notes);
  }

  /** Undefined unless the item is an object that stands for one cell. */
  private columnsOfCell({ offset, text }: Entry): Columns | undefined {
    const fields = text === undefined ? this.#brackets.all(offset) : [];
    const isPattern = ({ name = '', text }: Entry): boolean => text === undefined || /^(?:rle|pattern)$/i.test(name);
    return fields.some(isPattern) ? undefined : findColumns(fields.map(({ name = '' }) => name));
  }

  private *flatten(rows: Iterable<Entry>): Generator<Entry> {
    for (const row of rows) yield* row.text === undefined ? this.#brackets.entries(row.offset) : [row];
  }

  /** `[{"x": 1, "y": 0}, …]`, with the fields in any order. */
  private readCellObjects(items: () => Iterable<Entry>): Cells {
    let known = '';
    let columns = X_Y_STATE;
    let unread: number[] = [];
    const suspects = new StateSuspects(this.#notes);
    const valuesOf = (item: Entry): string[] => {
      const fields = this.valuesOf(item, true);
      const names = fields.map(({ name = '' }) => name);
      if (names.join() !== known) {
        const found = findColumns(names);
        if (found === undefined)
          throw this.#source.error(item.offset, 'This cell needs one "x" and one "y", or a "row" and a "col".');
        if (this.#notes.warnings.length < MOST_WARNINGS) reportUnread(names, found, this.#notes);
        [known, columns, unread] = [names.join(), found, unreadOf(names, found)];
      }
      const values = [fields[columns.x], fields[columns.y]];
      if (columns.state !== undefined) values.push(fields[columns.state]);
      else for (const at of unread) suspects.see(names[at], plainValue(fields[at].text ?? ''));
      // A state that is given but empty does not default to 1.
      return values.map(({ text }) => plainValue(text || '?'));
    };
    const table = this.table(function* () {
      for (const item of items()) yield { values: valuesOf(item), offset: item.offset };
    });
    const cells = readList(table, X_Y_STATE, this.#notes);
    suspects.refuseAny(this.#source, firstOf(items())[0].offset);
    return cells;
  }

  /** `{"x": [1, 2], "y": [0, 1]}`. */
  private readColumns(fields: readonly Entry[], offset: number): Cells | undefined {
    const arrays = fields.filter(({ text }) => text === undefined);
    const names = arrays.map(({ name = '' }) => name.replace(/(?<=^(?:x|y|row|col))s$/, ''));
    const columns = findColumns(names);
    if (columns === undefined) return undefined;
    const used = [columns.x, columns.y, columns.state].flatMap((at) => (at === undefined ? [] : arrays[at]));
    const values = used.map((field) => this.valuesOf(field, false));
    if (values.some(({ length }) => length !== values[0].length))
      throw this.#source.error(offset, 'The arrays of coordinates differ in length.');
    readDetails(this.#source, this.#notes, fields, used);
    const suspects = new StateSuspects(this.#notes);
    for (const at of columns.state === undefined ? unreadOf(names, columns) : []) {
      const column = this.#brackets.all(arrays[at].offset);
      if (column.length === values[0].length) for (const { text = '' } of column) suspects.see(names[at], text);
    }
    suspects.refuseAny(this.#source, offset);
    const rows = values[0].map((cell, at) => ({
      values: values.map((column) => column[at].text ?? ''),
      offset: cell.offset,
    }));
    return readList(
      this.table(() => rows),
      X_Y_STATE,
      this.#notes,
    );
  }

  private readObject(offset: number): Cells | InnerText {
    const fields = fieldsOf(this.#brackets, offset);
    if (HAUL_FIELDS.every((wanted) => fields.some(({ name }) => name === wanted))) {
      const cause = 'This is the haul of a soup search, and not a pattern. Open one of its apgcodes or soups instead.';
      throw this.#source.error(offset, cause, 'no-pattern');
    }
    const inColumns = this.readColumns(fields, offset);
    if (inColumns !== undefined) return inColumns;
    const cells = findCellsField(this.#brackets, fields);
    if (cells === undefined) {
      const cause = 'No field of this object holds cells. Put a list of them or a grid in "cells", or RLE in "rle".';
      throw this.#source.error(offset, cause, 'no-pattern');
    }
    this.#isGrid = GRID_FIELD.test(cells.name ?? '');
    const [width, height] = ['width', 'height'].map((side) => Number(fields.find(({ name }) => name === side)?.text));
    this.#size = { width, height };
    readDetails(this.#source, this.#notes, fields, [cells]);
    return this.readValue(cells);
  }
}
