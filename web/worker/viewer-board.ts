import { transfer } from 'comlink';
import { isReversible } from '../../shared/engine/reversal.ts';
import { latticeOf } from '../../shared/lattices/alignment.ts';
import { crop } from '../../shared/pattern/algebra.ts';
import type { Viewport } from '../../shared/pattern/raster.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import { liveCells } from '../../shared/rules/live-cells.ts';
import { formatRule } from '../../shared/rules/parse.ts';
import type { Script } from '../../shared/script/script.ts';
import { follow, lensOf, type Point, viewportOf } from '../canvas/camera.ts';
import { isUsersWork } from '../documents/drawing.ts';
import type { FrameSource } from '../playback/frame-source.ts';
import type { Origin } from '../playback/source-chooser.ts';
import { stateLayer } from './layers.ts';
import { nearestCell } from './nearest-cell.ts';
import type { OpenOptions } from './opening.ts';
import type { Frame, Look, Status } from './protocol.ts';
import type { Session } from './session.ts';

type ProgressListener = (reached: bigint, to: bigint, origin: Origin) => void;

export type Drawn = Pick<Frame, 'layers' | 'lesson'>;

/**
 * All that a `Player` asks of the worker that holds its board: to open a pattern, move it through time and draw it.
 * `<life-player>` carries this code, so what only the editor needs belongs in `BoardWorker`.
 */
export abstract class ViewerBoard {
  readonly session: Session;
  protected abstract readonly source: FrameSource;
  private onProgress: ProgressListener = () => {};

  constructor(session: Session) {
    this.session = session;
  }

  abstract configure(settings: { readonly hidden: boolean; readonly local: boolean }): void;

  /** Gives the reader's warnings, or null if it was stopped. */
  abstract open(seed: string | Uint8Array, options?: OpenOptions): Promise<string[] | null>;

  script(): Script | null {
    return this.session.script;
  }

  reportProgress(listener: ProgressListener): void {
    this.onProgress = listener;
  }

  /** One frame of playback, and its picture, in a single round trip. */
  async play(step: bigint, look: Look): Promise<Frame> {
    await this.seek(this.session.world.generation + step, this.source, step);
    return this.frame(look);
  }

  /** False if it was stopped. */
  goTo(generation: bigint): Promise<boolean> {
    return this.seek(generation, this.source);
  }

  /** Goes to a generation on the timeline. */
  revisit(generation: bigint): Promise<boolean> {
    return this.goTo(generation);
  }

  /** Goes back to the start. Gives warnings if that took a later change of rule along, and otherwise null. */
  reset(): string[] | null {
    this.session.rewind();
    return null;
  }

  nearestCell(to: Point, reach: bigint): Point | null {
    return nearestCell(this.session.world.pattern, to, reach);
  }

  boundsWithin(rect: Rect): Rect | null {
    return crop(this.session.world.pattern, rect).bounds;
  }

  frame(look: Look): Frame {
    const { bounds } = this.session.world.pattern;
    const { screen } = look;
    const camera = look.autoFit && bounds ? follow(look.camera, bounds, screen) : look.camera;
    const { layers, lesson } = this.draw(look, viewportOf(lensOf(camera, screen), { ...screen, x: 0, y: 0 }));
    const buffers = layers.map(({ dots }) => dots.buffer);
    return transfer({ status: this.status(), camera, layers, lesson }, buffers);
  }

  protected draw(_look: Look, viewport: Viewport): Drawn {
    const { pattern, rule } = this.session.world;
    return { layers: [stateLayer(pattern, viewport, rule.liveStates)], lesson: null };
  }

  protected origin(): Origin {
    return 'chosen';
  }

  protected seek(generation: bigint, source: FrameSource, step?: bigint): Promise<boolean> {
    return this.session.seek(generation, {
      source,
      step,
      onProgress: (reached) => this.onProgress(reached, generation, this.origin()),
    });
  }

  protected status(): Status {
    const { board, drawing, first, furthest, revision } = this.session;
    const { id, past, future } = board.document;
    const { pattern, rule, topology, generation } = board.world;
    return {
      document: id,
      title: drawing.title,
      link: drawing.link,
      isUsersWork: isUsersWork(drawing),
      rule: formatRule(rule, topology),
      states: rule.states,
      looks: rule.looks,
      lattice: latticeOf(board.world).name,
      topology,
      generation,
      population: liveCells(board.world),
      bounds: pattern.bounds,
      startBounds: drawing.edits.find(({ world }) => !world.pattern.isEmpty)?.world.pattern.bounds ?? null,
      laterEdits: drawing.edits.slice(1).map(({ world }) => world.generation),
      first: first.generation,
      isReversible: isReversible(first),
      furthest,
      revision,
      canUndo: past.length > 0,
      canRedo: future.length > 0,
      hasStamp: false,
      hasScript: this.script() !== null,
      origin: this.origin(),
    };
  }
}
