import { type CatalogueEntry, findPattern, searchPatterns } from '../../shared/catalogue/catalogue.ts';
import { parsePattern } from '../../shared/formats/parse.ts';
import { formatRule } from '../../shared/rules/parse.ts';
import type { Drawing } from '../documents/drawing.ts';
import type { Thumbnail } from './protocol.ts';
import { thumbnailOf } from './thumbnail.ts';

export interface Listed extends Omit<CatalogueEntry, 'rle'> {
  readonly thumbnail: Thumbnail;
}

function draw(rle: string, rule: string): Thumbnail {
  const { world } = parsePattern(rle, { rule });
  return thumbnailOf(world.pattern, world.rule.lattice);
}

const thumbnails: Map<string, Thumbnail> = new Map();

/** A short query fits hundreds of objects, whose pictures would be slow to draw as each letter is typed. */
const MOST_FOUND = 100;

/** The best that a query finds in a category, or in all, and how many it finds. With no query nothing is left out. */
export function listPatterns(query: string, category: string | null = null): { entries: Listed[]; count: number } {
  const found = searchPatterns(query).filter((entry) => category === null || entry.category === category);
  const entries = found.slice(0, query.trim() === '' ? Infinity : MOST_FOUND).map(({ rle, ...entry }) => {
    const thumbnail = thumbnails.get(entry.name) ?? draw(rle, entry.rule);
    thumbnails.set(entry.name, thumbnail);
    return { ...entry, thumbnail };
  });
  return { entries, count: found.length };
}

/** Whether a drawing is a named pattern just as it opens, credits and all. A save does not say where it came from. */
export function isFromCatalogue({ title, comments, edits }: Drawing): boolean {
  const entry = findPattern(title);
  if (entry === undefined || comments[0] !== entry.description || edits.length > 1) return false;
  const [own, named] = [edits[0].world, parsePattern(entry.rle, { rule: entry.rule }).world];
  const [ownRule, namedRule] = [own, named].map(({ rule, topology }) => rule.identity + formatRule(rule, topology));
  return ownRule === namedRule && own.pattern.equals(named.pattern);
}
