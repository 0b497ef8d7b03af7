/** The page's one search. It lives here and not in its panel, so it goes on while that is closed. */

import { type Signal, signal } from '@preact/signals';
import { type ProxyMarked, proxy, type Remote, transfer } from 'comlink';
import type { SearchFields } from '../../shared/search/survey.ts';
import { addressedHaul, dropAddressedHaul } from '../editor/address.ts';
import { offer } from '../editor/downloads.ts';
import type { Editor } from '../editor/editor.ts';
import { messageOf } from '../errors.ts';
import { counted, inFull } from '../player/numbers.ts';
import { startThread, type Thread } from '../threads.ts';
import { useEditor } from '../ui/context.ts';
import type { ListName } from './finds.ts';
import type { HaulWorker, OnSummary, Summary } from './haul-worker.ts';

const DEFAULT_SOUPS = 100_000;
/** The browser asks before it closes a tab that has searched for longer than this since the haul was last saved. */
const WORTH_KEEPING_MILLISECONDS = 60_000;

/** A root of the same form as the CLI chooses. */
export function randomRoot(): string {
  const bytes = [...crypto.getRandomValues(new Uint8Array(6))];
  return `l_${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * Lends `use` a port to a thread for each core but the board's. The haul worker does not start them itself, because in
 * Firefox a worker's own worker now and then never starts.
 */
async function withThreads(use: (ports: MessagePort[]) => Promise<void>): Promise<void> {
  const threads = Array.from({ length: Math.max(1, navigator.hardwareConcurrency - 1) }, () =>
    startThread<{ searchFor(port: MessagePort): void }>('search'),
  );
  const ports = threads.map(({ served }) => {
    const { port1, port2 } = new MessageChannel();
    void served.searchFor(transfer(port1, [port1]));
    return port2;
  });
  try {
    await Promise.race([use(transfer(ports, ports)), ...threads.map(({ failure }) => failure)]);
  } finally {
    for (const { close } of threads) close();
  }
}

type Work = (worker: Remote<HaulWorker>, ports: MessagePort[], onSummary: OnSummary) => Promise<void>;

export class Search {
  private readonly editor: Editor;
  readonly summary: Signal<Summary | null> = signal(null);
  /** Counts the hauls that have been shown, so that a list of one is not taken for another's. */
  readonly haulNumber: Signal<number> = signal(0);
  /** Why the latest search was refused, or broke off. */
  readonly fault: Signal<string | null> = signal(null);
  /** Whether the form for a new search is shown, over any earlier haul. */
  readonly composing: Signal<boolean> = signal(true);

  /** The fields of the form. */
  readonly root: Signal<string> = signal(randomRoot());
  readonly symmetry: Signal<string> = signal('C1');
  readonly soups: Signal<string> = signal(inFull(DEFAULT_SOUPS));
  readonly explosive: Signal<boolean> = signal(false);

  /** The list on show and its chosen soup are kept here, since on a phone the panel closes whenever a soup is opened. */
  readonly shown: Signal<{ readonly list: ListName; readonly page: number }> = signal({ list: 'census', page: 0 });
  readonly chosen: Signal<{ readonly key: string; readonly index: number } | null> = signal(null);

  private thread: Thread<{ haulWorker: HaulWorker & ProxyMarked }> | null = null;
  private unsavedMilliseconds: number = 0;
  /** How many soups a finished search goes on by. */
  private batch: number = DEFAULT_SOUPS;

  constructor(editor: Editor) {
    this.editor = editor;
    addEventListener('beforeunload', (event) => {
      if (this.unsavedMilliseconds > WORTH_KEEPING_MILLISECONDS) event.preventDefault();
    });
  }

  ask<Result>(ask: (worker: Remote<HaulWorker>) => Promise<Result>): Promise<Result> {
    this.thread ??= startThread('search');
    const failure = this.thread.failure.finally(() => {
      this.thread = null;
    });
    return Promise.race([ask(this.thread.served.haulWorker), failure]);
  }

  /** Gives the listener for a new haul, whose first summary replaces the haul that is shown. */
  private showingNewHaul(soups: number = DEFAULT_SOUPS): OnSummary {
    let isFirst = true;
    return (news) => {
      this.summary.value = news;
      if (!isFirst) return;
      isFirst = false;
      this.haulNumber.value++;
      this.shown.value = { list: 'census', page: 0 };
      this.chosen.value = null;
      this.composing.value = false;
      this.batch = soups;
      this.unsavedMilliseconds = 0;
    };
  }

  private tellOfEnd(): void {
    const { panel, player } = this.editor;
    const { soups = 0, goal } = this.summary.value ?? {};
    const isDone = !this.composing.value && soups === goal;
    const text = isDone ? `The search of ${counted(`${soups}`, 'soup')} is done.` : 'The search has stopped.';
    if (panel.value === 'search') {
      if (this.fault.value === null) player.notices.announce(text);
      return;
    }
    const run = (): void => {
      panel.value = 'search';
    };
    const details = this.fault.value === null ? [] : [this.fault.value];
    player.notices.notify({
      kind: details.length > 0 ? 'error' : 'info',
      text,
      details,
      actions: [{ label: 'Show', run }],
    });
  }

  private async run(work: Work, show: OnSummary): Promise<void> {
    const { searching } = this.editor;
    if (searching.value) return;
    searching.value = true;
    this.fault.value = null;
    let heardAt = performance.now();
    const onSummary = proxy<OnSummary>((news) => {
      dropAddressedHaul();
      show(news);
      this.unsavedMilliseconds += performance.now() - heardAt;
      heardAt = performance.now();
    });
    try {
      await withThreads((ports) => this.ask((worker) => work(worker, ports, onSummary)));
    } catch (error) {
      this.fault.value = messageOf(error);
    }
    searching.value = false;
    this.tellOfEnd();
  }

  start(fields: SearchFields): Promise<void> {
    return this.run(
      (worker, ports, onSummary) => worker.start(fields, ports, onSummary),
      this.showingNewHaul(fields.soups),
    );
  }

  /** Goes on to the goal, or from there by as many soups again. */
  goOn({ soups, goal }: Summary): Promise<void> {
    const show: OnSummary = (news) => {
      this.summary.value = news;
    };
    return this.run((worker, ports, onSummary) => worker.goOn(goal - soups || this.batch, ports, onSummary), show);
  }

  stop(): Promise<void> {
    return this.ask((worker) => worker.stop());
  }

  /** Shows the stored haul that the address names, if there is one and no other has taken its place. */
  async openAddressedHaul(): Promise<void> {
    const id = addressedHaul();
    if (id === null || this.summary.value !== null || this.editor.searching.value) return;
    if (id === '') throw new Error('The address ends before the name of a haul. Check that it was copied whole.');
    await this.ask((worker) => worker.openStored(id, proxy(this.showingNewHaul())));
  }

  async openSavedHaul(text: string): Promise<void> {
    if (this.editor.searching.value || this.unsavedMilliseconds > WORTH_KEEPING_MILLISECONDS) {
      throw new Error('It would take the place of the haul under Search. Stop that search and save it first.');
    }
    await this.ask((worker) => worker.openSaved(text, proxy(this.showingNewHaul())));
    dropAddressedHaul();
    this.editor.panel.value = 'search';
  }

  saveHaul({ root, symmetry }: Summary): Promise<void> {
    const { player } = this.editor;
    return player.notices.attempt('The haul could not be saved.', async () => {
      const file = await this.ask((worker) => worker.file());
      offer(this.editor, file, 'application/json', `haul ${root} ${symmetry}`, 'json');
      this.unsavedMilliseconds = 0;
    });
  }
}

export function searchOf(editor: Editor): Search {
  editor.search ??= new Search(editor);
  return editor.search;
}

export const useSearch = (): Search => searchOf(useEditor());
