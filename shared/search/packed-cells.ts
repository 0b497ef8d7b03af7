// A cell's place is packed into one integer, y · 65536 + x. Such cells sort into reading order, and adding moves them.

import { PatternBuilder } from '../pattern/builder.ts';
import type { Pattern } from '../pattern/pattern.ts';

export type PackedCells = ArrayLike<number> & Iterable<number>;

/** The cells of one generation, in any state but 0. Their `states` are given only under a Generations rule. */
export type Frame = PackedCells & { readonly states?: ReadonlyMap<number, number> };

export const ROW = 2 ** 16;
/** A cell may be this far from the origin, which leaves room for the generations between two checks. */
export const FARTHEST = 32_000;

export const xOf = (cell: number): number => (cell << 16) >> 16;
export const yOf = (cell: number): number => (cell + ROW / 2) >> 16;

export const stateIn = ({ states }: Frame, cell: number): number => states?.get(cell) ?? 1;

/** Some of a frame's cells, moved so that `origin` lies at (0, 0). */
export function patternOfPacked(cells: readonly number[], frame: Frame, origin: number): Pattern {
  const builder = new PatternBuilder();
  for (const cell of cells) builder.addRun(xOf(cell - origin), yOf(cell - origin), 1, stateIn(frame, cell));
  return builder.build();
}

/** A text that is the same for some sorted cells of a frame wherever they lie. */
export function shapeOfPacked(cells: readonly number[], frame: Frame): string {
  const places = cells.map((cell) => cell - cells[0]).join();
  return frame.states ? `${places} ${cells.map((cell) => stateIn(frame, cell))}` : places;
}
