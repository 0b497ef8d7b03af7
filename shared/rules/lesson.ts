// What a rule is shown of one cell, and what it tells a learner about it.

import type { Offset } from '../lattices/lattice.ts';
import type { Rule } from './rule.ts';

export interface CellView {
  /** Its state now and in the next generation, as the pattern holds them. */
  readonly state: number;
  readonly next: number;
  /** The state of a cell nearby, across joined edges too. Under a rule that is built on a plain one, 1 if it is alive. */
  stateAt(dx: number, dy: number): number;
  readonly background: 0 | 1;
  readonly generation: bigint;
  /** Whether it is a triangle that points up. */
  readonly isUpsideDown: boolean;
  /** Its place in its block, under a Margolus rule. */
  readonly inBlock: Offset;
  /** The highest state that any cell of the pattern has. */
  readonly highestState: number;
}

export interface Lesson {
  /** How far its neighbours lie, if that is more than a cell. */
  readonly reach?: { readonly across: number; readonly down: number };
  readonly neighbours?: number;
  readonly fate?: 'born' | 'survives' | 'dies' | 'empty' | 'fades';
  /** It replaces `neighbours` and `fate` under a rule that does not count live neighbours. */
  readonly heading?: string;
  readonly explanation: string;
}

export const FADING: Lesson = { fate: 'fades', explanation: 'A dying cell fades whatever its neighbours do.' };

export function fateOf(isAlive: boolean, willLive: boolean): Lesson['fate'] {
  if (isAlive) return willLive ? 'survives' : 'dies';
  return willLive ? 'born' : 'empty';
}

/** Such as "2 or 3". */
export const eitherOf = (choices: readonly (number | string)[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(choices.map(String));

/** The change of a cell's state, in words. */
export function describeChange({ looks }: Rule, { state, next }: CellView): string {
  const [before, after] = [state, next].map((each) => {
    const name = looks?.[each].name;
    return name === undefined ? `state ${each}` : `state ${each} (${name})`;
  });
  return state === next ? `It stays in ${before}.` : `It goes from ${before} to ${after}.`;
}
