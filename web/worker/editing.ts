import { Evolver, limitMet } from '../../shared/analysis/evolver.ts';
import { rewindGliders } from '../../shared/analysis/synthesis.ts';
import { withoutEdits } from '../../shared/edits.ts';
import { evolve } from '../../shared/engine/create-universe.ts';
import { limitError } from '../../shared/errors.ts';
import { type Ground, latticeFrom, originOf, uprightNear } from '../../shared/lattices/alignment.ts';
import type { Turn } from '../../shared/lattices/lattice.ts';
import { crop, mapStates, overlay, solid, subtract, xor } from '../../shared/pattern/algebra.ts';
import { PatternBuilder } from '../../shared/pattern/builder.ts';
import { moveTo, translate } from '../../shared/pattern/geometry.ts';
import { Pattern } from '../../shared/pattern/pattern.ts';
import { enclose, type Rect } from '../../shared/pattern/rect.ts';
import { randomSoup } from '../../shared/pattern/soup.ts';
import { formatGridSuffix } from '../../shared/rules/grid-suffix.ts';
import { cellsUnder } from '../../shared/rules/live-cells.ts';
import { formatRule, type ParsedRule, parseRule, ruleFileName } from '../../shared/rules/parse.ts';
import type { Rule } from '../../shared/rules/rule.ts';
import { gridRect, hasEdges, type Topology } from '../../shared/rules/topology.ts';
import type { World } from '../../shared/world.ts';
import type { Point } from '../canvas/camera.ts';
import { type Board, edit, startOver } from '../documents/document.ts';
import { ENGINE_MEMORY_BYTES } from '../playback/engine-source.ts';
import { lift, movePiece, type Piece, settle, turnPiece } from './pieces.ts';
import type { PasteMode } from './protocol.ts';
import type { Session } from './session.ts';
import { Stamp } from './stamp.ts';

export interface Rearranged {
  readonly selection: Rect;
  readonly warnings: string[];
}

const MOST_FILLED_CELLS = 4096n * 4096n;
const FILL_DENSITY = 0.4;
/** It is short, since the board waits meanwhile. */
const REWIND_BUDGET = { milliseconds: 5000, memoryBytes: ENGINE_MEMORY_BYTES } as const;

const PASTES: Record<PasteMode, (board: Pattern, stamp: Pattern) => Pattern> = {
  or: overlay,
  xor,
  copy: (board, stamp) => overlay(subtract(board, solid(stamp.bounds as Rect)), stamp),
};

/** Every cell on the straight line between two cells of one screen. */
function line(from: Point, to: Point, ground: Ground): Pattern {
  const builder = new PatternBuilder();
  for (const { x, y } of latticeFrom(from, ground).lineTo({ x: Number(to.x - from.x), y: Number(to.y - from.y) }))
    builder.addBits(x, y, 1);
  return translate(builder.build(), from.x, from.y);
}

function onGrid(pattern: Pattern, topology: Topology): Pattern {
  return hasEdges(topology) && pattern.bounds ? crop(pattern, gridRect(topology, pattern.bounds)) : pattern;
}

function leftOut(before: Pattern, after: Pattern, where: string): string[] {
  const count = before.population - after.population;
  return count > 0n ? [`Left out ${count.toLocaleString('en')} ${count === 1n ? 'cell' : 'cells'} ${where}.`] : [];
}

const lostStates = (before: Pattern, after: Pattern, { name }: Rule): string[] =>
  leftOut(before, after, `in states that ${name} does not have`);

/** A world without the cells that its grid or its rule cannot hold, and what was left out. */
function conform(world: World): { world: World; warnings: string[] } {
  const { pattern, rule, topology } = world;
  const inside = onGrid(pattern, topology);
  const kept =
    inside.highestState < rule.states ? inside : mapStates(inside, (state) => (state < rule.states ? state : 0));
  const warnings = [...leftOut(pattern, inside, 'outside the board'), ...lostStates(inside, kept, rule)];
  return { world: { ...world, pattern: kept }, warnings };
}

/** Two rule files may share a name. */
const ruleOf = ({ rule, topology }: World): string => formatRule(rule, topology) + (rule.file ?? '');

