// The further families by the book. Each takes a description from `drawn-rules.ts`, and shares no code with the engines.
import { parseRule } from '../../../shared/rules/parse.ts';
import { onGrid } from './oracle.ts';

/** Cells are `[x, y, state]`. `next` is given a way to see the state at an offset, the cell's parity on its grid, the generation and the cell. */
export function naiveSteps(cells, next, reach, topology, from, generations) {
  let states = new Map(cells.map(([x, y, state = 1]) => [y * 4096 + x, [x, y, state]]));
  for (let generation = from; generation < from + generations; generation++) {
    const before = states;
    const span = (axis, side) => {
      if (side > 0) return [-Math.floor(side / 2), Math.ceil(side / 2) - 1];
      const places = [0, ...[...before.values()].map((cell) => cell[axis])];
      return [Math.min(...places) - reach, Math.max(...places) + reach];
    };
    const [[left, right], [top, bottom]] = [span(0, topology.width), span(1, topology.height)];
    // What stands at each place in sight is worked out once, as a neighbourhood may have a thousand cells.
    const inSight = Array.from({ length: bottom - top + 1 + 2 * reach }, (_, row) =>
      Uint8Array.from({ length: right - left + 1 + 2 * reach }, (_, column) => {
        const near = onGrid(topology, left - reach + column, top - reach + row);
        return (near && before.get(near[1] * 4096 + near[0])?.[2]) ?? 0;
      }),
    );
    states = new Map();
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const at = (dx, dy) => inSight[y + dy - top + reach][x + dx - left + reach];
        const parity = (x + y + (topology.width >> 1) + (topology.height >> 1)) & 1;
        const state = next(at, parity, generation, { x, y });
        if (state) states.set(y * 4096 + x, [x + 0, y + 0, state]);
      }
    }
  }
  return [...states.values()].map((cell) => (cell[2] === 1 ? cell.slice(0, 2) : cell));
}

export function rangeOracle({ cells, flips, worths, self, states, births, survivals }) {
  const isIn = (spans, count) => spans.some(([first, last]) => first <= count && count <= last);
  const worth = (state) => worths?.[state] ?? Number(state === 1);
  const full = cells.reduce((sum, [, , weight]) => sum + weight * worth(1), self);
  const background = (generation) => Number(isIn(births, 0) && (isIn(survivals, full) || generation % 2 === 1));
  const counted = cells.filter(([, , weight]) => weight !== 0);
  return (stored, parity, generation) => {
    const at = (x, y) => stored(x, flips && parity ? -y : y) ^ background(generation);
    const state = at(0, 0);
    const count = counted.reduce((sum, [x, y, weight]) => sum + weight * worth(at(x, y)), state === 1 ? self : 0);
    const lives = state < 2 && isIn(state ? survivals : births, count);
    return (lives ? 1 : state && (state + 1) % states) ^ background(generation + 1);
  };
}

const COMPASS = { N: [0, -1], NE: [1, -1], E: [1, 0], SE: [1, 1], S: [0, 1], SW: [-1, 1], W: [-1, 0], NW: [-1, -1] };
const RINGS = {
  vonNeumann: 'N E S W',
  Moore: 'N NE E SE S SW W NW',
  hexagonal: 'N E SE S W NW',
  oneDimensional: 'W E',
  tripod: 'N SE W',
};
const offsetsOf = (names) => names.split(' ').map((name) => COMPASS[name]);
const look = (at, offsets) => offsets.map(([dx, dy]) => at(dx, dy));

/** Whether some order of the states has each in its set. */
const fitsAnyhow = ([set, ...sets], states) =>
  set === undefined ||
  states.some(
    (state, at) => states.indexOf(state) === at && set.includes(state) && fitsAnyhow(sets, states.toSpliced(at, 1)),
  );

function views(ring, symmetry) {
  if (symmetry === 'reflect') return [ring, ring.toReversed()];
  const turns = Number(symmetry.match(/\d/) ?? 1);
  const turned = Array.from({ length: turns }, (_, turn) => {
    const by = (turn * ring.length) / turns;
    return [...ring.slice(by), ...ring.slice(0, by)];
  });
  return symmetry.includes('reflect')
    ? turned.flatMap((view) => [view, [view[0], ...view.slice(1).reverse()]])
    : turned;
}

