// The details of <life-player>, in Chromium. The page and the script come from two servers.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { evolve } from '../../shared/engine/create-universe.ts';
import { readSeed } from '../../shared/requests/seed.ts';
import { liveCells } from '../../shared/rules/live-cells.ts';
import { PALETTES } from '../../web/canvas/palette.ts';
import { launchBrowser } from '../support/browser.ts';
import { testBuild } from '../support/build.ts';
import { HELPERS } from './element-page.ts';
import { eventually } from './life-page.ts';

const MANUAL = readFileSync(new URL('../../docs/player.md', import.meta.url), 'utf8');
const blocksOf = (language: string) => MANUAL.match(new RegExp(`(?<=\`\`\`${language}\n).*?(?=\n\`\`\`)`, 'gs')) ?? [];
const [POLICY] = blocksOf('text');
const SHIP = 'x = 5, y = 4\nbo2bo$o$o3bo$4o!';
const SCRIPT = '<script src="life-player.js"></script>';

const files = new Map<string, string | Buffer>([
  ['/ship.rle', SHIP],
  ['/ship.rle.gz', gzipSync(SHIP)],
  ['/cut.rle.gz', gzipSync(SHIP).subarray(0, 20)],
  ['/rules/Still.rule', '@RULE Still\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n'],
]);
let policy: string | undefined;
let browser: Browser;
let servers: Server[];
let origins: string[];

