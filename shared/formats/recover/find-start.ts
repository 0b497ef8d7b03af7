/** Finds where a pattern starts in a text, and tells its format from its content. */
import { LifeError, orRefusal } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { AnyFormat, Certainty } from '../format.ts';
import { FORMATS } from '../formats.ts';
import { apgcode } from '../others/apgcode.ts';
import { isProse, RLE_ROW_END, SCRIPT } from '../reading/prose.ts';
import type { Source } from '../reading/source.ts';
import { ruleOnLine } from '../reading/stated-rule.ts';
import { isExactHeader, rle } from '../rle/rle.ts';
import { json } from '../tables/json.ts';
import { isDoubtful } from '../tables/line-kinds.ts';
import { textRows } from '../tables/text-rows.ts';
import { findHeader } from './rle-header.ts';

export interface Start {
  readonly format: AnyFormat;
  readonly certainty: Certainty;
  readonly offset: number;
  readonly hasLooseHeader?: boolean;
  readonly mayBeTitle?: boolean;
}

const INLINE_FORMATS: readonly AnyFormat[] = FORMATS.filter(({ isInline }) => isInline);
const PLAIN_COMMENT = /^(?:!|#[CDNO](?: |$))/;
/** `rule = B36/S23` on a line of its own. */
export const RULE_LINE = /^rule\s?[=:,;] *(\S*[^\s,;])[,;]*$/i;
/** Where a pattern may start within a sentence: at an apgcode, at a bracket, or after a colon. */
const OPENINGS: readonly RegExp[] = [/\b[a-z]{2}\d*_/i, /(?<=[\s:])[[{(]/, /(?<=: )[\dbo]+!$/];
/** Once a likely start is found and the titles are past, only a line with one of these can be a sure start. */
const LINES_OF_TITLES = 4;
const MAY_BE_SURE = /[=#[{$!]/;
/** RLE is wrapped at about 70 characters, so a shorter line is rarely the start of a row. */
const SHORTEST_WRAPPED = 20;
/** A line that may start a pattern after another. */
const MAY_FOLLOW = /[=#[$!_]|hashsoup|^[.O*]+$|^P1/;
/** Two rows of plaintext, which dots or a ruled line alone are not. */
const PLAINTEXT = /^(?=.*[O*])(?=.*[.O])[.O*]+(?:,|$)/;
/** Cells, even if they are damaged. */
const UNDER_HEADER = /^\S*[$!]|^[\d.A-Xbop-y]+$/;
const ENDED_CELLS = /^(?:[\d.A-Xbo$]|[p-y][A-X])+(?:!|$)/;

function recognise(source: Source, formats: readonly AnyFormat[]): Start | undefined {
  for (const format of formats) {
    const certainty = format.recognise(source);
    if (certainty !== undefined) return { format, certainty, offset: source.lineStart };
  }
  return undefined;
}

function findInSentence(source: Source): Start | undefined {
  const { line, lineStart } = source;
  const rowEnd = line.search(RLE_ROW_END);
  const columns = [...OPENINGS.map((opening) => line.search(opening)), line.lastIndexOf(' ', rowEnd) + 1];
  for (const column of columns.filter((each) => each > 0).sort((a, b) => a - b)) {
    const words = line.slice(0, column);
    if (!isProse(words) || !/[a-z]{2}|:/.test(words)) continue;
    const rest = source.from(lineStart + column);
    rest.nextLine();
    const start = recognise(rest, INLINE_FORMATS);
    if (start !== undefined) return { ...start, certainty: 'likely' };
  }
  return undefined;
}

function findInLine(source: Source): Start | undefined {
  const { line } = source;
  if (isExactHeader(line)) return { format: rle, certainty: 'sure', offset: source.lineStart };
  if (SCRIPT.test(source.writtenLine.trim()) || RULE_LINE.test(line) || ruleOnLine(line)) return undefined;
  const start = recognise(source, FORMATS);
  if (start?.certainty === 'sure' || line.startsWith('#')) return start;
  const header = findHeader(source);
  if (header !== undefined) return { format: rle, certainty: 'sure', offset: header, hasLooseHeader: true };
  return findInSentence(source) ?? start;
}

function lineAt(source: Source, offset: number): string {
  return source.text.slice(offset, source.endOfLine(offset)).trimEnd();
}

/** Moves a pattern's start up over the lines above it that belong to its format. The lines are given from the top. */
function extend(start: Start, whole: Source, linesAbove: readonly number[]): Start {
  const { format } = start;
  if (format.claimsAbove === undefined || start.hasLooseHeader || isExactHeader(lineAt(whole, start.offset)))
    return start;
  let { offset } = start;
  for (const above of linesAbove.toReversed()) {
    const line = lineAt(whole, above);
    if (format.claimsAbove(line) && !ruleOnLine(line)) offset = above;
    else if (!/^[#!]|^\d+$/.test(line)) break;
  }
  const first = lineAt(whole, offset);
  const mayBeTitle = format === rle && offset < start.offset && first.length < SHORTEST_WRAPPED && !first.includes('$');
  return { ...start, offset, mayBeTitle };
}

/** The first sure start, or else the first likely one. */
export function findStart(whole: Source): Start | undefined {
  const source = whole.from(0);
  const linesAbove: number[] = [];
  let likely: Start | undefined;
  for (let searched = 0; searched < LIMITS.searchedLines && source.nextLine(); ) {
    if (source.lineStart === source.lineEnd || PLAIN_COMMENT.test(source.line)) continue;
    const isSearched = likely === undefined || searched < LINES_OF_TITLES || MAY_BE_SURE.test(source.line);
    const start = isSearched ? findInLine(source) : undefined;
    if (start !== undefined && (start.certainty === 'sure' || likely === undefined)) {
      const extended = start.offset === source.lineStart ? extend(start, whole, linesAbove) : start;
      if (start.certainty === 'sure') return extended;
      likely = extended;
    }
    searched++;
    linesAbove.push(source.lineStart);
  }
  if (likely !== undefined) return likely;
  if (linesAbove.length === LIMITS.searchedLines && source.nextLine()) {
    const limit = LIMITS.searchedLines.toLocaleString('en');
    const message = `No pattern starts within the limit of ${limit} lines. Take out the text before the pattern.`;
    throw source.error(source.lineStart, message, 'limit-exceeded');
  }
  // Rows that all look like comments or ruled lines are cells only when nothing else is.
  const offset = linesAbove.find((above) => isDoubtful(lineAt(whole, above)));
  return offset === undefined ? undefined : { format: textRows, certainty: 'likely', offset };
}

const hasHeader = ({ hasLooseHeader, offset }: Start, source: Source): boolean =>
  hasLooseHeader || isExactHeader(lineAt(source, offset));

/** Whether a start is a pattern's even among words that tell of patterns, where numbers, brackets and codes are common. */
export function isPlainlyPattern(start: Start, whole: Source): boolean {
  const { format, certainty, offset } = start;
  const source = whole.from(offset);
  source.nextLine();
  const { line } = source;
  if (format === textRows)
    return PLAINTEXT.test([line, ...source.linesBelow(2).filter((row) => !isProse(row))].join(''));
  if (hasHeader(start, whole)) return /rule *=|[$!]/i.test(line) || UNDER_HEADER.test(source.linesBelow(1)[0] ?? '');
  if (format === rle && certainty === 'likely') return RLE_ROW_END.test(line) && ENDED_CELLS.test(line);
  return certainty === 'sure' && format !== json;
}

/**
 * The pattern that the source's current line starts, if any, where another came before it. `isRunOn` says that the line
 * comes straight after that one's cells, so that under a header bare cells are more likely the rest of them.
 */
export function findLaterStart(
  source: Source,
  previous: Start,
  linesAbove: readonly number[],
  isRunOn: boolean,
): Start | undefined {
  const { line, lineStart } = source;
  if (!MAY_FOLLOW.test(line) || PLAIN_COMMENT.test(line)) return undefined;
  const start = orRefusal(() => findInLine(source));
  if (start === undefined || start instanceof LifeError) return undefined;
  if (
    isRunOn &&
    start.offset === lineStart &&
    start.format === rle &&
    !hasHeader(start, source) &&
    hasHeader(previous, source)
  )
    return undefined;
  const isNextOfList = start.format === apgcode && previous.format === apgcode;
  if (!isNextOfList && !isPlainlyPattern(start, source)) return undefined;
  return start.offset === lineStart ? extend(start, source, linesAbove) : start;
}
