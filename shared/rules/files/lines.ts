import { LifeError } from '../../errors.ts';
import { ADDED_LINE_END } from './headings.ts';

/** A line of a rule file that has something on it, without its comment. Numbers count from 1. */
export interface Line {
  readonly number: number;
  readonly text: string;
}

/** The lines under a heading such as `@TABLE`. */
export interface Section {
  readonly heading: Line;
  readonly lines: Line[];
}

export function faultAt({ number }: Line, message: string, code: string = 'invalid-rule'): LifeError {
  return new LifeError(code, `At line ${number} of the rule file: ${message}`, { field: 'ruleFile', line: number });
}

/** Golly passes over whatever follows a number, such as the bracket in `2]`. */
export const leadingDigits = (word: string): string => /^\d+/.exec(word)?.[0] ?? word;

/** A whole number within bounds. `what` names it in the error. */
export function wholeNumber(line: Line, digits: string, what: string, least: number, most: number): number {
  if (/^\d+$/.test(digits) && Number(digits) >= least && Number(digits) <= most) return Number(digits);
  throw faultAt(line, `${what} must be a whole number from ${least} to ${most}, and not "${digits.slice(0, 40)}".`);
}

/** The first section of each name, in the file's order. */
export function readSections(file: string): Map<string, Section> {
  const sections = new Map<string, Section>();
  let lines: Line[] = [];
  const read = (written: string, number: number): void => {
    const line = { number, text: written.replace(/#.*/s, '').trim() };
    const name = /^@[A-Z]+\b/.exec(line.text)?.[0];
    if (name !== undefined) {
      lines = [];
      if (!sections.has(name)) sections.set(name, { heading: line, lines });
    } else if (line.text !== '') lines.push(line);
  };
  const [first, ...others] = file.split('\n');
  for (const written of first.split(ADDED_LINE_END)) read(written, 1);
  for (const [index, written] of others.entries()) read(written, index + 2);
  return sections;
}