beforeAll(async () => {
  files.set('/life-player.js', readFileSync((await testBuild()).player));
  servers = [0, 1].map(() =>
    createServer(({ url = '' }, response) => {
      const type = url === '/' ? 'text/html' : url.endsWith('.js') ? 'text/javascript' : 'text/plain';
      response.writeHead(files.has(url) ? 200 : 404, {
        'content-type': type,
        ...(policy && { 'content-security-policy': policy }),
      });
      response.end(files.get(url));
    }).listen(0, '127.0.0.1'),
  );
  await Promise.all(servers.map((server) => once(server, 'listening')));
  origins = servers.map((server) => `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  for (const server of servers ?? []) server.close();
});

async function visit(
  body: string,
  { head = SCRIPT, csp = undefined, ...options }: BrowserContextOptions & { head?: string; csp?: string } = {},
) {
  policy = csp;
  files.set('/', `<!doctype html><html lang="en"><meta charset="utf-8"><title>A blog</title>${head}<body>${body}`);
  const context = await browser.newContext({ viewport: { width: 900, height: 700 }, ...options });
  onTestFinished(() => context.close());
  const page = await context.newPage();
  const [requests, logged]: string[][] = [[], []];
  page.on(
    'request',
    (request) => /^http.*(?<!favicon.ico)$/.test(request.url()) && requests.push(new URL(request.url()).pathname),
  );
  page.on('console', (message) => logged.push(message.text()));
  await page.addInitScript(HELPERS);
  await page.goto(origins[0]);
  const run = (code: string) => page.evaluate(code);
  const gives = (code: string, value: unknown) => eventually(() => run(code)).toEqual(value);
  const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();
  return { page, requests, logged, run, gives, press };
}

describe('the manual', () => {
  it.each(blocksOf('html'))('has an example that works: %j', async (example) => {
    const { run, gives, logged } = await visit(example, { head: example.includes(SCRIPT) ? '' : SCRIPT });
    expect(await run('allReady()')).toBeGreaterThan(0);
    await gives('players().every(({ population, warnings }) => population > 0n && warnings.length === 0)', true);
    if (/autoplay|AUTOSTART/.test(example)) await gives('players().at(-1).generation > 1n', true);
    for (const [, printed] of example.matchAll(/console.log.* \/\/ (.+)/g))
      await eventually(() => logged).toContain(printed);
    expect(await run('faults')).toEqual([]);
  });

  it('gives a strict policy under which it plays, with no request but for src', async () => {
    expect(POLICY).not.toMatch(/'unsafe-/);
    const body = '<life-player src="ship.rle" autoplay></life-player><div class="codebox"><code>3o!</code></div>';
    const { page, run, gives, requests } = await visit(body, { csp: POLICY });
    await gives('player().generation > 2n', true);
    await page.getByRole('link', { name: 'Show in Viewer' }).click();
    await gives('state(1)', '0 3 paused');
    expect(await run('[player().offsetWidth, faults]')).toEqual([600, []]);
    expect(requests).toEqual(['/', '/life-player.js', '/ship.rle']);
  });

  it.each(["'wasm-unsafe-eval'", 'blob:'])(
    'is right that a policy needs %s, and the player says so',
    async (source) => {
      const { run } = await visit('<life-player seed="glider"></life-player>', { csp: POLICY.replace(source, '') });
      expect(await run('player().ready.catch(({ message }) => message)')).toContain(source);
    },
  );
});

describe('loading', () => {
  const TEXT = '<life-player>\n    <pre>\n      .O.\n      ..O\n      OOO\n    </pre>\n  </life-player>';

  it.each([
    ['in the head, twice', () => SCRIPT + SCRIPT],
    ['deferred', () => SCRIPT.replace('src', 'defer src')],
    ['as a module', () => SCRIPT.replace('src', 'type="module" src')],
    ['from another origin', () => `<script src="${origins[1]}/life-player.js"></script>`],
  ])('works with the script %s', async (_, head) => {
    const { run } = await visit(TEXT, { head: head() });
    expect(await run('player().ready.then(() => [state(), player().warnings, faults])')).toEqual([
      '0 5 paused',
      [],
      [],
    ]);
  });

  it('leaves its text readable until the script comes, and keeps what was set before', async () => {
    const { page, run } = await visit(`${TEXT}<life-player></life-player>`, { head: '' });
    expect(await page.getByText('OOO').isVisible()).toBe(true);
    await run(`player(1).seed = 'block'`);
    await page.addScriptTag({ url: 'life-player.js' });
    expect(await run('allReady().then(() => [state(0), state(1)])')).toEqual(['0 5 paused', '0 4 paused']);
    expect(await page.getByText('OOO').isVisible()).toBe(false);
  });

  it('unpacks a gzipped file, and has the reader’s warnings', async () => {
    const { page, run } = await visit(
      '<life-player src="ship.rle.gz"></life-player><life-player>#C [[ KILLGLIDERS ]]\n3o!</life-player>',
    );
    expect(await run('allReady().then(() => [state(), player(1).warnings.join()])')).toEqual([
      '0 9 paused',
      expect.stringContaining('KILLGLIDERS'),
    ]);
    await page.locator('summary').click();
    await page.locator('details').getByText('KILLGLIDERS').waitFor();
  });

  it.each([
    ['src="lost.rle"', 'the server answered 404'],
    ['src="cut.rle.gz"', 'damaged or cut short'],
    ['seed="<b>3o</b>" rule="B9"', 'B9'],
    ['seed="glider" fps="fast"', 'fps: It must be a number'],
    ['seed="glider" window="1,2"', 'window: It must be four'],
    ['seed="glider" generations="-1"', 'generations: Life cannot run backwards'],
    ['', 'Give the player a seed'],
  ])('says what is wrong with %j', async (attributes, words) => {
    const { page, run } = await visit(`<life-player ${attributes}></life-player>`);
    await page.getByRole('alert').getByText(words).waitFor();
    expect(await run('[errors, faults]')).toEqual([[expect.stringContaining(words)], []]);
    expect(await run('player().ready.catch(({ message }) => message)')).toContain(words);
  });
});

describe('as a video does', () => {
  it('fits its column, its attributes and the page’s CSS', async () => {
    const { run, gives } = await visit(`<div style="width: 210px"><life-player seed="pulsar"></life-player></div>
      <life-player seed="block" width="300" height="120"></life-player>
      <life-player style="width: 400px; height: 90px">#C [[ WIDTH 800 HEIGHT 800 ]]\n3o!</life-player>
      <life-player hidden seed="block"></life-player>`);
    await run('allReady()');
    expect(await run('players().map((it) => [it.offsetWidth, it.offsetHeight])')).toEqual([
      [210, 140],
      [300, 120],
      [400, 90],
      [0, 0],
    ]);
    await run('player(3).hidden = false');
    await eventually(() => run('colours(3)')).toContain(PALETTES.light.cell);
    await gives(`part('.controls').scrollWidth`, 210);
  });

  it('goes on when it is moved or restyled, and opens anew for other text', async () => {
    const { run, gives } = await visit('<life-player><pre>3o!</pre></life-player><div></div>');
    await run('player().goTo(101)');
    await run(`document.querySelector('div').append(player()), player().setAttribute('theme', 'dark')`);
    await gives('paper()', PALETTES.dark.board);
    await run(`player().setAttribute('step', '1000'), player().setAttribute('controls', 'none')`);
    await gives(`[state(), part('button')]`, ['101 3 paused', null]);
    const next = `new Promise((resolve) => player().addEventListener('frame', () => resolve(player().generation)))`;
    expect(await run(`player().play(), ${next}`)).toBe(1101n);
    expect(await run(`player().firstChild.textContent = '2o$2o!', player().ready.then(() => state())`)).toBe(
      '0 4 paused',
    );
    expect(await run('player().goTo(-5).catch(({ message }) => message)')).toContain('begins at generation 0');
    expect(await run('Promise.all([player().goTo(5), player().goTo(7)])')).toEqual([false, true]);
  });

  it('frees its worker when it is removed, and starts again when it is put back', async () => {
    const { page, run, gives } = await visit('<life-player seed="acorn" autoplay></life-player>');
    await gives('player().generation > 0n', true);
    await run('window.gone = player(), gone.remove()');
    await eventually(() => page.workers()).toEqual([]);
    expect(await run(`gone.pause(), document.body.append(gone), gone.ready.then(() => [state(), faults])`)).toEqual([
      '0 7 paused',
      [],
    ]);
  });

  it('lets its attributes outrank the script', async () => {
    const script = '#C [[ AUTOSTART STARTFROM 8 GPS 1 STEP 2 THEME Fire X 500 ZOOM 20 ]]\n3o!';
    const { run, gives, press } = await visit(
      `<life-player autoplay="false" generations="3" step="10" theme="light" window="-9,-9,20,20">${script}</life-player>`,
    );
    await gives('[state(), paper()]', ['3 3 paused', PALETTES.light.board]);
    await eventually(() => run('colours()')).toContain(PALETTES.light.cell);
    await press('Play');
    await gives('player().generation > 3n && player().generation % 10n', 3n);
    await press('Reset');
    await gives('state()', '3 3 paused');
  });

  it('follows a ship that leaves, unless it is told not to', async () => {
    const tag = (more: string) =>
      `<life-player seed="glider" width="300" autoplay fps="60" step="8" ${more}></life-player>`;
    const { run, gives } = await visit(tag('') + tag('follow="false"'));
    await gives('players().every(({ generation }) => generation > 400n)', true);
    await run('players().forEach((it) => it.pause())');
    await gives(`[0, 1].map((at) => colours(at).includes('${PALETTES.light.cell}'))`, [true, false]);
  });

  it('offers the way back to a ship that has left a script’s view', async () => {
    const { page, run, press } = await visit('<life-player>#C [[ AUTOSTART STEP 16 ]]\nbo$2bo$3o!</life-player>');
    await press('Show the pattern');
    await eventually(() => run('colours()')).toContain(PALETTES.light.cell);
    await eventually(() => page.getByText('Show the pattern').count()).toBe(0);
  });

  it('keeps its styles and the page’s apart', async () => {
    const styles =
      '<style>* { font-size: 40px; letter-spacing: 9px; --text: red; --control: 99px } button, canvas { display: none }</style>';
    const { page, run } = await visit(`${styles}<life-player seed="block"></life-player><p class="card bar">Text</p>`);
    await page.getByLabel('Generation').waitFor();
    const { height } = await page.getByRole('button', { name: 'Play' }).boundingBox();
    const looks = await run(
      `[getComputedStyle(part('output')).letterSpacing, getComputedStyle(document.querySelector('p')).display]`,
    );
    expect([height, looks]).toEqual([32, ['normal', 'block']]);
  });

  it('leaves the wheel and other keys to the page, and fills the screen', async () => {
    const { page, run, gives, press } = await visit(
      '<life-player seed="glider"></life-player><a href="#">After</a><div style="height: 3000px"></div>',
    );
    await press('Full screen');
    await gives(`document.fullscreenElement === player() && part('canvas').width >= innerWidth`, true);
    await press('Leave full screen');
    await gives('document.fullscreenElement', null);
    await page.keyboard.press('Tab');
    expect(await run('document.activeElement.textContent')).toBe('After');
    await page.mouse.move(200, 200);
    await page.mouse.wheel(0, 60);
    await gives('scrollY', 60);
    await page.mouse.click(200, 200);
    await page.keyboard.press('End');
    await gives('scrollY > 2000', true);
  });

  it.each(['light', 'dark'] as const)('serves screen readers and reduced motion, in a %s page', async (colorScheme) => {
    const tags = ['seed="glider" autoplay', 'seed="glidr"', 'seed="#C [[ KILLGLIDERS POI POI ]]\n3o!"'].map(
      (it) => `<life-player width="280" ${it}></life-player>`,
    );
    const head = `<meta name="color-scheme" content="light dark">${SCRIPT}`;
    const { page, run, gives } = await visit(`<main><h1>Life</h1>${tags.join('')}</main>`, {
      head,
      colorScheme,
      reducedMotion: 'reduce',
    });
    await gives('[state(), paper()]', ['0 5 paused', PALETTES[colorScheme].board]);
    await page.locator('summary').waitFor();
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`)).toEqual([]);
    await page.getByRole('application', { name: 'Board: Glider' }).press('.');
    await page.getByText('Paused at generation 1. Population 5.').waitFor({ state: 'attached' });
    await run(`document.documentElement.style.colorScheme = '${colorScheme === 'dark' ? 'light' : 'dark'}'`);
    await gives('paper()', PALETTES[colorScheme === 'dark' ? 'light' : 'dark'].board);
  });
});

