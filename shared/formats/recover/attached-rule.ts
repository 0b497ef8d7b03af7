/** Finds a rule file in a post, where it may come before the pattern or after it, with words on either side. */
import { pollBudget } from '../../budget.ts';
import { LifeError } from '../../errors.ts';
import { RLE_ROW_END } from '../reading/prose.ts';
import { splitRuleFile } from '../reading/rule-choice.ts';

const START = /^(?:(?! *[#!]).{0,200}(?:\[code\]|<pre>|<code>|```))?[ \t]*(?=@RULE[ \t]+\S)/m;
const CLOSING_MARKUP = /\[\/code\]|<\/(?:pre|code)>|```/;
const ANY_MARKUP = /\[\/?code\]|<\/?(?:pre|code)>|```/g;
const PATTERN_START = /^x\s?=\s?\d|^\[M2\]|^[\dbo.A-X]+!|^[.O*]*\.[.O*]*O[.O*]*$/;
const SETTING = /^(?:n_states|neighborhood|symmetries|num_\w+)\s*[:=]|^var\s+([^\s=]+)\s*=/i;
/** Entries that are run together, or set apart as no sentence has its words. */
const ENTRIES = /^\d{4}|^\w+(?:,\w+){3}/;

/** A line that is damaged still counts, so that it is refused and not passed over. It adds to `variables`. */
function isOfTable(line: string, variables: Set<string>): boolean {
  const setting = SETTING.exec(line);
  if (setting?.[1] !== undefined) variables.add(setting[1]);
  const words = line.split(/[\s,]+/, 2);
  const isEntry = (word: string): boolean => /^\d+$/.test(word) || variables.has(word);
  return setting !== null || ENTRIES.test(line) || words.every(isEntry);
}

/** Where the rule file that starts at an offset ends. */
function findEnd(text: string, start: number): number {
  const variables = new Set<string>();
  /** Before the first table or tree there is only the rule's description, which may show patterns. */
  let section: 'description' | 'table' | 'other' = 'description';
  let end = start;
  let hasWordsAfter = false;
  const lines = /.+/g;
  lines.lastIndex = start;
  for (const { 0: whole, index } of text.matchAll(lines)) {
    pollBudget();
    const [content] = whole.split('#', 1);
    const closing = section === 'description' ? -1 : content.search(CLOSING_MARKUP);
    const line = (closing < 0 ? content : content.slice(0, closing)).trim();
    const isHeading = /^@[A-Z]+\b/.test(line);
    if (/^@(?:TABLE|TREE)\b/.test(line)) section = 'table';
    else if (isHeading && section !== 'description') section = 'other';
    if (line !== '' && section !== 'description') {
      const isKnown = isHeading || (section === 'table' && isOfTable(line, variables));
      const isIcon = section === 'other' && /^["A-Z.]/.test(line) && !/[$!]/.test(line.replace(/".*"/, ''));
      if (!isKnown && !isIcon && (PATTERN_START.test(line) || RLE_ROW_END.test(line))) return end;
      hasWordsAfter = !isKnown && section === 'table';
      if (!hasWordsAfter) end = index + (closing < 0 ? whole.length : closing);
    }
    if (closing >= 0) return end;
  }
  return hasWordsAfter ? end : text.length;
}

/** A text without the rule file that is in it, and that file if there is one. */
export function takeRuleFile(text: string): [rest: string, attached?: string] {
  const opening = text.includes('@RULE') ? START.exec(text) : null;
  if (opening === null) return splitRuleFile(text);
  const start = opening.index + opening[0].length;
  const end = findEnd(text, start);
  const [before, attached, after] = [text.slice(0, start), text.slice(start, end), text.slice(end)];
  if (`${before}${after}`.replace(ANY_MARKUP, '').trim() === '') {
    throw new LifeError('no-pattern', 'This is a rule file, with no pattern beside it.', {}, 'supply-rule-file');
  }
  // A pattern that is still to come keeps the numbers of its lines, for errors.
  const lineEnds = /[\dbo.A-X$]!/.test(before) ? '' : attached.replace(/[^\r\n]/g, '');
  return [before + lineEnds + after, attached];
}
