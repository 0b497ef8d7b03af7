import type { Identity } from '../analysis/analysis.ts';
import { type Budget, countdown, isSpent } from '../budget.ts';
import { LifeError } from '../errors.ts';
import { parseRule } from '../rules/parse.ts';
import {
  type Haul,
  type Lifespan,
  lifespanToMatch,
  longestOf,
  mergeHauls,
  SAMPLES,
  type SoupList,
  sortCensus,
} from './haul.ts';
import { hasPassedProbe, passesProbe } from './probe.ts';
import { Searcher, type Verdict } from './searcher.ts';
import { emptyHaul, type Survey } from './survey.ts';

/** Progress is not told after every soup, as that costs more than a soup does. */
const SOUPS_PER_REPORT = 64;
/**
 * A soup cannot be resumed, so until a search has judged one it has at least this long. The analyzer needs half of it.
 */
const LEAST_MILLISECONDS = 1000;

/** Adds up the verdicts on soups, which must come in the order of their indices. */
class HaulBuilder {
  soups: number = 0;
  longest: Lifespan[] = [];
  private readonly census: Map<string, Identity & { count: number; samples: number[] }> = new Map();
  private readonly listed: Record<SoupList, number[]> = { growing: [], undecided: [], unsettled: [] };

  add(index: number, verdict: Verdict): void {
    this.soups++;
    if (typeof verdict === 'string') {
      this.listed[verdict].push(index);
      return;
    }
    for (const object of verdict.objects) {
      let entry = this.census.get(object.apgcode);
      if (entry === undefined) {
        entry = { ...object, count: 0, samples: [] };
        this.census.set(object.apgcode, entry);
      }
      entry.count++;
      if (entry.samples.length < SAMPLES && entry.samples.at(-1) !== index) entry.samples.push(index);
    }
    const { settledAt } = verdict;
    if (settledAt !== undefined) this.longest = longestOf([...this.longest, { index, settledAt: `${settledAt}` }]);
  }

  haulOf(survey: Survey): Haul {
    const { soups, longest } = this;
    const { unsettled, ...listed } = this.listed;
    const census = sortCensus(this.census.values());
    return { ...emptyHaul(survey), soups, census, ...listed, ...(survey.explosive && { unsettled }), longest };
  }
}

function searchRange(survey: Survey, given: Budget, lifespanWanted: number, needsProbe: boolean): Haul {
  const { root, from, soups, symmetry } = survey;
  const { milliseconds } = given;
  const budget = countdown(given);
  const firstBudget =
    milliseconds === undefined || milliseconds >= LEAST_MILLISECONDS
      ? budget
      : countdown({ ...given, milliseconds: LEAST_MILLISECONDS });
  const searcher = new Searcher(parseRule(survey.rule).rule, symmetry, given.memoryBytes, survey.explosive);
  const builder = new HaulBuilder();
  try {
    if (needsProbe && !passesProbe(searcher, survey, firstBudget)) return emptyHaul(survey);
    for (let index = from; index < from + soups && (index === from || !isSpent(budget)); index++) {
      const wantedFrom = Math.max(lifespanWanted, lifespanToMatch(builder.longest));
      const verdict = searcher.judge(`${root}${index}`, wantedFrom, index === from ? firstBudget : budget);
      if (verdict === undefined) break;
      builder.add(index, verdict);
      if (builder.soups % SOUPS_PER_REPORT === 0) budget.onProgress?.(BigInt(builder.soups), BigInt(soups));
    }
  } finally {
    searcher.dispose();
  }
  return builder.haulOf(survey);
}

/**
 * Searches soups in order. Once the budget is spent it gives the haul so far, which may have none. A caller that will
 * merge it with an earlier haul passes that one's `lifespanToMatch`, and is spared the search for shorter lives.
 */
export function searchSoups(survey: Survey, budget: Budget = {}, lifespanWanted: number = 0): Haul {
  return searchRange(survey, budget, lifespanWanted, !hasPassedProbe(survey));
}

/**
 * Searches on from where a haul of the survey's first soups ends. Its caller repeats it until the haul is whole, so a
 * soup that all of the time does not suffice for is an error.
 */
export function searchOn(survey: Survey, soFar: Haul = emptyHaul(survey), budget: Budget = {}): Haul {
  const rest = { ...survey, from: survey.from + soFar.soups, soups: survey.soups - soFar.soups };
  // A haul with soups in it shows that the rule has passed, even if that was in another process.
  const needsProbe = soFar.soups === 0 && !hasPassedProbe(survey);
  const haul = searchRange(rest, budget, lifespanToMatch(soFar.longest), needsProbe);
  if (haul.soups === 0 && rest.soups > 0 && !needsProbe && !budget.signal?.aborted) {
    throw new LifeError(
      'timeout',
      `Soup ${rest.from} takes longer than all the time that is allowed.`,
      {},
      'more-time',
    );
  }
  return mergeHauls([soFar, haul]);
}
