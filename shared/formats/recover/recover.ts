/** The one step between what a person gives and a format's `parse`. All that it assumes or leaves out is in the notes. */

import type { AnyFormat } from '../format.ts';
import { readCommentLine } from '../reading/directives.ts';
import type { Notes } from '../reading/notes.ts';
import { SCRIPT } from '../reading/prose.ts';
import type { Source } from '../reading/source.ts';
import { ruleOnLine, takeRuleFromComments, takeRuleFromWords } from '../reading/stated-rule.ts';
import { readEpilogue } from './epilogue.ts';
import { RULE_LINE } from './find-start.ts';
import { readLooseHeader } from './rle-header.ts';
import { type Found, findNext } from './several.ts';

export interface Recovered {
  readonly format: AnyFormat;
  /** The text for the format to parse. */
  readonly source: Source;
  /** Reads the text after the pattern, keeping it as comments or warning that it was left out. */
  readRest(): void;
}

const HEADER_IN_COMMENT = /\by *[=:] *\d+[ ,;]*rule *=/i;

/** Reads comments and settings, and passes over words. Gives the offset of words that may be a damaged header. */
function readPreamble(source: Source, notes: Notes): number | undefined {
  let unreadRule: number | undefined;
  while (source.nextLine()) {
    const { line, lineStart } = source;
    const rule = RULE_LINE.exec(line);
    const bareRule = ruleOnLine(line);
    if (/^[#!]/.test(line)) readCommentLine(source, notes);
    else if (SCRIPT.test(source.writtenLine.trim())) notes.addComment(source.writtenLine.trim());
    else if (rule !== null) notes.setRule(source, rule[1], lineStart + line.lastIndexOf(rule[1]));
    else if (bareRule !== undefined) notes.guessRule(source, bareRule, lineStart);
    else if (line !== '') {
      notes.omit(source, lineStart, 'Text before the pattern was ignored.');
      if (/\brule.?=/i.test(line)) unreadRule ??= lineStart;
      else takeRuleFromWords(source, notes);
    }
  }
  return unreadRule;
}

/** Before the default rule is used, looks for signs that the text meant another. */
function checkDefaultRule(source: Source, notes: Notes, unreadRule: number | undefined): void {
  if (unreadRule !== undefined) {
    throw source.error(unreadRule, 'This line gives a rule but is no header. Write it as x = 3, y = 3, rule = B3/S23.');
  }
  if (notes.comments.some((comment) => HEADER_IN_COMMENT.test(comment))) {
    notes.warn(
      'A comment holds what looks like a header, and its rule was not used. If it is one, give it its own line.',
      'cells',
    );
  }
}

/** Reads what stands before a pattern. In text within text, any further pattern is only warned of. */
export function recover(found: Found, notes: Notes, isInner: boolean): Recovered {
  const { paste, start, from, stop, ruleWords } = found;
  const whole = paste.source;
  const words = whole.from(ruleWords ?? whole.end);
  if (words.nextLine()) takeRuleFromWords(words, notes);
  const unreadRule = readPreamble(whole.from(from, start.offset), notes);
  // The cells' states depend on the rule, so it is looked for before them as well as after.
  takeRuleFromComments(whole, notes);
  const source = whole.from(start.offset, paste.stops[stop]);
  if (start.hasLooseHeader) source.resumeAt(readLooseHeader(source, notes, start.offset));
  if (start.mayBeTitle)
    notes.warnAt(source, start.offset, 'This line was read as cells. If it is a title, put # before it.');
  const readRest = (): void => {
    if (notes.rule === undefined && !notes.isOverridden) checkDefaultRule(source, notes, unreadRule);
    const end = source.lineEnd + 1;
    const next = isInner ? undefined : findNext(found, end);
    notes.isFollowed = next !== undefined;
    readEpilogue({ ...paste, source: whole.from(0, next?.from) }, end, notes, start.format);
    takeRuleFromComments(whole, notes);
    if (whole.text.slice(from, next?.from).includes('\ufffd'))
      notes.warn('Some characters in the comments are not UTF-8, and were replaced.', 'comments');
  };
  return { format: start.format, source, readRest };
}
