import type { Pattern } from '../pattern/pattern.ts';
import type { Rect } from '../pattern/rect.ts';
import { hasTable } from '../rules/table/table-rule.ts';
import { firstCell, INFINITE_PLANE } from '../rules/topology.ts';
import type { World } from '../world.ts';
import type { CensusEntry, Identity, PlacedObject } from './analysis.ts';
import {
  type Cluster,
  findClusters,
  findClustersOnTorus,
  patternOfRuns,
  reachOf,
  UNROLLED_COPIES,
} from './clusters.ts';
import { cellsAt, envelopeOf, moved, moves, type Orbit, orbitOf, shifted, widened } from './cycle.ts';
import { type Evolver, GiveUp, sizeOf } from './evolver.ts';
import { identify } from './identify.ts';
import { separate } from './separate.ts';
import type { Tracked } from './settling.ts';

/** A footprint is traced only up to this period, this many tree records over all phases, and this many cells. */
const LONGEST_PERIOD = 8192;
const MOST_RECORDS_IN_A_PERIOD = 2 ** 21;
const MOST_CELLS = 2 ** 22;
/** The memory that it takes to list one cell, which counts against the budget. */
const BYTES_PER_CELL = 128;
/** A cluster is separated into objects only if its population times its period is at most this. */
const MOST_CELLS_IN_A_PERIOD = 2 ** 20;
/** Places are given for up to this many objects. */
const MOST_OBJECTS = 2 ** 17;

/** Where a body's cells go in a period, seen moving with it. */
export interface Footprint extends Tracked {
  /** Absent when the body is too large to list, or leans on the grid's edges. */
  readonly clusters?: readonly Cluster[];
  /** Whether it keeps off the grid's edges, and so runs just as it would on the endless plane. */
  readonly isClearOfEdges: boolean;
}

interface Part {
  readonly identity: Identity;
  /** Its cells are placed relative to the corner of its cluster's box. */
  readonly orbit: Orbit;
}

/** Clusters that are exactly alike: the objects that one of them is made of, and the box of each copy. */
export interface Group {
  readonly parts: readonly Part[];
  readonly boxes: Rect[];
}

function isClearOfEdges({ rule: { range }, topology: { width, height } }: World, box: Rect): boolean {
  const within = (side: number, start: bigint, length: bigint): boolean =>
    side === 0 || (start >= firstCell(side) + range && start + length <= firstCell(side) + side - range);
  return within(width, box.x, box.width) && within(height, box.y, box.height);
}

/** Whether an orbit is short and small enough for each of its phases to be looked at. */
export const canVisitEveryPhase = ({ world, period }: Orbit): boolean =>
  period <= LONGEST_PERIOD && Number(period) * sizeOf(world.pattern) <= MOST_RECORDS_IN_A_PERIOD;

export const canList = ({ population, bounds }: Pattern, evolver: Evolver): boolean =>
  population <= mostCells(MOST_CELLS, evolver) &&
  (bounds === null || (bounds.width <= Number.MAX_SAFE_INTEGER && bounds.height <= Number.MAX_SAFE_INTEGER));

const mostCells = (limit: number, evolver: Evolver): number =>
  Math.min(limit, (evolver.budget.memoryBytes ?? Infinity) / BYTES_PER_CELL);

export function footprintOf(orbit: Orbit, evolver: Evolver): Footprint {
  const { world, period } = orbit;
  const unlisted = (box: Rect): Footprint => ({ orbit, boxes: [box], isClearOfEdges: isClearOfEdges(world, box) });
  if (!canVisitEveryPhase(orbit))
    return unlisted(widened(world.pattern.bounds as Rect, 2n * period * BigInt(world.rule.range)));

  const envelope = envelopeOf(orbit, evolver);
  const box = envelope.bounds as Rect;
  if (!canList(envelope, evolver)) return unlisted(box);
  if (!isClearOfEdges(world, box)) {
    const canUnroll = UNROLLED_COPIES * envelope.population <= mostCells(MOST_CELLS, evolver);
    return { ...unlisted(box), clusters: canUnroll ? findClustersOnTorus(world, envelope, evolver) : undefined };
  }
  const clusters = findClusters(world.pattern, envelope, reachOf(world.rule), evolver);
  return { ...unlisted(box), clusters, boxes: clusters.map((cluster) => cluster.box) };
}

