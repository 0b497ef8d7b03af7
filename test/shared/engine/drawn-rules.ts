// Rules of the further families, drawn as plain descriptions and then spelled. The oracles work from the descriptions.
import fc from 'fast-check';

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const upTo = (end) => Array.from({ length: end }, (_, at) => at);

export const ANNOTATED_STATES = { History: 7, Super: 26, Investigator: 21 };

export const annotatedRules = (annotation) =>
  fc
    .constantFrom(
      ...['B3/S23', 'B36/S125', 'B2/S0', 'B1357/S02468', 'B2n3/S23-q', 'B2/S34H', 'B13/S012V', 'B0134/S2468'],
      'B1/S02HT',
      'MAPFgFoFw',
    )
    .map((plain) => ({ plain, annotation, states: ANNOTATED_STATES[annotation], text: plain + annotation }));

/** For each count, the arrangements that are chosen. A count that has only one calls it `m`. */
export const hexagonalRules = (suffix) => {
  const most = suffix === 'HT' ? 3 : 6;
  const hasLetters = (count) => suffix === 'H' && count >= 2 && count <= 4;
  const conditions = fc.tuple(...upTo(most + 1).map((count) => fc.subarray(hasLetters(count) ? [...'omp'] : ['m'])));
  const spell = (chosen) =>
    chosen
      .map((letters, count) => (letters.length ? count + (hasLetters(count) ? letters.join('') : '') : ''))
      .join('');
  return fc.tuple(conditions, conditions, fc.constantFrom(2, 2, 3, 6)).map(([drawn, survivals, states]) => {
    const births = states > 2 ? drawn.with(0, []) : drawn;
    const text = `B${spell(births)}/S${spell(survivals)}${states > 2 ? `/C${states}` : ''}${suffix}`;
    return { suffix, births, survivals, states, text };
  });
};

const { abs, max } = Math;

/** The weight of the cell at (x, y), for a neighbourhood that has a letter. */
const LETTERED = {
  M: () => 1,
  N: (x, y, r) => abs(x) + abs(y) <= r,
  C: (x, y, r) => Math.hypot(x, y) < r + 0.5,
  2: (x, y, r) => x ** 2 + y ** 2 <= r ** 2,
  B: (x, y) => (x ^ y) & 1,
  D: (x, y) => ~(x ^ y) & 1,
  '+': (x, y) => x * y === 0,
  X: (x, y) => x * x === y * y,
  '*': (x, y) => x * y * (x * x - y * y) === 0,
  '#': (x, y) => x * x === 1 || y * y === 1,
  H: (x, y, r) => (x * y < 0 ? abs(x) + abs(y) : max(abs(x), abs(y))) <= r,
  A: (x, y) => x * y * (x - y) === 0,
  3: (x, y) => (x <= 0 && y <= 0 ? x * y === 0 : x === y),
  L: (x, y, r) => abs(x) <= 2 * r - (y < 0 ? -y - 1 : y),
  G: (x, y, r) => (r + 1 - abs(x)) * (r + 1 - abs(y)),
};
export const NEIGHBOURHOOD_LETTERS = [...Object.keys(LETTERED), '@', 'W'];

function neighbourhoods(letter, radius, states) {
  const across = letter === 'L' ? 2 * radius : radius;
  const places = upTo(2 * radius + 1).flatMap((y) => upTo(2 * across + 1).map((x) => [x - across, y - radius]));
  const placed = (weights) => places.map(([x, y], at) => [x, y, Number(weights[at])]);
  const hexadecimal = (values, width) => values.map((value) => value.toString(16).padStart(width, '0')).join('');
  const suffixes = fc.constantFrom('', '', 'H', 'L');
  if (letter === '@') {
    return fc.tuple(listOf(between(0, 15), (places.length - 1) / 4), suffixes).map(([digits, suffix]) => {
      const bits = digits.flatMap((digit) => [8, 4, 2, 1].map((bit) => (digit & bit) > 0));
      bits.splice(bits.length / 2, 0, false);
      return { cells: placed(bits), spelling: `@${hexadecimal(digits, 1)}${suffix}`, flips: suffix === 'L' };
    });
  }
  if (letter === 'W') {
    const worths = fc.option(listOf(between(0, 3), states - 1), { nil: undefined, freq: 2 });
    const weights = fc.oneof(listOf(between(-2, 7), places.length), listOf(between(-30, 127), places.length));
    return fc.tuple(weights, worths, suffixes).map(([weights, drawn, suffix]) => {
      const sign = weights.some((weight) => abs(weight) > 7) ? 128 : 8;
      const codes = weights.map((weight) => (weight < 0 ? sign - weight : weight));
      const worths = drawn && [0, drawn[0] || 1, ...drawn.slice(1)];
      const spelling = `W${hexadecimal(codes, sign === 8 ? 1 : 2)}${worths ? `,${worths.join('')}` : ''}${suffix}`;
      return { cells: placed(weights), worths, spelling, flips: suffix === 'L' };
    });
  }
  const cells = placed(places.map(([x, y]) => (x || y || letter === 'G' ? LETTERED[letter](x, y, radius) : 0)));
  return fc.constant({ cells, spelling: letter, flips: letter === 'L' });
}

