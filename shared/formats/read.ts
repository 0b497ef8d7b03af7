import { LifeError } from '../errors.ts';
import { decodeText } from './bytes/decode.ts';
import type { PatternFile, ReadOptions } from './pattern-file.ts';
import { type Draft, finish } from './reading/finish.ts';
import { Notes } from './reading/notes.ts';
import { takeRuleFile } from './recover/attached-rule.ts';
import { recover } from './recover/recover.ts';

function readDraft(text: string, notes: Notes, isInner: boolean): Draft {
  const { format, source, readRest } = recover(text, notes);
  const start = source.lineEnd + 1;
  const parsed = source.locating(() => format.parse(source, notes));
  if ('pattern' in parsed) {
    readRest();
    return { cells: parsed, source, start };
  }
  if (isInner) throw source.error(parsed.offset, 'The pattern is text within text within text. Give it by itself.');
  try {
    const draft = readDraft(parsed.text, notes, true);
    readRest();
    return draft;
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw source.error(parsed.offset, `The pattern in this text cannot be read. ${error.message}`, error.code);
  }
}

/** Reads a pattern in any format, as it was saved or pasted. */
export function readPattern(input: string | Uint8Array, options: ReadOptions = {}): PatternFile {
  const [text, attached] = takeRuleFile(decodeText(input));
  const notes = new Notes({ ...options, attached });
  const draft = readDraft(text, notes, false);
  const { omission } = notes;
  if (draft.cells.pattern.isEmpty && omission !== undefined) {
    const message = `No live cell was found, and the text is not plainly an empty pattern. ${omission.text}`;
    throw omission.source.error(omission.offset, message, 'no-pattern');
  }
  return finish(draft, notes);
}
