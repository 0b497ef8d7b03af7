import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { HEXAGONAL_SYMMETRIES, SOUP_SYMMETRIES } from '../pattern/hashsoup.ts';
import { bigInteger, optional, readWith } from './fields.ts';

export const searchFields = {
  root: optional(
    z.string(),
    `The word that soups are made from: soup 7 comes from this word followed by 7. It has up to ${LIMITS.rootLength} letters, digits, dots, hyphens and underscores.`,
  ),
  from: optional(readWith(bigInteger(0n), Number), 'The number of the first soup. By default 0.'),
  soups: optional(
    readWith(bigInteger(1n), Number),
    'How many soups to search, written like `5000` or `1e6`. By default 1,000.',
  ),
  symmetry: optional(
    z.string(),
    `The symmetry of the soups, by Catagolue's name. By default C1, which is none. The names are ${SOUP_SYMMETRIES.join(', ')}. Those for a hexagonal rule are ${HEXAGONAL_SYMMETRIES.join(', ')}. An i in front inflates each cell to 2 × 2.`,
  ),
  rule: optional(
    z.string(),
    'Any rule with two states, or a Generations rule, under which soups settle. By default B3/S23, which is Life.',
  ),
  explosive: optional(
    z.union([z.boolean(), z.stringbool()], 'It must be true or false.'),
    'Search even a rule whose soups explode. Each soup gets less effort, and those that have not settled by then are listed as `unsettled`.',
  ),
};
