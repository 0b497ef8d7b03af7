import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { FALLING_DROP, fallingRule } from '../../support/rule-files.ts';
import { zipOf } from '../../support/zip.ts';
import { AS_TERMINAL, build, folder, inFolder, lifeleap, start, textOf, waitFor } from './command.ts';

const GLIDER = '#N Glider\n#O Richard K. Guy\n#C The smallest ship.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n';
const MOVED = '#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n';
const withoutCredits = (text) => text.replace(/^#[NOC] .*\n/gm, '');

beforeAll(() => {
  writeFileSync(inFolder('glider.rle'), GLIDER);
  writeFileSync(inFolder('packed.gz'), gzipSync(GLIDER));
  writeFileSync(inFolder('bad.rle'), 'x = 3, y = 3\nbo$2b?o!');
});

test('--help names every command, and each has its own', () => {
  expect(lifeleap('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/run.*analyze.*render.*convert.*serve/s),
  });
  expect(lifeleap('run --help').stdout).toMatch(/--generations.*--memory.*--engine.*--json/s);
  expect(lifeleap('--version').stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('list numbers the patterns of a zip file, and --pick takes one', () => {
  const input = zipOf({ 'row\u001b.rle': '3o!', 'ships/a.rle': GLIDER });
  writeFileSync(inFolder('two.zip'), input);
  expect(lifeleap('list two.zip').stdout).toMatch(/^1\trow\\\w+\.rle:1\t3o!\n2\tships\/a.rle:4\tGlider\n$/);
  expect(JSON.parse(lifeleap('list - --json', { input: `3o!\n${GLIDER}` }).stdout)[1]).toMatchObject({
    pick: 2,
    line: 5,
  });
  expect(lifeleap('convert two.zip -').stderr).toContain('holds 2 patterns, and the first was read. The option --pick');
  expect(lifeleap('convert - - --pick 2', { input })).toEqual({ status: 0, stdout: GLIDER, stderr: '' });
  expect(withoutCredits(lifeleap('run two.zip --pick 2 -g 4').stdout)).toBe(MOVED);
  expect(lifeleap('run two.zip --pick 3')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--pick must be from 1 to 2'),
  });
});

describe('run', () => {
  test.each(['glider.rle', 'packed.gz', '-', 'bo$2bo$3o!', '[[1,0],[2,1],[0,2],[1,2],[2,2]]', 'xq4_456'])(
    'takes the seed %s',
    (seed) => {
      const { status, stdout, stderr } = lifeleap(`run ${seed} --generations 4`, { input: seed === '-' ? GLIDER : '' });
      expect([status, withoutCredits(stdout), stderr]).toEqual([0, MOVED, '']);
    },
  );

  test("--json is the API's body", () => {
    const { frames, ...rest } = JSON.parse(
      lifeleap('run gosper-glider-gun -g 2^60 --format none --json --memory 64 --engine hashlife').stdout,
    );
    expect(rest).toEqual({ rule: 'B3/S23', complete: true, warnings: [] });
    expect(frames).toMatchObject([{ generation: `${2n ** 60n}`, population: '192153584101141204' }]);
  });

  test('triangles run on HashLife too', () => {
    expect(lifeleap('run triangular-glider -g 3e9 --format list --engine hashlife').stdout).toContain('[2000000001,1]');
  });

  test('prints frames, lists and figures', () => {
    expect(lifeleap('run 3o! --frames 2 --format list').stdout).toBe('[[0,0],[1,0],[2,0]]\n[[1,-1],[1,0],[1,1]]\n');
    expect(lifeleap('run 3o! -g 1 --format none').stdout).toBe(
      'Generation 1 of B3/S23: population 3, 1 × 3 from (1, -1)\n',
    );
  });

  test('tells the live cells from the marks', () => {
    expect(lifeleap('run 3A! --rule LifeHistory -g 1 --format none').stdout).toContain('population 5 (3 alive), 3 × 3');
  });

  test('keeps warnings out of the result', () => {
    expect(lifeleap('run bo$2bo$3o -g 4')).toEqual({
      status: 0,
      stdout: MOVED,
      stderr: expect.stringMatching(/^warning: .*closing/),
    });
  });

  test('--output takes the format from the name', () => {
    expect(lifeleap('run glider.rle -g 4 --output far.mc.gz')).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(`${gunzipSync(readFileSync(inFolder('far.mc.gz')))}`).toMatch(/^\[M2\].*#G 4\n/s);
  });

  test('writes CSV and matrices', () => {
    expect(lifeleap('run glider.rle --output g.csv').status).toBe(0);
    expect(textOf('g.csv')).toBe('0,1,0\n0,0,1\n1,1,1\n');
    expect(lifeleap('run g.csv --format matrix').stdout).toBe('[[0,1,0],[0,0,1],[1,1,1]]\n');
  });

  test('draws a small result in a terminal', () => {
    expect(lifeleap('run glider.rle', { terminal: true }).stdout).toContain(
      '· ██·\n· · ██\n██████\nGeneration 0 of B3/S23: population 5',
    );
    expect(lifeleap('run 50o$o!', { terminal: true }).stdout).toContain(`█${'▀'.repeat(49)}\n`);
    expect(lifeleap('run 1 --width 500', { terminal: true }).stdout).toContain('too many to show');
  });

  test('shows progress on a long run in a terminal', async () => {
    const child = start(['run', 'gosper-glider-gun', '-g', '1e12', '--engine', 'tiles'], ['--import', AS_TERMINAL]);
    const line = await waitFor(child.stderr, /░ 0% +generation [\d,]+ of [\d,]+,/).finally(() => child.kill());
    expect(line).toContain('of 1,000,000,000,000');
  });

  test('fills a pipe to the end, and is quiet when the pipe closes', async () => {
    expect(lifeleap('run 1 --width 2000 --height 2000 --format cells').stdout).toHaveLength(2001 * 2000);
    const child = start('run 1 --width 2000 --height 2000'.split(' '));
    let errors = '';
    child.stderr.on('data', (chunk) => {
      errors += chunk;
    });
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], errors]).toEqual([0, '']);
  });
});

test('analyze tells what a pattern becomes', () => {
  expect(lifeleap('analyze r-pentomino').stdout).toMatch(
    /^Settles at generation 1103 with 116 cells.*\n +8 {2}block \(xs4_33\)\n/,
  );
  expect(JSON.parse(lifeleap('analyze glider.rle --json').stdout)).toMatchObject({
    kind: 'spaceship',
    apgcode: 'xq4_153',
  });
});

test('render draws in the format of its output', () => {
  expect(lifeleap('render glider --output picture.png').status).toBe(0);
  expect(textOf('picture.png').slice(1, 4)).toBe('PNG');
  expect(lifeleap('render glider').stdout).toMatch(/^GIF89a/);
  expect(lifeleap('render glider --format svg --theme dark').stdout).toContain('<svg');
  expect(lifeleap('render glider', { terminal: true })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--output'),
  });
});