/** The same cells under another rule and grid. A pattern that the new grid does not cover is slid onto it. */
function underRule(world: World, { rule, topology }: Pick<World, 'rule' | 'topology'>): ReturnType<typeof conform> {
  const cells = cellsUnder(world, rule);
  const { bounds } = cells;
  // Which way a triangle points may depend on the rule and the grid.
  const after = originOf({ ...world, rule, topology });
  const before = originOf({ ...world, rule: world.rule.lattice === rule.lattice ? world.rule : rule });
  const anchor = bounds && { x: bounds.x + after.x - before.x, y: bounds.y + after.y - before.y };
  const corner = anchor && settle(bounds, anchor, { rule, topology });
  const conformed = conform({ ...world, pattern: corner ? moveTo(cells, corner.x, corner.y) : cells, rule, topology });
  return { ...conformed, warnings: [...lostStates(world.pattern, cells, rule), ...conformed.warnings] };
}

function rewound(world: World, by: bigint): Pattern {
  try {
    return rewindGliders(withoutEdits(world), by, new Evolver(REWIND_BUDGET));
  } catch (error) {
    limitMet(error);
    throw limitError('Working out the past of these cells is too much work. Select one synthesis.');
  }
}

const sameRect = (a: Rect, b: Rect): boolean =>
  a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

/** The changes that a user can make to the cells and the rule. */
export class Editor {
  stamp: Stamp | null = null;
  private readonly session: Session;
  /** Set from a gesture's start to its end. Once it has changed the board, it holds the board before and after. */
  private gesture: { before?: Parameters<Session['revert']>[0]; after?: Board } | null = null;
  /** The last selection moved, and what lay under it, so that passing over cells does not wipe them out. */
  private floating: { piece: Piece; under: Pattern; world: World } | null = null;

  constructor(session: Session) {
    this.session = session;
  }

  /** All changes until `endGesture` make one undo step. */
  beginGesture(): void {
    this.session.stop();
    this.gesture = {};
  }

  endGesture(keep: boolean): void {
    const { before, after } = this.gesture ?? {};
    if (before && after === this.session.board && !keep) this.session.revert(before);
    this.gesture = null;
  }

  /** Draws in a state, or with 0 erases, along the segment between two pointer samples. */
  stroke(from: Point, to: Point, state: number): void {
    const { pattern, topology } = this.session.world;
    const cells = onGrid(line(from, to, this.session.world), topology);
    this.change(
      state === 0
        ? subtract(pattern, cells)
        : overlay(
            pattern,
            mapStates(cells, () => state),
          ),
    );
  }

  /** Ends a click of the pencil: if it drew nothing, the cell was in its state already, and the click means "erase". */
  eraseIfUnchanged(cell: Point): void {
    if (!this.gesture?.before) this.stroke(cell, cell, 0);
  }

  stateAt({ x, y }: Point): number {
    return this.session.world.pattern.stateAt(x, y);
  }

  erase(rect: Rect): void {
    this.change(subtract(this.session.world.pattern, solid(rect)));
  }

  fill(rect: Rect): void {
    this.change(overlay(subtract(this.session.world.pattern, solid(rect)), this.soupIn(rect)));
  }

  /** Begins again at generation 0, with an empty board or a soup. */
  startOver(soup: Rect | null): void {
    const { board, world } = this.session;
    this.session.show(
      startOver(board, { ...withoutEdits(world), pattern: soup ? this.soupIn(soup) : Pattern.EMPTY, generation: 0n }),
    );
  }

  /**
   * Goes to the first generation. The rule on show stays, so one that was typed later now holds from the start.
   * That is an edit, and gives its warnings; otherwise it gives null.
   */
  reset(): string[] | null {
    const { session } = this;
    const shown = session.world;
    session.rewind();
    if (ruleOf(shown) === ruleOf(session.world)) return null;
    const { world, warnings } = underRule(session.world, shown);
    session.show(edit(session.board, { world, isDrawn: false }, { dropsCells: warnings.length > 0 }));
    return warnings;
  }

  /** Goes on from the edit on show as if no later one had been made. */
  dropLaterEdits(): void {
    const { board, start, world } = this.session;
    this.session.show({ ...edit(board, { world: start, isDrawn: false }), world });
  }

  move(selection: Rect, to: Point): Rearranged {
    return this.rearrange(selection, (piece) => piece, to);
  }

  turn(selection: Rect, turn: Turn): Rearranged {
    return this.rearrange(selection, (piece) => turnPiece(piece, turn, this.session.world.rule.lattice));
  }

