// Reading a seed on the page, where the board and the files that came with it can tell what its text leaves out.

import { LifeError, orRefusal } from '../../shared/errors.ts';
import type { PatternFile } from '../../shared/formats/pattern-file.ts';
import { type OpenedFields, readSeed } from '../../shared/requests/seed.ts';
import { formatRule } from '../../shared/rules/parse.ts';
import type { Rule } from '../../shared/rules/rule.ts';
import { messageOf } from '../errors.ts';
import type { Session } from './session.ts';

export interface RuleFile {
  /** The name of the file, which need not be that of its rule. */
  readonly name: string;
  readonly text: string;
}

/** A grid of states, such as a CSV file, names no rule. If it has more states than Life, it is taken to be for the board's. */
function readWithStates(session: Session, fields: OpenedFields): PatternFile {
  const { rule, topology } = session.world;
  const plain = orRefusal(() => readSeed(fields));
  // Under Life, any two numbers are read as dead and alive, with a warning.
  const isDoubtful = plain instanceof LifeError || (plain.warnings.length > 0 && plain.world.rule.states === 2);
  const guesses = rule.states > 2 && isDoubtful ? new Set([formatRule(rule, topology), rule.name]) : [];
  for (const name of guesses) {
    const file = orRefusal(() => readSeed({ ...fields, usualRule: { name } }));
    if (file instanceof LifeError || file.world.pattern.highestState <= 1) continue;
    const warning = `It names no rule and has more than two states, so it was read under the board's, ${name}.`;
    return { ...file, warnings: [warning, ...file.warnings] };
  }
  if (plain instanceof LifeError) throw plain;
  return plain;
}

/** Reads a seed with the rule files that came with it, and has a warning for each of them that it does not use. */
export function readOnBoard(session: Session, given: OpenedFields, ruleFiles: readonly RuleFile[] = []): PatternFile {
  const rules = ruleFiles.map(({ name, text }) => orRefusal(() => session.rememberRuleFile(text, name)));
  const good = rules.filter((rule): rule is Rule => !(rule instanceof LifeError));
  const fields = { ...given, ...session.ruleOptions };
  const file = orRefusal(() =>
    good.length === 1 ? readSeed({ ...fields, usualRule: good[0] }) : readWithStates(session, fields),
  );
  const refusals = rules.flatMap((rule, at) =>
    rule instanceof LifeError ? `${ruleFiles[at].name} was refused. ${messageOf(rule)}` : [],
  );
  if (file instanceof LifeError) {
    throw file.remedy === 'supply-rule-file' && refusals.length > 0
      ? new LifeError(file.code, refusals.join(' '))
      : file;
  }
  const used = file.world.rule;
  const unused = rules.flatMap((rule, at) =>
    rule instanceof LifeError || rule.identity === used.identity
      ? []
      : `${ruleFiles[at].name} was not used, as the pattern runs under ${used.name}.`,
  );
  return { ...file, warnings: [...refusals, ...unused, ...file.warnings] };
}
