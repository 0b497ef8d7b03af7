import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { decompress } from 'lzma1';
import { expect, test } from 'vitest';
import { searchPatterns } from '../../../shared/catalogue/catalogue.ts';
import { testBuild } from '../../support/build.ts';

const read = async (name: string) => readFileSync(join(dirname((await testBuild()).player), name), 'utf8');

test('the player has at most 180 KB gzipped', async () => {
  expect(gzipSync(await read('life-player.js')).length).toBeLessThanOrEqual(180_000);
});

test('it can stand inside a script tag in a page of any encoding, and does nothing outside a browser', async () => {
  const script = await read('life-player.js');
  expect(script.match(/<\/script|<!--|[^\n -~]/gi)).toBeNull();
  expect(runInNewContext(script)).toBeUndefined();
  expect(readFileSync(join((await testBuild()).site, 'life-player.js'), 'utf8')).toBe(script);
});

test('it names the packages in it and in its worker, whose licences lie beside it', async () => {
  for (const name of ['life-player.js', 'NOTICES.txt']) {
    expect((await read(name)).match(/^(preact|comlink|assemblyscript) \d/gm)).toHaveLength(3);
  }
});

test('its manifest and its types have the same members, and the manual has every attribute', async () => {
  const [element] = JSON.parse(await read('custom-elements.json')).modules[0].declarations;
  const names = (list: { name: string }[]) => list.map(({ name }) => name).sort();
  const typed = (await read('life-player.d.ts'))
    .split('extends HTMLElement {')[1]
    .match(/(?<=^ {2}(readonly )?)\w+(?=[(:])/gm);
  expect(names(element.members)).toEqual(typed.filter((name) => name !== 'addEventListener').sort());
  expect([element.tagName, names(element.events)]).toEqual(['life-player', ['error', 'frame']]);
  const manual = readFileSync(new URL('../../../docs/player.md', import.meta.url), 'utf8');
  expect(element.attributes).toHaveLength(14);
  expect(names(element.attributes).filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test('its worker has the names and cells of the whole catalogue, and none of its prose', async () => {
  const [packed] = (await read('life-player.js')).match(/[\w+/=]{9999,}/);
  const worker = Buffer.from(decompress(Buffer.from(packed, 'base64'))).toString('latin1');
  const entries = searchPatterns();
  expect(entries.length).toBeGreaterThan(50);
  expect(entries.filter(({ name, rle }) => !worker.includes(name) || !worker.includes(rle.split('\n')[0]))).toEqual([]);
  expect(entries.filter(({ description }) => worker.includes(description))).toEqual([]);
  expect(worker).not.toMatch(/year:\d/);
});
