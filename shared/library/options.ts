// The options of the library's functions. Those that are also fields of the API are checked by the same schemas.

import * as z from 'zod/mini';
import { ENGINE_NAMES } from '../engine/universe.ts';
import { Archive } from '../formats/archive.ts';
import { PICTURE_TYPES, type PictureOptions } from '../images/picture.ts';
import { fieldsOf, integerText, parseFields, readWith } from '../requests/fields.ts';
import { analysisFields, pictureFields, seedOptions } from '../requests/schemas.ts';
import { searchFields } from '../requests/search-fields.ts';
import { asJson, readSeedValue } from './arguments.ts';

/** Below the longest string that JavaScript can make. */
const MOST_TEXT_BYTES = 500_000_000;

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;
const anObject = z.custom<Record<string, unknown>>(isObject, 'It must be an object.');
const aFunction = z.custom<(...values: unknown[]) => unknown>(
  (value) => typeof value === 'function',
  'It must be a function.',
);
/** It may be infinite. A bigint has become its digits by now. */
const amount = readWith(z.union([z.number(), z.literal(Infinity), integerText], 'It must be a number.'), Number);
/** A number counts too, so that the bits of one can choose an orientation. */
const flag = z.optional(readWith(z.union([z.boolean(), z.number()], 'It must be true or false.'), Boolean));

const point = z.object({ x: z.bigint(), y: z.bigint() });
const memoryBytes = z.optional(amount);
const budget = {
  milliseconds: z.optional(amount),
  memoryBytes,
  signal: z.optional(z.custom<{ aborted: boolean }>(isObject, 'It must be an object.')),
  onProgress: z.optional(aFunction),
};

const seed = z.union(
  [z.string(), z.number(), z.instanceof(Uint8Array), z.instanceof(Archive)],
  'It must be pattern text, bytes, a number or a list of cells.',
);

export const OPTIONS = {
  budget: fieldsOf(budget),
  universe: fieldsOf({ memoryBytes, engine: z.optional(z.enum(ENGINE_NAMES)) }),
  analysis: fieldsOf({ ...budget, ...analysisFields }),
  search: fieldsOf(searchFields),
  orientation: fieldsOf({ transpose: flag, flipX: flag, flipY: flag }),
  picture: fieldsOf({
    ...budget,
    ...pictureFields,
    format: z.enum(Object.keys(PICTURE_TYPES) as PictureOptions['format'][]),
    title: z.optional(z.string()),
  }),
  seed: fieldsOf({
    seed,
    ...seedOptions,
    findRuleFile: z.optional(
      readWith(
        aFunction,
        (find) => (name: string) => parseFields(z.string(), find(name) ?? '', 'findRuleFile()') || undefined,
      ),
    ),
  }),
  listing: fieldsOf({ seed }),
  writing: fieldsOf({
    name: z.optional(z.string()),
    author: z.optional(z.string()),
    comments: z.optional(z.array(z.string())),
    maxBytes: z.optional(
      z.pipe(
        amount,
        z.transform((bytes) => Math.min(bytes, MOST_TEXT_BYTES)),
      ),
    ),
    script: z.optional(z.object({ anchor: z.object({ origin: point, centre: point, first: z.bigint() }) })),
    withRuleFile: z.optional(z.boolean()),
    // All that `readSeed` gave may be handed back, for the sake of its credits.
    world: z.optional(z.unknown()),
    warnings: z.optional(z.unknown()),
  }),
};

/** A member as the API would get it: null counts as absent, and a bigint is its digits. */
function asField(name: string, value: unknown): unknown {
  if (value === undefined || value === null) return undefined;
  if (name === 'seed') return readSeedValue(value);
  return typeof value === 'bigint' || name === 'window' ? asJson(value, name) : value;
}

/** An object's own members, and those of `inherited` too, as the API would get them. */
export function readFields(given: unknown, inherited: readonly string[] = []): object {
  const members = parseFields(anObject, given ?? {}, 'options');
  const names = [...Object.keys(members), ...inherited.filter((name) => name in members)];
  return Object.fromEntries(names.map((name) => [name, asField(name, members[name])]));
}

export function readOptions<Schema extends z.ZodMiniObject>(schema: Schema, given: unknown): z.output<Schema> {
  return parseFields(schema, readFields(given, Object.keys(schema.shape)));
}
