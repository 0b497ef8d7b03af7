import { AT_REST, type Cycle, cycleBetween, orbitOf, type Shift, travelled } from '../analysis/cycle.ts';
import { type Evolver, GiveUp, sizeOf } from '../analysis/evolver.ts';
import { findProof } from '../analysis/find-proof.ts';
import { LIMITS } from '../limits.ts';
import { crop } from '../pattern/algebra.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { gcd, maxOf, type Rect } from '../pattern/rect.ts';
import type { World } from '../world.ts';

/** One frame: when it is taken, counted from the first, and how far the camera has moved by then. */
export interface Shot {
  readonly after: bigint;
  readonly camera: Shift;
}

/** Frames in the GIF of a pattern that does not loop. */
const DEFAULT_FRAMES = 120;
/** A large pattern gets fewer frames, so that together they hold at most this many quadtree records. */
const MOST_RECORDS_BY_DEFAULT = 2 ** 21;
/** A pattern that is this many times wider than the step would not move by a pixel, so it gets one frame. */
const MOTIONLESS_SIDE = 2n ** 20n;
/** This is far less than an analysis may do, since most patterns have no loop to find. */
const LOOP_FINDING_WORK = 2 ** 27;

function findLoop(world: World, evolver: Evolver): Cycle | undefined {
  try {
    const { stride, bodies } = findProof(world, evolver, LOOP_FINDING_WORK).forecast;
    const cycle = bodies.length === 1 ? cycleBetween(world, evolver.evolve(world, stride)) : undefined;
    return cycle && orbitOf(world, cycle, evolver);
  } catch (error) {
    if (error instanceof GiveUp && error.reason !== 'timeout') return;
    throw error;
  }
}

export function evenShots(frames: number, step: bigint = 1n): Shot[] {
  return Array.from({ length: frames }, (_, frame) => ({ after: BigInt(frame) * step, camera: AT_REST }));
}

/** The shots of a world that does not loop. */
export function plainShots({ pattern }: World, step: bigint | undefined): Shot[] {
  return evenShots(Math.min(DEFAULT_FRAMES, Math.ceil(MOST_RECORDS_BY_DEFAULT / sizeOf(pattern))), step);
}

/** One seamless loop where the world has one, with the camera following a ship. */
export function defaultShots(world: World, step: bigint | undefined, evolver: Evolver): Shot[] {
  const stride = step ?? 1n;
  const { width = 0n, height = 0n } = world.pattern.bounds ?? {};
  if (maxOf(width, height) > MOTIONLESS_SIDE * stride) return evenShots(1);

  const plain = plainShots(world, step);
  const loop = findLoop(world, evolver);
  if (loop === undefined) return plain;
  const needed = loop.period / gcd(loop.period, stride);
  if (needed > LIMITS.pictureFrames && step !== undefined) return plain;

  // A period too long for a frame a generation is sampled evenly.
  const frames = Math.min(Number(needed), LIMITS.pictureFrames);
  return Array.from({ length: frames }, (_, frame) => {
    const after = (BigInt(frame) * needed * stride) / BigInt(frames);
    const { x, y } = travelled(loop, after);
    // A triangle that the camera's move turned over would be drawn upside down.
    const isUpturned = world.rule.lattice.shape === 'triangles' && !world.rule.lattice.areAlike(x, y);
    return { after, camera: { x: isUpturned ? x - 1n : x, y } };
  });
}

/** A window is watched for this many frames, to see whether what it shows repeats. */
export const WATCHED_FRAMES: number = 4 * DEFAULT_FRAMES;

/** One loop of what a window shows, if that repeats at least twice and for as long as it is watched. */
export function windowShots(world: World, window: Rect, step: bigint | undefined, evolver: Evolver): Shot[] {
  const seen: Pattern[] = [];
  const affordable = Math.ceil(MOST_RECORDS_BY_DEFAULT / sizeOf(world.pattern));
  if (affordable < WATCHED_FRAMES) return plainShots(world, step);
  forEachShot(world, evenShots(WATCHED_FRAMES, step), evolver, ({ pattern }) => seen.push(crop(pattern, window)));
  for (let period = 1; period <= WATCHED_FRAMES / 2; period++) {
    if (seen.every((cells, at) => at < period || cells.equals(seen[at - period]))) return evenShots(period, step);
  }
  return evenShots(DEFAULT_FRAMES, step);
}

export function forEachShot(
  world: World,
  shots: readonly Shot[],
  evolver: Evolver,
  visit: (now: World, camera: Shift) => void,
): void {
  visit(world, AT_REST);
  if (shots.length === 1) return;
  evolver.run(world, (advance) => {
    for (let shot = 1; shot < shots.length; shot++)
      visit(advance(shots[shot].after - shots[shot - 1].after), shots[shot].camera);
  });
}
