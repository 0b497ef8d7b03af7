import { expect, it } from 'vitest';
import { FALLING_DROP, fallingRule } from '../support/rule-files.ts';
import { zipOf } from '../support/zip.ts';
import { eventually, GLIDER, useSite } from './life-page.ts';

const site = useSite();

const POST = `#N Glider\n${GLIDER}\nIn another rule:\n#N <b>Pair</b>\nx = 2, y = 1, rule = B2/S\n2o!\n\nx = 1, y = 1\no?!`;
const rows = Array.from({ length: 45 }, (_, at) => [`rows/row ${at + 1}.rle`, `${at + 1}o!`]);
const ZIP = zipOf({ ...Object.fromEntries(rows), 'Falling.rule': fallingRule(), 'drop.rle': FALLING_DROP });

const entry = (life, name) => life.page.locator('.choices .entry', { hasText: name });

it('a pasted post opens on its first pattern, and offers them all to the keyboard', async () => {
  const life = await site.visitWith(null);
  await life.paste(POST);
  await life.shows(0, 5);
  await life.text('The pasted text holds 3 patterns.').waitFor();
  await entry(life, 'The character "?"').waitFor();
  expect(await entry(life, 'Glider').getAttribute('aria-current')).toBe('true');
  await life.hasNoAccessibilityFaults('the list');

  await life.keys('Tab', 'Tab', 'Tab', 'Enter');
  await life.shows(0, 2);
  expect([await life.field('Title').inputValue(), await life.field('Rule').inputValue()]).toEqual([
    '<b>Pair</b>',
    'B2/S',
  ]);
  await eventually(() => entry(life, '<b>Pair</b>').getAttribute('aria-current')).toBe('true');
  await entry(life, 'Pattern 3').click();
  await life.text('Pattern 3 could not be opened').waitFor();
  await life.shows(0, 2);
});

it("a paste onto the user's work changes nothing, and any of its patterns can be stamped", async () => {
  const life = await site.visitWith(null);
  await life.clickCells([0, 0]);
  await life.shows(0, 1);
  await life.paste(POST);
  await life.press('Choose another', 'Stamp 2. <b>Pair</b>');
  await life.text('It is for the rule B2/S').waitFor();
  await life.clickCells([4, 4]);
  await life.shows(0, 3);
});

it('a dropped zip file can be searched, and brings its rule files', async () => {
  const life = await site.visitWith(null);
  await life.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'rows.zip'));
      document.querySelector('canvas')?.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [...ZIP],
  );
  await life.shows(0, 1);
  await life.press('Show more');
  await eventually(() => life.page.locator(':focus').innerText()).toContain('21. row 21');
  await life.field('Search these patterns').fill('falling');
  await life.text('rows.zip holds 46 patterns. 1 found.').waitFor();
  await entry(life, 'drop.rle').click();
  await eventually(() => life.field('Rule').inputValue()).toBe('Falling');

  await life.field('Search these patterns').focus();
  await life.chooseFile('again.zip', ZIP);
  await life.text('again.zip holds 46 patterns.').waitFor();
  await life.page.keyboard.type('row 45');
  await life.text('again.zip holds 46 patterns. 1 found.').waitFor();
});

it('on a phone the list gives way to the board, and Files leads back to it', async () => {
  const life = await site.visitWith(null, { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });
  await life.chooseFile('rows.zip', ZIP);
  await entry(life, 'row 3.rle').tap();
  await life.shows(0, 3);
  await life.page.getByRole('dialog').waitFor({ state: 'detached' });
  await life.press('Files');
  await life.page.getByRole('dialog').getByRole('button', { name: 'Choose another' }).tap();
  await entry(life, 'row 4.rle').tap();
  await life.shows(0, 4);
});

it('a file whose first pattern is refused still offers the others', async () => {
  const life = await site.visitWith('glider');
  await life.chooseFile('two.rle', 'x = 1, y = 1\no?!\nx = 2, y = 1\n2o!');
  await life.text('two.rle could not be opened').waitFor();
  await life.press('Choose another');
  await entry(life, 'Pattern 2').click();
  await life.shows(0, 2);
});

it('the address picks by number', async () => {
  const life = await site.visit({
    path: `/?${new URLSearchParams({ seed: POST, pick: '2' })}`,
    reducedMotion: 'reduce',
  });
  await life.shows(0, 2);
});
