import { readFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { WaitLimit } from '../../functions/store/wait-limit.ts';
import { openDataFolder } from '../../infra/local/data-folder.ts';
import { search } from '../../shared/index.ts';
import { hashSoup } from '../../shared/pattern/hashsoup.ts';
import { eventually, GLIDER, useSite } from './life-page.ts';

// Only to learn where the stack's database is.
vi.mock('../../infra/local/data-folder.ts', { spy: true });

const site = useSite();

/** Stores a haul as the state machine does, and gives its id. */
async function store(haul) {
  Object.assign(process.env, (await vi.mocked(openDataFolder).mock.results[0].value).env);
  const { haulId, saveHaul } = await import('../../functions/store/hauls.ts');
  await saveHaul(haulId(haul), haul, new WaitLimit({ milliseconds: 60_000, bytesAMillisecond: 1 }, { left: 60_000 }));
  return haulId(haul);
}

async function saved(life) {
  const [download] = await Promise.all([life.page.waitForEvent('download'), life.press('Save the haul')]);
  return readFileSync(await download.path(), 'utf8');
}

const find = (life, name) => life.page.locator('.finds .entry', { hasText: name }).first();
const litUp = (life) => life.page.getByRole('region', { name: 'Lit up' }).textContent();
const fileOf = (haul) => `${JSON.stringify(haul)}\n`;

it('searches on three threads with the panel closed, stops, goes on, and saves the haul of the library', async () => {
  const scripts = [];
  let held = Promise.resolve();
  const life = await site.visitWith(null, {
    async prepare({ page }) {
      page.on('request', (request) => scripts.push(request.url()));
      await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 4 }));
      await page.route(/\/search-\w+\.js$/, async (route) => {
        await held;
        await route.continue();
      });
    },
  });
  expect(scripts.filter((url) => url.includes('search'))).toEqual([]);
  await life.press('Search');
  expect(await life.field('Root').inputValue()).toMatch(/^l_\w{12}$/);
  await life.field('Root').fill('page');
  await life.field('Symmetry').selectOption('D2_+1');
  await life.enter('Soups', '1e9');
  await life.text('of 1,000,000,000 soups').waitFor();
  const searchers = () => life.page.workers().filter((worker) => worker.url().includes('search')).length - 1;
  await eventually(searchers).toBe(3);
  await life.press('Stop');
  await life.button('Go on').waitFor();
  await eventually(searchers).toBe(0);
  const before = JSON.parse(await saved(life)).soups;
  await life.press('Go on');
  await life.text(`${before.toLocaleString('en')} of 1,000,000,000`).waitFor({ state: 'detached' });
  await life.press('Stop');
  await life.button('Go on').waitFor();
  const file = await saved(life);
  expect(file).toBe(fileOf(search({ root: 'page', symmetry: 'D2_+1', soups: JSON.parse(file).soups })));

  await life.press('New search');
  // Its threads load only once the panel has closed.
  held = life.page.getByRole('dialog').waitFor({ state: 'detached' });
  await life.enter('Soups', '60');
  await life.press('Close');
  await life.text('The search of 60 soups is done.').waitFor();
  await life.press('Show', 'Search more');
  await life.page.getByText('120 soups', { exact: true }).waitFor();
});

it('says why a search cannot run, and keeps the earlier haul', async () => {
  const life = await site.visitWith(GLIDER);
  const alerts = (words) => life.page.getByRole('alert').filter({ hasText: words }).waitFor();
  await life.press('Search');
  await life.enter('Soups', '5');
  await life.button('Search more').waitFor();
  const file = await saved(life);
  await life.press('New search');
  await life.enter('Soups', 'many');
  await alerts('is not a whole number');
  await life.field('Soups').fill('5');
  await life.enter('Root', 'a b');
  await alerts('The root must be');
  await life.press('Draw a root');
  await life.enter('Rule', 'B3/S23:T40,40');
  await alerts('endless plane');
  await life.enter('Rule', 'B4/S345L');
  await alerts('has no census');
  await life.enter('Rule', 'B2/S');
  await life.text('The rule is the board’s: B2/S').waitFor();
  await life.press('Start');
  await alerts('Soups explode in B2/S');
  await life.hasNoAccessibilityFaults('a refusal');
  await life.press('Back to the haul');
  expect(await saved(life)).toBe(file);
});

