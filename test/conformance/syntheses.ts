import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { analyze } from '../../shared/analysis/analyze.ts';
import { readPattern } from '../../shared/formats/read.ts';
import { REFERENCE } from './reference.ts';
import { type Outcome, Tally } from './tally.ts';

const FOLDER: string = join(REFERENCE, 'lifewiki/patterns');

const SHIPS = 'It also uses lightweight spaceships, which the comment counts as three gliders each.';

/** Files in which neither the whole nor a part has the stated number: the gliders that the whole has, and why. */
const EXPLAINED: Record<string, readonly [found: number, reason: string]> = {
  '53p13': [213, SHIPS],
  '92p156': [43, SHIPS],
  p60trafficlighthassler: [60, SHIPS],
  thumb1: [92, SHIPS],
  tnosedp4: [50, SHIPS],
  '25p3h1v0.1': [
    123,
    'It holds two syntheses. The one in steps has 41 gliders and two lightweight spaceships, so costs 47.',
  ],
  '44p72': [123, 'It also uses two lightweight spaceships. That makes 129 as drawn, where the comment says 127.'],
  '106p135': [31, 'The finished oscillator is drawn too, and two gliders are part of it.'],
  achimsp4: [25, 'It holds several syntheses. The first is in steps of 2, 4 and 1 gliders.'],
  candlefrobra: [17, 'Steps of 3, 5 and 4 gliders make 12. Two more steps show another way to do the first.'],
  fireship: [36, 'It is drawn twice, one after the other, to show how soon it can be repeated.'],
  lightweightemulator: [115, 'The steps as drawn add up to four more than the comment says.'],
  spider: [1743, 'It holds three times the stated 581.'],
  twinbeesshuttle: [10, 'Each of two syntheses has five gliders and a block, which the comment counts as two.'],
};

/** Counts the gliders of every LifeWiki synthesis whose comments state a number. What has that number must be rewindable. */
export function checkSyntheses(): Outcome {
  const tally = new Tally();
  for (const file of readdirSync(FOLDER).filter((name) => name.endsWith('_synth.rle'))) {
    const { world, comments } = readPattern(readFileSync(join(FOLDER, file)));
    const claims = [...comments.join(' ').matchAll(/(\d+)-(?:glider| and)/g)].map(([, count]) => Number(count));
    if (claims.length === 0) continue;
    tally.check(file, () => {
      // What the whole becomes is of no interest here, so it gets no work.
      const wanted = { synthesis: true, work: 0 };
      const whole = analyze(world, {}, wanted).synthesis;
      const explained = EXPLAINED[file.replace('_synth.rle', '')];
      if (explained) return assert.equal(whole?.gliders, explained[0]);
      const isStated = claims.includes(whole?.gliders ?? 0);
      if (isStated && whole?.rewindable) return;
      const parts = (analyze(world, {}, { ...wanted, parts: true }).parts ?? []).map(({ synthesis }) => synthesis);
      const stated = isStated ? parts : parts.filter((part) => claims.includes(part?.gliders ?? 0));
      assert.ok(
        stated.length > 0,
        `its comments say ${claims}, and its parts have ${parts.map((part) => part?.gliders)}`,
      );
      assert.ok(
        stated.every((part) => part?.rewindable),
        'a step cannot be rewound',
      );
    });
  }
  return tally;
}
