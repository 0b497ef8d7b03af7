// Every name in the reference list, alone and in a file's header, runs as its spelling does, or is refused as that is.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createUniverse, LifeError, readSeed, toCells } from '../../shared/index.ts';
import { parseRule } from '../../shared/rules/parse.ts';
import { REFERENCE } from './reference.ts';
import { type Outcome, Tally } from './tally.ts';

const CELLS = '2ob3obo$o2b2ob2o$3o2bobo$b2ob3o$o2b2o2bo$4ob2o$bo2b4o$2ob2obo!';

/** The rule's name, or the code with which it is refused. */
function reading(rule: string): { name?: string; refusal?: string; warnings: readonly string[] } {
  try {
    const { world, warnings } = readSeed({ seed: `x = 8, y = 8, rule = ${rule}\n${CELLS}` });
    assert.equal(world.rule.name, parseRule(rule).rule.name, 'the header is read as another rule');
    return { name: world.rule.name, warnings };
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    return { refusal: error.code, warnings: [] };
  }
}

/** A block that is larger than any neighbourhood has every count at its corners, and the largest inside. */
function outcomeOf(rule: string): unknown {
  const universe = createUniverse(readSeed({ seed: `${'40o$'.repeat(40)}${CELLS}`, rule }).world);
  universe.advance(8);
  return toCells(universe.snapshot().pattern);
}

export function checkNames(): Outcome {
  const tally = new Tally();
  const names: Record<string, string> = JSON.parse(readFileSync(join(REFERENCE, 'rule-names.json'), 'utf8'));
  for (const [name, spelling] of Object.entries(names)) {
    tally.check(name, () => {
      const [named, spelled] = [name, spelling].map(reading);
      // One spelling in the list is no rule at all, so its name may be refused in any way.
      if (spelled.refusal === 'invalid-rule' && named.refusal !== undefined) return;
      assert.equal(named.refusal, spelled.refusal);
      if (named.name === spelled.name) return;
      // Golly means another rule by it, or spells the same rule in another way.
      if (named.warnings.some((warning) => warning.includes(`give the rule ${spelling}.`))) return;
      assert.deepEqual(outcomeOf(name), outcomeOf(spelling));
    });
  }
  return tally;
}
