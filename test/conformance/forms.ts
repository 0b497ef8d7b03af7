import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeZlib } from '../../functions/node-zlib.ts';
import { FORMS, type Form } from '../../shared/analysis/analysis.ts';
import { analyze } from '../../shared/analysis/analyze.ts';
import { unpack } from '../../shared/formats/bytes/gzip.ts';
import { readPattern } from '../../shared/formats/read.ts';
import type { World } from '../../shared/world.ts';
import { GOLLY_PATTERNS, REFERENCE } from './reference.ts';
import type { Outcome } from './tally.ts';

const GOLLY_FOLDERS: Record<string, Form> = { Guns: 'gun', Puffers: 'puffer', Rakes: 'rake' };

const STOPPED = 'The file also holds something that stops the stream, so the whole does not grow.';
const NO_SOURCE = 'The comment speaks of a gun or puffer that it can be part of, or is made from.';

/** Files that the analyzer calls something else: what it finds, and why. */
const EXPLAINED: Record<string, readonly [found: string, reason: string]> = {
  '2c5-spaceship-gun-p690': ['settles', STOPPED],
  '7-in-a-row-Cordership-V-gun': ['settles', STOPPED],
  '92p156': ['oscillator', STOPPED],
  'golly-ticker': ['settles', STOPPED],
  gliderduplicator1: ['settles', STOPPED],
  jasonsp156: ['oscillator', STOPPED],
  'loafer-gun-p210': ['settles', STOPPED],
  'p690-PT-Cordership-gun': ['settles', STOPPED],
  'pseudo-p34-gun': ['oscillator', STOPPED],
  switchablelwssgun: ['settles', 'It fires a few ships, and is then switched off.'],
  ecologist: ['spaceship', NO_SOURCE],
  switchengine: ['settles', NO_SOURCE],
  gosperglidergungliderdestruction: ['settles', 'The gun is destroyed.'],
  mirage: ['dies', 'The gun is destroyed.'],
  '2x2linepuffer': ['wickstretcher', 'Its trail is one unbroken line.'],
  'zigzag-wickstretcher': ['wickstretcher', 'Golly keeps it among the puffers.'],
  frothingpuffer2: ['rake', 'It is named for the ship that it is built on. Its comment calls it a rake.'],
  tetheredrake: ['gun', 'The rake lives on the gliders of a gun. LifeWiki describes it among the slide guns.'],
};

const NOT_STEADY = 'It gains no fixed number of cells in a fixed time.';
const CHAOTIC = 'Its wide, dense exhaust shows no repeat.';

/** Files that the analyzer does not decide within its effort. They get a short run, and must not be contradicted. */
const UNDECIDED: Record<string, string> = {
  'infinite-Corderships-gun': 'Each ship that it fires is different.',
  'line-puffer-superstable': CHAOTIC,
  'line-puffer-unstable': CHAOTIC,
  linepuffer: CHAOTIC,
  'millionaire-puffer': 'Its period is 229,689,152.',
  pufferfishbreeder: NOT_STEADY,
  sawtooth1163: NOT_STEADY,
  sqrtgun: NOT_STEADY,
};
const SHORT_RUN_MILLISECONDS = 1000;

const formsNamedIn = (text: string): Form[] =>
  FORMS.filter((form) => text.toLowerCase().includes(form.replace('wick', '')));

/** The form in a file's name, or else in its comments. Where there are several, the last of `FORMS` says most. */
function claimOf(name: string, comments: readonly string[]): Form | undefined {
  const text = comments.filter((line) => !/www\.|http/.test(line)).join(' ');
  return formsNamedIn(name).at(-1) ?? formsNamedIn(text).at(-1);
}

function* filesIn(folder: string): Generator<{ name: string; world: World; comments: readonly string[] }> {
  for (const file of readdirSync(folder)) {
    const bytes = readFileSync(join(folder, file));
    const { world, comments } = readPattern(unpack(bytes, nodeZlib));
    yield { name: file.split('.')[0], world, comments };
  }
}

/** Analyzes every LifeWiki file whose name or comments name a form, and Golly's folders of guns, puffers and rakes. */
export async function checkForms(): Promise<Outcome> {
  const wiki = [...filesIn(join(REFERENCE, 'lifewiki/patterns'))]
    // A synthesis is named for what it makes, and holds many stages of that.
    .filter(({ name }) => !name.includes('synth'))
    .map(({ name, world, comments }) => ({ name, world, claim: claimOf(name, comments) }));
  const golly = Object.entries(GOLLY_FOLDERS).flatMap(([folder, claim]) =>
    [...filesIn(join(GOLLY_PATTERNS, 'Life', folder))].map(({ name, world }) => ({ name, world, claim })),
  );

  let passed = 0;
  const failures: string[] = [];
  for (const { name, world, claim } of [...wiki, ...golly]) {
    if (claim === undefined) continue;
    const { kind, form = kind } = analyze(world, name in UNDECIDED ? { milliseconds: SHORT_RUN_MILLISECONDS } : {});
    const expected = name in UNDECIDED && kind === 'unknown' ? kind : (EXPLAINED[name]?.[0] ?? claim);
    if (form === expected) passed++;
    else failures.push(`${name}: expected ${expected}, and the analyzer says ${form}`);
  }
  return { passed, failures };
}
