import fc from 'fast-check';
import { expect } from 'vitest';
import { createUniverse } from '../../../shared/engine/create-universe.ts';
import { ENGINE_NAMES } from '../../../shared/engine/universe.ts';
import { fromCells, toCells } from '../../../shared/pattern/cell-list.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import * as drawn from './drawn-rules.ts';
import { naiveSteps } from './further-oracles.ts';

export const RUNS = Number(process.env.ENGINE_RUNS ?? 12);

/** Runs soups on every engine, from an even or an odd generation, and compares them with the oracle after each step. */
export function holdToOracle(rules, oracle, grids, numRuns, steps = [1, 2, 8]) {
  const cases = rules.chain((rule) => fc.tuple(fc.constant(rule), drawn.soups(rule.states, 14)));
  const property = fc.property(cases, fc.constantFrom(...grids), fc.nat(1), ([description, soup], grid, start) => {
    const { rule, topology } = parseRule(description.text + grid, { ruleFile: description.file, annotations: 'keep' });
    const world = { pattern: fromCells(soup), rule, topology, generation: BigInt(start) };
    const universes = [undefined, ...ENGINE_NAMES].map((engine) => createUniverse(world, { engine }));
    const next = oracle(description);
    let cells = soup;
    for (const by of description.text.startsWith('R') && rule.range > 1 ? [1, 2] : steps) {
      cells = naiveSteps(cells, next, rule.range, topology, Number(universes[0].generation), by);
      for (const universe of universes) {
        universe.advance(BigInt(by));
        expect(toCells(universe.snapshot().pattern).join(' ')).toBe(cells.join(' '));
      }
    }
    for (const universe of universes) universe.dispose();
  });
  fc.assert(property, { seed: 5, numRuns, endOnFailure: true });
}
