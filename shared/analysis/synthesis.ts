/**
 * Counts a seed's gliders, and works out their past.
 *
 * The small ships of each heading are one body, and the rest must be bodies that repeat. Each body has a place in every
 * earlier generation. Bodies of different velocities are near each other only for a few spans of time, which their
 * rectangles give. So if every step in those spans takes each body where it would have gone alone, all steps do.
 */
import { evolve } from '../engine/create-universe.ts';
import { LifeError } from '../errors.ts';
import { isUniform } from '../lattices/alignment.ts';
import { crop, overlay, subtract } from '../pattern/algebra.ts';
import { fromCells } from '../pattern/cell-list.ts';
import { orient } from '../pattern/geometry.ts';
import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { withoutMarks } from '../rules/live-cells.ts';
import { cachedByRule } from '../rules/rule.ts';
import { hasEdges, INFINITE_PLANE } from '../rules/topology.ts';
import type { World } from '../world.ts';
import { orbitsOf } from './bodies.ts';
import { canList, footprintOf } from './census.ts';
import { type Cluster, findClusters, patternOfRuns, reachOf } from './clusters.ts';
import { type Cycle, cellsAt, cycleBetween, difference, moves, type Orbit, type Shift, shifted } from './cycle.ts';
import type { Detail } from './description.ts';
import { type Evolver, GiveUp } from './evolver.ts';
import { findProof } from './find-proof.ts';
import { unionOf } from './forecast.ts';
import { nearMisses } from './settling.ts';

const GLIDER_PERIOD = 4n;
const LARGEST_SHIP = 256n;
const LONGEST_SHIP_PERIOD = 16;
/** In the units of `find-proof.ts`. It is ample for what repeats from the start. */
const WORK_FOR_THE_REST = 2 ** 27;

const islandsOf = (pattern: Pattern, evolver?: Evolver): Cluster[] => findClusters(pattern, pattern, 1, evolver);

/** How each phase of the glider moves, by its runs. It is empty for a rule in which the glider does not fly. */
const headingsUnder = cachedByRule((rule) => {
  const headings = new Map<string, Shift>();
  if (rule.period !== 1n || !isUniform(rule.lattice)) return headings;
  const glider = fromCells([
    [1, 0],
    [2, 1],
    [0, 2],
    [1, 2],
    [2, 2],
  ]);
  for (const turn of [0, 1, 2, 3]) {
    const pattern = orient(glider, { flipX: turn % 2 === 1, flipY: turn >= 2 });
    const start: World = { pattern, rule, topology: INFINITE_PLANE, generation: 0n };
    const shift = cycleBetween(start, evolve(start, GLIDER_PERIOD))?.shift;
    for (let phase = 0n; shift && moves(shift) && phase < GLIDER_PERIOD; phase++) {
      const [island, ...others] = islandsOf(evolve(start, phase).pattern);
      if (others.length === 0) headings.set(`${island.runs}`, shift);
    }
  }
  return headings;
});

interface Ship extends Cycle {
  readonly cluster: Cluster;
}

/** The ships of each period and heading, as one body. */
function fleetsOf(seed: World, ships: readonly Ship[]): Orbit[] {
  const corner = seed.pattern.bounds as Rect;
  const fleets = new Map<string, Cycle & { runs: number[] }>();
  for (const { period, shift, cluster } of ships) {
    const key = `${period} ${shift.x} ${shift.y}`;
    const { x, y } = difference(cluster.box, corner);
    if (!fleets.has(key)) fleets.set(key, { period, shift, runs: [] });
    fleets.get(key)?.runs.push(...cluster.runs.map((value, at) => value + [Number(x), Number(y), 0][at % 3]));
  }
  return [...fleets.values()].map(({ runs, ...cycle }) => ({
    ...cycle,
    world: { ...seed, pattern: shifted(patternOfRuns(runs), corner) },
  }));
}

/** A cluster's runs have no states, so they stand for it only if all its cells are in state 1. */
const isPlain = ({ pattern, rule }: World, { box }: Cluster): boolean =>
  rule.states === 2 || crop(pattern, box).highestState === 1;

function findGliders(seed: World, evolver: Evolver): Ship[] {
  const headings = headingsUnder(seed.rule);
  if (headings.size === 0) return [];
  if (!canList(seed.pattern, evolver)) throw new GiveUp('effort');
  return islandsOf(seed.pattern, evolver).flatMap((cluster) => {
    const shift = headings.get(`${cluster.runs}`);
    return shift && isPlain(seed, cluster) ? [{ cluster, period: GLIDER_PERIOD, shift }] : [];
  });
}

