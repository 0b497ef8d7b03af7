/** A haul as the panel lists it: a page at a time, so that the page's work does not grow with the census. */
import { hashSoup, parseSymmetry } from '../../shared/pattern/hashsoup.ts';
import { parseRule } from '../../shared/rules/parse.ts';
import type { Haul, HaulEntry, SoupList } from '../../shared/search/haul.ts';
import { soupSeed } from '../../shared/search/survey.ts';
import type { Thumbnail } from '../worker/protocol.ts';
import { thumbnailOf, thumbnailOfCode } from '../worker/thumbnail.ts';

export type ListName = 'census' | 'longest' | SoupList;

export interface Soup {
  readonly index: number;
  readonly seed: string;
  readonly rule: string;
}

/** An object of the census, or a soup of one of the other lists. */
export interface Find extends Partial<Omit<HaulEntry, 'samples'>> {
  readonly list: ListName;
  /** Unique in its list. */
  readonly key: string;
  readonly thumbnail: Thumbnail | null;
  readonly soups: readonly Soup[];
  readonly settledAt?: string;
}

export interface Listing {
  readonly finds: readonly Find[];
  /** From 0. */
  readonly page: number;
  readonly pages: number;
}

const FINDS_PER_PAGE = 25;

/** Among the equally rare, ships come first, then oscillators by their period, then still lifes by their cells. */
function rankOf({ apgcode }: HaulEntry): { kind: number; size: number } {
  const [, kind = '', size = 0] = /^(?:x|ov_)([spq])(\d+)/.exec(apgcode) ?? [];
  return { kind: 'spq'.indexOf(kind), size: Number(size) };
}

function rarestFirst(census: readonly HaulEntry[]): HaulEntry[] {
  return census
    .map((entry) => ({ entry, ...rankOf(entry) }))
    .sort((a, b) => a.entry.count - b.entry.count || b.kind - a.kind || b.size - a.size)
    .map(({ entry }) => entry);
}

export function listFinds(haul: Haul, list: ListName, wanted: number): Listing {
  const pages = Math.ceil((haul[list]?.length ?? 0) / FINDS_PER_PAGE);
  const page = Math.max(0, Math.min(wanted, pages - 1));
  const onPage = <Item>(items: readonly Item[]): Item[] =>
    items.slice(page * FINDS_PER_PAGE, (page + 1) * FINDS_PER_PAGE);
  const { lattice } = parseRule(haul.rule).rule;
  const soupAt = (index: number): Soup => ({ index, seed: soupSeed(haul, index), rule: haul.rule });
  const ofObject = ({ samples, ...entry }: HaulEntry): Find => ({
    ...entry,
    list,
    key: entry.apgcode,
    thumbnail: thumbnailOfCode(entry.apgcode, lattice),
    soups: samples.map(soupAt),
  });
  const ofSoup = (index: number, settledAt?: string): Find => ({
    list,
    key: `${haul.root}${index}`,
    thumbnail: thumbnailOf(hashSoup(parseSymmetry(haul.symmetry), `${haul.root}${index}`), lattice),
    soups: [soupAt(index)],
    settledAt,
  });
  const findsIn = (): Find[] => {
    if (list === 'census') return onPage(rarestFirst(haul.census)).map(ofObject);
    if (list === 'longest') return onPage(haul.longest).map(({ index, settledAt }) => ofSoup(index, settledAt));
    return onPage(haul[list] ?? []).map((index) => ofSoup(index));
  };
  return { finds: findsIn(), page, pages };
}
