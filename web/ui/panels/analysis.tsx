import { useComputed, useSignal } from '@preact/signals';
import { Palette } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Tree } from '../../../shared/pattern/tree.ts';
import { toggle } from '../../editor/commands.ts';
import type { Editor } from '../../editor/editor.ts';
import { infoboxOf } from '../../editor/infobox.ts';
import type { BoardReport } from '../../editor/jobs.ts';
import { verdictOf } from '../../editor/verdict.ts';
import { delay } from '../../playback/delay.ts';
import { counted, readable } from '../../player/numbers.ts';
import { CommandSwitch } from '../button.tsx';
import { useEditor, usePlayer } from '../context.ts';
import { TaskCard } from '../task-card.tsx';
import { Census } from './census.tsx';
import { Measured } from './trend.tsx';
import { useAnswer } from './use-answer.ts';

/** The board is analysed again once the user has stopped drawing for this long. */
const DEBOUNCE_MILLISECONDS = 300;

/** The colours stay when the panel closes, as on a phone it hides the board. */
function RoleSwitch({ rotor, revision }: { readonly rotor: Tree; readonly revision: number }): JSX.Element {
  const { byRole, player } = useEditor();
  const isOn = byRole.value;
  useEffect(
    () => void player.worker.showRotor(isOn ? rotor : null, revision).then(player.refresh),
    [isOn, rotor, revision],
  );
  return (
    <CommandSwitch
      command={toggle('Colour rotor and stator', Palette, [], byRole)}
      hint="The cells that ever change are orange."
    />
  );
}

function Report({ report }: { readonly report: BoardReport }): JSX.Element {
  const player = usePlayer();
  const { headline, detail } = verdictOf(report);
  const { settledAt, period = '1', from, revision, census = [], output = [], objects, rotor, incomplete } = report;
  const placed = objects && { objects, generation: BigInt(settledAt ?? from), revision };
  return (
    <>
      <div class="verdict" role="status">
        <strong>{headline}</strong>
        <p>{detail}</p>
      </div>
      <Measured analysis={report} from={from} />
      <dl class="figures">
        {infoboxOf(report).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {rotor && <RoleSwitch rotor={rotor} revision={revision} />}
      {settledAt && BigInt(settledAt) > from && (
        <button type="button" class="button outlined" onClick={() => player.clock.goTo(BigInt(settledAt))}>
          Jump to {readable(settledAt)}
        </button>
      )}
      <Census title="Census" entries={census} placed={placed} />
      <Census title={`Emits in ${counted(period, 'generation')}`} entries={output} />
      {incomplete && <p class="hint">Some details were too much work, and are left out.</p>}
      {from > 0n && <p class="hint">This is the future of the board as it was at generation {readable(from)}.</p>}
    </>
  );
}

/** Undefined if it was cancelled. */
function lookAhead({ jobs, player }: Editor, signal: AbortSignal): Promise<BoardReport | undefined> {
  return player.tasks.run({ kind: 'analysis', label: 'Looking ahead…', signal }, async (control) => {
    await delay(DEBOUNCE_MILLISECONDS, control.signal);
    return jobs.analyzeBoard(control);
  });
}

export function AnalysisPanel(): JSX.Element {
  const editor = useEditor();
  const { player } = editor;
  const task = useComputed(() => player.tasks.of('analysis'));
  const tries = useSignal(0);
  const isBlank = useComputed(() => player.status.value.startBounds === null).value;
  const ask = async (signal: AbortSignal): Promise<BoardReport | undefined> =>
    isBlank || player.clock.holding.value ? undefined : lookAhead(editor, signal);
  const { value, error, waiting } = useAnswer(ask, [player.revision.value, player.clock.holding.value, tries.value]);
  if (task.value) return <TaskCard task={task.value} class="verdict" />;
  if (isBlank) return <p class="hint">Draw or open a pattern, and its future appears here.</p>;
  if (waiting || player.clock.holding.value) return <p class="hint">Looking ahead…</p>;
  if (value) return <Report report={value} />;
  return (
    <>
      <p class={error ? 'field-error' : 'hint'} role="alert">
        {error ?? 'The analysis was cancelled.'}
      </p>
      <button type="button" class="button outlined" onClick={() => tries.value++}>
        Try again
      </button>
    </>
  );
}
