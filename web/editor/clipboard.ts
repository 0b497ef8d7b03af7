/** The system clipboard carries pattern text, so patterns go to and from Golly and the forums. */
import type { Editor } from './editor.ts';
import { kindOf, openText } from './files.ts';
import { holdStamp, openPattern } from './opening.ts';

const PASTE_FAILED = 'That could not be pasted. The board is unchanged.';

/**
 * False when the browser refuses, as it does without HTTPS. Safari allows a write only within the user's click or key,
 * so call this before any `await`, with the text that is still to come.
 */
export async function writeClipboard(text: Promise<string>): Promise<boolean> {
  const blob = text.then((content) => new Blob([content], { type: 'text/plain' }));
  // The caller reports a text that fails to come.
  blob.catch(() => {});
  try {
    // Firefox has `ClipboardItem` only from version 127, and is content with a recent click.
    if (typeof ClipboardItem === 'undefined') await navigator.clipboard.writeText(await text);
    else await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    return true;
  } catch {
    return false;
  }
}

export class PatternClipboard {
  private readonly editor: Editor;
  /** What this page last copied. It stands in for the clipboard where the browser withholds that. */
  private copied: string | null = null;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  /** Copies the selection, or else the whole board. True when it is on the system's clipboard. */
  async copy(ifBlocked: string = ''): Promise<boolean> {
    const { edits, player, selection } = this.editor;
    const coming = edits.pending().then(() => player.worker.files.copy(selection.value));
    const written = writeClipboard(coming);
    const text = await player.notices.attempt('That could not be copied.', () => coming);
    if (text === undefined) return false;
    this.copied = text;
    const what = `Copied the ${selection.value ? 'selection' : 'whole pattern'}`;
    const isShared = await written;
    if (isShared)
      player.notices.notify({ kind: 'info', text: `${what} as ${text.startsWith('[M2]') ? 'macrocell' : 'RLE'}.` });
    else
      player.notices.notify({
        kind: 'warning',
        text: `${what} for this page only: the clipboard is blocked.${ifBlocked}`,
      });
    return isShared;
  }

  /** Erases only what the clipboard has taken. Time stands still meanwhile, so that those are the same cells. */
  async cut(): Promise<void> {
    const { edits, player, selection } = this.editor;
    player.clock.holding.value = true;
    void player.worker.session.stop();
    const copying = this.copy(' Nothing was cut.');
    await edits.run(async () => {
      const selected = selection.value;
      const isCopied = await copying;
      const erased = isCopied && selected && player.worker.editor.erase(selected);
      player.clock.holding.value = false;
      return erased;
    });
  }

  /** A paste joins the user's own work as a stamp, and otherwise takes the board. Either way the other is one click off. */
  async pasteText(text: string): Promise<void> {
    const { player, saves } = this.editor;
    const { isUsersWork, bounds } = player.status.value;
    const asStamp = (): Promise<unknown> =>
      player.notices.attempt(PASTE_FAILED, () => holdStamp(this.editor, text).then(() => true));
    const asBoard = (): Promise<unknown> =>
      player.notices.attempt(PASTE_FAILED, () => openPattern(this.editor, text, { needsCells: true }));
    if ((await kindOf(this.editor, text)) !== 'pattern') {
      await player.notices.attempt(PASTE_FAILED, () => openText(this.editor, text));
    } else if (text.replaceAll('\r', '') === this.copied) {
      await asStamp();
    } else if (isUsersWork && bounds !== null) {
      const actions = [{ label: 'Open it instead', run: asBoard }];
      if (await asStamp())
        player.notices.notify({ kind: 'info', text: 'Click the board to place the pasted pattern.', actions });
    } else {
      await saves.save();
      const before = saves.currentKey.value;
      if (!(await asBoard())) return;
      await saves.save();
      const actions = [{ label: 'Stamp it instead', run: async () => (await saves.open(before)) && asStamp() }];
      player.notices.notify({
        kind: 'info',
        text: 'Opened the pasted pattern.',
        actions,
        revision: player.status.value.revision,
      });
    }
  }

  /** For the button. The keys raise a paste event, which needs no permission. */
  async paste(): Promise<void> {
    const text = (await navigator.clipboard?.readText().catch(() => null)) ?? this.copied;
    if (text) await this.pasteText(text);
    else
      this.editor.player.notices.notify({
        kind: 'info',
        text: 'The clipboard is empty or blocked. Paste into the box under Files instead.',
      });
  }
}