describe('many on a page', () => {
  it('share a worker, and only those in sight play', async () => {
    const { page, run, gives } = await visit(
      '<p><life-player seed="pulsar" autoplay fps="60"></life-player>'.repeat(50),
    );
    await run('allReady()');
    await gives('player().generation > 10n', true);
    expect([page.workers().length, await run('[state(2), state(49)]')]).toEqual([1, ['0 48 playing', '0 48 playing']]);
    await run('player(49).scrollIntoView()');
    await gives('player(49).generation > 5n', true);
    const left = await run('state(0)');
    await gives('player(49).generation > 20n', true);
    expect(await run('state(0)')).toBe(left);
  });

  it('play on beside runs that never end, and a large soup', async () => {
    const endless = '<life-player width="200" seed="r-pentomino" rule="B2/S" generations="2^40"></life-player>';
    const large = '<life-player width="200" seed="7" rule="B3/S23:T2000,2000" generations="2"></life-player>';
    const { page, run, gives } = await visit(
      `<life-player width="200" seed="glider" autoplay fps="60"></life-player>${large}${endless.repeat(3)}`,
    );
    await eventually(() => page.getByRole('progressbar').count()).toBeGreaterThanOrEqual(3);
    await gives(`player().generation > ${await run('player().generation')}n + 30n`, true);
    expect(await run('player(1).ready.then(() => player(1).generation)')).toBe(2n);
    expect([page.workers().length, await run('errors')]).toEqual([2, []]);
  });
});

