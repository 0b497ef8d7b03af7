// The entries of a zip file. Only its directory is read here. Each entry is given to zlib as a gzip member, which
// has the same packed data and checksum, so that it is checked and limited just as a gzip file is.

import { LifeError } from '../../errors.ts';
import type { Zlib } from './gzip.ts';

export interface ZipEntry {
  readonly path: string;
  /** As the directory states it. `unpack` gives no more. */
  readonly size: number;
  unpack(): Uint8Array;
}

const DIRECTORY_END = { mark: 0x06054b50, count: 10, start: 16, length: 22 };
const RECORD = { mark: 0x02014b50, flags: 8, method: 10, checksum: 16, packedSize: 20, size: 24, header: 42 };
const RECORD_LENGTHS = { name: 28, extra: 30, comment: 32, fixed: 46 };
const HEADER_LENGTHS = { name: 26, extra: 28, fixed: 30 };
const STORED = 0;
const DEFLATED = 8;
const ENCRYPTED = 1;
/** In place of a number that only Zip64's own records hold. */
const IN_ZIP_64 = 0xffffffff;
const MOST_IN_16_BITS = 0xffff;
const GZIP_HEAD: readonly number[] = [0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0];

export const isZip = (file: Uint8Array): boolean =>
  file[0] === 0x50 && file[1] === 0x4b && ((file[2] === 3 && file[3] === 4) || (file[2] === 5 && file[3] === 6));

const refusal = (message: string): LifeError =>
  new LifeError('invalid-pattern', message, { field: 'seed', line: 1, column: 1 });
const damaged = (): LifeError => refusal('The zip file is damaged or cut short. Download or make it again.');
const unread = (cause: string): LifeError =>
  refusal(`The zip file ${cause}, which Lifeleap does not read. Unpack it, and give the pattern file inside.`);

/** Bytes as deflate's stored blocks, each after whether it is the last, its length, and that length's complement. */
function asStoredBlocks(bytes: Uint8Array): ArrayLike<number>[] {
  const parts: ArrayLike<number>[] = [];
  for (let at = 0; at < bytes.length; at += MOST_IN_16_BITS) {
    const block = bytes.subarray(at, at + MOST_IN_16_BITS);
    const { length } = block;
    parts.push([Number(at + length === bytes.length), length, length >> 8, ~length, ~length >> 8], block);
  }
  return parts;
}

function joined(parts: readonly ArrayLike<number>[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

export function zipEntries(file: Uint8Array, zlib: Zlib): ZipEntry[] {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const short = (at: number): number => {
    if (at < 0 || at + 2 > file.length) throw damaged();
    return view.getUint16(at, true);
  };
  const long = (at: number): number => short(at) + short(at + 2) * 2 ** 16;
  const bytesAt = (at: number, length: number): Uint8Array => file.subarray(at, at + length);

  function unpack(record: number): Uint8Array {
    const [method, header] = [short(record + RECORD.method), long(record + RECORD.header)];
    if (short(record + RECORD.flags) & ENCRYPTED) throw unread('is encrypted with a password');
    if (method !== STORED && method !== DEFLATED) throw unread('is packed by a method other than deflate');
    const start =
      header + HEADER_LENGTHS.fixed + short(header + HEADER_LENGTHS.name) + short(header + HEADER_LENGTHS.extra);
    const packed = bytesAt(start, long(record + RECORD.packedSize));
    const tail = [bytesAt(record + RECORD.checksum, 4), bytesAt(record + RECORD.size, 4)];
    const member = joined([GZIP_HEAD, ...(method === STORED ? asStoredBlocks(packed) : [packed]), ...tail]);
    try {
      return zlib(member, long(record + RECORD.size)).bytes;
    } catch {
      throw damaged();
    }
  }

  // A comment may follow the end of the directory.
  let end = file.length - DIRECTORY_END.length;
  for (const least = end - MOST_IN_16_BITS; long(end) !== DIRECTORY_END.mark; ) if (--end < least) throw damaged();
  const entries: ZipEntry[] = [];
  const count = short(end + DIRECTORY_END.count);
  let next = long(end + DIRECTORY_END.start);
  if (next === IN_ZIP_64 || count === MOST_IN_16_BITS) throw unread('is in the Zip64 format');
  let packedBytes = 0;
  while (entries.length < count) {
    const record = next;
    if (long(record) !== RECORD.mark) throw damaged();
    const [size, packedSize, header] = [RECORD.size, RECORD.packedSize, RECORD.header].map((at) => long(record + at));
    if ([size, packedSize, header].includes(IN_ZIP_64)) throw unread('is in the Zip64 format');
    // Entries that share their data could make a small file any amount of work.
    packedBytes += packedSize;
    if (packedBytes > file.length) throw damaged();
    const name = bytesAt(record + RECORD_LENGTHS.fixed, short(record + RECORD_LENGTHS.name));
    entries.push({ path: new TextDecoder().decode(name).replaceAll('\\', '/'), size, unpack: () => unpack(record) });
    next +=
      RECORD_LENGTHS.fixed +
      name.length +
      short(record + RECORD_LENGTHS.extra) +
      short(record + RECORD_LENGTHS.comment);
  }
  return entries;
}
