import { describe, expect, it } from 'vitest';
import { toCells } from '../../shared/pattern/cell-list.ts';
import { readSeed } from '../../shared/requests/seed.ts';
import { FALLING_DROP, fallingRule } from '../support/rule-files.ts';
import { eventually, GLIDER, type LifePage, useSite } from './life-page.ts';

const site = useSite();
const statesOn = async (life: LifePage) => {
  await life.press('Files');
  const { world } = readSeed({ seed: (await life.download('RLE')).bytes });
  return toCells(world.pattern).map(([, , state = 1]) => state);
};

describe('further rules', () => {
  it('have a palette, from which the pencil draws any state', async () => {
    const life = await site.visitWith(null);
    await life.enter('Rule', 'WireWorld');
    await life.page.getByRole('radio', { name: '3: wire' }).check();
    await life.clickCells([0, 0], [1, 0]);
    await life.page.getByRole('radio', { name: '1: electron head' }).check();
    await life.clickCells([0, 0]);
    await life.hasNoAccessibilityFaults('the palette');
    await life.press('Step');
    await life.shows(1, 2);
    expect(await statesOn(life)).toEqual([2, 1]);
  });

  it('come from a rule file, which a save and a link carry', async () => {
    const life = await site.visitWith(null);
    await life.chooseFile('drop.rle', FALLING_DROP);
    await life.text('and its .rule file together').waitFor();
    await life.chooseFile('Falling.rule', fallingRule());
    await life.page.getByRole('radio', { name: '2: streak' }).waitFor();
    await life.chooseFile('drop.rle', FALLING_DROP);
    await life.shows(0, 1);
    await life.press('Step');
    await life.savedAt(1);
    await life.page.reload();
    await life.shows(1, 2);

    const other = await site.visit({ path: new URL(await life.share()).pathname });
    await other.shows(1, 2);
    await eventually(() => other.field('Rule').inputValue()).toBe('Falling');
    await other.press('Step');
    expect((await statesOn(other)).slice(-2)).toEqual([2, 1]);
  });

  it('leave the drawing on the board as it was when a rule file comes with a pattern', async () => {
    const life = await site.visitWith(null);
    await life.clickCells([0, 0], [1, 0]);
    await life.saved(2);
    const files = Object.entries({ 'Falling.rule': fallingRule(), 'drop.rle': FALLING_DROP });
    await life.page.setInputFiles(
      'input[type=file]',
      files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    );
    await life.shows(0, 1);
    await life.page.getByRole('radio', { name: 'State 3', exact: true }).waitFor();
    await life.press('Back to it');
    await life.shows(0, 2);
    expect(await life.field('Rule').inputValue()).toBe('B3/S23');
  });

  it('come from an old .table file, and from a post that has its rule first', async () => {
    const life = await site.visitWith(null);
    await life.chooseFile('Old.table', fallingRule().split(/@TABLE\n|@NAMES/)[1]);
    await eventually(() => life.field('Rule').inputValue()).toBe('Old');
    await life.paste(`${fallingRule()}\nAnd a drop for it:\n\n${FALLING_DROP}`);
    await life.shows(0, 1);
    await life.press('Step');
    await life.shows(1, 2);
    expect(await life.field('Rule').inputValue()).toBe('Falling');
  });

  it('come from pasted text, and a file that is not used is named', async () => {
    const life = await site.visitWith(null);
    await life.paste(fallingRule());
    await eventually(() => life.field('Rule').inputValue()).toBe('Falling');
    const files = Object.entries({ 'ship.rle': GLIDER, 'Falling.rule': fallingRule(), 'drop.rle': FALLING_DROP });
    await life.page.setInputFiles(
      'input[type=file]',
      files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    );
    await life.shows(0, 5);
    await life.text('Falling.rule was not used').waitFor();
    await life.text('drop.rle').waitFor();
  });

  it('are analysed', async () => {
    const life = await site.visitWith('bosco-bug');
    await life.press('Analyze');
    await life.text('5c/6').first().waitFor();
  });

  it('put hexagons under the pointer', async () => {
    const life = await site.visitWith(null);
    // The field shows the canonical spelling only once the board has the rule.
    await life.enter('Rule', 'b2/s34h');
    await eventually(() => life.field('Rule').inputValue()).toBe('B2/S34H');
    // Two rows straight down is one cell along.
    await life.page.mouse.click(600, 300);
    await life.page.mouse.click(600, 328);
    await life.shows(0, 2);
    const [[x, y], ...others] = toCells((await life.world()).pattern);
    expect(others).toEqual([[x + 1, y + 2]]);
  });
});

describe('the Rules panel', () => {
  it('keeps a grid’s twist and shift, and nothing that was refused', async () => {
    const life = await site.visitWith(null);
    const rule = () => life.field('Rule').inputValue();
    await life.press('Rules');
    for (const [before, after] of [
      ['K40,30*', 'K50,30*'],
      ['T40+5,30', 'T50+5,30'],
    ]) {
      await life.enter('Rule', `B3/S23:${before}`);
      await eventually(() => life.field('Width').inputValue()).toBe('40');
      await life.enter('Width', '50');
      await eventually(rule).toBe(`B3/S23:${after}`);
    }
    await life.field('Width').selectText();
    await life.keys('4', '-', '0', 'Enter');
    await life.text('The width must be a whole number').waitFor();
    expect(await rule()).toBe('B3/S23:T50+5,30');

    await life.field('Preset').selectOption({ label: "Bosco's Rule" });
    await life.text('is of higher range').waitFor();
    await eventually(() => life.field('Preset').inputValue()).toBe('B3/S23');
    await life.enter('Rule', 'R2,C2,S6-9,B7-8:T40,30');
    await eventually(() => life.field('Width').inputValue()).toBe('40');
    await life.field('Edges').selectOption('K');
    await life.page.locator('#grid-error').getByText('is of higher range').waitFor();
    await eventually(() => life.field('Edges').inputValue()).toBe('T');
  });
});
