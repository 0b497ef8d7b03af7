// Golly's old `.table` and `.tree` files are one section of a rule file, without its heading. The file's name is the rule's.

/** It ends a line that was added to a file, and that the numbers of the file's own lines do not count. */
export const ADDED_LINE_END = '\u2028';

const FIRST_SETTING = /^[ \t]*(?:(n_states|neighborhood)\s?:|num_(?:states|neighbors|nodes)\s?=)/i;

/** The heading that a text lacks, if it is such a file. */
export function missingHeading(text: string): '@TABLE' | '@TREE' | undefined {
  const setting = FIRST_SETTING.exec(/^[ \t]*[^#\s].*/m.exec(text.replace(/^\ufeff/, ''))?.[0] ?? '');
  return setting === null ? undefined : setting[1] ? '@TABLE' : '@TREE';
}

/** Makes such a file a rule file. Any other text comes back as it is. `fileName` may have a folder and an extension. */
export function withHeadings(text: string, fileName: string = 'Table'): string {
  const heading = missingHeading(text);
  const name = fileName.replace(/^.*[/\\]|\.(?:table|tree|rule|txt)$/gi, '').replace(/[\s:#]/g, '_');
  return heading === undefined ? text : [`@RULE ${name}`, heading, text].join(ADDED_LINE_END);
}
