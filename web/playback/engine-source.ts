import { createUniverse } from '../../shared/engine/create-universe.ts';
import { mirroredGeneration, reversed } from '../../shared/engine/reversal.ts';
import type { Universe } from '../../shared/engine/universe.ts';
import type { World } from '../../shared/world.ts';
import { delay } from './delay.ts';
import { type FrameRequest, type FrameSource, goesBack, type Way } from './frame-source.ts';

export const ENGINE_MEMORY_BYTES = 768 * 2 ** 20;
/** Between slices the worker hears of pans, edits and Cancel. */
const SLICE_MILLISECONDS = 60;

/** A way back is run forwards in mirrored time. This takes a generation into that time, or out of it again. */
const inTimeOf = (way: Way, generation: bigint): bigint =>
  goesBack(way) ? mirroredGeneration(generation) : generation;

/** Frames from the engine in this thread. */
export class EngineSource implements FrameSource {
  private readonly memoryBytes: number;
  private running: { readonly start: World; readonly goesBack: boolean; readonly universe: Universe } | null = null;

  constructor(memoryBytes: number = ENGINE_MEMORY_BYTES) {
    this.memoryBytes = memoryBytes;
  }

  async frameAt(request: FrameRequest): Promise<World> {
    const { signal, onProgress } = request;
    for (;;) {
      signal.throwIfAborted();
      const world = this.advance(request, SLICE_MILLISECONDS);
      if (world !== null) return world;
      onProgress(this.reached(request));
      await delay(0, signal);
    }
  }

  /** Null when the time ran out first. The next call goes on from there. */
  advance(way: Way, milliseconds: number): World | null {
    const universe = this.universeFor(way);
    try {
      if (!universe.advance(inTimeOf(way, way.generation) - universe.generation, { milliseconds })) return null;
      const world = universe.snapshot();
      return goesBack(way) ? { ...way.from, pattern: world.pattern, generation: way.generation } : world;
    } catch (error) {
      this.release();
      throw error;
    }
  }

  /** How far `advance` has come. */
  reached(way: Way): bigint {
    return inTimeOf(way, this.universeFor(way).generation);
  }

  /** Keeps the running universe, with all that it has learnt, whenever it is on the way. */
  private universeFor(way: Way): Universe {
    const { start, from } = way;
    if (this.running?.start === start && this.running.goesBack === goesBack(way)) {
      const { universe } = this.running;
      const [earliest, latest] = [inTimeOf(way, from.generation), inTimeOf(way, way.generation)];
      if (universe.generation >= earliest && universe.generation <= latest) return universe;
    }
    this.release();
    const universe = createUniverse(goesBack(way) ? (reversed(from) as World) : from, {
      memoryBytes: this.memoryBytes,
    });
    this.running = { start, goesBack: goesBack(way), universe };
    return this.running.universe;
  }

  release(): void {
    this.running?.universe.dispose();
    this.running = null;
  }
}
