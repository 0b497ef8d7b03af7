/**
 * Plays a pattern's script on a player. The script has the camera until the viewer moves it, and the speed until the
 * viewer sets another. Its pauses, messages, tracking, stop and loop go on either way, and `restart` gives it all back.
 */

import { batch, computed, effect, type ReadonlySignal, type Signal, signal, untracked } from '@preact/signals';
import { maxOf } from '../../shared/pattern/rect.ts';
import type { Script } from '../../shared/script/script.ts';
import { type Camera, framing, ontoStage, type Screen } from '../canvas/camera.ts';
import { paintsAlike, type Staging } from '../canvas/staging.ts';
import { DEFAULT_SPEED, type Speed } from '../playback/speed.ts';
import { Glide } from './glide.ts';
import type { Player } from './player.ts';
import { type Cue, Showing, type Viewing } from './showing.ts';
import { initialPoint, type Moment, momentAt, speedOf, tracked, withShot } from './timeline.ts';

export interface Opening {
  /** The board is at a generation, and may have a view, that a link or a save gave it. */
  readonly resumes?: boolean;
}

/** The next frame of playback. */
export interface Stride {
  readonly generation: bigint;
  readonly camera?: Camera;
  /** Whether playback pauses there. */
  readonly stops: boolean;
}

const ROUNDING_SECONDS = 1e-6;

const isSameSpeed = (a: Speed, b: Speed): boolean => a.fps === b.fps && a.step === b.step;

export class Director {
  private readonly player: Player;
  private readonly showing: Signal<Showing | null> = signal(null);
  readonly script: ReadonlySignal<Script | null> = computed(() => this.showing.value?.script ?? null);
  /** The number of the point of interest that was chosen last. */
  readonly point: Signal<number | null> = signal(null);
  readonly showsAnnotations: Signal<boolean> = signal(true);
  /** The viewer's word on grid lines, which holds over this script's. */
  readonly gridLines: Signal<boolean | undefined> = signal(undefined);
  /** The width in CSS pixels that a script which gives none is taken to be written for. */
  assumedWidth: number | undefined;
  readonly glide: Glide = new Glide();

  /** It counts only while the board is at its generation. */
  private readonly reached: Signal<Moment> = signal(momentAt(0n));
  private readonly generation: ReadonlySignal<bigint>;
  /** The moment of the frame that is on its way. */
  private coming: Moment | null = null;
  /** The speed from before this board was opened, and the one that the script last set. */
  private ownSpeed: Speed = DEFAULT_SPEED;
  private scriptedSpeed: Speed | null = null;
  /** The script's age when the camera was last moved. */
  private trackedTo: number = 0;

  private readonly viewing: ReadonlySignal<Viewing> = computed(() => ({
    screen: this.player.view.screen.value,
    speed: this.player.clock.speed.value,
    point: this.script.value?.pointsOfInterest[this.point.value ?? -1],
    gridLines: this.gridLines.value,
    showsAnnotations: this.showsAnnotations.value,
  }));
  private readonly cue: ReadonlySignal<ReturnType<Showing['cueAt']> | undefined> = computed(() =>
    this.showing.value?.cueAt(this.moment, this.viewing.value),
  );
  readonly message: ReadonlySignal<string> = computed(() => this.cue.value?.message ?? '');
  private lastStaging: Staging | null = null;
  /** It stays the same object while it would paint the same, so the time between two steps causes no painting. */
  readonly staging: ReadonlySignal<Staging | null> = computed(() => {
    const staging = this.cue.value?.staging ?? null;
    if (!staging || !this.lastStaging || !paintsAlike(staging, this.lastStaging)) this.lastStaging = staging;
    return this.lastStaging;
  });
  /** Loops and waypoints would have the API send the same frames again and again, or start many batches. */
  readonly sparesApi: ReadonlySignal<boolean> = computed(() => {
    const script = this.script.value;
    if (script === null) return false;
    return (
      script.waypoints.length > 0 ||
      [script, ...script.pointsOfInterest].some(({ loopAt }) => typeof loopAt === 'bigint')
    );
  });

  constructor(player: Player) {
    this.player = player;
    this.generation = player.field('generation');
    player.onDestroy(this.generation.subscribe((generation) => this.arriveAt(generation)));
    player.onDestroy(effect(() => this.cue.value && untracked(() => this.moveCamera())));
    player.onDestroy(() => this.glide.end());
  }

