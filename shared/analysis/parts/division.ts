import type { Rect } from '../../pattern/rect.ts';
import type { World } from '../../world.ts';
import type { UnknownReason } from '../analysis.ts';
import { shifted } from '../cycle.ts';
import { type Evolver, limitMet } from '../evolver.ts';
import { inReadingOrder, keyOf, mergePieces, patternOf } from './pieces.ts';
import { type FirstPiece, Watch } from './watch.ts';

export interface Share {
  readonly bounds: Rect;
  /** Parts with one key have the same future, each in its own place. */
  readonly key: string;
  /** After so many generations it is back in its place, if that was seen on the way. */
  readonly period?: bigint;
  /** The part alone. Along an endless axis it may lie elsewhere than `bounds` says. */
  world(): World;
}

export interface Division {
  /** In the reading order of their first cells. */
  readonly shares: readonly Share[];
  /** If a limit ended the watch, the parts are known to keep apart only up to this generation. */
  readonly cut?: { readonly limit: UnknownReason; readonly generation: bigint };
}

const periodOf = ([{ delay, period }, ...others]: readonly FirstPiece[]): bigint | undefined =>
  delay === 0n && others.length === 0 ? period : undefined;

/** Divides a seed into the most pieces whose descendants never share a neighbour. Gives up if it is too large to list. */
export function divide(seed: World, evolver: Evolver): Division {
  const { topology, pattern } = seed;
  // Every lattice repeats after two cells.
  const evenCorner = (axis: 'x' | 'y', side: number): bigint => (side > 0 ? 0n : (pattern.bounds?.[axis] ?? 0n) & ~1n);
  const origin = { x: evenCorner('x', topology.width), y: evenCorner('y', topology.height) };
  const watch = new Watch({ ...seed, pattern: shifted(pattern, origin, -1n) }, evolver);
  let cut: Division['cut'];
  try {
    watch.finish();
  } catch (error) {
    cut = { limit: limitMet(error), generation: watch.checked };
  }
  const shares = watch
    .groups()
    .map((group) => ({ piece: mergePieces(group.map(({ piece }) => piece)), period: periodOf(group) }))
    .sort(({ piece: a }, { piece: b }) => inReadingOrder(a.runs[0], b.runs[0]))
    .map(({ piece, period }): Share => {
      const { left, top, right, bottom } = piece.box;
      const [x, y, width, height] = [left, top, right - left + 1, bottom - top + 1].map(BigInt);
      return {
        bounds: { x: origin.x + x, y: origin.y + y, width, height },
        period,
        key: keyOf(piece, seed),
        world: () => ({ ...seed, pattern: patternOf([piece]) }),
      };
    });
  return { shares, cut };
}
