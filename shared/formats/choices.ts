import type { Choice, Listing } from './pattern-file.ts';
import { readFound } from './read.ts';
import type { Post } from './recover/attached-rule.ts';
import { type Found, patternsFrom } from './recover/several.ts';

const NAME = /^ *(?:#N|(?:!|#D ?)Name:)[ \t]+(\S.*)/im;
/** Some formats have their comments under their first line. */
const COMMENTS_BELOW = /^.*(?:[\n\r] *[#!].*)*/;
const LOOK_AHEAD = 2000;
const LONGEST_EXCERPT = 80;

function describe({ paste: { source }, start, from, item }: Found): Pick<Listing, 'name' | 'excerpt'> {
  const offset = item?.offset ?? start.offset;
  const ahead = source.written.slice(offset, offset + LOOK_AHEAD);
  const below = start.format.endsInComments ? '' : COMMENTS_BELOW.exec(ahead)?.[0];
  const name = NAME.exec(`${source.written.slice(from, start.offset)}\n${below}`)?.[1].trim();
  return {
    name,
    excerpt: ahead
      .split(/[\n\r]/, 1)[0]
      .slice(0, LONGEST_EXCERPT)
      .trim(),
  };
}

/** The patterns of a post from `first` on, of which none is read until it is asked for. */
export function choicesIn(first: Found, attached: Post['attached']): Choice[] {
  const { text } = first.paste.source;
  let line = 1;
  let lineEnd = text.indexOf('\n');
  return Array.from(patternsFrom(first), (found) => {
    for (const offset = found.item?.offset ?? found.start.offset; lineEnd >= 0 && lineEnd < offset; line++)
      lineEnd = text.indexOf('\n', lineEnd + 1);
    return { line, ...describe(found), read: (options) => readFound(found, attached, options) };
  });
}
