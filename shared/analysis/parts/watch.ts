/**
 * Watches a seed run, to see which of its cells have descendants that come near enough to share a neighbour.
 *
 * Each piece of the seed gets a label. A new cell takes the label of a cell that it saw, and the labels of cells that
 * could share a neighbour become one. Three things bring the watch to an end:
 *
 * - A piece that stays in place, in a box that is clear of all else, *rests*: it is left out until a cell nears its box.
 * - While the pieces are far apart, each is run alone for as long as light would take to cross half of the gap.
 * - Once the future of all that is left is proved, there is a *horizon*, after which whatever happens is a copy
 *   of what happened before (see `proof.ts`). So pieces that have not met by then never will.
 */
import { overlay } from '../../pattern/algebra.ts';
import { Pattern } from '../../pattern/pattern.ts';
import { maxOf, minOf } from '../../pattern/rect.ts';
import { firstCell, hasEdges } from '../../rules/topology.ts';
import type { World } from '../../world.ts';
import { settlementOf } from '../bodies.ts';
import { canList } from '../census.ts';
import { reachOf } from '../clusters.ts';
import { moves } from '../cycle.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import { type Evolver, GiveUp, limitMet } from '../evolver.ts';
import { type Finding, findProof } from '../find-proof.ts';
import { groupedBy } from '../grouped.ts';
import { junctionsOf } from '../junctions.ts';
import { nearMisses } from '../settling.ts';
import { type Box, BoxIndex, distanceBetween, emptyBox, include, longerSide, movedBox } from './boxes.ts';
import { guessByGround } from './ground.ts';
import { BYTES_PER_TILE, LabelGrid, NO_LABEL } from './label-grid.ts';
import { keyOf, type Piece, patternOf, piecesOf } from './pieces.ts';
import { findRest, type Rest } from './rest.ts';

/** It gives up after this much work. A unit is one new cell at range 1, or one tile for one generation. */
const MOST_WORK = 2 ** 23;
/** The work of taking a snapshot, and of counting a piece's cells, however few they are. */
const WORK_PER_SNAPSHOT = 128;
const WORK_PER_TALLY = 16;
/** A search for a proof may do this many of its own units for each unit so far, which takes a fraction of the time. */
const PROOF_WORK_PER_UNIT = 8;
const LEAST_PROOF_WORK = 2 ** 22;
/** After this many generations, and each time that they have doubled, it looks for pieces at rest and for a proof. */
const FIRST_REVIEW = 16;
/** From this many generations on, it tries a leap after every so many, if that means comparing few enough runs. */
const FIRST_LEAP = 256;
const GENERATIONS_BETWEEN_LEAPS = 32;
const MOST_PAIRS = 2 ** 20;
/** Following every cell of a large collection is slow, so its parts are guessed first. Those that rest need no watching. */
const MOST_CELLS_WITHOUT_GUESS = 2 ** 14;
const LONGEST_GUESSED_PERIOD = 2 ** 16;
/** Cells are followed while they lie in this many 32 × 32 squares, and numbers can count to them and back. */
const MOST_SQUARES = 2 ** 16;
const FURTHEST = 2 ** 51;

/** A piece that stays in place, as it was at the generation `since`. */
interface Resting extends Rest {
  readonly piece: Piece;
  readonly since: bigint;
}

/** Cells of the seed that are joined from the start, and how they repeat if that was known from the start. */
export type FirstPiece = Partial<Rest> & { readonly piece: Piece };

/** How long a piece is run alone, and how wide it may grow, before it is taken not to stay in place. */
interface Patience {
  readonly longest: number;
  readonly widest: number;
}

const boxOfCell = (x: number, y: number): Box => ({ left: x, top: y, right: x, bottom: y });

/** The generation after which any two cells that share a neighbour are copies of two that did so before. */
function horizonOf(proof: Finding, evolver: Evolver): bigint {
  const { from, forecast } = proof;
  if (forecast.streams.length > 0) return from.generation + (junctionsOf(forecast).beat + 1n) * forecast.stride;
  // Cells of one body meet again in each of its periods, and two bodies only where they pass close.
  const { orbits, footprints = [], settled } = settlementOf(proof, evolver);
  const origin = forecast.start.generation;
  return [
    ...orbits.map(({ period }) => settled.generation + period),
    ...nearMisses(footprints, Number(settled.generation - origin), evolver).map(
      ([, last]) => origin + BigInt(Math.ceil(last)),
    ),
  ].reduce(maxOf, settled.generation);
}

