import * as z from 'zod/mini';
import { ANALYSIS_KINDS, type Analysis, FORMS, SYMMETRY_NAMES, UNKNOWN_REASONS } from '../analysis/analysis.ts';
import { analyze as analyzeWorld, startOfAnalysis } from '../analysis/analyze.ts';
import { skipTowards } from '../edits.ts';
import { described, fieldsOf, integerText, optional } from '../requests/fields.ts';
import { analysisFields, operationFields } from '../requests/schemas.ts';
import { checkGeneration } from './input.ts';
import type { Result } from './operation.ts';
import { unfinishedResponse } from './run.ts';
import { simulate } from './simulate.ts';

const request = fieldsOf({ ...operationFields, ...analysisFields });

const identity = { apgcode: z.string(), name: z.optional(z.string()) };
const census = z.array(z.strictObject({ ...identity, count: z.int() }));
const displacement = z.optional(z.strictObject({ x: integerText, y: integerText }));
const size = { width: integerText, height: integerText };
const bounds = z.strictObject({ x: integerText, y: integerText, ...size });

const figures = z.partial(
  z.strictObject({
    mod: integerText,
    heat: z.number(),
    population: z.strictObject({ min: integerText, max: integerText, mean: z.number() }),
    minRule: z.string(),
    maxRule: z.string(),
    rotor: integerText,
    stator: integerText,
    volatility: z.number(),
    strictVolatility: z.number(),
    box: z.strictObject(size),
    symmetry: z.enum(SYMMETRY_NAMES),
  }),
);

/** What the whole and each of its parts have alike. */
const verdict = {
  kind: z.enum(ANALYSIS_KINDS),
  settledAt: z.optional(integerText),
  period: z.optional(integerText),
  population: z.optional(integerText),
  apgcode: z.optional(z.string()),
  name: z.optional(z.string()),
  displacement,
  speed: z.optional(z.string()),
  mechanism: z.optional(z.enum(['gun', 'puffer'])),
  form: optional(z.enum(FORMS), 'What Life users call a pattern that grows so.'),
  census: z.optional(census),
  synthesis: optional(
    z.strictObject({ gliders: z.int(), rewindable: z.optional(z.boolean()) }),
    'With `synthesis=true`, how many gliders there are, and whether they could have come from infinitely far.',
  ),
  incomplete: optional(z.enum(UNKNOWN_REASONS), 'The limit that left some of the details out.'),
  reason: z.optional(z.enum(UNKNOWN_REASONS)),
  reached: z.optional(integerText),
};

export const analysisResponse = described(
  z.strictObject({
    ...verdict,
    objects: optional(
      z.array(z.strictObject({ ...identity, bounds, period: integerText, displacement })),
      'With `objects=true`, each object of the census as it lies at `settledAt`.',
    ),
    figures: optional(figures, 'Of a periodic seed, as LifeWiki defines them.'),
    sourcePeriod: optional(integerText, 'The period of a gun or a puffer itself, without what is beside it.'),
    output: optional(census, 'What one `period` of growth adds.'),
    parts: optional(
      z.array(z.strictObject({ bounds, ...verdict })),
      'With `parts=true`, each piece of the seed that runs on its own: where it lies in the seed, and what it becomes.',
    ),
    apartUntil: optional(
      integerText,
      'If the parts are not proved to keep apart for ever, the generation up to which they do.',
    ),
    trend: optional(
      z.strictObject({ exponent: z.number(), from: integerText, to: integerText }),
      'With `unknown`: between two generations the population grew as this power of time. It is measured, not proved.',
    ),
    samples: optional(
      z.array(z.strictObject({ generation: integerText, population: integerText })),
      'With `unknown`: the populations that were measured.',
    ),
    rule: z.string(),
    warnings: z.array(z.string()),
  }),
  'Its kind, period and census.',
);

export const analyze = simulate({
  name: 'analyze',
  summary: 'What a seed becomes: its period, lifespan and census',
  request,
  unused: { fields: ['frames', 'step', 'format'], result: 'an analysis' },
  examples: {
    methuselah: { summary: 'What the R-pentomino leaves', value: { seed: 'r-pentomino' } },
    spaceship: { summary: "A glider's period, speed and figures", value: { seed: 'xq4_153' } },
    objects: { summary: 'Where each object lies', value: { seed: 'b-heptomino', objects: true } },
    parts: { summary: 'Each piece that runs on its own', value: { seed: '2o5b3o$2o!', parts: true } },
    synthesis: { summary: 'What two gliders make', value: { seed: 'bo$2bo$3o$5bo$4bo$4b3o!', synthesis: true } },
    gun: { summary: 'What a gun emits', value: { seed: 'gosper-glider-gun' } },
  },
  output: { complete: analysisResponse, unfinished: unfinishedResponse },
  form: 'analysis',

  plan({ objects = false, parts = false, synthesis = false, window, ...fields }, readSeed) {
    const options = { objects, parts, synthesis, window };
    const input = readSeed(fields);
    const start = startOfAnalysis(input.seed);
    if (start <= input.generation) return { ...input, options };
    const warnings = [...input.warnings, `The analysis starts at the last edit, at generation ${start}.`];
    const generation = checkGeneration(start, 'seed');
    return { ...input, seed: skipTowards(input.seed, start), generation, warnings, options };
  },

  compute(simulation, { options }) {
    const result: Analysis & Result = analyzeWorld(simulation.finish(), simulation.budget, {
      figures: true,
      trend: true,
      ...options,
    });
    const isFinal = [result.reason, result.incomplete].every((limit) => limit === undefined || limit === 'effort');
    return simulation.complete(result, isFinal ? 'complete' : 'provisional');
  },

  write: (analysis, about) => JSON.stringify({ ...analysis, ...about }),
});
