import type { Checkpoint, Job, Operation, Result } from '../../shared/operations/operation.ts';
import { minOf } from '../../shared/pattern/rect.ts';
import type { Cache, Entry } from './cache.ts';
import { pack, unpack } from './packing.ts';

type Stored = { readonly position: string; readonly result?: Result; readonly bytes?: Uint8Array };

/** Sorts as the number does. DynamoDB's own numbers hold only 38 digits. */
export function sortKey(number: bigint): string {
  const digits = `${number}`;
  return `${`${digits.length}`.padStart(4, '0')}:${digits}`;
}

interface Checkpoints {
  /** Fetches the last checkpoint at or before a point, and gives the way to unpack it, which can take long. */
  nearest(latest: bigint): Promise<(() => Checkpoint) | undefined>;
  entry(checkpoint: Checkpoint): Entry;
}

/**
 * The checkpoints under a name, in the order of how far they have come. Those under the hash of a start serve any job
 * with that start. A job that is stopped midway keeps its own, which hold its result so far too.
 */
export function checkpointsOf(name: string, cache: Cache, { storage }: Operation, job: Job): Checkpoints {
  const partition = `checkpoint#${name}`;
  // A reversible rule may start before generation 0.
  const keyAt = (position: bigint): string => sortKey(position - minOf(job.first, 0n));
  const open = ({ position, result, bytes = new Uint8Array() }: Stored): Checkpoint =>
    storage.restore({ reached: BigInt(position), result }, bytes, job);
  return {
    async nearest(latest) {
      if (latest === job.first) return undefined;
      const value = await cache.highest(partition, keyAt(latest), keyAt(job.first));
      return value && (() => open(unpack(value)));
    },
    entry(checkpoint) {
      const { reached, result } = checkpoint;
      const value = pack<Stored>({ position: `${reached}`, result, bytes: storage.bytesOf(checkpoint) });
      return { key: { partition, sort: keyAt(reached) }, value };
    },
  };
}
