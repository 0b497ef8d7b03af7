// Reads the variables and transitions of a `@TABLE` section.

import { MOST_STATES } from '../rule.ts';
import { faultAt, type Line, leadingDigits, wholeNumber } from './lines.ts';

/** The states that an input matches: in the file's order, and as a 1 at each. */
export interface StateSet {
  readonly states: readonly number[];
  readonly has: Uint8Array;
}

/** A variable that comes twice in a line, and so is one state throughout. */
interface Bound {
  readonly states: readonly number[];
  /** The inputs at which it stands. */
  readonly places: readonly number[];
  readonly isResult: boolean;
}

export interface Transition {
  /** The centre, then the neighbours. */
  readonly inputs: StateSet[];
  /** Under a symmetry several choices may fit. As in Golly, the variable whose name sorts last is chosen first. */
  readonly bound: readonly Bound[];
  /** A bit for each input at which one of them stands. */
  readonly boundInputs: number;
  /** The next state, unless a bound variable gives it. */
  readonly result: number;
}

function setOf(states: readonly number[]): StateSet {
  const has = new Uint8Array(MOST_STATES);
  for (const state of states) has[state] = 1;
  return { states, has };
}

export const SINGLES: readonly StateSet[] = Array.from({ length: MOST_STATES }, (_, state) => setOf([state]));

export class TransitionReader {
  private readonly states: number;
  private readonly inputs: number;
  /** The variables, and the numbers that have been read. */
  private readonly meanings: Map<string, StateSet> = new Map();
  /** Variables with the same states share one set. */
  private readonly sets: Map<string, StateSet> = new Map();

  constructor(states: number, inputs: number) {
    this.states = states;
    this.inputs = inputs;
  }

  /** Reads `var a={1,2}`. A variable may list earlier ones. */
  declare(line: Line): void {
    const [, name, ...members] = line.text.split(/[\s={},]+/).filter((word) => word !== '');
    if (members.length === 0) throw faultAt(line, 'A variable needs a name and states, as in "var a={1,2}".');
    const states = [...new Set([...new Set(members)].flatMap((member) => this.statesOf(line, member).states))];
    const set = this.sets.get(states.join()) ?? setOf(states);
    this.sets.set(states.join(), set);
    this.meanings.set(name, set);
  }

  read(line: Line): Transition {
    const words = this.wordsOf(line);
    const inputs = words.map((word) => this.statesOf(line, word));
    const repeated = words.filter((word, at) => inputs[at].states.length > 1 && words.indexOf(word) < at);
    const output = words.pop() as string;
    const results = (inputs.pop() as StateSet).states;
    if (results.length > 1 && !words.includes(output)) {
      throw faultAt(line, `The result is the variable "${output}", which is not among the inputs.`);
    }
    const names = repeated.length > 1 ? [...new Set(repeated)].sort().reverse() : repeated;
    const bound = names.map((name): Bound => {
      const places = words.map((_, at) => at).filter((at) => words[at] === name);
      return { states: inputs[places[0]].states, places, isResult: name === output };
    });
    const boundInputs = words.reduce((bits, word, at) => bits | (Number(names.includes(word)) << at), 0);
    return { inputs, bound, boundInputs, result: results[0] };
  }

  /** As in Golly, whatever follows the last entry is passed over. */
  private wordsOf(line: Line): string[] {
    const digits = /^\d*/.exec(line.text)?.[0] ?? '';
    const isRunTogether = this.states <= 10 && (digits === line.text || digits.length > this.inputs);
    const words = isRunTogether ? [...digits] : line.text.split(/[\s,]+/).filter((word) => word !== '');
    if (words.length > this.inputs) return words.slice(0, this.inputs + 1);
    const wanted = `${this.inputs + 1} entries: the cell, its ${this.inputs - 1} neighbours and the result`;
    throw faultAt(line, `A transition has ${wanted}. This one has ${words.length}.`);
  }

  private statesOf(line: Line, word: string): StateSet {
    const known = this.meanings.get(word);
    if (known !== undefined) return known;
    if (!/^-?\d/.test(word)) throw faultAt(line, `The variable "${word.slice(0, 40)}" has not been declared above.`);
    const single = SINGLES[wholeNumber(line, leadingDigits(word), 'A state', 0, this.states - 1)];
    this.meanings.set(word, single);
    return single;
  }
}
