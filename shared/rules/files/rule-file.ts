import { checkBudget } from '../../budget.ts';
import { limitError, megabytes } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { Rule } from '../rule.ts';
import { NEIGHBOURHOODS } from '../table/neighbourhood.ts';
import { TableRule } from '../table/table-rule.ts';
import { withoutInvisibles } from '../typography.ts';
import { cellsOf } from './compiled.ts';
import { DiagramRule, type Reason } from './diagram-rule.ts';
import { missingHeading } from './headings.ts';
import { faultAt, readSections, type Section } from './lines.ts';
import { readLooks } from './looks.ts';
import { readTable } from './table.ts';
import { readTree } from './tree.ts';

function compile(name: string, written: string, reason?: Reason): Rule {
  const text = withoutInvisibles(written).replace(/\r\n?/g, '\n');
  const heading = missingHeading(text);
  const whole = heading === undefined ? text : `@RULE ${name}\n${heading}\n${text}`;
  // Line endings and any preamble are normalised, so that copies of a file are equal and can follow a pattern.
  const file = `${whole.slice(whole.search(/^[ \t]*@RULE\b/m)).trim()}\n`;
  const sections = readSections(text, heading);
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
let latest: { readonly name: string; readonly text: string; readonly reason?: Reason; readonly rule: Rule } | undefined;

/** Reads and compiles the text of a Golly `.rule` file, whose `@RULE` line has this name, or of a `.table` or `.tree` file. */
export function readRuleFile(name: string, text: string, reason?: Reason): Rule {
  if (text.length > LIMITS.ruleFileBytes) {
    const message = `The rule file is larger than the limit of ${megabytes(LIMITS.ruleFileBytes)}. Take out its @ICONS.`;
    throw limitError(message, { field: 'ruleFile' });
  }
  if (latest?.text !== text || latest.name !== name || latest.reason !== reason)
    latest = { name, text, reason, rule: compile(name, text, reason) };
  return latest.rule;
}
