import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { limitsFor } from '../../functions/memory.ts';
import { LIMITS } from '../../shared/limits.ts';
import { zipOf } from '../support/zip.ts';
import { expectProblem, GZIP, ORIGIN, saying, useService } from './service.ts';

const service = useService();
const GLIDER = '#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n';
const MOVED = { x: '1', y: '1', width: '3', height: '3' };
const FORM = { 'content-type': 'application/x-www-form-urlencoded' };
const MAP = 'MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA';

describe('a body', () => {
  test.each([
    ["a file under curl's form type", Buffer.from(GLIDER), FORM],
    ['a file labelled JSON', GLIDER, { 'content-type': 'application/json' }],
    ['a file with a byte order mark', Buffer.from(`\ufeff${GLIDER}`), {}],
    ['a gzipped file', gzipSync(GLIDER), FORM],
    ['a zip file', zipOf({ 'glider.rle': GLIDER }), FORM],
    ['a name', 'Glider\n', {}],
    ['a list', '[[1,0],[2,1],[0,2],[1,2],[2,2]]', {}],
    ['JSON under the form type', Buffer.from(JSON.stringify({ seed: GLIDER })), FORM],
    ['JSON with a byte order mark', Buffer.from('\ufeff {"seed":"glider"}'), {}],
    ['JSON text with a byte order mark', '\ufeff{"seed":"glider"}', {}],
    ['gzipped JSON', gzipSync('{"seed":"glider"}'), { 'content-encoding': 'gzip' }],
    ['JSON with a list', '{"rule":null, "seed": [ [1,0],[2,1],\n[0,2],[1,2],[2,2,1] ], "format":"rle"}', {}],
    ['JSON with escapes', String.raw`{"seed":"#C \"seed\": [{\\\nbo$2bo$3o!"}`, {}],
    ['JSON with a matrix', '{"seed": [[0,1,0,0],[0,0,1,0],[1,1,1,0]]}', {}],
    ['JSON with an object of cells', '{"seed": {"name": "Glider", "rle": "bo$2bo$3o!"}, "format": "rle"}', {}],
    ['an object of cells', '{"id": 7, "cells": [[1,0],[2,1],[0,2],[1,2],[2,2]]}', {}],
    ['a set of tuples', '{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}', {}],
    ['CSV', '0,1,0\r\n0,0,1\r\n1,1,1\r\n', FORM],
    ['a form', 'format=rle&seed=bo%242bo%243o!', FORM],
    ['a form with a space before its seed', 'rule=B3/S23 &seed=glider', FORM],
    ['code that starts as a form does', 'cells=[(1,0),(2,1),(0,2),(1,2),(2,2)]', FORM],
  ])('may be %s', async (_, body, headers) => {
    const { json } = await service.post('/api/v1/run?generations=4', body, headers);
    expect(json).toMatchObject({ frames: [{ bounds: MOVED }] });
  });

  test.each(['timeout=5', 'format=rle&timeout=5\n', 'rule=B3/S23 ', '{"seed": null, "timeout": 5}'])(
    'may be %j when the seed is in the query',
    async (body) => {
      const { json } = await service.post('/api/v1/run?seed=glider&generations=4', Buffer.from(body), FORM);
      expect(json).toMatchObject({ frames: [{ bounds: MOVED }] });
    },
  );

  test.each([
    ['text', Buffer.from(`3o!\n${GLIDER}`)],
    ['zip file', zipOf({ 'row.rle': '3o!', 'glider.rle': GLIDER })],
  ])('may be a %s with several patterns, of which `pick` takes one', async (holder, body) => {
    const run = (query) => service.post(`/api/v1/run?generations=4${query}`, body, FORM);
    expect((await run('')).json).toMatchObject({
      frames: [{ population: '3' }],
      warnings: [expect.stringContaining(`${holder} holds 2`)],
    });
    expect((await run('&pick=2')).json).toMatchObject({ frames: [{ bounds: MOVED }], warnings: [] });
    expectProblem(await run('&pick=3'), 400, { field: 'pick', ...saying('from 1 to 2') });
    const { json: link } = await service.post('/api/v1/simulations?pick=2', body, FORM);
    expect(link.name).toBe('Glider');
    expectProblem(await service.run({ id: link.id, pick: 2 }), 400, { field: 'pick' });
  });

  test('is refused if it is a zip file that is labelled as text, or unpacks to too much', async () => {
    const zip = zipOf({ 'a.rle': GLIDER }, { statedSize: 2 ** 30 });
    expectProblem(await service.post('/api/v1/run', `${zip}`, {}), 415, { ...saying('application/zip') });
    expectProblem(await service.post('/api/v1/run', zip, FORM), 400, { code: 'limit-exceeded' });
  });

  test('may be a form, or JSON that looks like cells, on any route', async () => {
    const share = (body) => service.post('/api/v1/simulations?seed=glider', body, FORM);
    expect((await share('title=My glider')).json.title).toBe('My glider');
    expect((await share('{"comments": ["Mine"]}')).json.comments).toEqual(['Mine']);
    expect((await service.post('/api/v1/search', 'root=a&soups=1', FORM)).json.soups).toBe(1);
  });

  test.each([
    ['run?seed=glider', 'acorn', 'repeated-field', 'it was taken as a seed, but the query has "seed"'],
    ['run?id=a', GLIDER, 'invalid-field', 'it was taken as a seed, but the query has "id"'],
    ['run?seed=glider', 'timout=5', 'unknown-field', 'no field "timout"'],
    ['run?seed=glider&timeout=1', 'timeout=5', 'repeated-field', '"timeout" is given more than once'],
    ['run', 'sed=glider&generations=4', 'unknown-field', 'no field "sed"'],
    ['run', 'generations=4', 'missing-field', '"seed" is missing'],
    ['search', 'glider', 'invalid-json', 'takes no seed'],
    ['run', gzipSync(`seed=${'o'.repeat(LIMITS.bodyBytes)}`), 'limit-exceeded', 'as JSON'],
  ])('is refused for the real cause: %# in %s', async (target, body, code, cause) => {
    expectProblem(await service.post(`/api/v1/${target}`, body, FORM), 400, { code, ...saying(cause) });
  });

  test('may be empty, and is ignored in a GET', async () => {
    const target = '/api/v1/run?seed=glider&generations=4';
    expect((await service.call('POST', target)).json.frames[0].bounds).toEqual(MOVED);
    expect((await service.call('GET', target, { body: '{' })).json.frames[0].bounds).toEqual(MOVED);
  });

  test.each([
    ['brotli', 'x', { 'content-encoding': 'br' }],
    ['a multipart form', '--x', { 'content-type': 'multipart/form-data; boundary=x' }],
    ['gzip that the gateway took for text', gzipSync(GLIDER).toString(), {}],
  ])('may not be %s', async (_, body, headers) => {
    expectProblem(await service.run(body, headers), 415, { code: 'unsupported-body' });
  });

  test('that is broken JSON is refused at its place', async () => {
    const response = await service.run('{"seed": [[0,0]],\n "frames": 2,}');
    expectProblem(response, 400, { code: 'invalid-json', line: 2, column: 14 });
    for (const body of ['{"seed": glider}', '{"seed": "3o!', '{"seed": [[0,0]', '{]:']) {
      expectProblem(await service.run(body), 400, { code: 'invalid-json' });
    }
  });
});

