import { findPattern } from '../../shared/catalogue/catalogue.ts';
import { nextEditAt } from '../../shared/edits.ts';
import { LifeError } from '../../shared/errors.ts';
import type { Archive } from '../../shared/formats/archive.ts';
import type { PatternFile } from '../../shared/formats/pattern-file.ts';
import type { OpenedFields, SeedFields } from '../../shared/requests/seed.ts';
import { newBoard } from '../documents/document.ts';
import { asTitle, drawingOf } from '../documents/drawing.ts';
import { delay } from '../playback/delay.ts';
import { type RuleFile, readOnBoard } from './reading.ts';
import type { Session } from './session.ts';

export interface OpenOptions extends Pick<SeedFields, 'pick' | 'width' | 'height' | 'density'> {
  /** Overrides a catalogue pattern's own rule. */
  readonly rule?: string;
  /** Those that came with the pattern. */
  readonly ruleFiles?: readonly RuleFile[];
  /** For a pattern that has no name of its own. */
  readonly fallbackTitle?: string;
  /** Refuses a pattern without cells, as a paste that caught only a header is. */
  readonly needsCells?: boolean;
  /** A seed in the page's address is a link, and may be played from the API. */
  readonly isFromAddress?: boolean;
}

export function noCellsError(): LifeError {
  return new LifeError('no-pattern', 'It has no live cells. Check that the whole pattern was copied.');
}

/** Opens anything that the API takes as a seed. Gives the reader's warnings, or null if it was stopped. */
export async function openSeed(
  session: Session,
  seed: string | Uint8Array | Archive,
  { fallbackTitle = '', needsCells, isFromAddress, ruleFiles, ...fields }: OpenOptions = {},
  signal: AbortSignal = session.begin(),
  read = (given: OpenedFields): PatternFile => readOnBoard(session, given, ruleFiles),
): Promise<string[] | null> {
  const { world, name, author, comments, script, warnings } = read({ seed, ...fields });
  const staysEmpty = world.pattern.isEmpty && nextEditAt(world) === undefined;
  if (needsCells && staysEmpty) throw noCellsError();
  // A large file takes seconds to read, and Cancel can be heard only now.
  await delay(0);
  if (signal.aborted) return null;
  session.show(newBoard(drawingOf(world, { title: asTitle(name || fallbackTitle), author, comments, script })));
  if (isFromAddress || (typeof seed === 'string' && findPattern(seed))) session.publish([{ world }]);
  return staysEmpty ? [...warnings, 'It has no live cells.'] : warnings;
}
