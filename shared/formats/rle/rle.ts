import { mapStates } from '../../pattern/algebra.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import { maxOf } from '../../pattern/rect.ts';
import { forEachRun } from '../../pattern/runs.ts';
import { formatRule } from '../../rules/parse.ts';
import { hasEdges } from '../../rules/topology.ts';
import type { World } from '../../world.ts';
import { bodyOf } from '../body.ts';
import type { Cells, Certainty, Format } from '../format.ts';
import type { Credits } from '../pattern-file.ts';
import { readHashLine } from '../reading/directives.ts';
import type { Notes } from '../reading/notes.ts';
import type { Size } from '../reading/place.ts';
import { isProse, RLE_ROW_END } from '../reading/prose.ts';
import { readPlainRle } from '../reading/quick-readers.ts';
import type { Source } from '../reading/source.ts';
import { writeTaggedComments } from '../writing/comments.ts';
import { countDigits, type TextSink } from '../writing/text-sink.ts';
import { LETTERS_A_PREFIX, RleScanner } from './cells.ts';

const LINE_LENGTH = 70;
/** The states that `b` and `o` become in capitals. */
const CAPITAL_B = 2;
const CAPITAL_O = 15;

const HEADER = /^x ?= ?(\d+), ?y ?= ?(\d+)(?:, ?rule ?= ?([^\s$!=]*[^\s$!=,;]))?$/;
/** A line of two-state cells that no other format and no title has. */
const PLAIN_CELLS = /^(?=[^!]*[bo$])(?=[^!]*[\d$])(?=.*[$!])[\dbo$]+(?:!|$)/;
/** A comment, a script, or a title such as "Bob", "Go!" or "P46", whose letters RLE also has. */
const NO_CELLS = /^[#![]|^[A-Z](?:[a-z]+!?|\d+)$/;
const ITEMS = /^[\d .A-Xbop-z]+$/;

/** Whether a line is a header just as the format has it. */
export function isExactHeader(line: string): boolean {
  return HEADER.test(line);
}

function recognise(source: Source): Certainty | undefined {
  const { line } = source;
  if (isExactHeader(line) || PLAIN_CELLS.test(line)) return 'sure';
  if (NO_CELLS.test(line) || line.includes('*')) return undefined;
  const hasEnd = /^[\d.A-Xp-y]+!/.test(line) && /^[A-X]+!$|^[^!]*[\d.]/.test(line);
  if (hasEnd || (/[$!]/.test(line) && !isProse(line.split('!', 1)[0]) && /^[^!]*[\dbo$]/.test(line))) return 'likely';
  // With no "$" or "!" of its own, a line is RLE if those below bring one, or if it stands alone and has a count.
  if (!ITEMS.test(line) || !/[boA-X]/.test(line) || (/[a-z]/.test(line) && isProse(line))) return undefined;
  const below = source.linesBelow(32);
  const end = below.find((each) => !ITEMS.test(each));
  if (end === '!') return /b|\d\D/.test(line) ? 'likely' : undefined;
  if (end !== undefined && (RLE_ROW_END.test(end) || /^[\dbo]+!/.test(end)))
    return claimsAbove(line) ? 'likely' : undefined;
  return /^[\d.A-Xbo]*\d[bo.A-X][\d.A-Xbo]*$/.test(line) && !isProse(line) && below.every(isProse)
    ? 'likely'
    : undefined;
}

/** A long first row is wrapped over lines that have no `$`. */
function claimsAbove(line: string): boolean {
  if (NO_CELLS.test(line) || !/[boA-X$]/.test(line)) return false;
  return !isProse(line) || /^(?=.{40})[\d.A-Xp-y]+$/.test(line);
}

/** Reads comments and the header, if there is one, and stops at the first line of cells. */
function readHead(source: Source, notes: Notes): void {
  while (source.nextLine()) {
    const { line, lineStart } = source;
    const header = notes.size === undefined ? HEADER.exec(line) : null;
    if (header !== null) {
      const [, width, height, rule] = header;
      notes.size = { width: source.integer(width, lineStart), height: source.integer(height, lineStart) };
      if (rule !== undefined) notes.setRule(source, rule, lineStart + line.length - rule.length);
    } else if (line.startsWith('#')) readHashLine(source, notes);
    else if (line !== '') return;
  }
}

/** Settles what the letters mean, which depends on the rule. */
function patternOf(source: Source, notes: Notes, scanner: RleScanner): Pick<Cells, 'pattern' | 'firstInState'> {
  const { firstInState, firstMarkedCell, hasStateLetters } = scanner;
  const pattern = scanner.canvas.build();
  if (firstMarkedCell !== undefined && notes.states > 2) {
    throw source.stray(firstMarkedCell, 'multi-state RLE', 'Write a state as A to X, or pA to yO.');
  }
  const met = [...firstInState.keys()];
  const isInCapitals =
    !hasStateLetters &&
    met.some((state) => state > 1) &&
    met.some((state) => state !== CAPITAL_B) &&
    met.every((state) => [1, CAPITAL_B, CAPITAL_O].includes(state)) &&
    notes.states === 2;
  if (!isInCapitals) return { pattern, firstInState };
  notes.warn('The capitals B and O were read as b and o, dead and live cells.');
  return { pattern: mapStates(pattern, (state) => (state === CAPITAL_B ? 0 : 1)) };
}

/** The header's size if that holds the cells, and otherwise their own. */
function sizeOf({ bounds }: Pattern, notes: Notes, longestRow: number): Size {
  const { x, y } = notes.corner ?? { x: 0n, y: 0n };
  const [width, height] = bounds === null ? [0n, 0n] : [bounds.x + bounds.width - x, bounds.y + bounds.height - y];
  const stated = notes.size;
  if (stated?.width && stated.height) {
    if (width <= stated.width && height <= stated.height) return stated;
    notes.warn(
      `The header says ${stated.width} × ${stated.height}, but the cells take ${width} × ${height}; all were kept.`,
    );
  }
  return { width: maxOf(width, BigInt(longestRow)), height };
}

/** The size of plain cells, which have only counts, states and row ends. */
function measureRle(cells: string): Size {
  let [count, x, width, height] = [0, 0, 0, 1];
  for (let at = 0; at < cells.length; at++) {
    const character = cells[at];
    if (character >= '0' && character <= '9') count = count * 10 + Number(character);
    else if (character > ' ' && character < 'p') {
      if (character === '$') height += count || 1;
      x = character === '$' ? 0 : x + (count || 1);
      width = Math.max(width, x);
      count = 0;
    }
  }
  return { width: BigInt(width), height: BigInt(height) };
}

function parse(source: Source, notes: Notes): Cells {
  readHead(source, notes);
  const start = source.lineStart;
  const plain = readPlainRle(source, start, notes);
  if (plain !== undefined) {
    source.resumeAt(plain.end + 1);
    const measureBody = (): Size => measureRle(source.text.slice(start, plain.end));
    return { pattern: plain.pattern, positioned: notes.corner !== undefined, size: notes.size, measureBody };
  }
  const scanner = new RleScanner(source, notes);
  const end = scanner.scan(start);
  if (end === undefined)
    notes.omit(source, start, 'The pattern has no closing "!", so it may have been cut short.', 'cells');
  source.resumeAt(end ?? source.end);
  const { pattern, firstInState } = patternOf(source, notes, scanner);
  const size = sizeOf(pattern, notes, scanner.width);
  const measureBody = (): Size => ({ width: BigInt(scanner.width), height: BigInt(scanner.height) });
  return { pattern, firstInState, positioned: notes.corner !== undefined, size, measureBody };
}

function write(sink: TextSink, world: World, credits: Credits): void {
  const { pattern, topology, generation } = world;
  const rule = (generation & 1n && world.rule.outOfStep?.()) || world.rule;
  const rect = bodyOf(world);
  const { x, y, width, height } = rect;
  // Golly reads this line only at the top. With no position, a pattern on a bounded grid would be centred.
  if (x !== 0n || y !== 0n || generation !== 0n || hasEdges(topology)) {
    sink.line(`#CXRLE Pos=${x},${y}${generation === 0n ? '' : ` Gen=${generation}`}`);
  }
  writeTaggedComments(sink, credits);
  sink.line(`x = ${width}, y = ${height}, rule = ${formatRule(rule, topology)}`);

  let lineStart = sink.length;
  const writeItem = (count: number, tag: number, prefix: number = 0): void => {
    const length = (count > 1 ? countDigits(count) : 0) + (prefix === 0 ? 1 : 2);
    if (sink.length - lineStart + length > LINE_LENGTH) {
      sink.byte(10);
      lineStart = sink.length;
    }
    if (count > 9) sink.integer(count);
    else if (count > 1) sink.byte(48 + count);
    if (prefix !== 0) sink.byte(prefix);
    sink.byte(tag);
  };
  const [dead, live, rowEnd, endMark, firstPrefix] = [...(rule.states > 2 ? '.A$!p' : 'bo$!p')].map((tag) =>
    tag.charCodeAt(0),
  );
  // Runs count from the corner of the cells' bounds, and the body may start before it.
  const firstColumn = Number(x - (pattern.bounds ?? rect).x);
  let column = firstColumn;
  let row = Number(y - (pattern.bounds ?? rect).y);
  forEachRun(pattern, (runX, runY, length, state) => {
    if (runY > row) {
      writeItem(runY - row, rowEnd);
      row = runY;
      column = firstColumn;
    }
    if (runX > column) writeItem(runX - column, dead);
    if (state <= LETTERS_A_PREFIX) writeItem(length, live + state - 1);
    else
      writeItem(
        length,
        live + ((state - 1) % LETTERS_A_PREFIX),
        firstPrefix + Math.floor((state - 1) / LETTERS_A_PREFIX) - 1,
      );
    column = runX + length;
  });
  writeItem(1, endMark);
  sink.byte(10);
}

/** Runs of cells, `bo$2bo$3o!`, under a header that may be missing. */
export const rle: Format = {
  recognise,
  claimsAbove,
  isInline: true,
  endsInComments: true,
  parse,
  writers: { rle: write },
};
