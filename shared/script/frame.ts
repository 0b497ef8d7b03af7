import { bodyOf } from '../formats/body.ts';
import type { Point } from '../formats/reading/notes.ts';
import type { Size } from '../formats/reading/place.ts';
import { hasEdges } from '../rules/topology.ts';
import type { World } from '../world.ts';

/** How a file's cells lie in the world. A script counts its places from these, and its generations from the seed's. */
export interface Frame {
  /** The seed, as the file gives it. */
  readonly world: World;
  /** The world's cell that the body starts at, though that cell may be dead. */
  readonly corner: Point;
  /** The size of the body as it is written, with its dead cells. An RLE header does not count. */
  readonly size: Size;
  /** Whether the file says where the corner lies. */
  readonly isPositioned: boolean;
  /** Whether the file's own rule has a bounded grid. A caller's rule may add one or take it away. */
  readonly isBounded: boolean;
  /** The world's cell that a paste at 0 0 starts at. */
  readonly pasteOrigin: Point;
  /** Whether the odd states of its cells are read as alive, and the even ones as dead. */
  readonly dropsMarks?: boolean;
}

/** On a bounded grid, pastes count from where the corner would be if the body were centred. */
export const centredCorner = ({ width, height }: Size): Point => ({ x: -width / 2n, y: -height / 2n });

/** The frame of a world as Lifeleap writes it. */
export function frameOfWritten(world: World): Frame {
  const { x, y, width, height } = bodyOf(world);
  const size = { width, height };
  const isBounded = hasEdges(world.topology);
  const pasteOrigin = isBounded ? centredCorner(size) : { x: 0n, y: 0n };
  return { world, corner: { x, y }, size, isPositioned: true, isBounded, pasteOrigin };
}
