import { commonNames } from '../catalogue/objects/names.ts';
import { canonicalWechsler, encodeWechsler } from '../formats/others/apgcode.ts';
import type { Symmetry } from '../lattices/lattice.ts';
import type { Pattern } from '../pattern/pattern.ts';
import type { Identity } from './analysis.ts';
import { moves, type Orbit } from './cycle.ts';
import type { Evolver } from './evolver.ts';
import { isIsotropic, symmetriesOf, transformed } from './symmetry.ts';

/** Past this side, this population, or this many cells over all phases, an object gets only an `ov_` code. */
const LONGEST_SIDE = 1024;
const MOST_CELLS = 4096;
const MOST_CELLS_IN_A_PERIOD = 2 ** 17;

/** The shortest code, and then the first in ASCII, for a rule whose symmetries are not the square's. */
function bestCode(phases: readonly Pattern[], symmetries: readonly Symmetry[], evolver: Evolver): string {
  const codes = phases.flatMap((phase) => {
    evolver.checkTime();
    return symmetries.map((symmetry) => encodeWechsler(transformed(phase, symmetry)));
  });
  return codes.reduce((a, b) => (b.length < a.length || (b.length === a.length && b < a) ? b : a));
}

const fits = ({ bounds, population }: Pattern): boolean =>
  bounds !== null && bounds.width <= LONGEST_SIDE && bounds.height <= LONGEST_SIDE && population <= MOST_CELLS;

/**
 * The phases from which the code is chosen, or undefined if any phase is oversized. All of them are checked, so that an
 * object gets the same code whichever phase it was found in.
 */
function phasesToSpell({ world, period }: Orbit, evolver: Evolver): Pattern[] | undefined {
  if (period > MOST_CELLS_IN_A_PERIOD || !fits(world.pattern)) return;
  return evolver.run(world, (advance) => {
    const phases: Pattern[] = [];
    for (let phase = world, cells = 0n; phase.generation < world.generation + period; phase = advance(1n)) {
      cells += phase.pattern.population;
      if (cells > MOST_CELLS_IN_A_PERIOD || !fits(phase.pattern)) return;
      // A code is read at generation 0, so under a flashing background only even generations can be spelled.
      if (phase.generation % world.rule.period === 0n) phases.push(phase.pattern);
    }
    return phases;
  });
}

/** The canonical apgcode of a two-state orbit on the plane, over its phases and its rule's own symmetries. */
export function identify(orbit: Orbit, evolver: Evolver): Identity {
  const { world, period, shift } = orbit;
  const prefix = moves(shift) ? `q${period}` : period > 1n ? `p${period}` : `s${world.pattern.population}`;
  const phases = phasesToSpell(orbit, evolver);
  if (phases === undefined) return { apgcode: `ov_${prefix}` };

  const { rule } = world;
  if (!isIsotropic(rule)) return { apgcode: `x${prefix}_${bestCode(phases, symmetriesOf(rule), evolver)}` };
  const apgcode = `x${prefix}_${canonicalWechsler(phases)}`;
  const name = commonNames().get(apgcode);
  return name === undefined ? { apgcode } : { apgcode, name };
}
