/** Finds the patterns of a text, and tells which of the lines between two of them are whose. */
import { limitError, orRefusal } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { Notes } from '../reading/notes.ts';
import { Source } from '../reading/source.ts';
import { lastRuleAmongWords, ruleInComment } from '../reading/stated-rule.ts';
import { findLaterStart, findStart, RULE_LINE, type Start } from './find-start.ts';
import { type Paste, tidyPaste } from './markup.ts';

export interface Found {
  readonly paste: Paste;
  readonly start: Start;
  /** Where its own text starts, with the comments above it. */
  readonly from: number;
  /** Which of the paste's stops is the first after its start. */
  readonly stop: number;
  /** The offset of the nearest words before `from` that name a rule. */
  readonly ruleWords?: number;
  /** Which it is, if it is one of the patterns in a pair of brackets, and where it starts. */
  readonly item?: { readonly index: number; readonly offset: number };
}

/** What only the head of a file has. */
const FILE_HEAD = /^(?:#N |#CXRLE|!Name:)/i;
const SCRIPT_LINE = /^(?:#.*)?\[\[(?: |$)/;
/** The "!" that ends RLE, or a comment or a script that may hold one. */
const RLE_END = /!|[#[].*/g;
/** Each pattern on a line costs a walk over the rest of it. */
const LONGEST_SHARED_LINE = 2000;
/** No file of these formats runs on into another. */
const NEXT_FILE = /\n *(?:\[M2\]|#Life 1|#MCell|!Name:)/i;

function foundAt(paste: Paste, start: Start, from: number, stop: number): Found {
  while (paste.stops[stop] <= start.offset) stop++;
  return { paste, start, from, stop };
}

export function findFirst(text: string): Found {
  for (const paste of tidyPaste(text)) {
    const start = findStart(paste.source);
    if (start !== undefined) return foundAt(paste, start, 0, 0);
  }
  throw new Source(text).error(
    0,
    'There is no pattern in this text. Give RLE (such as bo$2bo$3o!), rows of cells, a list of coordinates, macrocell or an apgcode.',
    'no-pattern',
  );
}

/**
 * The pattern that follows one whose cells end at an offset. Comments go with the pattern below them, unless words
 * come between, or they stand directly under the one above and are set off from the one below. A script that stands
 * directly under a pattern is that pattern's, unless it has one above it already.
 */
export function findNext({ paste, start: previous, from, stop }: Found, end: number): Found | undefined {
  const source = paste.source.from(end);
  const hasScript = source.text.slice(from, previous.offset).includes('[[');
  const linesAbove: number[] = [];
  let cut: number | undefined;
  let isCutFinal = false;
  /** Whether no blank line, markup or words have come since the cells. */
  let isAttached = true;
  let isInScript = false;
  while (linesAbove.length <= LIMITS.commentLines && source.nextLine()) {
    const { line, lineStart } = source;
    /** The rest of the line on which the cells end. */
    const isLastLine = lineStart - source.indent === end && !/[\n\r]/.test(source.text[end - 1]);
    if (isAttached && ((line === '' && !isLastLine) || paste.stops[stop] < lineStart)) {
      isAttached = false;
      if (!isCutFinal) cut = undefined;
    }
    if (line === '') continue;

    const wasInScript: boolean = isInScript;
    const mayStart =
      !isInScript &&
      !line.includes(' [[ ') &&
      !(isLastLine && (lineStart === end || line.length > LONGEST_SHARED_LINE));
    const start = mayStart ? findLaterStart(source, previous, linesAbove, isAttached && cut === undefined) : undefined;
    if (start !== undefined) return foundAt(paste, start, Math.min(cut ?? lineStart, start.offset), stop);
    linesAbove.push(lineStart);
    if (/\[\[|\]\]/.test(line)) isInScript = line.lastIndexOf('[[') > line.lastIndexOf(']]');
    if (isCutFinal || isLastLine || wasInScript) continue;

    const isScript = SCRIPT_LINE.test(line);
    const isRule = RULE_LINE.test(line) || ruleInComment(line) !== undefined;
    if (FILE_HEAD.test(line) || (isRule && !isAttached)) {
      cut = isAttached ? lineStart : (cut ?? lineStart);
      isCutFinal = true;
    } else if (!isScript && !isRule && !/^[#!]/.test(line)) {
      isAttached = false;
      cut = undefined;
    } else if (!isScript || !isAttached || hasScript) cut ??= lineStart;
  }
  return undefined;
}

/** Finds where a pattern's cells end, even if they are damaged, and the offsets of the patterns in its brackets. */
function pass({ paste, start, stop }: Found, nextFile: number): { end: number; items: number[] } {
  const { offset, format } = start;
  const text = paste.source.text.slice(offset, paste.stops[stop]);
  if (format.endsInComments) {
    for (const { 0: mark, index } of text.matchAll(RLE_END))
      if (mark === '!') return { end: offset + index + 1, items: [] };
    return { end: offset + text.length, items: [] };
  }
  // With a text of its own, a pattern costs no more for the patterns around it.
  const length = Math.min(text.length, nextFile - offset);
  const source = new Source(text.slice(0, length), 0, length, paste.source.written.slice(offset, offset + length));
  const notes = new Notes({});
  orRefusal(() => format.parse(source, notes));
  return { end: offset + Math.max(1, source.lineEnd + 1), items: notes.items.map((item) => offset + item) };
}

/** A pattern and all those after it. Each is given before its cells are looked at. */
export function* patternsFrom(first: Found): Generator<Found> {
  const whole = first.paste.source;
  let count = 0;
  let nextFile = 0;
  let ruleWords: number | undefined;
  for (let found: Found | undefined = first; found !== undefined; ) {
    yield { ...found, ruleWords };
    const { offset: start } = found.start;
    if (nextFile <= start) nextFile = start + (whole.text.slice(start).search(NEXT_FILE) + 1 || Infinity);
    const { end, items } = pass(found, nextFile);
    count += items.length || 1;
    if (count > LIMITS.patterns) {
      throw limitError(`The text is past the limit of ${LIMITS.patterns.toLocaleString('en')} patterns. Split it.`);
    }
    for (const [index, offset] of items.entries())
      if (index > 0) yield { ...found, ruleWords, item: { index, offset } };
    const above = whole.from(found.from, start);
    found = findNext(found, end);
    ruleWords = found && (lastRuleAmongWords(whole.from(end, found.from)) ?? lastRuleAmongWords(above) ?? ruleWords);
  }
}
