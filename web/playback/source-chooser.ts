import type { World } from '../../shared/world.ts';
import { ApiUnavailable, type Trouble } from './api-client.ts';
import type { ApiSource } from './api-source.ts';
import { type FrameRequest, type FrameSource, goesBack } from './frame-source.ts';

/** Why the user does not want the API asked: the cells are their own, or they have chosen the worker. */
export type Veto = 'private' | 'chosen';

/** `api`, or the reason why the engine in the worker is computing. */
export type Origin = 'api' | 'revisit' | Veto | Trouble;

/** Asks the API where it may, and the engine for any frame that the API cannot give now. */
export class SourceChooser implements FrameSource {
  /** The engine alone, for generations that have been on show. A snapshot is seldom far from one. */
  readonly revisiting: FrameSource = { frameAt: (request) => this.track(request, this.fromEngine(request, 'revisit')) };
  private readonly api: ApiSource;
  private readonly engine: FrameSource;
  private readonly vetoOn: (start: World) => Veto | null;
  /** Who is working on a frame just now. */
  private underway: { readonly request: FrameRequest; readonly origin: Origin } | null = null;
  /** Why the API did not give the latest frame that it was asked for. */
  private setback: { readonly start: World; readonly trouble: Trouble } | null = null;

  constructor(api: ApiSource, engine: FrameSource, vetoOn: (start: World) => Veto | null) {
    this.api = api;
    this.engine = engine;
    this.vetoOn = vetoOn;
  }

  /** Where the frame that is being made comes from, or else where those after a start do. */
  originFor(start: World): Origin {
    return this.underway?.origin ?? this.nextOriginFor(start);
  }

  /** Where the next frame after a start is expected from. */
  nextOriginFor(start: World): Origin {
    const setback = this.setback?.start === start ? this.setback.trouble : null;
    return this.vetoOn(start) ?? this.api.obstacleTo(start) ?? setback ?? 'api';
  }

  frameAt(request: FrameRequest): Promise<World> {
    // The API runs only forwards from a start.
    if (goesBack(request) || request.generation < request.start.generation) return this.revisiting.frameAt(request);
    return this.track(request, this.fromEither(request));
  }

  private async fromEither(request: FrameRequest): Promise<World> {
    const { start, from, step } = request;
    // A far jump takes many requests, and the user may change their mind between any two.
    for (let reached = from.generation; ; ) {
      const veto = this.vetoOn(start);
      if (veto !== null) return this.fromEngine(request, veto);
      // After a fault, playback does not wait for the API, and so is not the API's until its frames are here.
      this.underway = { request, origin: step === undefined ? 'api' : this.nextOriginFor(start) };
      if (step === undefined) request.onProgress(reached);
      try {
        const answer = await this.api.ask(request);
        this.setback = null;
        if (typeof answer !== 'bigint') return answer;
        reached = answer;
      } catch (error) {
        if (!(error instanceof ApiUnavailable)) throw error;
        this.setback = { start, trouble: error.trouble };
        return this.fromEngine(request, error.trouble);
      }
    }
  }

  private fromEngine(request: FrameRequest, origin: Origin): Promise<World> {
    request.signal.throwIfAborted();
    this.underway = { request, origin };
    return this.engine.frameAt(request);
  }

  private track(request: FrameRequest, frame: Promise<World>): Promise<World> {
    return frame.finally(() => {
      if (this.underway?.request === request) this.underway = null;
    });
  }
}
