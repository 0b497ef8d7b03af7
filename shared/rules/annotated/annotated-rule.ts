import { kernelRunner } from '../../engine/chooser.ts';
import type { StartRunner } from '../../engine/engine.ts';
import { annotatedKernel } from '../../engine/kernel/annotated.ts';
import type { Lattice, Symmetry } from '../../lattices/lattice.ts';
import { mapStates } from '../../pattern/algebra.ts';
import { countCells } from '../../pattern/measure.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import type { World } from '../../world.ts';
import { invalidRule } from '../invalid-rule.ts';
import { type CellView, describeChange, type Lesson } from '../lesson.ts';
import { livePart } from '../live-cells.ts';
import { type Background, backgroundAt, type Rule, type StateLook } from '../rule.ts';
import { hasTable, type TableRule } from '../table/table-rule.ts';
import { type Annotation, LOOKS } from './looks.ts';
import { steeringCells } from './marks.ts';

const OTHER_KINDS: Readonly<Partial<Record<Rule['kind'], string>>> = {
  range: 'of higher range',
  triangular: 'on triangles',
  margolus: 'of blocks',
  alternating: 'that alternates',
};

/** A two-state rule with further states that mark or steer it. `engine/kernel/annotated.ts` says what each does. */
export class AnnotatedRule implements Rule {
  readonly kind = 'annotated';
  readonly plain: TableRule;
  readonly annotation: Annotation;
  readonly name: string;
  readonly states: number;
  readonly looks: readonly StateLook[];
  readonly identity: string;
  readonly range = 1;
  readonly lattice: Lattice;
  readonly background: Background;
  readonly period = 1n;
  readonly hasMarks: boolean;
  readonly liveStates: readonly number[];

  constructor(plain: Rule, annotation: Annotation) {
    this.name = `${plain.name === 'B3/S23' ? 'Life' : plain.name}${annotation}`;
    this.hasMarks = annotation !== 'Investigator';
    if (!hasTable(plain) || plain.background === 'flashing') {
      const cause = hasTable(plain) ? 'whose background flashes' : OTHER_KINDS[plain.kind];
      const remedy = `Take ${annotation} out${this.hasMarks ? ', or set annotations to drop' : ''}.`;
      throw invalidRule(this.name, `cannot keep its marks, as it is built on a rule ${cause}. ${remedy}`);
    }
    this.plain = plain;
    this.annotation = annotation;
    this.looks = LOOKS[annotation].map(([name, colour]) => ({ name, colour }));
    this.states = this.looks.length;
    this.identity = `${annotation} ${plain.neighbourhood.mask} ${plain.identity}`;
    this.lattice = plain.lattice;
    this.background = plain.background;
    this.liveStates = this.hasMarks ? [...this.looks.keys()].filter((state) => state % 2 === 1) : [1];
  }

  runner(): StartRunner {
    return kernelRunner(annotatedKernel(this));
  }

  /** Analysis turns the cells only once they run under the plain rule. */
  symmetries(): readonly Symmetry[] {
    return [];
  }

  /** The plain rule's lesson, unless a special state has the last word. */
  explain(cell: CellView): Lesson {
    const isAlive = (state: number): number => Number(this.liveStates.includes(state));
    const lesson = this.plain.explain({ ...cell, state: isAlive(cell.state) });
    const lives = Number(lesson.fate === 'born' || lesson.fate === 'survives') ^ backgroundAt(this, 1n);
    const change = describeChange(this, cell);
    if (lives === isAlive(cell.next) && (this.hasMarks || cell.highestState <= 1)) {
      return { ...lesson, explanation: `${lesson.explanation} ${change}` };
    }
    return { heading: change, explanation: 'A cell in a special state can overrule the count of neighbours.' };
  }

  /** Among marks the odd states are alive, and those are the first plane. */
  countAlive(pattern: Pattern): bigint {
    if (!this.hasMarks) return mapStates(pattern, (state) => Number(state === 1)).population;
    return countCells({ ...pattern.tree, roots: pattern.tree.roots.slice(0, 1) });
  }

  withoutMarks(world: World): World {
    const { plain } = this;
    if (!this.hasMarks) return world.pattern.highestState > 1 ? world : { ...world, rule: plain };
    const pattern = steeringCells(world.pattern, plain.neighbourhood);
    if (pattern === undefined) return { ...world, pattern: livePart(world), rule: plain };
    return { ...world, pattern, rule: new AnnotatedRule(plain, 'Super') };
  }
}
