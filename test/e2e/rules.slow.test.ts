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
  const withPanel = async (options = {}) => {
    const life = await site.visitWith(null, options);
    await life.press('Rules');
    const hasRule = (rule: string) => eventually(() => life.field('Rule').inputValue()).toBe(rule);
    return { life, hasRule };
  };

  it('finds a rule by its name, with the keys alone, and keeps the grid', async () => {
    const { life, hasRule } = await withPanel();
    await life.field('Edges').selectOption('T');
    await eventually(() => life.field('Width').inputValue()).not.toBe('');
    const [, grid] = (await life.field('Rule').inputValue()).split(':');
    const search = life.page.getByRole('textbox', { name: 'Search the names of rules' });
    await search.fill('with mice');
    await life.page.getByRole('status').getByText('2 names').waitFor();
    await life.keys('Enter');
    await hasRule(`B37/S1234:${grid}`);
    await life.keys('Tab', 'Tab', 'Enter');
    await hasRule(`B37/S12345:${grid}`);
    expect(await life.field('Preset').locator('option:checked').textContent()).toBe('Maze with Mice');
    await life.hasNoAccessibilityFaults('the names that were found');
    await search.fill('no such rule');
    await life.text('No rule has such a name.').waitFor();
  });

  it('picks letters from pictures, for squares and for hexagons, on a phone', async () => {
    const { life, hasRule } = await withPanel({ viewport: { width: 360, height: 740 } });
    await life.page.getByLabel('Survival: pick arrangements').focus();
    await life.keys('Enter');
    await life.press('Survival on 2i', 'Survival on 4q');
    await hasRule('B3/S2-i34q');
    expect(await life.button('Survival on 2').getAttribute('aria-pressed')).toBe('mixed');
    expect(await life.button('Survival on 2i').getAttribute('title')).toBe('Live neighbours: above, below');
    const { x, width } = await life.button('Survival on 4z').boundingBox();
    expect([width >= 38, x + width <= 360]).toEqual([true, true]);
    await life.hasNoAccessibilityFaults('the letters');
    await life.press('Survival on 2');
    await hasRule('B3/S234q');
    await life.field('Preset').selectOption({ label: 'Hexagonal Life' });
    await life.press('Survival on 2m');
    await hasRule('B2/S2m34H');
  });

  it('has presets for triangles, rules that alternate and blocks, and the switches that suit each', async () => {
    const { life, hasRule } = await withPanel();
    await life.field('Preset').selectOption({ label: 'Life 4644' });
    await life.press('Survival on 12');
    await hasRule('B4/S456zL');
    await life.field('Preset').selectOption({ label: 'Phoenix' });
    await life.press('Survival in odd generations on 2');
    await hasRule('B24/S|B35/S2');
    await life.field('Preset').selectOption({ label: 'Critters' });
    await life.text('more than these switches can hold').waitFor();
  });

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
