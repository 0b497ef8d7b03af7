import { bytesOf as bytesOfTree } from '../../shared/pattern/tree.ts';
import type { World } from '../../shared/world.ts';

/** A generation, and what is known on the way to it. */
export interface Way {
  /** The last edit before it, or else the first. The API is always given this one, so that its cache and checkpoints apply. */
  readonly start: World;
  /** The latest known world that is not past `generation`, or under a reversible rule any that is near. */
  readonly from: World;
  readonly generation: bigint;
}

export const goesBack = ({ from, generation }: Way): boolean => generation < from.generation;

export interface FrameRequest extends Way {
  /** Given when more frames, this far apart, are likely to be asked for. */
  readonly step?: bigint;
  readonly signal: AbortSignal;
  readonly onProgress: (reached: bigint) => void;
}

/** Where generations come from. Every source gives the same cells, so one can take over from another at any frame. */
export interface FrameSource {
  frameAt(request: FrameRequest): Promise<World>;
}

/** What a world costs to keep or to send. */
export const bytesOf = ({ pattern }: World): number => bytesOfTree(pattern.tree);
