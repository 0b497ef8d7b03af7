import type { Haul } from '../../shared/search/haul.ts';
import type { Survey } from '../../shared/search/survey.ts';
import type { RequestContext } from '../request-context.ts';
import { decodeRecord, idOf, keyOf, loadRecord, type RecordKind } from './records.ts';
import { Table } from './table.ts';
import type { WaitLimit } from './wait-limit.ts';

/** Part of every id. Raise it only when a census changes, as every search is then done and paid for again. */
const CENSUS_VERSION = 3;

const HAUL: RecordKind = {
  prefix: 'haul',
  version: 2,
  words: {
    name: 'haul',
    mend: 'Running the same search again',
    notFound: 'No haul has this id. Check that the address was copied whole.',
  },
};

/** A record of version 1 is the haul itself. */
type HaulRecord = Haul | { readonly haul: Haul };
const haulIn = (record: HaulRecord): Haul => ('haul' in record ? record.haul : record);

/** Once a release has changed an answer, the same soups are searched again, and the old haul keeps its address. */
export function haulId({ rule, root, symmetry, from, soups, explosive }: Survey): string {
  return idOf(JSON.stringify([CENSUS_VERSION, rule, root, symmetry, from, soups, explosive]));
}

export function saveHaul(id: string, haul: Haul, waitLimit: WaitLimit): Promise<void> {
  const record = JSON.stringify({ version: HAUL.version, haul });
  return new Table('simulations', waitLimit).put(keyOf(HAUL, id), Buffer.from(record));
}

export async function findHaul(id: string, waitLimit: WaitLimit): Promise<Haul | undefined> {
  const value = await new Table('simulations', waitLimit).get(keyOf(HAUL, id));
  return value && haulIn(decodeRecord(HAUL, value));
}

export const loadHaul = async (id: string, context: RequestContext): Promise<Haul> =>
  haulIn(await loadRecord(HAUL, id, context));