test.each([
  ['csv', '0,1,0\n0,0,1\n1,1,1\n'],
  ['matrix', JSON.parse('[[0,1,0],[0,0,1],[1,1,1]]')],
])('the format %s is written, and is read back as a seed', async (format, pattern) => {
  const { json } = await service.run({ seed: 'glider', generations: 4, format });
  expect(json).toMatchObject({
    frames: [{ bounds: MOVED, pattern }],
    warnings: expect.arrayContaining([expect.stringContaining('position')]),
  });
  expect((await service.run({ seed: pattern, generations: 4 })).json.frames[0].bounds).toEqual(MOVED);
});

describe('a plus in a URL', () => {
  const withPluses = `${MAP.slice(0, 20)}++${MAP.slice(22, -2)}+A`;
  test.each([
    ['rule=B3/S23:T8+1,8', 'B3/S23:T8+1,8'],
    ['rule=B3/S23:T8,8+2', 'B3/S23:T8,8+2'],
    ['rule=B3/S23:K8*+1,8', 'B3/S23:K8*+1,8'],
    ['rule=B3/S23:T8%2B1,8', 'B3/S23:T8+1,8'],
    [`rule=${withPluses}`, withPluses],
    ['rule=Day+%26+Night', 'B3678/S34678'],
  ])('works in %s', async (query, rule) => {
    expect((await service.get(`/api/v1/run?seed=3o!&${query}`)).json.rule).toBe(rule);
  });

  test.each(['B3/S23:T8+1,8', withPluses])("works in a seed's own rule %s", async (rule) => {
    const { json } = await service.get(`/api/v1/run?seed=x+=+3,+y+=+1,+rule+=+${rule}%0A3o!&generations=1e+1`);
    expect(json).toMatchObject({ rule, frames: [{ generation: '10' }] });
  });

  test('is a space in a name, and before the cells', async () => {
    expect((await service.get('/api/v1/run?seed=gosper+glider+gun')).json.frames[0].population).toBe('36');
    const { json } = await service.get('/api/v1/run?seed=x=3,y=1,rule=B3/S23:T8,8+3o!');
    expect(json).toMatchObject({ rule: 'B3/S23:T8,8', frames: [{ population: '3' }] });
  });
});

