import * as z from 'zod/mini';
import type { Haul } from '../search/haul.ts';
import { integerText, optional, parseFields } from './fields.ts';

const index = z.int().check(z.nonnegative());
const range = { from: index, soups: index };

/** It describes a search's answer, and checks the hauls that come back from files and from other programs. */
export const haulSchema = z.object({
  version: optional(z.literal(2), 'A haul without it is of version 1.'),
  rule: z.string(),
  root: z.string(),
  symmetry: z.string(),
  explosive: optional(z.literal(true), 'Only if the search was asked for with `explosive`.'),
  ...range,
  ranges: optional(z.array(z.object(range)), 'Only in a merged haul that has gaps.'),
  census: z.array(
    z.object({ apgcode: z.string(), name: z.optional(z.string()), count: index, samples: z.array(index) }),
  ),
  growing: z.array(index),
  undecided: z.array(index),
  unsettled: optional(
    z.array(index),
    'Only with `explosive`: the soups that had not settled when their effort was spent.',
  ),
  longest: z.array(z.object({ index, settledAt: integerText })),
});

export const readHaul = (value: unknown): Haul => parseFields(haulSchema, value, 'haul');
