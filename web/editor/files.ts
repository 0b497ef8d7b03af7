/** Files and text that the user brings. Each is a pattern, a rule file, the haul of a search or their drawings. */

import { LIMITS } from '../../shared/limits.ts';
import { missingHeading } from '../../shared/rules/files/headings.ts';
import { isBackup } from '../documents/backup.ts';
import { bringBack } from './backups.ts';
import type { Editor } from './editor.ts';
import { openPattern } from './opening.ts';

type Kind = 'pattern' | 'rule' | 'haul' | 'drawings';

/** The start of a text tells its kind, unless it is that of a rule file. */
const TELLING_LENGTH = 4096;

export async function kindOf({ player }: Editor, text: string): Promise<Kind> {
  const start = text.slice(0, TELLING_LENGTH).trimStart();
  const firstLine = start.split('\n').find((line) => /^\s*[^#\s]/.test(line)) ?? '';
  if (/^\s*@RULE\b/.test(firstLine)) return (await player.worker.files.isRuleFileAlone(text)) ? 'rule' : 'pattern';
  if (missingHeading(start)) return 'rule';
  if (isBackup(start)) return 'drawings';
  return start.startsWith('{') && /"root"\s*:/.test(start) && /"soups"\s*:/.test(start) ? 'haul' : 'pattern';
}

async function useRuleFile({ edits, player }: Editor, text: string, nameOfFile?: string): Promise<void> {
  await edits.setRuleFile(text, nameOfFile);
  player.notices.notify({ kind: 'info', text: `The board runs under ${player.rule.value}.` });
}

async function openHaul(editor: Editor, text: string): Promise<void> {
  const { searchOf } = await import('../search/searching.ts');
  await searchOf(editor).openSavedHaul(text);
}

const OPENERS: Record<Kind, (editor: Editor, text: string, nameOfFile?: string) => Promise<unknown>> = {
  pattern: (editor, text) => openPattern(editor, text),
  rule: useRuleFile,
  haul: openHaul,
  drawings: bringBack,
};

/** Rejects, with the board as it was, if the text cannot be read. */
export const openText = async (editor: Editor, text: string): Promise<unknown> =>
  OPENERS[await kindOf(editor, text)](editor, text);

function checkSize({ name, size }: File): void {
  if (size <= LIMITS.decompressedBytes) return;
  throw new Error(
    `${name} is past the limit of ${LIMITS.decompressedBytes / 2 ** 20} MB. Save a pattern as macrocell.`,
  );
}

async function openPatternFile(editor: Editor, file: File, rules: readonly File[]): Promise<unknown> {
  const ruleFiles = await Promise.all(rules.map(async (rule) => ({ name: rule.name, text: await rule.text() })));
  const fallbackTitle = file.name.replace(/(\.\w{1,5})?(\.gz)?$/, '');
  return openPattern(editor, new Uint8Array(await file.arrayBuffer()), { fallbackTitle, ruleFiles }, file.name);
}

/** Opens the first pattern, with the rule files that came with it, or else the first file. The rest are named in a warning. */
export async function openFiles(editor: Editor, files: readonly File[]): Promise<void> {
  const { notices } = editor.player;
  const kindOfFile = async (file: File): Promise<Kind> =>
    /\.(?:rule|table|tree)$/i.test(file.name)
      ? 'rule'
      : kindOf(editor, await file.slice(0, LIMITS.ruleFileBytes).text());
  // A folder cannot be read, which is reported if it is the one that is opened.
  const kinds = await Promise.all(files.map((file) => kindOfFile(file).catch((): Kind => 'pattern')));
  const at = Math.max(0, kinds.indexOf('pattern'));
  const [file, kind] = [files[at], kinds[at]];
  if (file === undefined) return;
  const rules = kind === 'pattern' ? files.filter((_, other) => kinds[other] === 'rule') : [];
  await notices.attempt(`${file.name} could not be opened. The board is unchanged.`, async () => {
    [file, ...rules].forEach(checkSize);
    await (kind === 'pattern'
      ? openPatternFile(editor, file, rules)
      : OPENERS[kind](editor, await file.text(), file.name));
  });
  const unused = files.filter((other) => other !== file && !rules.includes(other)).map(({ name }) => name);
  if (unused.length === 0) return;
  const text = `Files open one at a time, so ${unused.length === 1 ? 'this was' : 'these were'} not used:`;
  notices.notify({ kind: 'warning', text, details: [unused.join(', ')] });
}
