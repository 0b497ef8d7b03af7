import { LifeError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { readAlternatingRule } from './alternating.ts';
import { AnnotatedRule } from './annotated/annotated-rule.ts';
import { type Annotation, LOOKS } from './annotated/looks.ts';
import { readBuiltInTable } from './files/built-in.ts';
import { missingHeading, nameFromFile } from './files/headings.ts';
import { readRuleFile } from './files/rule-file.ts';
import { formatGridSuffix, readGridSuffix } from './grid-suffix.ts';
import { invalidRule, quote } from './invalid-rule.ts';
import { readMargolusRule } from './margolus/read.ts';
import { ruleNamed } from './names.ts';
import type { RuleOptions } from './options.ts';
import { readRangeRule } from './range/read.ts';
import type { Rule } from './rule.ts';
import { readBirthSurvival } from './table/birth-survival.ts';
import { readMapRule } from './table/map-rule.ts';
import { readWolframRule } from './table/wolfram.ts';
import type { Topology } from './topology.ts';
import { readTriangularRule } from './triangular/read.ts';
import { plainTypography, withoutInvisibles } from './typography.ts';
import { refuseOtherFamilies } from './unsupported.ts';

export interface ParsedRule {
  readonly rule: Rule;
  readonly topology: Topology;
  /** What was assumed or left out. */
  readonly warnings: string[];
  /** For `LifeHistory` and its kin, whose further states only annotate `rule`: the name as written, and their number. */
  readonly annotated?: { readonly name: string; readonly states: number };
}

const RULE_FILE_NAME = /^[ \t\ufeff]*@RULE[ \t]+([^\s:#\p{C}]+)(?=\s|$)/mu;
const LONGEST_FILE_NAME = 255;

/** Each gives undefined for text of another shape. The first that knows the shape reads it, or throws. */
const FAMILY_READERS: readonly ((text: string, warnings: string[]) => Rule | undefined)[] = [
  readMapRule,
  refuseOtherFamilies,
  readMargolusRule,
  readTriangularRule,
  readBirthSurvival,
  readWolframRule,
  readRangeRule,
];

function readSpelling(text: string, warnings: string[]): Rule | undefined {
  const readPart = (part: string): Rule | undefined => readSpelling(part, warnings) ?? readNamed(part, warnings);
  const alternating = readAlternatingRule(text, readPart);
  if (alternating !== undefined) return alternating;
  for (const read of FAMILY_READERS) {
    const rule = read(text, warnings);
    if (rule !== undefined) return rule;
  }
  return undefined;
}

function readNamed(name: string, warnings: string[]): Rule | undefined {
  const spelling = ruleNamed(name, warnings);
  return spelling === undefined ? undefined : readSpelling(spelling, warnings);
}

/** The name on the first line of a rule file, or that of the file itself if it is an old one without headings. */
export function ruleFileName(ruleFile: string, nameOfFile?: string): string {
  const name = missingHeading(ruleFile) ? nameFromFile(nameOfFile) : RULE_FILE_NAME.exec(ruleFile)?.[1];
  if (name !== undefined && name.length <= LONGEST_FILE_NAME) return name;
  const message =
    'At line 1 of the rule file: It must start with @RULE and the name of its rule, ' +
    `of up to ${LONGEST_FILE_NAME} characters with no colon.`;
  throw new LifeError('invalid-rule', message, { field: 'ruleFile', line: 1 });
}

function readTable(name: string): Rule {
  const rule = readBuiltInTable(name);
  if (rule !== undefined) return rule;
  if (/^[bs]?[\d/]/i.test(name)) {
    const advice = 'Write births and survivals, as in B3/S23, or survivals, births and states, as in 345/2/4.';
    throw invalidRule(name, `cannot be read. ${advice}`);
  }
  const message =
    `The rule ${quote(name)} is not a name that Lifeleap knows. Spell the rule out, as in B3/S23. ` +
    'If it is a rule table, its .rule file is needed, and may follow the pattern.';
  throw new LifeError('invalid-rule', message, { field: 'rule' }, 'supply-rule-file');
}

function readName(name: string, options: RuleOptions, warnings: string[]): Pick<ParsedRule, 'rule' | 'annotated'> {
  const { ruleFile, nameOfFile, findRuleFile, annotations } = options;
  if (ruleFile !== undefined && ruleFileName(ruleFile, nameOfFile).toLowerCase() === name.toLowerCase()) {
    return { rule: readRuleFile(ruleFileName(ruleFile, nameOfFile), ruleFile) };
  }
  const ending = /(?<=.)[ _-]?(history|super|investigator)$/i.exec(name);
  const plainName = /^state ?investigator$/i.test(name) ? 'Life' : name.slice(0, ending?.index);
  const spelled = readSpelling(plainName, warnings);
  // Anyone may give a table a name that a rule has, so a file comes first. Golly's folder has one for Life, but runs its own.
  const file = spelled === undefined && !/^life$/i.test(plainName) ? findRuleFile?.(name) : undefined;
  if (file !== undefined) return { rule: readRuleFile(ruleFileName(file, name), file) };
  const rule = spelled ?? readNamed(plainName, warnings);
  if (rule === undefined) return { rule: readTable(name) };
  if (ending === null) return { rule };

  if (rule.states > 2) throw invalidRule(name, `adds ${ending[1]} to a Generations rule. Take it out.`);
  const annotation = (ending[1][0].toUpperCase() + ending[1].slice(1).toLowerCase()) as Annotation;
  if (annotations !== 'drop') return { rule: new AnnotatedRule(rule, annotation) };
  if (annotation === 'Investigator') {
    warnings.push(`The further states of ${name} change who lives, so they were not dropped.`);
    return { rule: new AnnotatedRule(rule, annotation) };
  }
  warnings.push(`${name} was run as ${rule.name}: its odd states are live cells, and its marks are dropped.`);
  return { rule, annotated: { name, states: LOOKS[annotation].length } };
}

/** Reads a rule in any common spelling, with Golly's grid suffix if it has one. */
export function parseRule(written: string, options: RuleOptions = {}): ParsedRule {
  if (written.length > LIMITS.ruleLength)
    throw invalidRule(written, 'is too long to be a rule. Write one such as B3/S23.');
  const text = plainTypography(withoutInvisibles(written)).replace(/\s/g, ' ').trim();
  // A colon after a lone digit is part of a name: `9:43 at Knight`.
  const colon = text.search(/(?<!^\d):|$/);
  const name = text.slice(0, colon).trim();
  if (name === '') throw invalidRule(text, `has no births or survivals. Write one such as B3/S23${text}.`);

  const warnings: string[] = [];
  const named = readName(name, options, warnings);
  const topology = readGridSuffix(text, text.slice(colon + 1), warnings);
  named.rule.checkGrid?.(topology);
  return { ...named, topology, warnings };
}

/** Golly's canonical spelling of a rule and its grid. */
export function formatRule(rule: Rule, topology: Topology): string {
  return rule.name + formatGridSuffix(topology);
}
