import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { PATTERN_FORMATS } from '../../shared/formats/names.ts';
import { loadOperations, OPERATIONS, type OperationName } from '../../shared/operations/list.ts';
import type { Operation } from '../../shared/operations/operation.ts';
import { seedOptions } from '../../shared/requests/schemas.ts';
import { addOperation } from './forms.ts';
import { addFieldFlags, addHaulFlags, memoryOption, SEED_HELP, threadsOption } from './options.ts';
import { print, printToStandardError } from './output/streams.ts';

const EXAMPLES = `
Examples:
  lifeleap run acorn --generations 5206
  lifeleap run gun.rle --generations 2^60 --output far.mc
  lifeleap run 42 --rule B36/S23:T64,64 --generations 1000 --json
  lifeleap analyze r-pentomino
  lifeleap render pulsar --output pulsar.gif
  lifeleap render gun.rle --output gun.html
  lifeleap series acorn --frames 6000 --output acorn.svg
  lifeleap batch seeds.jsonl > answers.jsonl
  lifeleap search --soups 1e6 --output haul.json
  lifeleap convert gun.rle gun.mc.gz

Results go to standard output. Progress, warnings and errors go to standard error.
The exit code is 0 for success, 2 for bad input, and 1 for another failure.
For a command's options, add --help to it: lifeleap run --help`;

/** No command waits for the code of the others. Help, and a misspelt command, need them all. */
async function operationsFor(command: string): Promise<Operation[]> {
  if (Object.hasOwn(OPERATIONS, command)) return [await OPERATIONS[command as OperationName]()];
  return ['batch', 'convert', 'merge', 'serve'].includes(command) ? [] : loadOperations();
}

export async function createProgram(asked: string): Promise<Command> {
  const program = new Command('lifeleap')
    .description(manifest.description)
    .configureOutput({ writeOut: print, writeErr: printToStandardError })
    .version(manifest.version, '-V, --version', 'Print the version.')
    .helpOption('-h, --help', 'Print this help.')
    .helpCommand('help [command]', "Print a command's help")
    .showHelpAfterError('Add --help for the usage.')
    .addHelpText('after', EXAMPLES)
    .exitOverride();

  for (const operation of await operationsFor(asked)) addOperation(program, operation);

  addHaulFlags(
    program.command('merge').description('Add up the results of searches that have the same root, symmetry and rule'),
  )
    .argument('<files...>', 'The JSON files that "lifeleap search" wrote, in any order.')
    .action(async (files, options) => (await import('./commands/merge.ts')).mergeCommand(files, options));

  program
    .command('batch')
    .description(
      'Do many runs, analyses and searches in parallel: read one JSON request on each line, and write one answer on each line',
    )
    .argument(
      '[file]',
      'A file of lines such as {"operation": "analyze", "seed": "acorn"}, or - for standard input.',
      '-',
    )
    .option('-o, --output <file>', 'Write the answers to this file, which is compressed if its name ends in .gz.')
    .addOption(threadsOption())
    .addOption(memoryOption())
    .addOption(new Option('--json').hideHelp())
    .action(async (file, options) => (await import('./commands/batch.ts')).batchCommand(file, options));

  addFieldFlags(program.command('convert').description('Write a pattern in another file format'), seedOptions)
    .argument('<in>', SEED_HELP)
    .argument('<out>', 'The file to write, which is compressed if its name ends in .gz, or - for standard output.')
    .option(
      '-f, --format <value>',
      `The format to write: ${PATTERN_FORMATS.join(', ')}, apgcode, or auto, which is rle unless the pattern is huge and then mc. By default the extension of <out>.`,
    )
    .action(async (input, output, options) =>
      (await import('./commands/convert.ts')).convertCommand(input, output, options),
    );

  program
    .command('list')
    .description('List the patterns in a text or a zip file, with the numbers that --pick takes')
    .argument('<file>', 'The file, or - for standard input.')
    .option('--json', 'Print the list as JSON.')
    .action(async (file, options) => (await import('./commands/list.ts')).listCommand(file, options));

  program
    .command('serve')
    .description('Serve the web page and the API from this machine')
    .option(
      '-p, --port <port>',
      'The port to listen on, or 0 for any free one. By default the variable PORT, or else 8080.',
    )
    .option('--host <address>', 'The address to listen on. By default the variable HOST, or else 127.0.0.1.')
    .option(
      '--data <folder>',
      'The folder that keeps shared links and cached results. By default the variable LIFELEAP_DATA, or else .lifeleap.',
    )
    .action(async (options) => (await import('./commands/serve.ts')).serveCommand(options));

  return program;
}
