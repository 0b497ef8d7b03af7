import { expect, test } from 'vitest';
import { search } from '../../shared/index.ts';
import { expectProblem, patience, useService } from './service.ts';

const service = useService();
const HAUL = search({ root: 'stored', from: 3, soups: 2, symmetry: 'C2_1' });

async function storeRecord(record) {
  const { idOf } = await import('../../functions/store/records.ts');
  const { Table } = await import('../../functions/store/table.ts');
  const text = JSON.stringify(record);
  await new Table('simulations', patience()).put({ partition: `haul#${idOf(text)}` }, Buffer.from(text));
  return idOf(text);
}

test('a record of version 1 opens as it was stored', async () => {
  const { version, ...haul } = HAUL;
  expect((await service.get(`/api/v1/hauls/${await storeRecord({ version: 1, ...haul })}`)).json).toEqual(haul);
});

test('a stored haul is answered as the search is, and may be kept', async () => {
  const { text, headers } = await service.get(`/api/v1/hauls/${await service.storeHaul(HAUL)}`);
  expect(text).toBe((await service.get('/api/v1/search?root=stored&from=3&soups=2&symmetry=C2_1')).text);
  expect(headers['cache-control']).toContain('public');
});

test('each field of a search is part of its id', async () => {
  const others = [
    {},
    { rule: 'B36/S23' },
    { root: 'other' },
    { symmetry: 'C1' },
    { from: 4 },
    { soups: 3 },
    { explosive: true },
  ];
  const ids = await Promise.all(others.map((other) => service.storeHaul({ ...HAUL, ...other })));
  expect(new Set(ids).size).toBe(others.length);
});

test('an id that names no haul is a 404, and a haul is not a link', async () => {
  const { json: link } = await service.share({ seed: 'glider' });
  for (const id of [link.id, 'x'.repeat(3000)]) {
    expectProblem(await service.get(`/api/v1/hauls/${id}`), 404, { field: 'id' });
  }
  expectProblem(await service.get(`/api/v1/simulations/${await service.storeHaul(HAUL)}`), 404);
});

test('a haul that cannot be read is a 503', async () => {
  expectProblem(await service.get(`/api/v1/hauls/${await storeRecord({ version: 3, haul: HAUL })}`), 503);
  const id = await service.storeHaul({ ...HAUL, from: 0 });
  service.proxy.fault = () => 'down';
  expectProblem(await service.get(`/api/v1/hauls/${id}`), 503, { code: 'storage-unavailable' });
});