/** The orbit on the endless plane of some of a body's cells that run alone. */
function orbitOfPart(body: Orbit, pattern: Pattern, evolver: Evolver): Orbit {
  return orbitOf({ ...body.world, pattern, topology: INFINITE_PLANE }, body, evolver);
}

/** Under a rule with no table: the groups of cells that cannot see each other, if each runs alone, or else all. */
function separateByRange(cluster: Orbit, evolver: Evolver): Pattern[] {
  const { world, period, shift } = cluster;
  const parts = findClusters(world.pattern, world.pattern, world.rule.range).map(({ box, runs, states }) =>
    shifted(patternOfRuns(runs, states), box),
  );
  const runsAlone = (pattern: Pattern): boolean =>
    evolver.evolve({ ...world, pattern }, period).pattern.equals(shifted(pattern, shift));
  return parts.length > 1 && parts.every(runsAlone) ? parts : [world.pattern];
}

function partsOf(cluster: Orbit, evolver: Evolver): Part[] | undefined {
  const { world, period } = cluster;
  if (period * world.pattern.population > mostCells(MOST_CELLS_IN_A_PERIOD, evolver)) return;
  const identified = (object: Pattern): Part => {
    const orbit = orbitOfPart(cluster, object, evolver);
    return { identity: identify(orbit, evolver), orbit };
  };
  if (!hasTable(world.rule)) return separateByRange(cluster, evolver).map(identified);
  const phases: Pattern[] = [];
  evolver.forEachPhase(world, Number(period), ({ pattern }) => phases.push(pattern));
  return separate(cluster, phases, world.rule, evolver).map(identified);
}

/** The objects of some bodies, or undefined when some cannot be told apart. */
export function findObjects(footprints: readonly Footprint[], evolver: Evolver): Group[] | undefined {
  const groups: Group[] = [];
  for (const { orbit, clusters } of footprints) {
    if (clusters === undefined) return;
    const known = new Map<string, Group>();
    for (const { box, runs, states } of clusters) {
      evolver.checkTime();
      const shape = `${runs} ${states}`;
      let group = known.get(shape);
      if (group === undefined) {
        const parts = partsOf(orbitOfPart(orbit, patternOfRuns(runs, states), evolver), evolver);
        if (parts === undefined) return;
        group = { parts, boxes: [] };
        known.set(shape, group);
        groups.push(group);
      }
      group.boxes.push(box);
    }
  }
  return groups;
}

/** Commonest first. */
export function takeCensus(groups: readonly Group[]): CensusEntry[] {
  const census = new Map<string, CensusEntry>();
  for (const { parts, boxes } of groups) {
    for (const { identity } of parts) {
      census.set(identity.apgcode, { ...identity, count: (census.get(identity.apgcode)?.count ?? 0) + boxes.length });
    }
  }
  const label = ({ name, apgcode }: CensusEntry): string => name ?? apgcode;
  return [...census.values()].sort((a, b) => b.count - a.count || (label(a) < label(b) ? -1 : 1));
}

/** Each object as it lies in a generation, in reading order. */
export function placeObjects(groups: readonly Group[], generation: bigint, evolver: Evolver): PlacedObject[] {
  if (groups.reduce((sum, { parts, boxes }) => sum + parts.length * boxes.length, 0) > MOST_OBJECTS) {
    throw new GiveUp('effort');
  }
  const placed = groups.flatMap(({ parts, boxes }) =>
    parts.flatMap((part) => {
      const inCluster = cellsAt(part.orbit, generation, evolver).bounds as Rect;
      return boxes.map((box) => ({ ...part, ...moved(inCluster, box) }));
    }),
  );
  return placed
    .sort((a, b) => Number(a.y - b.y || a.x - b.x))
    .map(({ identity, orbit: { period, shift }, x, y, width, height }) => ({
      ...identity,
      bounds: { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}` },
      period: `${period}`,
      ...(moves(shift) && { displacement: { x: `${shift.x}`, y: `${shift.y}` } }),
    }));
}
