/**
 * LifeViewer takes the first cell of an RLE body, dead or alive, to point down or to start a block, whatever the file's
 * position and generation. So under such rules a body is written from a cell that does, and is moved to one when it is read.
 */
import { type Ground, isUniform, originOf, parityOf } from '../lattices/alignment.ts';
import { crop, overlay } from '../pattern/algebra.ts';
import { translate } from '../pattern/geometry.ts';
import { Pattern } from '../pattern/pattern.ts';
import { contains, type Rect } from '../pattern/rect.ts';
import { gridRect, hasEdges, type Topology } from '../rules/topology.ts';
import type { World } from '../world.ts';
import type { Point } from './reading/notes.ts';

const NOWHERE: Rect = { x: 0n, y: 0n, width: 0n, height: 0n };
/** A lap that crosses a shifted edge may call for one more along the other axis. */
const LAPS: readonly bigint[] = [-2n, -1n, 0n, 1n, 2n];

/** Brings cells that lie near a torus onto it. */
export function wrapOntoTorus(pattern: Pattern, topology: Topology): Pattern {
  if (pattern.bounds === null) return pattern;
  const grid = gridRect(topology, pattern.bounds);
  if (contains(grid, pattern.bounds)) return pattern;
  const [width, height, shiftX, shiftY] = [topology.width, topology.height, topology.shiftX, topology.shiftY].map(
    BigInt,
  );
  const pieces = LAPS.flatMap((across) =>
    LAPS.map((down) => {
      const [dx, dy] = [across * width - down * shiftX, down * height - across * shiftY];
      return translate(crop(pattern, { ...grid, x: grid.x + dx, y: grid.y + dy }), -dx, -dy);
    }),
  );
  return pieces.filter(({ isEmpty }) => !isEmpty).reduce(overlay, Pattern.EMPTY);
}

/** The rectangle that RLE writes. */
export function bodyOf(world: World): Rect {
  const { bounds } = world.pattern;
  if (bounds === null || isUniform(world.rule.lattice)) return bounds ?? NOWHERE;
  const { x, y } = parityOf(bounds, world);
  return { x: bounds.x - x, y: bounds.y - y, width: bounds.width + x, height: bounds.height + y };
}

/** LifeViewer moves a body that starts at an odd cell. That matters between walls, and under Golly's rules at a seam too. */
export function isMisplacedInLifeViewer(world: World): boolean {
  const { rule, topology } = world;
  const hasFixedEdges = hasEdges(topology) && (topology.surface === 'plane' || rule.countsFromGridCorner === true);
  return hasFixedEdges && !isUniform(rule.lattice) && originOf(world).x === 1n;
}

/** The moves that align a body which starts at this cell. LifeViewer makes the first. Golly's rules need none. */
export function alignmentsOf(corner: Point, ground: Ground): Point[] {
  const { lattice, countsFromGridCorner } = ground.rule;
  if (isUniform(lattice) || countsFromGridCorner) return [{ x: 0n, y: 0n }];
  const parity = parityOf(corner, ground);
  const moves = [1n, -1n, 0n].flatMap((x) => [1n, -1n, 0n].map((y) => ({ x, y })));
  const aligning = moves.filter(({ x, y }) => lattice.areAlike(parity.x + x, parity.y + y));
  return [parity, ...aligning];
}
