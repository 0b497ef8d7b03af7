/** Lighting objects up on the board. Any panel may point at some for a moment, or choose some to stay lit. */

import { computed, type ReadonlySignal, type Signal, signal } from '@preact/signals';
import { enclose } from '../../shared/pattern/rect.ts';
import { fit } from '../canvas/camera.ts';
import { type Marks, marksOf, type Placed } from '../canvas/marks.ts';
import type { Editor } from './editor.ts';
import { uncoverBoard } from './replacing.ts';

export interface Highlight {
  /** Such as `4 × blinker`. */
  readonly label: string;
  readonly objects: readonly Placed[];
  /** The generation at which the objects have these positions. */
  readonly generation: bigint;
  /** The revision of the board that they are on. Any change to the board ends the highlight. */
  readonly revision: number;
}

export class Highlights {
  private readonly editor: Editor;
  private readonly pointed: Signal<Highlight | null> = signal(null);
  private readonly latestChosen: Signal<Highlight | null> = signal(null);

  readonly chosen: ReadonlySignal<Highlight | null> = computed(() => this.ifOnBoard(this.latestChosen));

  readonly marks: ReadonlySignal<Marks | null> = computed(() => {
    const highlight = this.ifOnBoard(this.pointed) ?? this.chosen.value;
    return highlight && this.marksNow(highlight);
  });

  constructor(editor: Editor) {
    this.editor = editor;
  }

  private ifOnBoard({ value }: Signal<Highlight | null>): Highlight | null {
    return value?.revision === this.editor.player.revision.value ? value : null;
  }

  private marksNow({ objects, generation }: Highlight): Marks {
    const { player } = this.editor;
    return marksOf(objects, player.status.value.generation - generation, player.status.value.topology);
  }

  /** Lights objects up while the pointer or the focus is on them, and moves nothing. Null ends that. */
  pointAt(highlight: Highlight | null): void {
    this.pointed.value = highlight;
  }

  /** Keeps objects lit, takes the board on to their generation if it is before that, and brings them into view. */
  async choose(highlight: Highlight): Promise<void> {
    const { player } = this.editor;
    this.latestChosen.value = highlight;
    uncoverBoard(this.editor);
    if (player.status.value.generation < highlight.generation && !(await player.clock.goTo(highlight.generation)))
      return;
    const { places } = this.marksNow(highlight);
    if (this.chosen.value !== highlight || places.length === 0) return;
    player.view.choose(fit(places.reduce(enclose), player.view.screen.value));
    player.notices.announce(`Lit up: ${highlight.label}.`);
  }

  drop(): void {
    this.latestChosen.value = this.pointed.value = null;
  }
}
