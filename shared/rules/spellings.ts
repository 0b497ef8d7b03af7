// The ways in which births, survivals, states and a neighbourhood's suffix are put together.

/** A rule's parts in lower case, but for the suffix. */
export interface Parts {
  readonly birth?: string;
  readonly survival?: string;
  readonly states?: string;
  readonly suffix: string;
}

/** Gives undefined for text of another shape. */
export type PartsReader = (text: string) => Parts | undefined;

/** `counts` and `suffixes` are the sources of regular expressions. */
export function partsReader(counts: string, suffixes: string): PartsReader {
  const [birth, survival] = [`(?<birth>${counts})`, `(?<survival>${counts})`];
  const late = `(?<late>${suffixes})?`;
  const ending = `(?<early>${suffixes})?(?:(?:[/_][cg]?|g)(?<states>\\d+))?${late}`;
  const spellings = [
    `b${birth}(?:[/_ ]?s|[/_])${survival}${ending}`,
    `s${survival}(?:[/_ ]?b|[/_])${birth}${ending}`,
    `${survival}[/_]b?${birth}${ending}`,
    `${birth}[/_]s${survival}${ending}`,
    `g(?<states>\\d+)/?b${birth}/?s${survival}${late}`,
    `b${birth}${late}`,
    `s${survival}${late}`,
  ].map((spelling) => new RegExp(`^${spelling}$`));
  return (text) => {
    const compact = text.toLowerCase().replace(/ ?\/ ?/g, '/');
    const found = spellings.find((spelling) => spelling.test(compact))?.exec(compact)?.groups;
    if (found === undefined || (found.early && found.late) || !/[\d/]|bs/.test(compact)) return undefined;
    return { ...found, suffix: (found.early ?? found.late ?? '').toUpperCase() };
  };
}

/** As Golly and LifeViewer spell them. */
export function spellParts({ birth = '', survival = '', states, suffix }: Parts): string {
  return (states === undefined ? `B${birth}/S${survival}` : `${survival}/${birth}/${Number(states)}`) + suffix;
}

export function warnOfMissingHalf(text: string, { birth, survival }: Parts, name: string, warnings: string[]): void {
  if (birth !== undefined && survival !== undefined) return;
  warnings.push(`The rule ${text} has only one of its two halves, and was read as ${name}.`);
}