export class Watch {
  /** The last generation up to which every meeting has been noted. */
  checked: bigint;
  /** All that is not resting. */
  private world: World;
  private readonly grid: LabelGrid = new LabelGrid();
  private readonly labels: DisjointSets;
  private readonly firstPieces: readonly FirstPiece[];
  private pieceCount: number;
  private resting: BoxIndex<Resting> = new BoxIndex([]);
  /** For each label, a box round its new cells since the last review. No resting piece is near it. */
  private readonly clearBoxes: Map<number, Box> = new Map();
  /** The label of all that has come near a joined edge of the grid, where it may meet anything else that has. */
  private seam: number = NO_LABEL;
  /** The generation after which nothing new can meet. Once one has been found, no more pieces are put to rest. */
  private horizon: bigint | undefined;
  private hasHadHorizon: boolean = false;
  private watched: number = 0;
  private work: number = 0;
  private readonly start: bigint;
  private readonly reach: number;
  private readonly evolver: Evolver;

  /** Gives up if the seed is too large to list. */
  constructor(seed: World, evolver: Evolver) {
    this.evolver = evolver;
    this.world = seed;
    this.start = this.checked = seed.generation;
    this.reach = reachOf(seed.rule);
    this.checkSize(seed.pattern);
    const guesses = seed.pattern.population > MOST_CELLS_WITHOUT_GUESS ? guessByGround(seed, evolver) : [];
    const awake = this.putToRest(guesses, ({ groundSide }) => ({
      longest: LONGEST_GUESSED_PERIOD,
      widest: 2 * groundSide,
    }));
    const pattern = guesses.length > 0 ? patternOf(awake) : seed.pattern;
    let labelCount = guesses.length + 1;
    const born = this.show({ ...seed, pattern }, () => labelCount++);
    this.labels = new DisjointSets(labelCount);
    this.pieceCount = this.resting.items.size + born.length / 3;
    this.joinNeighbours(born);
    this.firstPieces = [...this.resting.items, ...this.pieces().map((piece) => ({ piece }))];
  }

  /** The pieces of the seed, in groups that have met so far. */
  groups(): FirstPiece[][] {
    return groupedBy(this.firstPieces, ({ piece }) => this.labels.find(piece.label));
  }

  /** Returns once no two pieces can meet any more, or gives up. */
  finish(): void {
    for (let review = FIRST_REVIEW; !this.isOver(); ) {
      const until = Math.min(review, this.watched + GENERATIONS_BETWEEN_LEAPS);
      while (this.watched < until && !this.isOver()) this.follow(until);
      if (this.watched === review && !this.isOver()) {
        review *= 2;
        this.review();
      }
      if (this.watched >= FIRST_LEAP && !this.isOver()) this.leap();
    }
  }

  private isOver(): boolean {
    const { pieceCount, horizon, world } = this;
    return pieceCount <= 1 || world.pattern.isEmpty || (horizon !== undefined && world.generation >= horizon);
  }

  private spend(work: number): void {
    this.evolver.checkTime();
    this.work += work;
    if (this.work > MOST_WORK) throw new GiveUp('effort');
  }

  private checkSize(pattern: Pattern): void {
    const { x = 0n, y = 0n, width = 0n, height = 0n } = pattern.bounds ?? {};
    const isNear = [-x, -y, x + width, y + height].every((distance) => distance < FURTHEST);
    if (!isNear || !canList(pattern, this.evolver) || pattern.squares > MOST_SQUARES) throw new GiveUp('effort');
    if (4 * pattern.squares * BYTES_PER_TILE > (this.evolver.budget.memoryBytes ?? Infinity))
      throw new GiveUp('memory');
  }

  /** Puts a world on the grid, and gives the x, y and label of each new cell. */
  private show(world: World, labelOf: (x: number, y: number) => number): number[] {
    this.checkSize(world.pattern);
    const born = this.grid.change(world.pattern, labelOf);
    this.spend(WORK_PER_SNAPSHOT + this.grid.tileCount + (born.length / 3) * world.rule.range ** 2);
    this.world = world;
    return born;
  }

