// `lifeleap render` to HTML. Nothing is run here: the file holds the seed, and its player runs that.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as z from 'zod/mini';
import { refuseUnused } from '../../../shared/errors.ts';
import { writePattern } from '../../../shared/formats/write.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { readInput } from '../../../shared/operations/input.ts';
import { render } from '../../../shared/operations/render.ts';
import { decimal, parseFields } from '../../../shared/requests/fields.ts';
import { playerFile } from '../../../shared/site/embedding.ts';
import { layout } from '../../layout.ts';
import { withSeed } from '../input/files.ts';
import { ruleFilesFor } from '../input/rule-files.ts';
import type { OperationFlags } from '../options.ts';
import { reportWarnings } from '../output/messages.ts';
import { checkOutput, writeOutput } from '../output/write.ts';

/** A player can go faster and slower than a GIF. */
const request = z.extend(render.request, {
  fps: z.optional(
    decimal((rate) => rate > 0 && rate <= LIMITS.playbackFps, `above 0 and at most ${LIMITS.playbackFps}`),
  ),
});

const NO_EFFECT =
  'on an HTML file, whose player fills the window and plays on. It takes --generations, --window, --fps, --step and --theme.';

export async function htmlFileCommand(argument: string, flags: OperationFlags): Promise<void> {
  const { output, format, json, memory, engine, threads, timeout, rules, ...given } = flags;
  checkOutput(output);
  const { ruleFile, ...ruleOptions } = ruleFilesFor(argument, flags);
  const exhibit = await withSeed(argument, (seed) => {
    const asked = parseFields(request, { ...given, seed, ruleFile });
    const { frames, cell, size, shape, window, fps, step, theme, ...fields } = asked;
    refuseUnused({ frames, cell, size, shape, engine }, NO_EFFECT);
    const { seed: world, credits, warnings } = readInput({ ...fields, ...ruleOptions });
    const { text, warnings: losses } = writePattern(world, 'auto', credits);
    reportWarnings([...warnings, ...losses]);
    const settings = { generations: fields.generations, window, fps, step, theme, autoplay: !credits?.script };
    return { text, title: credits?.name, settings };
  });
  const { player } = layout(fileURLToPath(new URL('..', import.meta.url)));
  writeOutput(output, playerFile(exhibit, readFileSync(player, 'utf8')));
}
