import { BREEDERS } from './breeders.ts';
import { CATEGORIES, type CatalogueEntry, type Category, type Listing } from './entry.ts';
import { GUNS } from './guns.ts';
import { METHUSELAHS } from './methuselahs.ts';
import { objectEntries } from './objects/entries.ts';
import { OSCILLATORS } from './oscillators.ts';
import { OTHERS } from './others.ts';
import { PUFFERS } from './puffers.ts';
import { SPACESHIPS } from './spaceships.ts';
import { STILL_LIFES } from './still-lifes.ts';

export { CATEGORIES, type CatalogueEntry };

const BY_CATEGORY: Record<Category, readonly Listing[]> = {
  'still-life': STILL_LIFES,
  oscillator: OSCILLATORS,
  spaceship: SPACESHIPS,
  methuselah: METHUSELAHS,
  gun: GUNS,
  puffer: PUFFERS,
  breeder: BREEDERS,
  other: OTHERS,
};

const ENTRIES: readonly CatalogueEntry[] = CATEGORIES.flatMap((category) =>
  BY_CATEGORY[category].map((listing) => ({ ...listing, category, rule: listing.rule ?? 'B3/S23' })),
);

/** Case, spaces, hyphens and apostrophes make no difference to a name. */
const normalised = (text: string): string => text.toLowerCase().replace(/[\s_'’‐-—-]/g, '');

/** Nor do the signs in `long^3 boat`, `$rats` and `eater/block frob`, which a path or a shell would trip over. */
const nameKey = (name: string): string => normalised(name).replace(/[$^/]/g, '');

const namesOf = ({ name, title, aliases = [] }: CatalogueEntry): string[] => [name, title, ...aliases].map(nameKey);

/** Of two entries with one name, the first has it. */
function byName(entries: readonly CatalogueEntry[]): Map<string, CatalogueEntry> {
  return new Map(entries.toReversed().flatMap((entry) => namesOf(entry).map((name) => [name, entry] as const)));
}

const BY_NAME: ReadonlyMap<string, CatalogueEntry> = byName(ENTRIES);

let further: { readonly entries: CatalogueEntry[]; readonly byName: Map<string, CatalogueEntry> } | undefined;

/** The other objects that the analyzer names. There are hundreds, so they are listed only when one is looked for. */
function furtherObjects(): NonNullable<typeof further> {
  if (further !== undefined) return further;
  const entries = objectEntries().filter(({ title }) => !BY_NAME.has(nameKey(title)));
  const named = byName(entries);
  further = { entries: entries.filter((entry) => named.get(nameKey(entry.name)) === entry), byName: named };
  return further;
}

export function findPattern(name: string): CatalogueEntry | undefined {
  return BY_NAME.get(nameKey(name)) ?? furtherObjects().byName.get(nameKey(name));
}

/** Turns phrases such as "period 3" and "still life" into the single words that `mentions` knows. */
function joinPhrases(query: string): string {
  return query.replace(/\b(?:p|period)[\s-]*(\d+)\b/gi, 'p$1').replace(/\bstill[\s-]*li[fv]e(s?)\b/gi, 'stilllife$1');
}

/** A period, a speed or a plural such as "guns" must match exactly. Any other word may occur anywhere in the entry. */
function mentions(entry: CatalogueEntry, word: string): boolean {
  const { category, description, discoverer = '', year, period, speed = '', rule } = entry;
  if (/^p\d+$/.test(word)) return word === `p${period}` || namesOf(entry).includes(word);
  if (/^\d*c\/\d+$/.test(word)) return word === speed.split(' ')[0];
  if (CATEGORIES.some((kind) => word === normalised(`${kind}s`))) return word === normalised(`${category}s`);
  const figures = [`${year ?? ''}`, ...(period ? ['period', `${period}`] : [])];
  const prose = [category, description, discoverer, speed, rule].map(normalised);
  const isInName = namesOf(entry).some((name) => name.includes(nameKey(word) || word));
  return isInName || figures.includes(word) || prose.some((text) => text.includes(word));
}

/** The entries that mention every word of the query, those whose name matches first. No query gives all but the further objects. */
export function searchPatterns(query: string = ''): CatalogueEntry[] {
  const words = [...new Set(joinPhrases(query).split(/\s+/).map(normalised))];
  const whole = nameKey(query);
  const rank = (entry: CatalogueEntry): number => {
    const names = namesOf(entry);
    return names.includes(whole) ? 0 : names.some((name) => name.includes(whole)) ? 1 : 2;
  };
  const entries = whole === '' ? ENTRIES : [...ENTRIES, ...furtherObjects().entries];
  return entries
    .filter((entry) => rank(entry) === 0 || words.every((word) => mentions(entry, word)))
    .sort((a, b) => rank(a) - rank(b));
}
