// Where the player needs only a part of a module, it gets that part.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { ROOT } from './bundle.ts';

/** The catalogue keeps its names and cells, without what it tells of them. */
const bareCatalogue = (path: string): string =>
  readFileSync(path, 'utf8')
    .replace(/^( {4}description:)\s+(['"]).*\2,$/gm, "$1 '',")
    .replace(/^ {4}(discoverer|year|period|speed|lifespan): .*,$/gm, '');

const SOURCES: readonly (readonly [path: RegExp, source: (path: string) => string])[] = [
  // The analyzer's further objects would take 20 KB.
  [/catalogue[/\\]objects[/\\]entries\.ts$/, () => 'export const objectEntries = () => [];'],
  [/shared[/\\]catalogue[/\\]/, bareCatalogue],
  // The code that makes Life's kernel is there for other rules anyway, and takes a few milliseconds.
  [
    /life\.generated\.ts$/,
    () => "import { generateLife } from './kernel/generate.ts'; export const LIFE = generateLife();",
  ],
  [/jsonc-parser[/\\]lib[/\\]esm[/\\]main\.js$/, () => "export { createScanner } from './impl/scanner.js';"],
  // Of d3-dsv's parsers and writers, the reader of tables calls one.
  [
    /d3-dsv[/\\]src[/\\]dsv\.js$/,
    (path) => readFileSync(path, 'utf8').replace(/return \{\s+parse:[^}]+/, 'return { parseRows'),
  ],
];

export const LEAN_MODULES: Plugin = {
  name: 'lean-modules',
  setup(build) {
    for (const [filter, source] of SOURCES) {
      build.onLoad({ filter }, ({ path }) => ({ contents: source(path), loader: 'ts', resolveDir: dirname(path) }));
    }
    build.onResolve({ filter: /createLucideIcon\.mjs$/ }, () => ({ path: join(ROOT, 'web/element/plain-icon.ts') }));
  },
};
