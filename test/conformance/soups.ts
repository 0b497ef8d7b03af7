// Catagolue's soups and apgluxe's hauls, and the search's fast path against the analyzer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePattern } from '../../shared/formats/write.ts';
import { search } from '../../shared/library/hauls.ts';
import { orient, translate } from '../../shared/pattern/geometry.ts';
import { SOUP_SYMMETRIES } from '../../shared/pattern/hashsoup.ts';
import { readSeed } from '../../shared/requests/seed.ts';
import { bothVerdicts } from '../support/soups.ts';
import { Golly } from './golly.ts';
import { REFERENCE } from './reference.ts';
import { type Outcome, Tally } from './tally.ts';

const DRAWN_SOUPS = Number(process.env.CONFORMANCE_SOUPS ?? 600);
const RULES = ['B3/S23', 'B3/S23', 'B36/S23', 'B3/S2-i34q', '12/34/3'];

/**
 * apgluxe ends a soup once its population has stood still for a while. In this one a glider is then on its way to a
 * block, and at generation 1895 both are gone. The suite has bgolly confirm that.
 */
const MISCOUNTED = {
  symmetry: 'C1',
  seed: 'hashsoup/C1/lifeleap250',
  gone: { xs4_33: 4, xq4_153: 5 },
  before: 1800,
  after: 1920,
};

const atOrigin = (pattern) => translate(pattern, -pattern.bounds.x, -pattern.bounds.y);
const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({
  transpose: bits & 1,
  flipX: bits & 2,
  flipY: bits & 4,
}));

function checkSoup({ name, symmetry, cells }): void {
  const ours = readSeed({ seed: `hashsoup/${symmetry}/${name}` }).world.pattern;
  const theirs = atOrigin(readSeed({ seed: cells }).world.pattern);
  assert.ok(
    ORIENTATIONS.some((turn) => atOrigin(orient(ours, turn)).equals(theirs)),
    'the cells differ',
  );
}

function checkHaul({ root, symmetry, soups, census }): void {
  const expected = { ...census };
  if (symmetry === MISCOUNTED.symmetry) for (const apgcode of Object.keys(MISCOUNTED.gone)) expected[apgcode]--;
  const haul = search({ root, symmetry, soups });
  assert.deepEqual(Object.fromEntries(haul.census.map(({ apgcode, count }) => [apgcode, count])), expected);
  assert.deepEqual([...haul.growing, ...haul.undecided], []);
}

function checkMiscounted(): void {
  const { seed, gone, before, after } = MISCOUNTED;
  const golly = new Golly();
  const file = golly.save('soup.rle', writePattern(readSeed({ seed }).world, 'rle').text);
  const [earlier, later] = [before, after].map((by) => golly.evolve(file, 'QuickLife', 0, by).cells.length);
  golly.close();
  assert.equal(earlier - later, gone.xs4_33 + gone.xq4_153);
}

export function checkSoups(): Outcome {
  const tally = new Tally();
  const { soups, hauls } = JSON.parse(readFileSync(join(REFERENCE, 'soup-cases.json'), 'utf8'));
  for (const soup of soups) tally.check(`the soup in ${soup.symmetry}`, () => checkSoup(soup));
  for (const haul of hauls) tally.check(`the haul in ${haul.symmetry}`, () => checkHaul(haul));
  tally.check(`${MISCOUNTED.seed} in bgolly`, checkMiscounted);
  console.log(`apgluxe counts a block and a glider of ${MISCOUNTED.seed} that destroy each other.`);
  return tally;
}

/** Half of the soups are C1, and the others go round every symmetry. */
export function checkFastPath(): Outcome {
  const tally = new Tally();
  for (let index = 0; index < DRAWN_SOUPS; index++) {
    const rule = RULES[index % RULES.length];
    const round = Math.floor(index / RULES.length);
    const symmetry = round % 2 === 0 ? 'C1' : SOUP_SYMMETRIES[(round >> 1) % SOUP_SYMMETRIES.length];
    tally.check(`hashsoup/${symmetry}/drawn${index} in ${rule}`, () => {
      const { searched, analyzed } = bothVerdicts(rule, symmetry, `drawn${index}`);
      assert.deepEqual(searched, analyzed);
    });
  }
  return tally;
}
