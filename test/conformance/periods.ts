import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Analysis, analyze } from '../../shared/analysis/analyze.ts';
import { readPattern } from '../../shared/formats/read.ts';
import { REFERENCE } from './reference.ts';

const FOLDER: string = join(REFERENCE, 'lifewiki/patterns');

/** What a file's comments say of it: the first mention of each. */
interface Claims {
  readonly period?: string;
  readonly speed?: string;
  readonly lifespan?: string;
}

const WICK: string = 'The period is that of an endless wick or fuse. The file holds a piece, which burns out.';

/** Files whose comments speak of something other than the whole pattern: what the analyzer finds, and why. */
const EXPLAINED: Record<string, readonly [found: string, reason: string]> = {
  '48p31_synth': ['settles p62', 'The stages of the synthesis leave blinkers beside the period 31 oscillator.'],
  '6enginecordershipgun': [
    'grows p1568',
    'It fires every 784 generations, but its snakes stop gliders by making a boat and then removing it.',
  ],
  achimsp11_synth: ['settles p22', 'The stages of the synthesis leave blinkers beside the period 11 oscillator.'],
  catereron36p22_synth: ['settles p66', 'The period named is that of one part; the caterer has period 3.'],
  p60bheptominohassler_synth: ['settles p60', 'The comment says p56, but the title and the cells say 60.'],
  ants: ['settles p1', WICK],
  beehivefuse: ['settles p2', WICK],
  blinkerfuse2: ['settles p1', WICK],
  cow: ['settles p1', WICK],
  harvester: ['settles p1', WICK],
  hivemaker: ['settles p1', WICK],
  shipmaker: ['settles p1', WICK],
  p6diagonalwickstretcher1: [
    'grows p4 c/4 diagonal',
    'The period named is that of the wick. What stretches it has period 4.',
  ],
  period1114oscillators: ['oscillator p12012', 'A collection: the least common multiple of 11, 12, 13 and 14.'],
  period9and10oscillators: ['oscillator p90', 'A collection: the least common multiple of 9 and 10.'],
  period14glidergun: ['grows p70', 'A pseudo-period gun: the stream has period 14, the machine 70.'],
  stilllifetagalong: ['spaceship p8 c/2 orthogonal', 'The comment is wrong: bgolly too repeats at 8, not at 4.'],
  vacuumgunpulling: [
    'grows p138',
    'The gun has period 46, but what it pulls makes the output repeat every third time.',
  ],
  zhexomino: ['dies', "The period named is that of Achim's p144, in which the hexomino appears."],
};

/** Files that the analyzer does not decide within its effort. They get a short run, and must not be contradicted. */
const UNDECIDED: Record<string, string> = {
  linepuffer: 'Its wide, dense exhaust shows no repeat in 80,000 generations.',
};
const SHORT_RUN_MILLISECONDS: number = 2000;

function claimsIn(comments: readonly string[]): Claims {
  const text = comments.filter((line) => !/www\.|http/.test(line)).join(' ');
  return {
    period: /\b(?:[Pp]eriod[- ]|p)(\d+)\b(?!\.\d)/.exec(text)?.[1],
    speed: /(?:\(\d+,\d+\)|\b\d*)c\/\d+/.exec(text)?.[0],
    lifespan: /lifespan(?::| of)? (\d+(?:,\d+)*)/i.exec(text)?.[1].replaceAll(',', ''),
  };
}

function agrees({ period, speed, lifespan }: Claims, found: Analysis): boolean {
  if (lifespan !== undefined) return lifespan === found.settledAt;
  return (
    (period === undefined || period === found.period) && (speed === undefined || speed === found.speed?.split(' ')[0])
  );
}

function summaryOf({ kind, period, speed }: Analysis): string {
  return [kind, period && `p${period}`, speed].filter(Boolean).join(' ');
}

/** Analyzes every LifeWiki file whose comments state a period, a speed or a lifespan. */
export async function checkPeriods(): Promise<{ passed: number; failures: string[] }> {
  let passed = 0;
  const failures: string[] = [];
  for (const file of readdirSync(FOLDER)) {
    const { world, comments } = readPattern(readFileSync(join(FOLDER, file)));
    const claims = claimsIn(comments);
    if (Object.values(claims).every((claim) => claim === undefined)) continue;

    const name = file.replace('.rle', '');
    const found = analyze(world, name in UNDECIDED ? { milliseconds: SHORT_RUN_MILLISECONDS } : {});
    const expected = name in UNDECIDED && found.kind === 'unknown' ? 'unknown' : EXPLAINED[name]?.[0];
    if (expected === undefined ? agrees(claims, found) : expected === summaryOf(found)) passed++;
    else
      failures.push(
        `${file}: its comments say ${JSON.stringify(claims)}, and the analyzer ${summaryOf(found)} from ${found.settledAt}`,
      );
  }
  return { passed, failures };
}
