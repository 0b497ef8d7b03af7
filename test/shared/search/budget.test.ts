import { afterEach, expect, test, vi } from 'vitest';
import { search } from '../../../shared/index.ts';
import { hasPassedProbe } from '../../../shared/search/probe.ts';
import { searchOn } from '../../../shared/search/search-soups.ts';
import { emptyHaul, readSurvey } from '../../../shared/search/survey.ts';
import { abortingAt, hurryClock } from '../../support/budgets.ts';

afterEach(() => vi.restoreAllMocks());

const failure = (code) => expect.objectContaining({ code });
const surveyOf = (fields) => readSurvey({ root: 't', soups: 2, ...fields }).survey;
/** Only the analyzer can take this soup on. */
const ENDLESS = { root: 'lifeleap', from: 78361, soups: 1 };

test.each(['B2/S', 'R2,C0,S1-24,B1-9'])('the probe of %s hears the signal, and then gives no verdict', (rule) => {
  for (const reading of [1, 3]) expect(search({ root: 't', rule }, { signal: abortingAt(reading) }).soups).toBe(0);
  expect(() => search({ root: 't', rule })).toThrow(failure('explosive-rule'));
});

test('a probe that runs out of time goes on when it is asked again, to the same verdict', () => {
  const survey = surveyOf({ rule: 'R3,C0,S1-48,B1-9' });
  hurryClock();
  let attempts = 0;
  const keepAsking = () => {
    for (; attempts < 1000; attempts++) expect(searchOn(survey, undefined, { milliseconds: 1 }).soups).toBe(0);
  };
  expect(keepAsking).toThrow('6 of 6 passed');
  expect(attempts).toBeGreaterThan(6);
});

test('a search that has soups already is not probed again', () => {
  const survey = surveyOf({ rule: 'B3/S238' });
  expect(searchOn(survey, { ...emptyHaul(survey), soups: 1 }).soups).toBe(2);
  expect(hasPassedProbe(survey)).toBe(false);
});

test('the probe keeps within the memory', () => {
  const run = () => search({ root: 't', rule: 'R4,C0,S1-80,B1-9' }, { memoryBytes: 2 ** 18 });
  expect(run).toThrow(failure('out-of-memory'));
});

test('the first soup hears the signal and the clock, on the fast path and in the analyzer', () => {
  search({ ...ENDLESS, from: 0 });
  for (const reading of [2, 1200]) expect(search(ENDLESS, { signal: abortingAt(reading) }).soups).toBe(0);
  hurryClock(10);
  expect(search(ENDLESS, { milliseconds: 1 }).soups).toBe(0);
  // Asking again would bring it no further.
  expect(() => searchOn(surveyOf(ENDLESS), undefined, { milliseconds: 1 })).toThrow(failure('timeout'));
});

test('too little memory is an error, and never another verdict', () => {
  const survey = surveyOf({ rule: 'R2,C0,S6-9,B7-8' });
  const first = { ...emptyHaul(survey), soups: 1 };
  expect(() => searchOn(survey, first, { memoryBytes: 2 ** 17 })).toThrow('The soup t1 cannot be decided within');
  expect(searchOn(survey, first, { memoryBytes: 2 ** 24 })).toEqual(searchOn(survey, first));
});
