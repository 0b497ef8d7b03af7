import { crop } from '../pattern/algebra.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { magnitude, type Rect } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import { type Cycle, moved, type Shift, sameShift, shifted, shorten, travelled } from './cycle.ts';
import { type Evolver, weightOf } from './evolver.ts';
import type { Stream } from './forecast.ts';
import type { Proof } from './proof.ts';

/** The start of steady growth is looked for only if generations times tree records come to at most this. */
const MOST_RECORDS_SCANNED = 2 ** 19;

/** A stream, seen from each of its ends. */
export interface Flow {
  readonly cells: Pattern;
  /** The stream's own cycle, seen moving with the body that makes it. */
  readonly source: Cycle;
  /** Its cycle seen moving with its objects. */
  readonly product: Cycle;
}

/** The guns, or the engines of one velocity, with all that keeps pace with them. */
export interface Source extends Cycle {
  readonly flows: readonly Flow[];
}

/** The forecast's first bounding box, moved to lie midway between two bodies at the time of the proof. */
export function windowBetween({ forecast, from }: Proof, [a, b]: Stream['ends']): Rect {
  const { start, stride } = forecast;
  const strides = (from.generation - start.generation) / stride;
  return moved(start.pattern.bounds as Rect, { x: ((a.x + b.x) * strides) / 2n, y: ((a.y + b.y) * strides) / 2n });
}

/** The shortest cycle of the cells around the point midway between two bodies, seen moving with `shift`. */
function localCycle(proof: Proof, ends: Stream['ends'], shift: Shift, evolver: Evolver): Cycle {
  const { forecast, from } = proof;
  const window = windowBetween(proof, ends);
  const cells = crop(from.pattern, window);
  return shorten({ period: forecast.stride, shift }, from.rule, (shorter) => {
    const later = evolver.evolve(from, shorter.period).pattern;
    return crop(later, moved(window, shorter.shift)).equals(shifted(cells, shorter.shift));
  });
}

/** A stream repeats soonest when seen moving with its own objects. The body at its other end makes them. */
function flowOf(proof: Proof, { cells, ends }: Stream, evolver: Evolver): Flow {
  const [first, second] = ends.map((end) => localCycle(proof, ends, end, evolver));
  const pace = ({ x, y }: Shift): bigint => magnitude(x) + magnitude(y);
  const isFirstTheSource =
    first.period === second.period ? pace(ends[0]) > pace(ends[1]) : first.period > second.period;
  return isFirstTheSource ? { cells, source: first, product: second } : { cells, source: second, product: first };
}

/** The guns and engines that make a proved forecast's streams. */
export function findSources(proof: Proof, evolver: Evolver): Source[] {
  const { streams, bodies, stride } = proof.forecast;
  const all = streams.map((stream) => flowOf(proof, stream, evolver));
  return bodies.flatMap(({ shift }) => {
    const flows = all.filter(({ source }) => sameShift(travelled(source, stride), shift));
    return flows.length === 0 ? [] : [{ ...localCycle(proof, [shift, shift], shift, evolver), flows }];
  });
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
