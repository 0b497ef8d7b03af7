// Moving and turning cells so that they go on as they would have, on any lattice.

import { limitError } from '../../shared/errors.ts';
import { uprightNear } from '../../shared/lattices/alignment.ts';
import type { Lattice, Turn } from '../../shared/lattices/lattice.ts';
import { crop, solid } from '../../shared/pattern/algebra.ts';
import { PatternBuilder } from '../../shared/pattern/builder.ts';
import { CLOCKWISE, type Orientation, orient, translate } from '../../shared/pattern/geometry.ts';
import type { Pattern } from '../../shared/pattern/pattern.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import { forEachRun } from '../../shared/pattern/runs.ts';
import type { World } from '../../shared/world.ts';
import type { Point } from '../canvas/camera.ts';
import { keepOnGrid } from '../canvas/rects.ts';

/** Cells that are off the board for a while: a selection being moved, or a stamp. They lie within `rect`. */
export interface Piece {
  readonly cells: Pattern;
  readonly rect: Rect;
  /** Hexagons, triangles and blocks turn about this cell, so that a full turn brings them home. */
  readonly pivot: Point;
}

const ON_SQUARES: Readonly<Record<Turn, Orientation>> = {
  clockwise: CLOCKWISE,
  anticlockwise: { transpose: true, flipY: true },
  flipX: { flipX: true },
  flipY: { flipY: true },
};
/** Hexagons, triangles and blocks are turned one by one, in ordinary numbers. */
const MOST_TURNED_CELLS = 4_000_000;
const LONGEST_TURNED_SIDE = 2 ** 48;

const SIDESTEPS: readonly bigint[][] = [0n, 1n, -1n].flatMap((dy) => [0n, 1n, -1n].map((dx) => [dx, dy]));

export function lift(world: World, rect: Rect): Piece {
  const middle = { x: rect.x + rect.width / 2n, y: rect.y + rect.height / 2n };
  return { cells: crop(world.pattern, rect), rect, pivot: uprightNear(middle, world) };
}

export function movePiece({ cells, rect, pivot }: Piece, to: Point): Piece {
  const [dx, dy] = [to.x - rect.x, to.y - rect.y];
  return {
    cells: translate(cells, dx, dy),
    rect: { ...rect, x: to.x, y: to.y },
    pivot: { x: pivot.x + dx, y: pivot.y + dy },
  };
}

/**
 * The place on the grid nearest to `wanted` for cells whose corner is at `from`. Triangles that would land upside down,
 * and cells that would leave their places in their blocks, go one cell further, or else one to the side.
 */
export function settle(wanted: Rect, from: Point, { rule, topology }: Pick<World, 'rule' | 'topology'>): Point {
  const sign = (length: bigint): bigint => BigInt(Math.sign(Number(length)));
  const onward = wanted.x === from.x ? [0n, sign(wanted.y - from.y)] : [sign(wanted.x - from.x), 0n];
  const nearest = keepOnGrid(wanted, topology);
  const places = [[0n, 0n], onward, ...SIDESTEPS].map(([dx, dy]) =>
    keepOnGrid({ ...nearest, x: nearest.x + dx, y: nearest.y + dy }, topology),
  );
  return places.find(({ x, y }) => rule.lattice.areAlike(x - from.x, y - from.y)) ?? nearest;
}

/** Turns squares about the middle of their rectangle. Division rounds towards zero, so four turns bring them home. */
function turnSquares({ cells, rect, pivot }: Piece, orientation: Orientation): Piece {
  const turned = { cells: orient(cells, orientation), rect: orient(solid(rect), orientation).bounds ?? rect, pivot };
  const { width, height } = turned.rect;
  const corner = { x: rect.x + (rect.width - width) / 2n, y: rect.y + (rect.height - height) / 2n };
  return { ...movePiece(turned, corner), pivot };
}

/** Off plain squares a turned rectangle is no rectangle, so the piece closes round its cells. */
export function turnPiece(piece: Piece, turn: Turn, { turned }: Lattice): Piece {
  if (turned === undefined) return turnSquares(piece, ON_SQUARES[turn]);
  const { cells, rect, pivot } = piece;
  const { bounds, population } = cells;
  if (bounds === null) return piece;
  if (population > MOST_TURNED_CELLS || rect.width + rect.height > LONGEST_TURNED_SIDE) {
    const limit = `${MOST_TURNED_CELLS.toLocaleString('en')} cells, within 2^48 of each other`;
    throw limitError(`Under this rule a pattern can be turned or flipped with up to ${limit}. Select fewer.`);
  }
  const [left, top] = [Number(bounds.x - pivot.x), Number(bounds.y - pivot.y)];
  const builder = new PatternBuilder();
  forEachRun(cells, (start, row, length, state) => {
    for (let column = start; column < start + length; column++) {
      const { x, y } = turned({ x: left + column, y: top + row }, turn);
      builder.addRun(x, y, 1, state);
    }
  });
  const result = translate(builder.build(), pivot.x, pivot.y);
  return { cells: result, rect: result.bounds as Rect, pivot };
}
