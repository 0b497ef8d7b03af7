// Which end of a stream makes it, and what it is made of.

import { subtract } from '../pattern/algebra.ts';
import { cyclesOf, findCargo, findLink } from './chain.ts';
import { AT_REST, COMMON_PERIOD, type Cycle, difference, moves, type Shift, sameShift } from './cycle.ts';
import { type Evolver, GiveUp } from './evolver.ts';
import type { Forecast, Stream } from './forecast.ts';
import { dot, isInside } from './junctions.ts';

/** What passes between a stream and the body at one of its ends. */
export interface Flow {
  readonly stream: Stream;
  /** The body's shift in a stride. */
  readonly end: Shift;
  /** The stream's own cycle, seen moving with that body. */
  readonly cycle: Cycle;
  readonly of: 'ships' | 'debris' | 'wick';
  /** Whether the body makes it. Otherwise the body uses it up. */
  readonly isOutward: boolean;
  /** The cycle of the stream's objects, if they all move with its other end, and so last for ever. */
  readonly product?: Cycle;
}

const hasEnd = ({ ends }: Stream, shift: Shift): boolean => ends.some((end) => sameShift(end, shift));
const isPartOf = (part: Stream, whole: Stream): boolean => subtract(part.cells, whole.cells).isEmpty;
const isStretchOf = (short: Stream, long: Stream): boolean =>
  short !== long && short.ends.every((end) => hasEnd(long, end) || isInside(long.ends, end));

/**
 * A stream that passes a body may repeat as seen from there too, and is then in the forecast both whole and in
 * stretches. The whole is the true one, unless the stretches have more cells, as a gun's two opposed streams have.
 */
function distinctStreams({ streams }: Forecast): Stream[] {
  const isChance = (long: Stream): boolean =>
    streams.some((short) => isStretchOf(short, long) && isPartOf(long, short) && !isPartOf(short, long));
  const real = streams.filter((stream) => !isChance(stream));
  return real.filter((short) => !real.some((long) => isStretchOf(short, long) && isPartOf(short, long)));
}

/** The cycle of the end that a stream's objects move with. It is most often the end from which it repeats sooner. */
function findProduct(forecast: Forecast, stream: Stream, cycles: Cycle[], evolver: Evolver): Cycle | undefined {
  const [sooner, later] = cycles[0].period <= cycles[1].period ? cycles : [cycles[1], cycles[0]];
  try {
    const candidates = later.period <= COMMON_PERIOD ? [sooner, later] : [sooner];
    return candidates.find((cycle) => findLink(forecast, stream, cycle, evolver) !== undefined);
  } catch (error) {
    if (error instanceof GiveUp && error.reason === 'effort') return sooner;
    throw error;
  }
}

function flowsOf(forecast: Forecast, stream: Stream, evolver: Evolver): Flow[] {
  const cycles = cyclesOf(forecast, stream, evolver);
  const product = findProduct(forecast, stream, cycles, evolver);
  const { objects, hasWick } = product ? { objects: [product], hasWick: false } : findCargo(forecast, stream, evolver);
  // A wick repeats along its length, so it has no velocity of its own. It is taken to lie still.
  const loads = [
    ...objects.map((motion) => ({ motion, of: moves(motion.shift) ? ('ships' as const) : ('debris' as const) })),
    ...(hasWick ? [{ motion: { period: 1n, shift: AT_REST }, of: 'wick' as const }] : []),
  ];
  return stream.ends.flatMap((end, index) => {
    const inwards = difference(stream.ends[1 - index], end);
    return loads.flatMap(({ motion: { period, shift }, of }): Flow[] => {
      const leaving = dot(shift, inwards) * forecast.stride - dot(end, inwards) * period;
      return leaving === 0n ? [] : [{ stream, end, cycle: cycles[index], of, isOutward: leaving > 0n, product }];
    });
  });
}

export function findFlows(forecast: Forecast, evolver: Evolver): Flow[] {
  return distinctStreams(forecast).flatMap((stream) => flowsOf(forecast, stream, evolver));
}
