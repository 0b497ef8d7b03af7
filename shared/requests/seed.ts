import { type CatalogueEntry, findPattern, searchPatterns } from '../catalogue/catalogue.ts';
import { inField, LifeError, refuseUnused } from '../errors.ts';
import { Archive } from '../formats/archive.ts';
import { decodeText } from '../formats/bytes/decode.ts';
import { parsePattern } from '../formats/parse.ts';
import type { PatternFile } from '../formats/pattern-file.ts';
import { pastTheLast } from '../formats/picking.ts';
import { readPost } from '../formats/read.ts';
import { placePattern } from '../formats/reading/place.ts';
import { chooseRule, splitRuleFile } from '../formats/reading/rule-choice.ts';
import { type Post, takeRuleFiles } from '../formats/recover/attached-rule.ts';
import type { Cell } from '../pattern/cell-list.ts';
import { randomSoup } from '../pattern/soup.ts';
import type { RuleOptions } from '../rules/options.ts';
import { looksLikeInteger, toInteger } from './integer.ts';

export interface SeedFields extends RuleOptions {
  /** Pattern text or a file's bytes, an apgcode, a catalogue name, a list of cells, or a soup's number. */
  readonly seed: string | Uint8Array | number | bigint | readonly Cell[];
  /** Overrides the seed's own rule. */
  readonly rule?: string;
  /** `ignore` reads the bare cells, without what a script in the comments pastes. */
  readonly script?: 'obey' | 'ignore';
  /** Which of the patterns of a text or a zip file to read, counted from 1. By default the first. */
  readonly pick?: number;
  /** A soup's size: by default that of the bounded grid, or 64. */
  readonly width?: number;
  readonly height?: number;
  /** The share of a soup's cells that are alive: 0.5 by default. */
  readonly density?: number;
}

/** The same, once a front end has opened a file. */
export type OpenedFields = Omit<SeedFields, 'seed'> & { readonly seed: SeedFields['seed'] | Archive };

