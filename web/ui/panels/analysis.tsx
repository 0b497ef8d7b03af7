import { useComputed, useSignal } from '@preact/signals';
import { Boxes, Merge, Palette } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Rect } from '../../../shared/pattern/rect.ts';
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
import { Parts } from './parts.tsx';
import { SynthesisSection } from './synthesis.tsx';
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

interface ReportProps {
  readonly report: BoardReport;
  readonly isOfSelection: boolean;
}

function Report({ report, isOfSelection }: ReportProps): JSX.Element {
  const player = usePlayer();
  const { settledAt, period = '1', from, revision, census = [], output = [], objects, rotor, incomplete } = report;
  const placed = objects && { objects, generation: BigInt(settledAt ?? from), revision };
  return (
    <>
      {report.parts && <Parts report={report} />}
      <Measured analysis={report} from={from} />
      <dl class="figures">
        {infoboxOf(report).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {rotor && !isOfSelection && <RoleSwitch rotor={rotor} revision={revision} />}
      {settledAt && BigInt(settledAt) > from && (
        <button type="button" class="button outlined" onClick={() => player.clock.goTo(BigInt(settledAt))}>
          Jump to {readable(settledAt)}
        </button>
      )}
      <Census title="Census" entries={census} placed={placed} />
      <Census title={`Emits in ${counted(period, 'generation')}`} entries={output} />
      {incomplete && <p class="hint">Some details were too much work, and are left out.</p>}
      {from > 0n && (
        <p class="hint">
          This is the future of the {isOfSelection ? 'selection' : 'board'} as it was at generation {readable(from)}.
        </p>
      )}
    </>
  );
}

/** Undefined if it was cancelled. */
function lookAhead({ jobs, player, selection }: Editor, signal: AbortSignal): Promise<BoardReport | undefined> {
  return player.tasks.run({ kind: 'analysis', label: 'Looking ahead…', signal }, async (control) => {
    await delay(DEBOUNCE_MILLISECONDS, control.signal);
    return jobs.analyzeBoard(control, selection.value, jobs.extras.value);
  });
}

function Verdict({ report, isOfSelection }: ReportProps): JSX.Element {
  if (isOfSelection && report.kind === 'dies' && report.settledAt === `${report.from}`) {
    return (
      <p class="hint" role="status">
        The selection has no live cells.
      </p>
    );
  }
  const { kind, parts = [] } = report;
  const { headline, detail } =
    kind === 'unknown' && parts.length > 1
      ? { headline: 'Unknown as a whole', detail: 'Its parts are analyzed one by one below.' }
      : verdictOf(report);
  return (
    <div class="verdict" role="status">
      <strong>{headline}</strong>
      <p>{detail}</p>
    </div>
  );
}

function SelectionNote({ selection: { width, height } }: { readonly selection: Rect }): JSX.Element {
  const { edits } = useEditor();
  const back = (event: Event): void => {
    // The button is about to go.
    (event.currentTarget as Element).closest<HTMLElement>('.panel-body')?.focus();
    void edits.deselect();
  };
  return (
    <div class="scope">
      <p>
        Only the selection, {readable(width)} × {readable(height)}
      </p>
      <button type="button" class="button outlined" onClick={back}>
        Whole board
      </button>
    </div>
  );
}

const EXTRAS = [
  { name: 'parts', label: 'Parts', title: 'List each piece that runs on its own', icon: Boxes },
  { name: 'synthesis', label: 'Synthesis', title: 'Count the gliders, and rewind them', icon: Merge },
] as const;

function ExtrasButtons(): JSX.Element {
  const { extras } = useEditor().jobs;
  return (
    <div class="extras">
      {EXTRAS.map(({ name, label, title, icon: Icon }) => (
        <button
          key={name}
          type="button"
          class="button outlined"
          title={title}
          aria-pressed={extras.value[name] === true}
          onClick={() => {
            extras.value = { ...extras.value, [name]: !extras.value[name] };
          }}
        >
          <Icon aria-hidden />
          {label}
        </button>
      ))}
    </div>
  );
}

export function AnalysisPanel(): JSX.Element {
  const editor = useEditor();
  const { player } = editor;
  const task = useComputed(() => player.tasks.of('analysis')).value;
  const tries = useSignal(0);
  const isBlank = useComputed(() => player.status.value.startBounds === null).value;
  const [isHeld, selection, extras] = [player.clock.holding.value, editor.selection.value, editor.jobs.extras.value];
  const ask = async (signal: AbortSignal): Promise<BoardReport | undefined> =>
    isBlank || isHeld ? undefined : lookAhead(editor, signal);
  const { value, error, waiting } = useAnswer(ask, [player.revision.value, isHeld, tries.value, selection, extras]);
  if (isBlank && !task) return <p class="hint">Draw or open a pattern, and its future appears here.</p>;

  const report = task || waiting || isHeld ? undefined : value;
  const outcome = (): JSX.Element => {
    if (task) return <TaskCard task={task} class="verdict" />;
    if (report) return <Verdict report={report} isOfSelection={selection !== null} />;
    if (waiting || isHeld) return <p class="hint">Looking ahead…</p>;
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
  };
  // The controls stay while an analysis is under way, so that they keep the focus.
  return (
    <>
      {selection && <SelectionNote selection={selection} />}
      {outcome()}
      <ExtrasButtons />
      {extras.synthesis && <SynthesisSection synthesis={report?.synthesis} from={value?.from} />}
      {report && <Report report={report} isOfSelection={selection !== null} />}
    </>
  );
}
