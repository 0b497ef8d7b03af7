/** Where objects that an analysis has placed are at any generation. */
import type { PlacedObject } from '../../shared/analysis/analysis.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import { hasEdges, type Topology } from '../../shared/rules/topology.ts';

/** An object, or a part of a seed. */
export type Placed = Partial<PlacedObject> & Pick<PlacedObject, 'bounds' | 'period'>;

export interface Marks {
  readonly places: readonly Rect[];
  /** True while the board is before the generation at which they settle, so these are where they will be. */
  readonly isAhead: boolean;
}

/** `since` counts from the generation at which the objects were placed. */
export function marksOf(objects: readonly Placed[], since: bigint, topology: Topology): Marks {
  const elapsed = since < 0n ? 0n : since;
  const places = objects.flatMap(({ bounds, displacement, ...object }) => {
    const period = BigInt(object.period);
    // A ship may have crossed an edge by now.
    if (displacement && hasEdges(topology) && elapsed > period) return [];
    const [dx, dy] = [displacement?.x, displacement?.y].map((shift = '0') => (BigInt(shift) * elapsed) / period);
    // Another phase may reach further.
    const margin = elapsed % period === 0n ? 1n : 2n;
    const [x, y, width, height] = [bounds.x, bounds.y, bounds.width, bounds.height].map(BigInt);
    return [{ x: x + dx - margin, y: y + dy - margin, width: width + 2n * margin, height: height + 2n * margin }];
  });
  return { places, isAhead: since < 0n };
}
