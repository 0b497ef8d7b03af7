// What a gzip file may be, for every front end. Each brings zlib in the form that suits it: Node's own, or pako's port.

import { currentLimits } from '../../budget.ts';
import { LifeError } from '../../errors.ts';
import { fileTooLarge } from './decode.ts';

/**
 * zlib's gunzip. It checks every member, stops before a member that would start with a zero byte, and tells how many
 * bytes it `used`. It throws a `RangeError` rather than give more than `mostBytes`, and any other error at damage.
 */
export type Zlib = (packed: Uint8Array, mostBytes: number) => { readonly bytes: Uint8Array; readonly used: number };

export const isGzip = (file: Uint8Array): boolean => file[0] === 0x1f && file[1] === 0x8b;

/** A file's own bytes, or those inside it if it is gzipped. Zeros may pad a gzip file, as tar and tapes leave it. */
export function unpack(
  file: Uint8Array,
  zlib: Zlib,
  mostBytes: number = currentLimits().decompressedBytes,
): Uint8Array {
  if (!isGzip(file)) return file;
  try {
    const { bytes, used } = zlib(file, mostBytes);
    if (file.subarray(used).every((byte) => byte === 0)) return bytes;
  } catch (error) {
    if (error instanceof RangeError) throw fileTooLarge();
  }
  const message = 'The gzip file is damaged or cut short. Download or compress it again.';
  throw new LifeError('invalid-pattern', message, { field: 'seed', line: 1, column: 1 });
}
