import * as z from 'zod/mini';
import { described, fieldsOf, integerText } from '../requests/fields.ts';
import { haulSchema } from '../requests/haul-schema.ts';
import { operationFields } from '../requests/schemas.ts';
import { searchFields } from '../requests/search-fields.ts';
import type { Haul } from '../search/haul.ts';
import { searchOn } from '../search/search-soups.ts';
import { readSurvey, type Survey } from '../search/survey.ts';
import type { Checkpoint, Job, Operation, Result } from './operation.ts';

const request = fieldsOf({ ...searchFields, timeout: operationFields.timeout });

const warnings = z.array(z.string());

export const haulResponse = described(
  z.strictObject({ ...haulSchema.shape, warnings: z.optional(warnings) }),
  'The haul: what the soups leave.',
);

const output = {
  complete: haulResponse,
  unfinished: z.strictObject({ ...haulSchema.shape, complete: z.literal(false), warnings, reached: integerText }),
};

/** It counts its progress in soups, and a checkpoint is just the haul so far. */
export const search: Operation<
  typeof request,
  Job & { survey: Survey },
  Haul & Result,
  Checkpoint<Haul & Result>,
  typeof output
> = {
  name: 'search',
  summary: "The census of a range of Catagolue's soups",
  request,
  examples: {
    plain: { summary: 'A hundred soups', value: { root: 'lifeleap', soups: 100 } },
    symmetric: {
      summary: 'Symmetric soups in HighLife',
      value: { root: 'lifeleap', soups: 20, symmetry: 'D8_1', rule: 'B36/S23' },
    },
  },
  output,
  command: { form: 'haul', request, unusedFields: [] },
  storage: {
    identify: ({ survey }) => ({ start: [], question: survey }),
    bytesOf: () => undefined,
    restore: (checkpoint) => checkpoint,
  },

  plan(fields) {
    const { survey, warnings } = readSurvey(fields);
    return { survey, warnings, first: 0n, sharedUntil: 0n, last: BigInt(survey.soups) };
  },

  attempt({ survey }, budget, from) {
    const result = searchOn(survey, from?.result, budget);
    if (result.soups === survey.soups) return { status: 'complete', result };
    return { status: 'unfinished', checkpoint: { reached: BigInt(result.soups), result } };
  },

  answer({ survey: { rule }, warnings }, outcome) {
    const fields =
      outcome.status === 'unfinished'
        ? { rule, complete: false, warnings, reached: `${outcome.checkpoint.reached}`, ...outcome.checkpoint.result }
        : { ...outcome.result, ...(warnings.length > 0 && { warnings }) };
    return { body: JSON.stringify(fields), contentType: 'application/json', warnings };
  },
};
