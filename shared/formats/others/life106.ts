import { hasSafeCoordinates } from '../../pattern/cell-list.ts';
import { forEachRun } from '../../pattern/runs.ts';
import type { World } from '../../world.ts';
import type { Cells, Format } from '../format.ts';
import type { Credits } from '../pattern-file.ts';
import { Canvas } from '../reading/canvas.ts';
import { readHashLine } from '../reading/directives.ts';
import { EXACT_BELOW, LineOfIntegers } from '../reading/integers.ts';
import type { Notes } from '../reading/notes.ts';
import { isProse } from '../reading/prose.ts';
import type { Source } from '../reading/source.ts';
import { withTrueRule, writeLabelledComments } from '../writing/comments.ts';
import type { TextSink } from '../writing/text-sink.ts';

const MARK = /^#Life\s?1\.06/i;
/** Cells on the line of the mark itself, where the line breaks were lost. */
const FOLDED = /^#Life\s?1\.06(?=\s+[-\d][^#]*$)/i;

function readCell(numbers: LineOfIntegers, canvas: Canvas): void {
  const start = numbers.end;
  const x = numbers.next();
  const y = numbers.next();
  if (Math.abs(x) < EXACT_BELOW && Math.abs(y) < EXACT_BELOW) {
    canvas.addRun(x, y, 1);
    return;
  }
  numbers.end = start;
  canvas.addFarCell({ x: numbers.nextExact(), y: numbers.nextExact() });
}

function parse(source: Source, notes: Notes): Cells {
  const canvas = new Canvas();
  const numbers = new LineOfIntegers(source, 'Life 1.06', 'Each line holds the x and the y of one cell, as in "-5 3".');
  const start = source.lineEnd + 1;
  const folded = FOLDED.exec(source.text.slice(start, source.endOfLine(start)));
  if (folded === null) source.passMarkLine();
  else source.resumeAt(start + folded[0].length);
  const foldedEnd = folded && source.endOfLine(start);
  while (source.nextLine()) {
    if (source.lineStart === source.lineEnd) continue;
    const first = source.text[source.lineStart];
    if (first === '#') {
      if (/^#Life 1/i.test(source.line)) break;
      readHashLine(source, notes);
      if (notes.corner !== undefined)
        throw source.error(source.lineStart, 'Life 1.06 takes no position line. Take it out.');
    } else if (first > '9' && isProse(source.line)) break;
    else {
      numbers.rewind();
      do readCell(numbers, canvas);
      while (source.lineEnd === foldedEnd && numbers.hasMore());
      numbers.expectEnd();
    }
  }
  source.resumeAt(source.lineStart);
  return { pattern: canvas.build(), positioned: true };
}

function write(sink: TextSink, world: World, credits: Credits): void {
  const { pattern } = world;
  sink.line('#Life 1.06');
  writeLabelledComments(sink, '#D ', withTrueRule(credits, world));
  const { x: left = 0n, y: top = 0n } = pattern.bounds ?? {};
  const isSafe = hasSafeCoordinates(pattern);
  const [safeLeft, safeTop] = [Number(left), Number(top)];
  sink.expect(Number(pattern.population) * '0 0\n'.length);
  forEachRun(pattern, (start, y, length) => {
    for (let x = start; x < start + length; x++) {
      if (isSafe) {
        sink.integer(safeLeft + x);
        sink.byte(32);
        sink.integer(safeTop + y);
        sink.byte(10);
      } else sink.line(`${left + BigInt(x)} ${top + BigInt(y)}`);
    }
  });
}

/** One `x y` a line. */
export const life106: Format = {
  recognise: ({ line }) => (MARK.test(line) ? 'sure' : undefined),
  parse,
  writers: { life106: write },
};
