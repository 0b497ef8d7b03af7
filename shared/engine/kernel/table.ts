import { cachedByRule } from '../../rules/rule.ts';
import type { TableRule } from '../../rules/table/table-rule.ts';
import { LIFE } from '../life.generated.ts';
import { type CellLogic, generate } from './generate.ts';
import { generatedKernel, type Kernel } from './kernel.ts';
import { isLife, type RuleCircuit, ruleCircuit, transposedTable } from './rule-circuit.ts';
import { isAlive, nextState } from './states.ts';

/**
 * The kernel of a rule that is built on a table. `logicOf` puts the table's gates among those of a cell's states.
 * `odd` is the rule of odd generations.
 */
export function kernelAround(
  rule: TableRule,
  states: number,
  logicOf: (gates: RuleCircuit) => CellLogic,
  odd: TableRule = rule,
): Kernel {
  const tables = [rule.tableAt(0n), ...(rule.period > 1n || odd !== rule ? [odd.tableAt(1n)] : [])];
  const upright = tables.map((table) => ruleCircuit(table, rule.neighbourhood));
  const transposed = upright.map((gates, at) =>
    gates.transposable ? gates : ruleCircuit(transposedTable(tables[at]), rule.neighbourhood),
  );
  const isExplosive = [0o001, 0o002, 0o003].some((cells) => tables[0][cells] === 1);
  return generatedKernel(
    generate(states, upright.map(logicOf), transposed.map(logicOf)),
    states,
    isExplosive ? 1 : 1 / 4,
  );
}

/** The kernel of two tables that take turns, or of one. */
export function kernelOfTables(rule: TableRule, odd: TableRule): Kernel {
  const logicOf = ({ build, mirrored }: RuleCircuit): CellLogic => ({
    mirrored,
    signals: (circuit, planes) => [isAlive(circuit, planes)],
    next: (circuit, planes, [alive]) => nextState(circuit, rule.states, planes, build(circuit, alive)),
  });
  return kernelAround(rule, rule.states, logicOf, odd);
}

export const tableKernel: (rule: TableRule) => Kernel = cachedByRule((rule: TableRule) =>
  rule.states === 2 && isLife(rule.table) ? generatedKernel(LIFE, 2, 1 / 4) : kernelOfTables(rule, rule),
);
