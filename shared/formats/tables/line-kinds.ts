/** Tells the rows of a table from the lines around them. */
import { isProse } from '../reading/prose.ts';
import { ruleOnLine } from '../reading/stated-rule.ts';
import { findColumns } from './list.ts';
import { findSeparator, splitterFor, symbolsOf } from './split-lines.ts';
import { CELL_WORDS, isDeadSymbol, stateOf } from './symbols.ts';

/** The most lines above a table's rows: a title, a size and a count. */
const MOST_HEADINGS = 3;
const RULED = /^[-=_~+|:][-=_~+|: ]+$/;
const MARKDOWN_RULE = /^[ :|]*---[-: ]*\|[-:| ]*$/;
const DATE_OR_TIME = /^\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b|\b\d\d:\d\d\b/;
/** What spreadsheets and programs put in place of a number. */
const NO_NUMBER: string = String.raw`(?:nan|-?inf(?:inity)?|#?n/?a|#(?:div/0|ref|value|num|null)!|#name\?)`;
/** Words among the numbers of a row, as in `0,NA,1`, `x1,0,1` or `#REF!,5`. */
const DAMAGED_ROW: RegExp = new RegExp(
  String.raw`^-?\d+[,;]\S|^[01] .* [01]$|^(?!total|sum)[^#!,;]{1,20}(?:(?:[,;] ?[01]){2,}|(?: [01]){3,})$|^[\d\s,;.-]*${NO_NUMBER}[\d\s,;.-]*$`,
  'i',
);
const NUMBERS = /^\s*[1-9]\d*(?:(?:[\s,;]+|\s?[x×]\s?(?!0))\d+){0,2}[\s,;]*$/;
/** "Bob", "Go!" or "P46". */
const SHORT_TITLE = /^(?![OoXx01]+$)(?:[A-Z][a-z]+!?|[A-Za-z]+\d+)$/;

export const isComment = (line: string): boolean => line[0] === '!' || (line[0] === '#' && !DAMAGED_ROW.test(line));

/** Whether a line is a sentence, a title or a rule. Any two letters may be the symbols of a grid, and so may `true` and `false`. */
export function isWords(line: string): boolean {
  if (!/[^-\d .,;O*]/.test(line) && !DATE_OR_TIME.test(line)) return false;
  if (ruleOnLine(line)) return true;
  if (DAMAGED_ROW.test(line)) return false;
  const rest = line.replace(/^row ?\d+\b/i, '').replace(CELL_WORDS, '1');
  return (isProse(rest) || SHORT_TITLE.test(rest) || DATE_OR_TIME.test(rest)) && symbolsOf(rest).size > 2;
}

/** Whether a line could be a row, and could as well be a comment or a ruled line: `#.#`, `-----`. */
export function isDoubtful(line: string): boolean {
  return line[0] === '#' ? symbolsOf(line).size <= 2 || /^#[#.]\S*$/.test(line) : RULED.test(line);
}

/** Makes a test for lines that may be rows or comments. Such a line is a row if it is drawn like the sure rows. */
export function sortDoubtful(rows: readonly string[]): (line: string) => boolean {
  const symbols = [...symbolsOf(rows.join(''))];
  return (line) => {
    if (MARKDOWN_RULE.test(line)) return false;
    if (symbols.some((symbol) => line.includes(symbol))) return true;
    const isSecondSymbol = symbols.length + symbolsOf(line).size <= 2;
    return isSecondSymbol && (symbols.every(isDeadSymbol) || rows.some((row) => row.trim().length === line.length));
  };
}

/** Whether a line labels the columns of a list: `x,y`, `row col`, or numpy's `# x y`. */
export function isListHeader(written: string): boolean {
  if (written.length > 400 || !/[yr]/i.test(written)) return false;
  const line = written.replace(/^\s*#/, '');
  const separator = findSeparator([line]);
  const labels = Array.from(splitterFor(separator)(line));
  const columns = separator === '' ? undefined : findColumns(labels);
  // Between spaces or in a comment, any further word makes it a sentence.
  const isSentence = (separator === ' ' || line !== written) && labels.length > (columns?.state === undefined ? 2 : 3);
  return columns !== undefined && !isSentence;
}

/** Numbers are a heading if they do not make a row like the others. If they are 0 and 1, they must also be the size. */
function isSizeOrCount(line: string, rows: readonly string[], rowCount: number): boolean {
  const numbers = line.match(/\d+/g) as string[];
  const separator = findSeparator(rows);
  const widths = rows.map((row) => splitterFor(separator)(separator === '' ? row.trim() : row).length);
  const [narrowest, widest] = [Math.min(...widths), Math.max(...widths)];
  const below = rows.join();
  const hasStates = /[2-9]/.test(below);
  const isSize = numbers.every((number) => [rowCount, widest].includes(Number(number)));
  if (/^[01\s,;]*$/.test(line) && /[01]/.test(below) && !hasStates) {
    const isTooShort =
      separator === '' ? numbers[0].length > 1 && numbers[0].length < narrowest : numbers.length < narrowest;
    return isSize && isTooShort && below.includes('0') && !/[,;\t]\s*$/.test(line);
  }
  if (separator === '') return !hasStates && (numbers.length > 1 || numbers[0].length !== widest || isSize);
  // In a list, a pair may stand among triples.
  return numbers.length < narrowest && (numbers.length === 1 || narrowest > 3 || !hasStates);
}

/** Short titles and labels, such as "Hi" or "A,B,C", have letters that are no cells, and share no symbol with the rows. */
function isTitle(line: string, rows: readonly string[]): boolean {
  const below = rows.join('');
  const letters = line.match(/\p{L}/gu) ?? [];
  const isForeign = (letter: string): boolean => stateOf(letter) === undefined;
  const isLikeRows =
    DAMAGED_ROW.test(line.trim()) ||
    /^[\s,;]*\d+[\s,;]/.test(line) ||
    [...symbolsOf(line)].some((symbol) => /\D/.test(symbol) && below.includes(symbol));
  // One letter by itself may be the second symbol of the grid.
  return !isLikeRows && letters.some(isForeign) && (symbolsOf(line).size > 1 || symbolsOf(below).size > 1);
}

/** How many of a table's first lines, given as they were written, stand above its rows. */
export function countHeadings(lines: readonly string[], lineCount: number): number {
  if (lines.length > 0 && isListHeader(lines[0])) return 0;
  for (let count = Math.min(MOST_HEADINGS, lines.length - 1); count > 0; count--) {
    const rows = lines.slice(count);
    const isHeading = (line: string): boolean =>
      NUMBERS.test(line) && !(line.includes('x') && rows.join().includes('x'))
        ? isSizeOrCount(line, rows, lineCount - count)
        : isTitle(line, rows);
    const mayBeHeading = (line: string): boolean =>
      (NUMBERS.test(line) && /[2-9]|\b1\d\b/.test(line)) || isHeading(line);
    if (isHeading(lines[count - 1]) && lines.slice(0, count - 1).every(mayBeHeading)) return count;
  }
  return 0;
}