  /** Adds pieces to the world, each under its own label. */
  private add(pieces: readonly Piece[]): void {
    const labels = new Map<string, number>();
    for (const { runs, label } of pieces) {
      for (const { x, y, length } of runs) for (let at = x; at < x + length; at++) labels.set(`${at},${y}`, label);
    }
    const pattern = overlay(this.world.pattern, patternOf(pieces));
    this.joinNeighbours(this.show({ ...this.world, pattern }, (x, y) => labels.get(`${x},${y}`) as number));
  }

  private keepOnly(pattern: Pattern, generation: bigint = this.world.generation): void {
    this.show({ ...this.world, pattern, generation }, () => NO_LABEL);
  }

  private pieces(): Piece[] {
    return piecesOf(this.world.pattern, (x, y) => this.labels.find(this.grid.labelAt(x, y)));
  }

  private join(a: number, b: number): void {
    if (this.labels.find(a) === this.labels.find(b)) return;
    this.labels.join(a, b);
    this.pieceCount--;
  }

  private isNearSeam({ left, top, right, bottom }: Box): boolean {
    const { surface, width, height } = this.world.topology;
    const isNear = (side: number, first: number, last: number): boolean =>
      side > 0 && (first < firstCell(side) + this.reach || last >= firstCell(side) + side - this.reach);
    return surface !== 'plane' && (isNear(width, left, right) || isNear(height, top, bottom));
  }

  /** Two cells can only come to share a neighbour when one of them is new. */
  private joinNeighbours(born: readonly number[]): void {
    const hasSeam = this.world.topology.surface !== 'plane';
    let label = NO_LABEL;
    const join = (other: number): void => this.join(label, other);
    for (let at = 0; at < born.length; at += 3) {
      label = born[at + 2];
      this.grid.findNear(born[at], born[at + 1], this.reach, label, join);
      if (hasSeam && this.isNearSeam(boxOfCell(born[at], born[at + 1]))) {
        this.seam ||= label;
        join(this.seam);
      }
    }
  }

  /** Goes on generation by generation, until so many have been watched or a resting piece has to come back. */
  private follow(until: number): void {
    const { range } = this.world.rule;
    // All the cells that one cell sees are joined already. If it sees none here, they lie across a seam.
    const inherited = (x: number, y: number): number =>
      this.labels.find(this.grid.findNear(x, y, range, NO_LABEL) || this.seam);
    this.evolver.run(this.world, (advance) => {
      for (let hasWoken = false; !hasWoken && this.watched < until && !this.isOver(); this.watched++) {
        const born = this.show(advance(1n), inherited);
        this.joinNeighbours(born);
        hasWoken = this.wakeNeighbours(born);
        this.checked = this.world.generation;
      }
    });
  }

  /** A piece some generations on, if it is alone. It may have died. */
  private after(piece: Piece, by: bigint, generation: bigint = this.world.generation): Piece[] {
    if (by === 0n) return [piece];
    const { pattern } = this.evolver.evolve({ ...this.world, pattern: patternOf([piece]), generation }, by);
    this.checkSize(pattern);
    return piecesOf(pattern, () => piece.label);
  }

  private restingNow(pieces: ReadonlySet<Resting>): Piece[] {
    return [...pieces].flatMap(({ piece, delay, period, since }) => {
      const age = this.world.generation - since;
      return this.after(piece, age < delay ? age : delay + ((age - delay) % period), since);
    });
  }

