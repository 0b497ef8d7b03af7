// The observations are made up, with figures like those of real runs. No clock or engine runs here.

import { describe, expect, test } from 'vitest';
import { choose, FIRST_NOTES, review } from '../../../shared/engine/policy.ts';
import { ENGINE_NAMES } from '../../../shared/engine/universe.ts';
import { INFINITE_PLANE } from '../../../shared/rules/topology.ts';

const LIFE = { operations: 18, spread: 0.25, planes: 1, topology: INFINITE_PLANE, memoryBytes: 2 ** 30 };
const workloadOf = (side, tiles, awakeTiles = tiles) => ({
  box: { x: 0, y: 0, width: side, height: side },
  tiles,
  awakeTiles,
});
const GUN = workloadOf(2000, 100);
const SOUP = workloadOf(1000, 1300);
const MACHINE = workloadOf(1e6, 50_000);

const settingFor = ({ tiles }, changes) => ({ ...LIFE, usable: ENGINE_NAMES, firstTiles: tiles, ...changes });
const shapeOf = (workload, changes) => ({
  workload,
  repetition: 0.7,
  leafRepetition: 0.4,
  isClearOfEdges: true,
  ...changes,
});

/** A review of a flat engine that has run for 100 ms, at the pace that the model gives it. */
function reviewFlat(engine, workload, remaining, { setting, notes, seen, shape } = {}) {
  const lately = { milliseconds: 0, generations: 1000 };
  const observation = { now: 100, earlierRuns: 0, done: 5000, lately, remaining, shape: shapeOf(workload, shape) };
  return review(
    settingFor(workload, setting),
    { ...FIRST_NOTES, awakeTiles: workload.awakeTiles, ...notes },
    { activity: { engine, workload }, ...observation, ...seen },
  );
}

describe('a flat engine', () => {
  test.each([
    ['a gun sent to 2^40', 'tiles', GUN, 2 ** 40, 'hashlife'],
    ['a gun sent a little way', 'tiles', GUN, 1000, 'tiles'],
    ['a busy soup', 'dense', SOUP, 10_000, 'dense'],
    ['a soup that has gone quiet', 'dense', workloadOf(1000, 1300, 50), 3000, 'tiles'],
    ['the same, near its end', 'dense', workloadOf(1000, 1300, 50), 3, 'dense'],
  ])('that runs %s on %s', (_, engine, workload, remaining, next) => {
    expect(reviewFlat(engine, workload, remaining).engine).toBe(next);
  });

  test('has the cells read only when HashLife is in question', () => {
    const seen = { shape: undefined };
    expect(reviewFlat('tiles', GUN, 2 ** 40, { seen })).toBe('needs-shape');
    expect(reviewFlat('tiles', GUN, 1000, { seen }).engine).toBe('tiles');
  });

  test.each([
    ['it has run out of memory', { setting: { usable: ['dense', 'tiles'] } }],
    ['another engine is forced', { setting: { forced: 'tiles' } }],
    ['an edge is near', { shape: { isClearOfEdges: false } }],
    ['the pattern is calming down', { notes: { awakeTiles: 200 } }],
    ['a trial has just failed', { notes: { nextTrialAt: 200 } }],
  ])('does not try HashLife when %s', (_, change) => {
    expect(reviewFlat('tiles', GUN, 2 ** 40, change).engine).toBe('tiles');
  });

  test('tries HashLife on a soup that is calming down only once no more than its gliders are awake', () => {
    const engineWith = (awakeTiles) =>
      reviewFlat('tiles', workloadOf(30_000, 20_000, awakeTiles), 2 ** 30, { notes: { awakeTiles: 3000 } }).engine;
    expect([engineWith(1300), engineWith(300)]).toEqual(['tiles', 'hashlife']);
  });

  test('lets HashLife lose a fifth of the run in all, and gives each trial more than those before', () => {
    const allowance = (wasted) => reviewFlat('tiles', GUN, 100_000, { notes: { wasted } }).notes.trial?.allowance;
    const { flatTime } = reviewFlat('tiles', GUN, 100_000).notes.trial;
    const fifth = (100_000 * flatTime) / 5;
    expect(allowance(0)).toBeCloseTo(fifth);
    expect(allowance(fifth / 3)).toBeCloseTo((2 * fifth) / 3);
    expect(allowance((2 * fifth) / 3)).toBeUndefined();
  });

  test('tries HashLife in a long series only if the frames are far apart', () => {
    const engineWith = (remaining) => reviewFlat('tiles', GUN, remaining, { seen: { earlierRuns: 5000 } }).engine;
    expect([engineWith(1), engineWith(1000)]).toEqual(['tiles', 'hashlife']);
  });

  test.each([2 ** 20, 2 ** 60])(
    'runs a large soup on dense for a while before HashLife is tried, on the way to %i',
    (remaining) => {
      const engineAt = (now) => reviewFlat('dense', workloadOf(3000, 12_000), remaining, { seen: { now } }).engine;
      expect([engineAt(200), engineAt(600)]).toEqual(['dense', 'hashlife']);
    },
  );

  test('lets tiles fall asleep before it judges them', () => {
    const seen = { lately: { milliseconds: 1, generations: 4 } };
    expect(reviewFlat('tiles', GUN, 2 ** 40, { seen })).toMatchObject({ engine: 'tiles', isDeferred: true });
  });
});

