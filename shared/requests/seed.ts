import { findPattern, searchPatterns } from '../catalogue/catalogue.ts';
import { inField, LifeError, refuseUnused } from '../errors.ts';
import { decodeText } from '../formats/bytes/decode.ts';
import { parsePattern } from '../formats/parse.ts';
import type { PatternFile } from '../formats/pattern-file.ts';
import { readPattern } from '../formats/read.ts';
import { placePattern } from '../formats/reading/place.ts';
import { chooseRule } from '../formats/reading/rule-choice.ts';
import { takeRuleFile } from '../formats/recover/attached-rule.ts';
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
  /** A soup's size: by default that of the bounded grid, or 64. */
  readonly width?: number;
  readonly height?: number;
  /** The share of a soup's cells that are alive: 0.5 by default. */
  readonly density?: number;
}

const SOUP_SIDE = 64;
/** One short line of words. */
const NAME = /^[\p{L}\d][\p{L}\d _'’-]{0,79}$/u;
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

function readSoup(seed: bigint, fields: SeedFields): PatternFile {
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

function readCells(text: string, fields: SeedFields): PatternFile {
  const name = NAME.test(text.trim()) ? text.trim() : undefined;
  const entry = name === undefined ? undefined : findPattern(name);
  if (entry !== undefined) {
    const file = parsePattern(`#R ${entry.rule}\n${entry.rle}`, fields);
    return { ...file, name: entry.title, author: entry.discoverer, comments: [entry.description] };
  }
  try {
    return readPattern(text, fields);
  } catch (error) {
    throw error instanceof LifeError && name !== undefined && !CELLS_IN_A_WORD.test(name) ? unknownName(name) : error;
  }
}

function refuseSoupFields({ width, height, density }: SeedFields): void {
  refuseUnused({ width, height, density }, "unless the seed is a soup. A rule like B3/S23:P25,25 sets a board's size.");
}

function inFields(fields: SeedFields, read: (text: string) => PatternFile): PatternFile {
  const text = inField('seed', () => seedText(fields.seed));
  // The rule is read first, so that an error in it names the field `rule`, and not `seed`.
  if (fields.rule !== undefined || fields.ruleFile !== undefined) {
    const [, attached] = inField('seed', () => takeRuleFile(text));
    inField('rule', () => chooseRule(undefined, { ...fields, attached }));
  }
  return inField('seed', () => read(text));
}

/** Reads anything that the `seed` field takes. */
export function readSeed(fields: SeedFields): PatternFile {
  return inFields(fields, (text) => {
    if (typeof fields.seed === 'number') return readSoup(toInteger(fields.seed), fields);
    if (!looksLikeInteger(text.trim())) {
      refuseSoupFields(fields);
      return readCells(text, fields);
    }
    const soup = readSoup(toInteger(text), fields);
    return /^0[01]+$/.test(text.trim()) ? withWarning(soup, ONE_ROW_OF_BITS) : soup;
  });
}

/** Reads a seed that Lifeleap stored, with no recovery. The other fields are a user's. */
export function readStoredSeed(fields: SeedFields): PatternFile {
  refuseSoupFields(fields);
  return inFields(fields, (text) => parsePattern(text, { ...fields, script: fields.script ?? 'obey' }));
}
