import { nextEditAt, withoutEdits } from '../../../shared/edits.ts';
import { LifeError } from '../../../shared/errors.ts';
import { PATTERN_FORMATS } from '../../../shared/formats/names.ts';
import type { PatternFile } from '../../../shared/formats/pattern-file.ts';
import { type WrittenPattern, writePattern } from '../../../shared/formats/write.ts';
import { fieldsOf, parseFields } from '../../../shared/requests/fields.ts';
import { seedOptions } from '../../../shared/requests/schemas.ts';
import { readSeed } from '../../../shared/requests/seed.ts';
import { formatRule } from '../../../shared/rules/parse.ts';
import { withSeed } from '../input/files.ts';
import { ruleFilesFor } from '../input/rule-files.ts';
import type { OperationFlags } from '../options.ts';
import { extensionOf, isStandardOutput, patternFormatOf, refusePictureName } from '../output/file-names.ts';
import { reportWarnings } from '../output/messages.ts';
import { withProgress } from '../output/progress.ts';
import { checkOutput, writeOutput } from '../output/write.ts';

const FORMATS = ['auto', ...PATTERN_FORMATS, 'apgcode'] as const;

function chooseFormat(output: string, asked: string | undefined): (typeof FORMATS)[number] {
  const byName = /^apg(code)?$/.test(extensionOf(output)) ? 'apgcode' : patternFormatOf(output);
  const name = asked ?? (isStandardOutput(output) ? 'auto' : byName);
  const format = FORMATS.find((each) => each === name);
  if (format !== undefined) return format;
  const fault =
    asked === undefined
      ? `The name "${output}" tells no format. End it in .rle, .mc, .cells, .lif, .csv, .json or .apg, or set`
      : `There is no format "${asked}". Set`;
  throw new LifeError('invalid-field', `${fault} --format to one of ${FORMATS.join(', ')}.`);
}

/** An apgcode starts with the kind and period of its object, which only running it can tell. */
async function writeApgcode({ world }: PatternFile): Promise<Omit<WrittenPattern, 'format'>> {
  const { analyze } = await import('../../../shared/analysis/analyze.ts');
  const { apgcode } = await withProgress((onProgress) => analyze(withoutEdits(world), { onProgress }));
  if (apgcode === undefined || !apgcode.startsWith('x')) {
    throw new LifeError(
      'unsupported-format',
      'Only a still life, oscillator or spaceship of modest size, under a two-state or Generations rule, has an apgcode, and this is not one. Use rle or mc.',
    );
  }
  const rule = formatRule(world.rule, world.topology);
  const lost = `${rule === 'B3/S23' ? '' : `the rule ${rule}, `}the position, orientation, phase, name or comments`;
  const losses = nextEditAt(world) === undefined ? [lost] : ["the script's later pastes (PASTE)", lost];
  return {
    text: `${apgcode}\n`,
    warnings: losses.map((loss) => `An apgcode cannot hold ${loss}. Use rle or mc to keep them.`),
  };
}

export async function convertCommand(input: string, output: string, flags: OperationFlags): Promise<void> {
  const { format: asked, rules: _, ...fields } = flags;
  refusePictureName(output);
  const format = chooseFormat(output, asked);
  const { ruleFile, ...ruleOptions } = ruleFilesFor(input, flags);
  const options = { ...parseFields(fieldsOf(seedOptions), { ...fields, ruleFile }), ...ruleOptions };
  checkOutput(output);
  const file = await withSeed(input, (seed) => readSeed({ ...options, seed }));
  reportWarnings(file.warnings);
  const { text, warnings } = format === 'apgcode' ? await writeApgcode(file) : writePattern(file.world, format, file);
  reportWarnings(warnings);
  writeOutput(output, text);
}
