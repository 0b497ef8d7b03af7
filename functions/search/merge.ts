import { LifeError, limitError, megabytes } from '../../shared/errors.ts';
import type { Limits } from '../../shared/limits.ts';
import { type Haul, mergeHauls } from '../../shared/search/haul.ts';
import { emptyHaul, type Survey } from '../../shared/search/survey.ts';
import { CODINGS } from '../compression.ts';
import { haulId, saveHaul } from '../store/hauls.ts';
import { fewAtOnce } from '../store/pacing.ts';
import { finishedHaul } from '../store/parts.ts';
import type { NewWaitLimit } from '../store/wait-limit.ts';
import { type Cut, indicesOf, partOf } from './cut.ts';

/** Parts wait in memory until they have so many census entries together, as each merge goes over the whole census. */
const BATCH_ENTRIES = 100_000;
const READ_TOGETHER = 12;

async function readPart(part: Survey, newWaitLimit: NewWaitLimit): Promise<Haul> {
  const haul = await finishedHaul(part, newWaitLimit());
  if (haul !== undefined) return haul;
  const cause = `The haul of the soups from ${part.from} is missing or damaged.`;
  throw new LifeError('missing-part', `${cause} Start the same search again, which keeps the other parts.`);
}

/** A haul that the API could not send would have an address that never opens. */
function isSendable(haul: Haul, limits: Limits): boolean {
  const body = Buffer.from(JSON.stringify(haul));
  if (body.length > limits.responseBytes) return false;
  const fits = (bytes: Buffer): boolean => bytes.length <= limits.sentBytes;
  return fits(body) || Object.values(CODINGS).every((compress) => fits(compress(body)));
}

function mergeBatch(soFar: Haul, batch: readonly Haul[], limits: Limits): Haul {
  const haul = mergeHauls([soFar, ...batch]);
  if (isSendable(haul, limits)) return haul;
  const limit = `${megabytes(limits.responseBytes)}, or ${megabytes(limits.sentBytes)} compressed`;
  const remedy = soFar.soups > 0 ? `The first ${soFar.soups} soups fit.` : 'Ask for fewer soups.';
  throw limitError(`The haul is past the limit of ${limit}. ${remedy}`, { field: 'soups' });
}

/** Each part is read once, by its own key, however often it ran. */
export async function merge(cut: Cut, newWaitLimit: NewWaitLimit, limits: Limits): Promise<{ soups: number }> {
  const unread = indicesOf(cut).map((index) => partOf(cut, index));
  let haul = emptyHaul(cut.survey);
  while (unread.length > 0) {
    const batch: Haul[] = [];
    for (let entries = 0; unread.length > 0 && entries < BATCH_ENTRIES; ) {
      const read = await fewAtOnce(unread.splice(0, READ_TOGETHER), (part) => readPart(part, newWaitLimit));
      batch.push(...read);
      for (const { census, growing, undecided, unsettled = [] } of read) {
        entries += census.length + growing.length + undecided.length + unsettled.length;
      }
    }
    haul = mergeBatch(haul, batch, limits);
  }
  await saveHaul(haulId(cut.survey), haul, newWaitLimit());
  return { soups: haul.soups };
}
