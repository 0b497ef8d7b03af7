// The public library: `import … from 'lifeleap'`. Programs depend on every name here, so add to it with care.
// Every argument goes through a reader in `library/`, so that bad input throws nothing but `LifeError`.

import * as z from 'zod/mini';
import type { Analysis } from './analysis/analysis.ts';
import { analyze as analyzeWorld } from './analysis/analyze.ts';
import type { Budget } from './budget.ts';
import * as catalogue from './catalogue/catalogue.ts';
import * as engine from './engine/create-universe.ts';
import type { Universe, UniverseOptions } from './engine/universe.ts';
import { LifeError } from './errors.ts';
import { PATTERN_FORMATS, type PatternFormat } from './formats/names.ts';
import type { Listing, PatternFile } from './formats/pattern-file.ts';
import { type WriteOptions, type WrittenPattern, writePattern as write } from './formats/write.ts';
import { renderPicture as draw, type Picture, type PictureOptions } from './images/picture.ts';
import { readGenerations, readPattern, readWorld } from './library/arguments.ts';
import { OPTIONS, readFields, readOptions } from './library/options.ts';
import type { Answer } from './operations/answer.ts';
import { type Cell, toCells as listCells } from './pattern/cell-list.ts';
import type { Pattern } from './pattern/pattern.ts';
import { choicesOf, listingOf } from './requests/choices.ts';
import { parseFields } from './requests/fields.ts';
import { readSeed as read, type SeedFields } from './requests/seed.ts';
import type { World } from './world.ts';

export {
  components,
  crop,
  findAll,
  fromCells,
  intersect,
  orient,
  overlay,
  subtract,
  translate,
  xor,
} from './library/algebra.ts';
export { mergeHauls, search } from './library/hauls.ts';
export type { Rect } from './pattern/rect.ts';
export type { Haul } from './search/haul.ts';
export type { SearchFields } from './search/survey.ts';
export type {
  Analysis,
  Answer,
  Budget,
  Cell,
  Listing,
  Pattern,
  PatternFile,
  Picture,
  PictureOptions,
  SeedFields,
  Universe,
  UniverseOptions,
  World,
};
export { LifeError };

export type LibraryEntry = catalogue.CatalogueEntry;
export type AnalysisOptions = Budget & {
  /** Whether to give the place and motion of each object of the census. */
  readonly objects?: boolean;
  /** Whether to analyze each piece that runs on its own too. */
  readonly parts?: boolean;
  /** Whether to count the gliders, and tell if they can be rewound. */
  readonly synthesis?: boolean;
  /** Only the cells inside it are analyzed. */
  readonly window?: PictureOptions['window'];
};

/** Reads anything that the API's `seed` takes, or a file's bytes. */
export function readSeed(fields: SeedFields): PatternFile {
  const { hasOthers: _, ...file } = read(readOptions(OPTIONS.seed, fields));
  return file;
}

/** The patterns that a text or a zip file holds, each with the `pick` that `readSeed` reads it by. */
export function listPatterns(fields: Pick<SeedFields, 'seed'>): Listing[] {
  const { seed } = readOptions(OPTIONS.listing, fields);
  return choicesOf(seed).map(listingOf);
}

/** Writes a world as a file. `auto` is RLE, or macrocell when RLE would be too large. */
export function writePattern(world: World, format: PatternFormat | 'auto', options?: WriteOptions): WrittenPattern {
  if ((format as string) === 'apgcode') {
    const message = 'An apgcode depends on how the pattern runs. `analyze(world).apgcode` gives it.';
    throw new LifeError('unsupported-format', message, { field: 'format' });
  }
  const known = parseFields(z.enum(['auto', ...PATTERN_FORMATS]), format, 'format');
  return write(readWorld(world), known, readOptions(OPTIONS.writing, options));
}

/** The cells by row and then by column. It makes an array for each, so it is for small patterns. */
export function toCells(pattern: Pattern): Cell[] {
  return listCells(readPattern(pattern));
}

export function createUniverse(world: World, options?: UniverseOptions): Universe {
  const universe = engine.createUniverse(readWorld(world), readOptions(OPTIONS.universe, options));
  const advance = universe.advance.bind(universe);
  universe.advance = (by, budget) => advance(readGenerations(by, 'by'), readOptions(OPTIONS.budget, budget));
  return universe;
}

/** The world some generations on, such as `100`, `2n ** 60n` or `'1e30'`. It has no time limit. */
export function evolve(world: World, generations: number | bigint | string, options?: UniverseOptions): World {
  const by = readGenerations(generations, 'generations');
  return engine.evolve(readWorld(world), by, readOptions(OPTIONS.universe, options));
}

/** What a world becomes. Every answer is proved, and what cannot be proved within the budget is `unknown`. */
export function analyze(world: World, options?: AnalysisOptions): Analysis {
  const { objects, parts, synthesis, window, ...budget } = readOptions(OPTIONS.analysis, options);
  return analyzeWorld(readWorld(world), budget, { figures: true, trend: true, objects, parts, synthesis, window });
}

/** Draws a world, or an animation that starts with it: a window on it, or else framed so that no cell leaves the picture. */
export function renderPicture(world: World, options: PictureOptions): Picture {
  return draw(readWorld(world), readOptions(OPTIONS.picture, options));
}

/** Does here what the API does at an endpoint such as `run` or `render.gif`, with the same fields. */
export async function perform(endpoint: string, fields: object, budget?: Budget): Promise<Answer> {
  const request = [
    parseFields(z.string(), endpoint, 'endpoint'),
    readFields(fields),
    readOptions(OPTIONS.budget, budget),
  ] as const;
  // Only those who need the operations should wait for them to load.
  return (await import('./operations/perform.ts')).perform(...request);
}

export function findPattern(name: string): LibraryEntry | undefined {
  return catalogue.findPattern(parseFields(z.string(), name, 'name'));
}

/** The entries that mention every word of the query, those whose name matches first. No query gives them all. */
export function searchPatterns(query?: string): LibraryEntry[] {
  return catalogue.searchPatterns(parseFields(z.string(), query ?? '', 'query'));
}
