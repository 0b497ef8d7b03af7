import { invalidRule } from '../invalid-rule.ts';
import { type PartsReader, partsReader, warnOfMissingHalf } from '../spellings.ts';
import { readStates } from '../states.ts';
import { DIGITS, NEIGHBOURS } from './neighbourhoods.ts';
import { TriangularRule } from './triangular-rule.ts';

const readParts: PartsReader = partsReader('[\\dxyz]*', 'l[eorivb]?');

/** Reads a B/S or Generations rule on triangles, such as `B45/S34L`. Undefined when the text has another shape. */
export function readTriangularRule(text: string, warnings: string[]): TriangularRule | undefined {
  const parts = /l/i.test(text) ? readParts(text) : undefined;
  if (parts === undefined) return undefined;
  const { birth = '', survival = '', suffix } = parts;
  const { length } = NEIGHBOURS[suffix];
  const digits = [...DIGITS.slice(0, length + 1)];
  const stray = [...birth, ...survival].find((digit) => !digits.includes(digit));
  if (stray !== undefined) {
    const cause = `counts ${DIGITS.indexOf(stray)} neighbours, but under ${suffix} a triangle has ${length}`;
    throw invalidRule(text, `${cause}. Use the digits 0 to ${length}.`);
  }
  const [births, survivals] = [birth, survival].map((written) => digits.map((digit) => written.includes(digit)));
  const rule = new TriangularRule(suffix, [births, survivals], readStates(text, parts.states, births[0]));
  warnOfMissingHalf(text, parts, rule.name, warnings);
  return rule;
}
