// `npm run bench:search -- [--memory]`: whole processes of the built command, on Linux.
// APGLUXE may name a build of apgluxe for b3s23 and C1.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { temporaryFolder } from '../support/folders.ts';
import { buildCommand, compare, measure } from './processes.ts';
import { printMachine, report } from './report.ts';

const SOUPS = 100_000;
const OTHERS = [
  ['--symmetry', 'C2_4'],
  ['--symmetry', 'D8_1'],
  ['--rule', 'B36/S23'],
  ['--rule', 'B3/S2-i34q'],
  ['--rule', '12/34/3'],
];

const { values } = parseArgs({ options: { memory: { type: 'boolean' } } });
const folder = temporaryFolder();
const lifeleap = await buildCommand(folder.path);
const searchFor = (soups, threads) =>
  lifeleap(...`search --root bench --soups ${soups} --threads ${threads}`.split(' '));
const rate = (soups, seconds) => Math.round(soups / seconds).toLocaleString('en');

async function measurePace() {
  const [one, two] = await compare([searchFor(SOUPS, 1), searchFor(SOUPS, 2)], 3);
  report('Soups a CPU second, one thread', rate(SOUPS, one.cpu));
  if (process.env.APGLUXE) {
    const { cpu } = await measure([process.env.APGLUXE, '-n', `${SOUPS}`, '-s', 'bench', '-t', '1'], {
      cwd: folder.path,
    });
    const ratio = cpu / one.cpu;
    report('apgluxe, and our share of that', `${rate(SOUPS, cpu)}, ${ratio.toFixed(2)}×`, {
      text: '0.5×',
      met: ratio >= 0.5,
    });
  } else console.log('apgluxe was not run: APGLUXE is not set.');
  const gain = one.wall / two.wall;
  report('Two threads against one, by the clock', `${gain.toFixed(2)}×`, { text: '1.8×', met: gain >= 1.8 });
  for (const flags of OTHERS) {
    const { cpu } = await measure([...searchFor(SOUPS / 10, 1), ...flags]);
    report(`Soups a CPU second, ${flags[1]}`, rate(SOUPS / 10, cpu));
  }
}

async function measureMemory() {
  const [program, ...argv] = searchFor(1e6, 2);
  const child = spawn(program, argv, { stdio: 'ignore' });
  const samples = [];
  const poll = setInterval(() => {
    const resident = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'));
    if (resident) samples.push(Number(resident[1]) / 1024);
  }, 1000);
  await once(child, 'exit');
  clearInterval(poll);
  const peakIn = (fifth) =>
    Math.max(...samples.slice((fifth * samples.length) / 5, ((fifth + 1) * samples.length) / 5));
  report(
    'Peak MB in each fifth of a million soups, two threads',
    [0, 1, 2, 3, 4].map((fifth) => Math.round(peakIn(fifth))).join(', '),
  );
}

try {
  printMachine();
  await (values.memory ? measureMemory : measurePace)();
} finally {
  folder.remove();
}