describe('convert', () => {
  test.each([
    ['out.mc', '[M2]'],
    ['out.CELLS', '!Name: Glider'],
    ['out.lif', '#Life 1.05'],
    ['out_106.lif', '#Life 1.06'],
    ['out.txt --format life106', '#Life 1.06'],
  ])('to %s and back keeps cells and credits', (target, opening) => {
    const [name] = target.split(' ');
    expect(lifeleap(`convert glider.rle ${target}`)).toEqual({ status: 0, stdout: '', stderr: '' });
    expect(textOf(name).startsWith(opening)).toBe(true);
    expect(lifeleap(`convert ${name} -`).stdout).toBe(GLIDER);
  });

  test.each([
    ['out.csv', '0,1,0\n0,0,1\n1,1,1\n'],
    ['out.json', '[[0,1,0],[0,0,1],[1,1,1]]\n'],
  ])('to %s and back keeps the cells', (name, text) => {
    expect(lifeleap(`convert glider.rle ${name}`).stderr).toContain('cannot hold the name');
    expect(textOf(name)).toBe(text);
    expect(lifeleap(`convert ${name} -`).stdout).toBe('x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n');
  });

  test('writes an apgcode, and says what a format loses', () => {
    expect(lifeleap('convert glider.rle - --format apgcode')).toMatchObject({
      stdout: 'xq4_153\n',
      stderr: expect.stringContaining('position'),
    });
    expect(lifeleap('convert glider.rle - --format cells --rule HighLife').stderr).toContain('B36/S23');
  });

  test.each(['bad.rle kept.rle', 'acorn kept.rle --format apgcode', 'ABC! kept.rle --rule 345/2/4 --format cells'])(
    '%s fails and leaves the file',
    (line) => {
      writeFileSync(inFolder('kept.rle'), GLIDER);
      expect(lifeleap(`convert ${line}`).status).toBe(2);
      expect(textOf('kept.rle')).toBe(GLIDER);
      expect(readdirSync(folder.path).filter((name) => name.startsWith('kept'))).toEqual(['kept.rle']);
    },
  );
});

