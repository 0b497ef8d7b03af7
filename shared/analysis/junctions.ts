// The geometry of a forecast, drawn with velocities for places: a body is a point, and a stream is a segment.

import { gcd, magnitude } from '../pattern/rect.ts';
import { difference, lcm, type Shift, sameShift } from './cycle.ts';
import { type Forecast, pairsOf } from './forecast.ts';

type Segment = readonly [Shift, Shift];
/** A place along a segment, from 0 at its start to 1 at its end. */
type Fraction = readonly [numerator: bigint, denominator: bigint];

/** The junctions of a forecast are its bodies, and the places where its streams cross. */
export interface Junctions {
  /** The number of strides in which every junction moves by whole links along each stream through it. */
  readonly beat: bigint;
  /** The least distance that a stride puts between two junctions, or between one and a stream that misses it. */
  readonly slowestParting: number;
}

export const dot = (a: Shift, b: Shift): bigint => a.x * b.x + a.y * b.y;
const lengthOf = (shift: Shift): number => Math.sqrt(Number(dot(shift, shift)));

/** Twice the signed area between a segment and a point. It is exact, so 0 means on its line. */
function sideOf([from, to]: Segment, point: Shift): bigint {
  return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/** It is exactly 0 for a point of the segment. */
function distanceTo(segment: Segment, point: Shift): number {
  const [from, to] = segment;
  const along = difference(to, from);
  if (dot(difference(point, from), along) <= 0n) return lengthOf(difference(point, from));
  if (dot(difference(point, to), along) >= 0n) return lengthOf(difference(point, to));
  return Math.abs(Number(sideOf(segment, point))) / lengthOf(along);
}

/** Whether a point lies on a segment, and is neither of its ends. */
export const isInside = (segment: Segment, point: Shift): boolean =>
  distanceTo(segment, point) === 0 && !segment.some((end) => sameShift(end, point));

const straddles = (line: Segment, [from, to]: Segment): boolean => sideOf(line, from) * sideOf(line, to) < 0n;

/** Where a segment passes a body, or crosses another. */
function junctionsAlong(segment: Segment, shifts: readonly Shift[], segments: readonly Segment[]): Fraction[] {
  const [from, to] = segment;
  const along = difference(to, from);
  return [
    ...shifts
      .filter((shift) => isInside(segment, shift))
      .map((shift): Fraction => [dot(difference(shift, from), along), dot(along, along)]),
    ...segments
      .filter((other) => straddles(other, segment) && straddles(segment, other))
      .map((other): Fraction => [magnitude(sideOf(other, from)), magnitude(sideOf(other, from) - sideOf(other, to))]),
  ];
}

export function junctionsOf({ bodies, streams }: Forecast): Junctions {
  const shifts = bodies.map(({ shift }) => shift);
  const segments = streams.map(({ ends }) => ends);
  const fractions = segments.map((segment) => junctionsAlong(segment, shifts, segments));
  const beat = fractions.flat().reduce((soFar, [part, whole]) => lcm(soFar, whole / gcd(part, whole)), 1n);

  // In a beat every junction moves by whole cells, so at that scale it is exact whether two of them are one.
  const inABeat = ({ x, y }: Shift): Shift => ({ x: x * beat, y: y * beat });
  const crossings = segments.flatMap(([from, to], index) =>
    fractions[index].map(([part, whole]): Shift => {
      const links = (beat * part) / whole;
      return { x: from.x * (beat - links) + to.x * links, y: from.y * (beat - links) + to.y * links };
    }),
  );
  const points = [...shifts.map(inABeat), ...crossings];
  const distances = [
    ...pairsOf(points).map(([a, b]) => lengthOf(difference(a, b))),
    ...segments.flatMap(([from, to]) => points.map((point) => distanceTo([inABeat(from), inABeat(to)], point))),
  ];
  const least = distances.reduce((soFar, distance) => (distance > 0 ? Math.min(soFar, distance) : soFar), Infinity);
  return { beat, slowestParting: least / Number(beat) };
}
