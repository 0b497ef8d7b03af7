// What Life users call objects, after LifeWiki and the Life Lexicon. Some names are of a whole that a census splits,
// such as the traffic light. The lists are text until a name is asked for, so they cost a start nothing to build.

import { OSCILLATOR_NAMES } from './oscillators.ts';
import { SPACESHIP_NAMES } from './spaceships.ts';
import { STILL_LIFE_NAMES } from './still-lifes.ts';

let names: ReadonlyMap<string, string> | undefined;

/** By canonical apgcode. */
export function commonNames(): ReadonlyMap<string, string> {
  names ??= new Map(
    [STILL_LIFE_NAMES, OSCILLATOR_NAMES, SPACESHIP_NAMES]
      .flatMap((list) => [...list.matchAll(/(\S+) (.+)/g)])
      .map(([, apgcode, name]) => [apgcode, name]),
  );
  return names;
}
