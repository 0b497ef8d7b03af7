import { useSignal } from '@preact/signals';
import { Stamp } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Category } from '../../../shared/catalogue/entry.ts';
import { holdStamp, openPattern } from '../../editor/opening.ts';
import type { Listed, listPatterns } from '../../worker/catalogue-list.ts';
import { useEditor, usePlayer } from '../context.ts';
import { SearchBox } from '../search-box.tsx';
import { ThumbnailImage } from '../thumbnail.tsx';
import { useAnswer } from './use-answer.ts';

const HEADINGS: Record<Category, string> = {
  'still-life': 'Still lifes',
  oscillator: 'Oscillators',
  spaceship: 'Spaceships',
  methuselah: 'Methuselahs',
  gun: 'Guns',
  puffer: 'Puffers',
  breeder: 'Breeders',
  other: 'Other',
};

/** Where to begin. A preset may put its pattern on a board of its own. */
const PRESETS: readonly { readonly name: string; readonly rule?: string; readonly note: string }[] = [
  { name: 'glider', note: 'The smallest thing that travels.' },
  { name: '10-cell-row', rule: 'B3/S23:P25,25', note: 'On a 25 × 25 board. Repeats every 15 steps.' },
  { name: 'gosper-glider-gun', note: 'Fires gliders for ever.' },
  { name: 'acorn', note: 'Seven cells that boil for 5,206 steps.' },
];

function facts({ period, speed, lifespan, rule, discoverer, year }: Listed): string {
  const figure = speed ?? (period ? `period ${period}` : lifespan && `lifespan ${lifespan.toLocaleString('en')}`);
  return [rule !== 'B3/S23' && rule, figure, [discoverer, year].filter(Boolean).join(', ')].filter(Boolean).join(' · ');
}

interface RowProps {
  readonly entry: Listed;
  readonly rule?: string;
  readonly note?: string;
}

/** Patterns of these kinds soon leave the place where they start, so the view follows them. */
const MOVING_CATEGORIES: readonly Category[] = ['spaceship', 'methuselah', 'puffer', 'breeder'];

function Row({ entry, rule, note }: RowProps): JSX.Element {
  const editor = useEditor();
  const { player } = editor;
  const failure = `${entry.title} could not be opened.`;
  const open = async (): Promise<void> => {
    if (await openPattern(editor, entry.name, { rule }))
      player.view.autoFit.value = rule === undefined && MOVING_CATEGORIES.includes(entry.category);
  };
  return (
    <li>
      <button type="button" class="entry" onClick={() => player.notices.attempt(failure, open)}>
        <ThumbnailImage of={entry.thumbnail} />
        <span>
          <strong>{entry.title}</strong>
          <span>{note ?? entry.description}</span>
          {!note && <small>{facts(entry)}</small>}
        </span>
      </button>
      <button
        type="button"
        class="button"
        aria-label={`Stamp ${entry.title}`}
        title="Stamp it onto the board"
        onClick={() => player.notices.attempt(failure, () => holdStamp(editor, entry.name))}
      >
        <Stamp aria-hidden />
      </button>
    </li>
  );
}

function Section({ title, rows }: { readonly title: string; readonly rows: readonly RowProps[] }): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul class="entries">
        {rows.map((row) => (
          <Row key={row.entry.name} {...row} />
        ))}
      </ul>
    </section>
  );
}

type Found = ReturnType<typeof listPatterns>;

function sectionsOf({ entries: found, count }: Found, query: string, chosen: string | null): [string, RowProps[]][] {
  const rowsOf = (category: string | null): RowProps[] =>
    found.filter((entry) => category === null || entry.category === category).map((entry) => ({ entry }));
  if (query.trim() !== '') {
    return [[count > found.length ? `The first ${found.length} of ${count} found` : `${count} found`, rowsOf(null)]];
  }
  const sections = Object.entries(HEADINGS).filter(([category]) => chosen === null || category === chosen);
  const presets = PRESETS.flatMap((preset) =>
    found.filter(({ name }) => name === preset.name && chosen === null).map((entry) => ({ entry, ...preset })),
  );
  return [
    ['Presets', presets],
    ...sections.map(([category, title]): [string, RowProps[]] => [title, rowsOf(category)]),
  ];
}

export function PatternsPanel(): JSX.Element {
  const player = usePlayer();
  const query = useSignal('');
  const category = useSignal<string | null>(null);
  const search = async (words: string, chosen: string | null): Promise<[string, RowProps[]][]> =>
    sectionsOf(await player.worker.listPatterns(words, chosen), words, chosen);
  const { value } = useAnswer(() => search(query.value, category.value), [query.value, category.value]);
  const sections = value ?? [];
  return (
    <>
      <SearchBox label="Search patterns" placeholder="Name, kind, period, discoverer…" query={query} />
      <div class="chips">
        {Object.entries(HEADINGS).map(([name, title]) => (
          <button
            key={name}
            type="button"
            aria-pressed={category.value === name}
            onClick={() => {
              category.value = category.value === name ? null : name;
            }}
          >
            {title}
          </button>
        ))}
      </div>
      {sections.map(([title, rows]) => (
        <Section key={title} title={title} rows={rows} />
      ))}
      <p class="hint" role="status">
        {value && sections.every(([, rows]) => rows.length === 0) && 'Nothing matches. Try fewer words.'}
      </p>
    </>
  );
}
