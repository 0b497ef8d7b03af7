// A rule of higher range as the lists that `../assembly/range/step.ts` works from.

import { isUniform } from '../../lattices/alignment.ts';
import { type Counting, includes, type Span, weightSums } from '../../rules/range/counting.ts';
import type { RangeRule } from '../../rules/range/range-rule.ts';
import type { Direction } from '../../rules/range/shapes.ts';
import { backgroundAt } from '../../rules/rule.ts';
import { planCounting, type Tap } from './taps.ts';

/** The lists are known by their offsets in `data`, in bytes. */
export interface RangeLists {
  readonly data: Int32Array;
  readonly sums: readonly Direction[];
  /** The bytes of a count: 1, 2 or 4, whichever is enough to tell all counts apart. */
  readonly countBytes: number;
  /** What counting one cell costs. */
  readonly bytesReadPerCell: number;
  /** What a cell in each state adds to a count, unless only state 1 counts. */
  readonly worths?: number;
  /** A list of taps, and on triangles a second for those that point the other way. */
  readonly taps: readonly number[];
  /** For even and for odd generations. */
  readonly phases: readonly { readonly births: number; readonly survivals: number }[];
}

/** The counts from `least` to `most` for which `holds`, given counts at which that may change. */
function spansWhere(holds: (count: number) => boolean, ends: readonly number[], [least, most]: Span): Span[] {
  const starts = [...new Set([least, ...ends, ...ends.map((end) => end + 1), most + 1])]
    .filter((start) => start >= least && start <= most + 1)
    .sort((a, b) => a - b);
  const changes = starts.filter((start, at) => (start <= most && holds(start)) !== (at > 0 && holds(start - 1)));
  return changes.flatMap((start, at): Span[] => (at % 2 === 0 ? [[start, changes[at + 1] - 1]] : []));
}

/** The counts at which a pattern's cell in `state` is 1 next. Its cells are those that differ from the background. */
function livingCounts(rule: RangeRule, generation: bigint, state: number, full: number, possible: Span): Span[] {
  const [before, after] = [backgroundAt(rule, generation), backgroundAt(rule, generation + 1n)];
  const spans = state === before ? rule.counting.births : rule.counting.survivals;
  const actual = (count: number): number => (before ? full - count : count);
  return spansWhere((count) => Number(includes(spans, actual(count))) !== after, spans.flat().map(actual), possible);
}

function upsideDown({ weights, range, rows }: Counting): Int16Array {
  const width = 2 * range + 1;
  return weights.map((_, at) => weights[(2 * rows - Math.floor(at / width)) * width + (at % width)]);
}

const NO_TAP: readonly number[] = [-(2 ** 31), 0];

/** Each group is a weight, two taps that have it and two that have its negative. The first weight is always 1. */
function inGroups(taps: readonly Tap[]): number[] {
  const sizes = new Set([1, ...taps.map(([, , weight]) => Math.abs(weight))]);
  return [...sizes].flatMap((size) => {
    const [added, subtracted] = [size, -size].map((weight) => taps.filter((tap) => tap[2] === weight));
    const groups = Math.ceil(Math.max(1, added.length, subtracted.length) / 2);
    const pair = (list: Tap[], group: number): number[] =>
      [0, 1].flatMap((at) => list[2 * group + at]?.slice(0, 2) ?? NO_TAP);
    return Array.from({ length: groups }, (_, group) => [
      size,
      ...pair(added, group),
      ...pair(subtracted, group),
    ]).flat();
  });
}

export function rangeLists(rule: RangeRule, odd: RangeRule = rule): RangeLists {
  const { weights, range, rows, edges, lattice, worths = [0, 1] } = rule.counting;
  const [negative, positive] = weightSums(weights);
  const [lowest, highest] = [Math.min(...worths), Math.max(...worths)];
  const possible: Span = [negative * highest + positive * lowest, positive * highest + negative * lowest];
  const full = (negative + positive) * worths[1];

  const words: number[] = [];
  const addList = (items: readonly number[]): number => {
    const offset = 4 * words.length;
    words.push(4 * items.length);
    for (const item of items) words.push(item);
    return offset;
  };
  const addSpans = (generation: bigint, state: number): number => {
    const living = livingCounts(generation === 0n ? rule : odd, generation, state, full, possible);
    const spans = living.map(([first, last]) => [first, last - first]);
    // A list may not be empty, so it then has a count that cannot occur.
    return addList(spans.length > 0 ? spans.flat() : [possible[1] + 1, 0]);
  };

  const counting = planCounting(
    isUniform(lattice) ? [weights] : [weights, upsideDown(rule.counting)],
    range,
    rows,
    edges,
  );
  const countBytes = [1, 2].find((bytes) => possible[1] + 1 - possible[0] < 256 ** bytes) ?? 4;
  return {
    sums: counting.sums,
    countBytes,
    bytesReadPerCell: countBytes * counting.taps.reduce((sum, { length }) => sum + length, 1),
    worths: rule.counting.worths && addList(worths) + 4,
    taps: counting.taps.map((taps) => addList(inGroups(taps))),
    phases: [0n, 1n].map((generation) => ({ births: addSpans(generation, 0), survivals: addSpans(generation, 1) })),
    data: Int32Array.from(words),
  };
}
