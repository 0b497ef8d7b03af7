/** Choosing among the patterns of a text or a zip file. The worker keeps them. */

import { type Signal, signal } from '@preact/signals';
import { counted } from '../player/numbers.ts';
import type { Editor } from './editor.ts';
import { showOpened, takeStamp } from './opening.ts';

export interface Offer {
  /** The name of the file, unless it was pasted. */
  readonly fileName?: string;
  readonly count: number;
}

export const describeOffer = ({ fileName = 'The pasted text', count }: Offer): string =>
  `${fileName} holds ${counted(BigInt(count), 'pattern')}.`;

export class Choosing {
  readonly offer: Signal<Offer | null> = signal(null);
  /** What the list was searched for, which stays while its panel is closed. */
  readonly query: Signal<string> = signal('');
  /** Which of them was opened last, and as which document. */
  readonly opened: Signal<{ readonly pick: number; readonly document: string } | null> = signal(null);
  private readonly editor: Editor;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  /** Offers the patterns of the seed that was just read, if it has several. `isOnBoard` says that the first was opened. */
  async offerOthers(isOnBoard: boolean, fileName?: string): Promise<void> {
    const count = await this.editor.player.worker.files.choices.takeCount();
    if (count === 0) return;
    this.offer.value = { fileName, count };
    this.query.value = '';
    this.opened.value = null;
    if (!isOnBoard) return this.remind('warning');
    this.markOpened(1);
    this.show();
    const { player, preferences } = this.editor;
    if (preferences.compact.value || player.status.value.hasScript) return;
    // The room that the panel leaves is measured in the next frame.
    requestAnimationFrame(() => requestAnimationFrame(() => player.view.fitPattern()));
  }

  show(): void {
    this.editor.panel.value = 'choices';
  }

  async open(pick: number): Promise<void> {
    const { editor } = this;
    if (!(await showOpened(editor, () => editor.player.worker.files.choices.open(pick, `Pattern ${pick}`)))) return;
    this.markOpened(pick);
    // On a small screen the list has given way to the board.
    if (editor.panel.value === null) this.remind('info');
  }

  async stamp(pick: number): Promise<void> {
    await takeStamp(this.editor, await this.editor.player.worker.holdChoice(pick));
  }

  private markOpened(pick: number): void {
    this.opened.value = { pick, document: this.editor.player.status.value.document };
  }

  private remind(kind: 'info' | 'warning'): void {
    const actions = [{ label: 'Choose another', run: () => this.show() }];
    this.editor.player.notices.notify({ kind, text: describeOffer(this.offer.value as Offer), actions });
  }
}
