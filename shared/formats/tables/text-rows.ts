/** Tables as lines of text: plaintext and other drawings, rows of 0 and 1, CSV, and coordinates. */
import { forEachRun } from '../../pattern/runs.ts';
import type { World } from '../../world.ts';
import type { AnyFormat, Cells, InnerText } from '../format.ts';
import type { Credits } from '../pattern-file.ts';
import type { Notes } from '../reading/notes.ts';
import type { Source } from '../reading/source.ts';
import { withTrueRule, writeLabelledComments } from '../writing/comments.ts';
import type { TextSink } from '../writing/text-sink.ts';
import { findBlock } from './block.ts';
import { isComment, isDoubtful, isListHeader, isWords } from './line-kinds.ts';
import { readTable } from './read-table.ts';
import { findSeparator, splitterFor } from './split-lines.ts';
import type { Row } from './table.ts';
import { writeStates } from './write-grid.ts';

/** `1,0 2,1`, `1,0;2,1` or `010/001`, as a table is put into a URL or an argument. */
const ROWS_ON_ONE_LINE = /^(?:[^\s,;/]+(?:,[^\s,;/]+){1,999}|[^\s,;/]{2,}(?=\/))([ ;/]) ?[^\s,;/]/;
const DEAD: number = '.'.charCodeAt(0);
const LIVE: number = 'O'.charCodeAt(0);

const isEmptyRow = (line: string): boolean => /^[,;]+$/.test(line);

function parse(source: Source, notes: Notes): Cells | InnerText {
  const start = source.lineEnd + 1;
  const { end, sample, rowOf } = findBlock(source, start, notes);
  source.resumeAt(end);
  const rowEnd = sample.length === 1 ? ROWS_ON_ONE_LINE.exec(sample[0].trim())?.[1] : undefined;
  if (rowEnd !== undefined) {
    notes.warn(`Each "${rowEnd}" was read as the end of a row.`);
    return { text: sample[0].replaceAll(rowEnd, '\n'), offset: start };
  }

  const separator = findSeparator(sample);
  const split = splitterFor(separator);
  function* rows(): Generator<Row> {
    for (const lines = source.from(start, end); lines.nextLine(); ) {
      const row = rowOf(lines);
      if (row !== undefined) yield { values: split(row), offset: lines.lineEnd - row.length };
    }
  }
  return readTable({ source, rows, style: separator === '' ? 'characters' : 'separated' }, notes);
}

function writePlaintext(sink: TextSink, world: World, credits: Credits): void {
  const { pattern } = world;
  writeLabelledComments(sink, '!', withTrueRule(credits, world));
  const width = Number(pattern.bounds?.width ?? 1n);
  sink.expect(Number(pattern.bounds?.height ?? 1n) * (width + 1));
  let column = 0;
  let row = 0;
  const endRow = (): void => {
    sink.repeat(DEAD, width - column);
    sink.byte(10);
    column = 0;
    row++;
  };
  forEachRun(pattern, (x, y, length) => {
    while (row < y) endRow();
    sink.repeat(DEAD, x - column);
    sink.repeat(LIVE, length);
    column = x + length;
  });
  endRow();
}

function writeCsv(sink: TextSink, { pattern }: World): void {
  writeStates(sink, pattern, '\n');
  sink.byte(10);
}

export const textRows: AnyFormat = {
  recognise(source) {
    const { line } = source;
    if (isListHeader(source.writtenLine)) {
      const below = source.linesBelow(2).join();
      return /\d/.test(below) || (below === '' && line.includes(',')) ? 'likely' : undefined;
    }
    // A spreadsheet saves the empty rows between a title and the labels as bare separators.
    if (isEmptyRow(line) && isListHeader(source.linesBelow(4).find((each) => !isEmptyRow(each)) ?? ''))
      return undefined;
    return line === '' || isComment(line) || isDoubtful(line) || isWords(line) ? undefined : 'likely';
  },
  claimsAbove: isDoubtful,
  parse,
  writers: { cells: writePlaintext, csv: writeCsv },
};
