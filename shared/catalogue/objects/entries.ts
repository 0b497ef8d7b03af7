// The objects that the analyzer names, as entries of the catalogue.

import { parsePattern } from '../../formats/parse.ts';
import { writePattern } from '../../formats/write.ts';
import type { CatalogueEntry, Category } from '../entry.ts';
import { commonNames } from './names.ts';

const KINDS: Readonly<Record<string, readonly [category: Category, inWords: string]>> = {
  s: ['still-life', 'A still life of # cells.'],
  p: ['oscillator', 'An oscillator of period #.'],
  q: ['spaceship', 'A spaceship of period #.'],
};

function entryOf(apgcode: string, title: string): CatalogueEntry {
  const [category, inWords] = KINDS[apgcode[1]];
  const number = Number.parseInt(apgcode.slice(2), 10);
  const words =
    title
      .toLowerCase()
      .replaceAll("'", '')
      .match(/[a-z\d.]+/g) ?? [];
  return {
    // Digits alone would be the number of a soup.
    name: (/^\d+$/.test(title) ? [category, title] : words).join('-'),
    title,
    category,
    description: inWords.replace('#', `${number}`),
    ...(category !== 'still-life' && { period: number }),
    rule: 'B3/S23',
    // A search looks at hundreds of entries, and needs the cells of few.
    get rle(): string {
      return writePattern(parsePattern(apgcode).world, 'rle').text.replace(/^[#x].*|\n/gm, '');
    },
  };
}

/** Variants of one object share a name, and come in the order of the lists. */
export const objectEntries = (): CatalogueEntry[] =>
  [...commonNames()].map(([apgcode, name]) => entryOf(apgcode, name));
