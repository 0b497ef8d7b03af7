import { useComputed, useSignal } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { PATTERN_FORMATS, type PatternFormat, WRITTEN_FORMATS } from '../../../shared/formats/names.ts';
import { downloadHtml, downloadKind, downloadPattern, downloadPicture, downloadVideo } from '../../editor/downloads.ts';
import { openText } from '../../editor/files.ts';
import { holdStamp } from '../../editor/opening.ts';
import { VIDEO_FORMATS, type VideoFormat } from '../../video/formats.ts';
import { CommandButton } from '../button.tsx';
import { useEditor, usePlayer } from '../context.ts';
import { FieldError, faultOf, useSubmission, VERBATIM } from '../field.tsx';
import { ChooseAgain } from './choices.tsx';
import { Drawings } from './drawings.tsx';
import { CopyTagButton } from './snippet.tsx';
import { useAnswer } from './use-answer.ts';

/** The core's titles are made to begin a sentence, and one is too long for a button. */
const nameOf = (format: PatternFormat): string => (format === 'matrix' ? 'Matrix' : WRITTEN_FORMATS[format].title);

function Opener(): JSX.Element {
  const editor = useEditor();
  const { commands } = editor;
  const text = useSignal('');
  const submission = useSubmission();
  const isBlank = text.value.trim() === '';
  return (
    <section>
      <CommandButton command={commands.open} labelled class="outlined wide" />
      <p class="hint">
        RLE, macrocell, plaintext, Life 1.0x, CSV or JSON, also gzipped or in a zip file. You can also drop or paste
        onto the board.
      </p>
      <form onSubmit={(event) => submission.run(() => openText(editor, text.value), event)}>
        <textarea
          aria-label="Pattern text"
          placeholder="Or paste pattern text, an apgcode or a name"
          rows={3}
          {...VERBATIM}
          {...faultOf('pattern-text', submission)}
          onInput={({ currentTarget }) => {
            text.value = currentTarget.value;
          }}
        />
        <FieldError id="pattern-text" of={submission} />
        <div class="row">
          <button type="submit" class="button outlined" disabled={isBlank}>
            Open
          </button>
          <button
            type="button"
            class="button outlined"
            disabled={isBlank}
            onClick={() => submission.run(() => holdStamp(editor, text.value))}
          >
            Stamp
          </button>
        </div>
      </form>
    </section>
  );
}

interface DownloadProps {
  readonly name: string;
  readonly format: string;
  make(): Promise<void>;
}

function DownloadButton({ name, format, make }: DownloadProps): JSX.Element {
  const player = usePlayer();
  const busy = useComputed(() => player.tasks.of(downloadKind(format)) !== undefined);
  return (
    <button
      type="button"
      class="button outlined"
      aria-label={`Download ${name}`}
      aria-busy={busy.value}
      onClick={() => busy.value || make()}
    >
      <Download aria-hidden />
      {name}
    </button>
  );
}

const VIDEO_SECONDS: readonly number[] = [2, 5, 10, 30, 60, 120];

function Video(): JSX.Element {
  const editor = useEditor();
  const seconds = useSignal(10);
  return (
    <section>
      <h3>Export a video</h3>
      <div class="downloads">
        <div class="field">
          <select
            aria-label="Length of the video"
            value={seconds.value}
            onChange={({ currentTarget }) => {
              seconds.value = Number(currentTarget.value);
            }}
          >
            {VIDEO_SECONDS.map((length) => (
              <option key={length} value={length}>
                {length} s
              </option>
            ))}
          </select>
        </div>
        {(Object.keys(VIDEO_FORMATS) as VideoFormat[]).map((format) => (
          <DownloadButton
            key={format}
            format={format}
            name={VIDEO_FORMATS[format]}
            make={() => downloadVideo(editor, format, seconds.value)}
          />
        ))}
      </div>
      <p class="hint">The view as it would play from this generation, at this speed.</p>
    </section>
  );
}

function Credits(): JSX.Element | null {
  const player = usePlayer();
  const { author, comments = [] } = useAnswer(() => player.worker.files.credits(), [player.revision.value]).value ?? {};
  const text = [author && `By ${author}`, ...comments].filter(Boolean).join('\n');
  if (text === '') return null;
  return (
    <section>
      <h3>About this pattern</h3>
      <p class="credits">{text}</p>
    </section>
  );
}

export function FilesPanel(): JSX.Element {
  const editor = useEditor();
  return (
    <>
      <Opener />
      <ChooseAgain />
      <Drawings />
      <section>
        <h3>Download the pattern</h3>
        <div class="downloads">
          {PATTERN_FORMATS.map((format) => (
            <DownloadButton
              key={format}
              format={format}
              name={nameOf(format)}
              make={() => downloadPattern(editor, format)}
            />
          ))}
        </div>
      </section>
      <section>
        <h3>Export a picture</h3>
        <div class="downloads">
          {(['gif', 'png', 'svg'] as const).map((format) => (
            <DownloadButton
              key={format}
              format={format}
              name={format.toUpperCase()}
              make={() => downloadPicture(editor, format)}
            />
          ))}
        </div>
      </section>
      <Video />
      <section>
        <h3>Export the player</h3>
        <div class="downloads">
          <DownloadButton format="html" name="HTML" make={() => downloadHtml(editor)} />
          <CopyTagButton />
        </div>
        <p class="hint">One file that plays offline, or a tag for any page. Neither is sent to the server.</p>
      </section>
      <Credits />
    </>
  );
}
