import { gzipSync } from 'node:zlib';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Deadline } from '../../functions/deadline.ts';
import { pollBudget } from '../../shared/budget.ts';
import { perform } from '../../shared/operations/perform.ts';
import { run } from '../../shared/operations/run.ts';
import { Simulation } from '../../shared/operations/simulation.ts';
import { PatternBuilder } from '../../shared/pattern/builder.ts';
import { changeSettings, expectProblem, GZIP, useService } from './service.ts';

const service = useService({ LONG_RUNS: '2' });
afterEach(() => vi.restoreAllMocks());

const epochSeconds = () => Math.floor(Date.now() / 1000);
const occupy = (slot: number, seconds = 3600) =>
  service.put('cache', { pk: { S: `slot#${slot}` }, sk: { S: '-' }, expires: { N: `${epochSeconds() + seconds}` } });
const occupyAll = () => Promise.all([occupy(0), occupy(1)]);
const held = async () => (await service.items('cache', 'slot')).filter(({ expires }) => expires.N > epochSeconds());
const slotWrites = (prefix = 'slot') => service.proxy.calls.filter(({ input }) => input.Item?.pk.S.startsWith(prefix));
const stopClock = () => vi.spyOn(performance, 'now').mockReturnValue(performance.now());
const ENDLESS = { seed: 1, rule: 'B2/S:T512,512', generations: '1e9' };
/** Past 1 MB of randomness. */
const LARGE = { seed: 1, width: 3000, height: 3000 };
/** A few bytes that take many seconds to read, and are not known to be large before that. */
const SLOW_TO_READ = { seed: 1, width: 16_384, height: 16_384, density: 0.001 };

/** The first call of a method outlasts the time that needs no slot. */
function delayFirstCall(prototype, method: string) {
  vi.spyOn(prototype, method).mockImplementationOnce(() => {
    for (;;) pollBudget();
  });
}

/** The same without polling, so that only the backstop can end it. */
function hangInFirstCall(prototype, method: string) {
  changeSettings({ backstopMilliseconds: 1 });
  vi.spyOn(prototype, method).mockImplementationOnce(() => {
    for (;;);
  });
}

test.each([
  ['a run that finishes', 'run', { ...LARGE, format: 'none' }, 200],
  ['a run that runs out of time', 'run', { ...ENDLESS, timeout: 0.4 }, 202],
  ['a run that fails', 'run', { ...LARGE, format: 'list' }, 400],
  ['a share', 'simulations', LARGE, 201],
])('%s takes the free slot, and gives it back', async (_, route, fields, status) => {
  await occupy(0);
  await occupy(1, -1);
  expect((await service.post(`/api/v1/${route}`, fields, GZIP)).status).toBe(status);
  expect(slotWrites('slot#1').map(({ input }) => input.ConditionExpression !== undefined)).toEqual([true, false]);
  expect((await held()).map(({ pk }) => pk.S)).toEqual(['slot#0']);
});

test('a short request writes no slot', async () => {
  stopClock();
  const { id } = (await service.share({ seed: 'glider' })).json;
  expect((await service.run({ id, generations: 4 })).status).toBe(200);
  expect((await service.run({ id, generations: 99, timeout: 1e-6 })).status).toBeLessThan(300);
  expect(slotWrites()).toEqual([]);
});

