/** The rule as the switches and fields of its panel see it. The worker's parser has the last word on any result. */
import { formatGridSuffix } from '../../shared/rules/grid-suffix.ts';
import { type Parts, spellParts } from '../../shared/rules/spellings.ts';
import { NEIGHBOURHOOD_KINDS, type Neighbourhood } from '../../shared/rules/table/neighbourhood.ts';
import { INFINITE_PLANE, type Surface, type Topology } from '../../shared/rules/topology.ts';
import { DIGITS, NEIGHBOURS } from '../../shared/rules/triangular/neighbourhoods.ts';

export type Half = 'birth' | 'survival';

/** What a rule says of one number of neighbours. */
export interface Count {
  /** The letters of its arrangements. Where none are told apart, there is one, which is empty. */
  readonly letters: readonly string[];
  readonly chosen: readonly string[];
}

export interface Switches extends Record<Half, readonly Count[]> {
  /** Triangles have none. */
  readonly neighbourhood?: Neighbourhood;
}

/** A count, or one of its letters. */
export interface Switch {
  /** Which of two rules that alternate, and otherwise 0. */
  readonly turn: number;
  readonly half: Half;
  readonly count: number;
  readonly letter?: string;
}

const TWO_STATES = /^B(?<birth>[\da-z-]*)\/S(?<survival>[\da-z-]*)(?<suffix>[A-Z]*)$/;
const GENERATIONS = /^(?<survival>[\da-z-]*)\/(?<birth>[\da-z-]*)\/(?<states>\d+)(?<suffix>[A-Z]*)$/;

export function splitRule(rule: string): { name: string; grid: string } {
  const [name, grid = ''] = rule.split(':');
  return { name, grid };
}

export const joinRule = (name: string, grid: string): string => (grid ? `${name}:${grid}` : name);

const partsOf = (name: string): Parts | undefined =>
  (TWO_STATES.exec(name) ?? GENERATIONS.exec(name))?.groups as Parts | undefined;

function readCount(text: string, count: number, neighbourhood?: Neighbourhood): Count {
  const told = neighbourhood?.lettering?.lettersOf(count) ?? [];
  const letters = told.length > 0 ? told : [''];
  const [written, minus, listed] = new RegExp(`${DIGITS[count]}(-?)([${told.join('')}]*)`).exec(text) ?? [];
  const isChosen = (letter: string): boolean => listed === '' || listed.includes(letter) !== (minus === '-');
  return { letters, chosen: written === undefined ? [] : letters.filter(isChosen) };
}

function switchesIn({ birth = '', survival = '', suffix }: Parts): Switches | undefined {
  const neighbourhood = NEIGHBOURHOOD_KINDS.find((kind) => kind.suffix === suffix);
  const neighbours: number | undefined = neighbourhood?.neighbours ?? NEIGHBOURS[suffix]?.length;
  if (neighbours === undefined) return undefined;
  const counts = (text: string): Count[] =>
    Array.from({ length: neighbours + 1 }, (_, count) => readCount(text, count, neighbourhood));
  return { birth: counts(birth), survival: counts(survival), neighbourhood };
}

/** Those of a rule in its canonical spelling, or of each of two that alternate. None if counts and letters do not describe it. */
export function switchesOf(name: string): Switches[] {
  const turns = name.split('|').map(partsOf);
  const switches = turns.flatMap((parts) => (parts && switchesIn(parts)) ?? []);
  return switches.length === turns.length ? switches : [];
}

/** A count that has only some of its letters gets them all. */
function toggled({ letters, chosen }: Count, letter?: string): readonly string[] {
  if (letter === undefined) return chosen.length === letters.length ? [] : letters;
  return letters.filter((each) => chosen.includes(each) !== (each === letter));
}

export function toggle(name: string, { turn, half, count, letter }: Switch): string {
  const counts = switchesOf(name)[turn]?.[half];
  if (counts === undefined) return name;
  const spelled = counts.map((each, at) => {
    const chosen = at === count ? toggled(each, letter) : each.chosen;
    return chosen.length === 0 ? '' : DIGITS[at] + (chosen.length === each.letters.length ? '' : chosen.join(''));
  });
  const turns = name.split('|');
  turns[turn] = spellParts({ ...(partsOf(turns[turn]) as Parts), [half]: spelled.join('') });
  return turns.join('|');
}

/** Golly's suffix for a grid, without its colon. */
export const gridText = (topology: Topology): string => formatGridSuffix(topology).slice(1);

/** A grid with other edges, and so without the twist or the shift of the old ones. */
export function newGrid(surface: Surface, width: number, height: number): Topology {
  const side = Math.max(width, height);
  const size = surface === 'sphere' ? { width: side, height: side } : { width, height };
  return { ...INFINITE_PLANE, surface, ...size, twist: surface === 'klein' ? 'width' : null };
}
