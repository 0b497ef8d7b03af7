import { expect, test } from 'vitest';
import { Evolver } from '../../../shared/analysis/evolver.ts';
import { readSeed, toCells } from '../../../shared/index.ts';
import { parseRule } from '../../../shared/rules/parse.ts';
import { Classifier } from '../../../shared/search/classifier.ts';
import { ROW } from '../../../shared/search/packed-cells.ts';
import { axisOfReplication, hasLineOfReplicators } from '../../../shared/search/replicators.ts';
import { Searcher } from '../../../shared/search/searcher.ts';

const HIGHLIFE = 'B36/S23';
const REPLICATOR = '2b3o$bo2bo$o3bo$o2bo$3o!';
const worldOf = (seed, rule = HIGHLIFE) => readSeed({ seed, rule }).world;

test('a replicator has an axis, and only under its own rule', () => {
  const axisOf = (seed, rule) => axisOfReplication(worldOf(seed, rule), new Evolver({}));
  expect(axisOf(REPLICATOR)).toEqual({ x: 4, y: 4 });
  expect([axisOf(REPLICATOR, 'B3/S23'), axisOf('bo$2bo$3o!'), axisOf('2o$2o!'), axisOf('o!')]).toEqual([
    null,
    null,
    null,
    null,
  ]);
});

test.each([
  ['all along their axis', REPLICATOR, [0, 200, 400, 600, 800, 1000], 1, true],
  ['in two bunches, as two puffers have them', REPLICATOR, [0, 40, 80, 160, 3000, 3040, 3080, 3160], 1, false],
  ['side by side', REPLICATOR, [0, 200, 400, 600, 800, 1000], -1, false],
  ['of a glider', 'bo$2bo$3o!', [0, 200, 400, 600, 800, 1000], 1, false],
])('copies %s', (_, seed, places, slope, isLine) => {
  const { pattern, rule } = worldOf(seed);
  const frame = places.flatMap((at) => toCells(pattern).map(([x, y]) => (y + slope * at) * ROW + x + at));
  const classifier = new Classifier(rule);
  const judge = () => hasLineOfReplicators([frame], (cells) => classifier.axisOf(cells, frame, new Evolver({})));
  // The second answer is a remembered one.
  expect([judge(), judge()]).toEqual([isLine, isLine]);
});

test('a soup that replicators have taken over is left early', () => {
  const searcher = new Searcher(parseRule(HIGHLIFE).rule, 'C1');
  expect(searcher.judge('bench2038', 0, {})).toBe('undecided');
  expect(searcher.engine.generation).toBeLessThan(10_000);
  searcher.dispose();
});
