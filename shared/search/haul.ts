import type { CensusEntry } from '../analysis/analysis.ts';
import { LifeError } from '../errors.ts';
import { changedCodeIn } from './haul-versions.ts';

/** The soups with the indices from `from` on. */
export interface SoupRange {
  readonly from: number;
  readonly soups: number;
}

export interface HaulEntry extends CensusEntry {
  /** The lowest indices of soups that leave it, up to ten. */
  readonly samples: readonly number[];
}

export interface Lifespan {
  readonly index: number;
  readonly settledAt: string;
}

/** What a range of soups leaves, as JSON. Soup i is named by the root and then i in decimal. */
export interface Haul extends SoupRange {
  /** A haul without it is of version 1, in which other objects were too large for a full code. */
  readonly version?: 2;
  readonly rule: string;
  readonly root: string;
  readonly symmetry: string;
  /** Only if the search was asked to put up with soups that explode. */
  readonly explosive?: true;
  /** Only in a merged haul that has gaps: the ranges that it covers. */
  readonly ranges?: readonly SoupRange[];
  /** Commonest first. */
  readonly census: readonly HaulEntry[];
  /** Soups that grow for ever. Like the undecided, they add nothing to the census. */
  readonly growing: readonly number[];
  readonly undecided: readonly number[];
  /** Only with `explosive`: the soups that had not settled when their effort was spent. They add nothing either. */
  readonly unsettled?: readonly number[];
  /** The ten that take longest to settle, longest first. */
  readonly longest: readonly Lifespan[];
}

/** The lists of soups that add nothing to the census. */
export type SoupList = 'growing' | 'undecided' | 'unsettled';

export const SAMPLES = 10;
const LONGEST_KEPT = 10;

const ascending = (a: number, b: number): number => a - b;

export function sortCensus(entries: Iterable<HaulEntry>): HaulEntry[] {
  return [...entries].sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1));
}

export function longestOf(lifespans: readonly Lifespan[]): Lifespan[] {
  return lifespans
    .toSorted((a, b) => Number(b.settledAt) - Number(a.settledAt) || a.index - b.index)
    .slice(0, LONGEST_KEPT);
}

/** A soup that settles before this generation has no place among these, nor in any haul that takes them in. */
export function lifespanToMatch(longest: readonly Lifespan[]): number {
  return Number(longest[LONGEST_KEPT - 1]?.settledAt ?? 0);
}

function joinRanges(hauls: readonly Haul[]): SoupRange[] {
  const joined: SoupRange[] = [];
  const ranges = hauls.flatMap((haul) => haul.ranges ?? [haul]).filter(({ soups }) => soups > 0);
  for (const { from, soups } of ranges.sort((a, b) => a.from - b.from)) {
    const last = joined.at(-1);
    const end = last ? last.from + last.soups : -1;
    if (from < end) {
      throw new LifeError(
        'overlapping-hauls',
        `Two of the hauls have soup ${from}, which would count twice. Leave one out.`,
      );
    }
    if (last && from === end) joined[joined.length - 1] = { from: last.from, soups: last.soups + soups };
    else joined.push({ from, soups });
  }
  return joined;
}

function joinCensuses(hauls: readonly Haul[]): HaulEntry[] {
  const census = new Map<string, HaulEntry>();
  for (const entry of hauls.flatMap((haul) => haul.census)) {
    const other = census.get(entry.apgcode);
    const name = entry.name ?? other?.name;
    census.set(entry.apgcode, {
      apgcode: entry.apgcode,
      ...(name !== undefined && { name }),
      count: entry.count + (other?.count ?? 0),
      samples: [...entry.samples, ...(other?.samples ?? [])].sort(ascending).slice(0, SAMPLES),
    });
  }
  return sortCensus(census.values());
}

function refuseDifferent(hauls: readonly Haul[]): void {
  const different = (cause: string): LifeError => new LifeError('different-hauls', cause);
  for (const field of ['rule', 'root', 'symmetry', 'explosive'] as const) {
    const [one, other] = new Set(hauls.map((haul) => haul[field] ?? false));
    if (other === undefined) continue;
    throw different(`The hauls differ in their ${field}, "${one}" and "${other}". Only those of one search merge.`);
  }
  if (hauls.every(({ version }) => version === undefined)) return;
  for (const haul of hauls) {
    const changed = changedCodeIn(haul);
    if (changed === undefined) continue;
    const cause = `The haul of the soups from ${haul.from} is of an earlier release, and soup ${changed.samples[0]} leaves`;
    throw different(`${cause} a very large object that may now have another code. Search that haul's soups again.`);
  }
}

/** The haul of all their soups. It does not depend on their order, or on how the soups were shared among them. */
export function mergeHauls(hauls: readonly Haul[]): Haul {
  if (hauls.length === 0) throw new LifeError('missing-field', 'There is no haul to merge. Give at least one.');
  refuseDifferent(hauls);
  const [{ rule, root, symmetry, explosive }] = hauls;
  const version = hauls.find((haul) => haul.version !== undefined)?.version;
  const ranges = joinRanges(hauls);
  const joined = (list: SoupList): number[] => hauls.flatMap((haul) => haul[list] ?? []).sort(ascending);
  return {
    ...(version && { version }),
    rule,
    root,
    symmetry,
    ...(explosive && { explosive }),
    from: ranges[0]?.from ?? Math.min(...hauls.map(({ from }) => from)),
    soups: ranges.reduce((sum, { soups }) => sum + soups, 0),
    ...(ranges.length > 1 && { ranges }),
    census: joinCensuses(hauls),
    growing: joined('growing'),
    undecided: joined('undecided'),
    ...(explosive && { unsettled: joined('unsettled') }),
    longest: longestOf(hauls.flatMap(({ longest }) => longest)),
  };
}
