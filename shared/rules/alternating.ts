import type { StartRunner } from '../engine/engine.ts';
import { type Lattice, type Symmetry, sameSymmetry } from '../lattices/lattice.ts';
import { invalidRule, quote } from './invalid-rule.ts';
import type { CellView, Lesson } from './lesson.ts';
import type { Rule } from './rule.ts';
import type { Topology } from './topology.ts';

/** LifeViewer starts with the first of two rules, but with the second if they are written as rules of higher range. */
const startsWithSecond = ({ name }: Rule): boolean => /^R\d/.test(name);

/** Two rules that take turns. */
class AlternatingRule implements Rule {
  readonly kind = 'alternating';
  readonly name: string;
  readonly states: number;
  readonly identity: string;
  readonly range: number;
  readonly lattice: Lattice;
  readonly hasOneEngine?: boolean;
  readonly countsFromGridCorner?: boolean;
  readonly background = 'dead';
  readonly period = 2n;
  readonly liveStates: readonly number[] = [1];
  /** The rules that step from even and from odd generations. */
  private readonly even: Rule;
  private readonly odd: Rule;

  constructor(even: Rule, odd: Rule) {
    this.name = startsWithSecond(even) ? `${odd.name}|${even.name}` : `${even.name}|${odd.name}`;
    this.states = even.states;
    this.identity = `${even.identity}|${odd.identity}`;
    this.range = even.range;
    this.lattice = even.lattice;
    this.hasOneEngine = even.hasOneEngine;
    this.countsFromGridCorner = even.countsFromGridCorner;
    this.even = even;
    this.odd = odd;
  }

  runner(): StartRunner {
    return this.even.runner(this.odd);
  }

  outOfStep(): Rule {
    return new AlternatingRule(this.odd, this.even);
  }

  inverse(): Rule | undefined {
    const [even, odd] = [this.even.inverse?.(), this.odd.inverse?.()];
    return even && odd && new AlternatingRule(even, odd);
  }

  symmetries(): readonly Symmetry[] {
    const others = this.odd.symmetries();
    return this.even.symmetries().filter((symmetry) => others.some((other) => sameSymmetry(symmetry, other)));
  }

  explain(cell: CellView): Lesson {
    const rule = cell.generation & 1n ? this.odd : this.even;
    const lesson = rule.explain(cell);
    return { ...lesson, explanation: `It is the turn of ${rule.name}. ${lesson.explanation}` };
  }

  checkGrid(topology: Topology): void {
    this.even.checkGrid?.(topology);
  }
}

function findFault(first: Rule, second: Rule): string | undefined {
  if (first.pairing === undefined || second.pairing === undefined) return 'has more than two rules. Keep two.';
  // LifeViewer then keeps only the newest row, which is another automaton than the two by turns.
  if ([first, second].some(({ name }) => /^W\d/.test(name))) return 'has an elementary rule, which cannot take turns.';
  if (first.pairing !== second.pairing || startsWithSecond(first) !== startsWithSecond(second)) {
    return 'has rules with different neighbourhoods or notations, which cannot take turns.';
  }
  if (first.states !== second.states) return 'has rules with different numbers of states, which cannot take turns.';
  if (first.background !== 'dead' || second.background !== 'dead') {
    return 'has a rule under which empty space comes alive. Such a rule cannot take turns.';
  }
  return undefined;
}

/** Reads `A|B`, given the way to read each of them. Undefined when the text has another shape. */
export function readAlternatingRule(text: string, readPart: (part: string) => Rule | undefined): Rule | undefined {
  const bar = text.indexOf('|');
  if (bar < 0) return undefined;
  const [first, second] = [text.slice(0, bar), text.slice(bar + 1)].map((part) => {
    const rule = readPart(part.trim());
    if (rule !== undefined) return rule;
    throw invalidRule(text, `has ${quote(part)} beside its "|", which is no rule. Write two, as in B3/S23|B36/S23.`);
  });
  const fault = findFault(first, second);
  if (fault !== undefined) throw invalidRule(text, fault);
  return startsWithSecond(first) ? new AlternatingRule(second, first) : new AlternatingRule(first, second);
}
