import { expect, it } from 'vitest';
import { eventually, useSite } from './life-page.ts';

const site = useSite();

/** Two gliders that meet, and far to their right two blocks and a blinker. */
const SCENE = '2bo37b2o8b2o8b3o$obo37b2o8b2o$b2o$4b2o$4bobo$4bo!';

it('lists the parts, lights one up, and analyzes it alone, by keyboard', async () => {
  const life = await site.visitWith(SCENE);
  await life.press('Analyze', 'Synthesis');
  await life.button('Parts').focus();
  await life.keys('Enter');
  const rows = life.page.getByRole('list', { name: 'Parts' }).locator('.entry strong');
  await eventually(() => rows.allTextContents()).toEqual(['2 gliders, rewindable', 'blinker', '2 × block']);
  await life.hasNoAccessibilityFaults('the list of parts');

  // The focus has stayed on Parts. Past it come Synthesis, the form, and the two buttons of the first row.
  await life.keys('Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter');
  await life.button('Done').waitFor();
  await life.keys('Tab', 'Enter');
  await life.text('Only the selection, 3 × 1').waitFor();
  await eventually(() => life.page.locator('.verdict strong').textContent()).toBe('Oscillator, period 2');
  await life.press('Whole board');
  await eventually(() => rows.count()).toBe(3);
});

it('rewinds the gliders as an edit that can be undone', async () => {
  const life = await site.visitWith(SCENE);
  const seed = await life.cells();
  await life.press('Analyze', 'Synthesis');
  await life.text('It has 2 gliders, which could have come from infinitely far.').waitFor();
  await life.enter('Generations to go back', 'many');
  await life.page.locator('#rewind-error').waitFor();
  await life.enter('Generations to go back', '3');
  await eventually(() => life.cells()).not.toEqual(seed);
  await life.press('Undo');
  await eventually(() => life.cells()).toEqual(seed);
  await life.press('Redo', 'Step', 'Step', 'Step');
  await life.shows(3, 21);
  expect(await life.cells()).toEqual(seed);
});
