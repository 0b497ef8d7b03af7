import { type Budget, checkBudget, countdown, isSpent } from '../budget.ts';
import { createUniverse } from '../engine/create-universe.ts';
import type { Universe } from '../engine/universe.ts';
import { LifeError } from '../errors.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { maxOf } from '../pattern/rect.ts';
import { LEAF_WORDS, NODE_WORDS } from '../pattern/tree.ts';
import type { World } from '../world.ts';
import type { UnknownReason } from './analysis.ts';

/** Thrown from any depth when a budget is spent. */
export class GiveUp extends Error {
  readonly reason: UnknownReason;

  constructor(reason: UnknownReason) {
    super(`Gave up: ${reason}.`);
    this.reason = reason;
  }
}

/** The limit that an error tells of. Any other error is thrown again. */
export function limitMet(error: unknown): UnknownReason {
  if (error instanceof GiveUp) return error.reason;
  if (error instanceof LifeError && error.code === 'out-of-memory') return 'memory';
  throw error;
}

/** The distinct 16 × 16 blocks of a pattern. */
export const blocksIn = ({ tree }: Pattern): number => tree.leaves.length / LEAF_WORDS;

/** The records of a pattern's quadtree, which is what a set operation costs. */
export const sizeOf = (pattern: Pattern): number => blocksIn(pattern) + pattern.tree.nodes.length / NODE_WORDS;

/** What a snapshot costs, in records. Only HashLife gains from repetition, and it has the very largest patterns. */
export const weightOf = (pattern: Pattern): number =>
  Math.max(sizeOf(pattern), Math.min(Number(pattern.population) / 8, 2 ** 17));

/** Runs worlds within one budget, and gives up when it is spent. */
export class Evolver {
  /** The latest generation that any run has come to. */
  reached: bigint = 0n;
  readonly budget: Budget;

  constructor(budget: Budget) {
    const { onProgress } = budget;
    // A search goes back and forth, and does not know where it will end.
    const tellFurthest = onProgress && ((generation: bigint): void => onProgress(maxOf(this.reached, generation)));
    this.budget = countdown({ ...budget, onProgress: tellFurthest });
  }

  checkTime(): void {
    checkBudget();
    if (isSpent(this.budget)) throw new GiveUp('timeout');
  }

  /** Lends `use` a function that moves the world on and gives it. */
  run<Result>(world: World, use: (advance: (by: bigint) => World) => Result): Result {
    return this.withUniverse(world, (universe) => use((by) => this.advance(universe, by).snapshot()));
  }

  /** Lends `use` a function that moves the world on and only counts its cells. Gives the world that it ends on. */
  count(world: World, use: (populationAfter: (by: bigint) => bigint) => void): World {
    return this.withUniverse(world, (universe) => {
      use((by) => this.advance(universe, by).tally().population);
      return universe.snapshot();
    });
  }

  evolve(world: World, by: bigint): World {
    return by === 0n ? world : this.run(world, (advance) => advance(by));
  }

  /** Visits `count` worlds, `step` generations apart, from this one. */
  forEachPhase(world: World, count: number, visit: (phase: World) => void, step: bigint = 1n): void {
    visit(world);
    if (count === 1) return;
    this.run(world, (advance) => {
      for (let phase = 1; phase < count; phase++) visit(advance(step));
    });
  }

  private withUniverse<Result>(world: World, use: (universe: Universe) => Result): Result {
    this.checkTime();
    const universe = createUniverse(world, this.budget);
    try {
      return use(universe);
    } finally {
      universe.dispose();
    }
  }

  private advance(universe: Universe, by: bigint): Universe {
    this.checkTime();
    const arrived = universe.advance(by, this.budget);
    this.reached = maxOf(this.reached, universe.generation);
    if (!arrived) throw new GiveUp('timeout');
    return universe;
  }
}