it('searches an explosive Generations rule on request, and offers a hexagonal rule its own symmetries', async () => {
  const haul = search({ root: 'wars', soups: 6, rule: '345/2/4', explosive: true });
  const life = await site.visitWith(GLIDER);
  await life.press('Search');
  await life.field('Symmetry').selectOption('D8_1');
  await life.enter('Rule', 'B2/S34H');
  await life.field('Symmetry').selectOption('D12');
  await life.enter('Rule', '345/2/4');
  await life.text('The rule is the board’s: 345/2/4').waitFor();
  await life.field('Explosive').check();
  await life.field('Root').fill('wars');
  await life.enter('Soups', '6');
  await life.button('Search more').waitFor();
  expect(JSON.parse(await saved(life))).toEqual(haul);
  await life.page.getByRole('radio', { name: `Unsettled ${haul.unsettled.length}` }).waitFor();
  const { apgcode } = haul.census.find((entry) => entry.apgcode.startsWith('xq1_'));
  await find(life, apgcode).first().click();
  await eventually(() => litUp(life)).toContain(apgcode);
});

it('opens the soup of a find by keyboard, in its rule, and keeps the drawing', async () => {
  const haul = search({ root: 'keys', soups: 30, rule: 'B36/S23', symmetry: 'C2_1' });
  const life = await site.visitWith(null, { colorScheme: 'dark' });
  await life.enter('Rule', 'B36/S23');
  await life.clickCells([0, 0], [1, 0], [2, 0]);
  await life.keys('q');
  await life.field('Root').fill('keys');
  await life.field('Symmetry').selectOption('C2_1');
  await life.enter('Soups', '30');
  await eventually(() => life.page.locator(':focus').textContent()).toBe('Search more');
  await life.enter('Rule', 'B3/S23');
  await life.button('Search more').focus();
  await life.keys('Tab', 'Tab', 'Tab', 'ArrowRight');
  await find(life, 'Settles at').waitFor();
  await life.hasNoAccessibilityFaults('a haul');
  await life.keys('Tab', 'Enter');
  await eventually(life.generation).toBe(BigInt(haul.longest[0].settledAt));
  expect(await life.field('Rule').inputValue()).toBe('B36/S23');
  await life.press('Back to it');
  await life.shows(0, 3);
});

it('shows a stored haul, points at its objects, and says when there is none', async () => {
  const found = search({ root: 'lifeleap', from: 1340, soups: 10 });
  const oversized = [...Array(20_000).keys()].map((size) => ({ apgcode: `ov_s${size}`, count: 2, samples: [1340] }));
  const haul = { ...found, census: [...found.census, ...oversized], growing: [78361] };
  const path = `/?haul=${await store(haul)}`;
  const life = await site.visit({ path });
  await find(life, 'xs14_65p68ozx11').click();
  await life.shows(3631, 476);
  expect(await litUp(life)).toBe('1 × xs14_65p68ozx11');
  expect(await life.page.locator('.finds .entry').count()).toBe(25);
  await life.hasNoAccessibilityFaults('a stored haul');
  await life.press('Next page');
  await life.text('2 of 801').waitFor();
  await find(life, 'Too large to picture').click();
  await life.text('could not place ov_s').waitFor();
  await life.page.getByRole('radio', { name: 'Growing 1' }).check();
  await find(life, 'lifeleap78361').click();
  await eventually(life.generation).toBe(10_000n);
  expect(await life.field('Title').inputValue()).toBe('C1/lifeleap78361');
  expect(life.page.url()).toBe(site.url() + path);
  await life.press('Search more');
  await eventually(() => life.page.url()).toBe(`${site.url()}/`);

  life.expectsFailedRequests = true;
  await life.page.goto(`${site.url()}/?haul=nothing`);
  await life.text('No haul has this address').waitFor();
  await life.button('Start').waitFor();
});

it('opens a soup by its name, from the address or a paste', async () => {
  const life = await site.visit({ path: '/?seed=hashsoup/C1/lifeleap17' });
  await life.shows(0, hashSoup('C1', 'lifeleap17').population);
  for (const symmetry of ['D2_+1', 'D2_%2B1']) {
    await life.page.goto(`${site.url()}/?seed=hashsoup/${symmetry}/lifeleap17`);
    await life.shows(0, hashSoup('D2_+1', 'lifeleap17').population);
  }
  await life.paste('hashsoup/D2_+1/other');
  await life.shows(0, hashSoup('D2_+1', 'other').population);
  await life.paste('https://catagolue.hatsya.com/hashsoup/D4_+2/k_abc17/b36s23');
  await life.shows(0, hashSoup('D4_+2', 'k_abc17').population);
  expect(await life.field('Rule').inputValue()).toBe('B36/S23');
});
