import type { Budget } from '../../../shared/budget.ts';
import type { UniverseOptions } from '../../../shared/engine/universe.ts';
import { LifeError } from '../../../shared/errors.ts';
import type { Answer } from '../../../shared/operations/answer.ts';
import { readInput } from '../../../shared/operations/input.ts';
import {
  type Checkpoint,
  type Destination,
  fileTypesOf,
  type Job,
  type Operation,
  type Outcome,
  takesSeed,
} from '../../../shared/operations/operation.ts';
import type { SimulationJob } from '../../../shared/operations/simulate.ts';
import { parseFields } from '../../../shared/requests/fields.ts';
import { withSeed } from '../input/files.ts';
import { ruleFilesFor } from '../input/rule-files.ts';
import { type OperationFlags, threadCount } from '../options.ts';
import {
  extensionOf,
  isStandardOutput,
  patternFormatOf,
  refusePatternName,
  refusePictureName,
} from '../output/file-names.ts';
import { reportWarnings, say } from '../output/messages.ts';
import { withProgress } from '../output/progress.ts';
import { checkOutput, Output, placeOf } from '../output/write.ts';
import { engineThreads } from '../threads/engine-threads.ts';
import { interruptSignal, noteEarlyStop } from '../threads/interrupt.ts';

/** What a command adds to its operation. The types of the result and the job are those of the form that it declares. */
export interface Presentation {
  /** How a result reads best for people. Without this, the command prints the API's body. */
  text?(result: never, job: never, flags: OperationFlags): string;
  /** Saves what was done before Ctrl-C or --timeout. Without this there is nothing to save, and Ctrl-C ends the process. */
  save?(job: never, stopped: never, flags: OperationFlags): void;
  /** What an error calls a result that is text but no pattern. */
  readonly resultName?: string;
  /** What writes each kind of text file that the command has and the API lacks, by its extension. */
  readonly ownFiles?: Readonly<Record<string, (argument: string, flags: OperationFlags) => Promise<void>>>;
}

interface Task extends Presentation {
  readonly operation: Operation;
  readonly job: Job;
  readonly extension: string | undefined;
  readonly flags: OperationFlags;
}

/** `--format` chooses among an operation's file types, or else the output's extension does. */
function chooseExtension(
  fileTypes: Readonly<Record<string, string>>,
  { ownFiles }: Presentation,
  { format, output }: OperationFlags,
): string {
  const extensions = Object.keys({ ...fileTypes, ...ownFiles });
  const extension = format ?? (extensionOf(output) || extensions[0]);
  if (!extensions.includes(extension)) {
    const choices = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(extensions);
    const message = `"${extension}" is not a format of this command. Use ${choices}, as --format or as the extension.`;
    throw new LifeError('invalid-field', message);
  }
  const isText = /^text|xml$/.test(fileTypes[extension] ?? 'text');
  if (!isText && isStandardOutput(output) && process.stdout.isTTY) {
    throw new LifeError('missing-field', `A terminal cannot show a picture. Add --output picture.${extension}.`);
  }
  return extension;
}

function chooseEngine(job: Job, { engine }: OperationFlags): UniverseOptions['engine'] {
  if (engine === undefined || engine === 'auto') return undefined;
  const refusal = (why: string): LifeError =>
    new LifeError('invalid-field', `--engine ${engine} would have no effect: ${why}.`);
  const { seed, last } = job as Partial<SimulationJob>;
  if (seed === undefined || last === seed.generation)
    throw refusal('it applies to --generations and to the frames of run and series, and there are none to run');
  if (seed.rule.hasOneEngine && engine !== 'tiles') throw refusal('only tiles runs a rule of higher range');
  return engine;
}

function bodyOf({ operation, job, extension, flags, ...task }: Task, outcome: Outcome): Answer['body'] {
  const text = flags.json ? undefined : task.text;
  if (outcome.status === 'unfinished' && (text !== undefined || extension)) {
    throw new LifeError(
      'timeout',
      `The time ran out at generation ${outcome.checkpoint.reached}. Give a longer --timeout.`,
    );
  }
  if (text !== undefined && outcome.status !== 'unfinished') return text(outcome.result as never, job as never, flags);
  const { body } = operation.answer(job, outcome);
  return extension ? body : `${body}\n`;
}

