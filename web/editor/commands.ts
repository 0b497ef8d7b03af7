/** The one table behind every button, every shortcut and the help sheet. */

import { computed, type Signal } from '@preact/signals';
import {
  ChartLine,
  ChevronLeft,
  ChevronRight,
  ChevronsRight,
  CircleQuestionMark,
  ClipboardPaste,
  Compass,
  Copy,
  Cpu,
  Delete,
  Dices,
  Ellipsis,
  Eraser,
  Eye,
  FilePlus,
  FileUp,
  FlipHorizontal2,
  FlipVertical2,
  Focus,
  FolderOpen,
  GraduationCap,
  Grid3x3,
  Hand,
  House,
  type LucideIcon,
  Microscope,
  Minus,
  Palette,
  Pause,
  Pencil,
  Play,
  Plus,
  Rabbit,
  Redo2,
  Rewind,
  Rocket,
  RotateCcw,
  RotateCcwSquare,
  RotateCwSquare,
  Scan,
  Scissors,
  Shapes,
  Share2,
  SlidersHorizontal,
  SquareArrowRight,
  SquareDashed,
  StepBack,
  StepForward,
  Tags,
  Target,
  Telescope,
  Trash2,
  Turtle,
  Undo2,
  X,
} from 'lucide-preact';
import type { PasteMode } from '../worker/protocol.ts';
import type { Editor, PanelName, ToolName } from './editor.ts';
import { chooseFile } from './opening.ts';

export interface Command {
  readonly label: string;
  readonly icon: LucideIcon;
  /** A word that its button shows, where no icon would be understood. */
  readonly caption?: string;
  /** As `KeyboardEvent.key` has them, after `Mod+` for Ctrl or ⌘, and `Shift+` for a letter. Help shows the first. */
  readonly keys: readonly string[];
  run(): unknown;
  enabled?(): boolean;
  /** For a switch or one of a set of choices. */
  pressed?(): boolean;
  /** For a button that opens a panel. */
  expanded?(): boolean;
  /** For a button whose panel has work that goes on while it is closed. */
  working?(): boolean;
}

function command(
  label: string,
  icon: LucideIcon,
  keys: string[],
  run: () => unknown,
  more?: Partial<Command>,
): Command {
  return { label, icon, keys, run, ...more };
}

export function toggle(label: string, icon: LucideIcon, keys: string[], setting: Signal<boolean>): Command {
  const run = (): void => {
    setting.value = !setting.value;
  };
  return { label, icon, keys, run, pressed: () => setting.value };
}

function toolChoice(
  { edits, hasStamp, tool }: Editor,
  label: string,
  icon: LucideIcon,
  key: string,
  name: ToolName,
): Command {
  const run = (): unknown => {
    tool.value = name;
    if (name === 'draw' || name === 'erase') void edits.deselect();
    return hasStamp.value && edits.dropStamp();
  };
  return { label, icon, keys: [key], run, pressed: () => tool.value === name && !hasStamp.value };
}

function pasteChoice({ hasStamp, pasteMode }: Editor, caption: string, key: string, mode: PasteMode): Command {
  const run = (): void => {
    pasteMode.value = mode;
  };
  const choice = { caption, enabled: () => hasStamp.value, pressed: () => pasteMode.value === mode };
  return command(`Paste as ${caption}`, ClipboardPaste, [key], run, choice);
}

function panelChoice({ panel }: Editor, label: string, icon: LucideIcon, key: string, name: PanelName): Command {
  const run = (): void => {
    panel.value = panel.value === name ? null : name;
  };
  return { label, icon, keys: [key], run, expanded: () => panel.value === name };
}

/** Each press of Escape ends one thing: a task, the stamp, the selection, the highlight, and last the panel. */
function escapeOne(editor: Editor): unknown {
  const { edits, hasStamp, highlights, panel, player, selection } = editor;
  const task = player.tasks.shown.value.at(-1) ?? (player.clock.playing.value ? undefined : player.tasks.of('board'));
  if (task) return task.cancel();
  if (hasStamp.value) return edits.dropStamp();
  if (selection.value) return edits.deselect();
  if (highlights.chosen.value) return highlights.drop();
  panel.value = null;
  return undefined;
}

