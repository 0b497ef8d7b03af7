import { LifeError } from '../../errors.ts';
import { asOnCatagolue, hashSoup, parseSymmetry, SOUP_NAME } from '../../pattern/hashsoup.ts';
import type { Cells, Format } from '../format.ts';
import type { Notes } from '../reading/notes.ts';
import type { Source } from '../reading/source.ts';

const START = /^((?:https?:\/\/)?[\w-]+(?:\.[\w-]+)+)?\/?hashsoup\//i;
const PARTS = /^([^/]*)\/([^/]*)(?:\/(\S*?))?\/?$/;

function parse(source: Source, notes: Notes): Cells {
  source.nextLine();
  const { line, lineStart } = source;
  const [, written = '', name = '', rule] = PARTS.exec(line.replace(START, '')) ?? [];
  if (!SOUP_NAME.test(name)) {
    throw source.error(lineStart, 'Write a soup as hashsoup/C1/NAME. A name has letters, digits, ".", "-" and "_".');
  }
  if (rule) notes.setRule(source, rule, lineStart + line.lastIndexOf(rule));
  const site = START.exec(line)?.[1];
  const addressedRule = site === undefined ? undefined : notes.chooseRule().rule;
  try {
    const symmetry = parseSymmetry(written);
    const theirs = addressedRule && asOnCatagolue(symmetry, name, addressedRule);
    if (theirs !== undefined && theirs !== symmetry) {
      notes.warn(`Catagolue has other cells for this soup. To open those, write ${theirs} for ${symmetry}.`, 'cells');
    }
    notes.name ??= `${symmetry}/${name}`;
    return { pattern: hashSoup(symmetry, name), positioned: false };
  } catch (error) {
    throw error instanceof LifeError ? source.error(lineStart, error.message) : error;
  }
}

/** A soup by its name, as in `hashsoup/C1/k_abc17/b3s23`, alone or in Catagolue's whole address. Nothing is fetched. */
export const soupName: Format = {
  recognise: ({ line }) => (START.test(line) ? 'sure' : undefined),
  parse,
};
