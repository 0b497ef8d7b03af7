// Unpacks the script of worker.ts, away from the page's thread. It is packed with LZMA, since with gzip alone the player
// would be past its size. A strict policy lets no worker run text, so the page gets a blob and starts another.

import { decompressFile } from 'js-lzma';

addEventListener('message', ({ data }: MessageEvent<string>) => {
  const packed = atob(data);
  const bytes: number[] = [];
  let at = 0;
  // It was packed in Latin-1, and a worker's script is read as UTF-8.
  const writeByte = (byte: number): number =>
    byte < 0x80 ? bytes.push(byte) : bytes.push(0xc0 | (byte >> 6), 0x80 | (byte & 0x3f));
  decompressFile({ readByte: () => packed.charCodeAt(at++) }, { writeByte });
  postMessage(new Blob([new Uint8Array(bytes)], { type: 'text/javascript' }));
});
