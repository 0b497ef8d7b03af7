import type { Format } from '../format.ts';
import { rle } from '../rle/rle.ts';

const BEFORE_CELLS = /^(\d+, *)([^\s,]+), *(?:-?\d+, *){2}\d+, *(?=[\dbo$]+!)/;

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
