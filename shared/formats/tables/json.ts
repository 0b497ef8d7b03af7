/** Cells in brackets: JSON, and the lists, sets, tuples and arrays that programs print. */
import type { AnyFormat, Cells, Certainty, InnerText } from '../format.ts';
import type { Notes } from '../reading/notes.ts';
import type { Source } from '../reading/source.ts';
import { Brackets } from './brackets.ts';
import { LiteralReader } from './literal.ts';
import { writeStates } from './write-grid.ts';

/** `const glider =`, `np.array` and the like, up to the first bracket. */
const LEAD =
  /^["'`]?(?:(?:[\w[\]]+ ){0,3}[\w.]+(?:\[\w*\])*(?:: ?[\w[\]<>, ]{1,40})? *=\s*)?(?:new )?(?:[A-Za-z][\w.]*(?=\())?(?=[[{(]|<-?\d)/;
/** Opening brackets, and then what data starts with and neither a sentence, a script nor a wiki's template does. */
const DATA = /^(?:[[{(<]\s*|[\w. ]+\(\s*)+(?:$|[-+\d"'“‘\]})#/]|\w+\s*[:=]|true|false|null|none)/i;
/** `[0][1][0]` is a row of boxes, and not three rows. */
const BOXES = /^[[(] *[^\s,[\](){}]* *[\])] *[[(]/;

function recognise(source: Source): Certainty | undefined {
  const line = source.written.slice(source.lineStart, Math.min(source.lineEnd, source.lineStart + 400)).trimEnd();
  const lead = LEAD.exec(line)?.[0].length;
  const literal = line.slice(lead);
  if (lead === undefined || !DATA.test(literal) || BOXES.test(literal)) return undefined;
  // A script may open on a line of its own, and has commands in capitals.
  if (literal === '[[' && /^[A-Z]+\b/.test(source.linesBelow(1)[0] ?? '')) return undefined;
  // "(1) The glider" is a sentence, and "(3, 4)" by itself may be a remark.
  const flat = /^[[(][^[\]{}()]*[\])]\W*?(?:(\p{L})|[[(]|$)/u.exec(literal);
  if (flat === null) return 'sure';
  return flat[1] === undefined ? 'likely' : undefined;
}

function parse(source: Source, notes: Notes): Cells | InnerText {
  source.nextLine();
  const start =
    source.lineStart + (LEAD.exec(source.written.slice(source.lineStart, source.lineStart + 400))?.[0].length ?? 0);
  const brackets = new Brackets(source, start);
  for (const _ of brackets.sequence());
  const { end } = brackets;
  for (const [offset, comment] of brackets.comments) if (offset < end) notes.addComment(comment);
  source.resumeAt(end);
  return new LiteralReader(brackets, notes).readArray(() => brackets.sequence(), start);
}

export const json: AnyFormat = {
  recognise,
  isInline: true,
  parse,
  writers: {
    matrix(sink, { pattern }) {
      sink.ascii('[[');
      writeStates(sink, pattern, '],[');
      sink.ascii(']]\n');
    },
  },
};
