// A minifier sees one script, and cannot know who else uses its objects, so it leaves every member in place under its
// full name. The player's two scripts are a whole program: only the browser and its documented interface see their objects.

import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { minifySync, parseSync, Visitor } from 'rolldown/utils';
import { FOR_BROWSERS } from './bundle.ts';
import { type Member, type Uses, usesIn } from './member-uses.ts';

export interface Names {
  /** Members that others than these scripts and the browser use. */
  readonly open: readonly string[];
  /** Entries of tables that are never looked up by text, so they can go if nothing reads them by name. */
  readonly optional: readonly string[];
}

/** The language and the browser call methods of these names by themselves. */
const CALLED_UNSEEN =
  /^(constructor|toString|toJSON|valueOf|then|next|return|throw|handleEvent|observedAttributes|\w+Callback)$/;

/** A second minifier takes 3% off what esbuild leaves, and drops the functions that have lost their callers. */
export const minify = (script: string): string =>
  minifySync('script.js', script, {
    compress: { target: FOR_BROWSERS.target, treeshake: { unknownGlobalSideEffects: false } },
  }).code;

/** Every member that TypeScript declares for the language and the browser, in lower case, as `onClick` means `onclick`. */
function platformNames(): Set<string> {
  const { resolve } = createRequire(createRequire(import.meta.url).resolve('typescript/package.json'));
  const compiler = resolve(`@typescript/typescript-${process.platform}-${process.arch}/package.json`);
  const folder = join(dirname(compiler), 'lib');
  const files = readdirSync(folder).filter((name) => name.endsWith('.d.ts'));
  const text = files.map((name) => readFileSync(join(folder, name), 'utf8')).join('\n');
  const members = text.matchAll(/^(?: +|declare )(?:(?:readonly|get|set|var|function) )?(\w+)[?(:<]/gm);
  return new Set([...members].map(([, name]) => name.toLowerCase()));
}

/** esbuild turns each module's constants into `var`, whose values a minifier dares not put in their places. */
function withConstants(script: string): string {
  const starts = new Set<number>();
  let isOutermost = true;
  new Visitor({
    BlockStatement({ body }) {
      if (isOutermost) for (const { start } of body) starts.add(start);
      isOutermost = false;
    },
  }).visit(parseSync('script.js', script).program);
  return script.replace(/\bvar\b/g, (word, at) => (starts.has(at) ? 'let' : word));
}

function without(script: string, members: readonly Member[]): string {
  let [kept, from] = ['', 0];
  for (const { start, end } of members.toSorted((a, b) => a.start - b.start)) {
    // One that is inside another has gone with it.
    if (start < from) continue;
    kept += script.slice(from, start);
    from = script[end] === ',' ? end + 1 : end;
  }
  return kept + script.slice(from);
}

/** The new names are chosen for all the scripts at once, so that each means the same in all, and none is taken. */
function renamed(scripts: readonly string[], names: readonly string[]): string[] {
  const options = { target: FOR_BROWSERS.target, minify: true, mangleProps: new RegExp(`^(${names.join('|')})$`) };
  const { mangleCache } = transformSync(scripts.join(';'), { ...options, mangleCache: {} });
  return scripts.map((script) => transformSync(script, { ...options, mangleCache }).code);
}

/** Drops the methods that none of the scripts calls, and gives short names to the members that only they use. */
export function shrinkTogether(scripts: readonly string[], { open, optional }: Names): string[] {
  const platform = platformNames();
  let texts = scripts.map((script) => minify(withConstants(script)));
  let uses: Uses[];
  const is = (use: 'read' | 'declared' | 'spelled', name: string): boolean => uses.some((each) => each[use].has(name));
  const isClosed = (name: string): boolean => !open.includes(name) && !is('spelled', name.toLowerCase());
  const unusedIn = ({ methods, entries }: Uses): Member[] =>
    [
      ...methods.filter(({ name }) => isClosed(name) && !CALLED_UNSEEN.test(name)),
      ...entries.filter(({ name }) => optional.includes(name)),
    ].filter(({ name }) => !is('read', name));
  // What one round drops may have been the last caller of something else.
  for (uses = texts.map(usesIn); uses.flatMap(unusedIn).length > 0; uses = texts.map(usesIn)) {
    texts = texts.map((text, at) => minify(without(text, unusedIn(uses[at]))));
  }
  // A name with a digit may be put together as text, such as `state${number}`.
  const read = [...new Set(uses.flatMap((each) => [...each.read]))].filter((name) => /^[a-z][a-zA-Z]{2,}$/.test(name));
  const own = read.filter((name) => is('declared', name) && isClosed(name) && !platform.has(name.toLowerCase()));
  return renamed(texts, own).map(minify);
}
