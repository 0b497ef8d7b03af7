import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { SOUP_SYMMETRIES } from '../pattern/hashsoup.ts';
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
    `The symmetry of the soups, by Catagolue's name. By default C1, which is none. The names are ${SOUP_SYMMETRIES.join(', ')}.`,
  ),
  rule: optional(z.string(), 'Any rule with two states under which soups settle. By default B3/S23, which is Life.'),
};
