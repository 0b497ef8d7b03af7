import { deflateRawSync, gzipSync } from 'node:zlib';

interface Style {
  /** 0 stores an entry, and 8 deflates it. */
  method?: number;
  flags?: number;
  /** Puts the sizes and the checksum after the data, as a program that cannot seek does. */
  isStreamed?: boolean;
  /** What the directory says of each entry's size, in place of the truth. */
  statedSize?: number;
  comment?: string;
}

const shorts = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** A zip file of these files, by their paths. */
export function zipOf(files: Record<string, string | Uint8Array>, style: Style = {}): Buffer {
  const { method = 8, isStreamed = false, flags = isStreamed ? 8 : 0, statedSize, comment = '' } = style;
  const [entries, records] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = method === 0 ? bytes : deflateRawSync(bytes);
    const facts = Buffer.concat([gzipSync(bytes).subarray(-8, -4), longs(packed.length, statedSize ?? bytes.length)]);
    const start = shorts(20, flags, method, 0, 0);
    const extra = shorts(0xcafe, 0);
    const header = [longs(0x04034b50), start, isStreamed ? Buffer.alloc(12) : facts, shorts(name.length, extra.length)];
    const entry = Buffer.concat([...header, name, extra, packed, ...(isStreamed ? [longs(0x08074b50), facts] : [])]);
    records.push(longs(0x02014b50), shorts(20), start, facts, shorts(name.length, 0, 0, 0, 0), longs(0, offset), name);
    entries.push(entry);
    offset += entry.length;
  }
  const directory = Buffer.concat(records);
  const end = [longs(0x06054b50), shorts(0, 0, entries.length, entries.length), longs(directory.length, offset)];
  return Buffer.concat([...entries, directory, ...end, shorts(comment.length), Buffer.from(comment)]);
}
