import type { Pattern } from '../../pattern/pattern.ts';
import { rasterize } from '../../pattern/raster.ts';
import type { Rect } from '../../pattern/rect.ts';
import { NODE_WORDS } from '../../pattern/tree.ts';
import { formatRule } from '../../rules/parse.ts';
import type { World } from '../../world.ts';
import type { Cells, Certainty, Format } from '../format.ts';
import type { Credits } from '../pattern-file.ts';
import { Canvas } from '../reading/canvas.ts';
import { readHashLine } from '../reading/directives.ts';
import type { Notes } from '../reading/notes.ts';
import { isProse } from '../reading/prose.ts';
import type { Source } from '../reading/source.ts';
import { writeLabelledComments } from '../writing/comments.ts';
import type { TextSink } from '../writing/text-sink.ts';

/** The rules that the format's `#R survival/birth` can hold. */
export const LIFE_105_RULE = /^B(\d*)\/S(\d*)$/;

/** The format's lines hold 80 characters, so a larger pattern is cut into squares of this level. */
const BLOCK_LEVEL = 6;
const LINE_LENGTH = 80;

const MARK = /^#Life\s?1\.05/i;
const BLOCK_START = /^#P(?:\s*[+-]?\d+[\s,]+[+-]?\d+)?$/i;
/** A block's corner that is damaged, or the end of one of Xlife's named blocks, which is drawn only where included. */
const UNREAD_BLOCK = /^#P(?:\s+[+-]?\d|[-+\d][-+\d\s.,]*$)|^#E$/i;

/** Xlife's pictures are the same blocks with no mark. */
function recognise(source: Source): Certainty | undefined {
  if (MARK.test(source.line)) return 'sure';
  if (!BLOCK_START.test(source.line)) return undefined;
  const rows = source.linesBelow(8);
  const isBlock = /^[.*Oo]+$/.test(rows[0] ?? '') && rows.every((row) => /^[.*Oo]+$/.test(row) || isProse(row));
  return isBlock ? 'likely' : undefined;
}

function readRow(source: Source, canvas: Canvas, y: number): void {
  const { line } = source;
  for (let x = 0; x < line.length; x++) {
    if (line[x] === '.') continue;
    if (!'*OoX'.includes(line[x])) {
      throw source.stray(source.lineStart + x, 'Life 1.05', 'Put each row of . and * on its own line.');
    }
    canvas.addRun(x, y, 1);
  }
}

function parse(source: Source, notes: Notes): Cells {
  if (MARK.test(source.text.slice(source.lineEnd + 1, source.lineEnd + 11))) source.passMarkLine();
  let { corner } = notes;
  const canvas = new Canvas(corner);
  let y = 0;
  let afterBlank = false;
  while (source.nextLine()) {
    const { line, lineStart } = source;
    if (/^#Life 1/i.test(line) || (!line.startsWith('#') && isProse(line))) break;
    if (line === '') afterBlank = true;
    else if (line === '#N') notes.guessRule(source, 'B3/S23', lineStart);
    else if (line.startsWith('#')) {
      if (UNREAD_BLOCK.test(line) && !BLOCK_START.test(line)) {
        throw source.error(lineStart, 'This block has no position that can be read. Start each with a line "#P x y".');
      }
      readHashLine(source, notes);
    } else {
      if (notes.corner !== undefined && notes.corner !== corner) {
        corner = notes.corner;
        canvas.moveCorner(corner);
        y = 0;
      }
      if (afterBlank && y > 0) notes.warnAt(source, lineStart, 'The blank line above was ignored; a dead row is ".".');
      afterBlank = false;
      readRow(source, canvas, y++);
    }
  }
  source.resumeAt(source.lineStart);
  return { pattern: canvas.build(), positioned: corner !== undefined };
}

function writeBlock(sink: TextSink, pattern: Pattern, { x, y, width, height }: Rect): void {
  const side = Number(width);
  const cells = rasterize(pattern, { x, y, width: side, height: Number(height), scale: 0 });
  const firstRow = Math.floor(cells.indexOf(1) / side);
  sink.line(`#P ${x} ${y + BigInt(firstRow)}`);
  for (let start = firstRow * side, last = cells.lastIndexOf(1); start <= last; start += side) {
    let end = start + side;
    while (end > start + 1 && cells[end - 1] === 0) end--;
    for (let at = start; at < end; at++) sink.byte(cells[at] === 0 ? 46 : 42);
    sink.byte(10);
  }
}

function writeBlocks(sink: TextSink, pattern: Pattern): void {
  const { bounds, tree } = pattern;
  const visit = (level: number, node: number, x: bigint, y: bigint): void => {
    if (node === 0) return;
    const half = 1n << BigInt(level - 1);
    if (level <= BLOCK_LEVEL) writeBlock(sink, pattern, { x, y, width: 2n * half, height: 2n * half });
    else {
      for (let quarter = 0; quarter < 4; quarter++) {
        visit(
          level - 1,
          tree.nodes[node * NODE_WORDS + quarter],
          quarter & 1 ? x + half : x,
          quarter & 2 ? y + half : y,
        );
      }
    }
  };
  if (bounds === null) return;
  const corner = -(1n << BigInt(tree.level - 1));
  if (bounds.width <= LINE_LENGTH && bounds.height <= LINE_LENGTH) writeBlock(sink, pattern, bounds);
  else visit(tree.level, tree.roots[0], corner, corner);
}

function write(sink: TextSink, { pattern, rule, topology }: World, credits: Credits): void {
  sink.line('#Life 1.05');
  writeLabelledComments(sink, '#D ', credits);
  const name = formatRule(rule, topology);
  sink.line(name === 'B3/S23' ? '#N' : `#R ${name.replace(LIFE_105_RULE, '$2/$1')}`);
  writeBlocks(sink, pattern);
}

/** Blocks of `.` and `*`, each under its corner. */
export const life105: Format = { recognise, parse, writers: { life105: write } };
