import { invalidRule } from '../invalid-rule.ts';
import { readStates } from '../states.ts';
import { HEXAGONAL, MAP_NEIGHBOURHOODS, NEIGHBOURHOODS, packIndex } from './neighbourhood.ts';
import { TableRule } from './table-rule.ts';

/** Any six letters are also a von Neumann table, but a word such as MapleLife is meant as a name. */
const WORD = /^(?:Map[A-Za-z]{6}|map[a-z]{6})$/;

/** A table index with NW and N swapped for S and SE, as Golly 3.3's two-state algorithms read a hexagonal MAP rule. */
function swapEnds(index: number): number {
  return (index & 0b000_111_000) | (index >> 7) | ((index & 0b11) << 7);
}

/** Reads `MAP` and a table in base64, with `/states` for Generations. Undefined when the text has another shape. */
export function readMapRule(text: string, warnings: string[]): TableRule | undefined {
  if (!/^map/i.test(text) || WORD.test(text)) return undefined;
  // A "+" that was not escaped in a URL arrives as a space.
  const encoded = text.slice(3).replaceAll(' ', '+');
  for (const neighbourhood of MAP_NEIGHBOURHOODS) {
    const length = Math.ceil(2 ** (neighbourhood.neighbours + 1) / 6);
    const match = new RegExp(`^([A-Za-z0-9+/]{${length}})(?:==)?(?:/(\\d{1,3}))?$`).exec(encoded);
    if (match === null) continue;
    const [, base64, digits] = match;
    const bytes = atob(base64);
    const table = new Uint8Array(NEIGHBOURHOODS).map((_, index) => {
      const bit = packIndex(index, neighbourhood);
      return (bytes.charCodeAt(bit >> 3) >> (7 - (bit & 7))) & 1;
    });
    if (
      neighbourhood === HEXAGONAL &&
      digits === undefined &&
      table.some((alive, at) => alive !== table[swapEnds(at)])
    ) {
      warnings.push(
        'The hexagonal MAP rule was read in the order NW, N, W, C, E, S, SE. Golly 3.3 runs it with S and SE first.',
      );
    }
    const states = readStates(text, digits, table[0] === 1);
    return new TableRule(`MAP${base64}${digits === undefined ? '' : `/${states}`}`, states, table, neighbourhood);
  }
  if (!/^MAP[A-Za-z0-9+/= ]*$/.test(text)) return undefined;
  throw invalidRule(
    text,
    'is not a whole MAP rule. After MAP come 86, 22 or 6 characters of base64 (letters, digits, + and /): copy it again.',
  );
}
