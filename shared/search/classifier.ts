import type { Identity } from '../analysis/analysis.ts';
import { type Orbit, orbitOf } from '../analysis/cycle.ts';
import type { Evolver } from '../analysis/evolver.ts';
import { identify } from '../analysis/identify.ts';
import { separate } from '../analysis/separate.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { forEachRun } from '../pattern/runs.ts';
import { cachedByRule } from '../rules/rule.ts';
import type { TableRule } from '../rules/table/table-rule.ts';
import { INFINITE_PLANE } from '../rules/topology.ts';
import type { World } from '../world.ts';
import type { Piece } from './ash.ts';
import { type Frame, patternOfPacked, shapeOfPacked, xOf, yOf } from './packed-cells.ts';
import { type Axis, axisOfReplication } from './replicators.ts';

/**
 * Once the shapes that it remembers have this many characters, it forgets them. It soon learns the common ones again.
 */
const MOST_CHARACTERS = 2 ** 22;

function shapeOfObject(object: Pattern): string {
  const runs: number[] = [];
  forEachRun(object, (x, y, length, state) => runs.push(x, y, length, state));
  return runs.join();
}

/** Separates and names pieces as the analyzer does, and tells replicators, but each shape only once. */
export class Classifier {
  private readonly rule: TableRule;
  private readonly pieces: Map<string, readonly Identity[]> = new Map();
  /** There are far fewer of these than of pieces, most of which are a few common objects side by side. */
  private readonly objects: Map<string, Identity> = new Map();
  private readonly axes: Map<string, Axis | null> = new Map();
  private characters: number = 0;

  constructor(rule: TableRule) {
    this.rule = rule;
  }

  objectsIn(piece: Piece, evolver: Evolver): readonly Identity[] {
    const shape = shapeOfPacked(piece.phases[0], piece.frames[0]);
    return this.pieces.get(shape) ?? this.learn(this.pieces, shape, this.classify(piece, evolver));
  }

  /** The line along which some sorted cells of an even generation copy themselves, or null if they do not. */
  axisOf(cells: readonly number[], frame: Frame, evolver: Evolver): Axis | null {
    const shape = shapeOfPacked(cells, frame);
    const known = this.axes.get(shape);
    if (known !== undefined) return known;
    return this.learn(
      this.axes,
      shape,
      axisOfReplication(this.worldOf(patternOfPacked(cells, frame, cells[0])), evolver),
    );
  }

  private worldOf(pattern: Pattern): World {
    return { pattern, rule: this.rule, topology: INFINITE_PLANE, generation: 0n };
  }

  private classify({ phases, frames, shift }: Piece, evolver: Evolver): Identity[] {
    const { rule } = this;
    const patterns = phases.map((cells, time) => patternOfPacked(cells, frames[time], phases[0][0]));
    const world = this.worldOf(patterns[0]);
    const orbit: Orbit = {
      world,
      period: BigInt(phases.length),
      shift: { x: BigInt(xOf(shift)), y: BigInt(yOf(shift)) },
    };
    return separate(orbit, patterns, rule, evolver).map((pattern) => {
      const shape = shapeOfObject(pattern);
      return (
        this.objects.get(shape) ??
        this.learn(this.objects, shape, identify(orbitOf({ ...world, pattern }, orbit, evolver), evolver))
      );
    });
  }

  private learn<Value>(known: Map<string, Value>, shape: string, value: Value): Value {
    this.characters += shape.length;
    if (this.characters > MOST_CHARACTERS) {
      this.pieces.clear();
      this.objects.clear();
      this.axes.clear();
      this.characters = 0;
    }
    known.set(shape, value);
    return value;
  }
}

export const classifierFor: (rule: TableRule) => Classifier = cachedByRule((rule: TableRule) => new Classifier(rule));
