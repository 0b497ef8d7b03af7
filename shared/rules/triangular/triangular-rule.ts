import type { StartRunner } from '../../engine/engine.ts';
import { countOf } from '../../engine/kernel/features.ts';
import { gatesFor } from '../../engine/kernel/rule-circuit.ts';
import type { PlacedLogic } from '../../engine/quads/kernel.ts';
import { quadRunner } from '../../engine/quads/runner.ts';
import type { Lattice, Offset, Symmetry } from '../../lattices/lattice.ts';
import { TRIANGLES } from '../../lattices/triangular.ts';
import { checkEvenGrid } from '../even-grid.ts';
import { type CellView, eitherOf, FADING, fateOf, type Lesson } from '../lesson.ts';
import { type Background, backgroundAt, backgroundOf, periodOf, type Rule } from '../rule.ts';
import { spellParts } from '../spellings.ts';
import type { Topology } from '../topology.ts';
import { DIGITS, NEIGHBOURS } from './neighbourhoods.ts';

/** For each number of live neighbours, whether a cell is born, and whether it survives. */
type Conditions = readonly [births: readonly boolean[], survivals: readonly boolean[]];

const countsIn = (chosen: readonly boolean[]): number[] => [...chosen.keys()].filter((count) => chosen[count]);

/** A B/S or Generations rule on triangles. */
export class TriangularRule implements Rule {
  readonly kind = 'triangular';
  readonly name: string;
  readonly states: number;
  readonly identity: string;
  /** The suffix that names its neighbourhood. */
  readonly pairing: string;
  readonly range = 2;
  readonly lattice: Lattice = TRIANGLES;
  readonly background: Background;
  readonly period: bigint;
  readonly liveStates: readonly number[] = [1];
  private readonly neighbours: readonly Offset[];
  private readonly conditions: Conditions;

  constructor(suffix: string, conditions: Conditions, states: number) {
    const [birth, survival] = conditions.map((chosen) => [...DIGITS].filter((_, count) => chosen[count]).join(''));
    this.name = spellParts({ birth, survival, states: states > 2 ? `${states}` : undefined, suffix });
    this.states = states;
    this.identity = `triangular ${this.name}`;
    this.pairing = suffix;
    this.neighbours = NEIGHBOURS[suffix];
    this.conditions = conditions;
    this.background = backgroundOf(conditions[0][0], conditions[1][this.neighbours.length]);
    this.period = periodOf(this.background);
  }

  runner(odd: TriangularRule = this): StartRunner {
    return quadRunner(this.states, [this.logicAt(0n), ...(this.period > 1n || odd !== this ? [odd.logicAt(1n)] : [])]);
  }

  /** Against a flashing background, that is the rule with dead and live cells exchanged. */
  outOfStep(): Rule {
    if (this.background !== 'flashing') return this;
    const [births, survivals] = this.conditions.map((chosen) => chosen.map((lives) => !lives).reverse());
    return new TriangularRule(this.pairing, [survivals, births], this.states);
  }

  symmetries(): readonly Symmetry[] {
    return [];
  }

  explain({ state, stateAt, background, isUpsideDown }: CellView): Lesson {
    const isAlive = ({ x, y }: Offset): boolean => (stateAt(x, isUpsideDown ? -y : y) ^ background) === 1;
    const seen = { reach: { across: 2, down: 1 }, neighbours: this.neighbours.filter(isAlive).length };
    if (state > 1) return { ...seen, ...FADING };
    const wasAlive = state !== background;
    const chosen = this.conditions[Number(wasAlive)];
    const subject = wasAlive ? 'A live triangle lives on' : 'An empty triangle comes alive';
    const needed = chosen.includes(true) ? eitherOf(countsIn(chosen)) : 'no number';
    const explanation = `${subject} with ${needed} of its ${this.neighbours.length} neighbours alive.`;
    return { ...seen, fate: fateOf(wasAlive, chosen[seen.neighbours]), explanation };
  }

  checkGrid(topology: Topology): void {
    checkEvenGrid(this.name, topology);
  }

  /** A pattern's cells are those that differ from the background. The gates ask about twice their count, plus the centre. */
  private logicAt(generation: bigint): PlacedLogic {
    const { neighbours, conditions } = this;
    const [before, after] = [generation, generation + 1n].map((each) => backgroundAt(this, each));
    const lives = gatesFor(
      Array.from({ length: 2 * (neighbours.length + 1) }, (_, number) => {
        const count = before ? neighbours.length - (number >> 1) : number >> 1;
        return Number(conditions[(number & 1) ^ before][count]) !== after;
      }),
    );
    return (circuit, parity, liveAt) => {
      const around = neighbours.map(({ x, y }) => liveAt(x, parity.x === parity.y ? y : -y));
      return lives(circuit, [liveAt(0, 0), ...countOf(circuit, around)]);
    };
  }
}
