// `npm run conformance [SUITE…]`: holds Lifeleap to the reference files in ../shared, and to bgolly.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { describeIfMissing, LIFEVIEWER, type Need } from './reference.ts';
import type { Outcome } from './tally.ts';

interface Suite {
  readonly needs: readonly Need[];
  run(): Promise<Outcome>;
}

const SUITES: Record<string, Suite> = {
  cases: {
    needs: ['pattern-cases.json', 'grid-cases.json', 'script-cases.json', 'reading-cases.json', 'lattice-cases.json'],
    run: async () => (await import('./cases.ts')).checkCases(),
  },
  lifewiki: {
    needs: ['lifewiki/patterns', 'lifewiki/expected.json'],
    run: async () => (await import('./lifewiki.ts')).checkLifeWiki(),
  },
  names: { needs: ['rule-names.json'], run: async () => (await import('./names.ts')).checkNames() },
  rules: { needs: ['bgolly'], run: async () => (await import('./random-rules.ts')).checkRandomRules() },
  families: { needs: ['bgolly'], run: async () => (await import('./random-families.ts')).checkRandomFamilies() },
  collection: {
    needs: ['golly/patterns', 'golly/rules', 'golly/expected.json', 'rule-cases.json'],
    run: async () => (await import('./collection.ts')).checkCollection(),
  },
  files: { needs: ['bgolly', 'GOLLY_PATTERNS'], run: async () => (await import('./exchange.ts')).checkExchange() },
  periods: { needs: ['lifewiki/patterns'], run: async () => (await import('./periods.ts')).checkPeriods() },
  syntheses: { needs: ['lifewiki/patterns'], run: async () => (await import('./syntheses.ts')).checkSyntheses() },
  stamps: { needs: ['STAMP_COLLECTION'], run: async () => (await import('./stamps.ts')).checkStamps() },
  forms: {
    needs: ['lifewiki/patterns', 'GOLLY_PATTERNS'],
    run: async () => (await import('./forms.ts')).checkForms(),
  },
  figures: { needs: ['lifewiki/patterns', 'bgolly'], run: async () => (await import('./figures.ts')).checkFigures() },
  soups: { needs: ['soup-cases.json', 'bgolly'], run: async () => (await import('./soups.ts')).checkSoups() },
  search: { needs: [], run: async () => (await import('./soups.ts')).checkFastPath() },
  scripts: { needs: ['LIFEVIEWER'], run: async () => (await import('./script-share.ts')).checkScriptShare() },
};
const SHOWN_FAILURES = 20;

function refuse(...lines: string[]): never {
  console.error(lines.join('\n'));
  process.exit(1);
}

/** LifeViewer and a recent Golly are no packages and no part of the reference folder, so their suites run only where they are. */
function usualSuites(): string[] {
  const absent = Object.entries({
    scripts: LIFEVIEWER === undefined && 'LIFEVIEWER does not name a checkout of LifeViewer',
    stamps: describeIfMissing('STAMP_COLLECTION') && `it needs ${describeIfMissing('STAMP_COLLECTION')}`,
  }).filter(([, reason]) => reason);
  for (const [name, reason] of absent) console.log(`${name}: not run, because ${reason}`);
  return Object.keys(SUITES).filter((name) => !absent.some(([other]) => other === name));
}

const names = process.argv.length > 2 ? process.argv.slice(2) : usualSuites();
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) refuse(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);

const lacks = (name: string): string[] => SUITES[name].needs.flatMap((need) => describeIfMissing(need) ?? []);
const missing = names.flatMap((name) => lacks(name).map((lack) => `The suite "${name}" needs ${lack}.`));
if (missing.length > 0) {
  const possible = Object.keys(SUITES).filter((name) => lacks(name).length === 0);
  refuse(
    ...missing,
    'No suite was run. "Conformance" in docs/development.md says where the files come from.',
    `This machine can run: npm run conformance ${possible.join(' ')}`,
  );
}

async function runSuite(name: string): Promise<void> {
  const started = performance.now();
  const { passed, failures } = await SUITES[name].run();
  console.log(
    `${name}: ${passed} passed, ${failures.length} failed (${Math.round((performance.now() - started) / 1000)} s)`,
  );
  for (const failure of failures.slice(0, SHOWN_FAILURES)) console.log(`  ${failure}`);
  if (failures.length > 0 || passed === 0) process.exitCode = 1;
}

/** Takes suites from a queue that the other cores take from too, and runs each in a process of its own. */
async function runQueued(queue: Iterable<string>): Promise<void> {
  for (const name of queue) {
    const [status] = await once(
      fork(fileURLToPath(import.meta.url), [name], { execArgv: ['--import', 'tsx'] }),
      'exit',
    );
    if (status === 0) continue;
    console.error(`The suite "${name}" did not pass.`);
    process.exitCode = 1;
  }
}

if (names.length === 1) await runSuite(names[0]);
else {
  const queue = names.values();
  await Promise.all(Array.from({ length: availableParallelism() }, () => runQueued(queue)));
}
