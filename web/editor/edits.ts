/** Changes to the board. Each shows its result, says what it had to leave out, and has the board saved. */

import type { Turn } from '../../shared/lattices/lattice.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import type { Topology } from '../../shared/rules/topology.ts';
import { gridRect } from '../../shared/rules/topology.ts';
import type { Point } from '../canvas/camera.ts';
import { clipToGrid } from '../canvas/rects.ts';
import { counted } from '../player/numbers.ts';
import type { Rearranged } from '../worker/editing.ts';
import type { Editor } from './editor.ts';

/** A random board is the visible part of the plane, or a whole grid, up to this side. */
const LARGEST_SOUP_SIDE = 2048n;
/** A narrower one is over too soon, so the view zooms out to this first. */
const SMALLEST_SOUP_SIDE = 60n;
/** With more cells than this across the screen, they are too small to draw. */
const WIDEST_FOR_DRAWING = 400n;

function middlePart({ x, y, width, height }: Rect): Rect {
  const excess = (side: bigint): bigint => (side > LARGEST_SOUP_SIDE ? side - LARGEST_SOUP_SIDE : 0n);
  const [dx, dy] = [excess(width), excess(height)];
  return { x: x + dx / 2n, y: y + dy / 2n, width: width - dx, height: height - dy };
}

export class Edits {
  private readonly editor: Editor;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(editor: Editor) {
    this.editor = editor;
  }

  private async apply(change: () => Promise<unknown>): Promise<void> {
    const { player, saves } = this.editor;
    const before = player.status.value.revision;
    const result = await change();
    const warnings = Array.isArray(result) ? result : [];
    await player.refresh();
    if (!player.clock.holding.value) void saves.save();
    if (warnings.length === 0) return;
    const { revision } = player.status.value;
    const actions = revision === before ? [] : [{ label: 'Undo', run: () => this.undo() }];
    player.notices.notify({ kind: 'warning', text: warnings.join(' '), actions, revision });
  }

  /** Edits take turns, since each may start from the selection that the one before left. */
  run(change: () => Promise<unknown>, announcement?: string): Promise<unknown> {
    const { player } = this.editor;
    this.queue = this.queue.then(() =>
      player.notices.attempt('The board was not changed.', async () => {
        await this.apply(change);
        if (announcement)
          player.notices.announce(`${announcement} Population ${counted(player.status.value.population, 'cell')}.`);
      }),
    );
    return this.queue;
  }

  /** Resolves when the edits asked for so far are done. */
  pending(): Promise<unknown> {
    return this.queue;
  }

  /** It waits its turn, so that keys pressed just before still act on the selection. */
  async deselect(): Promise<void> {
    await this.queue;
    this.editor.selection.value = null;
  }

  /** The view follows a change of grid, which may have put the cells anywhere. */
  private followGrid({ width, height }: Topology): void {
    const { player } = this.editor;
    const { topology } = player.status.value;
    if (topology.width !== width || topology.height !== height) player.view.fitPattern();
  }

  private undoOrRedo(direction: 'undo' | 'redo', announcement: string): Promise<unknown> {
    const { player, selection } = this.editor;
    void player.clock.halt();
    return this.run(async () => {
      const { topology } = player.status.value;
      selection.value = null;
      await player.worker.session[direction]().then(player.refresh);
      this.followGrid(topology);
      if (!player.view.isChosen.value && player.view.isPatternLost()) player.view.findPattern();
    }, announcement);
  }

  undo(): Promise<unknown> {
    return this.undoOrRedo('undo', 'Undone.');
  }

  redo(): Promise<unknown> {
    return this.undoOrRedo('redo', 'Redone.');
  }

  async clearBoard(): Promise<void> {
    const { player, selection, tool } = this.editor;
    void player.clock.halt();
    player.clock.dropStep();
    selection.value = null;
    tool.value = 'draw';
    await this.run(() => player.worker.editor.startOver(null), 'Cleared.');
    if (player.view.cellsOnStage().width > WIDEST_FOR_DRAWING) player.view.fitPattern();
  }