export function tableOracle({ neighbourhood, symmetry, variables, transitions }) {
  const expanded = transitions.flatMap((words) => {
    const choices = (name) => (words.filter((word) => word === name).length > 1 ? variables[name] : [undefined]);
    const setsFor = (bound) =>
      words.map((word) => (bound[word] >= 0 ? [bound[word]] : (variables[word] ?? [Number(word)])));
    return choices('q').flatMap((q) => choices('p').map((p) => setsFor({ p, q })));
  });
  const offsets = offsetsOf(RINGS[neighbourhood]);
  return (at) => {
    const ring = look(at, offsets);
    const seen = views(ring, symmetry);
    const matches = ([centre, ...rest]) =>
      centre.includes(at(0, 0)) &&
      (symmetry === 'permute'
        ? fitsAnyhow(rest.slice(0, -1), ring)
        : seen.some((view) => view.every((state, place) => rest[place].includes(state))));
    return expanded.find(matches)?.at(-1)[0] ?? at(0, 0);
  };
}

export function treeOracle({ neighbours, nodes }) {
  const offsets = offsetsOf(neighbours === 8 ? 'NW NE SW SE N W E S' : 'N W E S');
  return (at) => [...look(at, offsets), at(0, 0)].reduce((node, state) => nodes[node][1 + state], nodes.length - 1);
}

function superState(state, around, lives) {
  const beside = (...states) => around.some((each) => states.includes(each));
  const parents = [...new Set(around.filter((each) => each % 2))].sort((a, b) => a - b);
  if (beside(6) && (state === 7 || state === 8 || state > 12)) return 0;
  if (state % 2 && (!lives || beside(6))) return state === 5 ? 4 : state > 12 ? 0 : state + 1;
  if (state % 2 || state === 6) return state;
  if (lives) {
    const [first, second] = parents;
    if (state === 4 || state === 8) return state - 1;
    if (parents.length === 1 && first >= 9) return first;
    if (parents.length === 2 && (first === 7 ? second < 13 : first === 3 && second >= 13)) return second;
    return parents.length > 0 && parents.every((each) => each === 7 || each > 12) ? 13 : 1;
  }
  if (state === 14) return 0;
  if (state === 16 && (parents.length > 0 || beside(14))) return 14;
  if (state === 24 && (parents.length > 0 || beside(14, 18))) return 18;
  const follows = { 18: 22, 20: 18, 22: 20 }[state];
  return beside(follows) ? follows : state;
}

export function annotatedOracle({ plain, annotation }) {
  const { table } = parseRule(plain).rule;
  const kind = { H: 'hexagonal', T: 'tripod', V: 'vonNeumann' }[plain.startsWith('MAP') ? 'V' : plain.at(-1)];
  const ring = offsetsOf(RINGS[kind ?? 'Moore']);
  return (at) => {
    const [state, around] = [at(0, 0), look(at, ring)];
    const beside = (...states) => around.some((each) => states.includes(each));
    // With B0 and S8, the cells are those that differ from a live background.
    const lives = (isAlive) => {
      const bits = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => Number(isAlive(at(x, y))) ^ table[0]));
      return (table[Number.parseInt(bits.join(''), 2)] ^ table[0]) === 1;
    };
    if (annotation !== 'Investigator')
      return superState(
        state,
        around,
        lives((each) => each % 2),
      );
    const counting =
      (...more) =>
      (each) =>
        [1, 2, 4, 6, 8, 10, 12, 15, 16, ...more].includes(each);
    if (state === 0)
      return Number(beside(8, 9, 12, 13, 14) || (lives(counting(17, 19)) && (beside(1) || !beside(15, 16))));
    if (state === 1) return Number(lives(counting(18, 20)) && !beside(2, 3, 6, 7, 14, 16));
    return { 6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19 }[state] ?? state;
  };
}

/** The live neighbours of a hexagon, going round, that have each letter but `m`. */
const ARRANGEMENTS = { o: ['110000', '111000', '111100'], p: ['100100', '101010', '110110'] };

export function hexagonalOracle({ suffix, births, survivals, states }) {
  const ring = offsetsOf(suffix === 'HT' ? RINGS.tripod : RINGS.hexagonal);
  const background = (generation) =>
    Number(births[0].length > 0 && (survivals.at(-1).length > 0 || generation % 2 === 1));
  return (stored, _, generation) => {
    const at = (x, y) => stored(x, y) ^ background(generation);
    const state = at(0, 0);
    const around = look(at, ring).map((each) => Number(each === 1));
    const twiceRound = around.join('').repeat(2);
    const fits = (arrangement) => suffix === 'H' && twiceRound.includes(arrangement);
    const letter = [...'op'].find((each) => ARRANGEMENTS[each].some(fits)) ?? 'm';
    const lives = (state === 1 ? survivals : births)[around.filter(Boolean).length].includes(letter);
    return (state < 2 && lives ? 1 : state && (state + 1) % states) ^ background(generation + 1);
  };
}