describe('LifeViewer’s markup', () => {
  it('works without a meta tag, as a forum writes it', async () => {
    const code = '<code>x = 3,&nbsp;y = 3<br>\nbo$2bo$<span class="posthilit">3o</span>!</code>';
    const box = (inner: string) => `<div class="codebox"><p>Code: <a href="#">Select all</a></p>${inner}</div>`;
    const { page, run, gives, press } = await visit(
      `<div class="rle">${code}<canvas width="480" height="240"></canvas></div>${box(code)}${box('<code>print("No!")</code>')}`,
    );
    await gives('[players().length, state(), player().offsetWidth, player().offsetHeight]', [
      1,
      '0 5 paused',
      600,
      240,
    ]);
    await page.getByRole('link', { name: 'Show in Viewer' }).click();
    await gives('state(1)', '0 5 paused');
    await press('Close');
    await gives('players().length', 1);
    expect(await run('document.activeElement.textContent')).toBe('Show in Viewer');
  });

  it('takes the options of the meta tag, and reads its text again', async () => {
    const { page, run, gives } =
      await visit(`<meta name="LifeViewer" content="viewer textarea 40 hide limit /rules/ .rule">
      <div class="viewer"><textarea rows="9" style="width: 320px; box-sizing: border-box">x = 1, y = 1, rule = Still\no!</textarea>
      <button onclick="updateMe(this)">View</button><canvas width="600" height="300"></canvas></div>`);
    await gives('[state(), player().offsetWidth, document.querySelector("textarea").offsetHeight]', [
      '0 1 paused',
      320,
      40,
    ]);
    expect(await run('player().goTo(5).then(() => state())')).toBe('5 1 paused');
    await page.getByRole('textbox').fill('3o!');
    await page.getByRole('button', { name: 'View' }).click();
    await gives('state()', '0 3 paused');
  });
});

// The build shortens the names in the script and drops what it takes to be unused, so each family is run through it.
describe('every family of rules', () => {
  const RULES = [
    ...['B2n3/S23-q', 'B2o/S2m34H', 'B13/S01HT', '345/2/4', 'B03/S23', 'LifeHistory', 'WireWorld', 'R2,C0,S6-9,B7-8'],
    ...['B456/S345L', '12/2/4LE:T18,16', 'R1,C2,S3-6,B4-6,NL', 'Critters', 'BBM:P18,18', 'Jelly', 'Wild Seas'],
  ];

  it('runs as in the library, and is drawn', async () => {
    const tags = RULES.map(
      (rule) => `<life-player seed="7" rule="${rule}" generations="9" height="120"></life-player>`,
    );
    const { run } = await visit(tags.join(''), { viewport: { width: 400, height: 2400 } });
    await run('allReady()');
    const expected = RULES.map((rule) => `9 ${liveCells(evolve(readSeed({ seed: 7, rule }).world, 9n))} paused`);
    expect(await run('players().map((_, at) => state(at))')).toEqual(expected);
    await eventually(() => run('colours(8).length')).toBeGreaterThan(1);
  });

  it('goes back past the start if it is reversible', async () => {
    const { run } = await visit('<life-player seed="single-rotation-ship"></life-player>');
    await run('player().goTo(-28)');
    expect(await run('state()')).toBe('-28 4 paused');
  });
});