  /** Runs the selected cells as if they were alone, while the rest and the generation stay. The selection grows with them. */
  advance(selection: Rect): Rearranged {
    const { world } = this.session;
    // Where odd and even generations differ, cells of the next one would mean something else in this one.
    const by = world.rule.period;
    return this.rearrange(selection, ({ cells, rect, pivot }) => {
      const { pattern } = evolve({ ...withoutEdits(world), pattern: onGrid(cells, world.topology) }, by, {
        memoryBytes: ENGINE_MEMORY_BYTES,
      });
      return { cells: pattern, rect: enclose(rect, pattern.bounds ?? rect), pivot };
    });
  }

  /** Takes the gliders back, and the rest to the phase that goes with that. The generation stays. */
  rewind(by: bigint): string[] {
    return this.change(rewound(this.session.world, by));
  }

  /** The same for the selected cells, as if they were alone. The selection grows with them. */
  rewindSelection(selection: Rect, by: bigint): Rearranged {
    return this.rearrange(selection, ({ cells, rect, pivot }) => {
      const pattern = rewound({ ...this.session.world, pattern: cells }, by);
      return { cells: pattern, rect: enclose(rect, pattern.bounds ?? rect), pivot };
    });
  }

  holdStamp(source: World | null): void {
    this.stamp = source && new Stamp(source);
  }

  turnStamp(turn: Turn): void {
    this.stamp?.turn(turn, this.session.world.rule.lattice);
  }

  placeStamp(pointer: Point, mode: PasteMode = 'or'): string[] {
    if (this.stamp === null) return [];
    const { world } = this.session;
    const cells = this.stamp.cellsFor(world.rule);
    const { x, y } = uprightNear(pointer, world);
    const warnings = cells.isEmpty ? [] : this.change(PASTES[mode](world.pattern, translate(cells, x, y)));
    return [...lostStates(this.stamp.whole, cells, world.rule), ...warnings];
  }

  setRule(text: string, ruleFile: string | undefined = this.session.world.rule.file): string[] {
    return this.adopt(parseRule(text, { ...this.session.ruleOptions, ruleFile }));
  }

  /** The board keeps its grid. */
  setRuleFile(ruleFile: string, nameOfFile?: string): string[] {
    const rule = ruleFileName(ruleFile, nameOfFile) + formatGridSuffix(this.session.world.topology);
    return this.adopt(parseRule(rule, { ruleFile, nameOfFile }));
  }

  private adopt(parsed: ParsedRule): string[] {
    const { world, warnings } = underRule(this.session.world, parsed);
    if (ruleOf(world) === ruleOf(this.session.world)) return parsed.warnings;
    this.session.show(edit(this.session.board, { world, isDrawn: false }));
    return [...parsed.warnings, ...warnings];
  }

  private soupIn(rect: Rect): Pattern {
    if (rect.width * rect.height > MOST_FILLED_CELLS) {
      throw limitError('Random fill covers at most 4,096 × 4,096 cells. Select a smaller area.');
    }
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    const soup = randomSoup({ seed, width: Number(rect.width), height: Number(rect.height), density: FILL_DENSITY });
    return onGrid(translate(soup, rect.x, rect.y), this.session.world.topology);
  }

  private rearrange(selection: Rect, transform: (piece: Piece) => Piece, to?: Point): Rearranged {
    const { world } = this.session;
    const { piece: lifted, under } =
      this.floating?.world === world && sameRect(this.floating.piece.rect, selection)
        ? this.floating
        : {
            piece: lift(world, selection),
            under: subtract(world.pattern, solid(selection)),
          };
    const moved = transform(lifted);
    const piece = movePiece(moved, settle({ ...moved.rect, ...(to && { x: to.x, y: to.y }) }, moved.rect, world));
    const warnings = this.change(overlay(under, piece.cells), { areAllOnBoard: true });
    this.floating = { piece, under, world: this.session.world };
    return { selection: piece.rect, warnings };
  }

  /** `areAllOnBoard` says that these cells are on the board now, so that any that do not fit would be lost. */
  private change(pattern: Pattern, { areAllOnBoard = false } = {}): string[] {
    const { world, warnings } = conform({ ...this.session.world, pattern });
    if (world.pattern.equals(this.session.world.pattern)) return warnings;
    const { board, furthest } = this.session;
    // A key may change the board while the pointer is down, and the gesture then begins another undo step.
    const continues = this.gesture?.after === board;
    const dropsCells = areAllOnBoard && warnings.length > 0;
    this.session.show(edit(board, { world, isDrawn: true }, { continues, dropsCells }));
    this.gesture &&= { before: continues ? this.gesture.before : { board, furthest }, after: this.session.board };
    return warnings;
  }
}
