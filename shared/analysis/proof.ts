/**
 * Why a forecast that is right for a while, late enough, is right for ever.
 *
 * A cell's state after a stride depends only on the cells that light reaches in it: its window. So it is enough that
 * every window of every later stride is a shifted copy of one in which the engine has borne the forecast out.
 *
 * Bodies keep their shapes and move in straight lines, and so do the places where streams cross. Call both
 * *junctions*. In time each junction is two windows away from every other, and from every stream that misses it.
 * From then on, a window sees one of two things:
 *
 * 1. The surroundings of one junction: a body, if it is one, and streams that end there or pass through.
 * 2. The middle of the streams that run side by side from one junction to the next.
 *
 * A stream is one link over and over, and gains a link in each stride. It looks the same from either end after every
 * stride, and from a junction a third of the way along after every third. A *beat* is a number of strides that does
 * this for all junctions and streams at once. It is 1 when no stream passes through a junction.
 *
 * So a window of the first kind is a copy of one a beat earlier. Between two junctions, the streams repeat along
 * their line at the distance that a beat puts between the two. Once the middle is that long, a window of the second
 * kind is a copy of one a beat earlier too. So if the engine takes the forecast from each stride of one such beat
 * to the next, cell for cell, it always will.
 */
import { subtract } from '../pattern/algebra.ts';
import { maxOf, minOf } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import { cellsAfter, cellsFrom, type Forecast, refine, refineStreams } from './forecast.ts';
import { junctionsOf } from './junctions.ts';

/** A forecast, and the world from which it is certain. */
export interface Proof {
  readonly forecast: Forecast;
  readonly from: World;
}

/** Every stride of a beat is compared, so a forecast with a longer one is left unproved. */
const LONGEST_BEAT = 256n;

/** The strides after which the junctions have parted, or undefined if their beat is too long. */
function stridesToPart(forecast: Forecast): bigint | undefined {
  const { start, stride, bodies, streams } = forecast;
  const { bounds } = start.pattern;
  if (bounds === null || bodies.length < 2) return 0n;
  const { beat, slowestParting } = junctionsOf(forecast);
  // All started within the bounds. A square's diagonal is under 1.5 sides, and a stream needs a clear middle too.
  const margins = 2n * (stride + 1n) * BigInt(start.rule.range);
  const clearance = Number(maxOf(bounds.width, bounds.height) + margins) * (streams.length > 0 ? 3 : 1.5);
  const strides = Math.ceil(clearance / slowestParting);
  if (beat > LONGEST_BEAT || !Number.isFinite(strides)) return;
  return BigInt(strides) + (streams.length > 0 ? beat : 0n);
}

/** Runs on from `latest`, a whole number of strides after the forecast's start, until the forecast is proved or fails. */
export function prove(fitted: Forecast, latest: World, advance: (by: bigint) => World): Proof | undefined {
  const { start, stride } = fitted;
  let forecast = fitted;
  let world = latest;
  let strides = (latest.generation - start.generation) / stride;
  let expected = cellsAfter(forecast, strides);

  for (;;) {
    // Some streams may be chance overlaps, which go as the bodies part. So the bodies' own goal comes first.
    const bodiesGoal = stridesToPart({ ...forecast, streams: [] });
    const goal = bodiesGoal !== undefined && strides < bodiesGoal ? bodiesGoal : stridesToPart(forecast);
    if (goal === undefined) return;
    if (strides >= goal) break;
    const leap = minOf(goal - strides, strides * strides);
    world = advance(leap * stride);
    strides += leap;
    forecast = refine(forecast, strides, world.pattern);
    expected = cellsAfter(forecast, strides);
    if (expected.equals(world.pattern)) continue;
    if (!subtract(world.pattern, expected).isEmpty) return;
    forecast = refineStreams(forecast, strides, world.pattern);
    expected = cellsAfter(forecast, strides);
  }

  if (!world.pattern.equals(expected)) return;
  const { beat } = junctionsOf(forecast);
  const later = cellsFrom(forecast, strides + 1n);
  for (let done = 0n; done < beat; done++) {
    if (!advance(stride).pattern.equals(later.next().value)) return;
  }
  return { forecast, from: world };
}
