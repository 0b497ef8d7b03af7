import type { StartRunner } from '../engine/engine.ts';
import type { Lattice, Symmetry } from '../lattices/lattice.ts';
import type { Pattern } from '../pattern/pattern.ts';
import type { World } from '../world.ts';
import type { CellView, Lesson } from './lesson.ts';
import type { Topology } from './topology.ts';

export const MOST_STATES = 256;

/** Empty space stays dead, is always alive, or is alive on odd generations. Only rules with B0 have the last two. */
export type Background = 'dead' | 'alive' | 'flashing';

/** What a rule calls one of its states, and its colour as 0xRRGGBB. */
export interface StateLook {
  readonly name?: string;
  readonly colour?: number;
}

/**
 * All that the rest of the program may ask of a rule. Each family has a class that answers.
 * The members marked internal are left out of the library's declarations.
 */
export interface Rule {
  /** Its family, for programs that use the library. Lifeleap itself asks the members below instead. */
  readonly kind: 'table' | 'annotated' | 'diagram' | 'range' | 'triangular' | 'margolus' | 'alternating';
  /** Golly's canonical spelling, without a grid suffix. It is for people: two rules may share a name. */
  readonly name: string;
  /** 2 to 256. */
  readonly states: number;
  /** Only where a table of the 3 × 3 square tells all that the rule does: its 512 entries. */
  readonly table?: Uint8Array;
  /** The text of the rule file that it came from, which must travel with its name. */
  readonly file?: string;

  /** @internal Made from the content, so rules with one identity run alike. Every cache is keyed by it. */
  readonly identity: string;
  /** @internal How far a cell looks along either axis, which is also the speed of light. */
  readonly range: number;
  /** @internal The shape of its cells. */
  readonly lattice: Lattice;
  /** @internal What empty space does. A pattern holds the cells that differ from it, as in Golly. */
  readonly background: Background;
  /** @internal After so many generations the rule does the same again, so every pattern's period is a multiple of it. */
  readonly period: bigint;
  /** @internal The states that are alive. A rule table does not say, and has none. */
  readonly liveStates: readonly number[];
  /** @internal The name and colour of each state, if the rule has its own. */
  readonly looks?: readonly StateLook[];
  /** @internal The rule with two states that it is built on, if its other states only mark or steer that one's cells. */
  readonly plain?: Rule;
  /** @internal Whether those other states are mostly marks, which can be dropped without changing who lives. */
  readonly hasMarks?: boolean;

  /** @internal It runs on the engine of higher range, and so not on HashLife. */
  readonly hasOneEngine?: boolean;
  /** @internal It can take turns with a rule that has the same of this, and as many states. */
  readonly pairing?: string;
  /** @internal As in Golly, its triangles count from a grid's first cell. Those of other rules count from (0, 0). */
  readonly countsFromGridCorner?: boolean;

  /** @internal Compiles what runs it: usually a kernel, which all the engines call. It may take turns with `odd`. */
  runner(odd?: Rule): StartRunner;
  /**
   * @internal The rule that does from even generations what this one does from odd ones. A file of an odd generation
   * names that one, because LifeViewer starts every pattern as if its generation were even.
   */
  outOfStep?(): Rule;
  /** @internal The rule whose step from any generation undoes this one's step from the same, if there is one. */
  inverse?(): Rule | undefined;
  /** @internal The turns and mirrors under which it is the same. There are none if its cells cannot be turned at all. */
  symmetries(): readonly Symmetry[];
  /** @internal What becomes of a cell, and why, in words for a learner. */
  explain(cell: CellView): Lesson;
  /** @internal Refuses a grid that it cannot run on. */
  checkGrid?(topology: Topology): void;
  /** @internal How many cells are alive, if some of its states only mark or steer. */
  countAlive?(pattern: Pattern): bigint;
  /** @internal A world with the same live cells for ever, and no states but those that steer them. */
  withoutMarks?(world: World): World;
}

export function backgroundOf(isEmptyBorn: boolean, doesFullSurvive: boolean): Background {
  return !isEmptyBorn ? 'dead' : doesFullSurvive ? 'alive' : 'flashing';
}

/** Against a flashing background, even and odd generations run differently. */
export const periodOf = (background: Background): bigint => (background === 'flashing' ? 2n : 1n);

/** The state of the endless background at a generation. */
export function backgroundAt(rule: Rule, generation: bigint): 0 | 1 {
  const { background } = rule;
  return background === 'alive' || (background === 'flashing' && generation & 1n) ? 1 : 0;
}

const RULES_KEPT = 32;

/** Remembers what `make` gives for the rules that were used last. */
export function cachedByRule<Value, Family extends Rule = Rule>(
  make: (rule: Family) => Value,
): (rule: Family) => Value {
  const known = new Map<string, Value>();
  return (rule) => {
    const value = known.get(rule.identity) ?? make(rule);
    known.delete(rule.identity);
    known.set(rule.identity, value);
    if (known.size > RULES_KEPT) known.delete(known.keys().next().value as string);
    return value;
  };
}
