import { describe, expect, it } from 'vitest';
import { LifeError } from '../../shared/errors.ts';
import { parseRule } from '../../shared/rules/parse.ts';
import { linkedId } from '../../web/addressed.ts';
import { gridText, newGrid, switchesOf, toggle } from '../../web/editor/rule-text.ts';
import { snippetsFor } from '../../web/editor/snippets.ts';
import { messageOf } from '../../web/errors.ts';
import { levelOf, SLIDER_LEVELS, speedAt } from '../../web/playback/speed.ts';
import { readable } from '../../web/player/numbers.ts';

describe('snippets', () => {
  it('escape a title for HTML and for Markdown, and keep it out of the shell', () => {
    const { iframe, markdown, curl } = snippetsFor(
      'https://life.example',
      { id: 'abc', title: `"a"\n[b] <c> 'd'` },
      'square',
    );
    expect(iframe).toContain('title="&#34;a&#34; [b] &#60;c&#62; &#39;d&#39;"');
    expect(markdown).toBe(
      `[!["a" \\[b\\] \\<c\\> 'd'](https://life.example/api/v1/render.gif?id=abc)](https://life.example/s/abc)`,
    );
    expect(curl).toBe(`curl 'https://life.example/api/v1/run?id=abc'`);
  });

  it('ask for a picture of the board’s lattice, and of the view unless that follows the pattern', () => {
    const view = { x: '10', y: '0', zoom: 3, width: '40', height: '20' };
    const queryOf = (view, lattice) => /id=abc(.*?)\)/.exec(snippetsFor('', { id: 'abc', view }, lattice).markdown)[1];
    expect(queryOf(view, 'hexagonal')).toBe('&shape=hexagons&window=-10,-10,40,20');
    expect(queryOf({ ...view, follow: true }, 'triangular')).toBe('&shape=triangles');
  });
});

describe('the switches of a rule', () => {
  it.each([
    ['B3/S23', { half: 'birth', count: 1 }, 'B13/S23'],
    ['345/2/4', { half: 'survival', count: 4 }, '35/2/4'],
    ['B2/S34H', { half: 'survival', count: 0 }, 'B2/S034H'],
    ['B2n3/S23-q', { half: 'survival', count: 3 }, 'B2n3/S23'],
    ['B3/S23', { half: 'survival', count: 2, letter: 'i' }, 'B3/S2-i3'],
    ['B2n3/S23-q', { half: 'birth', count: 2, letter: 'n' }, 'B3/S23-q'],
    ['234e/2e3/3', { half: 'survival', count: 4, letter: 'y' }, '234ey/2e3/3'],
    ['B2-p/S34H', { half: 'birth', count: 2, letter: 'm' }, 'B2o/S34H'],
    ['B4/S456xL', { half: 'survival', count: 12 }, 'B4/S456xzL'],
    ['1/2/3LE', { half: 'birth', count: 3 }, '1/23/3LE'],
    ['B24/S|B35/S', { turn: 1, half: 'survival', count: 2 }, 'B24/S|B35/S2'],
  ])('keep the family and the neighbourhood of %s', (rule, which, expected) => {
    expect(parseRule(rule).rule.name).toBe(rule);
    expect(parseRule(toggle(rule, { turn: 0, ...which })).rule.name).toBe(expected);
  });

  it('are as many as it has counts, and none where counts do not describe it', () => {
    const rules = ['B3/S23', 'B2/S01HT', 'B4/S456L', 'Critters', 'B36/S23History', 'WireWorld', 'Bosco', 'W30'];
    const counts = rules.map((rule) => switchesOf(parseRule(rule).rule.name)[0]?.birth.length ?? 0);
    expect(counts).toEqual([9, 4, 13, 0, 0, 0, 0, 0]);
  });

  it.each(['', 'H'])('picture for each letter an arrangement that has it, with the suffix "%s"', (suffix) => {
    const [{ birth, neighbourhood }] = switchesOf(`B/S${suffix}`);
    const lettered = birth.flatMap(({ letters }, count) => letters.filter(Boolean).map((letter) => [count, letter]));
    expect(lettered).toHaveLength(suffix ? 9 : 49);
    for (const [count, letter] of lettered) {
      const live = neighbourhood.lettering.exampleOf(count, letter).filter(({ isAlive }) => isAlive);
      const index = live.reduce((bits, { x, y }) => bits | (16 * 2 ** (-3 * y - x)), 0);
      expect(parseRule(`B${count}${letter}/S${suffix}`).rule.table[index], count + letter).toBe(1);
    }
  });

  it('spell every kind of grid so that the parser takes it', () => {
    const grids = ['plane', 'torus', 'klein', 'cross', 'sphere'].map((surface) => newGrid(surface, 8, 6));
    expect(grids.map((grid) => parseRule(`B3/S23:${gridText(grid)}`).topology)).toEqual(grids);
  });
});

describe('figures', () => {
  it('are exact while they fit, and marked when they are not', () => {
    expect([2n ** 60n, -(2n ** 100n)].map(readable)).toEqual(['1,152,921,504,606,846,976', '≈ -1.2676e30']);
  });

  it('give each level of the speed slider its own speed', () => {
    const levels = Array.from({ length: SLIDER_LEVELS + 1 }, (_, level) => level);
    expect(levels.map(speedAt).map(levelOf)).toEqual(levels);
  });
});

describe('an address', () => {
  it.each([
    ['/s/abc123', 'abc123'],
    ['/s/abc123/', 'abc123'],
    ['/S/ABC123', 'abc123'],
    ['/s/abc123.', 'abc123'],
    ['/embed/abc123),%20and', 'abc123'],
    ['/s/', ''],
    ['/embed', ''],
    ['/', undefined],
    ['/start/', undefined],
  ])('%s names the link %j', (path, id) => {
    expect(linkedId(path)).toBe(id);
  });
});

describe('an error', () => {
  it('gets its place and the page’s remedy, and none that is for another front end', () => {
    expect(messageOf(new LifeError('x', 'Unknown.', { line: 2, column: 3 }, 'find-pattern'))).toBe(
      'Line 2, column 3: Unknown. Look for it under Patterns.',
    );
    expect(messageOf(new LifeError('x', 'Too large.', {}, 'figures-only'))).toBe('Too large.');
  });
});