describe('a bad field', () => {
  test.each([
    [{}, 'missing-field', 'seed'],
    [{ sed: 'glider' }, 'unknown-field', 'sed'],
    [{ seed: 'glider', cell: 3 }, 'unknown-field', 'cell'],
    [{ seed: 'glidr' }, 'unknown-pattern', 'seed'],
    [{ seed: true }, 'invalid-field', 'seed'],
    [{ seed: -1 }, 'invalid-field', 'seed'],
    [{ seed: 2 ** 60 }, 'invalid-field', 'seed'],
    [{ seed: [[0, 0.5]] }, 'invalid-pattern', 'seed'],
    [{ seed: 'glider', id: 'abc' }, 'invalid-field', 'id'],
    [{ seed: 'glider', rule: 'B9/S23' }, 'invalid-rule', 'rule'],
    [{ seed: 'glider', rule: 3 }, 'invalid-field', 'rule'],
    [{ seed: 'glider', generations: -1 }, 'invalid-field', 'generations'],
    [{ seed: 'glider', generations: 1.5 }, 'invalid-number', 'generations'],
    [{ seed: 'glider', generations: '' }, 'invalid-number', 'generations'],
    [{ seed: 'glider', generations: 2 ** 53 }, 'invalid-number', 'generations'],
    [{ seed: 'glider', generations: [1] }, 'invalid-field', 'generations'],
    [{ seed: 'glider', frames: 0 }, 'invalid-field', 'frames'],
    [{ seed: 'glider', step: 0 }, 'invalid-field', 'step'],
    [{ seed: 'glider', format: 'png' }, 'invalid-field', 'format'],
    [{ seed: 'glider', timeout: 21 }, 'invalid-field', 'timeout'],
    [{ seed: 'glider', timeout: 0 }, 'invalid-field', 'timeout'],
    [{ seed: 1, density: '50%' }, 'invalid-field', 'density'],
    [{ seed: 1, width: 0 }, 'invalid-field', 'width'],
  ])('is named in %j', async (fields, code, field) => {
    expectProblem(await service.run(fields), 400, { code, field });
  });

  test('in a pattern has its line and column', async () => {
    expectProblem(await service.run('x = 3, y = 3\nbo$2b?o$3o!'), 400, { field: 'seed', line: 2, column: 6 });
  });

  test('may be one that is repeated, or that every object has', async () => {
    const repeated = { code: 'repeated-field', field: 'seed' };
    expectProblem(await service.get('/api/v1/run?seed=1&seed=2'), 400, repeated);
    expectProblem(await service.run('{"seed":1,"seed":2}'), 400, repeated);
    expectProblem(await service.post('/api/v1/run?seed=1', 'glider'), 400, repeated);
    for (const field of ['__proto__', 'constructor']) {
      expectProblem(await service.run(`{"seed":1,"${field}":{}}`), 400, { code: 'unknown-field', field });
    }
  });

  test('is never a 5xx', async () => {
    const words = [
      'glider',
      '3o!',
      '[[0,0]]',
      '2^9',
      '-1',
      'B2/S',
      'B3/S23:T0,4',
      'list',
      'dark',
      'x = 1',
      'xq4_',
      '7',
    ];
    const value = fc.oneof(fc.constantFrom(...words), fc.nat(9), fc.jsonValue({ maxDepth: 2 }));
    const name = fc.constantFrom('seed', 'id', 'rule', 'width', 'density', 'frames', 'step', 'format', 'view', 'row');
    const path = fc.constantFrom('/api/v1/run', '/api/v1/render.png', '/api/v1/simulations', '/start/');
    const body = fc.oneof(
      fc.dictionary(name, value, { maxKeys: 2 }).map((fields) => JSON.stringify({ seed: 'glider', ...fields })),
      fc.uint8Array(),
      fc.string({ unit: 'binary' }),
    );
    const holds = async (target, content) => {
      expect((await service.post(target, content)).status).toBeLessThan(500);
    };
    await fc.assert(fc.asyncProperty(path, body, holds), { seed: 1, numRuns: 400 });
  });
});

