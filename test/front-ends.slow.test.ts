// The route, the command and the library are three ways to one operation. Each case here goes all three ways.

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LifeError, perform } from '../shared/index.ts';
import { endpointsOf, loadOperations } from '../shared/operations/list.ts';
import { naiveCells, scriptedFiles, textOf } from './shared/script/drawn-pastes.ts';
import { useServedBuild } from './support/served-build.ts';
import { boardWith } from './web/tab.ts';

const served = useServedBuild();

// Each way gives the answer's bytes as text, or the code and the field of a refusal.
const answered = (body) => Buffer.from(body).toString('latin1').trimEnd();
const refused = ({ code, field }) => ({ code, field });
const lifeleap = (args, input = '') =>
  spawnSync(process.execPath, [served.build.cli, ...args], { input, cwd: served.folder });

async function byRoute(endpoint, { seed, ...others }) {
  const url = `${served.url}/api/v1/${endpoint}?${new URLSearchParams(others)}`;
  const response = await fetch(url, { method: 'POST', body: typeof seed === 'number' ? `${seed}` : seed });
  return response.ok ? answered(await response.arrayBuffer()) : refused(await response.json());
}

function byCommand(endpoint, { seed, ...others }) {
  const [name, extension] = endpoint.split('.');
  const fields = Object.entries({ ...others, ...(extension && { format: extension }) });
  const flags = fields.map(([field, value]) => (value === true ? `--${field}` : `--${field}=${value}`));
  const args = [name, ...(seed === undefined ? [] : ['-']), ...flags, '--json'];
  const { status, stdout } = lifeleap(args, typeof seed === 'number' ? `${seed}` : seed);
  return status === 0 ? answered(stdout) : refused(JSON.parse(`${stdout}`));
}

async function byLibrary(endpoint, fields) {
  try {
    return answered((await perform(endpoint, fields)).body);
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    return refused({ code: error.code, ...error.place });
  }
}

/** What all three ways agree on. */
async function byEveryWay(endpoint, fields) {
  const route = await byRoute(endpoint, fields);
  const others = { command: byCommand(endpoint, fields), library: await byLibrary(endpoint, fields) };
  expect(others).toEqual({ command: route, library: route });
  return route;
}

const calls = (await loadOperations()).flatMap((operation) =>
  endpointsOf(operation).map(({ endpoint }) => [endpoint, Object.values(operation.examples)[0].value]),
);

test.each(calls)('%s gives one answer', async (endpoint, fields) => {
  expect(await byEveryWay(endpoint, fields)).toEqual(expect.stringMatching(/.{40}/s));
});

test.each([
  ['render.svg', { seed: 'glider', frames: 30 }, 'frames'],
  ['render.png', { seed: 'glider', step: 2 }, 'step'],
  ['render.png', { seed: 'glider', fps: 2 }, 'fps'],
  ['series.csv', { seed: 'glider', theme: 'dark' }, 'theme'],
  ['run', { seed: 'glider', step: 100 }, 'step'],
  ['analyze', { seed: 'glider', width: 25 }, 'width'],
  ['search', { root: 'a', soups: 0 }, 'soups'],
])('%s refuses %j', async (endpoint, fields, field) => {
  expect(await byEveryWay(endpoint, fields)).toEqual({ code: 'invalid-field', field });
});

test('the library keeps to the field timeout', async () => {
  const { body } = await perform('run', { seed: 1, rule: 'B2/S:T99,99', generations: '1e15', timeout: 0.01 });
  expect(JSON.parse(body).complete).toBe(false);
});

describe('marks', () => {
  const marked = 'x = 5, y = 1, rule = LifeHistory\nACABD!\n';
  const run = async (fields) => JSON.parse(await byEveryWay('run', { seed: marked, ...fields }));

  test('are kept, and the live cells are counted beside them', async () => {
    const frames = [
      { population: '5', alive: '3', pattern: marked },
      { population: '7', alive: '3' },
    ];
    expect(await run({ frames: 2 })).toMatchObject({ rule: 'LifeHistory', warnings: [], frames });
  });

  test('are dropped on request', async () => {
    const { rule, frames } = await run({ annotations: 'drop' });
    expect([rule, frames[0].population, frames[0].alive]).toEqual(['B3/S23', '3', undefined]);
  });

  test('survive a conversion in place, and a link', async () => {
    writeFileSync(join(served.folder, 'h.rle'), marked);
    expect(lifeleap(['convert', 'h.rle', 'h.rle']).status).toBe(0);
    expect(readFileSync(join(served.folder, 'h.rle'), 'utf8')).toBe(marked);
    const link = await fetch(`${served.url}/api/v1/simulations`, { method: 'POST', body: marked });
    expect(await link.json()).toMatchObject({ seed: marked });
  });
});

