/** Reading the query of an address. `<life-player>` reads its attributes as one. */

import { LifeError } from '../../shared/errors.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import { parseInteger } from '../../shared/requests/integer.ts';
import { toWindow } from '../../shared/requests/window.ts';
import { messageOf } from '../errors.ts';
import type { OpenOptions } from '../worker/opening.ts';

/** Undefined if the field is missing or empty. An error names the field. */
export function field<Value>(query: URLSearchParams, name: string, read: (text: string) => Value): Value | undefined {
  const text = query.get(name);
  try {
    return text ? read(text) : undefined;
  } catch (error) {
    throw new LifeError('invalid-field', `${name}: ${messageOf(error)}`);
  }
}

/** What decides the cells of a seed. */
export function seedOptionsIn(query: URLSearchParams): OpenOptions {
  const [pick, width, height, density] = ['pick', 'width', 'height', 'density'].map((name) =>
    field(query, name, Number),
  );
  return { rule: field(query, 'rule', String), pick, width, height, density };
}

export function generationsIn(query: URLSearchParams): bigint | undefined {
  return field(query, 'generations', (text) => {
    const generations = parseInteger(text);
    if (generations < 0n) throw new Error('Life cannot run backwards. Give 0 generations or more.');
    return generations;
  });
}

export const windowIn = (query: URLSearchParams): Rect | undefined => field(query, 'window', toWindow);