/** Some syntheses use other small ships too. They are taken out of the rest, since they may be about to hit it. */
function findOtherShips(rest: World, evolver: Evolver): Ship[] {
  const cycleOf = ({ runs }: Cluster): Cycle | undefined => {
    const start = { ...rest, pattern: patternOfRuns(runs) };
    if (start.pattern.population > LARGEST_SHIP) return;
    return evolver.run(start, (advance) => {
      let cycle: Cycle | undefined;
      for (let time = 0; time < LONGEST_SHIP_PERIOD && !cycle; time++) cycle = cycleBetween(start, advance(1n));
      return cycle;
    });
  };
  const known = new Map<string, Cycle | undefined>();
  return findClusters(rest.pattern, rest.pattern, reachOf(rest.rule), evolver).flatMap((cluster) => {
    const shape = `${cluster.runs}`;
    if (!known.has(shape)) known.set(shape, cycleOf(cluster));
    const cycle = known.get(shape);
    return cycle && moves(cycle.shift) && isPlain(rest, cluster) ? [{ ...cycle, cluster }] : [];
  });
}

const without = (world: World, fleets: readonly Orbit[]): World => ({
  ...world,
  pattern: subtract(world.pattern, unionOf(fleets.map((fleet) => fleet.world.pattern))),
});

const allAt = (bodies: readonly Orbit[], generation: bigint, evolver: Evolver): Pattern =>
  unionOf(bodies.map((body) => cellsAt(body, generation, evolver)));

/** The fleets and the bodies of the rest, if each of them repeats when it is alone. */
function bodiesOf(seed: World, gliders: readonly Ship[], evolver: Evolver): Orbit[] | undefined {
  if (hasEdges(seed.topology)) return;
  const ofGliders = fleetsOf(seed, gliders);
  const fleets = [...ofGliders, ...fleetsOf(seed, findOtherShips(without(seed, ofGliders), evolver))];
  const flies = ({ world, period, shift }: Orbit): boolean =>
    evolver.evolve(world, period).pattern.equals(shifted(world.pattern, shift));
  if (!fleets.every(flies)) return;
  const rest = without(seed, fleets);
  if (rest.pattern.isEmpty) return fleets;
  const { forecast } = findProof(rest, evolver, WORK_FOR_THE_REST);
  if (forecast.streams.length > 0) return;
  const orbits = orbitsOf(forecast, evolver).map((orbit) => ({
    ...orbit,
    world: { ...seed, pattern: cellsAt(orbit, seed.generation, evolver) },
  }));
  return allAt(orbits, seed.generation, evolver).equals(rest.pattern) ? [...fleets, ...orbits] : undefined;
}

/** How many generations the bodies can go back before one of them is disturbed. Undefined if none ever is. */
function roomBehind(seed: World, bodies: readonly Orbit[], evolver: Evolver): bigint | undefined {
  const footprints = bodies.map((body) => footprintOf(body, evolver));
  const spans = nearMisses(footprints, -Infinity, evolver).sort((a, b) => b[1] - a[1]);
  let checked = 0;
  for (const [first, last] of spans) {
    for (let time = Math.min(checked - 1, Math.ceil(last)); time >= Math.floor(first); time--) {
      const generation = seed.generation + BigInt(time);
      const next = evolver.evolve({ ...seed, pattern: allAt(bodies, generation, evolver) }, 1n);
      if (!next.pattern.equals(allAt(bodies, generation + 1n, evolver))) return BigInt(-1 - time);
      checked = time;
    }
  }
  return;
}

/** The count comes first, so that it is given even if the proof meets a limit. */
export function synthesisDetails(seed: World, evolver: Evolver): Detail[] {
  let gliders: Ship[] | undefined;
  const count: Detail = () => {
    gliders = findGliders(seed, evolver);
    return { synthesis: { gliders: gliders.length } };
  };
  const prove: Detail = () => {
    if (gliders === undefined) return;
    const bodies = gliders.length === 0 ? [] : bodiesOf(seed, gliders, evolver);
    const rewindable = bodies !== undefined && roomBehind(seed, bodies, evolver) === undefined;
    return { synthesis: { gliders: gliders.length, rewindable } };
  };
  return [count, prove];
}

/** The cells that become a world's own after so many generations: its gliders further out, and the rest in step with them. */
export function rewindGliders(world: World, by: bigint, evolver: Evolver): Pattern {
  const refuse = (message: string): LifeError => new LifeError('invalid-field', message);
  const seed = withoutMarks(world);
  const gliders = findGliders(seed, evolver);
  if (gliders.length === 0) throw refuse('There are no gliders to rewind.');
  const bodies = bodiesOf(seed, gliders, evolver);
  if (bodies === undefined) {
    throw refuse('Rewinding needs an endless board, gliders that fly freely, and a rest that repeats.');
  }
  const room = roomBehind(seed, bodies, evolver);
  if (room !== undefined && by > room) {
    throw refuse(
      room === 0n
        ? 'They cannot go back at all without touching something.'
        : `They can go back by at most ${room} before they touch something.`,
    );
  }
  return overlay(subtract(world.pattern, seed.pattern), allAt(bodies, seed.generation - by, evolver));
}