  /** Fills the selection, or else starts over with a random board. */
  async fillAtRandom(): Promise<void> {
    const { player, selection } = this.editor;
    const selected = selection.value;
    if (selected) {
      await this.run(() => player.worker.editor.fill(selected), 'Filled the selection.');
      return;
    }
    player.view.zoomOut(Math.log2(Number(SMALLEST_SOUP_SIDE) / Number(player.view.cellsOnStage().width)));
    const area = middlePart(gridRect(player.status.value.topology, player.view.cellsOnStage()));
    await this.run(() => player.worker.editor.startOver(area), 'Filled at random.');
    if (area.width === LARGEST_SOUP_SIDE || player.status.value.topology.width > 0) player.view.fitPattern();
  }

  select(rect: Rect | null): void {
    const { player, selection } = this.editor;
    selection.value = rect && clipToGrid(rect, player.status.value.topology);
  }

  selectAll(): void {
    const { player, tool } = this.editor;
    this.select(player.status.value.bounds);
    tool.value = 'select';
  }

  eraseSelection(): Promise<unknown> {
    const { player, selection } = this.editor;
    return this.run(
      async () => selection.value && player.worker.editor.erase(selection.value),
      'Erased the selection.',
    );
  }

  private rearrange(how: (selected: Rect) => Promise<Rearranged>, announcement?: string): Promise<unknown> {
    const { selection } = this.editor;
    return this.run(async () => {
      if (selection.value === null) return [];
      const result = await how(selection.value);
      selection.value &&= result.selection;
      return result.warnings;
    }, announcement);
  }

  moveSelection(to: (corner: Point) => Point): Promise<unknown> {
    return this.rearrange((selected) => this.editor.player.worker.editor.move(selected, to(selected)));
  }

  /** The board stops, or its own steps would hide this one. */
  advanceSelection(): Promise<unknown> {
    const { player } = this.editor;
    void player.clock.halt();
    return this.rearrange((selected) => player.worker.editor.advance(selected), 'Advanced the selection.');
  }

  /** Turns or mirrors the stamp in hand, or the selection, or else the whole pattern. */
  async reorient(turn: Turn, announcement: string): Promise<void> {
    const { hasStamp, player, selection } = this.editor;
    if (hasStamp.value) {
      await player.worker.editor.turnStamp(turn).then(player.refresh);
      player.notices.announce(announcement);
      return;
    }
    if (selection.value === null) this.selectAll();
    await this.rearrange((selected) => player.worker.editor.turn(selected, turn), announcement);
  }

  placeStamp(at: Point): Promise<unknown> {
    const { pasteMode, player } = this.editor;
    return this.run(() => player.worker.editor.placeStamp(at, pasteMode.value), 'Stamped.');
  }

  dropStamp(): Promise<void> {
    const { player } = this.editor;
    return player.worker.editor.holdStamp(null).then(player.refresh);
  }

  rename(title: string): Promise<unknown> {
    return this.run(() => this.editor.player.worker.session.rename(title));
  }

  /** Takes its turn like `run`, but rejects, so that a form can show why. */
  private submit(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Rewinds the gliders of the selection, or of the whole board, as they were at the generation `from`. */
  async rewindGliders(by: bigint, from: bigint): Promise<void> {
    const { player, selection } = this.editor;
    await player.clock.halt();
    if (player.status.value.generation !== from && !(await player.clock.goTo(from))) return;
    await this.submit(async () => {
      await this.apply(async () => {
        if (selection.value === null) return player.worker.editor.rewind(by);
        const result = await player.worker.editor.rewindSelection(selection.value, by);
        selection.value &&= result.selection;
        return result.warnings;
      });
      if (selection.value === null) player.view.fitPattern();
      player.notices.announce(`Rewound the gliders by ${counted(by, 'generation')}.`);
    });
  }

  private changeRule(change: (rule: string) => Promise<unknown>): Promise<void> {
    const { player, selection } = this.editor;
    return this.submit(async () => {
      const { topology, rule } = player.status.value;
      await this.apply(() => change(rule));
      this.select(selection.value);
      this.followGrid(topology);
      player.notices.announce(`The rule is ${player.status.value.rule}.`);
    });
  }

  /** Rejects with the parser's message, for the field to show. The rule is made from the one that the edit before left. */
  setRule(next: (rule: string) => string): Promise<void> {
    return this.changeRule((rule) => this.editor.player.worker.editor.setRule(next(rule)));
  }

  /** Runs the board under a rule file. Patterns that name its rule open from now on. */
  setRuleFile(text: string, nameOfFile?: string): Promise<void> {
    return this.changeRule(() => this.editor.player.worker.editor.setRuleFile(text, nameOfFile));
  }
}
