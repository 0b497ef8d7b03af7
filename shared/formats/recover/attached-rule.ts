/** Finds the rule files in a post, where each may come before a pattern or after it, with words on either side. */
import { pollBudget } from '../../budget.ts';
import { LifeError, orRefusal } from '../../errors.ts';
import { RLE_ROW_END } from '../reading/prose.ts';
import { splitRuleFile } from '../reading/rule-choice.ts';
import { findFirst } from './several.ts';

const START = /^(?:(?! *[#!]).{0,200}(?:\[code\]|<pre>|<code>|```))?[ \t]*(?=@RULE[ \t]+\S)/m;
const CLOSING_MARKUP = /\[\/code\]|<\/(?:pre|code)>|```/;
const ANY_MARKUP = /\[\/?code\]|<\/?(?:pre|code)>|```/g;
const PATTERN_START = /^x\s?=\s?\d|^\[M2\]|^[\dbo.A-X]+!|^!Name:|^(?=.*[O*])(?=.*[.O])[.O*]+$/;
const RLE_END = /[\dbo.A-X$]!/;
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
  let section: 'description' | 'table' | 'icons' | 'other' = 'description';
  let end = start;
  let hasWordsAfter = false;
  const lines = /.+/g;
  lines.lastIndex = start;
  for (const { 0: whole, index } of text.matchAll(lines)) {
    pollBudget();
    const [content] = whole.split('#', 1);
    const closing: number = section === 'description' ? -1 : content.search(CLOSING_MARKUP);
    const line: string = (closing < 0 ? content : content.slice(0, closing)).trim();
    const isHeading = /^@[A-Z]+\b/.test(line);
    if (/^@(?:TABLE|TREE)\b/.test(line)) section = 'table';
    else if (section !== 'description' && /^@RULE\b/.test(line)) return end;
    else if (section !== 'description' && isHeading) section = /^@ICONS\b/.test(line) ? 'icons' : 'other';
    if (line !== '' && section !== 'description') {
      const isKnown = isHeading || (section === 'table' && isOfTable(line, variables));
      const isIcon = section === 'icons' && /^["A-Z.]/.test(line) && !/[$!]/.test(line.replace(/".*"/, ''));
      if (!isKnown && !isIcon && (PATTERN_START.test(line) || RLE_ROW_END.test(line))) return end;
      hasWordsAfter = !isKnown && section === 'table';
      if (!hasWordsAfter) end = index + (closing < 0 ? whole.length : closing);
    }
    if (closing >= 0) return end;
  }
  return hasWordsAfter ? end : text.length;
}

/** A text without the rule files that were in it, and those files. */
export interface Post {
  readonly text: string;
  readonly attached: readonly string[];
}

function splitPost(whole: string): Post {
  const kept: string[] = [];
  const attached: string[] = [];
  let rest = whole;
  for (let opening = START.exec(rest); opening !== null; opening = START.exec(rest)) {
    const start = opening.index + opening[0].length;
    const end = findEnd(rest, start);
    attached.push(rest.slice(start, end));
    // A pattern that is still to come keeps the numbers of its lines, for errors.
    kept.push(rest.slice(0, start), rest.slice(start, end).replace(/[^\r\n]/g, ''));
    rest = rest.slice(end);
  }
  if (attached.length === 0) return splitRuleFile(whole);
  if (RLE_END.test(kept.join('')) && !RLE_END.test(rest)) kept.pop();
  return { text: kept.join('') + rest, attached };
}

/** Whether a text has a rule file, and at most words beside it. */
export function isRuleFileAlone(whole: string): boolean {
  const { text, attached } = splitPost(whole);
  return attached.length > 0 && orRefusal(() => findFirst(text)) instanceof LifeError;
}

export function takeRuleFiles(text: string): Post {
  const post = text.includes('@RULE') ? splitPost(text) : { text, attached: [] };
  if (post.attached.length === 0 || post.text.replace(ANY_MARKUP, '').trim() !== '') return post;
  throw new LifeError('no-pattern', 'This is a rule file, with no pattern beside it.', {}, 'supply-rule-file');
}
