import type { Rect } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import type { Form } from './analysis.ts';
import { cycleInWindow } from './chain.ts';
import { type Cycle, moved, moves, type Shift, sameShift } from './cycle.ts';
import { type Evolver, weightOf } from './evolver.ts';
import { type Flow, findFlows } from './flows.ts';
import type { Proof } from './proof.ts';

/** The start of steady growth is looked for only if generations times tree records come to at most this. */
const MOST_RECORDS_SCANNED = 2 ** 19;

/** The guns, or the engines of one velocity, with all that keeps pace with them. */
export interface Source extends Cycle {
  /** What it makes. */
  readonly flows: readonly Flow[];
}

/** The forecast's first bounding box, moved along with a body to the time of the proof. */
export function windowOn({ forecast: { start, stride }, from }: Proof, { x, y }: Shift): Rect {
  const strides = (from.generation - start.generation) / stride;
  return moved(start.pattern.bounds as Rect, { x: x * strides, y: y * strides });
}

/**
 * The guns and engines that make a proved forecast's streams. A body that lives on another's stream, such as the
 * far end of a slide gun or a fuse behind a puffer, only passes on what it gets, and is no source.
 */
export function findSources(proof: Proof, evolver: Evolver): Source[] {
  const { forecast, from } = proof;
  const all = findFlows(forecast, evolver);
  const makers = forecast.bodies
    .map(({ shift }) => ({ shift, flows: all.filter(({ end }) => sameShift(end, shift)) }))
    .filter(({ flows }) => flows.some(({ isOutward }) => isOutward));
  const unfed = makers.filter(({ flows }) => flows.every(({ isOutward }) => isOutward));
  return (unfed.length > 0 ? unfed : makers).map(({ shift, flows }) => ({
    ...cycleInWindow(from, windowOn(proof, shift), { period: forecast.stride, shift }, evolver),
    flows: flows.filter(({ isOutward }) => isOutward),
  }));
}

/** A rake leaves nothing but ships, and a wickstretcher nothing but wicks. */
export function formOf(sources: readonly Source[]): Form {
  const trails = sources.filter(({ shift }) => moves(shift)).flatMap(({ flows }) => flows);
  if (trails.length === 0) return 'gun';
  if (trails.every(({ of }) => of === 'ships')) return 'rake';
  return trails.every(({ of }) => of === 'wick') ? 'wickstretcher' : 'puffer';
}

/** The first world from which every stride adds as many cells as the next, where that is cheap to find. */
export function findSteadyGrowth(seed: World, { forecast, from }: Proof, evolver: Evolver): World | undefined {
  const stride = Number(forecast.stride);
  const count = Number(from.generation - seed.generation) + 2 * stride;
  if (count * weightOf(from.pattern) > MOST_RECORDS_SCANNED) return;
  const populations: bigint[] = [];
  evolver.forEachPhase(seed, count, ({ pattern }) => populations.push(pattern.population));
  const gains = populations.slice(stride).map((population, index) => population - populations[index]);
  const lastUnsteady = gains.slice(stride).findLastIndex((gain, index) => gain !== gains[index]);
  return evolver.evolve(seed, BigInt(lastUnsteady + 1));
}
