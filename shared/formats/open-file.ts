import type { Archive } from './archive.ts';
import { unpack, type Zlib } from './bytes/gzip.ts';
import { isZip } from './bytes/zip.ts';
import { ZipPatterns } from './zip-patterns.ts';

/** A file as a seed: its own bytes, those inside it if it is gzipped, or the patterns of a zip file. */
export function openFile(file: Uint8Array, zlib: Zlib): Uint8Array | Archive {
  const bytes = unpack(file, zlib);
  return isZip(bytes) ? new ZipPatterns(bytes, zlib) : bytes;
}
