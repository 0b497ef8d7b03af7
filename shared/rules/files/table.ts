import { pollBudget } from '../../budget.ts';
import { MOST_STATES } from '../rule.ts';
import { HEXAGONAL, MOORE } from '../table/neighbourhood.ts';
import { C, type Compiled } from './compiled.ts';
import { faultAt, type Line, leadingDigits, type Section, wholeNumber } from './lines.ts';
import { Matcher } from './matcher.ts';
import { reorderings, TABLE_NEIGHBOURHOODS } from './symmetries.ts';
import { type Transition, TransitionReader } from './transitions.ts';

const SETTING = /^(n_states|neighborhood|symmetries)\s*:\s*(.*)/i;

interface Settings {
  readonly states: number;
  readonly neighbourhood: string;
  readonly symmetry: string;
}

function readSettings({ heading, lines }: Section): Settings {
  const setting = (name: string): [Line, string] => {
    const [first, ...others] = lines.flatMap((line): [Line, string][] => {
      const match = SETTING.exec(line.text);
      return match?.[1].toLowerCase() === name ? [[line, match[2]]] : [];
    });
    if (first === undefined) throw faultAt(heading, `The table has no line "${name}:…".`);
    // As in Golly, the last symmetries hold for the whole table.
    if (name === 'symmetries') return others.at(-1) ?? first;
    const other = others.find(([, value]) => value !== first[1]);
    if (other !== undefined) throw faultAt(other[0], `${name} was set at line ${first[0].number}, and cannot change.`);
    return first;
  };
  const oneOf = (name: string, choices: readonly string[]): string => {
    const [line, value] = setting(name);
    const chosen = choices.find((choice) => choice.toLowerCase() === value.toLowerCase());
    if (chosen !== undefined) return chosen;
    throw faultAt(line, `${name} must be one of ${choices.join(', ')}, and not "${value.slice(0, 40)}".`);
  };
  const [statesLine, written] = setting('n_states');
  const states = wholeNumber(statesLine, leadingDigits(written), 'n_states', 2, MOST_STATES);
  const neighbourhood = oneOf('neighborhood', Object.keys(TABLE_NEIGHBOURHOODS));
  return { states, neighbourhood, symmetry: oneOf('symmetries', TABLE_NEIGHBOURHOODS[neighbourhood].symmetries) };
}

/** Reads `@TABLE`. The first transition that matches wins, and with none a cell stays as it is. */
export function readTable(section: Section): Compiled {
  const { states, neighbourhood, symmetry } = readSettings(section);
  const { ring } = TABLE_NEIGHBOURHOODS[neighbourhood];
  const reader = new TransitionReader(states, ring.length + 1);
  const transitions: Transition[] = [];
  for (const line of section.lines) {
    pollBudget();
    if (/^var\s/i.test(line.text)) reader.declare(line);
    else if (!SETTING.test(line.text)) transitions.push(reader.read(line));
  }
  const images = reorderings(symmetry, ring.length).map((places) => [C, ...places.map((place) => ring[place])]);
  const matcher = new Matcher(states, transitions, images, symmetry === 'permute');
  return {
    states,
    neighbourhood: neighbourhood === 'hexagonal' ? HEXAGONAL : MOORE,
    hasCorners: ring.length > 4,
    transitions: transitions.length,
    next: (cells) => matcher.next(cells),
    standIns: (centre, cell) => matcher.standIns(centre, cell),
  };
}
