import { LifeError } from '../../errors.ts';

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

/** The first section of each name, in the file's order. `heading` is the one that the file's first lines lack, if any. */
export function readSections(file: string, heading?: string): Map<string, Section> {
  const sections = new Map<string, Section>();
  let lines: Line[] = [];
  if (heading !== undefined) sections.set(heading, { heading: { number: 1, text: heading }, lines });
  for (const [index, written] of file.split('\n').entries()) {
    const line = { number: index + 1, text: written.replace(/#.*/s, '').trim() };
    const name = /^@[A-Z]+\b/.exec(line.text)?.[0];
    if (name !== undefined) {
      lines = [];
      if (!sections.has(name)) sections.set(name, { heading: line, lines });
    } else if (line.text !== '') lines.push(line);
  }
  return sections;
}
