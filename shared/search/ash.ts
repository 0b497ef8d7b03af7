/**
 * Proves that a soup has settled into ash, from a few *frames*: the cells of generations that follow each other.
 * Cells that come within two of each other's places, in any of the frames, are one *piece*. Pieces share no neighbour,
 * so each has run as it would alone, and one that has come back to its first shape will go on doing so until another
 * meets it. Only ships can bring that about.
 */
import { DisjointSets } from '../analysis/disjoint-sets.ts';
import { CellSet } from './cell-set.ts';
import { type Frame, ROW, stateIn, xOf, yOf } from './packed-cells.ts';

export interface Piece {
  /** The cells of each generation of its shortest period, from the first frame on. Those of the first are sorted. */
  readonly phases: readonly (readonly number[])[];
  /** The whole soup's frames, which have the states of those cells. */
  readonly frames: readonly Frame[];
  /** What a period adds to each cell. */
  readonly shift: number;
}

/** The speed of a piece along one axis, and the span that always holds its cells if it moves along at that speed. */
interface Course {
  readonly speed: number;
  readonly least: number;
  readonly most: number;
}

const REACH = 2;
/** The steps to the cells within reach that come later in reading order. */
const OFFSETS_IN_REACH: readonly number[] = [0, 1, 2]
  .flatMap((y) => [-2, -1, 0, 1, 2].map((x) => y * ROW + x))
  .filter((step) => step > 0);
/** This is more than any error that rounding makes in a course. */
const ROUNDING_MARGIN = 0.01;

/** Gives each piece's own frames. */
function splitIntoPieces(frames: readonly Frame[]): number[][][] {
  const envelope = new CellSet(frames.reduce((sum, { length }) => sum + length, 0));
  for (const frame of frames) for (let at = 0; at < frame.length; at++) envelope.add(frame[at]);
  const pieces = new DisjointSets(envelope.cells.length);
  envelope.cells.forEach((cell, number) => {
    for (let step = 0; step < OFFSETS_IN_REACH.length; step++) {
      const other = envelope.numberOf(cell + OFFSETS_IN_REACH[step]);
      if (other >= 0) pieces.join(number, other);
    }
  });

  const framesOfPieces: number[][][] = [];
  const framesOfCell: number[][][] = [];
  for (let number = 0; number < envelope.cells.length; number++) {
    const lowest = pieces.find(number);
    if (lowest === number) framesOfPieces.push(frames.map(() => []));
    framesOfCell.push(lowest === number ? framesOfPieces[framesOfPieces.length - 1] : framesOfCell[lowest]);
  }
  frames.forEach((frame, time) => {
    for (let at = 0; at < frame.length; at++) framesOfCell[envelope.numberOf(frame[at])][time].push(frame[at]);
  });
  return framesOfPieces;
}

/** Sorts in place. Only a piece that lies across two tiles needs it. */
function inReadingOrder(cells: number[]): number[] {
  return cells.every((cell, at) => at === 0 || cells[at - 1] < cell) ? cells : cells.sort((a, b) => a - b);
}

function recurrenceIn(own: number[][], frames: readonly Frame[], periodStep: number): Piece | undefined {
  const first = inReadingOrder(own[0]);
  for (let period = periodStep; period < own.length; period += periodStep) {
    if (own[period].length !== first.length) continue;
    const later = inReadingOrder(own[period]);
    const shift = later[0] - first[0];
    const isBack = (cell: number, at: number): boolean =>
      cell - first[at] === shift && stateIn(frames[period], cell) === stateIn(frames[0], first[at]);
    if (later.every(isBack)) return { phases: own.slice(0, period), frames, shift };
  }
  return undefined;
}

/** The sorted cells that each piece has in the first frame, whether or not it comes back to them. */
export const firstPhasesIn = (frames: readonly Frame[]): number[][] =>
  splitIntoPieces(frames).map(([first]) => inReadingOrder(first));

/**
 * The pieces in some frames, if each comes back to its first shape within them. Their periods are multiples of
 * `periodStep`.
 */
export function findPieces(frames: readonly Frame[], periodStep: number): Piece[] | undefined {
  const pieces = splitIntoPieces(frames).map((own) => recurrenceIn(own, frames, periodStep));
  return pieces.includes(undefined) ? undefined : (pieces as Piece[]);
}

function courseOf({ phases, shift }: Piece, along: (cell: number) => number): Course {
  const speed = along(shift) / phases.length;
  let [least, most] = [Infinity, -Infinity];
  phases.forEach((phase, time) => {
    for (const cell of phase) {
      least = Math.min(least, along(cell) - speed * time);
      most = Math.max(most, along(cell) - speed * time);
    }
  });
  return { speed, least, most };
}

/** The first and the last time at which two courses are within reach. */
function timesNear(a: Course, b: Course): [number, number] {
  const closing = a.speed - b.speed;
  const [near, far] = [b.least - a.most - REACH - ROUNDING_MARGIN, b.most - a.least + REACH + ROUNDING_MARGIN];
  if (closing === 0) return near <= 0 && far >= 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return closing > 0 ? [near / closing, far / closing] : [far / closing, near / closing];
}

/** Whether no two pieces can meet after the frames, which span so many generations. */
export function stayApart(pieces: readonly Piece[], generations: number): boolean {
  if (pieces.every(({ shift }) => shift === 0)) return true;
  const courses = pieces.map((piece) => ({ piece, across: courseOf(piece, xOf), down: courseOf(piece, yOf) }));
  const mayMeet = (a: (typeof courses)[number], b: (typeof courses)[number]): boolean => {
    // If two ships keep pace and share a period, the frames have shown all that they can do to each other.
    if (a.piece.shift === b.piece.shift && a.piece.phases.length === b.piece.phases.length) return false;
    const [across, down] = [timesNear(a.across, b.across), timesNear(a.down, b.down)];
    return Math.max(generations, across[0], down[0]) <= Math.min(across[1], down[1]);
  };
  return courses.every((ship) => ship.piece.shift === 0 || !courses.some((other) => mayMeet(ship, other)));
}

/** Whether a frame shows the pieces alone, at some generations after their own first frame, or before it. */
export function showsPieces(frame: Frame, pieces: readonly Piece[], generations: number): boolean {
  const live = new CellSet(frame.length);
  for (let at = 0; at < frame.length; at++) live.add(frame[at]);
  const isExplained = new Uint8Array(frame.length);
  for (const { phases, frames, shift } of pieces) {
    const periods = Math.floor(generations / phases.length);
    const time = generations - periods * phases.length;
    for (const cell of phases[time]) {
      const moved = cell + periods * shift;
      const number = live.numberOf(moved);
      if (number < 0 || stateIn(frame, moved) !== stateIn(frames[time], cell)) return false;
      isExplained[number] = 1;
    }
  }
  return !isExplained.includes(0);
}
