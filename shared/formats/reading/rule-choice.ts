// Which rule a pattern runs under, given the one that it names, the caller's, and any rule file.

import { LifeError } from '../../errors.ts';
import type { RuleOptions } from '../../rules/options.ts';
import { type ParsedRule, parseRule, ruleFileName } from '../../rules/parse.ts';
import type { ReadOptions } from '../pattern-file.ts';

const DEFAULT_RULE = 'B3/S23';
const RULE_FILE_START = /^(?:#\|)?[ \t]*@RULE[ \t]+\S/m;
/** Golly reads a rule file only after RLE. After other formats each of its lines starts with this, as a comment. */
export const RULE_FILE_COMMENT = '#| ';

export interface ChoiceOptions extends ReadOptions {
  /** The rule files that came in the pattern's text. Unlike the caller's, they override nothing. */
  readonly attached?: readonly string[];
}

/** A pattern as Lifeleap writes it, and the rule file that follows it if there is one. */
export function splitRuleFile(text: string): { text: string; attached: string[] } {
  const start = text.includes('@RULE') ? text.search(RULE_FILE_START) : -1;
  if (start < 0) return { text, attached: [] };
  const attached = text[start] === '#' ? text.slice(start).replace(/^#\| ?/gm, '') : text.slice(start);
  return { text: text.slice(0, start), attached: [attached] };
}

/** The name for a rule file that has none: the one that is asked for, unless that spells a rule out. */
const nameIn = (rule: string = ''): string | undefined => /^(?![bs]\d)[a-z][\w+-]*(?=:|$)/i.exec(rule.trim())?.[0];

function withWarning(parsed: ParsedRule, warning: string): ParsedRule {
  return { ...parsed, warnings: [...parsed.warnings, warning] };
}

/** Reads the file's own rule, if it can. Even when it is overridden, it tells what the file's states mean. */
function annotationOf(own: string, options: RuleOptions): ParsedRule['annotated'] {
  try {
    return /history|super/i.test(own) ? parseRule(own, { ...options, annotations: 'drop' }).annotated : undefined;
  } catch (error) {
    if (error instanceof LifeError) return undefined;
    throw error;
  }
}

/** Chooses the rule to run a pattern under. `own` is the rule that the pattern's text names. */
export function chooseRule(own: string | undefined, choice: ChoiceOptions): ParsedRule {
  const { rule, attached = [], annotations, findRuleFile, usualRule, nameOfFile = nameIn(rule ?? own) } = choice;
  const [named] = (rule ?? own ?? '').toLowerCase().split(':');
  const ofPost = attached.find((file) => ruleFileName(file).toLowerCase() === named.trim()) ?? attached.at(0);
  const ruleFile = choice.ruleFile ?? ofPost;
  const fileName = ruleFile === undefined ? undefined : ruleFileName(ruleFile, nameOfFile);
  // The caller's file takes the place of the pattern's rule, but not of its grid.
  const override = rule ?? (choice.ruleFile === undefined ? undefined : `${fileName}${/:.*/.exec(own ?? '') ?? ''}`);
  const options = { ruleFile: ruleFile ?? usualRule?.file, nameOfFile, annotations, findRuleFile };
  let chosen = parseRule(override ?? own ?? fileName ?? usualRule?.name ?? DEFAULT_RULE, options);
  if (ruleFile !== undefined && chosen.rule.file === undefined) {
    chosen = withWarning(chosen, `The rule file of ${fileName} was not used, as the rule is ${chosen.rule.name}.`);
  }
  if ((override ?? own) === undefined && attached.length > 1) {
    chosen = withWarning(chosen, `The pattern names no rule, so the first rule file was used, that of ${fileName}.`);
  }

  const hasOwnStates = chosen.annotated !== undefined || chosen.rule.plain !== undefined;
  const annotated =
    own === undefined || override === undefined || hasOwnStates ? undefined : annotationOf(own, options);
  if (annotated === undefined) return chosen;
  const warning = `The odd states of ${annotated.name} were read as live cells, and its marks dropped.`;
  return withWarning({ ...chosen, annotated }, warning);
}
