import { countBits } from '../../pattern/tree.ts';
import { invalidRule, unsupportedRule } from '../invalid-rule.ts';
import { type PartsReader, partsReader, spellParts, warnOfMissingHalf } from '../spellings.ts';
import { readStates } from '../states.ts';
import { CENTRE, MOORE, NEIGHBOURHOOD_KINDS, NEIGHBOURHOODS, type Neighbourhood } from './neighbourhood.ts';
import { TableRule } from './table-rule.ts';

/** For each neighbour count, the letters that are chosen, or `all`. A count that is not chosen has no letters. */
type Conditions = (readonly string[] | 'all')[];

/** Counts, each with any letters but b, s, g, h and v, which mark the parts of a rule. */
const readParts: PartsReader = partsReader('(?:\\d[-ac-fi-rt-uw-z]*)*', 'ht|[hv]');

function readConditions(text: string, written: string, neighbourhood: Neighbourhood): Conditions {
  const conditions: Conditions = Array.from({ length: neighbourhood.neighbours + 1 }, () => []);
  const firstSpelling = new Map<number, string>();
  for (const [, digit, spelling] of written.matchAll(/(\d)(\D*)/g)) {
    const count = Number(digit);
    if (count > neighbourhood.neighbours) {
      throw invalidRule(
        text,
        `counts ${count} neighbours, but a cell has ${neighbourhood.neighbours} in the ${neighbourhood.name} ` +
          `neighbourhood. Use the digits 0 to ${neighbourhood.neighbours}.`,
      );
    }
    if (spelling !== '' && neighbourhood.lettering === undefined) {
      throw unsupportedRule(text, `a non-totalistic ${neighbourhood.name} rule written with letters`);
    }
    const negated = spelling.startsWith('-');
    const letters = [...spelling.slice(negated ? 1 : 0)];
    const allowed = neighbourhood.lettering?.lettersOf(count) ?? [];
    const stray = letters.find((letter) => !allowed.includes(letter));
    if (stray !== undefined) {
      const remedy = allowed.length > 0 ? `Use the letters ${allowed.join('')} there.` : 'It takes no letters.';
      throw invalidRule(text, `has "${stray}" after the count ${count}. ${remedy}`);
    }
    // Repeats add up only when they list letters; Golly's reading of "2a2" or "2-a2a" is not what they seem to say.
    const first = firstSpelling.get(count) ?? spelling;
    if (first !== spelling && ![first, spelling].every((each) => /^[a-z]/.test(each))) {
      throw invalidRule(text, `gives the count ${count} twice, in ways that disagree. Give it once.`);
    }
    firstSpelling.set(count, first);
    const before = conditions[count];
    const chosen = allowed.filter((letter) => letters.includes(letter) !== negated || before.includes(letter));
    conditions[count] = letters.length === 0 || chosen.length === allowed.length ? 'all' : chosen;
  }
  return conditions;
}

/** Alphabetical and shortest, as Golly and LifeViewer write them. */
function formatConditions(conditions: Conditions, { lettering }: Neighbourhood): string {
  const spell = (chosen: Conditions[number], count: number): string => {
    if (chosen === 'all') return `${count}`;
    if (chosen.length === 0 || lettering === undefined) return '';
    const others = lettering.lettersOf(count).filter((letter) => !chosen.includes(letter));
    const saving = chosen.length - (others.length + 1);
    return saving > 0 || (saving === 0 && lettering.prefersMinus)
      ? `${count}-${others.join('')}`
      : `${count}${chosen.join('')}`;
  };
  return conditions.map(spell).join('');
}

/** Reads B/S, Hensel, hexagonal, tripod, von Neumann and Generations rules. Undefined when the text has another shape. */
export function readBirthSurvival(text: string, warnings: string[]): TableRule | undefined {
  const parts = readParts(text);
  if (parts === undefined) return undefined;
  const neighbourhood = NEIGHBOURHOOD_KINDS.find((kind) => kind.suffix === parts.suffix) ?? MOORE;
  const birth = readConditions(text, parts.birth ?? '', neighbourhood);
  const survival = readConditions(text, parts.survival ?? '', neighbourhood);
  const table = new Uint8Array(NEIGHBOURHOODS).map((_, index) => {
    const chosen = (index & CENTRE ? survival : birth)[countBits(index & neighbourhood.mask)];
    return chosen === 'all' || chosen.includes(neighbourhood.lettering?.letterOf(index) ?? '') ? 1 : 0;
  });
  const states = readStates(text, parts.states, table[0] === 1);
  const [born, survives] = [birth, survival].map((each) => formatConditions(each, neighbourhood));
  const name = spellParts({ ...parts, birth: born, survival: survives });
  warnOfMissingHalf(text, parts, name, warnings);
  return new TableRule(name, states, table, neighbourhood);
}
