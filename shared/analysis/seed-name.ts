import { type CatalogueEntry, searchPatterns } from '../catalogue/catalogue.ts';
import { parsePattern } from '../formats/parse.ts';
import { hasEdges } from '../rules/topology.ts';
import type { World } from '../world.ts';
import { isCongruent } from './symmetry.ts';

/** Counts the cells without parsing the RLE, so that only the few entries that could match are parsed. */
function populationOf(rle: string): number {
  let population = 0;
  for (const [, count, tag] of rle.matchAll(/(\d*)(\D)/g)) if (/[oA-X]/.test(tag)) population += Number(count || 1);
  return population;
}

let populations: ReadonlyMap<CatalogueEntry, number> | undefined;

/** The title of the catalogue's pattern that has these cells and this rule, wherever it lies and however it is turned. */
export function catalogueTitleOf({ pattern, rule, topology }: World): string | undefined {
  if (hasEdges(topology)) return;
  populations ??= new Map(searchPatterns().map((entry) => [entry, populationOf(entry.rle)]));
  return [...populations].find(([entry, population]) => {
    if (entry.rule !== rule.name || population !== Number(pattern.population)) return false;
    const listed = parsePattern(`#R ${entry.rule}\n${entry.rle}`).world;
    return listed.rule.identity === rule.identity && isCongruent(listed.pattern, pattern, rule);
  })?.[0].title;
}
