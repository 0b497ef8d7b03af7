import type { Lattice } from '../lattices/lattice.ts';
import { overlay } from '../pattern/algebra.ts';
import { translate } from '../pattern/geometry.ts';
import { Pattern } from '../pattern/pattern.ts';
import { gcd, type Rect } from '../pattern/rect.ts';
import type { Rule } from '../rules/rule.ts';
import type { World } from '../world.ts';
import type { Evolver } from './evolver.ts';

export interface Shift {
  readonly x: bigint;
  readonly y: bigint;
}

/** After `period` generations the cells are the same again, moved by `shift`. */
export interface Cycle {
  readonly period: bigint;
  readonly shift: Shift;
}

/** A world that is periodic, and its shortest cycle. */
export interface Orbit extends Cycle {
  readonly world: World;
}

export const AT_REST: Shift = { x: 0n, y: 0n };

/** A multiple of the periods of the common ships and oscillators, from the pulsar's 3 to the Cordership's 96. */
export const COMMON_PERIOD = 480;

export const sameShift = (a: Shift, b: Shift): boolean => a.x === b.x && a.y === b.y;
export const moves = (shift: Shift): boolean => !sameShift(shift, AT_REST);
export const difference = (to: Shift, from: Shift): Shift => ({ x: to.x - from.x, y: to.y - from.y });
export const lcm = (a: bigint, b: bigint): bigint => (a / gcd(a, b)) * b;

export const commonPeriod = (cycles: readonly Cycle[]): bigint => cycles.map(({ period }) => period).reduce(lcm, 1n);

export function shifted(pattern: Pattern, { x, y }: Shift, times: bigint = 1n): Pattern {
  return translate(pattern, x * times, y * times);
}

export const moved = (rect: Rect, { x, y }: Shift): Rect => ({ ...rect, x: rect.x + x, y: rect.y + y });

export function widened({ x, y, width, height }: Rect, margin: bigint): Rect {
  return { x: x - margin, y: y - margin, width: width + 2n * margin, height: height + 2n * margin };
}

/** How far a cycle has come after some generations, at its mean speed, in whole cells. */
export function travelled({ period, shift }: Cycle, generations: bigint): Shift {
  return { x: (shift.x * generations) / period, y: (shift.y * generations) / period };
}

/** Whether moving a pattern by `shift` moves its future with it. That fails along an axis that has edges. */
export function gridAllows({ rule, topology: { width, height } }: World, shift: Shift): boolean {
  return (shift.x === 0n || width === 0) && (shift.y === 0n || height === 0) && rule.lattice.areAlike(shift.x, shift.y);
}

/** The cycle that takes one world to a later one, if their cells are equal but for a shift. */
export function cycleBetween(earlier: World, later: World): Cycle | undefined {
  const period = later.generation - earlier.generation;
  if (period % earlier.rule.period !== 0n || earlier.pattern.population !== later.pattern.population) return;
  const from = earlier.pattern.bounds;
  const to = later.pattern.bounds;
  if (from === null || to === null) return { period, shift: AT_REST };
  const shift = difference(to, from);
  if (from.width !== to.width || from.height !== to.height || !gridAllows(earlier, shift)) return;
  return shifted(earlier.pattern, shift).equals(later.pattern) ? { period, shift } : undefined;
}

export function primeFactors(whole: bigint): bigint[] {
  const primes: bigint[] = [];
  let rest = whole;
  for (let prime = 2n; prime * prime <= rest; prime++) {
    for (; rest % prime === 0n; rest /= prime) primes.push(prime);
  }
  return rest > 1n ? [...primes, rest] : primes;
}

/** Divides a cycle by each of its prime factors in turn, for as long as `holds` is true of the result. */
export function shorten(cycle: Cycle, rule: Rule, holds: (shorter: Cycle) => boolean): Cycle {
  let { period, shift } = cycle;
  let needed = 0n;
  for (const prime of primeFactors(period / rule.period)) {
    if (prime === needed || shift.x % prime !== 0n || shift.y % prime !== 0n) continue;
    const shorter = { period: period / prime, shift: { x: shift.x / prime, y: shift.y / prime } };
    if (rule.lattice.areAlike(shorter.shift.x, shorter.shift.y) && holds(shorter)) ({ period, shift } = shorter);
    else needed = prime;
  }
  return { period, shift };
}

/** The orbit of a world that is known to follow `cycle`. */
export function orbitOf(world: World, cycle: Cycle, evolver: Evolver): Orbit {
  const holds = ({ period, shift }: Cycle): boolean =>
    evolver.evolve(world, period).pattern.equals(shifted(world.pattern, shift));
  const { rule } = world;
  const shortest = shorten(cycle, rule, holds);
  // Cells that neither of a rule's two steps changes are a still life, unless the background flashes round them.
  const isStill = shortest.period === 2n && rule.period === 2n && rule.background === 'dead' && !moves(shortest.shift);
  return isStill && holds({ ...shortest, period: 1n }) ? { world, ...shortest, period: 1n } : { world, ...shortest };
}

/** Where an orbit's cells are in any generation, also before it began. */
export function cellsAt({ world, period, shift }: Orbit, generation: bigint, evolver: Evolver): Pattern {
  const elapsed = generation - world.generation;
  const phase = ((elapsed % period) + period) % period;
  return shifted(evolver.evolve(world, phase).pattern, shift, (elapsed - phase) / period);
}

/** Every cell that is alive in some phase, seen moving with the orbit. */
export function envelopeOf(orbit: Orbit, evolver: Evolver): Pattern {
  const { world, period } = orbit;
  let envelope = Pattern.EMPTY;
  evolver.forEachPhase(world, Number(period), ({ pattern, generation }) => {
    const phase = shifted(pattern, travelled(orbit, generation - world.generation), -1n);
    envelope = envelope.isEmpty ? phase : overlay(envelope, phase);
  });
  return envelope;
}

/** As Life users write it: `c/4 diagonal`, `2c/5 orthogonal`, `(2,1)c/6 oblique`. Turning a ship does not change it. */
export function speedOf({ period, shift }: Cycle, lattice: Lattice): string {
  const [x, y] = lattice.legsOf(shift.x, shift.y);
  const common = gcd(gcd(x, y), period);
  const [long, short] = (x > y ? [x, y] : [y, x]).map((cells) => cells / common);
  const fraction = period === common ? 'c' : `c/${period / common}`;
  if (short !== 0n && short !== long) return `(${long},${short})${fraction} oblique`;
  return `${long === 1n ? '' : long}${fraction} ${short === 0n ? 'orthogonal' : 'diagonal'}`;
}
