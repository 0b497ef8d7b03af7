import { useSignal } from '@preact/signals';
import { SquareDashed } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Rect } from '../../../shared/pattern/rect.ts';
import type { Tree } from '../../../shared/pattern/tree.ts';
import { fit } from '../../canvas/camera.ts';
import type { BoardReport } from '../../editor/jobs.ts';
import { findRows, type PartRow, rowsOf } from '../../editor/part-list.ts';
import { counted, inFull, readable } from '../../player/numbers.ts';
import type { Thumbnail } from '../../worker/protocol.ts';
import { useEditor } from '../context.ts';
import { SearchBox } from '../search-box.tsx';
import { ThumbnailImage } from '../thumbnail.tsx';
import { lighting } from './census.tsx';
import { useAnswer } from './use-answer.ts';

/** A list shows this many rows at a time, and has a search box if it has more. */
const PAGE = 30;

function rectOf({ first: { bounds } }: PartRow): Rect {
  const [x, y, width, height] = [bounds.x, bounds.y, bounds.width, bounds.height].map(BigInt);
  return { x, y, width, height };
}

interface RowProps {
  readonly row: PartRow;
  readonly report: BoardReport;
  readonly thumbnail?: Thumbnail;
}

function Row({ row, report: { from, revision }, thumbnail }: RowProps): JSX.Element {
  const { edits, highlights, player, tool } = useEditor();
  const { places, title, facts } = row;
  const label = places.length > 1 ? `${inFull(places.length)} × ${title}` : title;
  const highlight = { label, objects: places, generation: from, revision };
  const select = async (event: Event): Promise<void> => {
    // The list is about to go.
    (event.currentTarget as Element).closest<HTMLElement>('.panel-body')?.focus();
    await player.clock.halt();
    if (player.status.value.generation !== from && !(await player.clock.goTo(from))) return;
    highlights.drop();
    tool.value = 'select';
    edits.select(rectOf(row));
    player.view.choose(fit(rectOf(row), player.view.screen.value));
  };
  return (
    <li>
      <button
        type="button"
        class="entry"
        {...lighting(highlights, () => highlight, highlights.chosen.value?.objects === places)}
      >
        <ThumbnailImage of={thumbnail ?? null} />
        <span>
          <strong>{label}</strong>
          <span>{facts}</span>
        </span>
      </button>
      <button
        type="button"
        class="button"
        aria-label={`Select ${title}`}
        title="Select it, and analyze it alone"
        onClick={select}
      >
        <SquareDashed aria-hidden />
      </button>
    </li>
  );
}

export function Parts({ report }: { readonly report: BoardReport }): JSX.Element {
  const { highlights, player } = useEditor();
  const { parts = [], cells, apartUntil } = report;
  const query = useSignal('');
  const pages = useSignal(1);
  const list = useRef<HTMLUListElement>(null);
  const rows = useMemo(() => rowsOf(parts), [report]);
  const found = useMemo(() => findRows(rows, query.value), [rows, query.value]);
  const shown = found.slice(0, PAGE * pages.value);

  // Only the rows on show get pictures, and each only once.
  const thumbnails = useMemo(() => new Map<PartRow, Thumbnail>(), [rows]);
  useAnswer(async () => {
    const bare = shown.filter((row) => !thumbnails.has(row));
    const drawn = await player.worker.thumbnailsOf(cells as Tree, bare.map(rectOf));
    for (const [at, row] of bare.entries()) thumbnails.set(row, drawn[at]);
  }, [found, pages.value]);
  useEffect(() => {
    pages.value = 1;
    // A row that is removed while the pointer is on it gets no `pointerleave` event.
    return () => highlights.pointAt(null);
  }, [found]);
  // The keyboard goes on from the first new row.
  useEffect(() => {
    if (pages.value > 1) list.current?.children[PAGE * (pages.value - 1)]?.querySelector('button')?.focus();
  }, [pages.value]);

  return (
    <section class="parts">
      <h3>{counted(`${parts.length}`, 'part')}</h3>
      {apartUntil && <p class="hint">They are known to keep apart only up to generation {readable(apartUntil)}.</p>}
      {rows.length > PAGE && (
        <SearchBox label="Search parts" placeholder="Name, kind, or a period such as p30" query={query} />
      )}
      <ul ref={list} class="entries" aria-label="Parts">
        {shown.map((row) => (
          <Row key={row} row={row} report={report} thumbnail={thumbnails.get(row)} />
        ))}
      </ul>
      {found.length === 0 && rows.length > 0 && (
        <p class="hint" role="status">
          No part matches.
        </p>
      )}
      {found.length > shown.length && (
        <button type="button" class="button outlined" onClick={() => pages.value++}>
          Show more ({inFull(found.length - shown.length)} left)
        </button>
      )}
    </section>
  );
}
