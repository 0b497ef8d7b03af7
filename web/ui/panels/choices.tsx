import { useComputed, useSignal } from '@preact/signals';
import { Stamp } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Listing } from '../../../shared/formats/pattern-file.ts';
import { describeOffer, type Offer } from '../../editor/choosing.ts';
import { counted } from '../../player/numbers.ts';
import { useEditor } from '../context.ts';
import { SearchBox } from '../search-box.tsx';
import { ThumbnailImage } from '../thumbnail.tsx';
import { useAnswer } from './use-answer.ts';

/** Each row reads its pattern to draw it, so a long list comes in parts. */
const ROWS_AT_A_TIME = 20;
const MOST_WITHOUT_SEARCH = 8;

function Row({ listing: { pick, name, file, line } }: { readonly listing: Listing }): JSX.Element {
  const { choosing, player } = useEditor();
  const { value: preview, error } = useAnswer(() => player.worker.files.choices.preview(pick), [pick]);
  const isOnBoard = useComputed(() => {
    const opened = choosing.opened.value;
    return opened?.pick === pick && opened.document === player.status.value.document;
  });
  const ownName = name ?? preview?.name;
  const title = ownName === undefined ? `Pattern ${pick}` : `${pick}. ${ownName}`;
  const attempt = (action: () => Promise<void>): unknown =>
    player.notices.attempt(`Pattern ${pick} could not be opened. The board is unchanged.`, action);
  return (
    <li>
      <button
        type="button"
        class="entry"
        aria-current={isOnBoard.value}
        onClick={() => attempt(() => choosing.open(pick))}
      >
        <ThumbnailImage of={preview?.thumbnail ?? null} />
        <span>
          <strong>{title}</strong>
          <span>{error ?? file ?? `Line ${line}`}</span>
          <small>{preview && `${preview.rule} · ${counted(preview.population, 'cell')}`}</small>
        </span>
      </button>
      <button
        type="button"
        class="button"
        aria-label={`Stamp ${title}`}
        title="Stamp it onto the board"
        onClick={() => attempt(() => choosing.stamp(pick))}
      >
        <Stamp aria-hidden />
      </button>
    </li>
  );
}

function List({ offer }: { readonly offer: Offer }): JSX.Element {
  const { choosing, player } = useEditor();
  const { query } = choosing;
  const shown = useSignal(ROWS_AT_A_TIME);
  const { value } = useAnswer(
    () => player.worker.files.choices.search(query.value, shown.value),
    [query.value, shown.value],
  );
  const { listings = [], count = 0 } = value ?? {};
  useLayoutEffect(() => {
    shown.value = ROWS_AT_A_TIME;
  }, [query.value]);
  const list = useRef<HTMLUListElement>(null);
  // The keyboard goes on from the first of the rows that "Show more" brings.
  const firstNew = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (firstNew.current !== null) list.current?.children[firstNew.current]?.querySelector('button')?.focus();
    firstNew.current = null;
  }, [listings.length]);
  const showMore = (): void => {
    firstNew.current = listings.length;
    shown.value += ROWS_AT_A_TIME;
  };
  return (
    <section class="choices">
      <p class="hint" role="status">
        {describeOffer(offer)} {value && count < offer.count && `${count.toLocaleString('en')} found.`}
      </p>
      <ul ref={list} class="entries">
        {listings.map((listing) => (
          <Row key={listing.pick} listing={listing} />
        ))}
      </ul>
      {listings.length < count && (
        <button type="button" class="button outlined wide" onClick={showMore}>
          Show more
        </button>
      )}
    </section>
  );
}

export function ChoicesPanel(): JSX.Element | null {
  const { choosing } = useEditor();
  const offer = choosing.offer.value;
  if (offer === null) return null;
  return (
    <>
      {offer.count > MOST_WITHOUT_SEARCH && (
        <SearchBox label="Search these patterns" placeholder="Name, file, rule, number…" query={choosing.query} />
      )}
      {/* Another file's rows have the same numbers, and must not keep these pictures. */}
      <List key={offer} offer={offer} />
    </>
  );
}

/** The way back to the list, once its panel has been closed. */
export function ChooseAgain(): JSX.Element | null {
  const { choosing } = useEditor();
  const offer = choosing.offer.value;
  if (offer === null) return null;
  return (
    <section class="choices">
      <p class="hint">{describeOffer(offer)}</p>
      <button type="button" class="button outlined wide" onClick={() => choosing.show()}>
        Choose another
      </button>
    </section>
  );
}
