import { currentLimits } from '../../budget.ts';
import { LifeError, limitError, megabytes } from '../../errors.ts';

/** How PNG, JPEG, GIF, WebP, TIFF, BMP and SVG start, where a byte that is not UTF-8 has become U+FFFD. */
const PICTURE =
  /^(?:\ufffdPNG|\ufffd{3}.{1,4}(?:JFIF|Exif)|GIF8[79]a|RIFF.{1,4}WEBP|(?:II\*|MM|BM.{1,4})\0|(?:<\?xml[^>]*>\s*)?<svg\b)/s;

export function fileTooLarge(): LifeError {
  return limitError(
    `The file is larger than the limit of ${megabytes(currentLimits().decompressedBytes)}. Give the pattern as macrocell.`,
    { field: 'seed' },
  );
}

function unreadable(message: string): LifeError {
  return new LifeError('invalid-pattern', message, { line: 1, column: 1 });
}

/** The text of a pattern file, which is UTF-8. A front end unpacks gzip and zip first: see `open-file.ts`. */
export function decodeText(input: string | Uint8Array): string {
  if (input.length > currentLimits().decompressedBytes) throw fileTooLarge();
  const text = typeof input === 'string' ? input : new TextDecoder().decode(input);
  if (text.startsWith('PK\u0003\u0004'))
    throw unreadable('This is a zip file, which cannot be read here. Unpack it, and give the pattern file inside.');
  if (PICTURE.test(text)) {
    throw unreadable(
      'This is a picture, and Lifeleap does not read cells from pictures. Give the pattern as text, such as RLE.',
    );
  }
  if (text.includes('\0')) {
    throw unreadable(
      'This is not UTF-8 text: it is UTF-16 ("Unicode" in Notepad) or binary. Save the pattern as UTF-8.',
    );
  }
  return text;
}
