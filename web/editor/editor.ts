import { computed, effect, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import type { Rect } from '../../shared/pattern/rect.ts';
import type { Point } from '../canvas/camera.ts';
import type { Player } from '../player/player.ts';
import { FORUM_PLAYER_WIDTH } from '../player/showing.ts';
import type { Search } from '../search/searching.ts';
import type { PasteMode } from '../worker/protocol.ts';
import { Address } from './address.ts';
import { Choosing } from './choosing.ts';
import { PatternClipboard } from './clipboard.ts';
import { type CommandGroups, type Commands, commandGroupsOf } from './commands.ts';
import { Edits } from './edits.ts';
import { Focus } from './focus.ts';
import { Highlights } from './highlight.ts';
import { JobThreads } from './jobs.ts';
import { KeyboardCursor } from './keyboard-cursor.ts';
import { Preferences } from './preferences.ts';
import { uncoverBoard } from './replacing.ts';
import { Saves } from './saves.ts';
import { Sharing } from './sharing.ts';
import { Tools } from './tools.ts';

export type ToolName = 'draw' | 'erase' | 'select' | 'pan';
export type PanelName = 'patterns' | 'rules' | 'analysis' | 'search' | 'files' | 'choices' | 'view' | 'share' | 'more';

/** What the page adds to its player: tools, documents and panels. Its parts reach each other through it. */
export class Editor {
  readonly player: Player;

  readonly tool: Signal<ToolName> = signal('draw');
  readonly toolBeforeLearning: Signal<ToolName> = signal('draw');
  readonly pickedState: Signal<number> = signal(1);
  /** The one that was picked, unless the rule on the board lacks it. */
  readonly pencilState: ReadonlySignal<number> = computed(() =>
    this.pickedState.value < this.player.status.value.states ? this.pickedState.value : 1,
  );
  readonly hasStamp: ReadonlySignal<boolean>;
  readonly pasteMode: Signal<PasteMode> = signal('or');
  readonly selection: Signal<Rect | null> = signal(null);
  /** The cell under the mouse, the last one touched, or the keyboard's cursor. */
  readonly pointer: Signal<Point | null> = signal(null);
  readonly usingKeyboard: Signal<boolean> = signal(false);
  readonly learn: Signal<boolean> = signal(false);
  /** Whether an oscillator that has been analysed is coloured by rotor and stator. */
  readonly byRole: Signal<boolean> = signal(false);

  readonly panel: Signal<PanelName | null> = signal(null);
  readonly helpOpen: Signal<boolean> = signal(false);
  /** True while soups are being searched. */
  readonly searching: Signal<boolean> = signal(false);
  /** It is made when its panel first opens, since only then is its code fetched. */
  search?: Search;

  readonly address: Address = new Address(this);
  readonly choosing: Choosing = new Choosing(this);
  readonly clipboard: PatternClipboard = new PatternClipboard(this);
  readonly cursor: KeyboardCursor = new KeyboardCursor(this);
  readonly edits: Edits = new Edits(this);
  readonly focus: Focus = new Focus();
  readonly highlights: Highlights = new Highlights(this);
  readonly jobs: JobThreads = new JobThreads(this);
  readonly sharing: Sharing = new Sharing(this);
  readonly tools: Tools = new Tools(this);
  readonly preferences: Preferences;
  readonly saves: Saves;
  readonly commandGroups: CommandGroups;
  readonly commands: Commands;

  constructor(player: Player) {
    this.player = player;
    this.hasStamp = player.field('hasStamp');
    this.preferences = new Preferences(player.lifetime);
    this.saves = new Saves(this);
    this.commandGroups = commandGroupsOf(this);
    this.commands = Object.assign({}, ...Object.values(this.commandGroups));
    this.directPlayer();
    player.openings.subscribe((count) => count > 0 && this.forgetBoard());
  }

  private directPlayer(): void {
    const { player, preferences } = this;
    player.director.assumedWidth = FORUM_PLAYER_WIDTH;
    const learn = computed(() => this.learn.value && !player.clock.running.value);
    effect(() => {
      const pointer = learn.value || this.hasStamp.value ? this.pointer.value : null;
      player.overlay.value = { byAge: preferences.byAge.value, learn: learn.value, pointer };
    });
    effect(() => {
      player.local.value = preferences.local.value;
    });
  }

  /** Drops what belonged to the board before the one that has just been opened. */
  private forgetBoard(): void {
    this.selection.value = null;
    uncoverBoard(this);
    void this.player.worker.editor.holdStamp(null);
  }
}