describe('a script that pastes cells', () => {
  const seed =
    '#C [[ ZOOM 4 PASTEMODE XOR PASTE o! 1 0 PASTET 3 2 PASTE 2o$2o! 9 9 PASTET 8 PASTE 3o! 20 0 ]]\nx = 3, y = 1\nobo!\n';
  const post = async (path, fields) =>
    fetch(`${served.url}/api/v1/${path}`, { method: 'POST', body: JSON.stringify(fields) });
  const populations = (body) => JSON.parse(body).frames.map(({ population }) => Number(population));

  test.each(fc.sample(scriptedFiles(), { seed: 7, numRuns: 3 }))(
    'runs as the book says, and goes on from a frame: %#',
    async (file) => {
      const { frames } = JSON.parse(await byEveryWay('run', { seed: textOf(file), frames: 3, step: 4 }));
      for (const [at, { pattern }] of frames.entries()) {
        const { body } = await perform('run', { seed: pattern, generations: 12 - 4 * at, format: 'list' });
        expect(JSON.parse(body).frames[0].pattern).toEqual(naiveCells(file, 12));
      }
    },
  );

  test('holds in a series, an analysis and a picture, unless it is ignored', async () => {
    const rows = (await byEveryWay('series.csv', { seed, frames: 9, window: '5,-5,30,30' })).split('\n').slice(1);
    expect(rows.map((row) => row.split(',')[1]).join('')).toBe('000440003');
    const analysis = JSON.parse(await byEveryWay('analyze', { seed }));
    expect(analysis).toMatchObject({
      settledAt: '8',
      population: '6',
      warnings: [expect.stringContaining('generation 8')],
    });
    expect(await byEveryWay('render.png', { seed, generations: 4 })).toBe(
      await byLibrary('render.png', { seed: '3o9$9b2o$9b2o!' }),
    );
    expect(populations(await byEveryWay('run', { seed, frames: 4, script: 'ignore' }))).toEqual([2, 0, 0, 0]);
  });

  test('is not analyzed if it never ends, and what it does not obey is named', async () => {
    const endless = '#C [[ KILLGLIDERS PASTET EVERY 9 PASTE o! ]]\n3o!';
    expect(await byEveryWay('analyze', { seed: endless })).toEqual({ code: 'endless-script', field: 'seed' });
    expect(`${lifeleap(['analyze', '-'], endless).stderr}`).toContain('--script ignore');
    const { warnings } = JSON.parse(await byEveryWay('run', { seed: endless }));
    const { id } = await (await post('simulations', { seed: endless })).json();
    expect(warnings).toEqual([expect.stringContaining('KILLGLIDERS')]);
    expect((await (await post('run', { id })).json()).warnings).toEqual(warnings);
  });

  test('is the same run once the command has converted it, or written frames of it', async () => {
    const expected = populations(await byLibrary('run', { seed, generations: 4, frames: 6 }));
    const outputs = [
      [4, ['convert', '-', '-', '--format', 'life106']],
      [0, ['run', '-', '-g', '4', '--format', 'mc']],
      [2, ['run', '-', '-g', '2', '--frames', '2']],
    ];
    for (const [generations, args] of outputs) {
      const written = `${lifeleap(args, seed).stdout}`;
      expect(populations(await byLibrary('run', { seed: written, generations, frames: 6 }))).toEqual(expected);
    }
    expect(`${lifeleap(['convert', '-', '-', '--format', 'apgcode'], seed).stderr}`).toContain('later pastes');
  });
});

describe('gzip', () => {
  const [first, second] = ['bo$2b', 'o$3o!'].map((text) => gzipSync(text, { level: 0 }));
  const zeros = Buffer.alloc(512);

  test.each([
    ['of two members', [first, second]],
    ['with zeros after it', [first, second, zeros]],
  ])('%s opens everywhere', async (_, parts) => {
    const seed = Buffer.concat(parts);
    expect(JSON.parse(await byEveryWay('run', { seed })).frames[0].pattern).toContain('\nbo$2bo$3o!');
    expect((await boardWith(seed)).cells()).toHaveLength(5);
  });

  test.each([
    ['with a changed byte in its first member', [first.with(first.indexOf('2b'), '3'.charCodeAt(0)), second]],
    ['whose second member starts with a zero', [first, second.with(0, 0)]],
    ['that is cut short in its second member', [first, second.subarray(0, -1)]],
    ['with other text after it', [first, Buffer.from('o$3o!')]],
  ])('%s is refused everywhere', async (_, parts) => {
    const seed = Buffer.concat(parts);
    expect(await byEveryWay('run', { seed })).toEqual({ code: 'invalid-pattern', field: 'seed' });
    await expect(boardWith(seed)).rejects.toThrow('damaged');
  });
});
