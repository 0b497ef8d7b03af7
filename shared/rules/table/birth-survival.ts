import { countBits } from '../../pattern/tree.ts';
import { invalidRule, unsupportedRule } from '../invalid-rule.ts';
import { CENTRE, MOORE, NEIGHBOURHOOD_KINDS, NEIGHBOURHOODS, type Neighbourhood } from './neighbourhood.ts';
import { readStates } from './states.ts';
import { TableRule } from './table-rule.ts';

/** For each neighbour count, the letters that are chosen, or `all`. A count that is not chosen has no letters. */
type Conditions = (readonly string[] | 'all')[];

/** Counts, each with any letters but b, s, g, h and v, which mark the parts of a rule. */
const COUNTS = '(?:\\d[-ac-fi-rt-uw-z]*)*';
const BIRTH = `(?<birth>${COUNTS})`;
const SURVIVAL = `(?<survival>${COUNTS})`;
const SUFFIX = 'ht|[hv]';
const ENDING = `(?<early>${SUFFIX})?(?:(?:[/_][cg]?|g)(?<states>\\d+))?(?<late>${SUFFIX})?`;

const SPELLINGS: readonly RegExp[] = [
  `b${BIRTH}(?:[/_ ]?s|[/_])${SURVIVAL}${ENDING}`,
  `s${SURVIVAL}(?:[/_ ]?b|[/_])${BIRTH}${ENDING}`,
  `${SURVIVAL}[/_]b?${BIRTH}${ENDING}`,
  `${BIRTH}[/_]s${SURVIVAL}${ENDING}`,
  `g(?<states>\\d+)/?b${BIRTH}/?s${SURVIVAL}(?<late>${SUFFIX})?`,
  `b${BIRTH}(?<late>${SUFFIX})?`,
  `s${SURVIVAL}(?<late>${SUFFIX})?`,
].map((spelling) => new RegExp(`^${spelling}$`));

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
  const compact = text.toLowerCase().replace(/ ?\/ ?/g, '/');
  const parts = SPELLINGS.find((spelling) => spelling.test(compact))?.exec(compact)?.groups;
  if (parts === undefined || (parts.early && parts.late) || !/[\d/]|bs/.test(compact)) return undefined;

  const suffix = (parts.early ?? parts.late ?? '').toUpperCase();
  const neighbourhood = NEIGHBOURHOOD_KINDS.find((kind) => kind.suffix === suffix) ?? MOORE;
  const birth = readConditions(text, parts.birth ?? '', neighbourhood);
  const survival = readConditions(text, parts.survival ?? '', neighbourhood);
  const table = new Uint8Array(NEIGHBOURHOODS).map((_, index) => {
    const chosen = (index & CENTRE ? survival : birth)[countBits(index & neighbourhood.mask)];
    return chosen === 'all' || chosen.includes(neighbourhood.lettering?.letterOf(index) ?? '') ? 1 : 0;
  });
  const states = readStates(text, parts.states, table);
  const [born, survives] = [birth, survival].map((each) => formatConditions(each, neighbourhood));
  const name = (parts.states === undefined ? `B${born}/S${survives}` : `${survives}/${born}/${states}`) + suffix;
  if (parts.birth === undefined || parts.survival === undefined) {
    warnings.push(`The rule ${text} has only one of its two halves, and was read as ${name}.`);
  }
  return new TableRule(name, states, table, neighbourhood);
}
