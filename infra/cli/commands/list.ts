import type { Listing } from '../../../shared/formats/pattern-file.ts';
import { choicesOf, listingOf } from '../../../shared/requests/choices.ts';
import { withSeed } from '../input/files.ts';
import { oneLine } from '../output/messages.ts';
import { writeOutput } from '../output/write.ts';

function lineOf({ pick, file, line, name, excerpt }: Listing): string {
  const place = file === undefined ? `line ${line}` : `${file}:${line}`;
  return `${[`${pick}`, place, name ?? excerpt].map(oneLine).join('\t')}\n`;
}

export async function listCommand(argument: string, { json }: { readonly json?: boolean }): Promise<void> {
  const listings = (await withSeed(argument, choicesOf)).map(listingOf);
  writeOutput('-', json ? `${JSON.stringify(listings)}\n` : listings.map(lineOf).join(''));
}
