import { beforeAll, expect, test } from 'vitest';
import * as z from 'zod';
import { SHARE_EXAMPLES } from '../../functions/openapi/examples.ts';
import { start } from '../../functions/routes/start-operation.ts';
import { search } from '../../shared/index.ts';
import { analyze } from '../../shared/operations/analyze.ts';
import { render } from '../../shared/operations/render.ts';
import { run } from '../../shared/operations/run.ts';
import { series } from '../../shared/operations/series.ts';
import { shareRequest } from '../../shared/requests/schemas.ts';
import { zipOf } from '../support/zip.ts';
import { useService } from './service.ts';

const service = useService();
let document;
beforeAll(async () => {
  document = (await service.get('/api/v1/openapi.json')).json;
});

/** A validator made from the document alone. */
function validator(schema) {
  const text = JSON.stringify({ ...schema, $defs: document.components.schemas });
  return z.fromJSONSchema(JSON.parse(text.replaceAll('#/components/schemas/', '#/$defs/')));
}

/** The requests that Swagger UI sends for an operation, as it fills them in. */
function exampleRequests(path, { parameters = [], requestBody }) {
  const filled = parameters.filter(({ example }) => example !== undefined);
  const query = new URLSearchParams(
    filled.filter((each) => each.in === 'query').map((each) => [each.name, each.example]),
  );
  const target = `${path.replace(/\{(\w+)\}/, (_, name) => filled.find((each) => each.name === name).example)}?${query}`;
  if (requestBody === undefined) return [{ target }];
  return Object.entries(requestBody.content).flatMap(([type, { schema, example, examples }]) =>
    (examples ? Object.values(examples).map(({ value }) => value) : [example]).map((value) => {
      // A file has no example: the user chooses one.
      if (schema.format === 'binary')
        return { target, headers: { 'content-type': type }, body: zipOf({ 'a.rle': '3o!' }) };
      validator(schema).parse(value);
      return { target, headers: { 'content-type': type }, body: examples ? JSON.stringify(value) : value };
    }),
  );
}

test('every example works, and its answer is as described', async () => {
  await service.share(SHARE_EXAMPLES.gun.value);
  // Only a state machine makes a haul, so the document has no example of an id.
  const example = await service.storeHaul(search({ root: 'openapi', soups: 2 }));
  Object.assign(document.paths['/api/v1/hauls/{id}'].get.parameters[0], { example });
  let sent = 0;
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      for (const { target, ...options } of exampleRequests(path, operation)) {
        const { status, headers, json } = await service.call(method.toUpperCase(), target, options);
        expect([200, 201], `${method} ${target} ${json?.detail}`).toContain(status);
        const { schema } = operation.responses[status].content[headers['content-type'].split(';')[0]];
        if (json !== undefined) validator(schema).parse(json);
        sent++;
      }
    }
  }
  expect(sent).toBeGreaterThan(30);
});

test('a live background and an unfinished analysis are as described', async () => {
  const described = (path, status) => document.paths[path].get.responses[status].content['application/json'].schema;
  const flashing = await service.get('/api/v1/run?seed=glider&rule=B03/S23&frames=2');
  expect(validator(described('/api/v1/run', 200)).parse(flashing.json).frames[1].background).toBe(1);
  const { status, json } = await service.get('/api/v1/analyze?seed=7&generations=99&timeout=0.000001');
  const unfinished = validator(described('/api/v1/analyze', status));
  expect([json, flashing.json].map((body) => unfinished.safeParse(body).success)).toEqual([true, false]);
});

test.each([
  ['/api/v1/run', run.request],
  ['/api/v1/analyze', analyze.request],
  ['/api/v1/render.gif', render.request],
  ['/api/v1/series.csv', series.request],
  ['/api/v1/simulations', shareRequest],
  ['/start/', start.request],
])('%s is described by the schema that checks it', (path, { shape }) => {
  const { get, post } = document.paths[path];
  const { properties, additionalProperties } = post.requestBody.content['application/json'].schema;
  expect([Object.keys(properties), additionalProperties]).toEqual([Object.keys(shape), false]);
  if (get) expect(get.parameters.map(({ name }) => name)).toEqual(Object.keys(shape));
});
