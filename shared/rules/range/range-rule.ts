import type { StartRunner } from '../../engine/engine.ts';
import { rangeRunner } from '../../engine/range/runner.ts';
import type { Lattice, Symmetry } from '../../lattices/lattice.ts';
import { EVERY_SYMMETRY } from '../../lattices/lattices.ts';
import { formatGridSuffix } from '../grid-suffix.ts';
import { invalidRule } from '../invalid-rule.ts';
import type { CellView, Lesson } from '../lesson.ts';
import { type Background, periodOf, type Rule } from '../rule.ts';
import type { Topology } from '../topology.ts';
import type { Counting } from './counting.ts';
import { rangeLesson } from './lesson.ts';

/** Larger than Life and its kin. States above 1 decay, as in a Generations rule. */
export class RangeRule implements Rule {
  readonly kind = 'range';
  readonly name: string;
  readonly states: number;
  readonly counting: Counting;
  readonly identity: string;
  readonly pairing: string;
  readonly hasOneEngine = true;
  readonly countsFromGridCorner = true;
  readonly range: number;
  readonly lattice: Lattice;
  readonly background: Background;
  readonly period: bigint;
  readonly liveStates: readonly number[] = [1];

  constructor(name: string, states: number, counting: Counting, background: Background) {
    this.name = name;
    this.states = states;
    this.counting = counting;
    this.identity = `range ${name}`;
    this.pairing = `${counting.range} ${/,N(.+)/.exec(name)?.[1] ?? 'M'}`;
    this.range = counting.range;
    this.lattice = counting.lattice;
    this.background = background;
    this.period = periodOf(background);
  }

  runner(odd?: RangeRule): StartRunner {
    return rangeRunner(this, odd);
  }

  symmetries(): readonly Symmetry[] {
    const { weights, range, lattice } = this.counting;
    if (lattice.symmetries.length === 0) return [];
    const side = 2 * range + 1;
    const weightAt = (x: number, y: number): number =>
      Math.max(Math.abs(x), Math.abs(y)) > range ? 0 : weights[(y + range) * side + x + range];
    return EVERY_SYMMETRY.filter(([a, b, c, d]) =>
      weights.every((weight, at) => {
        const [x, y] = [(at % side) - range, Math.floor(at / side) - range];
        return weight === 0 || weight === weightAt(a * x + b * y, c * x + d * y);
      }),
    );
  }

  explain(cell: CellView): Lesson {
    return rangeLesson(this.counting, cell);
  }

  /** Refuses the grids that Golly lacks for these rules, and those that it would enlarge without a word. */
  checkGrid(topology: Topology): void {
    const { range, rows } = this.counting;
    const { surface, width, height, shiftX, shiftY } = topology;
    const text = this.name + formatGridSuffix(topology);
    if ((surface !== 'plane' && surface !== 'torus') || shiftX !== 0 || shiftY !== 0) {
      throw invalidRule(text, 'is of higher range, and runs only on a plane or an unshifted torus. Use :P or :T.');
    }
    if ((width > 0 && width < 2 * range) || (height > 0 && height < 2 * rows)) {
      throw invalidRule(text, `has a grid narrower than twice its range. Use at least ${2 * range} × ${2 * rows}.`);
    }
  }
}
