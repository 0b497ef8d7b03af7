/** Moving the camera. */

import { batch, computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Rect } from '../../shared/pattern/rect.ts';
import { gridRect, hasEdges } from '../../shared/rules/topology.ts';
import {
  boxOnScreen,
  type Camera,
  cameraOn,
  cellAt,
  cellsOf,
  fit,
  follow,
  HOME,
  isOnStage,
  isSameCamera,
  type Lens,
  lensOf,
  middleOf,
  ontoStage,
  type Point,
  pan,
  type Screen,
  type Spot,
  viewportOf,
  zoomAbout,
} from '../canvas/camera.ts';
import { cellRect, covers, overlap } from '../canvas/rects.ts';
import type { Player } from './player.ts';

/** A grid is shown whole up to this side. On a larger one a small pattern would be lost. */
const LARGEST_FITTED_GRID = 256;

export class View {
  private readonly player: Player;
  readonly camera: Signal<Camera> = signal(HOME);
  readonly screen: Signal<Screen> = signal({
    width: 1,
    height: 1,
    ratio: 1,
    stage: { x: 0, y: 0, width: 1, height: 1 },
  });
  readonly lens: ReadonlySignal<Lens> = computed(() => lensOf(this.camera.value, this.screen.value));
  readonly autoFit: Signal<boolean> = signal(false);
  /** Whether the user has put the view where it is, so that a jump must leave it there. */
  readonly isChosen: Signal<boolean> = signal(false);
  /** Whether a script has the camera. Any move of the user's takes it back. */
  readonly isDirected: Signal<boolean> = signal(false);
  readonly isTurned: ReadonlySignal<boolean> = computed(() => this.lens.value.turn !== 0);
  /** Whether cells are alive, and the latest frame has none of them. */
  readonly isBlank: ReadonlySignal<boolean> = computed(() => {
    const { status, layers } = this.player.frame.value;
    return status.bounds !== null && layers[0].dots.every((dot) => dot === 0);
  });

  constructor(player: Player) {
    this.player = player;
  }

  /** Whether fitting shows the whole of a bounded grid, and not only its cells. */
  showsWholeGrid(): boolean {
    const { topology } = this.player.status.value;
    return hasEdges(topology) && Math.max(topology.width, topology.height) <= LARGEST_FITTED_GRID;
  }

  /** What to fit, so as to show some cells. */
  subject(bounds: Rect | null = this.player.status.value.bounds): Rect {
    const cells = bounds ?? cellRect({ x: 0n, y: 0n });
    return this.showsWholeGrid() ? gridRect(this.player.status.value.topology, cells) : cells;
  }

  private cameraFor(bounds: Rect | null): Camera {
    if (bounds === null && !this.showsWholeGrid()) return HOME;
    return fit(this.subject(bounds), this.screen.value, { angle: this.camera.value.angle });
  }

  yieldToScript(): void {
    this.isChosen.value = false;
    this.isDirected.value = true;
  }

  /** A script's move. One that changes nothing causes no painting. */
  direct(camera: Camera): void {
    if (!isSameCamera(camera, this.camera.value)) this.camera.value = camera;
  }

  /** Drops what only a script gives a camera. */
  release(): void {
    const { x, y, zoom } = this.camera.value;
    this.isDirected.value = false;
    this.camera.value = { x, y, zoom };
  }

  /** Turns about the middle of the stage. */
  turnUpright(): void {
    const [screen, { x, y, zoom }] = [this.screen.value, ontoStage(this.camera.value, this.screen.value, -1)];
    this.choose(ontoStage({ x, y, zoom }, screen));
  }

  /** Zooms out about the middle. The page does this by itself, so the view does not count as chosen by the user. */
  zoomOut(levels: number): void {
    if (levels > 0)
      this.camera.value = zoomAbout(this.camera.value, this.screen.value, -levels, middleOf(this.screen.value.stage));
  }

  fitPattern(): void {
    this.isDirected.value = false;
    this.isChosen.value = false;
    this.camera.value = this.cameraFor(this.player.status.value.bounds);
  }

  /** Shows the place where the pattern started, whatever is there now. */
  showStart(): void {
    this.choose(this.cameraFor(this.player.status.value.startBounds));
  }

  /** Whether the pattern is off the screen, or too far out for its cells to be told apart. */
  isPatternLost(): boolean {
    const { bounds } = this.player.status.value;
    return bounds !== null && (this.lens.value.scale > 0 || overlap(bounds, this.cellsOnStage()) === null);
  }

  /** Fits the pattern only if it is out of sight or has become a speck, as after a long jump, and no script has the camera. */
  findPattern(): void {
    const { bounds } = this.player.status.value;
    if (bounds === null || this.isDirected.value) return;
    const rounded = { ...this.camera.value, isExact: false };
    if (follow(rounded, bounds, this.screen.value) !== rounded) this.fitPattern();
  }

  /** Sets a view that the user chose. That ends auto-fit, which would otherwise move it again. */
  choose(chosen: Camera): void {
    this.isDirected.value = false;
    this.autoFit.value = false;
    this.isChosen.value = true;
    this.camera.value = chosen;
  }

  /** Gives the function that puts the view back as it is now, following if it follows now. */
  remember(): () => void {
    const [camera, autoFit, isChosen] = [this.camera.value, this.autoFit.value, this.isChosen.value] as const;
    const isDirected = this.isDirected.value;
    return () =>
      batch(() => {
        this.isDirected.value = isDirected;
        this.camera.value = camera;
        this.autoFit.value = autoFit;
        this.isChosen.value = isChosen;
        if (autoFit) this.findPattern();
      });
  }

  panBy(dx: number, dy: number): void {
    this.choose(pan(this.camera.value, this.screen.value, dx, dy));
  }

  lookAt(cell: Point): void {
    const camera = this.camera.value;
    this.choose(ontoStage({ ...camera, ...cameraOn(cell, Math.max(camera.zoom, HOME.zoom)) }, this.screen.value));
  }

  /** Pans just enough to bring a cell onto the stage. */
  reveal(cell: Point): void {
    if (isOnStage(cellRect(cell), this.camera.value, this.screen.value)) return;
    const box = boxOnScreen(this.lens.value, cellRect(cell));
    const { stage } = this.screen.value;
    const shift = (at: number, first: number, room: number): number => Math.max(first, Math.min(at, first + room)) - at;
    this.panBy(shift(box.x, stage.x, stage.width - box.width), shift(box.y, stage.y, stage.height - box.height));
  }

  /** Whether the frame on show is just the pattern's states, with all of those that are on the screen. */
  hasAllCells(): boolean {
    const { layers, status } = this.player.frame.value;
    if (layers.length !== 1 || layers[0].kind !== 'states') return false;
    const needed = viewportOf(this.lens.value, { ...this.screen.value, x: 0, y: 0 });
    const cells = status.bounds && overlap(cellsOf(needed), status.bounds);
    const { viewport } = layers[0];
    return cells !== null && viewport.scale === needed.scale && covers(cellsOf(viewport), cells);
  }

  middleCell(): Point {
    return cellAt(this.lens.value, middleOf(this.screen.value.stage));
  }

  cellsOnStage(): Rect {
    return cellsOf(viewportOf(this.lens.value, this.screen.value.stage));
  }

  cellUnder(spot: Spot): Point {
    return cellAt(this.lens.value, spot);
  }
}
