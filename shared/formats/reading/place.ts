import { LifeError } from '../../errors.ts';
import { type Ground, isUniform } from '../../lattices/alignment.ts';
import { translate } from '../../pattern/geometry.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import { contains, maxOf, type Rect } from '../../pattern/rect.ts';
import { formatGridSuffix } from '../../rules/grid-suffix.ts';
import type { Rule } from '../../rules/rule.ts';
import { firstCell, gridRect, hasEdges, type Topology } from '../../rules/topology.ts';
import type { World } from '../../world.ts';
import { alignmentsOf, wrapOntoTorus } from '../body.ts';
import type { Point } from './notes.ts';

export interface Size {
  readonly width: bigint;
  readonly height: bigint;
}

export interface Placement {
  /** Whether the cells' coordinates were given. If not, the pattern is centred on a bounded grid. */
  readonly positioned: boolean;
  readonly generation?: bigint;
  /** The rectangle from (0, 0) that the cells were drawn in, dead margins included. It is centred if it fits. */
  readonly size?: Size;
  /** The first cell of a drawn body, dead or alive, from which its triangles and blocks count. */
  readonly corner?: Point;
}

const fits = (length: bigint, side: number): boolean => side === 0 || length <= side;

function centring(bounds: Rect, topology: Topology, size: Size | undefined): Point {
  const hasRoom = size !== undefined && fits(size.width, topology.width) && fits(size.height, topology.height);
  const { x, y, width, height } = hasRoom ? { x: 0n, y: 0n, ...size } : bounds;
  return { x: -x - width / 2n, y: -y - height / 2n };
}

/** The shortest side of a grid that holds `length` cells from `start`. */
function sideAround(start: bigint, length: bigint): bigint {
  return maxOf(-2n * start, 2n * (start + length) - 1n);
}

const isInside = (cells: Rect, topology: Topology): boolean => contains(gridRect(topology, cells), cells);

/** Aligning may leave one row and one column of cells just off a torus. */
function overhangsTorus({ bounds }: Pattern, { rule, topology }: Ground): boolean {
  if (bounds === null || topology.surface !== 'torus' || isUniform(rule.lattice) || rule.countsFromGridCorner)
    return false;
  const { x, y, width, height } = gridRect(topology, bounds);
  const withRim = { x: x - 1n, y: y - 1n, width: width + 2n, height: height + 2n };
  return bounds.width <= width && bounds.height <= height && contains(withRim, bounds);
}

function checkInside(cells: Rect, topology: Topology): void {
  if (isInside(cells, topology)) return;
  const { x, y, width, height } = cells;
  const across = sideAround(x, width);
  const down = sideAround(y, height);
  const corner = [topology.width, topology.height].map((side) => (side === 0 ? 'any' : firstCell(side))).join(', ');
  const couldMove = fits(width, topology.width) && fits(height, topology.height);
  throw new LifeError(
    'outside-grid',
    `The pattern, ${width} × ${height} cells from (${x}, ${y}), does not lie inside the grid ` +
      `${formatGridSuffix(topology)}, whose top-left cell is (${corner}). Use a grid of at least ${across} × ${down}` +
      (couldMove ? ', or give the pattern no position so that it is centred.' : '.'),
  );
}

export function stateError(state: number, ruleName: string, states: number): LifeError {
  return new LifeError(
    'invalid-state',
    `A cell is in state ${state}, but the rule ${ruleName} has only the states 0 to ${states - 1}. ` +
      'Give the rule that the pattern was made for.',
  );
}

const movedBy = <Place extends Point>(place: Place, { x, y }: Point): Place => ({
  ...place,
  x: place.x + x,
  y: place.y + y,
});

/** How far cells are moved to centre them on a grid, and to align their triangles or blocks. */
export function moveOf({ bounds }: Pattern, ground: Ground, { positioned, size, corner }: Placement): Point {
  const { topology } = ground;
  const stay = { x: 0n, y: 0n };
  if (bounds === null) return stay;
  const centred = positioned || !hasEdges(topology) ? stay : centring(bounds, topology, size);
  if (corner === undefined) return centred;
  const moves = alignmentsOf(movedBy(corner, centred), ground).map((move) => movedBy(centred, move));
  const lies = (move: Point): boolean => isInside(movedBy(bounds, move), topology);
  if (topology.surface === 'torus' || !hasEdges(topology)) return moves[0];
  const move = moves.find(lies);
  if (move !== undefined || !lies(centred)) return move ?? moves[0];
  throw new LifeError(
    'outside-grid',
    `The pattern's first cell must start a block or point down, and the grid ${formatGridSuffix(topology)} ` +
      'has no room to move it to such a place. Make the grid two cells wider and higher.',
  );
}

/** Puts a pattern on its grid. Refuses cells outside the grid, and states that the rule lacks. */
export function placePattern(pattern: Pattern, rule: Rule, topology: Topology, placement: Placement): World {
  const { highestState } = pattern;
  if (highestState >= rule.states) throw stateError(highestState, rule.name, rule.states);
  const ground = { rule, topology, generation: placement.generation ?? 0n };
  const { x, y } = moveOf(pattern, ground, placement);
  const moved = translate(pattern, x, y);
  const placed = overhangsTorus(moved, ground) ? wrapOntoTorus(moved, topology) : moved;
  if (placed.bounds !== null) checkInside(placed.bounds, topology);
  return { ...ground, pattern: placed };
}