  private wakeNeighbours(born: readonly number[]): boolean {
    const { resting, reach } = this;
    if (resting.items.size === 0) return false;
    const grown = new Set<Box>();
    for (let at = 0; at < born.length; at += 3) {
      const x = born[at];
      const y = born[at + 1];
      const box = this.clearBoxes.get(born[at + 2]) ?? emptyBox();
      if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) continue;
      include(box, x, y, x, y);
      this.clearBoxes.set(born[at + 2], box);
      grown.add(box);
    }
    const woken = new Set([...grown].flatMap((box) => resting.near(box, reach)));
    if (woken.size === 0) return false;
    for (const piece of woken) resting.items.delete(piece);
    this.horizon = undefined;
    this.add(this.restingNow(woken));
    return true;
  }

  /** The box is from the piece's own corner, so that it serves for every copy. */
  private restOf(piece: Piece, { longest, widest }: Patience): Rest | undefined {
    const rest = findRest({ ...this.world, pattern: patternOf([piece]) }, this.evolver, (elapsed, side) => {
      this.spend(WORK_PER_TALLY + piece.runs.length / 32);
      return elapsed <= longest && side <= widest;
    });
    return rest && { ...rest, box: movedBox(rest.box, -piece.box.left, -piece.box.top) };
  }

  /** Gives the pieces that could not be put to rest. */
  private putToRest<Tried extends Piece>(pieces: readonly Tried[], patienceFor: (piece: Tried) => Patience): Piece[] {
    const isClearAmong = (others: readonly { box: Box }[]): ((box: Box) => boolean) => {
      const index = new BoxIndex([...this.resting.items, ...others]);
      return (box) => !this.isNearSeam(box) && index.near(box, this.reach).length === 1;
    };
    const isClearNow = isClearAmong(pieces);
    const known = new Map<string, Rest | undefined>();
    const tried = pieces.map((piece) => {
      this.evolver.checkTime();
      if (!isClearNow(piece.box)) return { piece, box: piece.box };
      const key = keyOf(piece, this.world);
      if (!known.has(key)) known.set(key, this.restOf(piece, patienceFor(piece)));
      const rest = known.get(key);
      return { piece, rest, box: rest ? movedBox(rest.box, piece.box.left, piece.box.top) : piece.box };
    });

    const isAlwaysClear = isClearAmong(tried);
    const resting = [...this.resting.items];
    const awake: Piece[] = [];
    for (const { piece, rest, box } of tried) {
      if (rest === undefined || !isAlwaysClear(box)) awake.push(piece);
      else resting.push({ ...rest, piece, box, since: this.world.generation });
    }
    this.resting = new BoxIndex(resting);
    return awake;
  }

  /** The longer the watch has lasted, the more patience it has. */
  private review(): void {
    if (!this.hasHadHorizon) {
      const { watched } = this;
      const patienceFor = ({ box }: Piece): Patience => ({
        longest: watched ** 2 / 4,
        widest: longerSide(box) + watched / 2,
      });
      this.keepOnly(patternOf(this.putToRest(this.pieces(), patienceFor)));
      this.clearBoxes.clear();
    }
    if (!this.isOver()) this.horizon ??= this.findHorizon();
    this.hasHadHorizon ||= this.horizon !== undefined;
  }

  private findHorizon(): bigint | undefined {
    const { world, resting, evolver } = this;
    // The other pieces have died.
    if (resting.items.size === 0 && this.pieces().length === 1) return world.generation;
    const work = LEAST_PROOF_WORK + PROOF_WORK_PER_UNIT * this.work;
    try {
      let proof = findProof(world, evolver, work);
      // Only what travels can reach a resting piece later on.
      if (resting.items.size > 0 && proof.forecast.bodies.some(({ shift }) => moves(shift))) {
        const pattern = overlay(world.pattern, patternOf(this.restingNow(resting.items)));
        proof = findProof({ ...world, pattern }, evolver, work);
      }
      return horizonOf(proof, evolver);
    } catch (error) {
      if (limitMet(error) === 'timeout') throw error;
      return;
    }
  }

  /** How far it is from any cell that is not resting to another piece, at least. It is 0 if that is under `least`. */
  private narrowestGap(pieces: readonly Piece[], least: number): number {
    const boxes = pieces.map(({ runs }) =>
      runs.map(({ x, y, length }) => ({ ...boxOfCell(x, y), right: x + length - 1 })),
    );
    if (boxes.flat().some((box) => this.resting.near(box, least).length > 0)) return 0;
    const others = [...this.resting.items].map(({ box }) => box);
    let gap = FURTHEST;
    for (const own of boxes) {
      for (const box of own) for (const other of others) gap = Math.min(gap, distanceBetween(box, other));
      if (gap < least) return 0;
      others.push(...own);
    }
    return gap;
  }

  private leap(): void {
    const { world, resting, reach, horizon } = this;
    const cells = Number(world.pattern.population);
    const pairs = cells * (cells + resting.items.size);
    if (hasEdges(world.topology) || pairs > MOST_PAIRS) return;
    this.spend(pairs / 256);
    const pieces = this.pieces();
    const gap = this.narrowestGap(pieces, reach * GENERATIONS_BETWEEN_LEAPS);
    if (gap === 0) return;
    const safe = Math.floor((gap - reach - 1) / reach);
    // Nothing is known of a pattern without a horizon, so its age at most doubles.
    const by = minOf(BigInt(safe), horizon === undefined ? world.generation - this.start : horizon - world.generation);
    const later = pieces.flatMap((piece) => this.after(piece, by));
    this.keepOnly(Pattern.EMPTY, world.generation + by);
    this.add(later);
  }
}
