/** Putting something else on the board: a pattern, or whatever the page should open on. */

import { addressed } from '../addressed.ts';
import { openLink, reportLink } from '../player/links.ts';
import type { OpenOptions } from '../worker/opening.ts';
import type { HeldStamp } from '../worker/protocol.ts';
import { keyOfThisTab } from './address.ts';
import type { Editor } from './editor.ts';
import { focusBoard } from './focus.ts';
import { replaceBoard, uncoverBoard } from './replacing.ts';
import { obeyAutoplay } from './scripts.ts';

const WELCOME_PATTERN = 'gosper-glider-gun';
/** Zoom levels that leave room to see its gliders fly. */
const WELCOME_ZOOM_OUT_LEVELS = 0.6;

/** Has the worker `open` a pattern, and shows it with its warnings. Rejects, with the board as it was, if it is refused. */
export async function showOpened(editor: Editor, open: () => Promise<string[] | null>): Promise<boolean> {
  const { player } = editor;
  const isShown = await replaceBoard(editor, 'Opening the pattern', open, (warnings) => {
    player.view.fitPattern();
    if (warnings.length > 0)
      player.notices.notify({ kind: 'warning', text: 'Opened, with a warning.', details: warnings });
  });
  if (isShown) obeyAutoplay(editor);
  return isShown;
}

/** Opens a file's bytes, pattern text or a catalogue name. Of several patterns it opens the first, and offers them all. */
export async function openPattern(
  editor: Editor,
  seed: string | Uint8Array,
  options: OpenOptions = {},
  fileName?: string,
): Promise<boolean> {
  let isShown = false;
  try {
    isShown = await showOpened(editor, () => editor.player.worker.files.open(seed, { ...options, pick: 1 }));
    return isShown;
  } finally {
    await editor.choosing.offerOthers(isShown, fileName);
  }
}

export function chooseFile(): void {
  document.querySelector<HTMLInputElement>('input[type=file]')?.click();
}

/** Takes pattern text or a catalogue name in hand as a stamp. Rejects if it cannot be read. */
export async function holdStamp(editor: Editor, seed: string): Promise<void> {
  try {
    await takeStamp(editor, await editor.player.worker.holdStamp(seed));
  } finally {
    await editor.choosing.offerOthers(false);
  }
}

/** Readies the page for a stamp that the worker now holds. */
export async function takeStamp(editor: Editor, stamp: HeldStamp): Promise<void> {
  const { player, pointer, selection } = editor;
  selection.value = null;
  pointer.value ??= player.view.middleCell();
  // Enter and the arrows are for the stamp now, and not for the button that took it up.
  focusBoard();
  uncoverBoard(editor);
  await player.refresh();
  const [boardRule] = player.rule.value.split(':');
  const otherRule =
    stamp.rule === boardRule ? [] : [`It is for the rule ${stamp.rule}, and this board runs ${boardRule}.`];
  const details = [...stamp.warnings, ...otherRule];
  if (details.length > 0) player.notices.notify({ kind: 'warning', text: 'Ready to stamp, with a warning.', details });
  player.notices.announce('Stamp in hand. Click the board or press Enter to place it, and Escape to put it away.');
}

/** Plays from the first moment, so that an early Pause is obeyed. Playback waits for the task. */
async function welcome({ player, preferences }: Editor): Promise<void> {
  if (!preferences.reducedMotion.value) player.clock.play();
  await player.clock.runOnBoard({ label: 'Loading' }, async () => {
    if ((await player.worker.files.open(WELCOME_PATTERN)) === null) return;
    await player.refresh();
    player.view.fitPattern();
    if (!preferences.compact.value) player.view.zoomOut(WELCOME_ZOOM_OUT_LEVELS);
  });
}

async function openOwnBoard(editor: Editor): Promise<void> {
  const { saves } = editor;
  const save = saves.tab.first(keyOfThisTab());
  if (save === undefined || !(await saves.open(save.key))) await welcome(editor);
}

/** A link that fails leaves the user's own board in its place. */
async function openLinkOrOwnBoard(editor: Editor, link: string | URLSearchParams): Promise<void> {
  const { address, player, saves } = editor;
  const fault = await (typeof link === 'string' ? openLink(player, link) : address.keep(() => openLink(player, link)));
  if (fault === undefined) {
    obeyAutoplay(editor);
    return saves.save();
  }
  await address.keep(async () => player.status.value.revision === 0 && openOwnBoard(editor));
  reportLink(player, link, fault, () => player.clock.halt().then(() => openLinkOrOwnBoard(editor, link)));
}

/** Opens the link or the seed in the address, or else the saved board, or else a pattern that is already running. */
export async function openFirstBoard(editor: Editor): Promise<void> {
  const { player, saves } = editor;
  const link = addressed();
  await (link === undefined ? openOwnBoard(editor) : openLinkOrOwnBoard(editor, link));
  if (saves.store.countUnreadable() > 0) {
    const details = ['It is damaged, or from a later version of this page. It has been left as it is.'];
    player.notices.notify({ kind: 'warning', text: 'A saved board could not be read.', details });
  }
}
