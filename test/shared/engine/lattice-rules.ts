// Triangular, Margolus and alternating rules: drawn as plain descriptions, and run by the book with no code of the engines.
import fc from 'fast-check';

const upTo = (end) => Array.from({ length: end }, (_, at) => at);
const shuffled = (items) => fc.noBias(fc.shuffledSubarray(items, { minLength: items.length }));

const EDGES = ['-1,0', '1,0', '0,-1'];
const OUTER = ['-2,0', '2,0', '-1,-1', '1,-1', '-1,1', '1,1'];
const RADIAL = ['0,1', '-2,-1', '2,-1'];
/** The neighbours of a triangle that points down. */
export const TRIANGLE_NEIGHBOURS = {
  LE: EDGES,
  LO: OUTER,
  LR: RADIAL,
  LI: [...EDGES, ...RADIAL],
  LV: [...OUTER, ...RADIAL],
  LB: [...EDGES, ...OUTER],
  L: [...EDGES, ...OUTER, ...RADIAL],
};

export const triangularRules = (suffix, stateCounts = [2, 2, 2, 3, 4, 6, 20, 256]) => {
  const counts = fc.noBias(fc.subarray(upTo(TRIANGLE_NEIGHBOURS[suffix].length + 1)));
  const spell = (chosen) => chosen.map((count) => 'xyz'[count - 10] ?? count).join('');
  return fc.tuple(counts, counts, fc.constantFrom(...stateCounts)).map(([drawn, survivals, states]) => {
    const births = drawn.filter((count) => count > 0 || states === 2);
    const text = `B${spell(births)}/S${spell(survivals)}${states > 2 ? `/C${states}` : ''}${suffix}`;
    return { suffix, births, survivals, states, text };
  });
};

export function triangularOracle({ suffix, births, survivals, states }) {
  const offsets = TRIANGLE_NEIGHBOURS[suffix].map((offset) => JSON.parse(`[${offset}]`));
  const background = (generation) =>
    Number(births.includes(0) && (survivals.includes(offsets.length) || generation % 2 === 1));
  return (stored, _, generation, { x, y }) => {
    const at = (dx, dy) => stored(dx, (x + y) % 2 === 0 ? dy : -dy) ^ background(generation);
    const state = at(0, 0);
    const lives = (state ? survivals : births).includes(offsets.filter(([dx, dy]) => at(dx, dy) === 1).length);
    return (state < 2 && lives ? 1 : state && (state + 1) % states) ^ background(generation + 1);
  };
}

const describeBlocks = (blocks) => ({ blocks, states: 2, text: `M${blocks}` });
const anyBlocks = (length) => fc.array(fc.noBias(fc.nat(15)), { minLength: length, maxLength: length });

export const reversibleRules = fc
  .oneof(
    shuffled(upTo(16).slice(1)).map((rest) => [0, ...rest]),
    shuffled(upTo(15).slice(1)).map((rest) => [15, ...rest, 0]),
  )
  .map(describeBlocks);

export const margolusRules = fc.oneof(
  reversibleRules,
  anyBlocks(15).map((rest) => describeBlocks([0, ...rest])),
  anyBlocks(14).map((rest) => describeBlocks([15, ...rest, 0])),
);

export function margolusOracle({ blocks }) {
  const background = (generation) => Number(blocks[0] === 15 && generation % 2 === 1);
  return (stored, _, generation, { x, y }) => {
    const [east, south] = [x, y].map((place) => Math.abs(place + generation) % 2);
    const at = (column, row) => stored(column - east, row - south) ^ background(generation);
    const block = blocks[at(0, 0) + 2 * at(1, 0) + 4 * at(0, 1) + 8 * at(1, 1)];
    return Number(block.toString(2).padStart(4, '0')[3 - east - 2 * south]) ^ background(generation + 1);
  };
}

/** Pairs of the rules that can take turns. `hasB0` tells those that cannot. */
export const alternatingRules = (rules, hasB0) =>
  fc
    .tuple(rules, rules)
    .filter(([a, b]) => a.states === b.states && a.cells?.length === b.cells?.length && !hasB0(a) && !hasB0(b))
    .map(([a, b]) => ({ parts: [a, b], states: a.states, text: `${a.text}|${b.text}` }));

/** Rules of higher range start with the second. */
export const alternatingOracle =
  (oracle) =>
  ({ parts, text }) => {
    const steps = (text.startsWith('R') ? parts.toReversed() : parts).map(oracle);
    return (at, parity, generation, cell) => steps[generation % 2](at, parity, generation, cell);
  };
