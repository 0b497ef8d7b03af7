import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { LifeError } from '../../shared/errors.ts';
import { readPattern } from '../../shared/formats/read.ts';
import { writePattern } from '../../shared/formats/write.ts';
import { readSeed } from '../../shared/index.ts';
import { formatRule } from '../../shared/rules/parse.ts';
import type { World } from '../../shared/world.ts';
import { Golly } from './golly.ts';
import { GOLLY_PATTERNS } from './reference.ts';
import { draw, FAMILIES, GRIDS, soupFile } from './samples.ts';
import { type Outcome, Tally } from './tally.ts';

/** Has Golly read a file and write it as macrocell, which keeps the position. */
function throughGolly(golly: Golly, path: string, { rule }: World): World {
  return readPattern(
    golly.rewrite(path, rule.name.startsWith('B') || rule.name.startsWith('W') ? 'HashLife' : 'Generations', 0, 'mc'),
  ).world;
}

function assertSame(ours: World, theirs: World): void {
  assert.equal(formatRule(ours.rule, ours.topology), formatRule(theirs.rule, theirs.topology));
  assert.equal(ours.generation, theirs.generation);
  assert.deepEqual(ours.pattern.bounds, theirs.pattern.bounds);
  assert.ok(ours.pattern.equals(theirs.pattern), 'the cells differ');
}

function checkWriters(golly: Golly, tally: Tally): void {
  let seed = 0;
  for (const family of ['B/S', 'Hensel', 'B/S Generations']) {
    for (const grids of Object.values(GRIDS)) {
      const [rule, grid] = draw(fc.tuple(FAMILIES[family], grids), seed++);
      const { world } = readPattern(draw(soupFile(rule, grid), seed++).rle);
      for (const format of ['rle', 'mc'] as const) {
        tally.check(`${format} of ${rule.text}${grid.suffix}`, () => {
          const { text } = writePattern(world, format, { name: 'Soup', author: 'Chance', comments: ['A sample'] });
          assertSame(world, throughGolly(golly, golly.save(`ours.${format}`, text), world));
        });
      }
    }
  }
}

/** The suite `collection` runs these. A higher-range rule keeps its name even at range 1. */
const isOfFurtherFamily = ({ rule }: World): boolean => rule.kind !== 'table' || /^R\d/.test(rule.name);

/** Golly knows two isotropic rules of Banks's by name only as tables, so it gets those files with the rule spelled out. */
function withSpelledRule(golly: Golly, path: string, { rule }: World): string {
  const text = readFileSync(path, 'utf8');
  const spelled = text.replace(/(?<=rule = )Banks-I+$/m, rule.name);
  return spelled === text ? path : golly.save('spelled.rle', spelled);
}

function checkCollection(golly: Golly, tally: Tally): void {
  const names = readdirSync(GOLLY_PATTERNS, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.(rle|mc|mcl|lif)(\.gz)?$/.test(name),
  );
  let refused = 0;
  let apart = 0;
  for (const name of names) {
    const path = join(GOLLY_PATTERNS, name);
    let ours: World;
    try {
      ours = readSeed({ seed: readFileSync(path) }).world;
    } catch (error) {
      if (error instanceof LifeError && /unsupported-rule|invalid-rule|invalid-state/.test(error.code)) refused++;
      else tally.failures.push(`${name}: ${(error as Error).message}`);
      continue;
    }
    // bgolly writes no macrocell under B0.
    if (isOfFurtherFamily(ours) || ours.rule.table[0]) apart++;
    else tally.check(name, () => assertSame(ours, throughGolly(golly, withSpelledRule(golly, path, ours), ours)));
  }
  console.log(
    `Of Golly's ${names.length} files, ${refused} are refused for their rule, and ${apart} are read but not compared.`,
  );
}

/** Files that Lifeleap writes as Golly reads them, and Golly's own collection as Lifeleap reads it. */
export function checkExchange(): Outcome {
  const tally = new Tally();
  const golly = new Golly();
  checkWriters(golly, tally);
  checkCollection(golly, tally);
  golly.close();
  return tally;
}
