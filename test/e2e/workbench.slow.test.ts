import { expect, it } from 'vitest';
import { PALETTES } from '../../web/canvas/palette.ts';
import { eventually, useSite } from './life-page.ts';

const site = useSite();
const { mark, cell } = PALETTES.light;

const hasMarks = (life) =>
  life.page.evaluate((colour) => {
    const canvas = document.querySelector('canvas');
    const pixels = new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.includes(Number.parseInt(`ff${colour.match(/\w\w/g).reverse().join('')}`, 16));
  }, mark);

it('plots what was measured of a breeder, and does not call it proved', async () => {
  const life = await site.visitWith('gospers-breeder');
  await life.press('Analyze');
  await life.text(/power 2\.0, as a breeder's does\. That was measured, not proved/).waitFor();
  const plot = life.page.getByRole('img', { name: 'Population over time' });
  expect(await plot.locator('circle').count()).toBeGreaterThan(60);
  await life.hasNoAccessibilityFaults('the plot of a trend');
});

it('opens a seed from the address, which stays until an edit', async () => {
  const query = '?seed=bo$2bo$3o!&rule=B36/S23&generations=2^40&fbclid=1';
  const life = await site.visit({ path: `/${query}` });
  await life.shows(2n ** 40n, 5);
  await life.press('Step');
  await life.shows(2n ** 40n + 1n, 5);
  expect(life.page.url()).toContain('seed=');
  await life.press('Random fill');
  await eventually(() => life.page.url()).toBe(`${site.url()}/`);

  await life.page.goto(`${site.url()}/embed${query}`);
  await life.reaches(2n ** 40n + 1n);
  expect(await life.page.getByRole('link').getAttribute('href')).toMatch(/^\/\?seed=bo/);
  await life.page.goto(`${site.url()}/?seed=glidr`);
  await life.text('Did you mean glider').waitFor();
});

it('shares credits, pastes as XOR and advances a selection', async () => {
  const life = await site.visitWith('#N Bar\n#O A. Finder\n#C Three cells.\n3o!');
  await life.page.goto(await life.share());
  await life.shows(0, 3);
  expect(`${(await life.download('RLE')).bytes}`).toContain('#N Bar\n#O A. Finder\n#C Three cells.\n');
  await life.keys('ControlOrMeta+a', 'ControlOrMeta+c');
  await life.text('Copied the selection').waitFor();
  await life.press('Advance the selection');
  await life.text('Advanced the selection').waitFor({ state: 'attached' });
  await life.keys('ControlOrMeta+v');
  await life.press('Paste as XOR');
  await life.clickCells([1, 0]);
  await life.shows(0, 4);
});

it('shows the infobox, the rotor, what a gun emits, and where objects lie', async () => {
  const life = await site.visitWith('beacon');
  await life.press('Analyze');
  await life.field('Colour rotor and stator').check();
  expect(await life.page.locator('.figures').innerText()).toMatch(/6 to 8.*Rotor\s+2\s+Stator\s+6/s);
  await eventually(() => life.colourOfCell(0, 0)).toBe(cell);
  await eventually(async () => {
    await life.press('Step');
    return life.colourOfCell(1, 1);
  }).toBe(mark);

  await life.open('gosper-glider-gun');
  await life.press('Analyze');
  expect(await life.page.getByRole('list', { name: 'Emits in 30 generations' }).textContent()).toBe('1 × glider');
  expect(await hasMarks(life)).toBe(false);

  await life.open('r-pentomino');
  await life.press('Analyze', '4 × blinker');
  await life.shows(1103, 116);
  await life.press('Done');
  await eventually(() => hasMarks(life)).toBe(false);
  await life.button('8 × block').hover();
  await eventually(() => hasMarks(life)).toBe(true);
  await life.hasNoAccessibilityFaults('the census');
  await life.press('Close');
  await eventually(() => hasMarks(life)).toBe(false);
});