/** What a job had finished when it stopped. */
function partOf(task: Task, checkpoint: Checkpoint): Answer['body'] {
  const { result, reached } = checkpoint;
  const body = result && bodyOf(task, { status: 'provisional', result });
  if (!task.flags.json || task.extension) return body ?? '';
  const whole = JSON.parse(`${body ?? bodyOf(task, { status: 'unfinished', checkpoint })}`);
  return `${JSON.stringify({ ...whole, complete: false, reached: `${reached}` })}\n`;
}

/** A job that is out of time still makes one generation, which may be slow. Only a signal stops that, so --timeout is one. */
function signalFor(canSave: boolean, milliseconds: number | undefined): Budget['signal'] {
  const interrupt = canSave ? interruptSignal() : undefined;
  if (milliseconds === undefined) return interrupt;
  const end = performance.now() + milliseconds;
  return {
    get aborted(): boolean {
      return interrupt?.aborted || performance.now() > end;
    },
  };
}

async function compute(task: Task): Promise<void> {
  const { operation, job, extension, flags, save } = task;
  const milliseconds = flags.timeout && 1000 * flags.timeout;
  const budget = {
    threads: engineThreads(threadCount(flags)),
    milliseconds,
    memoryBytes: flags.memory,
    engine: chooseEngine(job, flags),
    signal: signalFor(save !== undefined, milliseconds),
  };
  const isOnScreen = isStandardOutput(flags.output) && process.stdout.isTTY;
  // Rows on the screen already show progress, so they get no bar.
  const showsRows = isOnScreen && extension === 'csv';
  const isFile = !flags.json && !(isOnScreen && flags.format === undefined);
  const output = new Output(flags.output);
  const destination: Destination = { isFile, writeRow: (row) => output.gather(row) };
  try {
    const outcome = await withProgress((onProgress) =>
      operation.attempt(job, { ...budget, onProgress: showsRows ? undefined : onProgress }, undefined, destination),
    );
    const { result } = outcome.status === 'unfinished' ? outcome.checkpoint : outcome;
    reportWarnings(result?.warnings ?? []);
    if (outcome.status !== 'unfinished' || save === undefined) {
      output.finish(bodyOf(task, outcome));
      return;
    }
    const writePart = (): string | undefined => {
      const partial = output.finishPart(partOf(task, outcome.checkpoint));
      say(`The frames so far are ${placeOf(partial)}.`);
      return partial;
    };
    save(job as never, { ...outcome.checkpoint, cause: noteEarlyStop(), writePart } as never, flags);
  } finally {
    output.discard();
  }
}

/** The flags that are not the command's own become the API's fields, and the operation runs in this process. */
export async function operationCommand(
  operation: Operation,
  presentation: Presentation,
  argument: string,
  flags: OperationFlags,
): Promise<void> {
  const { output, json: asksForJson, memory, engine, threads, timeout, rules, ...fields } = flags;
  const json = asksForJson || (flags.format === undefined && extensionOf(output) === 'json');
  const { request, unusedFields } = operation.command;
  const fileTypes = fileTypesOf(operation);
  const extension = fileTypes && chooseExtension(fileTypes, presentation, flags);
  if (extension && presentation.ownFiles?.[extension]) return presentation.ownFiles[extension](argument, flags);
  if (extension) fields.format = undefined;
  else if (json) refusePatternName(output, 'JSON');
  else if (unusedFields.includes('format') || !('format' in request.shape))
    refusePatternName(output, presentation.resultName ?? 'JSON');
  else {
    refusePictureName(output);
    fields.format ??= patternFormatOf(output);
  }
  checkOutput(output);

  const { ruleFile, ...ruleOptions } = ruleFilesFor(argument, flags);
  const plan = (given: object): Job =>
    operation.plan(parseFields(request, given), (read) => readInput({ ...read, ...ruleOptions }), extension);
  const job = takesSeed(operation)
    ? await withSeed(argument, (seed) => plan({ ...fields, seed, ruleFile }))
    : plan(fields);
  reportWarnings(job.warnings);
  await compute({ ...presentation, operation, job, extension, flags: { ...flags, json } });
}
