// Golly's old `.table` and `.tree` files are one section of a rule file, without its heading. The file's name is the rule's.

const FIRST_SETTING = /^[ \t]*(?:(n_states|neighborhood)\s?:|num_(?:states|neighbors|nodes)\s?=)/i;

/** The heading that a text lacks, if it is such a file. */
export function missingHeading(text: string): '@TABLE' | '@TREE' | undefined {
  const setting = FIRST_SETTING.exec(/^[ \t]*[^#\s].*/m.exec(text.replace(/^\ufeff/, ''))?.[0] ?? '');
  return setting === null ? undefined : setting[1] ? '@TABLE' : '@TREE';
}

/** The name of such a file's rule. `fileName` may have a folder and an extension. */
export const nameFromFile = (fileName: string = 'Table'): string =>
  fileName.replace(/^.*[/\\]|\.(?:table|tree|rule|txt)$/gi, '').replace(/[\s:#]/g, '_');
