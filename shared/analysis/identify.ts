import { commonNames } from '../catalogue/objects/names.ts';
import { betterCode, canonicalWechsler, encodeWechsler } from '../formats/others/apgcode.ts';
import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import type { Rule } from '../rules/rule.ts';
import type { Identity } from './analysis.ts';
import { moves, type Orbit } from './cycle.ts';
import type { Evolver } from './evolver.ts';
import { isIsotropic, symmetriesOf, transformed } from './symmetry.ts';

/** Catagolue spells a phase only if its bounds, with a border of one cell, and its code are no larger than these. */
const LARGEST_AREA = 40_000n;
const LONGEST_CODE = 1280;
/** A character holds at most five cells. */
const MOST_CELLS = 5 * LONGEST_CODE;
/** Past this period, or this many cells over all phases, looking for the best code is too much work. */
const LONGEST_PERIOD = 2 ** 15;
const MOST_CELLS_IN_A_PERIOD = 2 ** 21;

function hasSmallBounds({ bounds }: Pattern): boolean {
  const { width, height } = bounds as Rect;
  return (width + 2n) * (height + 2n) <= LARGEST_AREA;
}

/** Whether Catagolue would use this code, which is without its prefix, for these cells. */
export const isSmallEnough = (cells: Pattern, code: string): boolean =>
  code.length <= LONGEST_CODE && (cells.isEmpty || hasSmallBounds(cells));

/** The codes of a phase that are small enough, with the best among them. */
function codesOf(phase: Pattern, rule: Rule): string[] {
  const { width, height } = phase.bounds as Rect;
  if (phase.population > MOST_CELLS || width + height > LARGEST_AREA) return [];
  // A turn on hexagons changes the area of the bounds, so each orientation is measured by itself.
  const turned = isIsotropic(rule) ? [phase] : symmetriesOf(rule).map((symmetry) => transformed(phase, symmetry));
  return turned
    .filter(hasSmallBounds)
    .map((cells) => (isIsotropic(rule) ? canonicalWechsler([cells], rule.states) : encodeWechsler(cells, rule.states)))
    .filter(({ length }) => length <= LONGEST_CODE);
}

/** Undefined for an oversized object. Every phase is looked at, so the one that it was found in makes no difference. */
function bestCodeOf({ world, period }: Orbit, evolver: Evolver): string | undefined {
  const { rule } = world;
  if (period > LONGEST_PERIOD || world.pattern.population > MOST_CELLS_IN_A_PERIOD) return;
  return evolver.run(world, (advance) => {
    let best: string | undefined;
    for (let phase = world, cells = 0n; phase.generation < world.generation + period; phase = advance(1n)) {
      cells += phase.pattern.population;
      if (cells > MOST_CELLS_IN_A_PERIOD) return;
      // A code is read at generation 0, so where odd generations run differently only even ones can be spelled.
      if (period > 1n && phase.generation % rule.period !== 0n) continue;
      for (const code of codesOf(phase.pattern, rule)) best = betterCode(best ?? code, code);
    }
    return best;
  });
}

/** The canonical apgcode of an orbit on the plane, over its phases and its rule's own symmetries. */
export function identify(orbit: Orbit, evolver: Evolver): Identity {
  const { world, period, shift } = orbit;
  const prefix = moves(shift) ? `q${period}` : period > 1n ? `p${period}` : `s${world.pattern.population}`;
  const code = bestCodeOf(orbit, evolver);
  if (code === undefined) return { apgcode: `ov_${prefix}` };
  const apgcode = `x${prefix}_${code}`;
  const name = isIsotropic(world.rule) ? commonNames().get(apgcode) : undefined;
  return name === undefined ? { apgcode } : { apgcode, name };
}
