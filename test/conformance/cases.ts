import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { evolve } from '../../shared/engine/create-universe.ts';
import { LifeError } from '../../shared/errors.ts';
import { fromCells } from '../../shared/library/algebra.ts';
import { toCells } from '../../shared/pattern/cell-list.ts';
import { moveTo } from '../../shared/pattern/geometry.ts';
import { readSeed } from '../../shared/requests/seed.ts';
import { formatRule } from '../../shared/rules/parse.ts';
import { REFERENCE } from './reference.ts';
import { type Outcome, Tally } from './tally.ts';

function checkCase(expected): void {
  let file: ReturnType<typeof readSeed>;
  try {
    // The cases give a History pattern's live cells.
    file = readSeed({ seed: expected.input, annotations: 'drop' });
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    if (expected.orRefused || (expected.refused !== undefined && error.message.includes(expected.refused))) return;
    throw error;
  }
  assert.equal(expected.refused, undefined, 'it was read');
  const { pattern, rule, topology, generation } = file.world;
  assert.deepEqual(
    [
      formatRule(rule, topology),
      toCells(expected.anywhere ? moveTo(pattern, 0n, 0n) : pattern),
      `${generation}`,
      file.warnings.length > 0,
    ],
    [expected.rule, expected.cells, expected.generation ?? '0', expected.warning ?? false],
  );
}

const shapeOf = (pattern) => toCells(moveTo(pattern, 0n, 0n));

/** Cells after some generations, against LifeViewer's result. */
function checkRun({ input, generations, cells, canonical = undefined }): void {
  const { world, warnings } = readSeed({ seed: input });
  assert.deepEqual([shapeOf(evolve(world, BigInt(generations)).pattern), warnings], [shapeOf(fromCells(cells)), []]);
  if (canonical !== undefined) assert.equal(world.rule.name, canonical);
}

function checkReading({ input, ruleFile, withRule, generations = 0, ...expected }): void {
  let file: ReturnType<typeof readSeed>;
  try {
    file = readSeed({ seed: input, ruleFile, rule: withRule });
  } catch (error) {
    if (error instanceof LifeError && expected.orRefused) return;
    throw error;
  }
  const { world, warnings } = file;
  if (expected.rule !== undefined) assert.equal(world.rule.name, expected.rule);
  if (expected.warning || expected.eitherWithWarning) assert.notDeepEqual(warnings, []);
  if (expected.eitherWithWarning) return;
  assert.deepEqual(shapeOf(evolve(world, BigInt(generations)).pattern), shapeOf(fromCells(expected.cells)));
}

/** Small inputs with their right results, through the entry that the API, the CLI and the page use. */
export function checkCases(): Outcome {
  const tally = new Tally();
  const checks = {
    'pattern-cases.json': checkCase,
    'grid-cases.json': checkCase,
    'script-cases.json': checkRun,
    'reading-cases.json': checkReading,
    'lattice-cases.json': checkRun,
  };
  for (const [name, check] of Object.entries(checks)) {
    for (const expected of JSON.parse(readFileSync(join(REFERENCE, name), 'utf8'))) {
      tally.check(expected.name ?? expected.rule, () => check(expected));
    }
  }
  return tally;
}
