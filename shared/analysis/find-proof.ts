import { maxOf } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import { type Cycle, cycleBetween, lcm } from './cycle.ts';
import { blocksIn, type Evolver, GiveUp, sizeOf, weightOf } from './evolver.ts';
import { fitForecast, SAMPLES } from './forecast.ts';
import {
  findLongPeriod,
  fingerprint,
  gainsOf,
  periodOf,
  SIGNATURE_LENGTH,
  signatureOf,
  signaturesIn,
} from './period-hints.ts';
import { type Proof, prove } from './proof.ts';

/** It gives up after this much work. A unit is one distinct 16 × 16 block run for one generation. */
const MOST_WORK = 2 ** 32;
/** The work of reading one record of a snapshot. */
const WORK_PER_RECORD = 256;
/** The work of counting the cells of one record. */
const WORK_PER_COUNT = 16;
/** It also gives up when the pattern's tree has grown to this many records. */
const MOST_RECORDS = 2 ** 18;
/** Samples, bodies and milestones are held together, at about this many bytes for each record of the pattern. */
const BYTES_PER_RECORD = 1024;
const FIRST_ROUND_GENERATIONS = 256;
/** Many seeds are periodic from the start, so the first round may read this many records. */
const FIRST_ROUND_RECORDS = 2 ** 17;
/** A glider's population is constant, so the true period is often one of these times the population's. */
const HIDDEN_FACTORS: readonly bigint[] = [10080n, 840n, 120n, 12n, 4n, 2n];

/** A long period is looked for in rounds of these lengths, while the pattern is light enough, and up to a limit. */
const LONG_PERIODS = { leastSpan: 2 ** 13, mostSpan: 2 ** 18, mostWeight: 2 ** 14, longest: 2 ** 15 } as const;
const GLIDER_PERIOD = 4n;
/** A breeder's rate of growth doubles in each round. While one rises by this much, long rounds only run on, in a few steps. */
const SWELLING_RATE = 1.5;
const LEAST_SPAN_TO_SKIP = 2 ** 12;
const STEPS_WHEN_SKIPPING = 8;

export interface Finding extends Proof {
  /** Worlds met on the way, from the seed on. */
  readonly milestones: readonly World[];
}

type Advance = (by: bigint) => World;

function proofOfCycle(start: World, { period, shift }: Cycle): Proof {
  return { forecast: { start, stride: period, bodies: [{ cells: start.pattern, shift }], streams: [] }, from: start };
}

/**
 * How many consecutive generations to take snapshots of. One costs far more than a step, so large patterns get fewer.
 */
function consecutiveSnapshots(span: number, weight: number): number {
  const affordable = (span === FIRST_ROUND_GENERATIONS ? FIRST_ROUND_RECORDS : 4 * span) / weight;
  const root = Math.sqrt(span);
  return 2 ** Math.floor(Math.log2(Math.max(root / 2, Math.min(16 * root, affordable))));
}

/** Runs a world in rounds, each twice as long as the last. A round looks for a period, and tries to prove it. */
class ProofFinder {
  private world: World;
  private workLeft: number;
  /** The period of the population's gains, when last seen. */
  private gainPeriod: bigint = 1n;
  /** The worlds on which the rounds began. */
  private readonly milestones: World[] = [];
  private readonly evolver: Evolver;

  constructor(seed: World, work: number, evolver: Evolver) {
    this.world = seed;
    this.workLeft = work;
    this.evolver = evolver;
  }

  find(): Finding {
    const { milestones } = this;
    for (let span = FIRST_ROUND_GENERATIONS; ; span *= 2) {
      milestones.push(this.world);
      const proof = this.round(span);
      if (proof !== undefined) return { ...proof, milestones };
    }
  }

  private round(span: number): Proof | undefined {
    const end = this.world.generation + BigInt(span);
    if (this.isSwelling() && span >= LEAST_SPAN_TO_SKIP) {
      this.run((step) => {
        for (let done = 0; done < STEPS_WHEN_SKIPPING; done++) {
          this.checkSize();
          step(BigInt(span / STEPS_WHEN_SKIPPING));
        }
      });
      return;
    }
    const repeat = this.run((step) => this.lookForPeriod(span, step));
    if (repeat !== undefined) return repeat;
    this.checkSize();

    const hint = lcm(this.gainPeriod, this.world.rule.period);
    const factor = HIDDEN_FACTORS.find((times) => 4n * times * hint <= span) ?? 1n;
    const proof = this.tryStride(hint * factor) ?? this.tryLongPeriod(span, end);
    if (proof === undefined && this.world.generation < end) this.run((step) => step(end - this.world.generation));
    return proof;
  }

  /** Whether the last round added cells so much faster than the one before that the pattern fits no forecast yet. */
  private isSwelling(): boolean {
    if (this.milestones.length < 3) return false;
    const [first, second, third] = this.milestones.slice(-3);
    const rate = (from: World, to: World): number =>
      Number(to.pattern.population - from.pattern.population) / Number(to.generation - from.generation);
    const hasDoubled = third.pattern.population > 2n * second.pattern.population;
    return hasDoubled && rate(second, third) > SWELLING_RATE * rate(first, second);
  }

