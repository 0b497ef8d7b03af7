import { inField } from '../errors.ts';
import { Archive } from '../formats/archive.ts';
import { choicesIn } from '../formats/choices.ts';
import type { Choice, Listing } from '../formats/pattern-file.ts';
import { takeRuleFiles } from '../formats/recover/attached-rule.ts';
import { findFirst } from '../formats/recover/several.ts';
import { isNameOrNumber, type OpenedFields, readSeed, seedText } from './seed.ts';

/** `at` is a choice's place in the list, from 0. */
export const listingOf = ({ read: _, ...listing }: Choice, at: number): Listing => ({ pick: at + 1, ...listing });

/** Every pattern that a seed holds, in the order in which `pick` counts them. */
export function choicesOf(seed: OpenedFields['seed']): Choice[] {
  if (seed instanceof Archive) return seed.choices();
  return inField('seed', () => {
    const { text, attached } = takeRuleFiles(seedText(seed));
    if (attached.length > 0 || !isNameOrNumber(text)) return choicesIn(findFirst(text), attached);
    const { name } = readSeed({ seed });
    return [{ line: 1, name, excerpt: text.trim(), read: (options) => readSeed({ ...options, seed }) }];
  });
}
