import type { AnyFormat } from './format.ts';
import { macrocell } from './macrocell/macrocell.ts';
import { apgcode } from './others/apgcode.ts';
import { dblife } from './others/dblife.ts';
import { life105 } from './others/life105.ts';
import { life106 } from './others/life106.ts';
import { mcell } from './others/mcell.ts';
import { pbm } from './others/pbm.ts';
import { shipLine } from './others/ship-line.ts';
import { soupName } from './others/soup-name.ts';
import { rle } from './rle/rle.ts';
import { json } from './tables/json.ts';
import { textRows } from './tables/text-rows.ts';

/** Every format. A line goes to the first that recognises it, so those that accept the most come last. */
export const FORMATS: readonly AnyFormat[] = [
  macrocell,
  life105,
  life106,
  mcell,
  pbm,
  json,
  apgcode,
  soupName,
  shipLine,
  dblife,
  rle,
  textRows,
];
