import { isUniform } from '../../lattices/alignment.ts';
import { invalidRule } from '../invalid-rule.ts';
import { backgroundOf, MOST_STATES, type Rule } from '../rule.ts';
import { CENTRE, HEXAGONAL, MOORE, NEIGHBOURHOODS } from '../table/neighbourhood.ts';
import { TableRule } from '../table/table-rule.ts';
import { includes, type Span, weightSums } from './counting.ts';
import { readNeighbourhood } from './neighbourhood.ts';
import { RangeRule } from './range-rule.ts';

const EVANS = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;
/** The centre counts. */
const CATAGOLUE = /^(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)$/i;
const LARGER_THAN_LIFE = /^R(\d+),C(\d+),M([01]),S(\d+\.\.\d+),B(\d+\.\.\d+)(?:,N(.+))?$/;
/** HROT has no M, so an empty group takes its place and both notations have the same groups. */
const HROT = /^R(\d+),C(\d+),()S([\d,-]*),B([\d,-]*?)(?:,N(.+))?$/;

/** A rule's parts as they are written. */
interface Parts {
  readonly radius: number;
  readonly states: number;
  /** Whether a live cell counts itself. HROT does not say, and it never does. */
  readonly middle?: number;
  readonly survivals: Span[];
  readonly births: Span[];
  readonly neighbourhood: string;
}

/** Sorted, with spans that touch joined. */
function readSpans(text: string, list: string): Span[] {
  const spans = (list === '' ? [] : list.split(',')).map((item): Span => {
    const [, first, last = first] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(item) ?? [];
    if (Number(first) <= Number(last)) return [Number(first), Number(last)];
    throw invalidRule(text, `has "${item}" among its counts. Write a number, or two with the smaller first.`);
  });
  const joined: Span[] = [];
  for (const [first, last] of spans.sort((a, b) => a[0] - b[0])) {
    const before = joined.at(-1);
    if (before === undefined || first > before[1] + 1) joined.push([first, last]);
    else joined[joined.length - 1] = [before[0], Math.max(before[1], last)];
  }
  return joined;
}

function readParts(text: string): Parts {
  const compact = text
    .toUpperCase()
    .replaceAll(' ', '')
    // A "+" that was not escaped in a URL arrives as a space.
    .replace(/,N$/, ',N+')
    .replace(CATAGOLUE, 'R$2,C0$1,M1,S$5..$6,B$3..$4')
    .replace(EVANS, 'R$1,C0,M1,S$4..$5,B$2..$3');
  const match = LARGER_THAN_LIFE.exec(compact) ?? HROT.exec(compact);
  if (match === null) {
    const examples = 'R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45 or 5,34,45,34,58';
    throw invalidRule(text, `cannot be read. Write a rule of higher range as in ${examples}.`);
  }
  const [, radius, states, middle, survivals, births, neighbourhood = 'M'] = match;
  if (Number(states) > MOST_STATES) throw invalidRule(text, `has ${states} states. Use at most ${MOST_STATES}.`);
  return {
    radius: Number(radius),
    states: Math.max(2, Number(states)),
    middle: middle === '' ? undefined : Number(middle),
    survivals: readSpans(text, survivals),
    births: readSpans(text, births),
    neighbourhood,
  };
}

/** As Golly does: HROT stays HROT, and the others become Larger than Life's own notation. */
function spell({ radius, states, middle, survivals, births, neighbourhood }: Parts): string {
  const start = `R${radius},C${states === 2 ? 0 : states}`;
  if (middle !== undefined) {
    return `${start},M${middle},S${survivals[0].join('..')},B${births[0].join('..')},N${neighbourhood}`;
  }
  const list = (spans: Span[]): string => spans.map((span) => [...new Set(span)].join('-')).join();
  return `${start},S${list(survivals)},B${list(births)}${neighbourhood === 'M' ? '' : `,N${neighbourhood}`}`;
}

function rangeRule(text: string, parts: Parts): RangeRule {
  const { states, middle = 0, neighbourhood } = parts;
  const { stateWeights, ...shape } = readNeighbourhood(text, neighbourhood, parts.radius);
  if (stateWeights !== undefined && stateWeights.length !== states) {
    throw invalidRule(text, `has ${states} states, and weights for ${stateWeights.length}. Give a digit for each.`);
  }
  const [negative, positive] = weightSums(shape.weights);
  const centre = shape.weights[shape.weights.length >> 1];
  // Written counts hold the centre's own weight only under W and G. M1 adds one, except under W.
  const written = neighbourhood[0] === 'W' ? centre : middle + (neighbourhood === 'G' ? centre : 0);
  const most = (positive - centre + written) * Math.max(...(stateWeights ?? [1]));
  const highest = Math.max(...[...parts.births, ...parts.survivals].flat());
  if (highest > most) throw invalidRule(text, `counts to ${highest}, but its neighbourhood holds at most ${most}.`);

  // Empty space is made to count 0, whatever state 0 weighs.
  const [ofDead, ofAlive] = stateWeights ?? [0, 1];
  const empty = ofDead * (negative + positive);
  const moved = (spans: Span[], by: number): Span[] => spans.map(([first, last]) => [first + by, last + by]);
  const births = moved(parts.births, -empty);
  const survivals = moved(parts.survivals, centre - written - empty);
  const background = backgroundOf(includes(births, 0), includes(survivals, (ofAlive - ofDead) * (negative + positive)));
  if (background !== 'dead' && states > 2) {
    throw invalidRule(text, 'has decaying states and births in empty space, which cannot be run together. Use C2.');
  }
  const worths = stateWeights?.map((weight) => weight - ofDead);
  return new RangeRule(spell(parts), states, { ...shape, worths, births, survivals }, background);
}

/** At range 1 it is a table like any other, and runs on every engine and grid. */
function asTable({ name, states, counting: { weights, births, survivals, lattice } }: RangeRule): TableRule {
  const table = new Uint8Array(NEIGHBOURHOODS).map((_, cells) => {
    const count = weights.reduce((sum, weight, at) => (cells & (256 >> at) ? sum + weight : sum), 0);
    return Number(includes(cells & CENTRE ? survivals : births, count));
  });
  const fitsHexagons = lattice === HEXAGONAL.lattice && weights[2] === 0 && weights[6] === 0;
  return new TableRule(name, states, table, fitsHexagons ? HEXAGONAL : MOORE);
}

/** Reads a rule of higher range in any of its four notations. Undefined when the text has another shape. */
export function readRangeRule(text: string): Rule | undefined {
  if (!/^r?\d+ ?,/i.test(text) && !CATAGOLUE.test(text)) return undefined;
  const rule = rangeRule(text, readParts(text));
  return rule.range === 1 && isUniform(rule.lattice) && rule.counting.worths === undefined ? asTable(rule) : rule;
}
