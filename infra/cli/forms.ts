// An operation declares the form that its result takes in a terminal, and this gives it a command of that form.

import type { Command } from 'commander';
import type { Operation, TerminalForm } from '../../shared/operations/operation.ts';
import { operationCommand, type Presentation } from './commands/operation.ts';
import { saveRows, saveRun } from './commands/unfinished-run.ts';
import { addFieldFlags, addHaulFlags, addOperationFlags, threadsOption, timeoutOption } from './options.ts';

type Form = (command: Command, operation: Operation) => void;

/** The wording of a result is loaded by its own command, so that the others start without it. */
const inThisThread =
  (presentation: Presentation, loadText?: () => Promise<Presentation['text']>): Form =>
  (command, operation) =>
    addOperationFlags(command, operation, Object.keys(presentation.ownFiles ?? {})).action(async () =>
      operationCommand(operation, { ...presentation, text: await loadText?.() }, command.args[0], command.opts()),
    );

const searchInThreads: Form = (command, { request }) => {
  const { timeout: _, ...fields } = request.shape;
  addHaulFlags(addFieldFlags(command, fields))
    .addOption(threadsOption())
    .addOption(timeoutOption())
    .action(async (flags) => (await import('./commands/search.ts')).searchCommand(flags));
};

const FORMS: Readonly<Record<TerminalForm, Form>> = {
  plain: inThisThread({}),
  picture: inThisThread({
    ownFiles: { html: async (seed, flags) => (await import('./commands/html-file.ts')).htmlFileCommand(seed, flags) },
  }),
  frames: inThisThread({ save: saveRun }, async () => (await import('./text/run.ts')).runText),
  analysis: inThisThread({ resultName: 'an analysis' }, async () => (await import('./text/analysis.ts')).analysisText),
  rows: inThisThread({ save: saveRows }),
  haul: searchInThreads,
};

export function addOperation(program: Command, operation: Operation): void {
  FORMS[operation.command.form](program.command(operation.name).description(operation.summary), operation);
}
