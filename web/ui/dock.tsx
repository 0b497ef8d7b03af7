import { useComputed, useSignal } from '@preact/signals';
import { ArrowRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { parseInteger } from '../../shared/requests/integer.ts';
import type { Editor } from '../editor/editor.ts';
import { leaveField } from '../editor/focus.ts';
import { describeSpeed, levelOf, SLIDER_LEVELS, speedAt } from '../playback/speed.ts';
import { readable } from '../player/numbers.ts';
import { CommandButton } from './button.tsx';
import { useEditor, usePlayer } from './context.ts';
import { Counters } from './counters.tsx';
import { FieldError, faultOf, useSubmission, VERBATIM } from './field.tsx';
import { generationAt, notchAt, notchesOf } from './notches.ts';
import { PlayButton } from './play-button.tsx';

interface Track {
  readonly notches: number;
  readonly notch: number;
  readonly text: string;
}

/** While playback reaches new generations the thumb stays at the end, so there is nothing to render on each frame. */
const AT_THE_FRONT: Track = { notches: 1000, notch: 1000, text: 'The newest' };

function trackAt({ player }: Editor, generation: bigint): Track {
  const ends = player.status.value;
  const { first, furthest } = ends;
  if (player.clock.running.value && generation === furthest && furthest > first) return AT_THE_FRONT;
  return {
    notches: notchesOf(ends),
    notch: notchAt(generation, ends),
    text: `${readable(generation)} of ${readable(furthest)}`,
  };
}

/** Where on the timeline the drawing has later edits. */
function EditMarks(): JSX.Element {
  const player = usePlayer();
  const percents = useComputed(() => {
    const { laterEdits, first, furthest } = player.status.value;
    return [...new Set(laterEdits.map((generation) => ((generation - first) * 100n) / (furthest - first)))].join(' ');
  }).value;
  const marks = percents.match(/\d+/g) ?? [];
  return (
    <>
      {marks.map((percent) => (
        <span key={percent} class="edit-mark" style={{ '--at': Number(percent) / 100 }} />
      ))}
    </>
  );
}

function Timeline(): JSX.Element {
  const editor = useEditor();
  const { player } = editor;
  /** Where the thumb is held, while the board catches up. */
  const held = useSignal<bigint | null>(null);
  const { notches, notch, text } = useComputed(() =>
    trackAt(editor, held.value ?? player.status.value.generation),
  ).value;
  const scrub = async (to: string): Promise<void> => {
    const target = generationAt(Number(to), notches, player.status.value);
    held.value = target;
    await player.clock.revisit(target);
    if (held.value === target) held.value = null;
  };
  return (
    <input
      type="range"
      aria-label="Timeline"
      aria-valuetext={text}
      max={notches}
      value={notch}
      style={{ '--filled': notch / notches }}
      onInput={({ currentTarget }) => scrub(currentTarget.value)}
    />
  );
}

function SpeedControl(): JSX.Element {
  const { commands, player } = useEditor();
  const text = describeSpeed(player.clock.speed.value);
  const level = Math.min(SLIDER_LEVELS, levelOf(player.clock.speed.value));
  return (
    <div class="speed">
      <div>
        <label for="speed">Speed</label>
        <span aria-hidden>{text}</span>
        <input
          id="speed"
          type="range"
          aria-valuetext={text}
          max={SLIDER_LEVELS}
          value={level}
          style={{ '--filled': level / SLIDER_LEVELS }}
          onInput={({ currentTarget }) => {
            player.clock.speed.value = speedAt(currentTarget.valueAsNumber);
          }}
        />
      </div>
      <CommandButton command={commands.doubling} />
    </div>
  );
}

function GoTo(): JSX.Element {
  const player = usePlayer();
  const text = useSignal('');
  const submission = useSubmission();
  const isBlank = useComputed(() => text.value.trim() === '');
  const jump = async (form: HTMLFormElement): Promise<void> => {
    const input = text.value.trim();
    const { generation, first, isReversible } = player.status.value;
    const target = parseInteger(input) + (input.startsWith('+') ? generation : 0n);
    if (target < first && !isReversible)
      throw new Error(`This board begins at generation ${readable(first)}. Choose that or a later one.`);
    leaveField(form, form.querySelector('button'));
    await player.clock.goTo(target);
  };
  const clearError = (): void => {
    submission.error.value = null;
  };
  return (
    <form class="go-to" tabIndex={-1} onSubmit={(event) => submission.run(() => jump(event.currentTarget), event)}>
      <input
        id="go-to"
        aria-label="Go to generation"
        placeholder="Go to 2^60…"
        enterkeyhint="go"
        {...VERBATIM}
        {...faultOf('go-to', submission)}
        value={text}
        onInput={({ currentTarget }) => {
          text.value = currentTarget.value;
          clearError();
        }}
        onBlur={clearError}
      />
      <button type="submit" class="button" aria-label="Go" disabled={isBlank}>
        <ArrowRight aria-hidden />
      </button>
      <FieldError id="go-to" of={submission} />
    </form>
  );
}

export function Dock(): JSX.Element {
  const { commands, player, preferences } = useEditor();
  const isReversible = useComputed(() => player.status.value.isReversible).value;
  return (
    <section class="card bar dock" aria-label="Time">
      <div class="timeline">
        <EditMarks />
        <Timeline />
      </div>
      <div class="transport">
        <CommandButton command={commands.reset} />
        {isReversible && <CommandButton command={commands.rewind} class="rewind" />}
        <CommandButton command={commands.back} />
        <PlayButton />
        <CommandButton command={commands.step} />
      </div>
      <SpeedControl />
      {!preferences.sideways.value && <Counters />}
      <GoTo />
    </section>
  );
}
