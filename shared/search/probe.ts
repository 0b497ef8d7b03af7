// Refuses a rule whose soups explode. It tries the same soups for every search, so no range differs from another.

import { type Budget, isSpent } from '../budget.ts';
import { createUniverse } from '../engine/create-universe.ts';
import { LifeError } from '../errors.ts';
import { bitLength } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import type { Searcher } from './searcher.ts';
import type { Survey } from './survey.ts';

/** A soup explodes if it has this many cells by this generation. */
const EXPLOSION = { cells: 20_000, generations: 16_383 } as const;
/** A rule is refused if so many of the soups that are tried explode. */
const SOUPS = { tried: 24, exploding: 6 } as const;
const PROBES_KEPT = 16;

/** How far the probe of a rule and symmetry has come. */
interface Probe {
  readonly tried: number;
  readonly exploded: number;
  /** The next soup, if the budget ran out part of the way through it. */
  readonly soup?: World;
}

/**
 * The latest probes of this process, so that a search which runs out of time goes on from there when it is repeated.
 */
const probes: Map<string, Probe> = new Map();
const keyOf = ({ rule, symmetry }: Survey): string => `${rule} ${symmetry}`;

function remember(survey: Survey, probe: Probe): Probe {
  probes.set(keyOf(survey), probe);
  if (probes.size > PROBES_KEPT) probes.delete(probes.keys().next().value as string);
  return probe;
}

/** Whether a soup explodes, or else where it stood when the budget ran out. */
function explodes(soup: World, budget: Budget): boolean | World {
  const { memoryBytes, signal } = budget;
  const universe = createUniverse(soup, { memoryBytes });
  try {
    while (universe.generation < EXPLOSION.generations) {
      // Replicators are at their fewest at powers of two, and at their most just before.
      const nextLook = (1n << BigInt(bitLength(universe.generation + 1n))) - 1n;
      // The time does not stop the first generation, or a slow rule might never get any further.
      const isFirst = universe.generation === soup.generation;
      const by = isFirst ? 1n : nextLook - universe.generation;
      universe.advance(by, { signal, milliseconds: isFirst ? undefined : budget.milliseconds });
      const world = universe.snapshot();
      if (world.generation === nextLook && world.pattern.population >= EXPLOSION.cells) return true;
      if (world.generation < EXPLOSION.generations && isSpent(budget)) return world;
    }
    return false;
  } finally {
    universe.dispose();
  }
}

function explosiveRule(rule: string, { tried, exploded }: Probe): LifeError {
  const [cells, generations] = [EXPLOSION.cells, EXPLOSION.generations].map((count) => count.toLocaleString('en'));
  const cause = `${exploded} of ${tried} passed ${cells} cells within ${generations} generations`;
  const remedy = 'Turn on the option "explosive" to count the soups that do settle.';
  const message = `Soups explode in ${rule}: ${cause}. ${remedy}`;
  return new LifeError('explosive-rule', message, { field: 'rule' });
}

/** A search that puts up with explosions needs no probe. */
export function hasPassedProbe(survey: Survey): boolean {
  if (survey.explosive) return true;
  const probe = probes.get(keyOf(survey));
  return probe?.tried === SOUPS.tried && probe.exploded < SOUPS.exploding;
}

/** Throws if the rule is explosive. False when the budget, whose clock is running, was spent before that was known. */
export function passesProbe(searcher: Searcher, survey: Survey, budget: Budget): boolean {
  let probe = probes.get(keyOf(survey)) ?? { tried: 0, exploded: 0 };
  while (probe.tried < SOUPS.tried && probe.exploded < SOUPS.exploding) {
    const { tried, exploded, soup } = probe;
    const name = `probe${tried + 1}`;
    const settles = soup ? false : searcher.settles(name, budget.signal);
    if (settles === undefined) return false;
    const outcome = !settles && explodes(soup ?? searcher.world(name), budget);
    probe = remember(
      survey,
      typeof outcome === 'boolean'
        ? { tried: tried + 1, exploded: exploded + Number(outcome) }
        : { tried, exploded, soup: outcome },
    );
    if (probe.soup || isSpent(budget)) break;
  }
  if (probe.exploded >= SOUPS.exploding) throw explosiveRule(survey.rule, probe);
  return probe.tried === SOUPS.tried;
}
