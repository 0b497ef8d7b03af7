import { formatGridSuffix } from './grid-suffix.ts';
import { invalidRule } from './invalid-rule.ts';
import type { Topology } from './topology.ts';

/** Triangles and blocks repeat every two cells, so they fit no other grids than these. LifeViewer has the same ones. */
export function checkEvenGrid(name: string, topology: Topology): void {
  const { surface, width, height, shiftX, shiftY } = topology;
  const text = name + formatGridSuffix(topology);
  if (surface !== 'plane' && surface !== 'torus')
    throw invalidRule(text, 'runs only on a plane or a torus. Use :P or :T.');
  if ([width, height, shiftX, shiftY].some((cells) => cells % 2 !== 0)) {
    throw invalidRule(text, "repeats every two cells. Make the grid's sides even, and any shift too.");
  }
}
