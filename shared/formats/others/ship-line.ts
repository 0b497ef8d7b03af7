import type { Format } from '../format.ts';
import { rle } from '../rle/rle.ts';

/** A spreadsheet may have changed the separators, and the spelling of the numbers. */
const BEFORE_CELLS = /^(\d[\d.eE+]*[ ,;]+)([^\s,;]+)[ ,;]+(?:-?\d[\d.eE+]*[ ,;]+){3}(?=[\dbo$]+!)/;

/** A line of the 5S collection of ships: `population, rule, dx, dy, period, RLE`. */
export const shipLine: Format = {
  recognise: ({ line }) => (BEFORE_CELLS.test(line) ? 'sure' : undefined),
  endsInComments: true,
  parse(source, notes) {
    source.nextLine();
    const [before, population, rule] = BEFORE_CELLS.exec(source.line) as RegExpExecArray;
    notes.setRule(source, rule, source.lineStart + population.length);
    source.resumeAt(source.lineStart + before.length);
    return rle.parse(source, notes);
  },
};