describe('HashLife', () => {
  const trial = { allowance: 100, lost: 0, flatTime: 0.01, tiles: GUN.tiles };
  const after = (milliseconds, generations, seen, lost = 0) =>
    review(
      settingFor(GUN),
      { ...FIRST_NOTES, trial: { ...trial, lost } },
      {
        activity: { engine: 'hashlife', underway: 0 },
        ...{ now: 200, earlierRuns: 0, done: 5000, remaining: 1e6, lately: { milliseconds, generations } },
        ...seen,
      },
    );

  test('stays without a look at the cells while it wins, or has some of its allowance left', () => {
    expect(after(100, 1e6)).toMatchObject({ engine: 'hashlife', notes: { trial: { lost: -800 }, reviewAt: 1100 } });
    expect(after(100, 4000)).toMatchObject({ engine: 'hashlife', notes: { reviewAt: 240 } });
  });

  test('has a loss booked only after a look, at what tiles would have taken as the pattern grew', () => {
    expect(after(100, 4000)).toMatchObject({ isDeferred: true, notes: { trial: { lost: 0 } } });
    const { notes, isDeferred } = after(150, 4000, { shape: shapeOf(workloadOf(6000, 3 * GUN.tiles)) });
    expect([notes.trial.lost, notes.trial.flatTime, isDeferred]).toEqual([70, 0.03, undefined]);
  });

  test('is not stopped in a step that would bring it back within its allowance', () => {
    const during = (underway) => after(150, 1000, { activity: { engine: 'hashlife', underway }, shape: shapeOf(GUN) });
    expect([during(8192).engine, during(2048).engine]).toEqual(['hashlife', 'tiles']);
  });

  test('stays while it is catching up, and through a long step that it has earned', () => {
    expect([after(10, 2000, {}, 500).engine, after(250, 0, {}, -200).engine]).toEqual(['hashlife', 'hashlife']);
  });

  test('leaves once it has lost its allowance, and waits before it is tried again', () => {
    expect(after(110, 1000)).toBe('needs-shape');
    const { engine, notes } = after(110, 1000, { shape: shapeOf(GUN) });
    expect([engine, notes.wasted, notes.nextTrialAt]).toEqual(['tiles', 100, 400]);
  });

  test.each([
    ['the pattern has grown, and so would slow tiles down', { shape: shapeOf(workloadOf(20_000, 2000)) }],
    ['the run is nearly over', { shape: shapeOf(GUN), remaining: 0.1 }],
  ])('stays all the same if %s', (_, seen) => expect(after(110, 1000, seen).engine).toBe('hashlife'));
});

describe('the first choice', () => {
  const first = (workload, shape, setting, remaining = 1000) =>
    choose(settingFor(workload, setting), FIRST_NOTES, { now: 0, remaining, shape: shapeOf(workload, shape) })?.engine;

  test('is the cheaper flat engine', () => expect([first(SOUP), first(GUN)]).toEqual(['dense', 'tiles']));

  test('is HashLife if the pattern repeats itself, or no flat engine fits', () => {
    expect([first(GUN, { repetition: 50 }), first(GUN, {}, { memoryBytes: 100 })]).toEqual(['hashlife', 'hashlife']);
  });

  test('is HashLife for a machine of a few parts, if it is large', () => {
    const built = { leafRepetition: 100 };
    expect([first(MACHINE, built), first(MACHINE), first(GUN, built)]).toEqual(['hashlife', 'tiles', 'tiles']);
    expect(first(MACHINE, built, {}, 1)).toBe('tiles');
  });

  test('is HashLife for a long run under a rule whose cells are looked up', () => {
    const table = { looksCellsUp: true };
    expect([first(GUN, {}, table, 10_000), first(GUN, {}, table, 100)]).toEqual(['hashlife', 'tiles']);
  });

  test('is none when nothing fits', () => expect(first(GUN, {}, { usable: [] })).toBeUndefined());

  test('passes over a forced HashLife at an edge', () => {
    const forced = { forced: 'hashlife' };
    expect([first(GUN, {}, forced), first(GUN, { isClearOfEdges: false }, forced)]).toEqual(['hashlife', 'tiles']);
  });
});
