// A length of one stream, apart from all else, and the pieces of it that run alone.

import { crop, subtract } from '../pattern/algebra.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { magnitude, type Rect } from '../pattern/rect.ts';
import type { World } from '../world.ts';
import { canList, canVisitEveryPhase } from './census.ts';
import { type Cluster, findClusters, patternOfRuns, reachOf } from './clusters.ts';
import {
  AT_REST,
  COMMON_PERIOD,
  type Cycle,
  cycleBetween,
  difference,
  envelopeOf,
  moved,
  type Orbit,
  shifted,
  shorten,
  widened,
} from './cycle.ts';
import { type Evolver, GiveUp } from './evolver.ts';
import { type Forecast, repeated, type Stream } from './forecast.ts';

/** At most this many places are tried for cutting a piece out of a chain. */
const MOST_CUTS = 32;

/** A stream is one link over and over. A chain is so many links that its middle does not feel its torn ends. */
interface Chain {
  readonly world: World;
  /** The bounds of the stream's cells, moved to the middle of the chain. */
  readonly middle: Rect;
  /** The population of one link. */
  readonly gain: bigint;
  /** Where a cluster starts along the chain, and how far it reaches. */
  extentOf(cluster: Cluster): [start: bigint, length: bigint];
  readonly linkLength: bigint;
  /** The clusters that start within a link's length of a place along the chain, by default its middle. */
  linkAmong(clusters: readonly Cluster[], cut?: bigint): Cluster[];
}

/** Puts clusters together as one pattern. They must be near enough for their distances to be safe integers. */
export function cellsOf(clusters: readonly Cluster[]): Pattern {
  const origin = clusters[0]?.box ?? AT_REST;
  const placed = clusters.flatMap(({ box, runs }) => {
    const offsets = [Number(box.x - origin.x), Number(box.y - origin.y), 0];
    return runs.map((value, at) => value + offsets[at % 3]);
  });
  const states = clusters.flatMap((cluster) => cluster.states);
  return shifted(patternOfRuns(placed, states), origin);
}

export function listableEnvelope(orbit: Orbit, evolver: Evolver): Pattern {
  const envelope = canVisitEveryPhase(orbit) ? envelopeOf(orbit, evolver) : undefined;
  if (envelope === undefined || !canList(envelope, evolver)) throw new GiveUp('effort');
  return envelope;
}

/** A chain whose middle runs as the endless stream does for some generations. */
function chainOf({ start }: Forecast, { cells, ends }: Stream, generations: bigint): Chain {
  const link = difference(ends[1], ends[0]);
  const [axis, side] = magnitude(link.x) >= magnitude(link.y) ? (['x', 'width'] as const) : (['y', 'height'] as const);
  const linkLength = magnitude(link[axis]);
  const bounds = cells.bounds as Rect;
  const spare = (bounds[side] + 2n * (generations + 2n) * BigInt(start.rule.range)) / linkLength + 3n;
  const pattern = repeated(cells, link, 2n * spare);
  const middle = moved(bounds, { x: spare * link.x, y: spare * link.y });
  return {
    world: { ...start, pattern },
    middle,
    gain: subtract(shifted(cells, link, 2n * spare + 1n), pattern).population,
    extentOf: ({ box }) => [box[axis], box[side]],
    linkLength,
    linkAmong: (clusters, cut = middle[axis] + middle[side] / 2n) =>
      clusters.filter(({ box }) => box[axis] >= cut && box[axis] < cut + linkLength),
  };
}

/** The shortest cycle that the cells in a window follow, given that they follow `cycle`. */
export function cycleInWindow(world: World, window: Rect, cycle: Cycle, evolver: Evolver): Cycle {
  const cells = crop(world.pattern, window);
  return shorten(cycle, world.rule, ({ period, shift }) => {
    const causes = crop(world.pattern, widened(window, 2n * period * BigInt(world.rule.range)));
    const later = evolver.evolve({ ...world, pattern: causes }, period).pattern;
    return crop(later, moved(window, shift)).equals(shifted(cells, shift));
  });
}

/** A stream's shortest cycle, seen moving with each of its ends. */
export function cyclesOf(forecast: Forecast, stream: Stream, evolver: Evolver): Cycle[] {
  const { stride } = forecast;
  const { world, middle } = chainOf(forecast, stream, stride / 2n);
  return stream.ends.map((shift) => cycleInWindow(world, middle, { period: stride, shift }, evolver));
}

/** The ways to cut one whole link out of the middle of a chain. */
function* cutsOf(chain: Chain, clusters: readonly Cluster[]): Generator<World> {
  for (const first of chain.linkAmong(clusters).slice(0, MOST_CUTS)) {
    const pattern = cellsOf(chain.linkAmong(clusters, chain.extentOf(first)[0]));
    if (pattern.population === chain.gain) yield { ...chain.world, pattern };
  }
}

/** One link of a stream that follows a cycle all alone. A wick has no such link. */
export function findLink(forecast: Forecast, stream: Stream, cycle: Cycle, evolver: Evolver): Orbit | undefined {
  const chain = chainOf(forecast, stream, cycle.period);
  const { pattern, rule } = chain.world;
  const envelope = listableEnvelope({ ...cycle, world: chain.world }, evolver);
  // Objects may share a neighbour, as a close row of blinkers does, or fly in each other's wake, and still run alone.
  const partings: [space: Pattern, reach: number][] = [
    [envelope, reachOf(rule)],
    [envelope, rule.range],
    [pattern, rule.range],
  ];
  for (const [space, reach] of partings) {
    for (const world of cutsOf(chain, findClusters(pattern, space, reach, evolver))) {
      const later = evolver.evolve(world, cycle.period).pattern;
      if (later.equals(shifted(world.pattern, cycle.shift))) return { ...cycle, world };
    }
  }
  return;
}

/** What a stream carries: the cycles of objects that go their own way in it, and whether it has an unbroken line. */
export interface Cargo {
  readonly objects: readonly Cycle[];
  readonly hasWick: boolean;
}

/** Looks for objects of any velocity, for a stream whose links do not move with either of its ends. */
export function findCargo(forecast: Forecast, stream: Stream, evolver: Evolver): Cargo {
  const generations = BigInt(COMMON_PERIOD);
  const chain = chainOf(forecast, stream, generations);
  const { world, linkLength } = chain;
  if (!canList(world.pattern, evolver)) throw new GiveUp('effort');
  const clusters = findClusters(world.pattern, world.pattern, reachOf(world.rule), evolver);
  const loose = chain
    .linkAmong(clusters)
    .slice(0, MOST_CUTS)
    .map((cluster): World => ({ ...world, pattern: cellsOf([cluster]) }));
  const together = evolver.evolve(world, generations).pattern;
  const objects = [...loose, ...cutsOf(chain, clusters)].flatMap((piece) => {
    const alone = evolver.evolve(piece, generations);
    // A block inside a Cordership would last if it were alone, but does not in the stream.
    return subtract(alone.pattern, together).isEmpty ? (cycleBetween(piece, alone) ?? []) : [];
  });
  const isUnbroken = clusters.some((cluster) => chain.extentOf(cluster)[1] > 3n * linkLength + generations);
  return { objects, hasWick: isUnbroken || objects.length === 0 };
}
