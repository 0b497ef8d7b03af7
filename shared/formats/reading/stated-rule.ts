/** A rule that is stated beside the cells, and not in a header or a directive. Those overrule it. */
import type { Notes } from './notes.ts';
import type { Source } from './source.ts';

/** The spellings that nothing but a rule has. A name may be a title, and `12/3/20` a date. */
const SPELLINGS: readonly RegExp[] = [
  /(?=\S*\d)(?:B(?:\d[\da-z-]*)?\/S|S(?:\d[\da-z-]*)?\/B)(?:\d[\da-z-]*)?(?:\/[CG]?\d+[A-Z]{0,2}\b|\/F\d*\/K\d*\/L\d*)?/,
  /(?:g\d+)?(?:r\d+)?b\d[\dac-rt-z-]*s\d[\da-z-]*/,
  /R\d+,C\d+,[\w.,+*#@-]*[\w+*#]/,
  /MAP[\w+/]{86}|(?:M|MS,D|2PCA4,)\d+(?:[,;]\d+){15}/,
];
const ONE_RULE = `(?:${SPELLINGS.map(({ source }) => source).join('|')})`;
const SPELT = `${ONE_RULE}(?:\\|${ONE_RULE})?(?::[PTKCS]\\d[\\d,*+-]*(?<!,))?`;
const ALONE: RegExp = new RegExp(`^\\(?(${SPELT}|b\\d+s|/\\d+/\\d+)\\)?[.:,;]?$`, 'i');
const AMONG_WORDS: RegExp = new RegExp(`(?<![\\w$])${SPELT}(?![\\w$])`, 'gi');
const LABELLED = /^rule(?:string)? ?[:=] *(\S*[\d/]\S*|\w+)$/i;
/** Only so much of a line is searched. */
const LONGEST_LINE = 1000;

/** The rule, if a line is nothing else. */
export const ruleOnLine = (line: string): string | undefined =>
  line.length > LONGEST_LINE ? undefined : ALONE.exec(line)?.[1];

/** The same, where `Rule:` may stand before it. */
export const ruleInComment = (line: string): string | undefined => ruleOnLine(line) ?? LABELLED.exec(line)?.[1];

/** A comment may tell of other rules in passing, so it counts only if it is nothing else. */
export function takeRuleFromComments(source: Source, notes: Notes): void {
  if (notes.rule !== undefined && !notes.isRuleDoubtful) return;
  for (const comment of notes.comments) {
    const line = comment.trim();
    const rule = ruleInComment(line);
    if (rule === undefined) continue;
    notes.guessRule(source, rule, Math.max(0, source.text.indexOf(line)));
    return;
  }
}

const lastRuleIn = (line: string): RegExpExecArray | undefined =>
  [...line.slice(0, LONGEST_LINE).matchAll(AMONG_WORDS)].at(-1);

/** The offset of the last line that is no comment and names a rule. */
export function lastRuleAmongWords(source: Source): number | undefined {
  let offset: number | undefined;
  while (source.nextLine()) if (/^[^#![]/.test(source.line) && lastRuleIn(source.line)) offset = source.lineStart;
  return offset;
}

/** Reads the source's current line, which is words before the pattern. The rule that is nearest to the cells wins. */
export function takeRuleFromWords(source: Source, notes: Notes): void {
  const last = lastRuleIn(source.line);
  if (last === undefined || (/^b3\/?s23$/i.test(last[0]) && notes.rule === undefined)) return;
  const doubt = `The rule ${last[0]} was taken from the words before the pattern. For another, give the pattern a header.`;
  notes.guessRule(source, last[0], source.lineStart + last.index, doubt);
}
