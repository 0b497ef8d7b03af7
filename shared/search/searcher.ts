import type { Analysis, Identity } from '../analysis/analysis.ts';
import { analyze } from '../analysis/analyze.ts';
import { Evolver, GiveUp } from '../analysis/evolver.ts';
import type { Budget } from '../budget.ts';
import { LifeError, megabytes } from '../errors.ts';
import { hashSoup, type SoupSymmetry } from '../pattern/hashsoup.ts';
import type { Rule } from '../rules/rule.ts';
import { hasTable, type TableRule } from '../rules/table/table-rule.ts';
import { INFINITE_PLANE } from '../rules/topology.ts';
import type { World } from '../world.ts';
import { classifierFor } from './classifier.ts';
import type { SoupList } from './haul.ts';
import { hasLineOfReplicators } from './replicators.ts';
import { type Ash, type Bounds, findSettledAt, type Stop, settle } from './settle.ts';
import { SoupEngine } from './soup-engine.ts';

/** What a soup leaves, with an entry for each copy of an object. `settledAt` may be left out if it is too early. */
export type Verdict = { readonly objects: readonly Identity[]; readonly settledAt?: number } | SoupList;

/** What one soup may take. None of it is a time, so a verdict is the same on every machine. */
interface Effort {
  readonly fastPath: Bounds;
  readonly analyzerWork: number;
  /** Why a soup may have left the fast path, for the analyzer to be worth asking. */
  readonly analyzed: readonly Stop[];
  /** The list for a soup that is not decided with all that. */
  readonly otherwise: SoupList;
}

const USUAL_EFFORT: Effort = {
  fastPath: { cells: 2 ** 15, work: 2 ** 23 },
  analyzerWork: 2 ** 28,
  analyzed: ['too-large', 'long-period'],
  otherwise: 'undecided',
};
/** Under an explosive rule a good share of the soups use all that they are given. */
const BOUNDED_EFFORT: Effort = {
  fastPath: { cells: 2 ** 12, work: 2 ** 20 },
  analyzerWork: 2 ** 25,
  analyzed: ['long-period'],
  otherwise: 'unsettled',
};
const ANALYZER_BYTES = 2 ** 27;

function verdictOf({ kind, census, settledAt }: Analysis): Verdict | undefined {
  if (kind === 'grows') return 'growing';
  if (kind !== 'dies' && census === undefined) return;
  const objects = (census ?? []).flatMap(({ count, ...object }) => Array<Identity>(count).fill(object));
  return { objects, settledAt: Number(settledAt) };
}

/** What `work` gives, or undefined if its time ran out. */
function unlessTimeRunsOut<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof GiveUp && error.reason === 'timeout') return undefined;
    throw error;
  }
}

/** Judges the soups of one rule and symmetry: by the fast path where that is sure, and else by the analyzer. */
export class Searcher {
  private readonly rule: Rule;
  private readonly symmetry: SoupSymmetry;
  private readonly effort: Effort;
  /** Only a rule with a table has a fast path. */
  private readonly engine: SoupEngine | undefined;

  constructor(rule: Rule, symmetry: SoupSymmetry, memoryBytes?: number, isExplosive: boolean = false) {
    this.effort = isExplosive ? BOUNDED_EFFORT : USUAL_EFFORT;
    this.rule = rule;
    this.symmetry = symmetry;
    this.engine = hasTable(rule) ? new SoupEngine(rule, memoryBytes) : undefined;
  }

  /** Undefined when the budget was spent first. A lifespan below `wantedFrom` is not worth finding. */
  judge(name: string, wantedFrom: number, { milliseconds, memoryBytes, signal }: Budget): Verdict | undefined {
    const evolver = new Evolver({ milliseconds, memoryBytes, signal });
    return unlessTimeRunsOut(() => {
      const { rule, effort } = this;
      if (!hasTable(rule)) return this.analyze(name, evolver.budget);
      const ash = this.settle(name, rule, effort, evolver);
      if (typeof ash === 'string')
        return effort.analyzed.includes(ash) ? this.analyze(name, evolver.budget) : effort.otherwise;
      const classifier = classifierFor(rule);
      return {
        objects: ash.pieces.flatMap((piece) => classifier.objectsIn(piece, evolver)),
        settledAt: findSettledAt(ash, () => this.load(name, evolver), wantedFrom),
      };
    });
  }

  /** Whether the fast path proves that a soup settles while it is small. Undefined when the signal was aborted first. */
  settles(name: string, signal: Budget['signal']): boolean | undefined {
    const { rule } = this;
    return (
      hasTable(rule) &&
      unlessTimeRunsOut(() => typeof this.settle(name, rule, BOUNDED_EFFORT, new Evolver({ signal })) !== 'string')
    );
  }

  world(name: string): World {
    return { pattern: hashSoup(this.symmetry, name), rule: this.rule, topology: INFINITE_PLANE, generation: 0n };
  }

  dispose(): void {
    this.engine?.dispose();
  }

  private analyze(
    name: string,
    { milliseconds, memoryBytes: allowed = Infinity, signal }: Budget,
  ): Verdict | undefined {
    const memoryBytes = Math.min(allowed, ANALYZER_BYTES);
    const analysis = analyze(
      this.world(name),
      { milliseconds, signal, memoryBytes },
      { work: this.effort.analyzerWork },
    );
    if (analysis.reason === 'timeout') return undefined;
    const verdict = verdictOf(analysis);
    // With all that memory the analyzer might decide the soup, and a haul must not depend on the memory.
    if (verdict === undefined && analysis.reason !== 'effort' && memoryBytes < ANALYZER_BYTES) {
      const cause = `The soup ${name} cannot be decided within the memory limit of ${megabytes(memoryBytes)}.`;
      const message = `${cause} A search needs up to ${megabytes(ANALYZER_BYTES)}.`;
      throw new LifeError('out-of-memory', message, {}, 'more-memory');
    }
    return verdict ?? this.effort.otherwise;
  }

  private load(name: string, evolver: Evolver): SoupEngine {
    const engine = this.engine as SoupEngine;
    engine.load(this.symmetry, name, evolver);
    return engine;
  }

  private settle(name: string, rule: TableRule, { fastPath }: Effort, evolver: Evolver): Ash | Stop {
    return settle(this.load(name, evolver), Number(rule.period), fastPath, (frames) =>
      hasLineOfReplicators(frames, (cells, frame) => classifierFor(rule).axisOf(cells, frame, evolver)),
    );
  }
}
