import { limitError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { bitLength, minOf } from '../pattern/rect.ts';
import { hasEdges, type Topology } from '../rules/topology.ts';
import type { World } from '../world.ts';
import type { Activity } from './costs.ts';
import { clearance } from './edges.ts';
import type { Engine, Pausable } from './engine.ts';
import type { KernelMachine } from './kernel/kernel.ts';
import { INTERRUPTED, isOutOfMemory } from './machine.ts';
import { loadIntoHashLife, takePattern } from './transfer.ts';

/** Nearer than this to a grid's edge, steps would be too short to be worth it. */
export const LEAST_CLEARANCE = 8n;
const FIRST_EXPONENT = 12;
/** The longest step changes by at most this many doublings at once. */
const MOST_DOUBLINGS = 4;
/** The most that a step is meant to take at first, so that a run with a deadline gets somewhere. */
const MOST_FIRST_PATIENCE = 2000;

interface Step {
  readonly length: bigint;
  /** The time spent on it so far. */
  milliseconds: number;
}

/**
 * Runs HashLife (see `assembly/hashlife/step.ts`). It knows no edges, so it stops short of them.
 *
 * One long step is the fastest way, but shows nothing until it ends. So steps grow for as long as they end within the
 * engine's *patience*, and one that takes three times as long is dropped for a shorter one. The squares that it had finished are
 * remembered, and are of use later, since every step ends a multiple of its power of two before the target.
 */
export class HashLifeEngine implements Engine {
  readonly name = 'hashlife';
  generation: bigint;
  isStuck: boolean = false;
  private readonly machine: KernelMachine;
  private readonly topology: Topology;
  private readonly alternates: boolean;
  private readonly firstPatience: number;
  private longestExponent: number = FIRST_EXPONENT;
  private underway: Step | undefined;
  /** Where the latest step that was dropped would have ended. Steps before that are quick because of its work. */
  private droppedUntil: bigint | undefined;
  private millisecondsInAll: number = 0;
  /** The length of the latest step, and a number for it that no other length has had. */
  private latest = { length: 0n, key: 0 };
  /** No cell can feel an edge before this generation. */
  private safeUntil: bigint | null;

  /** `judgedAfter` is the time by which it must have shown what it can do. */
  constructor(machine: KernelMachine, { rule, topology, generation }: World, judgedAfter: number) {
    this.machine = machine;
    this.topology = topology;
    this.generation = generation;
    this.alternates = rule.period > 1n;
    this.firstPatience = Math.min(MOST_FIRST_PATIENCE, judgedAfter / 6);
    this.safeUntil = hasEdges(topology) ? generation : null;
  }

  load({ pattern }: World): Pausable {
    return loadIntoHashLife(this.machine, pattern.tree, this.machine.planes === 1 && !this.alternates);
  }

  run(target: bigint, deadline: number): void {
    do {
      const remaining = target - this.generation;
      if (this.underway === undefined || this.underway.length > remaining) {
        this.underway = { length: this.withinEdges(this.nextLength(remaining)), milliseconds: 0 };
      }
      if (this.isStuck) return;
      this.workOn(this.underway, deadline);
    } while (this.generation < target && performance.now() < deadline);
  }

  read(): Pattern {
    return takePattern(this.machine, this.machine.core.hashlifeRead());
  }

  activity(): Activity {
    return { engine: this.name, underway: Number(this.underway?.length ?? 0n) };
  }

  /** What is over goes first, as it is cheap while a growing pattern is still small. Leaps must start at even generations. */
  private nextLength(remaining: bigint): bigint {
    if (this.alternates && (this.generation & 1n || remaining === 1n)) return 1n;
    const longest = 1n << BigInt(Math.max(this.longestExponent, Number(this.alternates)));
    return (this.alternates ? remaining & ~1n : remaining) % longest || longest;
  }

  private withinEdges(length: bigint): bigint {
    if (this.safeUntil === null || this.generation + length <= this.safeUntil) return length;
    const { bounds } = this.read();
    const room = bounds && clearance(this.topology, bounds);
    this.safeUntil = room === null ? null : this.generation + room;
    if (room === null) return length;
    this.isStuck = room < LEAST_CLEARANCE;
    return minOf(length, 1n << BigInt(Math.max(0, bitLength(room) - 1)));
  }

  private begin(length: bigint): void {
    const { core } = this.machine;
    const digits = bitLength(length);
    if (Math.max(digits, core.hashlifeRootLevel()) > LIMITS.treeLevels) {
      throw limitError(`The run goes past 2^${LIMITS.treeLevels} generations or cells. Ask for fewer generations.`);
    }
    if (length !== this.latest.length) this.latest = { length, key: this.latest.key + 1 };
    // The root may be of any level, and the digits of all the levels below it are read.
    const words = Math.ceil((Math.max(digits, core.hashlifeRootLevel()) + 3) / 32);
    for (let word = 0; word < words; word++) {
      this.machine.words[(core.STEP_DIGITS.value >> 2) + word] = Number(BigInt.asIntN(32, length >> BigInt(32 * word)));
    }
    core.hashlifeBeginStep(digits, this.latest.key, this.alternates ? Number(this.generation & 1n) : 0);
  }

  private workOn(step: Step, deadline: number): void {
    const patience = Math.max(this.firstPatience, (this.millisecondsInAll - step.milliseconds) / 3);
    const exponent = bitLength(step.length - 1n);
    // Shorter steps than the kernel's would be no quicker.
    const timeLeft = exponent > 3 ? 3 * patience - step.milliseconds : Infinity;
    const start = performance.now();
    this.machine.deadline = Math.min(deadline, start + timeLeft);
    const outcome = this.goOn(step);
    const spent = Math.max(performance.now() - start, Number.MIN_VALUE);
    step.milliseconds += spent;
    this.millisecondsInAll += spent;
    if (outcome === 'paused' && spent < timeLeft) return;

    this.underway = undefined;
    if (outcome === 'done') {
      this.generation += step.length;
      const most = this.generation <= (this.droppedUntil ?? -Infinity) ? 1 : MOST_DOUBLINGS;
      const doublings = Math.min(most, Math.floor(Math.log2((2 * patience) / step.milliseconds)));
      this.longestExponent = Math.max(this.longestExponent, exponent + doublings);
    } else {
      this.droppedUntil = this.generation + step.length;
      this.longestExponent = outcome === 'paused' ? Math.max(3, exponent - MOST_DOUBLINGS) : exponent >> 1;
    }
  }

  private goOn({ length, milliseconds }: Step): 'done' | 'paused' | 'out-of-memory' {
    try {
      if (milliseconds === 0) this.begin(length);
      this.machine.core.hashlifeFinishStep();
      return 'done';
    } catch (error) {
      if (error === INTERRUPTED) return 'paused';
      if (isOutOfMemory(error) && length > (this.alternates ? 2n : 1n)) return 'out-of-memory';
      throw error;
    }
  }
}
