// Programs in plain JavaScript can hand in anything. These readers make a value what the core takes, or throw a
// `LifeError`. `options.ts` does the same for objects of options.

import * as z from 'zod/mini';
import type { Paste } from '../edits.ts';
import { inField, LifeError } from '../errors.ts';
import { portableZlib } from '../formats/bytes/portable-zlib.ts';
import { openFile } from '../formats/open-file.ts';
import { placePattern } from '../formats/reading/place.ts';
import { crop } from '../pattern/algebra.ts';
import { Pattern } from '../pattern/pattern.ts';
import { toInteger } from '../requests/integer.ts';
import { formatGridSuffix, readGridSuffix } from '../rules/grid-suffix.ts';
import { parseRule } from '../rules/parse.ts';
import type { Rule } from '../rules/rule.ts';
import { NEIGHBOURHOOD_KINDS, NEIGHBOURHOODS } from '../rules/table/neighbourhood.ts';
import { TableRule } from '../rules/table/table-rule.ts';
import type { Topology } from '../rules/topology.ts';
import type { World } from '../world.ts';

export function mustBe(expected: string, field: string): LifeError {
  return new LifeError('invalid-field', `"${field}" must be ${expected}.`, { field });
}

const isText = (value: unknown): boolean => typeof value === 'string';

export const readInteger = (value: unknown, field: string): bigint => inField(field, () => toInteger(value as bigint));

export function readGenerations(value: unknown, field: string): bigint {
  const generations = readInteger(value, field);
  if (generations >= 0n) return generations;
  throw new LifeError('invalid-field', 'Life cannot run backwards. Give 0 generations or more.', { field });
}

/** JSON has no bigints, so each is given to `spell`. */
function toJson(value: unknown, field: string, spell: (integer: bigint) => number | string): string {
  try {
    return JSON.stringify(value, (_, inner) => (typeof inner === 'bigint' ? spell(inner) : inner));
  } catch (error) {
    throw error instanceof LifeError ? error : mustBe('plain data that does not hold itself', field);
  }
}

/** A value as it would come out of JSON, with bigints as their digits. */
export const asJson = (value: unknown, field: string): unknown => JSON.parse(toJson(value, field, String) ?? 'null');

/** Bytes are unpacked, and a list of cells becomes its text. Anything else is left for the schema to judge. */
export function readSeedValue(seed: unknown): unknown {
  if (seed instanceof Uint8Array) return openFile(seed, portableZlib);
  if (seed instanceof Pattern) throw mustBe('pattern text, bytes, a number or a list of cells', 'seed');
  if (typeof seed !== 'object') return typeof seed === 'bigint' ? `${seed}` : seed;
  return toJson(seed, 'seed', (integer) => {
    if (Number.isSafeInteger(Number(integer))) return Number(integer);
    throw mustBe('within 2^53 of the origin if it is a list. `fromCells` takes cells anywhere', 'seed');
  });
}

/** A pattern that has been posted to another thread arrives as its tree alone. */
export function readPattern(value: unknown, field: string = 'pattern'): Pattern {
  if (value instanceof Pattern) return value;
  const { tree } = Object(value);
  if (tree?.nodes instanceof Int32Array && tree.leaves instanceof Int32Array) return new Pattern(tree);
  throw mustBe("a pattern, such as a world's `pattern` or what `fromCells` gives", field);
}

/** A program may have made or changed a table, and a rule that has been copied or posted to a thread has lost its methods. */
function readRule(value: unknown): Rule {
  const rule = Object(value) as TableRule;
  const { name, states, table, identity, file, looks } = rule;
  if (table === undefined && isText(identity) && isText(name)) {
    return typeof rule.runner === 'function'
      ? rule
      : parseRule(name, { ruleFile: isText(file) ? file : undefined }).rule;
  }
  const hasStates = Number.isInteger(states) && states >= 2 && states <= 256;
  const hasTable = (table instanceof Uint8Array || Array.isArray(table)) && table.length === NEIGHBOURHOODS;
  if (!isText(name) || !hasStates || !hasTable) {
    throw mustBe("another world's rule, or have a name, 2 to 256 states and a table of 512 entries", 'world.rule');
  }
  const neighbourhood = NEIGHBOURHOOD_KINDS.find(({ mask }) => mask === rule.neighbourhood?.mask);
  const asItWas = new TableRule(name, states, table, neighbourhood, { file, looks });
  return asItWas.identity === identity ? asItWas : new TableRule(name, states, table);
}

function readTopology(value: unknown, rule: Rule): Topology {
  const { surface, width, height, shiftX = 0, shiftY = 0, twist = null } = Object(value) as Topology;
  if (!isText(surface) || ![width, height, shiftX, shiftY].every(Number.isSafeInteger) || width < 0 || height < 0) {
    throw mustBe("another world's topology", 'world.topology');
  }
  const suffix = formatGridSuffix({ surface, width, height, shiftX, shiftY, twist });
  const topology = readGridSuffix(rule.name + suffix, suffix.slice(1), []);
  rule.checkGrid?.(topology);
  return topology;
}

const length = z.bigint().check(z.positive(), z.maximum(BigInt(Number.MAX_SAFE_INTEGER)));
const isRising = (times: bigint[]): boolean => times.every((time, index) => index === 0 || time > times[index - 1]);
const pastes = z.array(
  z.object({
    cells: z.unknown(),
    area: z.object({ x: z.bigint(), y: z.bigint(), width: length, height: length }),
    mode: z.int().check(z.minimum(0), z.maximum(15)),
    times: z.union([
      z.array(z.bigint()).check(z.refine(isRising)),
      z.object({ first: z.bigint(), every: length, last: z.optional(z.bigint()), dx: z.bigint(), dy: z.bigint() }),
    ]),
  }),
);

/** The only edits that a program is given are a script's pastes. */
function readPastes(value: unknown): Paste[] {
  const parsed = pastes.safeParse(value);
  if (!parsed.success) throw mustBe("another world's edits", 'world.edits');
  return parsed.data.map((paste) => ({ ...paste, cells: crop(readPattern(paste.cells, 'world.edits'), paste.area) }));
}

/** Programs put worlds together, so the cells may lie outside the grid, or be in states that the rule lacks. */
export function readWorld(value: unknown): World {
  const world = Object(value) as World;
  if (world.pattern === undefined) throw mustBe('a world, such as the `world` that `readSeed` gives', 'world');
  const rule = readRule(world.rule);
  const placed = placePattern(readPattern(world.pattern, 'world.pattern'), rule, readTopology(world.topology, rule), {
    positioned: true,
    generation:
      typeof world.generation === 'bigint' && world.generation >= 0n
        ? world.generation
        : readGenerations(world.generation, 'world.generation'),
  });
  return world.edits === undefined ? placed : { ...placed, edits: readPastes(world.edits) };
}
