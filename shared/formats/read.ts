import { LifeError } from '../errors.ts';
import { decodeText } from './bytes/decode.ts';
import type { PatternFile, ReadOptions } from './pattern-file.ts';
import { pastTheLast, withCount } from './picking.ts';
import { type Draft, finish } from './reading/finish.ts';
import { Notes } from './reading/notes.ts';
import { type Post, takeRuleFiles } from './recover/attached-rule.ts';
import { recover } from './recover/recover.ts';
import { type Found, findFirst, patternsFrom } from './recover/several.ts';

function readDraft(found: Found, notes: Notes, isInner: boolean): Draft {
  const { format, source, readRest } = recover(found, notes, isInner);
  const start = source.lineEnd + 1;
  const parsed = source.locating(() => format.parse(source, notes));
  if ('pattern' in parsed) {
    readRest();
    return { cells: parsed, source, start };
  }
  if (isInner) throw source.error(parsed.offset, 'The pattern is text within text within text. Give it by itself.');
  try {
    const draft = readDraft(findFirst(parsed.text), notes, true);
    readRest();
    return draft;
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw source.error(parsed.offset, `The pattern in this text cannot be read. ${error.message}`, error.code);
  }
}

/** Reads one of a post's patterns. `attached` are the post's rule files. */
export function readFound(found: Found, attached: Post['attached'], options: ReadOptions): PatternFile {
  const notes = new Notes({ ...options, attached }, found.item?.index);
  const draft = readDraft(found, notes, false);
  const { omission } = notes;
  if (draft.cells.pattern.isEmpty && omission !== undefined) {
    const message = `No live cell was found, and the text is not plainly an empty pattern. ${omission.text}`;
    throw omission.source.error(omission.offset, message, 'no-pattern');
  }
  const file = finish(draft, notes);
  return notes.isFollowed || notes.items.length > 0 ? { ...file, hasOthers: true } : file;
}

export function readPost({ text, attached }: Post, options: ReadOptions): PatternFile {
  const { pick = 1 } = options;
  const patterns = patternsFrom(findFirst(text));
  let count = 0;
  for (const found of patterns) {
    if (++count !== pick) continue;
    const file = readFound(found, attached, options);
    return file.hasOthers && options.pick === undefined ? withCount(file, 'text', 1 + [...patterns].length) : file;
  }
  throw pastTheLast('text', count);
}

/** Reads a pattern in any format, as it was saved or pasted. */
export function readPattern(input: string | Uint8Array, options: ReadOptions = {}): PatternFile {
  return readPost(takeRuleFiles(decodeText(input)), options);
}
