import { computed, effect } from '@preact/signals';
import { render } from 'preact';
import { toInteger } from '../../shared/requests/integer.ts';
import { Player } from '../player/player.ts';
import type { LifePlayerElement } from './api.ts';
import { fetchPattern } from './fetch-pattern.ts';
import { patternIn } from './text.ts';
import { Viewer } from './viewer.ts';
import { ViewerBox } from './viewer-box.tsx';
import type { SharedConnection, Workers } from './workers.ts';

/** A change to one of these opens the pattern anew. The others apply to the board as it is. */
const OPENING = ['seed', 'src', 'rule', 'pick', 'generations'];
const SHOWING = ['window', 'fps', 'step', 'autoplay', 'follow', 'theme', 'controls'];
const SIZING = ['width', 'height'];

const LONGEST_SMALL_SEED = 32_000;
const USUAL_SIZE = { width: 600, height: 400 };
/** The attributes that are also properties, as a video's `src` is. */
const REFLECTED = ['seed', 'src', 'rule'];

/** A promise that nobody has to look at: its rejection is also an event, so it is never reported as unhandled. */
class Readiness {
  readonly promise: Promise<void>;
  isSettled: boolean = false;
  private resolve: (outcome?: Promise<void>) => void = () => {};

  constructor() {
    this.promise = new Promise((resolve) => {
      this.resolve = resolve;
    });
    this.promise.catch(() => {});
  }

  settle(error?: Error): void {
    if (!this.isSettled) this.resolve(error && Promise.reject(error));
    this.isSettled = true;
  }
}

/**
 * Plays a pattern of the Game of Life, or of another rule. The pattern is its `src`, its `seed`, or the text inside it.
 *
 * @tag life-player
 * @attr {string} seed - A catalogue name, an apgcode, a soup's number, or a pattern's text
 * @attr {string} src - The address of a pattern file
 * @attr {string} rule - A rule in place of the pattern's own
 * @attr {number} pick - Which of several patterns in the text to play, counted from 1
 * @attr {string} generations - How far to run the pattern before showing it
 * @attr {string} window - The cells to look at, as `x,y,width,height`
 * @attr {number} fps - Frames a second
 * @attr {string} step - Generations a frame
 * @attr {boolean} autoplay - Plays by itself, unless the viewer prefers reduced motion
 * @attr {boolean} follow - Keeps the whole pattern in view
 * @attr {string} theme - `auto`, `light`, `dark`, or the name of a palette
 * @attr {"none"} controls - Hides the controls
 * @attr {number} width - In CSS pixels
 * @attr {number} height - In CSS pixels
 * @fires {Event} frame - Another generation or pattern is on the board
 * @fires {ErrorEvent} error - The pattern could not be opened, or could not be run further
 * @cssprop --life-background - The colour of the board
 * @cssprop --life-cell - The colour of live cells
 * @cssprop --life-grid - The colour of the grid's lines
 * @cssprop --life-accent - The colour of the Play button
 */
export class LifePlayer extends HTMLElement implements LifePlayerElement {
  static readonly observedAttributes: readonly string[] = [...OPENING, ...SHOWING, ...SIZING];
  /** @internal What all players share. The script's entry sets it before it defines the element. */
  static shared: { readonly workers: Workers; readonly styles: CSSStyleSheet };

  /** @internal The size that the markup of another player gave its place. A script's size outranks it. */
  usualSize: typeof USUAL_SIZE | undefined;

  readonly #root: ShadowRoot = this.attachShadow({ mode: 'open' });
  /** The size that it has unless the page's CSS gives another. */
  readonly #size: CSSStyleSheet = new CSSStyleSheet();
  #viewer: Viewer | null = null;
  #readiness: Readiness = new Readiness();
  /** Whether the pattern has yet to be opened as the attributes and the text now give it. */
  #isStale: boolean = true;
  #isUpdateDue: boolean = false;
  /** What `play` or `pause` asked for before the pattern was open. */
  #wantsPlaying: boolean | undefined;
  readonly #textWatcher: MutationObserver = new MutationObserver(() => this.#noteNewText());

  constructor() {
    super();
    this.#root.adoptedStyleSheets.push(LifePlayer.shared.styles, this.#size);
    this.#textWatcher.observe(this, { childList: true, characterData: true, subtree: true });
  }

  get seed(): string {
    return this.getAttribute('seed') ?? '';
  }

  set seed(seed: string) {
    this.setAttribute('seed', seed ?? '');
  }

  get src(): string {
    return this.getAttribute('src') ?? '';
  }

  set src(src: string) {
    this.setAttribute('src', src ?? '');
  }

  get rule(): string {
    return this.getAttribute('rule') ?? '';
  }

  set rule(rule: string) {
    this.setAttribute('rule', rule ?? '');
  }