  private checkSize(): void {
    const records = sizeOf(this.world.pattern);
    if (records > MOST_RECORDS) throw new GiveUp('effort');
    if (records * BYTES_PER_RECORD > (this.evolver.budget.memoryBytes ?? Infinity)) throw new GiveUp('memory');
  }

  /**
   * Notes `length` consecutive generations, and then jumps on by `length` at a time. A periodic world must land on a
   * phase that was noted, so this finds periods far longer than `length`. It is the method of baby steps and giant
   * steps.
   */
  private lookForPeriod(span: number, step: Advance): Proof | undefined {
    const start = this.world;
    const length = consecutiveSnapshots(span, weightOf(start.pattern));
    const seen = new Map<number, bigint>();
    const populations: bigint[] = [];
    while (populations.length < length + SIGNATURE_LENGTH) {
      seen.set(fingerprint(this.world.pattern), this.world.generation);
      populations.push(step(1n).pattern.population);
      const cycle = cycleBetween(start, this.world);
      if (cycle !== undefined) return proofOfCycle(start, cycle);
    }

    let gainPeriod = periodOf(gainsOf(populations));
    const signatures = signaturesIn(populations, start.generation);
    for (let hop = 1; hop <= Math.min(length / 8, span / length); hop++) {
      const landing = this.world;
      const earlier = seen.get(fingerprint(landing.pattern));
      const cycle = earlier === undefined ? undefined : cycleBetween(landing, step(landing.generation - earlier));
      if (cycle !== undefined) return proofOfCycle(landing, cycle);
      if (gainPeriod === undefined) {
        const now = this.world.generation;
        const then = signatures.get(
          signatureOf(Array.from({ length: SIGNATURE_LENGTH }, () => step(1n).pattern.population)),
        );
        if (then !== undefined) gainPeriod = now - then;
      }
      step(maxOf(0n, landing.generation + BigInt(length) - this.world.generation));
    }
    this.gainPeriod = gainPeriod ?? this.gainPeriod;
    return;
  }

  /** Spends some of the rest of a round on counting cells, and tries the period that the counts show. */
  private tryLongPeriod(span: number, end: bigint): Proof | undefined {
    const { pattern, generation, rule } = this.world;
    const weight = weightOf(pattern);
    const { leastSpan, mostSpan, mostWeight, longest } = LONG_PERIODS;
    if (span < leastSpan || span > mostSpan || weight > mostWeight || generation >= end) return;
    let period: bigint | undefined;
    this.world = this.evolver.count(this.world, (populationAfter) => {
      period = findLongPeriod(Math.min(Number(end - generation), longest), (by) => {
        this.spend(Number(by) * blocksIn(pattern) + WORK_PER_COUNT * weight);
        return populationAfter(by);
      });
    });
    if (period === undefined) return;
    const stride = lcm(period, lcm(GLIDER_PERIOD, rule.period));
    // A source that is its own mirror image after half its period has the same population then.
    return this.tryStride(stride) ?? (8n * stride <= span ? this.tryStride(2n * stride) : undefined);
  }

  private tryStride(stride: bigint): Proof | undefined {
    const next = (): World => this.run((step) => step(stride));
    const samples = [this.world, next()];
    const cycle = cycleBetween(samples[0], samples[1]);
    if (cycle !== undefined) return proofOfCycle(samples[0], cycle);

    const gain = samples[1].pattern.population - samples[0].pattern.population;
    while (samples.length < SAMPLES) {
      const before = this.world.pattern.population;
      if (gain < 0n || next().pattern.population - before !== gain) return;
      samples.push(this.world);
    }
    const forecast = fitForecast(samples, this.evolver);
    // A world that follows a forecast is cheap to run however far, so this is not counted as work.
    const leap: Advance = (by) => {
      this.world = this.evolver.evolve(this.world, by);
      return this.world;
    };
    return forecast && prove(forecast, this.world, leap);
  }

  private spend(work: number): void {
    this.workLeft -= work;
    if (this.workLeft < 0) throw new GiveUp('effort');
  }

  /** Short steps and long ones suit different engines, so each kind gets a universe of its own. */
  private run<Result>(use: (step: Advance) => Result): Result {
    return this.evolver.run(this.world, (advance) =>
      use((by) => {
        const { pattern } = this.world;
        this.spend(Number(by) * blocksIn(pattern) + WORK_PER_RECORD * weightOf(pattern));
        this.world = advance(by);
        return this.world;
      }),
    );
  }
}

/** Runs a world until its whole future is proved, or gives up. */
export function findProof(seed: World, evolver: Evolver, work: number = MOST_WORK): Finding {
  return new ProofFinder(seed, work, evolver).find();
}
