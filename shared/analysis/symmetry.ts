// Turns and reflections of patterns.

import { hasDyingStates } from '../formats/others/apgcode.ts';
import { isUniform } from '../lattices/alignment.ts';
import { type Symmetry, sameSymmetry } from '../lattices/lattice.ts';
import { SQUARES } from '../lattices/square.ts';
import { PatternBuilder } from '../pattern/builder.ts';
import { moveTo, orient } from '../pattern/geometry.ts';
import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { forEachRun } from '../pattern/runs.ts';
import { cachedByRule, type Rule } from '../rules/rule.ts';
import type { SymmetryName } from './analysis.ts';
import type { Orbit } from './cycle.ts';
import { type Evolver, GiveUp } from './evolver.ts';

/** Hexagons are turned cell by cell, up to this population and this side. */
const MOST_CELLS = 2 ** 18;
const LONGEST_SIDE = 2 ** 50;
/**
 * Repeating a turn or a reflection this many times undoes it. So a period is the mod times one of these, or the mod.
 */
const ORDERS: readonly bigint[] = [6n, 4n, 3n, 2n];

const isOfTheSquare = ([a, b, c, d]: Symmetry): boolean => a * b === 0 && c * d === 0;

export const symmetriesOf: (rule: Rule) => readonly Symmetry[] = cachedByRule((rule) => rule.symmetries());

/** Whether a rule has all eight symmetries of the square. */
export const isIsotropic = (rule: Rule): boolean =>
  symmetriesOf(rule).filter(isOfTheSquare).length === SQUARES.symmetries.length;

export const canTurn = (rule: Rule): boolean => symmetriesOf(rule).length > 0;

/** Whether Catagolue's names for symmetries, which are those of the square, fit a rule's patterns. */
export const isIsotropicOnSquares = (rule: Rule): boolean => rule.lattice === SQUARES && isIsotropic(rule);

/** An apgcode holds live and dying cells, but no position, so it cannot tell which way a triangle points. */
export const hasCodes = (rule: Rule): boolean => (rule.states === 2 || hasDyingStates(rule)) && isUniform(rule.lattice);

/** The turned cells. Their place is not kept. */
export function transformed(pattern: Pattern, symmetry: Symmetry): Pattern {
  const [a, b, c, d] = symmetry;
  if (isOfTheSquare(symmetry)) return orient(pattern, { transpose: a === 0, flipX: a + b < 0, flipY: c + d < 0 });
  const { population, bounds } = pattern;
  if (population > MOST_CELLS || (bounds && bounds.width + bounds.height > LONGEST_SIDE)) throw new GiveUp('effort');
  const builder = new PatternBuilder();
  forEachRun(pattern, (left, y, length, state) => {
    for (let x = left; x < left + length; x++) builder.addRun(a * x + b * y, c * x + d * y, 1, state);
  });
  return builder.build();
}

function sameShape(a: Pattern, b: Pattern): boolean {
  const { x, y, width, height } = b.bounds as Rect;
  return a.bounds?.width === width && a.bounds.height === height && moveTo(a, x, y).equals(b);
}

/** Whether one pattern is another, moved and turned in a way that makes no difference to the rule. */
export function isCongruent(a: Pattern, b: Pattern, rule: Rule): boolean {
  if (a.population !== b.population) return false;
  if (!canTurn(rule)) return sameShape(a, b);
  return symmetriesOf(rule)
    .filter((symmetry) => rule.lattice.symmetries.some((other) => sameSymmetry(symmetry, other)))
    .some((symmetry) => sameShape(transformed(a, symmetry), b));
}

/** The first generation at which an orbit on the plane is back in any orientation. */
export function modOf({ world, period }: Orbit, evolver: Evolver): bigint {
  const { pattern, rule } = world;
  const order = ORDERS.find(
    (times) =>
      period % (times * rule.period) === 0n &&
      isCongruent(pattern, evolver.evolve(world, period / times).pattern, rule),
  );
  return period / (order ?? 1n);
}

/** Catagolue's name for a pattern's symmetry. Its last digit is the number of cells that meet at the centre. */
export function symmetryOf(pattern: Pattern, evolver: Evolver): SymmetryName {
  const has = (...symmetry: Symmetry): boolean => {
    evolver.checkTime();
    return sameShape(transformed(pattern, symmetry), pattern);
  };
  const { width, height } = pattern.bounds as Rect;
  const [across, down] = [width, height].map((side) => (side % 2n === 0n ? 2 : 1));
  const mirror = has(-1, 0, 0, 1) ? across : has(1, 0, 0, -1) ? down : undefined;
  const hasDiagonal = has(0, 1, 1, 0) || has(0, -1, -1, 0);
  if (!has(-1, 0, 0, -1)) return mirror ? `D2_+${mirror}` : hasDiagonal ? 'D2_x' : 'C1';
  const withMirror = hasDiagonal ? 'D8_' : 'D4_+';
  const group = mirror ? withMirror : hasDiagonal ? 'D4_x' : has(0, -1, 1, 0) ? 'C4_' : 'C2_';
  return `${group}${across * down}` as SymmetryName;
}