/** The pencil would change the cell that a click asks about, so the hand takes its place. */
function toggleLearning(editor: Editor): void {
  const { edits, hasStamp, learn, player, tool, toolBeforeLearning } = editor;
  learn.value = !learn.value;
  if (!learn.value) {
    if (tool.value === 'pan') tool.value = toolBeforeLearning.value;
    return;
  }
  toolBeforeLearning.value = tool.value;
  tool.value = 'pan';
  if (hasStamp.value) void edits.dropStamp();
  if (player.clock.running.value) void player.clock.pause();
}

function focusGoTo(): void {
  const field = document.querySelector<HTMLInputElement>('#go-to');
  field?.focus();
  field?.select();
}

function toggleAutoFit({ player }: Editor): void {
  player.view.isDirected.value = false;
  player.view.autoFit.value = !player.view.autoFit.value;
  if (player.view.autoFit.value) player.view.findPattern();
}

/** Where a script has set the grid lines, the switch holds only for this board. */
function gridSwitch({ player: { director }, preferences }: Editor): Command {
  const scripted = computed(() => director.staging.value?.gridLines);
  const pressed = (): boolean => scripted.value ?? preferences.gridLines.value;
  const run = (): void => {
    (scripted.value === undefined ? preferences : director).gridLines.value = !pressed();
  };
  return command('Grid lines', Grid3x3, ['g'], run, { pressed });
}

