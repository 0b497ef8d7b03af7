// Version 1 of a haul had limits of its own on the objects that get a full apgcode, and version 2 has Catagolue's.
// Nothing else differs, so a haul of version 1 that has no object near those limits is also one of version 2.

import { isSmallEnough } from '../analysis/identify.ts';
import { decodeLayers } from '../formats/others/apgcode.ts';
import type { Haul, HaulEntry } from './haul.ts';

/** No shorter code spans bounds that are too large, as a character goes at most 20 cells across or 5 down. */
const SHORTEST_DOUBTFUL_CODE = 32;

function mayHaveChanged({ apgcode }: HaulEntry): boolean {
  if (apgcode.startsWith('ov_')) return true;
  const code = apgcode.slice(apgcode.indexOf('_') + 1);
  return code.length >= SHORTEST_DOUBTFUL_CODE && !isSmallEnough(decodeLayers(code), code);
}

/** An entry that a search of today might count under another code. */
export const changedCodeIn = ({ version, census }: Haul): HaulEntry | undefined =>
  version === undefined ? census.find(mayHaveChanged) : undefined;
