import { isUniform } from '../../lattices/alignment.ts';
import { PatternBuilder } from '../../pattern/builder.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import { forEachRun } from '../../pattern/runs.ts';
import { hasEdges } from '../../rules/topology.ts';
import type { World } from '../../world.ts';
import { type Box, boxAround, emptyBox, include } from './boxes.ts';

/** Cells side by side in one state. */
export interface Run {
  readonly x: number;
  readonly y: number;
  readonly length: number;
  readonly state: number;
}

/** The runs that have one label, in reading order. */
export interface Piece {
  readonly label: number;
  readonly runs: Run[];
  readonly box: Box;
}

/** In the reading order of their first cells. The pattern's coordinates must be safe integers. */
export function piecesOf(pattern: Pattern, labelAt: (x: number, y: number) => number): Piece[] {
  const pieces = new Map<number, Piece>();
  const [left, top] = [pattern.bounds?.x, pattern.bounds?.y].map(Number);
  forEachRun(pattern, (across, down, length, state) => {
    const run = { x: left + across, y: top + down, length, state };
    const label = labelAt(run.x, run.y);
    let piece = pieces.get(label);
    if (piece === undefined) {
      piece = { label, runs: [], box: emptyBox() };
      pieces.set(label, piece);
    }
    piece.runs.push(run);
    include(piece.box, run.x, run.y, run.x + length - 1, run.y);
  });
  return [...pieces.values()];
}

export function patternOf(pieces: readonly Piece[]): Pattern {
  const builder = new PatternBuilder();
  for (const { runs } of pieces) for (const { x, y, length, state } of runs) builder.addRun(x, y, length, state);
  return builder.build();
}

/** Pieces with one key have the same future, each in its own place. Every lattice repeats after two cells. */
export function keyOf({ runs, box: { left, top } }: Piece, { rule, topology }: World): string {
  const numbers = hasEdges(topology) ? [left, top] : isUniform(rule.lattice) ? [] : [left & 1, top & 1];
  for (const { x, y, length, state } of runs) numbers.push(x - left, y - top, length, state);
  return numbers.join();
}

export const inReadingOrder = (a: Run, b: Run): number => a.y - b.y || a.x - b.x;

export function mergePieces(pieces: readonly Piece[]): Piece {
  const runs = pieces.flatMap((piece) => piece.runs).sort(inReadingOrder);
  return { label: pieces[0].label, runs, box: boxAround(pieces) };
}
