/** What follows a pattern. */
import { LIMITS } from '../../limits.ts';
import type { AnyFormat } from '../format.ts';
import { readHashLine } from '../reading/directives.ts';
import type { Notes } from '../reading/notes.ts';
import { RLE_ROW_END, SCRIPT } from '../reading/prose.ts';
import { SOFT_BREAK, type Source } from '../reading/source.ts';
import { ruleInComment } from '../reading/stated-rule.ts';
import type { Paste } from './markup.ts';

/** The start of another pattern, or cells that a stray "!" or a line of prose has cut off. */
const MORE_CELLS =
  /^(?:x *= *\d|#Life\s?1|\[M2\]|[.O*]{2,}$|[\dbo$]+!|[\dbo$]*\d[bo$]+$)|\bx[spq]\d{1,40}_|\bx = \d{1,40}, y = /;
/** A rule file that stood between two patterns has left a blank line for each of its own. */
const MOST_BLANK_LINES = 8;
const SETTING = /^#(?:CXRLE|[PRGUI])/i;
const CLOSING_MARKUP = /(?:```+|\[\/\w{1,9}\]|<\/\w{1,12}>){1,9}\s{0,9}$/;

/**
 * The text after the pattern as it was pasted, since a script needs its quotes. Undefined if the pattern's last line
 * was itself quoted or escaped, for then the rest is too.
 */
function pastedRest({ source, pasted }: Paste, end: number): string | undefined {
  const { line, column } = source.placeOf(end);
  let lineStart = 0;
  for (let passed = 1; passed < line; passed++) lineStart = pasted.indexOf('\n', lineStart) + 1;
  const before = pasted.slice(lineStart, lineStart + column - 1);
  const isEscaped = source.text.slice(end - column + 1, end).includes(SOFT_BREAK) || /^\s*(?:>|&gt;)/.test(before);
  return before.endsWith('!') && !isEscaped ? pasted.slice(lineStart + column - 1) : undefined;
}

/** Keeps every line after RLE as a comment, and says so if one of them was meant as more than that. */
function readComments(paste: Paste, end: number, notes: Notes): void {
  const { source } = paste;
  const rest = pastedRest(paste, end);
  const tidied = source.text.slice(end, source.end);
  const lineEnd = rest === undefined ? /[\n\r]/ : '\n';
  const asPasted = (rest ?? source.written.slice(end, source.end)).split(lineEnd, LIMITS.commentLines + 2);
  let offset = end;
  let blankLines: number | undefined;
  let isInScript = false;
  let isInAnother = false;
  tidied.split(lineEnd, asPasted.length).forEach((whole, at) => {
    const line = whole.trim();
    const lineStart = offset + whole.search(/\S|$/);
    offset += whole.length + 1;
    // Punctuation straight after the "!" belongs to the sentence or the code that the pattern stood in.
    if (line === '' || (at === 0 && !/[\p{L}\d[]/u.test(line))) {
      if (blankLines !== undefined && asPasted[at].trim() === '') blankLines++;
      return;
    }
    for (let left = Math.min(blankLines ?? 0, MOST_BLANK_LINES); left > 0; left--) notes.addComment('');
    blankLines = 0;
    const isComment = isInScript || /^(?:#(?!Life\s?1)|\[\[)/.test(line);
    if (/\[\[|\]\]/.test(line)) isInScript = line.lastIndexOf('[[') > line.lastIndexOf(']]');
    const [beforeScript] = line.split(' [[ ', 1);
    if (!isComment && (MORE_CELLS.test(beforeScript) || RLE_ROW_END.test(beforeScript))) {
      isInAnother = true;
      notes.omit(source, lineStart, 'More cells or another pattern follow; only the first pattern was read.', 'cells');
    }
    if (/^#(?:CXRLE|[PRGI](?:\s|$))/i.test(line) && !isInAnother) {
      notes.warnAt(source, lineStart, 'A setting after the end of the pattern was ignored.', 'cells');
    }
    if (line.startsWith('#') && !SETTING.test(line) && !isInAnother) readHashLine(source, notes, lineStart);
    else {
      const text = paste.stops.length > 0 ? asPasted[at].replace(CLOSING_MARKUP, '') : asPasted[at];
      notes.addComment(at === 0 || rest === undefined ? text.trim() : text.trimEnd());
    }
  });
}

/** After any other format, only lines marked as comments are comments. */
function readOmissions(source: Source, notes: Notes): void {
  while (source.nextLine()) {
    const { line, lineStart } = source;
    if (/^[.,;)]*$/.test(line) && source.text[lineStart - source.indent - 1] !== '\n') continue;
    if (SCRIPT.test(line) || ruleInComment(line)) notes.addComment(source.writtenLine.trim());
    else if (/^#[CDNO]?\s/.test(line)) readHashLine(source, notes);
    else if (line !== '') {
      notes.omit(source, lineStart, 'The text from here on is not part of the pattern, and was ignored.');
      return;
    }
  }
}

export function readEpilogue(paste: Paste, end: number, notes: Notes, format: AnyFormat): void {
  if (!format.endsInComments) readOmissions(paste.source.from(end), notes);
  else if (paste.source.text.slice(end, paste.source.end).trim() !== '') readComments(paste, end, notes);
}
