import { checkBudget } from '../../budget.ts';
import { limitError, megabytes } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { Rule } from '../rule.ts';
import { NEIGHBOURHOODS } from '../table/neighbourhood.ts';
import { TableRule } from '../table/table-rule.ts';
import { withoutInvisibles } from '../typography.ts';
import { cellsOf } from './compiled.ts';
import { DiagramRule, type Reason } from './diagram-rule.ts';
import { ADDED_LINE_END } from './headings.ts';
import { faultAt, readSections, type Section } from './lines.ts';
import { readLooks } from './looks.ts';
import { readTable } from './table.ts';
import { readTree } from './tree.ts';

const ADDED_HEADINGS: RegExp = new RegExp(`^(@RULE \\S+)${ADDED_LINE_END}(@\\w+)${ADDED_LINE_END}`);

function compile(name: string, written: string, reason?: Reason): Rule {
  const text = withoutInvisibles(written).replace(/\r\n?/g, '\n');
  // Line endings and any preamble are normalised, so that copies of a file are equal and can follow a pattern.
  const file = `${text.slice(text.search(/^[ \t]*@RULE\b/m)).trim()}\n`.replace(ADDED_HEADINGS, '$1\n$2\n');
  const sections = readSections(text);
  const [kind, section] = [...sections].find(([kind]) => kind === '@TABLE' || kind === '@TREE') ?? [];
  if (section === undefined) {
    throw faultAt(
      (sections.get('@RULE') as Section).heading,
      'No @TABLE or @TREE follows, so there is nothing to run.',
    );
  }
  const compiled = kind === '@TABLE' ? readTable(section) : readTree(section);
  const { states, neighbourhood } = compiled;
  const ofEmptySpace = compiled.next(cellsOf(0, 0));
  if (ofEmptySpace !== 0) {
    const message = `Empty space turns to state ${ofEmptySpace}. State 0 must stay while all its neighbours are 0.`;
    throw faultAt(section.heading, message);
  }

  const looks = readLooks(states, sections.get('@NAMES'), sections.get('@COLORS'));
  if (states > 2) return new DiagramRule(name, compiled, { file, looks }, reason);
  // Two states make a table like any other, with its fast kernels and all of analysis.
  const table = new Uint8Array(NEIGHBOURHOODS).map((_, index) => {
    checkBudget();
    return compiled.next(cellsOf(index, 1));
  });
  return new TableRule(name, states, table, neighbourhood, { file, looks });
}

/**
 * The last rule is kept, since a request reads its rule more than once, and the next request often has the same one.
 */
let latest: { readonly text: string; readonly reason?: Reason; readonly rule: Rule } | undefined;

/** Reads and compiles the text of a Golly `.rule` file, whose `@RULE` line has this name. */
export function readRuleFile(name: string, text: string, reason?: Reason): Rule {
  if (text.length > LIMITS.ruleFileBytes) {
    const message = `The rule file is larger than the limit of ${megabytes(LIMITS.ruleFileBytes)}. Take out its @ICONS.`;
    throw limitError(message, { field: 'ruleFile' });
  }
  if (latest?.text !== text || latest.reason !== reason) latest = { text, reason, rule: compile(name, text, reason) };
  return latest.rule;
}
