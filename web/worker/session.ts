import { isReversible } from '../../shared/engine/reversal.ts';
import { LifeError } from '../../shared/errors.ts';
import { Pattern } from '../../shared/pattern/pattern.ts';
import { magnitude, maxOf } from '../../shared/pattern/rect.ts';
import { readRuleFile } from '../../shared/rules/files/rule-file.ts';
import type { RuleOptions } from '../../shared/rules/options.ts';
import { parseRule, ruleFileName } from '../../shared/rules/parse.ts';
import type { Rule } from '../../shared/rules/rule.ts';
import type { Script } from '../../shared/script/script.ts';
import type { World } from '../../shared/world.ts';
import { type Board, newBoard, redo, rename, undo, withId } from '../documents/document.ts';
import { type Drawing, drawingOf, editAt, firstDifference } from '../documents/drawing.ts';
import type { FrameSource, Way } from '../playback/frame-source.ts';
import { Snapshots } from '../playback/snapshots.ts';
import { PopulationLog } from './population-log.ts';

export interface SeekOptions {
  readonly source: FrameSource;
  /** Given during playback. */
  readonly step?: bigint;
  readonly onProgress?: (reached: bigint) => void;
}

/** Of the documents that have left the board, this many keep their undo history. */
const MOST_CLOSED = 6;

export function blankBoard(): Board {
  const { rule, topology } = parseRule('B3/S23');
  return newBoard(drawingOf({ pattern: Pattern.EMPTY, rule, topology, generation: 0n }));
}

/** The board on show, and its way through time. Moving through time never changes the drawing. */
export class Session {
  board: Board = blankBoard();
  /** The end of the timeline. */
  furthest: bigint = 0n;
  /** Changes whenever the cells of any generation may have. It is 0 until the first board is opened or drawn on. */
  revision: number = 0;
  readonly populations: PopulationLog = new PopulationLog(this);
  /** The rule files that have been opened, by their names in lower case. */
  private readonly ruleFiles: Map<string, string> = new Map();
  private readonly snapshots: Snapshots;
  private readonly published: WeakSet<World> = new WeakSet();
  private closed: Board[] = [];
  private closedUnsaved: Board[] = [];
  private underway: AbortController | null = null;

  constructor(snapshots: Snapshots = new Snapshots()) {
    this.snapshots = snapshots;
  }

  get drawing(): Drawing {
    return this.board.document.drawing;
  }

  get script(): Script | null {
    return this.drawing.script ?? null;
  }

  get world(): World {
    return this.board.world;
  }

  get first(): World {
    return this.drawing.edits[0].world;
  }

  get lastEdited(): World {
    return this.drawing.edits[this.drawing.edits.length - 1].world;
  }

  /** The edit that the world on show has come from. */
  get start(): World {
    return this.startOf(this.world.generation);
  }

  /** How the page reads a rule: with every state, and with the rule files that it has met. */
  get ruleOptions(): RuleOptions {
    return { findRuleFile: (name) => this.ruleFiles.get(name.toLowerCase()) };
  }

  /** A file that is refused changes nothing, so it cannot take the place of a good rule of its name. */
  rememberRuleFile(text: string, nameOfFile: string): Rule {
    const rule = readRuleFile(ruleFileName(text, nameOfFile), text);
    this.ruleFiles.set(rule.name.toLowerCase(), text);
    return rule;
  }

  /** Notes that the server has the cells of these edits already, from its catalogue or in a link. */
  publish(edits: readonly { readonly world: World }[]): void {
    for (const { world } of edits) this.published.add(world);
  }

  /** Any other edit stays in the browser. */
  isPublic(edited: World): boolean {
    return this.published.has(edited);
  }

  /** Puts a changed or another document on the board. */
  show(board: Board): void {
    this.stop();
    const { id, drawing } = board.document;
    this.forgetClosed(id);
    if (id !== this.board.document.id && this.revision > 0) {
      this.closed = [...this.closed, this.board].slice(-MOST_CLOSED);
      this.closedUnsaved.push(this.board);
    }
    const changedFrom = firstDifference(this.drawing, drawing);
    if (changedFrom !== undefined) {
      this.snapshots.forgetFrom(changedFrom);
      this.populations.forgetFrom(changedFrom);
    }
    const { name, file } = board.world.rule;
    if (file !== undefined) this.ruleFiles.set(name.toLowerCase(), file);
    this.board = board;
    this.revision++;
    this.shortenTimeline();
    this.remember();
  }

