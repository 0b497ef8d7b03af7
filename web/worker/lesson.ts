// Shows a rule one cell of the board, so that it can say what becomes of it and why.

import { sourceOfGhost } from '../../shared/engine/edges.ts';
import { parityOf } from '../../shared/lattices/alignment.ts';
import { rasterize } from '../../shared/pattern/raster.ts';
import type { CellView } from '../../shared/rules/lesson.ts';
import { livePart } from '../../shared/rules/live-cells.ts';
import { backgroundAt } from '../../shared/rules/rule.ts';
import { firstCell } from '../../shared/rules/topology.ts';
import type { World } from '../../shared/world.ts';
import type { Point } from '../canvas/camera.ts';
import { cellRect, clipToGrid } from '../canvas/rects.ts';
import { successorOf } from './layers.ts';
import type { CellLesson } from './protocol.ts';

/** The states within range of a cell, on a plane or on a torus that is not shifted. */
function statesAround({ pattern, rule: { range }, topology }: World, cell: Point): CellView['stateAt'] {
  const side = 2 * range + 1;
  const laps = (length: number): bigint[] =>
    (topology.surface === 'torus' && length > 0 ? [-length, 0, length] : [0]).map((lap) => BigInt(lap - range));
  const copies = laps(topology.width).flatMap((dx) =>
    laps(topology.height).map((dy) =>
      rasterize(pattern, { x: cell.x + dx, y: cell.y + dy, width: side, height: side, scale: 0 }),
    ),
  );
  return (dx, dy) => copies.reduce((state, copy) => state | copy[(dy + range) * side + dx + range], 0);
}

/** The same on a grid whose edges are joined with a twist or a shift. */
function statesAcrossSeams({ pattern, topology }: World, cell: Point): CellView['stateAt'] {
  const [left, top] = [firstCell(topology.width), firstCell(topology.height)];
  return (dx, dy) => {
    const neighbour = { x: cell.x + BigInt(dx), y: cell.y + BigInt(dy) };
    if (clipToGrid(cellRect(neighbour), topology)) return pattern.stateAt(neighbour.x, neighbour.y);
    const [x, y] = sourceOfGhost(topology, Number(neighbour.x) - left, Number(neighbour.y) - top) as [number, number];
    return pattern.stateAt(x + left, y + top);
  };
}

/** What becomes of one cell in the next generation, and why. Null off the grid. */
export function lessonFor(world: World, cell: Point): CellLesson | null {
  const { pattern, rule, topology, generation } = world;
  if (clipToGrid(cellRect(cell), topology) === null) return null;
  const { surface, shiftX, shiftY } = topology;
  const isJoinedPlainly = surface === 'plane' || (surface === 'torus' && shiftX === 0 && shiftY === 0);
  const { x, y } = parityOf(cell, world);
  const lesson = rule.explain({
    state: pattern.stateAt(cell.x, cell.y),
    next: successorOf(world).stateAt(cell.x, cell.y),
    stateAt: (isJoinedPlainly ? statesAround : statesAcrossSeams)({ ...world, pattern: livePart(world) }, cell),
    background: backgroundAt(rule, generation),
    generation,
    isUpsideDown: !rule.lattice.areAlike(x, y),
    inBlock: { x: Number(x), y: Number(y) },
    highestState: pattern.highestState,
  });
  return { ...lesson, cell };
}