  private get moment(): Moment {
    const [reached, generation] = [this.reached.value, this.generation.value];
    return reached.generation === generation ? reached : momentAt(generation);
  }

  private arriveAt(generation: bigint): void {
    const showing = this.showing.value;
    if (showing === null) return;
    const moment = this.coming?.generation === generation ? this.coming : momentAt(generation);
    const { bounds } = this.player.status.value;
    if (bounds !== null) showing.see(moment, bounds);
    this.coming = null;
    this.reach(moment);
  }

  private reach(moment: Moment): void {
    const { speed } = this.player.clock;
    batch(() => {
      this.reached.value = moment;
      if (speed.value === this.scriptedSpeed) this.setSpeed(this.showing.value?.speedAt(moment));
    });
  }

  private setSpeed(speed: Speed | undefined): void {
    if (speed) this.player.clock.speed.value = this.scriptedSpeed = speed;
  }

  /** A view that the viewer has moved still tracks, so that a ship stays where they put it. */
  private cameraFor({ camera, autoFit, staging }: Cue & { staging: Staging }): Camera {
    const { view } = this.player;
    if (view.isDirected.value && !autoFit) return camera;
    if (view.autoFit.value) return view.camera.value;
    return tracked(view.camera.value, staging.script, this.trackedTo, staging.age);
  }

  private moveCamera(): void {
    const { clock, view } = this.player;
    const cue = this.cue.value;
    if (cue === undefined) return;
    if (view.isDirected.value) view.autoFit.value = cue.autoFit && !view.showsWholeGrid();
    // While the board plays, the worker follows the pattern.
    if (view.isDirected.value && cue.autoFit && !(clock.running.value && view.autoFit.value))
      view.direct(ontoStage(framing(view.subject(), view.screen.value, cue.camera.angle), view.screen.value));
    else view.direct(this.cameraFor(cue));
    this.trackedTo = cue.staging.age;
  }

  /** Takes back all that the last script has set. */
  drop(): void {
    const { clock, view } = this.player;
    this.glide.end();
    batch(() => {
      if (clock.speed.value === this.scriptedSpeed) clock.speed.value = this.ownSpeed;
      clock.dropStep();
      if (this.showing.value) view.release();
      this.showing.value = this.scriptedSpeed = this.coming = this.point.value = null;
      this.reached.value = momentAt(0n);
      this.gridLines.value = undefined;
    });
    this.ownSpeed = clock.speed.value;
  }

  /**
   * Gives a script the board that has just been opened, but does not press Play. A speed that has been set since the
   * opening holds over the script's. It may jump, so it cannot be part of another task.
   */
  async start(script: Script | null, { resumes = false }: Opening = {}): Promise<void> {
    const { clock, status, view } = this.player;
    if (script === null) {
      if (this.showing.value) this.drop();
      return;
    }
    const showing = new Showing(
      { ...script, width: script.width ?? this.assumedWidth },
      view.subject(status.value.startBounds),
      status.value.first,
    );
    const isFirst = this.showing.value === null;
    batch(() => {
      const [speed, scripted] = [clock.speed.value, showing.speedAt(this.moment)];
      if ([this.ownSpeed, this.scriptedSpeed, DEFAULT_SPEED].includes(speed) || isSameSpeed(speed, scripted))
        this.setSpeed(scripted);
      this.showing.value = showing;
      const { camera, staging } = showing.cueAt(this.moment, this.viewing.value);
      this.trackedTo = staging.age;
      if (!resumes || (isFirst && !view.isChosen.value && !view.autoFit.value)) view.yieldToScript();
      // A stored view has neither of these.
      else if (isFirst) view.camera.value = { ...view.camera.value, angle: camera.angle, isExact: true };
    });
    if (!resumes && this.beginning > this.generation.value) await clock.jump(this.beginning, 'goTo');
    await this.player.refresh();
  }

  /** The generation that the script shows first. */
  get beginning(): bigint {
    const script = this.script.value;
    const initial = script ? initialPoint(script) : undefined;
    const { first } = this.player.status.value;
    return maxOf(initial?.generation ?? script?.startFrom ?? first, first);
  }