  /** Resolves when the pattern is on the board, and rejects on bad input. Another pattern gets a new promise. */
  get ready(): Promise<void> {
    if (this.#textWatcher.takeRecords().length > 0) this.#noteNewText();
    return this.#readiness.promise;
  }

  /** The generation on show. */
  get generation(): bigint {
    return this.#viewer?.player.status.peek().generation ?? 0n;
  }

  /** The number of live cells on the board. */
  get population(): bigint {
    return this.#viewer?.player.status.peek().population ?? 0n;
  }

  get paused(): boolean {
    return !(this.#wantsPlaying ?? this.#viewer?.player.clock.running.peek());
  }

  /** What the reader had to guess or leave out. */
  get warnings(): readonly string[] {
    return this.#viewer?.warnings.peek() ?? [];
  }

  play(): void {
    this.#setPlaying(true);
  }

  pause(): void {
    this.#setPlaying(false);
  }

  /** Pauses and goes to a generation. Gives false if something else took over first. */
  async goTo(generation: bigint | number | string): Promise<boolean> {
    const target = toInteger(generation);
    await this.ready;
    return this.#viewer?.goTo(target) ?? false;
  }

  /** @internal */
  connectedCallback(): void {
    void LifePlayer.shared.workers.prepare();
    // A property that was set before the script had loaded would hide the element's own.
    for (const name of REFLECTED.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#updateSoon();
  }

  /** @internal An element that is being moved is back before the timer fires. */
  disconnectedCallback(): void {
    setTimeout(() => {
      if (this.isConnected) return;
      this.#markStale();
      this.#close();
    });
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (SIZING.includes(name)) this.#resize();
    else if (OPENING.includes(name) || !this.#viewer?.isOpen.peek()) this.#markStale();
    else this.#updateSoon();
  }

  #setPlaying(plays: boolean): void {
    const clock = this.#isStale || !this.#viewer?.isOpen.peek() ? undefined : this.#viewer.player.clock;
    this.#wantsPlaying = this.#readiness.isSettled ? undefined : plays;
    if (plays) clock?.play();
    else void clock?.pause();
  }

  #noteNewText(): void {
    if (!this.src && !this.seed) this.#markStale();
  }

  #markStale(): void {
    this.#isStale = true;
    if (this.#readiness.isSettled) this.#readiness = new Readiness();
    this.#updateSoon();
  }

  /** Several changes in a row count as one. */
  #updateSoon(): void {
    if (this.#isUpdateDue) return;
    this.#isUpdateDue = true;
    const update = (): void => {
      this.#isUpdateDue = false;
      if (!this.isConnected) return;
      if (this.#isStale) this.#open();
      else if (this.#viewer?.isOpen.peek()) this.#viewer.change(this.#query()).catch(() => this.#markStale());
    };
    // While the page is being parsed, the text inside may be cut short.
    const isWhole = document.readyState !== 'loading' || this.src || this.seed;
    if (isWhole) queueMicrotask(update);
    else document.addEventListener('readystatechange', update, { once: true });
  }

  #query(): URLSearchParams {
    const names = [...OPENING, ...SHOWING].filter((name) => this.hasAttribute(name));
    return new URLSearchParams(names.map((name) => [name, `${this.getAttribute(name)}`]));
  }

  #resize(): void {
    const script = this.#viewer?.script.peek();
    const [givenWidth, givenHeight] = SIZING.map((side) => Math.max(0, Number(this.getAttribute(side))) || undefined);
    // As with a video, a width alone keeps the shape.
    const scale = givenWidth && script?.width ? givenWidth / script.width : 1;
    const width = givenWidth ?? script?.width;
    const height = givenHeight ?? (script?.height && scale * script.height);
    const across = width ?? (this.usualSize ?? USUAL_SIZE).width;
    const down = height ?? this.usualSize?.height ?? (across * USUAL_SIZE.height) / USUAL_SIZE.width;
    this.#size.replaceSync(`:host { width: ${across}px; aspect-ratio: ${across / down} }`);
  }

  #close(): void {
    render(null, this.#root);
    this.#viewer?.player.destroy();
    this.#viewer = null;
  }

  /** Each pattern gets a player of its own, so nothing that was under way for the last can reach it. */
  #open(): void {
    this.#close();
    this.#textWatcher.takeRecords();
    this.#isStale = false;
    const connection = LifePlayer.shared.workers.connect();
    const viewer = new Viewer(new Player(connection), this.#query());
    this.#viewer = viewer;
    viewer.player.director.assumedWidth = this.usualSize?.width;
    render(
      <ViewerBox viewer={viewer} host={this}>
        <span>{viewer.title}</span>
      </ViewerBox>,
      this.#root,
    );
    this.#watch(viewer);
    const finish = (error?: Error): void => {
      if (this.#viewer !== viewer || this.#isStale) return;
      this.#readiness.settle(error);
      if (this.#wantsPlaying !== undefined) this.#setPlaying(this.#wantsPlaying);
      if (error) this.#report(error);
    };
    viewer.open(({ signal }) => this.#load(viewer, connection, signal)).then(() => finish(), finish);
  }

  async #load(viewer: Viewer, connection: SharedConnection, signal: AbortSignal): ReturnType<Viewer['loadSeed']> {
    const seed = this.src
      ? await fetchPattern(this.src, signal)
      : this.seed || patternIn(this.querySelector('pre, code, textarea') ?? this);
    if (seed === '') throw new Error('Give the player a seed, a src, or a pattern’s text.');
    signal.throwIfAborted();
    // A number is a soup, which may fill a large grid.
    const isLarge = seed.length > LONGEST_SMALL_SEED || (typeof seed === 'string' && /^\d+$/.test(seed));
    return Promise.race([viewer.loadSeed(seed), connection.join(isLarge ? 'large' : 'small')]);
  }

  #watch({ player, script, isOpen }: Viewer): void {
    const shown = computed(() => (isOpen.value ? player.status.value.generation : null));
    const fault = computed(() => player.notices.list.value.findLast(({ kind }) => kind === 'error'));
    // A listener may change the player, which it must not do in the middle of an update of signals.
    const stops = [
      script.subscribe(() => this.#resize()),
      shown.subscribe((now) => now !== null && queueMicrotask(() => this.dispatchEvent(new Event('frame')))),
      effect(() => {
        const notice = fault.value;
        if (notice) queueMicrotask(() => this.#report(new Error([notice.text, ...(notice.details ?? [])].join(' '))));
      }),
    ];
    for (const stop of stops) player.onDestroy(stop);
  }

  #report(error: Error): void {
    this.dispatchEvent(new ErrorEvent('error', { error, message: error.message }));
  }
}
