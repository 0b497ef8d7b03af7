import type { World } from '../../world.ts';
import type { Analysis, Part, UnknownReason } from '../analysis.ts';
import { AT_REST, orbitOf } from '../cycle.ts';
import { describe, describeOrbit, givenUp, titleOf } from '../describe.ts';
import { type Description, type Detail, shareOfTime, withDetail, withLimit, worseLimit } from '../description.ts';
import type { Evolver } from '../evolver.ts';
import { synthesisDetails } from '../synthesis.ts';
import type { Division, Share } from './division.ts';

/** The list ends after this many parts, or this many characters of JSON, so that any answer can be sent. */
const MOST_PARTS = 2 ** 15;
const MOST_CHARACTERS = 2 ** 23;
/** Each part first gets this much work, in the units of `find-proof.ts`, so that a hard one holds no others up. */
const FIRST_WORK = 2 ** 26;
/** Of the time that is left after that first try. */
const SHARE_FOR_SYNTHESES = 0.6;
/** Codes and censuses look at each cell of each phase. The parts get them, smallest first, up to this many in all. */
const MOST_CELLS_IN_ALL_PHASES = 2 ** 19;

/** Parts that are alike, and what is known of them. */
interface Study {
  readonly world: World;
  readonly description: Description;
  analysis: Analysis;
}

function describeShare({ period }: Share, world: World, evolver: Evolver): Description {
  evolver.reached = world.generation;
  if (period === undefined) return describe(world, evolver, { work: FIRST_WORK });
  try {
    return describeOrbit(world, orbitOf(world, { period, shift: AT_REST }, evolver), evolver);
  } catch (error) {
    return { proved: givenUp(error, evolver) };
  }
}

function addCodes(studies: readonly Study[]): void {
  const cellsOf = ({ analysis: { population = '0', period = '1' } }: Study): number =>
    Number(population) * Number(period);
  let cells = 0;
  for (const study of studies.toSorted((a, b) => cellsOf(a) - cellsOf(b))) {
    const { analysis, description } = study;
    if (description.codes === undefined) continue;
    cells += cellsOf(study);
    study.analysis =
      cells > MOST_CELLS_IN_ALL_PHASES ? withLimit(analysis, 'effort') : withDetail(analysis, description.codes);
  }
}

/** The parts that the first try left unknown share the time that is left. */
function tryHarder(studies: readonly Study[], evolver: Evolver): void {
  for (const [at, study] of studies.entries()) {
    const own = shareOfTime(evolver, 1 / (studies.length - at));
    const { kind, reason, reached = '0', ...details } = study.analysis;
    own.reached = BigInt(reached);
    const { proved, codes } = describe(study.world, own);
    study.analysis = (codes ? [codes] : []).reduce(withDetail, { ...proved, ...details });
  }
}

export function placed({ bounds: { x, y, width, height } }: Share, analysis: Analysis): Part {
  return { bounds: { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}` }, ...analysis };
}

/** Analyzes each part alone, and parts that are alike only once. */
export function analyzeParts(
  { shares, cut }: Division,
  evolver: Evolver,
  wantsSynthesis: boolean = false,
): Pick<Analysis, 'apartUntil' | 'incomplete'> & { parts: Part[] } {
  const listed = shares.slice(0, MOST_PARTS);
  const known = new Map<string, Study>();
  // A key is as long as its part is large. The small ones go first, as they are seldom hard.
  for (const share of listed.toSorted((a, b) => a.key.length - b.key.length)) {
    if (known.has(share.key)) continue;
    const world = share.world();
    const description = describeShare(share, world, evolver);
    known.set(share.key, { world, description, analysis: description.proved });
  }
  const studies = [...known.values()];
  const addDetails = (detailsOf: (study: Study) => Detail[]): void => {
    for (const study of studies) study.analysis = detailsOf(study).reduce(withDetail, study.analysis);
  };
  const rewinder = shareOfTime(evolver, SHARE_FOR_SYNTHESES);
  if (wantsSynthesis) addDetails(({ world }) => synthesisDetails(world, rewinder));
  addCodes(studies);
  tryHarder(
    studies.filter(({ analysis }) => analysis.reason === 'effort'),
    evolver,
  );
  addDetails(({ world, analysis }) => (analysis.apgcode === undefined ? [titleOf(world)] : []));

  let characters = 0;
  const parts = listed
    .map((share) => placed(share, (known.get(share.key) as Study).analysis))
    .filter((part) => {
      characters += characters > MOST_CHARACTERS ? 0 : JSON.stringify(part).length;
      return characters <= MOST_CHARACTERS;
    });
  // What effort left out of one part is said there. More time or memory would change the answer as a whole.
  const ofParts = studies
    .flatMap(({ analysis }) => [analysis.reason, analysis.incomplete])
    .filter((limit) => limit !== 'effort');
  const limits: (UnknownReason | undefined)[] = [
    cut?.limit,
    parts.length < shares.length ? 'effort' : undefined,
    ...ofParts,
  ];
  const incomplete = limits.reduce(worseLimit);
  return { parts, ...(cut && { apartUntil: `${cut.generation}` }), ...(incomplete && { incomplete }) };
}
