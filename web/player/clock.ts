/**
 * The clock of playback, and every other way through time. Each is a `board` task. Play and the steps count from where
 * the board is, so they wait for a jump that is under way. A new jump, or Cancel, ends it.
 */

import { computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { proxy } from 'comlink';
import { maxOf } from '../../shared/pattern/rect.ts';
import type { Camera } from '../canvas/camera.ts';
import type { Origin } from '../playback/source-chooser.ts';
import { DEFAULT_SPEED, levelOf, type Speed, speedAt } from '../playback/speed.ts';
import type { Stride } from './director.ts';
import { progressTo, readable } from './numbers.ts';
import type { Player } from './player.ts';
import { NOTICEABLE_DELAY, type TaskControl, type TaskOptions } from './tasks.ts';

const DISPLAY_FRAME_MILLISECONDS = 1000 / 60;
/** A frame this nearly due is asked for now, since the next chance is a whole display frame away. */
const EARLY_MILLISECONDS = 5;
/** No more of a script's time than this goes by between two frames of the display, however late the second is. */
const LONGEST_TICK_MILLISECONDS = 250;
const DOUBLING_MILLISECONDS = 500;
/** A frame of playback gets a progress bar only after this, which is longer than playback ever waits for the API. */
const LONG_STEP_MILLISECONDS = 2500;

export class Clock {
  private readonly player: Player;
  readonly speed: Signal<Speed> = signal(DEFAULT_SPEED);
  readonly doubling: Signal<boolean> = signal(false);
  readonly running: Signal<boolean> = signal(false);
  readonly isBackwards: Signal<boolean> = signal(false);
  /** While this is true time stands still, so that a shape can be drawn on a running board. */
  readonly holding: Signal<boolean> = signal(false);
  /** Counts the times that the board has come to rest. */
  readonly rests: Signal<number> = signal(0);
  private readonly stopping: Signal<boolean> = signal(false);
  /** True until the last frame has landed, so the generation never changes under a Play button. */
  readonly playing: ReadonlySignal<boolean> = computed(() => this.running.value || this.stopping.value);

  /** The frame of playback that is on its way. */
  private pendingFrame: { readonly controller: AbortController; readonly landed: Promise<unknown> } | null = null;
  /** The steps that wait their turn. A new queue drops them. */
  private steps: { last: Promise<unknown> } = { last: Promise.resolve() };
  /** The speed that doubling has reached, and the one that the user chose before it. */
  private doubled: { readonly from: Speed; readonly to: Speed } | null = null;
  private onReached: (reached: bigint, to: bigint) => void = () => {};
  private isFrameDue: boolean = false;
  private dueAt: number = 0;
  private doubledAt: number = 0;

  constructor(player: Player) {
    this.player = player;
    const onProgress = (reached: bigint, to: bigint, origin: Origin): void => {
      this.onReached(reached, to);
      if (origin !== player.origin.peek()) void player.refresh();
    };
    void player.worker.reportProgress(proxy(onProgress));
    player.onDestroy(effect(() => (this.running.value && !player.hidden.value ? this.tick() : undefined)));
    this.speed.subscribe(({ fps }) => {
      this.dueAt = Math.min(this.dueAt, performance.now() + 1000 / fps);
    });
  }

  /** Follows the frames of the display, until the function that this gives is called. */
  private tick(): () => void {
    let before: number | undefined;
    const onFrame = (now: number): void => {
      request = requestAnimationFrame(onFrame);
      this.onDisplayFrame(now, Math.min(LONGEST_TICK_MILLISECONDS, now - (before ?? now)));
      before = now;
    };
    let request = requestAnimationFrame(onFrame);
    return () => cancelAnimationFrame(request);
  }

  private stopMoving(): void {
    this.running.value = false;
    this.steps = { last: Promise.resolve() };
  }

  /** Runs the one task that may change the board. */
  runOnBoard<Result>(
    options: Omit<TaskOptions, 'kind' | 'onCancel'>,
    work: (task: TaskControl) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { notices, tasks, worker } = this.player;
    const onCancel = (): void => {
      this.stopMoving();
      notices.announce('Cancelled.');
    };
    return tasks.run({ kind: 'board', showAfter: NOTICEABLE_DELAY, onCancel, ...options }, (task) => {
      task.signal.addEventListener('abort', () => void worker.session.stop());
      return work(task);
    });
  }

  private reportOn(task: TaskControl, generation: bigint): void {
    const { status } = this.player;
    const now = status.peek().generation;
    const from = generation > now ? now : status.peek().first;
    task.report({ label: `Going to generation ${readable(generation)}` });
    this.onReached = (reached, to) => to === generation && task.report(progressTo(reached, from, to));
  }

  /** Takes the board to a generation, as a part of a task. False if that was stopped. */
  async seek(task: TaskControl, generation: bigint, way: 'goTo' | 'revisit' = 'goTo'): Promise<boolean> {
    const { notices, refresh, worker } = this.player;
    task.signal.throwIfAborted();
    this.reportOn(task, generation);
    const arrived = await worker[way](generation);
    await refresh();
    // Cancel and a newer task abort this one. An edit stops only the worker.
    if (!arrived && !task.signal.aborted) {
      const actions = [{ label: 'Go there', run: () => this.goTo(generation) }];
      notices.notify({
        kind: 'info',
        text: `Your edit ended the jump to generation ${readable(generation)}.`,
        actions,
      });
    }
    return arrived;
  }

  /** A script's loop takes a step back. `camera` is where a script will have the camera by then. */
  private async advance(step: bigint, signal?: AbortSignal, camera?: Camera): Promise<void> {
    const { look, notices, status, worker } = this.player;
    const { generation } = status.peek();
    const work = async (task: TaskControl): Promise<void> => {
      const asked = { ...look.peek(), ...(camera && { camera }) };
      this.reportOn(task, generation + step);
      if (step <= 0n) await worker.revisit(generation + step);
      this.player.show(await (step > 0n ? worker.play(step, asked) : worker.frame(asked)), asked);
    };
    const failure = `Generation ${readable(generation + step)} could not be reached.`;
    const run = (): Promise<true> =>
      this.runOnBoard({ label: '', showAfter: LONG_STEP_MILLISECONDS, signal }, work).then(() => true);
    if (!(await notices.attempt(failure, run))) this.stopMoving();
  }

  /** Asks for the frame that is due, unless the board is busy. */
  private requestFrame(): void {
    const { hidden, status, tasks } = this.player;
    const isBusy = this.pendingFrame !== null || tasks.isBusy('board') || this.holding.value;
    if (!this.isFrameDue || !this.running.value || isBusy || hidden.value) return;
    this.isFrameDue = false;
    const stride = this.nextStride();
    if (stride === null) return;
    const step = stride ? stride.generation - status.value.generation : this.speed.value.step;
    const controller = new AbortController();
    const landed = this.advance(step, controller.signal, stride?.camera).then(() => {
      this.pendingFrame = null;
      if (stride?.stops && status.value.generation === stride.generation && this.running.value) void this.pause();
      else this.requestFrame();
    });
    this.pendingFrame = { controller, landed };
  }

  /** Undefined for a plain step forwards. Playing backwards ends at the first generation, unless the rule is reversible. */
  private nextStride(): Stride | null | undefined {
    const { director, status } = this.player;
    if (!this.isBackwards.value) return director.script.value ? director.stride(EARLY_MILLISECONDS / 1000) : undefined;
    const { generation, first, isReversible } = status.value;
    const earlier = generation - this.speed.value.step;
    return { generation: isReversible ? earlier : maxOf(earlier, first), stops: !isReversible && earlier <= first };
  }

  /** At most one frame falls due for each frame of the display, so none is computed that could not be shown. */
  private onDisplayFrame(now: number, elapsed: number): void {
    const { director, tasks } = this.player;
    if (director.script.value && !this.isBackwards.value) {
      // A script keeps its own time, which stands still while the board is held or on its way elsewhere.
      if (!this.holding.value && (this.pendingFrame !== null || !tasks.isBusy('board'))) director.pass(elapsed / 1000);
    } else if (now < this.dueAt - EARLY_MILLISECONDS) return;
    else this.dueAt = Math.max(this.dueAt, now - DISPLAY_FRAME_MILLISECONDS) + 1000 / this.speed.value.fps;
    if (this.doubling.value && !this.isFrameDue && now - this.doubledAt >= DOUBLING_MILLISECONDS) {
      this.doubledAt = now;
      const from = this.chosenSpeed;
      this.changeSpeed(1);
      this.doubled = { from, to: this.speed.value };
    }
    this.isFrameDue = true;
    this.requestFrame();
  }

  private afterStopping(): void {
    const { notices, status, view } = this.player;
    if (view.autoFit.value) view.findPattern();
    this.rests.value++;
    const { generation, population } = status.value;
    if (!this.running.value)
      notices.announce(`Paused at generation ${readable(generation)}. Population ${readable(population)}.`);
  }

  play({ backwards = false } = {}): void {
    this.dueAt = this.doubledAt = performance.now();
    this.isBackwards.value = backwards;
    this.running.value = true;
    this.player.notices.announce(backwards ? 'Playing backwards.' : 'Playing.');
  }

  /** Pauses if it is playing backwards already. */
  async toggleBackwards(): Promise<void> {
    if (this.running.value && this.isBackwards.value) await this.pause();
    else if (this.hasPast) this.play({ backwards: true });
  }

  get hasPast(): boolean {
    const { generation, first, isReversible } = this.player.status.value;
    return generation > first || isReversible;
  }

  private async stopPlaying(): Promise<void> {
    this.running.value = false;
    if (this.pendingFrame === null) return;
    this.stopping.value = true;
    this.pendingFrame.controller.abort();
    await this.pendingFrame.landed;
    this.stopping.value = false;
  }

  async pause(): Promise<void> {
    await this.stopPlaying();
    this.afterStopping();
  }

  /** Stops playback, any jump, and the steps that wait. It takes effect at once, and resolves when the board is still. */
  async halt(): Promise<void> {
    this.stopMoving();
    this.player.tasks.abort('board');
    await this.stopPlaying();
  }

  /** Each press of a step button is carried out, in turn, however fast they come. */
  private inTurn(move: () => Promise<unknown>): Promise<unknown> {
    const queue = this.steps;
    queue.last = Promise.all([queue.last, this.stopPlaying()]).then(async () => {
      await this.player.tasks.whenIdle('board');
      if (queue === this.steps) await move();
    });
    return queue.last;
  }

  stepForward(by: bigint = 1n): Promise<unknown> {
    return this.inTurn(() => this.advance(by).then(() => this.afterStopping()));
  }

  stepBack(): Promise<unknown> {
    return this.inTurn(async () => {
      if (this.hasPast) await this.jump(this.player.status.value.generation - 1n, 'revisit');
    });
  }

  /** Goes to a generation, and leaves playback and the view alone. If it fails, the user is told. */
  async jump(generation: bigint, way: 'goTo' | 'revisit'): Promise<boolean> {
    const arrived = await this.player.notices.attempt(`Generation ${readable(generation)} could not be reached.`, () =>
      this.runOnBoard({ label: '' }, (task) => this.seek(task, generation, way)),
    );
    if (arrived) this.afterStopping();
    return arrived === true;
  }

  /** True when it got there. The view follows, unless the user has chosen it. */
  async goTo(generation: bigint): Promise<boolean> {
    const { view } = this.player;
    void this.halt();
    const arrived = await this.jump(generation, 'goTo');
    if (arrived && !view.isChosen.value) view.findPattern();
    return arrived;
  }

  /** Goes to a generation on the timeline. */
  async revisit(generation: bigint): Promise<void> {
    void this.halt();
    await this.jump(generation, 'revisit');
  }

  /** The speed without what doubling has added since the user last chose one. */
  get chosenSpeed(): Speed {
    return this.doubled?.to === this.speed.value ? this.doubled.from : this.speed.value;
  }

  /** For another pattern, of which a step that suited this one would skip all that is worth seeing. */
  dropStep(): void {
    this.doubling.value = false;
    if (this.speed.value.step > 1n) this.speed.value = speedAt(levelOf({ ...this.speed.value, step: 1n }));
  }

  /** Goes back to the beginning, and starts any script again. Otherwise the view stays as the user has it, unless the pattern cannot be made out there. */
  async reset(): Promise<void> {
    const { director, notices, refresh, status, view, worker } = this.player;
    void this.halt();
    if (status.value.generation > status.value.first) {
      this.doubling.value = false;
      this.speed.value = this.chosenSpeed;
    }
    const details = await this.runOnBoard({ label: 'Going back' }, () => worker.reset().finally(refresh));
    if (details) {
      const text = `The rule ${status.value.rule} now holds from the start.`;
      notices.notify({ kind: details.length > 0 ? 'warning' : 'info', text, details });
    }
    if (director.script.value) return director.restart();
    if (view.isPatternLost()) view.findPattern();
    this.afterStopping();
  }

  changeSpeed(levels: number): void {
    this.speed.value = speedAt(levelOf(this.speed.value) + levels);
  }
}