describe('a request that turns out to be long has the same answer', () => {
  const FIELDS = { seed: 7, rule: 'B3/S23:T96,96', generations: 5, frames: 9 };
  async function expectSameWithSlot() {
    const { text } = await service.run(FIELDS);
    vi.restoreAllMocks();
    expect([text, slotWrites().length]).toEqual([(await perform('run', FIELDS)).body, 2]);
  }

  test('when reading is begun again', async () => {
    delayFirstCall(PatternBuilder.prototype, 'build');
    await expectSameWithSlot();
  });

  test('when the backstop ends a step that does not poll', async () => {
    hangInFirstCall(PatternBuilder.prototype, 'build');
    await expectSameWithSlot();
  });

  test('when the run is begun again', async () => {
    delayFirstCall(Simulation.prototype, 'snapshot');
    await expectSameWithSlot();
  });

  test.each(['B36/S125', 'B2-a/S12', '345/2/5', 'R3,C0,S8-15,B9-11,NM', 'B2/S34H'])(
    'wherever its steps are ended, under %s',
    async (rule) => {
      const { tryWithin } = Deadline.prototype;
      changeSettings({ backstopMilliseconds: 1 });
      let milliseconds = 0;
      vi.spyOn(Deadline.prototype, 'tryWithin').mockImplementation(function (allowed, ...rest) {
        return tryWithin.call(this, allowed === Infinity ? allowed : milliseconds, ...rest);
      });
      for (milliseconds of [1, 2, 3, 5, 8, 13]) {
        const fields = { seed: milliseconds, rule, generations: 40, frames: 5 };
        expect((await service.run(fields)).text === (await perform('run', fields)).body).toBe(true);
      }
    },
  );

  test('when the run goes on from between two frames', async () => {
    // On a busy machine the time that needs no slot could run out first.
    stopClock();
    const { advanceTo } = Simulation.prototype;
    const starts = new Set();
    vi.spyOn(Simulation.prototype, 'advanceTo').mockImplementation(function (generation) {
      starts.add(this.seed.generation);
      return (this.seed.generation > 0n || generation < 9n) && advanceTo.call(this, generation);
    });
    await expectSameWithSlot();
    expect([...starts]).toEqual([0n, 8n]);
  });
});

describe('with every slot taken', () => {
  test.each([
    ['run', ENDLESS],
    ['analyze', ENDLESS],
    ['analyze', { ...ENDLESS, generations: 0 }],
    ['render.png', ENDLESS],
    ['render.gif', { ...ENDLESS, generations: 0, frames: 2, step: '1e9' }],
    ['search', { root: 'a', soups: '1e6' }],
    ['run', { ...SLOW_TO_READ, format: 'none' }],
    ['simulations', SLOW_TO_READ],
  ])('a long %s gets a 429: %j', async (name, fields) => {
    await occupyAll();
    const response = await service.post(`/api/v1/${name}`, fields);
    expectProblem(response, 429, { code: 'overloaded' });
    expect(response.headers['retry-after']).toBe('2');
    expect(await held()).toHaveLength(2);
  });

  test.each(['run', 'simulations'])('a large soup for %s is refused before a cell is made', async (route) => {
    await occupyAll();
    const addBits = vi.spyOn(PatternBuilder.prototype, 'addBits');
    expectProblem(await service.post(`/api/v1/${route}`, LARGE, GZIP), 429);
    expect(addBits).not.toHaveBeenCalled();
  });

  test.each([
    ['a body', '/api/v1/run', gzipSync('{"seed":1}'), JSON, 'parse'],
    ['a board', '/start/', { row: 3, column: 3, position: [1] }, PatternBuilder.prototype, 'build'],
    ['an answer', '/api/v1/run', { seed: 'glider' }, run, 'answer'],
  ])('%s that takes long gets a 429', async (_, path, body, owner, method) => {
    await occupyAll();
    hangInFirstCall(owner, method);
    expectProblem(await service.post(path, body), 429);
  });

  test('a large link is not fetched', async () => {
    const { id } = (await service.share(LARGE, GZIP)).json;
    await occupyAll();
    service.proxy.calls.length = 0;
    for (const path of [`/api/v1/run?id=${id}`, `/api/v1/simulations/${id}`, `/s/${id}`]) {
      expectProblem(await service.get(path), 429);
    }
    expect(service.proxy.calls.filter(({ input }) => input.Key?.pk.S.startsWith('chunk'))).toEqual([]);
  });

  test('a short run, a share and a link are answered', async () => {
    await occupyAll();
    stopClock();
    const { id } = (await service.share({ seed: 'glider' })).json;
    expect((await service.run({ id, generations: 4 })).json.frames[0].population).toBe('5');
    expect((await service.get(`/s/${id}`)).status).toBe(200);
  });
});

test('a table that cannot count the runs holds up none', async () => {
  service.proxy.fault = ({ input }) => input.Item?.pk.S.startsWith('slot') && 'down';
  expect((await service.run({ ...LARGE, format: 'none' })).status).toBe(200);
  expect(slotWrites()).not.toEqual([]);
});
