/** The threads for work that cannot be cut into slices. Ending its thread is the only way to stop such work. */

import { type Signal, signal } from '@preact/signals';
import { proxy, type Remote } from 'comlink';
import type { Rect } from '../../shared/pattern/rect.ts';
import { unlessAborted } from '../playback/delay.ts';
import { progressTo } from '../player/numbers.ts';
import type { TaskControl } from '../player/tasks.ts';
import { startThread, type Thread } from '../threads.ts';
import type { AnalysisReport, Extras, Jobs, OnProgress } from '../worker/jobs.ts';
import type { Editor } from './editor.ts';

/** An analysis, with the revision of the board that was analysed. */
export type BoardReport = AnalysisReport & { readonly revision: number };

export class JobThreads {
  private readonly editor: Editor;
  /** What the Analyze panel asks for beyond the usual. It stays so while the panel is closed. */
  readonly extras: Signal<Extras> = signal({});
  /** Parts take seconds to find, and on a phone the panel closes each time that one is shown. */
  private latest?: { readonly extras: Extras; readonly report: BoardReport };
  private spare: Thread<Jobs> | null = null;

  constructor(editor: Editor) {
    this.editor = editor;
  }

  private start(): Thread<Jobs> {
    const thread = startThread<Jobs>('jobs');
    thread.failure.catch(() => {
      if (this.spare === thread) this.spare = null;
    });
    return thread;
  }

  /** Loads a thread ahead of need, so that jobs also run once the connection is lost. */
  prepare(): void {
    this.spare ??= this.start();
  }

  /** Runs a job for a task, with progress counted from the generation `from`. */
  async run<Result>(
    task: TaskControl,
    from: bigint,
    job: (jobs: Remote<Jobs>, onProgress: OnProgress) => Promise<Result>,
  ): Promise<Result> {
    task.signal.throwIfAborted();
    const thread = this.spare ?? this.start();
    this.spare = null;
    const onProgress = proxy<OnProgress>((reached, last) => task.report(progressTo(reached, from, last)));
    try {
      const result = await unlessAborted(Promise.race([job(thread.served, onProgress), thread.failure]), task.signal);
      this.spare ??= thread;
      return result;
    } finally {
      if (this.spare !== thread) thread.close();
      this.prepare();
    }
  }

  /** What the board becomes, from its last edit on, or what a selection does from the generation on show. */
  async analyzeBoard(task: TaskControl, selection: Rect | null = null, extras: Extras = {}): Promise<BoardReport> {
    const { world, revision, asksApi } = await this.editor.player.worker.toAnalyze(selection);
    const { latest } = this;
    if (selection === null && latest?.report.revision === revision && latest.extras === extras) return latest.report;
    const report = await this.run(task, world.generation, (jobs, onProgress) =>
      jobs.analyze(world, asksApi, onProgress, extras),
    );
    if (selection === null && extras.parts) this.latest = { extras, report: { ...report, revision } };
    return { ...report, revision };
  }
}