  /** Puts back an earlier state as if nothing had happened since, so a copy that was made meanwhile is not kept. */
  revert({ board, furthest }: Pick<Session, 'board' | 'furthest'>): void {
    const { id } = this.board.document;
    this.show(board);
    this.furthest = furthest;
    this.forgetClosed(id);
  }

  /** The document with this id as it last was, with its undo history. */
  find(id: string): Board | undefined {
    return [this.board, ...this.closed, ...this.closedUnsaved].find(({ document }) => document.id === id);
  }

  /** Makes a document a copy of itself, with its undo history. */
  changeId(id: string, newId: string): void {
    const changed = (board: Board): Board => (board.document.id === id ? withId(board, newId) : board);
    this.board = changed(this.board);
    this.closed = this.closed.map(changed);
    this.closedUnsaved = this.closedUnsaved.map(changed);
  }

  /** The boards that have been closed since the last call. */
  takeClosed(): Board[] {
    return this.closedUnsaved.splice(0);
  }

  rename(title: string): void {
    this.board = rename(this.board, title);
  }

  undo(): void {
    this.show(undo(this.board));
  }

  redo(): void {
    this.show(redo(this.board));
  }

  /** Goes to the first generation, and takes the end of the timeline back to the last edit. */
  rewind(): void {
    this.stop();
    this.board = { ...this.board, world: this.first };
    this.shortenTimeline();
  }

  /** Begins work that will change the board. Any other such work, any edit and `stop` abort the signal. */
  begin(): AbortSignal {
    this.stop();
    this.underway = new AbortController();
    return this.underway.signal;
  }

  stop(): void {
    this.underway?.abort();
    this.underway = null;
  }

  /** Where the computing of a generation can begin. */
  wayTo(generation: bigint): Way {
    const start = this.startOf(generation);
    return { start, from: this.snapshots.nearest(start, generation), generation };
  }

  /** Moves to a generation. False if it was stopped first, and the board stays where it is. */
  async seek(generation: bigint, { source, step, onProgress = () => {} }: SeekOptions): Promise<boolean> {
    const { start, from } = this.wayTo(generation);
    const signal = this.begin();
    let world = this.isBetterStart(from, start, generation, step) ? this.world : from;
    try {
      if (world.generation !== generation) {
        world = await source.frameAt({ start, from: world, generation, step, signal, onProgress });
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    if (signal.aborted) return false;
    // Aborting work that has ended would still build an exception, once in every frame.
    this.underway = null;
    this.board = { ...this.board, world };
    this.furthest = maxOf(this.furthest, generation);
    this.remember();
    return true;
  }

  /** Whether to go to a generation from the world on show, and not from the latest known one before it. */
  private isBetterStart(known: World, start: World, generation: bigint, step: bigint | undefined): boolean {
    const shown = this.world.generation;
    if (start !== this.start) return false;
    if (shown < start.generation && generation >= start.generation) return false;
    // Playback always goes on from the world on show, so that every frame comes from its source.
    if (step !== undefined) return true;
    const isNearer = magnitude(shown - generation) < magnitude(generation - known.generation);
    return isNearer && isReversible(this.world);
  }

  private forgetClosed(id: string): void {
    const isOther = ({ document }: Board): boolean => document.id !== id;
    this.closed = this.closed.filter(isOther);
    this.closedUnsaved = this.closedUnsaved.filter(isOther);
  }

  private startOf(generation: bigint): World {
    const edit = editAt(this.drawing, generation);
    if (edit !== undefined) return edit.world;
    if (isReversible(this.first)) return this.first;
    const first = this.first.generation.toLocaleString('en');
    throw new LifeError('before-start', `This board begins at generation ${first}. Choose that or a later one.`);
  }

  private shortenTimeline(): void {
    this.furthest = maxOf(this.world.generation, this.lastEdited.generation);
  }

  private remember(): void {
    this.snapshots.add(this.world);
    this.populations.note(this.world);
  }
}
