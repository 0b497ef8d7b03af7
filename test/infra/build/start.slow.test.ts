import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../../../infra/build/bundle.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { startCommand } from '../../support/serve.ts';

const data = temporaryFolder();
afterAll(data.remove);

test('npm start builds and serves the page and the API, until npm is told to stop', async () => {
  const { url, stop } = await startCommand(['npm', 'start', '--prefix', ROOT], data.path);
  const paths = ['/', '/assets/main.js', '/service-worker.js', '/docs/', '/api/v1/health'];
  const statuses = await Promise.all(paths.map(async (path) => (await fetch(url + path)).status)).finally(stop);
  expect(statuses).toEqual(paths.map(() => 200));
  await expect(fetch(url)).rejects.toThrow('fetch failed');
});
