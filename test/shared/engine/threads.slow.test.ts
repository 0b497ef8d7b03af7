import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { buildSync } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { createUniverse, evolve } from '../../../shared/engine/create-universe.ts';
import { createThreads } from '../../../shared/engine/threads.ts';
import { overlay } from '../../../shared/pattern/algebra.ts';
import { fromCells } from '../../../shared/pattern/cell-list.ts';
import { translate } from '../../../shared/pattern/geometry.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import { temporaryFolder } from '../../support/folders.ts';

const folder = temporaryFolder();
const script = join(folder.path, 'helper.mjs');
buildSync({
  entryPoints: ['infra/cli/threads/engine-worker.ts'],
  outfile: script,
  bundle: true,
  platform: 'node',
  format: 'esm',
});
afterAll(folder.remove);

/** Helpers that are not real never come, and so leave every part to the caller. */
function threadsOf(count, { real }) {
  const ends = [];
  const start = (workerData) =>
    ends.push(
      real &&
        new Promise((resolve, reject) => new Worker(script, { workerData }).on('exit', resolve).on('error', reject)),
    );
  return { threads: createThreads(count, start), count, ends };
}

test.each([
  ['dense', 'B3/S23:T2100,1900', 800],
  ['dense', 'B3/S23', 800],
  ['dense', 'B013/S23:K2001*,1903', 801],
  ['dense', '345/2/4:P1500,1400', 800],
  ['tiles', 'B3/S23', 601],
  ['tiles', 'B3/S23:T1100,1000', 500],
  ['tiles', 'B2/S/C3', 500],
  ['tiles', 'LifeHistory', 800],
  ['dense', 'M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T2102,2000', 801],
])('%s gives the same cells under %s on any number of threads', async (engine, rule, generations) => {
  const side = rule.includes(':') ? undefined : { dense: 2000, tiles: 1500 }[engine];
  const { world } = readSeed({ seed: 1, rule, width: side, height: side, annotations: 'keep' });
  const run = (threads) => evolve(world, BigInt(generations), { engine, threads }).pattern;
  const alone = run();
  for (const [count, real] of [
    [2, true],
    [3, true],
    [7, false],
  ]) {
    const { threads, ends } = threadsOf(count, { real });
    expect(run(threads).equals(alone)).toBe(true);
    expect(ends.length).toBeGreaterThanOrEqual(Math.min(2, count - 1));
    await Promise.all(ends);
  }
});

test('threads share the slabs of a generation that is too long to step at once', async () => {
  // A random MAP rule has the costliest gates. A tall torus that repeats a small one runs as that does.
  const table = createHash('sha512').update('slabs').digest();
  table[0] &= 127;
  const rule = `MAP${table.toString('base64')}`;
  const small = readSeed({ seed: 1, rule: `${rule}:T512,512` }).world;
  const repeat = ({ pattern }) => {
    for (let height = 512n; height < 2n ** 19n; height *= 2n) {
      pattern = overlay(translate(pattern, 0n, -height / 2n), translate(pattern, 0n, height / 2n));
    }
    return pattern;
  };
  const tall = { ...small, ...parseRule(`${rule}:T512,${2 ** 19}`), pattern: repeat(small) };
  const { threads, ends } = threadsOf(3, { real: true });
  const universe = createUniverse(tall, { engine: 'dense', threads });
  universe.advance(1n);
  expect(universe.advance(1n, { milliseconds: 0 })).toBe(false);
  universe.advance(1n);
  expect(universe.snapshot().pattern.equals(repeat(evolve(small, 2n)))).toBe(true);
  universe.dispose();
  expect(await Promise.all(ends)).toEqual([0, 0]);
});

test('a small run starts no thread', () => {
  const { threads, ends } = threadsOf(4, { real: false });
  evolve(readSeed({ seed: 'acorn' }).world, 5206n, { threads });
  evolve(readSeed({ seed: 1, width: 1000, height: 1000 }).world, 10n, { threads });
  expect(ends).toEqual([]);
});

test('a rule table that is looked up starts no thread, in a run for which one that is gates does', () => {
  const started = (rule) => {
    const { threads, ends } = threadsOf(4, { real: false });
    const corners = fromCells([
      [0, 0, 1],
      [2000, 2000, 1],
    ]);
    const universe = createUniverse(
      { ...parseRule(rule), pattern: corners, generation: 0n },
      { engine: 'dense', threads },
    );
    universe.advance(250n);
    universe.dispose();
    return ends.length;
  };
  expect([started('WireWorld'), started('Langtons-Ant')]).toEqual([3, 0]);
});
