import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { inFull } from '../player/numbers.ts';
import { useEditor } from '../ui/context.ts';
import { useAnswer } from '../ui/panels/use-answer.ts';
import { ThumbnailImage } from '../ui/thumbnail.tsx';
import type { Find, ListName, Soup } from './finds.ts';
import type { Summary } from './haul-worker.ts';
import { openSoup } from './open-soup.ts';
import { useSearch } from './searching.ts';

const LISTS: Record<ListName, readonly [title: string, hint: string]> = {
  census: ['Objects', 'Rarest first. Press one to open its soup.'],
  longest: ['Longest', 'The soups that take longest to settle.'],
  growing: ['Growing', 'These grow for ever, and are not counted.'],
  undecided: ['Undecided', 'These were too much work. Analyze tries harder.'],
  unsettled: ['Unsettled', 'These had not settled when the search gave up on them, and are not counted.'],
};

/** New finds would move a row from under the pointer, so they wait until it has rested this long. */
const AIMING_MILLISECONDS = 2500;

function factsOf({ count, soups, settledAt }: Find): string {
  if (count !== undefined) return `${inFull(count)} found · first in soup ${inFull(soups[0].index)}`;
  return settledAt === undefined ? '' : `Settles at generation ${inFull(settledAt)}`;
}

function Row({ find }: { readonly find: Find }): JSX.Element {
  const search = useSearch();
  const editor = useEditor();
  const { key, name, thumbnail, soups } = find;
  const isChosen = search.chosen.value?.key === key;
  const open = (soup: Soup): Promise<void> => {
    search.chosen.value = { key, index: soup.index };
    return openSoup(editor, find, soup);
  };
  return (
    <li>
      <button type="button" class="entry" aria-current={isChosen} title={key} onClick={() => open(soups[0])}>
        <ThumbnailImage of={thumbnail} />
        <span>
          <strong>{name ?? key}</strong>
          <span>{thumbnail === null ? 'Too large to picture' : name && key}</span>
          <small>{factsOf(find)}</small>
        </span>
      </button>
      {isChosen && soups.length > 1 && (
        <fieldset class="chips" aria-label="Soups that leave it">
          {soups.map((soup) => (
            <button
              key={soup.index}
              type="button"
              aria-label={`Soup ${inFull(soup.index)}`}
              aria-pressed={search.chosen.value?.index === soup.index}
              onClick={() => open(soup)}
            >
              {inFull(soup.index)}
            </button>
          ))}
        </fieldset>
      )}
    </li>
  );
}

function Pager({ page, pages }: { readonly page: number; readonly pages: number }): JSX.Element {
  const search = useSearch();
  const turn = (label: string, icon: JSX.Element, to: number): JSX.Element => {
    const exists = to >= 0 && to < pages;
    const go = (): void => {
      if (!exists) return;
      search.shown.value = { ...search.shown.value, page: to };
      document.querySelector('.finds')?.scrollIntoView();
    };
    return (
      <button type="button" class="button" aria-label={label} aria-disabled={!exists} onClick={go}>
        {icon}
      </button>
    );
  };
  return (
    <div class="pager">
      {turn('Previous page', <ChevronLeft aria-hidden />, page - 1)}
      {inFull(page + 1)} of {inFull(pages)}
      {turn('Next page', <ChevronRight aria-hidden />, page + 1)}
    </div>
  );
}

export function Finds({ of: summary }: { readonly of: Summary }): JSX.Element {
  const search = useSearch();
  const { searching } = useEditor();
  const { list, page } = search.shown.value;
  const rows = useRef<HTMLUListElement>(null);
  const listedAt = useRef(summary.soups);
  const aimedAt = useRef(-AIMING_MILLISECONDS);
  const aim = (): void => {
    aimedAt.current = performance.now();
  };
  const isAimedAt = performance.now() - aimedAt.current < AIMING_MILLISECONDS;
  if (!searching.value || !(isAimedAt || rows.current?.querySelector(':focus-visible')))
    listedAt.current = summary.soups;
  const { value, error } = useAnswer(
    () => search.ask((worker) => worker.list(list, page)),
    [list, page, listedAt.current],
  );
  useLayoutEffect(() => {
    rows.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'center' });
  }, [value === undefined]);
  const names = (Object.keys(LISTS) as ListName[]).filter((name) => name in summary.lengths);
  const [title, hint] = LISTS[list];
  const held = listedAt.current < summary.soups ? `As of ${inFull(listedAt.current)} soups, while you choose.` : null;
  return (
    <section class="finds">
      <fieldset class="segments" aria-label="List">
        <div>
          {names.map((name) => (
            <label key={name}>
              <input
                type="radio"
                name="finds"
                checked={name === list}
                onChange={() => {
                  search.shown.value = { list: name, page: 0 };
                }}
              />
              {LISTS[name][0]} <small>{inFull(summary.lengths[name] ?? 0)}</small>
            </label>
          ))}
        </div>
      </fieldset>
      <p class="hint">{error ?? held ?? hint}</p>
      <ul ref={rows} class="entries" aria-label={title} onPointerMove={aim}>
        {value?.finds.map((find) => (
          <Row key={find.key} find={find} />
        ))}
      </ul>
      {value && value.pages > 1 && <Pager page={value.page} pages={value.pages} />}
    </section>
  );
}
