import { expect, test } from 'vitest';
import { FALLING_DROP, fallingRule } from '../support/rule-files.ts';
import { cacheStatus, expectProblem, HIT, MISS, saying, useService } from './service.ts';

const service = useService();
const cellsOf = ({ json }) => json.frames[0].pattern;
const FALL = { seed: FALLING_DROP, generations: 1, format: 'list' };
const fallen = (trail) => [
  [0, 0, trail],
  [0, 1],
];

test('two rule files of one name do not share the cache, and one file is one entry however it comes', async () => {
  const first = await service.run({ ...FALL, ruleFile: fallingRule(2) });
  const other = await service.run({ ...FALL, ruleFile: fallingRule(3) });
  const again = await service.run({ ...FALL, seed: FALLING_DROP + fallingRule(2) });
  expect([first, other, again].map((answer) => [cacheStatus(answer), cellsOf(answer)])).toEqual([
    [MISS, fallen(2)],
    [MISS, fallen(3)],
    [HIT, fallen(2)],
  ]);
});

test('a link carries its rule file, and its marks', async () => {
  const { id } = (await service.share({ seed: FALLING_DROP, ruleFile: fallingRule(), generations: 1 })).json;
  expect((await service.get(`/api/v1/simulations/${id}`)).json).toMatchObject({
    rule: 'Falling',
    ruleFile: fallingRule(),
  });
  expect(cellsOf(await service.run({ id, format: 'list' }))).toEqual(fallen(2));
  expect((await service.get(`/api/v1/render.svg?id=${id}`)).text).toContain('#c80064');
  const changed = await service.run({ id, format: 'list', ruleFile: fallingRule(3) });
  expect([cellsOf(changed), changed.json.warnings]).toEqual([fallen(3), [expect.stringContaining('replaces Falling')]]);

  const marked = (await service.share({ seed: 'C!', rule: 'LifeHistory' })).json;
  expect(cellsOf(await service.run({ id: marked.id, generations: 1, format: 'list' }))).toEqual([[0, 0, 4]]);
});

test('a link without its marks is that of the live cells', async () => {
  const plain = (await service.share({ seed: 'ACABD!', rule: 'LifeHistory', annotations: 'drop' })).json;
  expect(plain.id).toBe((await service.share({ seed: '3o!' })).json.id);
});

test('higher range is analyzed, and hexagons are drawn', async () => {
  expect((await service.get('/api/v1/analyze?seed=bosco')).json).toMatchObject({ kind: 'oscillator', period: '166' });
  expect((await service.get('/api/v1/render.svg?seed=hexagonal-p48&shape=hexagons')).text).toContain('<path fill');
});

test('a missing or faulty rule file is explained', async () => {
  expectProblem(await service.run(FALL), 400, { code: 'invalid-rule', ...saying('the field "ruleFile"') });
  expectProblem(await service.run({ ...FALL, ruleFile: fallingRule(9) }), 400, { field: 'ruleFile', line: 8 });
});

test.each(['B456/S345L', 'M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0:T18,16', 'B3/S23|B2/S1'])(
  'under %s, a frame or a link of an odd generation goes on as the whole run does',
  async (rule) => {
    const soup = { seed: 5, rule, width: 12, height: 12 };
    const whole = cellsOf(await service.run({ ...soup, generations: 8, format: 'list' }));
    const seed = cellsOf(await service.run({ ...soup, generations: 3 }));
    const { id } = (await service.share({ seed, generations: 5 })).json;
    const resumed = [
      await service.run({ seed, generations: 5, format: 'list' }),
      await service.run({ id, format: 'list' }),
    ];
    expect([whole.length > 0, ...resumed.map(cellsOf)]).toEqual([true, whole, whole]);
  },
);

test('a run from before generation 0 goes on from its checkpoints', async () => {
  const seed = '#CXRLE Pos=0,0 Gen=-100\nx = 1, y = 1, rule = M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15\no!';
  for (const generations of [95, 40, 99, 130]) {
    const answer = await service.run({ seed, generations, format: 'list' });
    expect([answer.json.frames[0].generation, cellsOf(answer)]).toEqual([
      `${generations - 100}`,
      [[generations, generations]],
    ]);
  }
});
