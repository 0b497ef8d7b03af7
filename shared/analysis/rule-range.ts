// The least and the greatest Hensel rule of an orbit. Both do as its own rule does in every neighbourhood that occurs,
// and they say no, or yes, to all the others.

import { countBits, LEAF_LEVEL, LEAF_SIDE, leafRow } from '../pattern/tree.ts';
import type { Rule } from '../rules/rule.ts';
import { backgroundAt } from '../rules/rule.ts';
import { readBirthSurvival } from '../rules/table/birth-survival.ts';
import { HENSEL } from '../rules/table/hensel.ts';
import { CENTRE, MOORE, NEIGHBOURHOODS } from '../rules/table/neighbourhood.ts';
import { hasTable, type TableRule } from '../rules/table/table-rule.ts';
import type { Phases } from './phases.ts';
import { isIsotropicOnSquares } from './symmetry.ts';

/** A two-state rule that Hensel's notation can spell. */
export const isHensel = (rule: Rule): rule is TableRule =>
  hasTable(rule) && rule.states === 2 && isIsotropicOnSquares(rule);

/** Which 3 × 3 squares occur in some roots, by table index. Left and right are swapped, which no Hensel rule can tell. */
function neighbourhoodsIn(phases: Phases, roots: readonly number[]): Uint8Array {
  const { store } = phases;
  const seen = new Uint8Array(NEIGHBOURHOODS);
  const done = new Set<number>();

  const scanLeaf = (nw: number, ne: number, sw: number, se: number): void => {
    const { words } = store.leaves;
    const rowAt = (y: number): number =>
      leafRow(words, y < LEAF_SIDE ? nw : sw, y & 15) | (leafRow(words, y < LEAF_SIDE ? ne : se, y & 15) << 16);
    for (let y = 0, above = rowAt(0), middle = rowAt(1); y < LEAF_SIDE; y++) {
      const below = rowAt(y + 2);
      for (let x = 0; x < LEAF_SIDE && (above | middle | below) >>> x !== 0; x++) {
        seen[(((above >>> x) & 7) << 6) | (((middle >>> x) & 7) << 3) | ((below >>> x) & 7)] = 1;
      }
      above = middle;
      middle = below;
    }
  };

  /** Looks at the 3 × 3 squares whose top-left cell is in `nw`. */
  const scan = (level: number, nw: number, ne: number, sw: number, se: number): void => {
    const block = store.node(level + 1, nw, ne, sw, se);
    if (block === 0 || done.has(block)) return;
    done.add(block);
    if (done.size % 256 === 0) phases.checkBudget();
    if (level === LEAF_LEVEL) {
      scanLeaf(nw, ne, sw, se);
      return;
    }
    const part = (x: number, y: number): number =>
      store.quarter(store.quarter(block, (y & 2) + (x >> 1)), 2 * (y & 1) + (x & 1));
    for (let quarter = 0; quarter < 4; quarter++) {
      const [x, y] = [quarter & 1, quarter >> 1];
      scan(level - 1, part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1));
    }
  };

  for (const root of roots) scan(phases.level, root, 0, 0, 0);
  seen[0] = 1;
  return seen;
}

/** Such as `B3a` or `S8`. */
const conditionOf = (index: number): string =>
  `${index & CENTRE ? 'S' : 'B'}${countBits(index & MOORE.mask)}${HENSEL.letterOf(index)}`;

function spell(conditions: readonly string[]): string {
  const [birth, survival] = ['B', 'S'].map((half) =>
    conditions.flatMap((condition) => (condition[0] === half ? [condition.slice(1)] : [])).join(''),
  );
  return (readBirthSurvival(`B${birth}/S${survival}`, []) as TableRule).name;
}

/** `generation` is that of the first phase. */
export function ruleRange(phases: Phases, rule: TableRule, generation: bigint): { minRule: string; maxRule: string } {
  // B0 decides what the background is, even where no cell meets it.
  const outcomes = new Map<string, number>([[conditionOf(0), rule.table[0]]]);
  for (const background of [0, 1]) {
    const roots = phases.roots.filter((_, phase) => backgroundAt(rule, generation + BigInt(phase)) === background);
    if (roots.length === 0) continue;
    neighbourhoodsIn(phases, roots.flat()).forEach((occurs, held) => {
      // Against a live background a pattern holds the dead cells.
      const index = held ^ (background * (NEIGHBOURHOODS - 1));
      if (occurs) outcomes.set(conditionOf(index), rule.table[index]);
    });
  }
  const all = [...new Set(Array.from(rule.table, (_, index) => conditionOf(index)))];
  return {
    minRule: spell(all.filter((condition) => outcomes.get(condition) === 1)),
    maxRule: spell(all.filter((condition) => outcomes.get(condition) !== 0)),
  };
}
