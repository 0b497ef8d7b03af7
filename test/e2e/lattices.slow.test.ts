import { describe, expect, it } from 'vitest';
import { eventually, useSite } from './life-page.ts';

const ALIVE = '#17313b';

const site = useSite();

describe('triangles', () => {
  it.each(['B45/S34L', 'R1,C2,S3-6,B4-6,NL:T10,12'])('are drawn where a click puts them, under %s', async (rule) => {
    const life = await site.visitWith(null);
    await life.enter('Rule', rule);
    await eventually(() => life.field('Rule').inputValue()).toContain('L');
    const middle = await life.spot([0, 0]);
    const cellUnder = async ({ x, y }) => {
      await life.page.mouse.move(x, y);
      return `${await life.position()}`;
    };
    const spots = Array.from({ length: 49 }, (_, at) => ({
      x: middle.x + 7 * ((at % 7) - 3),
      y: middle.y + 7 * (Math.floor(at / 7) - 3),
    }));
    const cells = [];
    for (const spot of spots) cells.push(await cellUnder(spot));
    await life.page.mouse.click(middle.x, middle.y);
    await life.shows(0, 1);
    await life.page.mouse.move(middle.x + 90, middle.y);

    const colours = await Promise.all(spots.map((spot) => life.colourAt(spot)));
    const painted = cells.filter((_, at) => colours[at] === ALIVE);
    expect(new Set(painted)).toEqual(new Set([cells[24]]));
    expect(painted.length).toBeGreaterThan(cells.filter((cell) => cell === cells[24]).length / 2);
  });
});

it('a reversible rule plays backwards past its start, and a link opens there', async () => {
  const life = await site.visitWith('single-rotation-ship');
  const start = await life.cells();
  await life.press('Play backwards');
  await eventually(life.generation).toBeLessThan(-10n);
  const reached = await life.pause();
  await life.hasNoAccessibilityFaults('the dock with its backwards button');

  const other = await site.visit({ path: new URL(await life.share()).pathname, reducedMotion: 'reduce' });
  await other.shows(reached, 4);
  await other.enter('Go to generation', '0');
  await other.shows(0, 4);
  expect(await other.cells()).toEqual(start);
});

it('the button for that fits on a small phone', async () => {
  const life = await site.visitWith('single-rotation-ship', { viewport: { width: 320, height: 640 }, hasTouch: true });
  await life.button('Play backwards').waitFor();
  const boxes = await Promise.all([life.button('Go').boundingBox(), life.field('Speed').boundingBox()]);
  expect(Math.max(...boxes.map(({ x, width }) => x + width))).toBeLessThanOrEqual(320);
});

it('any other rule plays backwards as far as its start', async () => {
  const life = await site.visitWith('r-pentomino');
  await life.enter('Go to generation', '6');
  await life.shows(6, 12);
  await life.keys('<');
  await life.shows(0, 5);
  await life.button('Play').waitFor();
});
