import { invalidRule } from './invalid-rule.ts';
import { MOST_STATES } from './rule.ts';

/** The number of states of the rule `text`: 2, unless it is written as a Generations rule, with `digits`. */
export function readStates(text: string, digits: string | undefined, hasB0: boolean): number {
  if (digits === undefined) return 2;
  const states = Number(digits);
  if (states < 2 || states > MOST_STATES) {
    throw invalidRule(text, `has ${digits} states. A Generations rule has from 2 to ${MOST_STATES}, as in 345/2/4.`);
  }
  if (hasB0) {
    throw invalidRule(text, 'is a Generations rule with B0, which cannot be run. Take 0 out of its births.');
  }
  return states;
}
