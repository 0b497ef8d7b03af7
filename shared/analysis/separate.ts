/**
 * Separates a cluster into objects as Catagolue does: into as many parts as would each run alone just as they do
 * together. Cells that touch, or that cause each other, are an *island*. An island that stands alone differs only
 * where it would give birth to a cell that its neighbours now crowd out, so those cells decide which islands must join.
 * Under a Generations rule a dying cell belongs to the island that it died in, and may be what prevents a birth.
 */
import { PatternBuilder } from '../pattern/builder.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { enclose, type Rect } from '../pattern/rect.ts';
import { forEachRun } from '../pattern/runs.ts';
import { NEIGHBOURHOODS } from '../rules/table/neighbourhood.ts';
import { neighboursOf } from '../rules/table/symmetries.ts';
import type { TableRule } from '../rules/table/table-rule.ts';
import { type Orbit, shifted } from './cycle.ts';
import { DisjointSets } from './disjoint-sets.ts';
import type { Evolver } from './evolver.ts';

/** A cell that stays dead, and the part of its neighbourhood that each of several islands fills. */
interface ContestedCell {
  readonly table: Uint8Array;
  readonly shares: ReadonlyMap<number, number>;
}

/** The share of the island that has a dying cell in that very place. It lies past the table, so it is never a birth. */
const OCCUPIED = NEIGHBOURHOODS;

/** After this many guesses at which islands depend on which, the best grouping found so far is taken. */
const MOST_GUESSES = 2000;

function sharesBy(shares: Iterable<[number, number]>, groupOf: (member: number) => number): Map<number, number> {
  const merged = new Map<number, number>();
  for (const [member, bits] of shares) merged.set(groupOf(member), (merged.get(groupOf(member)) ?? 0) | bits);
  return merged;
}

/**
 * Joins each group that cannot stand alone and has only one neighbour to join. If one is left that has several, it
 * gives that group followed by those neighbours.
 */
function joinForced(groups: DisjointSets, contests: readonly ContestedCell[]): number[] {
  for (;;) {
    let open: number[] = [];
    let joined = false;
    for (const { table, shares } of contests) {
      const merged = sharesBy(shares, (island) => groups.find(island));
      const dependent = [...merged].find(([, bits]) => table[bits])?.[0];
      if (dependent === undefined) continue;
      open = [dependent, ...[...merged.keys()].filter((group) => group !== dependent)];
      if (open.length > 2) continue;
      groups.join(open[0], open[1]);
      joined = true;
    }
    if (!joined) return open;
  }
}

function finestGrouping(islands: number, contests: readonly ContestedCell[], evolver: Evolver): DisjointSets {
  const pending = [new DisjointSets(islands)];
  let best: DisjointSets | undefined;
  for (let guesses = 0; ; guesses++) {
    evolver.checkTime();
    const groups = pending.pop();
    if (groups === undefined || (best !== undefined && guesses > MOST_GUESSES)) return best as DisjointSets;
    const [dependent, ...helpers] = joinForced(groups, contests);
    if (best !== undefined && groups.count <= best.count) continue;
    if (dependent === undefined) best = groups;
    for (const helper of helpers) {
      const guess = groups.copy();
      guess.join(dependent, helper);
      pending.push(guess);
    }
  }
}

/** The first phase of each object in an orbit, given all its phases. */
export function separate(orbit: Orbit, phases: Pattern[], rule: TableRule, evolver: Evolver): Pattern[] {
  const neighbours = neighboursOf(rule);
  const closed = [...phases, shifted(phases[0], orbit.shift)];
  const frame = closed.map(({ bounds }) => bounds as Rect).reduce(enclose);
  // A cell is known by its place in the frame, with a margin so that rows do not run into each other.
  const pitch = Number(frame.width) + 4;
  let count = 0;
  /** The state of each cell, by its id. */
  const states: number[] = [];
  const cells = closed.map((phase, time) => {
    const { x: left, y: top } = phase.bounds as Rect;
    const corner = Number(top - frame.y) * pitch + Number(left - frame.x);
    const ids = new Map<number, number>();
    const firstId = time === phases.length ? 0 : count;
    forEachRun(phase, (x, y, length, state) => {
      for (let i = 0; i < length; i++) {
        states[firstId + ids.size] = state;
        ids.set(corner + y * pitch + x + i, firstId + ids.size);
      }
    });
    if (time < phases.length) count += ids.size;
    return ids;
  });

  const islands = new DisjointSets(count);
  /** Visits the cells that have a say in what is next in a place. */
  const forEachNeighbour = (time: number, place: number, visit: (id: number, bit: number) => void): void => {
    for (const { x, y, bit } of neighbours) {
      const id = cells[time].get(place + y * pitch + x);
      if (id === undefined) continue;
      if (states[id] === 1) visit(id, bit);
      else if (x === 0 && y === 0) visit(id, OCCUPIED);
    }
  };
  phases.forEach((_, time) => {
    evolver.checkTime();
    const joinNeighbours = (id: number, place: number): void =>
      forEachNeighbour(time, place, (other) => islands.join(id, other));
    cells[time].forEach((id, place) => {
      if (states[id] === 1) joinNeighbours(id, place);
    });
    cells[time + 1].forEach((id, place) => {
      if (states[id] === 1) joinNeighbours(id, place);
      else islands.join(id, cells[time].get(place) as number);
    });
  });

  // Every island has a cell in the first phase, so its lowest id is one of those.
  const contests = new Map<string, ContestedCell>();
  const tables = [0n, 1n].map((offset) => rule.tableAt(orbit.world.generation + offset));
  for (let time = 0, isWhole = islands.count === 1; time < phases.length && !isWhole; time++) {
    evolver.checkTime();
    const around = new Set<number>();
    for (const place of cells[time].keys()) for (const { x, y } of neighbours) around.add(place - y * pitch - x);
    for (const place of around) {
      let [island, mixed] = [-1, false];
      forEachNeighbour(time, place, (id) => {
        mixed ||= island >= 0 && island !== islands.find(id);
        island = islands.find(id);
      });
      if (!mixed) continue;
      const live: [number, number][] = [];
      forEachNeighbour(time, place, (id, bit) => live.push([id, bit]));
      const shares = sharesBy(live, (id) => islands.find(id));
      contests.set(`${time % 2}:${[...shares]}`, { table: tables[time % 2], shares });
    }
  }

  const groups = finestGrouping(cells[0].size, [...contests.values()], evolver);
  const objects = new Map<number, PatternBuilder>();
  cells[0].forEach((id, place) => {
    const group = groups.find(islands.find(id));
    if (!objects.has(group)) objects.set(group, new PatternBuilder());
    objects.get(group)?.addRun(place % pitch, Math.floor(place / pitch), 1, states[id]);
  });
  return [...objects.values()].map((object) => shifted(object.build(), frame));
}
