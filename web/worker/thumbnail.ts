import { decodeLayers } from '../../shared/formats/others/apgcode.ts';
import { type Lattice, type Offset, shrunk } from '../../shared/lattices/lattice.ts';
import { mapStates } from '../../shared/pattern/algebra.ts';
import { moveTo } from '../../shared/pattern/geometry.ts';
import type { Pattern } from '../../shared/pattern/pattern.ts';
import { rasterize } from '../../shared/pattern/raster.ts';
import { bitLength, maxOf } from '../../shared/pattern/rect.ts';
import type { Thumbnail } from './protocol.ts';

/** A thumbnail is at most 2 to this power dots wide. */
const SIDE_BITS = 6;
const LARGEST_SIDE_WITH_GAPS = 16;
const SIZE_WITH_GAPS = 0.88;

const rounded = (length: number): number => Math.round(100 * length) / 100;

/** The outline of one dot, from its centre. */
function outline(corners: readonly Offset[], rowPitch: number): string {
  const steps = corners.map(({ x, y }, at) => {
    const from = corners[at - 1] ?? { x: 0, y: 0 };
    return `${rounded(x - from.x)} ${rounded((y - from.y) * rowPitch)}`;
  });
  return `m${steps.join(' ')}z`;
}

export function thumbnailOf(pattern: Pattern, lattice: Lattice): Thumbnail {
  const { bounds } = pattern;
  if (bounds === null) return { width: 1, height: 1, path: '' };
  const scale = Math.max(0, bitLength(maxOf(bounds.width, bounds.height) - 1n) - SIDE_BITS);
  const [width, height] = [bounds.width, bounds.height].map((side) => Number((side - 1n) >> BigInt(scale)) + 1);
  const dots = rasterize(moveTo(pattern, 0n, 0n), { x: 0n, y: 0n, width, height, scale });
  const { slant, rowPitch } = lattice;
  const size = Math.max(width, height) <= LARGEST_SIDE_WITH_GAPS ? SIZE_WITH_GAPS : 1;
  const shapes = [...dots.keys()]
    .filter((at) => dots[at] !== 0)
    .map((at) => {
      const [column, row] = [at % width, Math.floor(at / width)];
      const corners = lattice.cornersOf({ x: Number(bounds.x & 1n) + column, y: Number(bounds.y & 1n) + row });
      return { x: column - (row * slant) / 2, y: row * rowPitch, dot: outline(shrunk(corners, size), rowPitch) };
    });
  const corners = lattice.cornersOf({ x: 0, y: 0 });
  const [beside, above] = [Math.max(...corners.map(({ x }) => x)), rowPitch * Math.max(...corners.map(({ y }) => y))];
  const across = shapes.map(({ x }) => x);
  const left = Math.min(...across) - beside;
  return {
    width: Math.max(...across) + beside - left,
    height: (height - 1) * rowPitch + 2 * above,
    path: shapes.map(({ x, y, dot }) => `M${x - left} ${rounded(y + above)}${dot}`).join(''),
  };
}

/** Null for an object that is too large to spell, whose code holds no cells. */
export function thumbnailOfCode(apgcode: string, lattice: Lattice): Thumbnail | null {
  if (apgcode.startsWith('ov_')) return null;
  const layers = decodeLayers(apgcode.slice(apgcode.indexOf('_') + 1));
  return thumbnailOf(
    mapStates(layers, () => 1),
    lattice,
  );
}
