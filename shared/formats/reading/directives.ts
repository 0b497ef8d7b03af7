/** Lines that start with `#` or `!`. One is a directive only when the whole line fits it, and otherwise a comment. */
import { LifeError } from '../../errors.ts';
import { parseRule } from '../../rules/parse.ts';
import { plainTypography } from '../../rules/typography.ts';
import type { Notes } from './notes.ts';
import type { Source } from './source.ts';

const PAIR: string = String.raw`(?<x>[+-]?\d+)[\s,]+(?<y>[+-]?\d+)`;
const COUNT: string = String.raw`(?<generation>-?\d[\d,]*)`;
const POSITION: string = String.raw`\s*pos\s?=\s*${PAIR}[,;]?`;
const GENERATION: string = String.raw`\s*gen\s?=\s*${COUNT};?`;

/** What follows the `#`. The named groups are what the line sets. `#U` and `#I` are Xlife's. */
const DIRECTIVES: readonly RegExp[] = [
  `CXRLE(?:${POSITION})?(?:${GENERATION})?`,
  `CXRLE${GENERATION}${POSITION}`,
  String.raw`[PR]\s*${PAIR}`,
  'P(?<x>)(?<y>)',
  String.raw`G\s+${COUNT}`,
  String.raw`(?:R(?:ULE)?(?:\s*[:=]\s*|\s+)|R(?=B\d|\d*/))(?<rule>\S.*)`,
  String.raw`U\s+(?<rule>life|(?=.*\d)\S+)`,
  String.raw`I\s+(?<include>\S+)(?:\s+[+-]?\d+){0,5}`,
].map((shape) => new RegExp(`^#${shape}$`, 'i'));

/** The tags that give text. `#C` and `#D` may run into it, but not into the rest of a word such as "Discovered". */
const TEXT_TAG = /^#(?:([A-Za-z])(?:\s|$)|([CD])(?=[^A-Za-z]|[A-Z][a-z])|\s?)/;
/** The tag of a directive, on a line that does not fit it. */
const NEAR_MISS = /^#(?:CXRLE|[PRG]\s|[PR][-+\d][-+\d\s.,]*$|RULE\b.*\d)/i;

const COMMENTS_ABOVE_RULE = 1000;

export function isRule(text: string): boolean {
  try {
    parseRule(text, { annotations: 'drop' });
    return true;
  } catch (error) {
    if (error instanceof LifeError) return false;
    throw error;
  }
}

/** Takes a comment that may start with `Name:` or `Author:`, as in plaintext and Life 1.05. */
function addLabelled(notes: Notes, text: string): void {
  const label = /^(name|author):/i.exec(text);
  if (label === null) notes.addComment(text.replace(/^ /, ''));
  else notes.addCredit(label[1].toLowerCase() as 'name' | 'author', text.slice(label[0].length));
}

/** Trying words as a rule is slow, so only those near the top are tried, and only until one is a rule. */
function isSpacedRule(words: string, notes: Notes): boolean {
  return notes.rule === undefined && notes.comments.length < COMMENTS_ABOVE_RULE && isRule(words);
}

/** False when the line is a comment. */
function applyDirective(source: Source, notes: Notes, line: string, offset: number): boolean {
  const plain = plainTypography(line);
  const match = DIRECTIVES.map((shape) => shape.exec(plain)).find(Boolean);
  const { x, y, generation, rule, include } = match?.groups ?? {};
  // One word is a rule even if it is unknown, so that it is refused rather than run as Life.
  if (!match || (rule !== undefined && /\s/.test(rule) && !isSpacedRule(rule, notes))) return false;
  if (include !== undefined) {
    throw source.error(
      offset,
      "Xlife's #I includes another pattern, which cannot be followed. Put its cells in this file.",
    );
  }
  if (x !== undefined) notes.corner = { x: source.integer(x || '0', offset), y: source.integer(y || '0', offset) };
  if (generation !== undefined) notes.generation = source.integer(generation.replaceAll(',', ''), offset);
  if (rule !== undefined) notes.setRule(source, rule, offset + plain.length - rule.length);
  return true;
}

/** Reads a line that starts with `#`, from `offset`. */
export function readHashLine(source: Source, notes: Notes, offset: number = source.lineStart): void {
  const line = source.text.slice(offset, source.endOfLine(offset)).trimEnd();
  if (/^#(?:[PRGUI]|CX)/i.test(line) && applyDirective(source, notes, line, offset)) return;
  if (NEAR_MISS.test(line)) {
    notes.warnAt(
      source,
      offset,
      'This starts like a position, rule or generation but is none, and was kept as a comment.',
    );
    notes.addComment(line.slice(1));
    return;
  }
  const [prefix, spacedTag, runInTag] = TEXT_TAG.exec(line) as RegExpExecArray;
  const tag = (spacedTag ?? runInTag)?.toUpperCase();
  const text = line.slice(prefix.length);
  if (tag === 'N') notes.addCredit('name', text);
  else if (tag === 'O') notes.addCredit('author', text);
  else if (tag === 'D' && /^ ?(name|author):/i.test(text)) addLabelled(notes, text);
  else notes.addComment(tag === undefined || 'CD'.includes(tag) ? text : line.slice(1));
}

/** Reads the current line, which starts with `#` or `!`. */
export function readCommentLine(source: Source, notes: Notes): void {
  const { line } = source;
  if (line.startsWith('#')) readHashLine(source, notes);
  else addLabelled(notes, line.slice(1));
}
