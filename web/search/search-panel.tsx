import { type Signal, useSignal } from '@preact/signals';
import { Dices, Download, Flame } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { SOUP_SYMMETRIES } from '../../shared/pattern/hashsoup.ts';
import { parseInteger } from '../../shared/requests/integer.ts';
import { addressedHaul } from '../editor/address.ts';
import { messageOf } from '../errors.ts';
import { counted, inFull } from '../player/numbers.ts';
import { CommandSwitch } from '../ui/button.tsx';
import { useEditor } from '../ui/context.ts';
import { Alert, VERBATIM } from '../ui/field.tsx';
import { useAnswer } from '../ui/panels/use-answer.ts';
import { Finds } from './finds-list.tsx';
import type { Summary } from './haul-worker.ts';
import { randomRoot, type Search, useSearch } from './searching.ts';

function boundTo(
  { fault }: Search,
  field: Signal<string>,
): { value: string; onInput(event: { currentTarget: { value: string } }): void } {
  const onInput = ({ currentTarget }: { currentTarget: { value: string } }): void => {
    field.value = currentTarget.value;
    fault.value = null;
  };
  return { value: field.value, onInput };
}

function Form(): JSX.Element {
  const search = useSearch();
  const { player, searching } = useEditor();
  const boardRule = player.rule.value;
  const searched = useAnswer(() => {
    search.fault.value = null;
    return search.ask((worker) => worker.choicesFor(boardRule));
  }, [boardRule]);
  const symmetries: readonly string[] = searched.value?.symmetries ?? SOUP_SYMMETRIES;
  // The board's rule may have changed to one that lacks the symmetry that was chosen.
  const symmetry = symmetries.includes(search.symmetry.value) ? search.symmetry.value : symmetries[0];
  const start = (event: Event): void => {
    event.preventDefault();
    if (searched.error || searching.value) return;
    try {
      const count = Number(parseInteger(search.soups.value));
      void search.start({
        root: search.root.value.trim(),
        symmetry,
        soups: count,
        rule: boardRule,
        explosive: search.explosive.value,
      });
    } catch (error) {
      search.fault.value = messageOf(error);
    }
  };
  const newRoot = (): void => {
    search.root.value = randomRoot();
  };
  const explosive = {
    label: 'Explosive',
    icon: Flame,
    keys: [],
    pressed: (): boolean => search.explosive.value,
    run(): void {
      search.explosive.value = !search.explosive.value;
      search.fault.value = null;
    },
  };
  const back = (): void => {
    search.fault.value = null;
    search.composing.value = false;
  };
  return (
    <form class="survey" onSubmit={start}>
      <p class="hint">Runs random soups in this browser, and counts what they leave.</p>
      <div class="row">
        <label class="field">
          Root
          <input {...VERBATIM} {...boundTo(search, search.root)} />
        </label>
        <button type="button" class="button outlined" aria-label="Draw a root" title="Draw a root" onClick={newRoot}>
          <Dices aria-hidden />
        </button>
      </div>
      <div class="row">
        <div class="field">
          <label for="symmetry">Symmetry</label>
          <select id="symmetry" {...boundTo(search, search.symmetry)} value={symmetry}>
            {symmetries.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        <label class="field">
          Soups
          <input {...VERBATIM} {...boundTo(search, search.soups)} />
        </label>
      </div>
      <CommandSwitch command={explosive} hint="Search even if soups explode, and give up on each sooner." />
      {!searched.error && (
        <p class="hint">
          The rule is the board’s: <strong>{searched.value?.rule}</strong>
        </p>
      )}
      <Alert text={searched.error ?? search.fault.value} />
      <div class="row">
        <button
          type="submit"
          class={`button ${searched.error ? 'outlined' : 'primary'}`}
          aria-disabled={searched.error !== undefined}
          onClick={(event) => {
            if (!searching.value) return;
            event.preventDefault();
            void search.stop();
          }}
        >
          {searching.value ? 'Stop' : 'Start'}
        </button>
        {search.summary.value && !searching.value && (
          <button type="button" class="button outlined" onClick={back}>
            Back to the haul
          </button>
        )}
      </div>
      {searching.value && <progress aria-label="Trying the rule" />}
      {search.summary.value && <p class="hint">A new search takes the place of the last haul.</p>}
    </form>
  );
}

function timeFor(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${inFull(Math.round(seconds / 3600))} h`;
}

function Progress({ of: haul }: { readonly of: Summary }): JSX.Element {
  const search = useSearch();
  const { searching } = useEditor();
  const { soups, goal, pace } = haul;
  const left = goal - soups;
  const isOn = searching.value;
  const compose = (): void => {
    if (isOn) return;
    search.fault.value = null;
    search.composing.value = true;
  };
  return (
    <section class="haul">
      <div class="verdict">
        <strong>{left > 0 ? `${inFull(soups)} of ${inFull(goal)} soups` : counted(`${soups}`, 'soup')}</strong>
        <p>{[haul.root, haul.symmetry, haul.rule].join(' · ')}</p>
        {pace && (
          <>
            <progress aria-label="Soups searched" value={soups / goal} />
            <p>
              {pace.toLocaleString('en', { maximumSignificantDigits: 3 })} soups a second
              {isOn && left > 0 && ` · ${timeFor(left / pace)} left`}
            </p>
          </>
        )}
      </div>
      <Alert text={search.fault.value} />
      <div class="row">
        <button type="button" class="button primary" onClick={() => (isOn ? search.stop() : search.goOn(haul))}>
          {isOn ? 'Stop' : left > 0 ? 'Go on' : 'Search more'}
        </button>
        <button type="button" class="button outlined" aria-label="Save the haul" onClick={() => search.saveHaul(haul)}>
          <Download aria-hidden />
          Save
        </button>
        <button type="button" class="button outlined" aria-disabled={isOn} onClick={compose}>
          New search
        </button>
      </div>
    </section>
  );
}

export function SearchPanel(): JSX.Element {
  const search = useSearch();
  const { searching } = useEditor();
  const tries = useSignal(0);
  const stored = useAnswer(() => search.openAddressedHaul(), [tries.value]);
  const holder = useRef<HTMLDivElement>(null);
  const haul = search.composing.value ? null : search.summary.value;
  // The control that had the focus goes with the form, or with the haul.
  useLayoutEffect(() => {
    holder.current?.parentElement?.scrollTo(0, 0);
    if (document.activeElement === document.body) holder.current?.querySelector<HTMLElement>('input, button')?.focus();
  }, [haul === null]);
  const isAwaited = search.summary.value === null && !searching.value && addressedHaul() !== null;
  if (isAwaited && stored.waiting) return <p class="hint">Opening the haul…</p>;
  return (
    <div ref={holder} class="soup-search">
      {isAwaited && stored.error && (
        <div class="row">
          <Alert text={`The haul could not be opened. ${stored.error}`} />
          <button type="button" class="button outlined" onClick={() => tries.value++}>
            Retry
          </button>
        </div>
      )}
      {haul ? <Progress of={haul} /> : <Form />}
      {haul && <Finds key={search.haulNumber.value} of={haul} />}
    </div>
  );
}
