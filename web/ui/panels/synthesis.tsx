import { useSignal } from '@preact/signals';
import { Rewind } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Synthesis } from '../../../shared/analysis/analysis.ts';
import { synthesisInWords } from '../../../shared/analysis/synthesis-words.ts';
import { toInteger } from '../../../shared/requests/integer.ts';
import { useEditor } from '../context.ts';
import { FieldError, faultOf, useSubmission, VERBATIM } from '../field.tsx';

interface Props {
  readonly synthesis?: Synthesis;
  /** The generation that was analysed. */
  readonly from?: bigint;
}

export function SynthesisSection({ synthesis, from }: Props): JSX.Element {
  const { edits, player } = useEditor();
  const text = useSignal('100');
  const submission = useSubmission();
  const rewind = (): Promise<void> => {
    const by = toInteger(text.value.trim());
    if (by < 1n) throw new RangeError('Give a number of generations from 1.');
    return edits.rewindGliders(by, from ?? player.status.value.generation);
  };
  return (
    <section class="synthesis">
      <h3>Synthesis</h3>
      <p>{synthesis ? synthesisInWords(synthesis) : 'Counting the gliders…'}</p>
      <form onSubmit={(event) => submission.run(rewind, event)}>
        <label class="field">
          Generations to go back
          <input
            {...VERBATIM}
            {...faultOf('rewind', submission)}
            value={text}
            onInput={({ currentTarget }) => {
              text.value = currentTarget.value;
            }}
          />
        </label>
        <button type="submit" class="button outlined">
          <Rewind aria-hidden />
          Rewind
        </button>
      </form>
      <FieldError id="rewind" of={submission} />
    </section>
  );
}
