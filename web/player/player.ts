import { batch, computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { ProxyMarked, Remote } from 'comlink';
import { INFINITE_PLANE } from '../../shared/rules/topology.ts';
import { HOME, isSameCamera } from '../canvas/camera.ts';
import { unlessAborted } from '../playback/delay.ts';
import type { BoardWorker } from '../worker/board-worker.ts';
import type { Frame, Look, Status } from '../worker/protocol.ts';
import { Clock } from './clock.ts';
import { coalesced } from './coalesced.ts';
import { Director } from './director.ts';
import { Notices } from './notices.ts';
import { Tasks } from './tasks.ts';
import { View } from './view.ts';
import { Zoom } from './zoom.ts';

type Part = 'session' | 'editor' | 'files' | 'links';
/** Comlink can call through nested properties, and `ProxyMarked` tells its types so. */
export type ServedBoard = Omit<BoardWorker, Part> & { readonly [Name in Part]: BoardWorker[Name] & ProxyMarked };

/** The way to one board in a worker. Only whoever made it knows whether that worker has other boards. */
export interface Connection {
  readonly served: Remote<ServedBoard>;
  close(): void;
}

/** What the worker is to draw besides the cells' states. */
export type Overlay = Pick<Look, 'byAge' | 'learn' | 'pointer'>;

const BLANK: Status = {
  document: '',
  title: '',
  isUsersWork: false,
  rule: 'B3/S23',
  states: 2,
  lattice: 'square',
  topology: INFINITE_PLANE,
  generation: 0n,
  population: 0n,
  bounds: null,
  startBounds: null,
  laterEdits: [],
  first: 0n,
  isReversible: false,
  furthest: 0n,
  revision: 0,
  canUndo: false,
  canRedo: false,
  hasStamp: false,
  hasScript: false,
  origin: 'api',
};

const differOnlyInCamera = (a: Look, b: Look): boolean =>
  (Object.keys(a) as (keyof Look)[]).every((name) => name === 'camera' || a[name] === b[name]);

/** A board with its clock, view and tasks. Players share no state, and theirs is small: the cells live in the worker. */
export class Player {
  readonly worker: Remote<ServedBoard>;
  readonly frame: Signal<Frame> = signal({ status: BLANK, camera: HOME, layers: [], lesson: null });
  readonly status: ReadonlySignal<Status> = computed(() => this.frame.value.status);
  readonly rule: ReadonlySignal<string> = this.field('rule');
  readonly revision: ReadonlySignal<number> = this.field('revision');
  readonly origin: ReadonlySignal<Status['origin']> = this.field('origin');
  readonly title: ReadonlySignal<string> = this.field('title');
  /** Counts the boards that have been opened. */
  readonly openings: Signal<number> = signal(0);
  /** True while the board is on its way to the generation that a link names. */
  isArriving: boolean = false;

  /** A player that nobody can see asks for no frames, and paints none. */
  readonly hidden: Signal<boolean> = signal(false);
  /** Whether the engine in the worker has been chosen over the API. */
  readonly local: Signal<boolean> = signal(false);
  readonly overlay: Signal<Overlay> = signal({ byAge: false, learn: false, pointer: null });

  private readonly destruction: AbortController = new AbortController();
  /** Aborted by `destroy`. Every listener, timer and observer that serves this player ends with it. */
  readonly lifetime: AbortSignal = this.destruction.signal;

  readonly notices: Notices = new Notices(this);
  readonly tasks: Tasks = new Tasks(this.lifetime);
  readonly view: View = new View(this);
  readonly zoom: Zoom = new Zoom(this);
  readonly clock: Clock;
  readonly director: Director;

  readonly look: ReadonlySignal<Look> = computed(() => {
    const { view, clock } = this;
    const autoFit = view.autoFit.value && clock.running.value && !clock.holding.value;
    return { camera: view.camera.value, screen: view.screen.value, autoFit, ...this.overlay.value };
  });

  /** Resolves when the player shows the board as it is now, or is destroyed. */
  readonly refresh: () => Promise<void> = coalesced(() =>
    this.notices.attempt('The board could not be drawn.', async () => {
      this.lifetime.throwIfAborted();
      const asked = this.look.peek();
      this.show(await unlessAborted(this.worker.frame(asked), this.lifetime), asked);
    }),
  );

  constructor(connection: Connection) {
    this.worker = connection.served;
    this.clock = new Clock(this);
    this.director = new Director(this);
    const refreshIfSeen = (): unknown => this.hidden.peek() || this.refresh();
    this.onDestroy(
      effect(() => {
        void this.worker
          .configure({ hidden: this.hidden.value, local: this.local.value || this.director.sparesApi.value })
          .then(refreshIfSeen);
      }),
    );
    let before = this.look.peek();
    this.onDestroy(
      this.look.subscribe((look) => {
        // A script moves the camera with every frame, and a second frame each time would double the work.
        if (!(look.camera.isExact && differOnlyInCamera(before, look) && this.view.hasAllCells())) refreshIfSeen();
        before = look;
      }),
    );
    this.onDestroy(() => connection.close());
  }

  /** One field of the status, so that what shows it is not redrawn on every frame. */
  field<Name extends keyof Status>(name: Name): ReadonlySignal<Status[Name]> {
    return computed(() => this.status.value[name]);
  }

  /** Takes a frame from the worker. Its camera counts only if the user has not moved the view since it was asked for. */
  show(answer: Frame, asked: Look): void {
    const { camera, screen } = this.view;
    const wasMoved = !isSameCamera(answer.camera, asked.camera);
    batch(() => {
      this.frame.value = answer;
      const { lattice } = answer.status;
      if (lattice !== (screen.value.lattice ?? 'square')) screen.value = { ...screen.value, lattice };
      if (wasMoved && camera.value === asked.camera) camera.value = answer.camera;
    });
    if (camera.value.isExact && !isSameCamera(answer.camera, camera.value) && !this.view.hasAllCells())
      void this.refresh();
  }

  /** Drops what belonged to the board before, and shows the one that the worker has just opened. */
  async showOpened(): Promise<void> {
    this.view.autoFit.value = false;
    this.notices.list.value = [];
    this.director.drop();
    this.openings.value++;
    await this.refresh();
  }

  onDestroy(stop: () => void): void {
    this.lifetime.addEventListener('abort', stop, { once: true });
  }

  /** Cancels its tasks, ends its listeners and timers, and closes its connection. */
  destroy(): void {
    void this.clock.halt();
    this.destruction.abort();
  }
}