describe('past a limit', () => {
  test('a body is a 413', async () => {
    expectProblem(await service.run('o'.repeat(LIMITS.bodyBytes + 1)), 413, saying('4 MB'));
  });

  test.each([
    ['a gzip bomb', () => gzipSync(Buffer.alloc(limitsFor().decompressedBytes + 1, 'b')), '64 MB'],
    ['nesting', () => `{"seed":${'['.repeat(1e6)}`, '8 levels'],
    ['JSON values', () => `{"view":[${'0,'.repeat(LIMITS.jsonValues)}0]}`, '1,000,000'],
    ['cells', () => '999999999999o!', 'macrocell'],
    ['a soup', () => ({ seed: 1, width: 1e5, height: 1e5 }), 'limit'],
    ['an exponent', () => ({ seed: 'glider', generations: '2^99999999999' }), '2^1024'],
    ['the last frame', () => ({ seed: 'glider', frames: 3, step: '2^1024' }), '2^1024'],
    ['frames', () => ({ seed: 'glider', frames: 1e9 }), '10,000'],
    ['a flood of frames', () => ({ seed: 1, width: 1024, height: 1024, frames: 10_000 }), '32 MB'],
    ['a soup that will not compress', () => ({ seed: 1, width: 6400, height: 6400 }), '4.7 MB'],
    ['RLE', () => ({ seed: 'gosper-glider-gun', generations: '2^40', format: 'rle' }), 'format=mc'],
    ['a list', () => ({ seed: 'gosper-glider-gun', generations: '2^40', format: 'list' }), 'format=none'],
  ])('%s is refused by name', async (_, body, words) => {
    expectProblem(await service.run(body(), GZIP), 400, { code: 'limit-exceeded', ...saying(words) });
  });
});

describe('HTTP', () => {
  test('HEAD is GET without the body', async () => {
    const response = await service.call('HEAD', '/api/v1/run?seed=glider');
    expect(response).toMatchObject({ status: 200, text: '', headers: { 'content-type': 'application/json' } });
  });

  test.each(['/api/v1/run', '/start/', '/api/v1/simulations'])('CORS is open on %s', async (path) => {
    const { status, headers } = await service.call('OPTIONS', path, { headers: { origin: 'https://other.example' } });
    expect([status, headers['access-control-allow-origin']]).toEqual([204, '*']);
    expect(headers['access-control-allow-methods']).toContain('POST');
    expect(headers['access-control-allow-headers']).toContain('Content-Type');
  });

  test("other origins can read the API's headers", async () => {
    const { headers } = await service.get('/api/v1/health');
    expect(headers['access-control-expose-headers']).toMatch(/Cache-Status.*Retry-After.*Lifeleap-Stop/);
  });

  test.each([
    ['DELETE', '/api/v1/simulations/abc', 'GET, HEAD, OPTIONS'],
    ['TRACE', '/api/v1/run', 'GET, POST, HEAD, OPTIONS'],
    ['GET', '/start/', 'POST, OPTIONS'],
  ])('%s %s is a 405', async (method, path, allow) => {
    const response = await service.call(method, path);
    expectProblem(response, 405, { code: 'method-not-allowed' });
    expect(response.headers.allow).toBe(allow);
  });

  test.each(['/api/v2/run', '/api/v1/render.jpg', '/api/%zz', '/api/v1/patterns/%e9'])('%s is a 404', async (path) => {
    expectProblem(await service.get(path), 404, { code: 'not-found' });
  });

  test('a person gets a problem as a page that leads home, with their text as text', async () => {
    const { status, headers, text } = await service.get('/api/v1/run?seed=glider&%3Cb%3E=1', {
      accept: 'text/html,*/*',
    });
    expect([status, headers['content-type'], headers['cache-control']]).toEqual([
      400,
      'text/html; charset=utf-8',
      'no-store',
    ]);
    expect(headers['content-security-policy']).toMatch(/^default-src 'none'; style-src/);
    expect(text).toContain('&#60;b&#62;');
    expect(text).toContain(`<a href="${ORIGIN}/"`);
  });

  test.each([
    ['gzip', 'gzip'],
    ['gzip, deflate, br', 'br'],
    ['br;q=0, GZIP;q=0.5', 'gzip'],
    ['*', 'gzip'],
    ['*, gzip; q=0', undefined],
    ['identity', undefined],
    [undefined, undefined],
  ])('Accept-Encoding %s gives %s', async (accepted, encoding) => {
    const { headers, json } = await service.get('/api/v1/run?seed=1', { 'accept-encoding': accepted });
    expect([headers['content-encoding'], headers.vary, json.complete]).toEqual([encoding, 'Accept-Encoding', true]);
  });
});