const SOUP_SIDE = 64;
/** One short line of words. */
const NAME = /^[\p{L}\d][\p{L}\d _'’-]{0,79}$/u;
/** The same with the signs that a few names have. Other text with those is more likely cells. */
const NAME_WITH_SIGNS = /^[\p{L}\d$][\p{L}\d _'’.^/-]{0,79}$/u;
/** A line that could be a name but is surely meant as cells: an apgcode, or RLE without its "!". */
const CELLS_IN_A_WORD = /^(?:[xy][a-z]\d+_|[bo\d -]+$)/;

const ONE_ROW_OF_BITS =
  'The digits were read as the number of a soup, and not as a row of cells. For a row, write . and O.';

const withWarning = (file: PatternFile, warning: string): PatternFile => ({
  ...file,
  warnings: [...file.warnings, warning],
});

const REQUEST_FIELD = /"(?:seed|generations|frames|step|timeout)"\s*:|"id"\s*:\s*"[a-z\d]{20}"/;
/** Matches cells in braces, and no request. The only array in a request is a board's `position`. */
const CELLS_IN_BRACES: readonly RegExp[] = [
  /^\s*\{\s*(?:[[({]|"?(?:x|y|col)"?\s*:|"?row"?\s*:\s*\d+,\s*"?col\b)/,
  /:(?<!"position"\s{0,9}:)\s*\[\s*[[({"']/,
  /"(?:cells|grid|rle|pattern|plaintext|apgcode)"\s*:/,
];

/** Whether text in braces is a pattern, such as `{"cells": […]}`, rather than the fields of a request. */
export function isPatternInBraces(text: string): boolean {
  return !REQUEST_FIELD.test(text) && CELLS_IN_BRACES.some((sign) => sign.test(text));
}

/** Any form of seed as text. */
export function seedText(seed: SeedFields['seed'] | object): string {
  if (seed instanceof Uint8Array) return decodeText(seed);
  return typeof seed === 'object' ? JSON.stringify(seed) : String(seed);
}

function refusePick({ pick = 1 }: OpenedFields): void {
  if (pick !== 1) throw pastTheLast('seed', 1);
}

function readSoup(seed: bigint, fields: OpenedFields): PatternFile {
  refusePick(fields);
  if (seed < 0n) throw new LifeError('invalid-field', "A soup's number cannot be negative. Use 0 or more.");
  const { rule, topology, warnings } = chooseRule(undefined, fields);
  const { width = topology.width || SOUP_SIDE, height = topology.height || SOUP_SIDE, density = 0.5 } = fields;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0) || !(density >= 0 && density <= 1)) {
    throw new LifeError('invalid-field', "A soup's sides must be whole numbers from 1, and its density from 0 to 1.");
  }
  const soup = randomSoup({ seed, width, height, density });
  const size = { width: BigInt(width), height: BigInt(height) };
  return { world: placePattern(soup, rule, topology, { positioned: false, size }), comments: [], warnings };
}

function unknownName(name: string): LifeError {
  const alike = searchPatterns(name.slice(0, 4)).slice(0, 3);
  const guess = alike.length > 0 ? ` Did you mean ${alike.map((entry) => entry.name).join(' or ')}?` : '';
  return new LifeError(
    'unknown-pattern',
    `"${name}" is neither a pattern nor the name of one in the catalogue.${guess}`,
    {},
    'find-pattern',
  );
}

const entryNamed = (text: string): CatalogueEntry | undefined =>
  NAME_WITH_SIGNS.test(text.trim()) ? findPattern(text.trim()) : undefined;

/** Whether a text is one short line, as a name and a soup's number are. */
export const isNameOrNumber = (text: string): boolean =>
  NAME.test(text.trim()) || looksLikeInteger(text.trim()) || entryNamed(text) !== undefined;

function readCells(post: Post, fields: OpenedFields): PatternFile {
  const { text } = post;
  const name = post.attached.length === 0 && NAME.test(text.trim()) ? text.trim() : undefined;
  const entry = post.attached.length === 0 ? entryNamed(text) : undefined;
  if (entry !== undefined) {
    refusePick(fields);
    const file = parsePattern(`#R ${entry.rule}\n${entry.rle}`, fields);
    return { ...file, name: entry.title, author: entry.discoverer, comments: [entry.description] };
  }
  try {
    return readPost(post, fields);
  } catch (error) {
    const isOfSeed = error instanceof LifeError && error.place.field !== 'pick';
    throw isOfSeed && name !== undefined && !CELLS_IN_A_WORD.test(name) ? unknownName(name) : error;
  }
}

function refuseSoupFields({ width, height, density }: OpenedFields): void {
  refuseUnused({ width, height, density }, "unless the seed is a soup. A rule like B3/S23:P25,25 sets a board's size.");
}

/** The rule is read first, so that an error in it names the field `rule`, and not `seed`. */
function inFields(fields: OpenedFields, { attached }: Post, read: () => PatternFile): PatternFile {
  if (fields.rule !== undefined || fields.ruleFile !== undefined)
    inField('rule', () => chooseRule(undefined, { ...fields, attached }));
  return inField('seed', read);
}

/** Reads anything that the `seed` field takes. */
export function readSeed(fields: OpenedFields): PatternFile {
  const { seed } = fields;
  if (seed instanceof Archive) {
    refuseSoupFields(fields);
    return inField('seed', () => seed.read(fields));
  }
  const post = inField('seed', () => takeRuleFiles(seedText(seed)));
  const { text } = post;
  return inFields(fields, post, () => {
    if (typeof seed === 'number') return readSoup(toInteger(seed), fields);
    if (post.attached.length > 0 || !looksLikeInteger(text.trim())) {
      refuseSoupFields(fields);
      return readCells(post, fields);
    }
    const soup = readSoup(toInteger(text), fields);
    return /^0[01]+$/.test(text.trim()) ? withWarning(soup, ONE_ROW_OF_BITS) : soup;
  });
}

/** Reads a seed that Lifeleap stored, with no recovery. The other fields are a user's. */
export function readStoredSeed(fields: OpenedFields): PatternFile {
  refuseSoupFields(fields);
  refusePick(fields);
  const text = inField('seed', () => seedText(fields.seed));
  return inFields(fields, splitRuleFile(text), () =>
    parsePattern(text, { ...fields, script: fields.script ?? 'obey' }),
  );
}
