/** Holds the haul, in a thread of its own: merging a large census would make the board stutter. */

import { wrap } from 'comlink';
import { LifeError } from '../../shared/errors.ts';
import { HEXAGONAL_SYMMETRIES, isOnHexagons, SOUP_SYMMETRIES } from '../../shared/pattern/hashsoup.ts';
import { readHaul } from '../../shared/requests/haul-schema.ts';
import { parseRule } from '../../shared/rules/parse.ts';
import { type Haul, lifespanToMatch, mergeHauls } from '../../shared/search/haul.ts';
import { type Worker as PartWorker, searchInParallel } from '../../shared/search/in-parallel.ts';
import { readSurvey, type SearchFields, type Survey } from '../../shared/search/survey.ts';
import { fillPath, PATHS } from '../../shared/site/paths.ts';
import { ApiClient } from '../playback/api-client.ts';
import { type Listing, type ListName, listFinds } from './finds.ts';

/** What the page knows of the haul. */
export interface Summary extends Pick<Haul, 'root' | 'symmetry' | 'rule' | 'soups'> {
  /** How many soups it has once the search is done. */
  readonly goal: number;
  readonly lengths: Readonly<Partial<Record<ListName, number>>>;
  /** Soups a second, since the search last started or went on. */
  readonly pace?: number;
}

/** The worker awaits its last call of this, which travels by another port than the answer and could arrive after it. */
export type OnSummary = (summary: Summary) => unknown;

const MILLISECONDS_PER_SUMMARY = 400;
const FETCH_MILLISECONDS = 60_000;

function surveyOf(fields: SearchFields): Survey {
  try {
    return readSurvey(fields).survey;
  } catch (error) {
    // The board has the rule's file, so the usual advice to supply it would mislead.
    if (!(error instanceof LifeError && error.remedy === 'supply-rule-file')) throw error;
    throw new LifeError(error.code, `${fields.rule} comes from a rule file, and a search takes only rule strings.`);
  }
}

export class HaulWorker {
  private readonly client: ApiClient;
  private haul: Haul | undefined;
  private underway: AbortController | undefined;

  constructor(origin: string) {
    this.client = new ApiClient(origin);
  }

  /** The rule that soups would be searched in, and its symmetries. Throws the cause if there is none. */
  choicesFor(written: string): { rule: string; symmetries: readonly string[] } {
    const { rule } = surveyOf({ root: 'any', rule: written });
    return { rule, symmetries: isOnHexagons(parseRule(rule).rule) ? HEXAGONAL_SYMMETRIES : SOUP_SYMMETRIES };
  }

  /** The earlier haul stays until the first soups are in, so a search that is refused loses nothing. */
  start(fields: SearchFields, threads: MessagePort[], onSummary: OnSummary): Promise<void> {
    return this.search(fields, undefined, threads, onSummary);
  }

  /** Adds the soups that follow the haul's last. */
  goOn(soups: number, threads: MessagePort[], onSummary: OnSummary): Promise<void> {
    const haul = this.haul as Haul;
    const last = haul.ranges?.at(-1) ?? haul;
    return this.search({ ...haul, from: last.from + last.soups, soups }, haul, threads, onSummary);
  }

  stop(): void {
    this.underway?.abort();
  }

  async openStored(id: string, onSummary: OnSummary): Promise<void> {
    const signal = this.begin();
    try {
      const call = { path: fillPath(PATHS.haul, id), milliseconds: FETCH_MILLISECONDS, signal };
      // Merging leaves the haul's own fields, in the order in which the CLI writes them.
      this.haul = mergeHauls([await this.client.callWithRetries<Haul>(call)]);
      await onSummary(this.summary(this.haul.soups));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof LifeError && error.code === 'not-found')) throw error;
      throw new LifeError(error.code, 'No haul has this address. Check that it was copied whole.');
    }
  }

  /** Takes the text that `file` or `lifeleap search` wrote. */
  async openSaved(text: string, onSummary: OnSummary): Promise<void> {
    const haul = mergeHauls([readHaul(JSON.parse(text))]);
    surveyOf({ ...haul, soups: 1 });
    this.stop();
    this.haul = haul;
    await onSummary(this.summary(haul.soups));
  }

  list(name: ListName, page: number): Listing {
    return listFinds(this.haul as Haul, name, page);
  }

  /** As `lifeleap search` writes it. */
  file(): Blob {
    return new Blob([JSON.stringify(this.haul), '\n']);
  }

  private begin(): AbortSignal {
    this.stop();
    this.underway = new AbortController();
    return this.underway.signal;
  }

  private summary(goal: number, pace?: number): Summary {
    const { root, symmetry, rule, soups, census, growing, undecided, unsettled, longest } = this.haul as Haul;
    const lengths = {
      census: census.length,
      growing: growing.length,
      // A search of an explosive rule has the one list in place of the other.
      ...(unsettled ? { unsettled: unsettled.length } : { undecided: undecided.length }),
      longest: longest.length,
    };
    return { root, symmetry, rule, soups, goal, lengths, pace };
  }

  /** Resolves when the search is done or stopped, after the last summary has been delivered. */
  private async search(
    fields: SearchFields,
    earlier: Haul | undefined,
    threads: MessagePort[],
    onSummary: OnSummary,
  ): Promise<void> {
    const signal = this.begin();
    const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
    const survey = surveyOf(fields);
    const lifespanSoFar = lifespanToMatch(earlier?.longest ?? []);
    const workers = threads
      .map((port) => wrap<{ searchPart: PartWorker }>(port))
      .map(
        (served): PartWorker =>
          (part, wanted) =>
            served.searchPart(part, Math.max(wanted, lifespanSoFar)),
      );
    const started = performance.now();
    let [searched, toldAt] = [0, -MILLISECONDS_PER_SUMMARY];
    const tell = (): unknown => {
      toldAt = performance.now();
      return onSummary(this.summary((earlier?.soups ?? 0) + survey.soups, (searched * 1000) / (toldAt - started)));
    };
    const searching = searchInParallel(survey, workers, (soFar) => {
      if (signal.aborted) return;
      this.haul = earlier ? mergeHauls([earlier, soFar]) : soFar;
      searched = soFar.soups;
      if (performance.now() - toldAt >= MILLISECONDS_PER_SUMMARY) tell();
    });
    try {
      await Promise.race([searching, stopped]);
    } finally {
      if (searched > 0) await tell();
    }
  }
}