/** `middle` is the M of Larger than Life's notation, and undefined in HROT's. */
export const rangeRules = (letter, { radii = between(1, 5), middles = fc.constantFrom(undefined, 0, 1) } = {}) =>
  fc.tuple(radii, fc.constantFrom(2, 2, 2, 3, 7), middles).chain(([radius, states, middle]) =>
    fc
      .tuple(neighbourhoods(letter, radius, states), listOf(between(1, 1000), 8), between(0, 4))
      .filter(([{ cells }]) => cells.reduce((sum, cell) => sum + cell[2], 0) > 2)
      .map(([neighbourhood, shares, dice]) => {
        const size = neighbourhood.cells.reduce((sum, cell) => sum + cell[2], 0);
        const counts = shares.map((share) => Math.ceil((size * share) / 1500));
        const spansFrom = (at) =>
          (middle === undefined ? [at, at + 2] : [at]).map((first) =>
            counts.slice(first, first + 2).sort((a, b) => a - b),
          );
        const [births, survivals] = [spansFrom(0), spansFrom(4)];
        if (dice < 2 && states === 2 && !neighbourhood.worths) births[0][0] = 0;
        if (dice === 0) survivals[0][1] = size + (letter === 'W' ? 0 : (middle ?? 0));
        const spell = (spans) => spans.map((span) => span.join(middle === undefined ? '-' : '..')).join();
        const start = `R${radius},C${states}${middle === undefined ? '' : `,M${middle}`}`;
        const text = `${start},S${spell(survivals)},B${spell(births)},N${neighbourhood.spelling}`;
        return { ...neighbourhood, states, births, survivals, self: letter === 'W' ? 0 : (middle ?? 0), text };
      }),
  );

export const TABLE_SYMMETRIES = {
  vonNeumann: ['none', 'rotate4', 'rotate4reflect', 'reflect_horizontal', 'permute'],
  Moore: ['none', 'rotate4', 'rotate8', 'rotate4reflect', 'rotate8reflect', 'reflect_horizontal', 'permute'],
  hexagonal: ['none', 'rotate2', 'rotate3', 'rotate6', 'rotate6reflect', 'permute'],
  oneDimensional: ['none', 'reflect', 'permute'],
};
const NEIGHBOURS = { vonNeumann: 4, Moore: 8, hexagonal: 6, oneDimensional: 2 };

/** A transition's words are states, `free` variables that come once, and `p` and `q`, which may come again. */
export const tableRules = (neighbourhood, symmetry) =>
  fc.constantFrom(2, 3, 3, 4, 5, 9).chain((states) => {
    const size = NEIGHBOURS[neighbourhood];
    const kinds = [...'0112pq', `${states - 1}`, ...new Array(size).fill('free')].filter((word) => !(word >= states));
    const word = between(0, kinds.length - 1).map((at) => kinds[at]);
    const lines = fc.array(fc.tuple(listOf(word, size + 1), between(0, states + 1)), { minLength: 6, maxLength: 14 });
    return lines.map((drawn) => {
      const variables = { q: upTo(states).slice(1).reverse(), p: upTo(states).slice(0, 3) };
      for (const at of upTo(size + 1)) variables[`free${at}`] = upTo(states);
      const transitions = [
        new Array(size + 2).fill('0'),
        ...drawn.map(([words, result]) => {
          const inputs = words.map((each, at) => (each === 'free' ? `free${at}` : each));
          const variable = result === states ? 'p' : 'q';
          return [...inputs, result < states ? `${result}` : inputs.includes(variable) ? variable : '0'];
        }),
      ];
      const file = [
        `@RULE Drawn\n@TABLE\nn_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:${symmetry}`,
        ...Object.entries(variables).map(([name, members]) => `var ${name}={${members}}`),
        ...transitions,
      ].join('\n');
      return { states, neighbourhood, symmetry, variables, transitions, text: 'Drawn', file: `${file}\n` };
    });
  });

/** Three nodes at each depth, with the children of node 0 for state 0 leading back to state 0. */
export const treeRules = fc
  .tuple(fc.constantFrom(2, 3, 4, 5, 6, 19), fc.constantFrom(4, 8))
  .chain(([states, neighbours]) =>
    listOf(between(0, 999), 3 * states * neighbours + states).map((dice) => {
      const nodes = upTo(3 * neighbours + 1).map((node) => {
        const depth = 1 + Math.floor(node / 3);
        const roll = (state) => (node % 3 === 0 && state === 0 ? 0 : dice[node * states + state]);
        return [
          depth,
          ...upTo(states).map((state) => (depth === 1 ? roll(state) % states : 3 * depth - 6 + (roll(state) % 3))),
        ];
      });
      const head = `@RULE Drawn\n@TREE\nnum_states=${states}\nnum_neighbors=${neighbours}\nnum_nodes=${nodes.length}\n`;
      return {
        states,
        neighbours,
        nodes,
        text: 'Drawn',
        file: `${head}${nodes.map((node) => node.join(' ')).join('\n')}\n`,
      };
    }),
  );

/** A soup of all a rule's states, with more of state 1, as `[x, y, state]`. */
export const soups = (states, side) =>
  fc.tuple(listOf(between(0, 9999), side * side), fc.constantFrom(1, 2, 6)).map(([dice, rarity]) =>
    dice.flatMap((roll, at) => {
      const state = Math.floor(roll / 2) % rarity === 0 ? 1 + (Math.floor(roll / 12) % (states - 1)) : 1;
      return roll % 2 && at > 0 ? [] : [[(at % side) - (side >> 1), Math.floor(at / side) - (side >> 1), state]];
    }),
  );
