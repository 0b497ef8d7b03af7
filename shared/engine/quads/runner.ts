/**
 * Triangles and Margolus blocks repeat only every second cell, and a triangle looks two cells to each side. To quads of
 * 2 × 2 cells such a rule is the same everywhere and has range 1, so all three engines can run it as they are.
 */
import type { LifeError } from '../../errors.ts';
import type { Offset } from '../../lattices/lattice.ts';
import { translate } from '../../pattern/geometry.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import { firstCell, type Topology } from '../../rules/topology.ts';
import type { World } from '../../world.ts';
import { kernelRunner } from '../chooser.ts';
import type { Engine, Runner, StartRunner } from '../engine.ts';
import type { UniverseOptions } from '../universe.ts';
import { type PlacedLogic, quadKernel } from './kernel.ts';
import { fromQuads, toQuads } from './packing.ts';

/** The first cell of quad (0, 0). It is −1 along an axis where that puts the first quad at the grid's edge. */
function firstOfQuads({ width, height }: Topology): Offset {
  const [x, y] = [width, height].map((side) => firstCell(side) - 2 * firstCell(side / 2));
  return { x, y };
}

function halved({ width, height, shiftX, shiftY, ...rest }: Topology): Topology {
  return { ...rest, width: width / 2, height: height / 2, shiftX: shiftX / 2, shiftY: shiftY / 2 };
}

/** Shows a universe its cells, and the engines their quads. */
class QuadRunner implements Runner {
  private readonly first: readonly [x: bigint, y: bigint];
  private readonly ofQuads: Runner;
  /** Cells that an engine has given out come back to the next engine as they were. */
  private readonly quadsOf: WeakMap<Pattern, Pattern> = new WeakMap();
  private engine: { readonly ofQuads: Engine; readonly ofCells: Engine } | undefined;

  constructor(start: StartRunner, world: World, options: UniverseOptions) {
    const { x, y } = firstOfQuads(world.topology);
    this.first = [BigInt(x), BigInt(y)];
    this.ofQuads = start(this.packed(world), options);
  }

  next(remaining: bigint, read: () => World): Engine | undefined {
    const ofQuads = this.ofQuads.next(remaining, () => this.packed(read()));
    if (ofQuads === undefined) return undefined;
    if (this.engine?.ofQuads !== ofQuads) this.engine = { ofQuads, ofCells: this.ofCells(ofQuads) };
    return this.engine.ofCells;
  }

  run(target: bigint, deadline: number): void {
    this.ofQuads.run(target, deadline);
  }

  noteOutOfMemory(error: LifeError): void {
    this.ofQuads.noteOutOfMemory(error);
  }

  noteCounting(milliseconds: number): void {
    this.ofQuads.noteCounting?.(milliseconds);
  }

  noteArrival(): void {
    this.ofQuads.noteArrival?.();
  }

  release(): void {
    this.ofQuads.release();
  }

  private packed(world: World): World {
    const [x, y] = this.first;
    const pattern = this.quadsOf.get(world.pattern) ?? toQuads(translate(world.pattern, -x, -y));
    this.quadsOf.set(world.pattern, pattern);
    return { ...world, pattern, topology: halved(world.topology) };
  }

  private unpacked(quads: Pattern): Pattern {
    const cells = translate(fromQuads(quads), ...this.first);
    this.quadsOf.set(cells, quads);
    return cells;
  }

  private ofCells(engine: Engine): Engine {
    return {
      name: engine.name,
      get generation(): bigint {
        return engine.generation;
      },
      get isStuck(): boolean {
        return engine.isStuck;
      },
      load: (world) => engine.load(this.packed(world)),
      run: (target, deadline) => engine.run(target, deadline),
      read: () => this.unpacked(engine.read()),
    };
  }
}

/** `phases` has the logic of even generations, and of odd ones if that differs. A grid's sides and shifts must be even. */
export function quadRunner(states: number, phases: readonly PlacedLogic[]): StartRunner {
  const runners = new Map<string, StartRunner>();
  return (world, options) => {
    const first = firstOfQuads(world.topology);
    const key = `${first.x},${first.y}`;
    const start = runners.get(key) ?? kernelRunner(quadKernel(states, phases, first));
    runners.set(key, start);
    return new QuadRunner(start, world, options);
  };
}
