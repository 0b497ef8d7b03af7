/** The labelled columns of a list that are neither x, y nor the state. */
import type { Notes } from '../reading/notes.ts';
import type { Source } from '../reading/source.ts';
import { type Columns, listNames } from './list.ts';
import { stateOf } from './symbols.ts';

/** Their values may look like states, and are none. */
const COUNTERS = /^(?:id|index|i|n|no|number|gen|generation|t|time|step|frame|tick)$/i;
const SAYS_DEAD = /dead|empty/i;

/** An index has no label. */
export function unreadOf(labels: readonly string[], { x, y, state }: Columns): number[] {
  return [...labels.keys()].filter((at) => labels[at] !== '' && ![x, y, state].includes(at));
}

export function reportUnread(labels: readonly string[], columns: Columns, notes: Notes): void {
  const unread = unreadOf(labels, columns).map((at) => labels[at]);
  if (unread.length > 0) notes.warn(`Every cell was read as part of one pattern, ignoring ${listNames(unread)}.`);
}

/** Watches those columns in a list that has no state. If one of them could be it, passing it over would make dead cells live. */
export class StateSuspects {
  readonly #states: number;
  /** The states that each column has had, or null once it has had anything else. */
  readonly #seen: Map<string, Set<number> | null> = new Map();

  constructor({ states }: Notes) {
    this.#states = states;
  }

  see(label: string, value: string): void {
    const seen = this.#seen.get(label);
    if (seen === null) return;
    const state = COUNTERS.test(label) ? undefined : stateOf(value);
    this.#seen.set(label, state === undefined || state >= this.#states ? null : (seen ?? new Set()).add(state));
  }

  refuseAny(source: Source, offset: number): void {
    for (const [label, seen] of this.#seen) {
      if (seen === null || (seen.size < 2 && !SAYS_DEAD.test(label))) continue;
      const remedy = 'If it does, call it "state", with 0 for a dead cell. If not, take it out.';
      throw source.error(offset, `${listNames([label])} may say which cells are alive. ${remedy}`);
    }
  }
}
