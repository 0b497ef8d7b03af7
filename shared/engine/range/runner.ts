import type { LifeError } from '../../errors.ts';
import type { RangeRule } from '../../rules/range/range-rule.ts';
import type { World } from '../../world.ts';
import { guessWorkload } from '../costs.ts';
import type { Engine, Runner, StartRunner } from '../engine.ts';
import { Machine } from '../machine.ts';
import { isTooWide, tooWideError } from '../origin.ts';
import { RangeEngine, type RangeMachine } from './engine.ts';
import { instantiate } from './range.generated.ts';
import { rangeLists } from './rule-lists.ts';

/**
 * A tile has a byte for each cell now and another for its next state, and a pattern counts squares of 32 × 32 cells.
 */
const BYTES_PER_SQUARE = 2 * 32 * 32;

/** Higher range has one engine, so there is nothing to choose. It is made anew when its cells have moved too far. */
class RangeRunner implements Runner {
  private readonly machine: RangeMachine;
  private engine: RangeEngine | undefined;

  constructor(machine: RangeMachine) {
    this.machine = machine;
  }

  next(_: bigint, read: () => World): Engine | undefined {
    if (this.engine?.isStuck === false) return this.engine;
    const world = read();
    const { pattern, topology } = world;
    if (pattern.isEmpty) return undefined;
    if (isTooWide(topology, guessWorkload(pattern).box)) throw tooWideError('it cannot run this rule');
    if (BYTES_PER_SQUARE * pattern.squares > this.machine.limit) throw this.machine.outOfMemory();
    this.engine = new RangeEngine(this.machine, world);
    return this.engine;
  }

  run(target: bigint, deadline: number): void {
    this.engine?.run(target, deadline);
  }

  noteOutOfMemory(error: LifeError): void {
    this.engine = undefined;
    throw error;
  }

  release(): void {
    this.machine.release();
  }
}

/** `odd` is the rule of odd generations. */
export function rangeRunner(rule: RangeRule, odd?: RangeRule): StartRunner {
  const program = { ...rangeLists(rule, odd), rule, states: rule.states };
  return (_, { memoryBytes }) => new RangeRunner(Machine.acquire(program, instantiate, memoryBytes));
}