test.each([
  ['run bad.rle', 'bad.rle: At line 2, column 6'],
  ['run glidr.rle', 'There is no file "glidr.rle"'],
  ['run patterns/gun', 'There is no file'],
  ['run glidr', 'There is no file of that name'],
  ['run ../', 'is a folder'],
  ['run -', 'no pattern'],
  ['run glider --generations -1', '--generations'],
  ['run glider --rule B39/S23', 'B39/S23'],
  ['run glider --memory lots', 'megabytes'],
  ['run glider --engine warp', 'hashlife'],
  ['run glider --generation 4', '--generations'],
  ['run glider --output nowhere/out.rle', 'no folder "nowhere"'],
  ['render glider --output out.bmp', 'gif, png, svg or html'],
  ['run glider --output g.png', 'lifeleap render'],
  ['run glider --format rle --output g.GIF', 'lifeleap render'],
  ['convert glider g.svg', 'lifeleap render'],
  ['convert glider out.doc', '--format'],
  ['batch none.jsonl', 'no file'],
  ['batch --threads 0', 'from 1'],
  ['analyze glider --timeout soon', '--timeout'],
  ['run glider --timeout 0', '--timeout'],
  ['run glider --rules nowhere', 'no folder "nowhere"'],
  ['run bosco -g 1 --engine hashlife', 'no effect'],
  ['analyze glider --engine dense', 'no effect'],
  ['analyze glider -o g.csv', 'the result is an analysis'],
  ['search -o g.csv', 'a haul in JSON'],
  ['batch -o g.rle', 'lines of JSON'],
  ['run glider -o glider.rle/g.rle', 'no folder'],
  ['series glider --window 1,2', '--window'],
  ['serve --port http', '65535'],
  ['run', 'seed'],
  ['rnu glider', 'run'],
])('%s exits 2 and says why', (line, cause) => {
  const { status, stdout, stderr } = lifeleap(line);
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('serve answers until it is told to stop', async () => {
  const child = start(['serve', '--port', '0', '--host', '127.0.0.1', '--data', 'data']);
  const closed = once(child, 'close');
  try {
    const url = (await waitFor(child.stdout, /http:\S+\n/)).trim();
    const body = await (await fetch(`${url}/api/v1/run?seed=bo$2bo$3o!&generations=4`)).json();
    expect(body).toEqual(JSON.parse(lifeleap('run glider.rle -g 4 --json').stdout));
    expect(existsSync(inFolder('data'))).toBe(true);
    expect(lifeleap(`serve --host 127.0.0.1 --port ${new URL(url).port}`)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*\n$/),
    });
  } finally {
    child.kill('SIGTERM');
  }
  expect((await closed)[0]).toBe(0);
});