export function commandGroupsOf(editor: Editor) {
  const { clipboard, edits, helpOpen, learn, panel, player, preferences, saves, searching, selection, sharing } =
    editor;
  const hasSelection: Partial<Command> = { enabled: () => selection.value !== null };
  const hasPast: Partial<Command> = { enabled: () => player.clock.hasPast };
  const playsBackwards = (): boolean => player.clock.running.value && player.clock.isBackwards.value;
  const hasPoints: Partial<Command> = { enabled: () => Boolean(player.director.script.value?.pointsOfInterest.length) };

  // biome-ignore format: a table reads best with one row a line
  return {
    Play: {
      play: command('Play', Play, [' '], () => player.clock.play(), { enabled: () => !player.clock.running.value }),
      pause: command('Pause', Pause, [' '], () => player.clock.pause(), { enabled: () => player.clock.playing.value }),
      step: command('Step', StepForward, ['.'], () => player.clock.stepForward()),
      back: command('Back', StepBack, [','], () => player.clock.stepBack(), hasPast),
      rewind: command('Play backwards', Rewind, ['<'], () => player.clock.toggleBackwards(), { ...hasPast, pressed: playsBackwards }),
      leap: command('Advance one frame', ChevronsRight, ['>'], () => player.clock.stepForward(player.clock.speed.value.step)),
      reset: command('Reset', RotateCcw, ['0', 'Home'], () => player.clock.reset()),
      slower: command('Slower', Turtle, ['['], () => player.clock.changeSpeed(-1)),
      faster: command('Faster', Rabbit, [']'], () => player.clock.changeSpeed(1)),
      doubling: toggle('Keep doubling', Rocket, ['*'], player.clock.doubling),
      goTo: command('Go to generation', Target, ['j'], focusGoTo),
    },
    Draw: {
      draw: toolChoice(editor, 'Draw', Pencil, 'd', 'draw'),
      erase: toolChoice(editor, 'Erase', Eraser, 'e', 'erase'),
      select: toolChoice(editor, 'Select', SquareDashed, 's', 'select'),
      pan: toolChoice(editor, 'Pan', Hand, 'h', 'pan'),
      new: command('New', FilePlus, ['Shift+n'], () => saves.newDrawing()),
      random: command('Random fill', Dices, ['n'], () => edits.fillAtRandom()),
      clear: command('Clear', Trash2, ['Shift+Delete', 'Shift+Backspace'], () => edits.clearBoard()),
      undo: command('Undo', Undo2, ['Mod+z'], () => edits.undo(), { enabled: () => player.status.value.canUndo }),
      redo: command('Redo', Redo2, ['Mod+Shift+z', 'Mod+y'], () => edits.redo(), { enabled: () => player.status.value.canRedo }),
    },
    Selection: {
      selectAll: command('Select all', SquareDashed, ['Mod+a'], () => edits.selectAll()),
      cut: command('Cut', Scissors, ['Mod+x'], () => clipboard.cut(), hasSelection),
      copy: command('Copy', Copy, ['Mod+c'], () => clipboard.copy()),
      paste: command('Paste', ClipboardPaste, ['Mod+v'], () => clipboard.paste()),
      pasteOr: pasteChoice(editor, 'OR', '1', 'or'),
      pasteXor: pasteChoice(editor, 'XOR', '2', 'xor'),
      pasteCopy: pasteChoice(editor, 'Copy', '3', 'copy'),
      advance: command('Advance the selection', SquareArrowRight, ['i'], () => edits.advanceSelection(), hasSelection),
      delete: command('Delete', Delete, ['Delete', 'Backspace'], () => edits.eraseSelection(), hasSelection),
      rotate: command('Rotate clockwise', RotateCwSquare, ['r'], () => edits.reorient('clockwise', 'Rotated.')),
      rotateBack: command('Rotate anticlockwise', RotateCcwSquare, ['Shift+r'], () => edits.reorient('anticlockwise', 'Rotated.')),
      flipX: command('Flip horizontally', FlipVertical2, ['x'], () => edits.reorient('flipX', 'Flipped.')),
      flipY: command('Flip vertically', FlipHorizontal2, ['y'], () => edits.reorient('flipY', 'Flipped.')),
      escape: command('Done', X, ['Escape'], () => escapeOne(editor)),
    },
    View: {
      zoomIn: command('Zoom in', Plus, ['+', '='], () => player.zoom.by(1)),
      zoomOut: command('Zoom out', Minus, ['-', '_'], () => player.zoom.by(-1)),
      fit: command('Fit', Scan, ['f'], () => player.view.fitPattern()),
      start: command('Where it started', House, ['b'], () => player.view.showStart()),
      autoFit: command('Auto-fit', Focus, ['Shift+f'], () => toggleAutoFit(editor), { pressed: () => player.view.autoFit.value }),
      grid: gridSwitch(editor),
      labels: toggle('Labels', Tags, ['t'], player.director.showsAnnotations),
      upright: command('Turn upright', Compass, ['Shift+u'], () => player.view.turnUpright(), { enabled: () => player.view.isTurned.value }),
      nextPoint: command('Next point of interest', ChevronRight, ['PageDown'], () => player.director.visitNext(1), hasPoints),
      previousPoint: command('Previous point of interest', ChevronLeft, ['PageUp'], () => player.director.visitNext(-1), hasPoints),
      age: toggle('Colour by age', Palette, ['c'], preferences.byAge),
      graph: toggle('Graph', ChartLine, ['Shift+g'], preferences.showGraph),
      learn: command('Learn', GraduationCap, ['l'], () => toggleLearning(editor), { pressed: () => learn.value }),
      local: toggle('Compute in this browser', Cpu, ['w'], preferences.local),
    },
    Panels: {
      patterns: panelChoice(editor, 'Patterns', Shapes, 'p', 'patterns'),
      rules: panelChoice(editor, 'Rules', SlidersHorizontal, 'u', 'rules'),
      analysis: panelChoice(editor, 'Analyze', Microscope, 'a', 'analysis'),
      search: { ...panelChoice(editor, 'Search', Telescope, 'q', 'search'), working: () => searching.value },
      files: panelChoice(editor, 'Files', FolderOpen, 'o', 'files'),
      view: panelChoice(editor, 'View', Eye, 'v', 'view'),
      open: command('Open a file', FileUp, ['Mod+o'], chooseFile),
      share: command('Share', Share2, ['Shift+s'], () => sharing.share(), { expanded: () => panel.value === 'share' }),
      more: { ...panelChoice(editor, 'More', Ellipsis, 'm', 'more'), enabled: () => preferences.compact.value, working: () => searching.value },
      help: { ...toggle('Help', CircleQuestionMark, ['?'], helpOpen), pressed: undefined },
    },
  } as const satisfies Record<string, Record<string, Command>>;
}

export type CommandGroups = ReturnType<typeof commandGroupsOf>;
type CommandName = { [Group in keyof CommandGroups]: keyof CommandGroups[Group] }[keyof CommandGroups];
export type Commands = Readonly<Record<CommandName, Command>>;
