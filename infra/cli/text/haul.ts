import type { Haul, HaulEntry } from '../../../shared/search/haul.ts';
import { soupSeed } from '../../../shared/search/survey.ts';
import { isStandardOutput } from '../output/file-names.ts';
import { oneLine } from '../output/messages.ts';

export interface HaulFlags {
  readonly output?: string;
  readonly json?: boolean;
}

export const counted = (count: number): string => count.toLocaleString('en');
export const labelOf = ({ apgcode, name }: HaulEntry): string => (name ? `${name} (${apgcode})` : apgcode);

function haulTable(haul: Haul): string {
  const { census, growing, undecided, unsettled, longest } = haul;
  const width = counted(census[0]?.count ?? 0).length;
  const listed = (title: string, items: readonly unknown[]): string[] =>
    items.length > 0 ? [`${title}: ${items.join(', ')}`] : [];
  return [
    `${counted(haul.soups)} soups of ${haul.rule}, from ${soupSeed(haul, haul.from)}`,
    ...census.map(
      (entry) => `${counted(entry.count).padStart(width)}  ${labelOf(entry)}, first in soup ${entry.samples[0]}`,
    ),
    ...listed('Growing', growing),
    ...listed('Undecided', undecided),
    ...(unsettled ? [`Did not settle: ${counted(unsettled.length)} soups, which are not in the census`] : []),
    ...listed(
      'Longest',
      longest.map(({ index, settledAt }) => `${index} (${counted(Number(settledAt))} generations)`),
    ),
  ]
    .map(oneLine)
    .join('\n');
}

/** A terminal gets a table. A file or a pipe gets JSON, which can be merged later. */
export function haulText(haul: Haul, { output, json }: HaulFlags): string {
  const isForPeople = !json && isStandardOutput(output) && process.stdout.isTTY;
  return `${isForPeople ? haulTable(haul) : JSON.stringify(haul)}\n`;
}