describe('rule files', () => {
  const fall = (line) => lifeleap(`run ${line} -g 1 --format list`).stdout.replace(/\s/g, '');
  beforeAll(() => {
    for (const [trail, name] of [
      [2, 'beside'],
      [3, 'rules'],
    ]) {
      mkdirSync(inFolder(name));
      writeFileSync(inFolder(`${name}/Falling.rule`), fallingRule(trail));
    }
    for (const name of ['drop.rle', 'beside/drop.rle']) writeFileSync(inFolder(name), FALLING_DROP);
  });

  test('may be old .table files, which are named by the file', () => {
    mkdirSync(inFolder('old'));
    writeFileSync(inFolder('old/Falling.table'), fallingRule(3).split(/@TABLE\n|@NAMES/)[1]);
    for (const flag of ['--rules old', '--rule-file old/Falling.table']) {
      expect(fall(`drop.rle ${flag}`)).toBe('[[0,0,3],[0,1]]');
    }
  });

  test('are taken from --rule-file, then from beside the seed, then from --rules', () => {
    expect(fall('beside/drop.rle --rule-file rules/Falling.rule')).toBe('[[0,0,3],[0,1]]');
    expect(fall('beside/drop.rle --rules rules')).toBe('[[0,0,2],[0,1]]');
    expect(fall('drop.rle --rules rules')).toBe('[[0,0,3],[0,1]]');
    expect(lifeleap('convert beside/drop.rle -').stdout).toBe(FALLING_DROP + fallingRule());
  });

  test.each(['-o a.rle', '-o b.mc.gz', '-f mc', '-f auto', '--frames 2', '--window 0,0,9,9'])(
    'are in what run writes with %s, as are the credits',
    (flags) => {
      const credits = '#N Drop\n#O Ann\n#C [[ ZOOM 4 ]]\n';
      writeFileSync(inFolder('beside/named.rle'), credits + FALLING_DROP);
      const { stdout } = lifeleap(`run beside/named.rle -g 2 ${flags}`);
      const again = lifeleap(`convert ${/-o (.*)/.exec(flags)?.[1] ?? '-'} -`, { input: stdout }).stdout;
      expect(again).toContain(credits);
      expect(again.slice(again.lastIndexOf('x = '))).toBe(`x = 1, y = 3, rule = Falling\nB$B$A!\n${fallingRule()}`);
    },
  );

  test.each(['c.mc', 'c.lif'])('are in what convert writes to %s', (name) => {
    expect(lifeleap(`convert beside/drop.rle ${name}`).status).toBe(0);
    expect(fall(name)).toBe('[[0,0,2],[0,1]]');
  });

  test("stay out of the API's JSON, and a terminal is drawn their pattern", () => {
    const { frames } = JSON.parse(lifeleap('run beside/drop.rle --json').stdout);
    expect(frames[0].pattern).toBe(FALLING_DROP);
    expect(lifeleap('run beside/drop.rle -g 1', { terminal: true }).stdout).toContain('▒▒\n██\n');
  });

  test('are asked for by name, and never sought outside those folders', () => {
    expect(lifeleap('run drop.rle')).toMatchObject({ status: 2, stderr: expect.stringContaining('--rule-file') });
    expect(lifeleap('run drop.rle --rule rules/Falling').status).toBe(2);
    expect(lifeleap('run drop.rle --rule-file none.rule').stderr).toContain('no rule file "none.rule"');
  });

  test("a plain run compiles no other family's engine, and does not evaluate the analyzer", () => {
    const evaluated = (line) => {
      const coverage = inFolder(`coverage ${line}`);
      spawnSync(process.execPath, [build.cli, ...line.split(' ')], { env: { NODE_V8_COVERAGE: coverage } });
      const { result } = JSON.parse(readFileSync(join(coverage, readdirSync(coverage)[0]), 'utf8'));
      const ran = result.flatMap(({ functions }) => functions).filter(({ ranges }) => ranges[0].count > 0);
      return ran.map(({ functionName }) => functionName).join(' ');
    };
    expect(evaluated('run acorn -g 99')).not.toMatch(/rangeRunner|diagramKernel|analysis/);
    expect(evaluated('analyze bosco')).toMatch(/rangeRunner/);
  });
});

test('analyze lists the parts inside a window, and the gliders of each', () => {
  const seed = 'bo18b2o8b3o$2bo17b2o$3o$5bo$4bo$4b3o!';
  const { stdout } = lifeleap(`analyze ${seed} --parts --synthesis --window 0,0,25,9`, { terminal: true });
  expect(stdout.slice(stdout.indexOf('Parts:')).split('\n')).toEqual([
    'Parts: 2',
    '  At (0, 0), 7 x 6: Settles at generation 7 with 6 cells, period 1.',
    '    It has 2 gliders, which could have come from infinitely far.',
    '         1  beehive (xs6_696)',
    '  At (20, 0), 2 x 2: A still life of 4 cells: block (xs4_33)',
    '',
  ]);
});