  /** Goes back to the script's beginning, paused, and gives it the camera and the speed again. */
  async restart(): Promise<void> {
    const { clock, view } = this.player;
    const showing = this.showing.value;
    if (showing === null) return;
    await clock.revisit(this.beginning);
    if (showing !== this.showing.value) return;
    this.glide.end();
    showing.endAs();
    batch(() => {
      this.point.value = null;
      this.reached.value = momentAt(this.generation.value);
      this.setSpeed(showing.speedAt(this.moment));
      view.yieldToScript();
      this.moveCamera();
    });
  }

  /** Lets some seconds of playback go by. A board that cannot keep up never owes more than one step. */
  pass(seconds: number): void {
    const showing = this.showing.value;
    if (showing === null) return;
    const moment = showing.afterWaiting(this.moment, seconds, this.player.clock.speed.value);
    const waited = Math.min(2, moment.waited);
    if (this.coming && !showing.stopsAt(this.coming))
      this.coming = { ...this.coming, waited: Math.max(this.coming.waited, waited - 1) };
    this.reach({ ...moment, waited });
  }

  /** The frame that is due within some seconds, if one is. */
  stride(within: number): Stride | null {
    const showing = this.showing.value;
    const next = showing?.stepDue(this.moment, this.player.clock.speed.value, within);
    if (!showing || !next) return null;
    // A loop of one generation has no frame to wait for.
    if (next.generation === this.generation.value) this.reach(next);
    else this.coming = next;
    const camera = this.cameraFor(showing.cueAt(next, this.viewing.value));
    return { generation: next.generation, camera, stops: showing.stopsAt(next) };
  }

  /** Goes to a point of interest, as if the viewer had made the moves. */
  async visit(index: number): Promise<void> {
    const { clock, status, view } = this.player;
    const [showing, point] = [this.showing.value, this.script.value?.pointsOfInterest[index]];
    if (!showing || !point) return;
    const plays = point.plays ?? clock.running.value;
    showing.endAs(point);
    this.point.value = index;
    clock.speed.value = speedOf(point) ?? clock.speed.value;
    if (point.generation !== undefined) await clock.revisit(maxOf(point.generation, status.value.first));
    if (showing !== this.showing.value || index !== this.point.value) return;
    const screen = view.screen.value;
    const here = tracked(ontoStage(view.camera.value, screen, -1), showing.script, this.trackedTo, 0);
    const there = point.fits
      ? framing(view.subject(), screen, point.angle)
      : withShot(here, point, showing.shrinkFor(screen));
    this.glide.start(here, there, (camera) =>
      view.choose(ontoStage(tracked(camera, showing.script, 0, this.trackedTo), screen)),
    );
    if (plays && !clock.running.value) clock.play();
    else if (!plays && clock.running.value) await clock.pause();
  }

  /** Goes to the next point of interest, or with −1 to the one before. */
  visitNext(by: 1 | -1): Promise<void> {
    const points = this.script.value?.pointsOfInterest ?? [];
    const from = this.point.value ?? points.findIndex(({ isInitial }) => isInitial);
    return this.visit((Math.max(from + by, -1) + points.length) % points.length);
  }

  /** What playing on from here would show after any number of seconds. Nothing that happens later changes it. */
  preview(screen: Screen = this.player.view.screen.value): (seconds: number) => Cue {
    const { view } = this.player;
    const [showing, viewing, start, trackedTo] = [
      this.showing.value,
      { ...this.viewing.value, screen },
      this.moment,
      this.trackedTo,
    ];
    const [camera, autoFit, isDirected] = [view.camera.value, view.autoFit.value, view.isDirected.value];
    const hasSpeed = viewing.speed === this.scriptedSpeed;
    if (showing === null) {
      const { fps, step } = viewing.speed;
      const steps = (seconds: number): bigint => BigInt(Math.floor((seconds + ROUNDING_SECONDS) * fps));
      return (seconds) => ({
        generation: start.generation + steps(seconds) * step,
        camera,
        autoFit,
        message: '',
        staging: null,
      });
    }
    const speedAt = (moment: Moment): Speed => (hasSpeed ? showing.speedAt(moment) : viewing.speed);
    return (seconds) => {
      const moment = showing.playedOn(start, seconds + ROUNDING_SECONDS, speedAt);
      const cue = showing.cueAt(moment, { ...viewing, speed: speedAt(moment) });
      if (isDirected && !cue.autoFit) return cue;
      const follows = isDirected ? !view.showsWholeGrid() : autoFit;
      return {
        ...cue,
        autoFit: follows,
        camera: follows ? camera : tracked(camera, showing.script, trackedTo, cue.staging.age),
      };
    };
  }
}
