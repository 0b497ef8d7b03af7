import { describe, expect, it } from 'vitest';
import { LifeError } from '../../shared/errors.ts';
import { parseRule } from '../../shared/rules/parse.ts';
import { linkedId } from '../../web/addressed.ts';
import { countsOf, gridText, newGrid, toggleCount } from '../../web/editor/rule-text.ts';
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
  it('keep its family and its neighbourhood', () => {
    expect(toggleCount('B3/S23', 'birth', 1)).toBe('B13/S23');
    expect(toggleCount('345/2/4', 'survival', 4)).toBe('35/2/4');
    expect(toggleCount('B2/S34H', 'survival', 0)).toBe('B2/S034H');
    expect([countsOf('B2/S34H'), countsOf('B2n3/S23-q')]).toEqual([{ birth: '2', survival: '34' }, null]);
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
