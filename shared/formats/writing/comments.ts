import { formatRule } from '../../rules/parse.ts';
import type { World } from '../../world.ts';
import type { Credits } from '../pattern-file.ts';
import { ruleInComment } from '../reading/stated-rule.ts';
import type { TextSink } from './text-sink.ts';

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/;

/** Removes line breaks from credits, since the text after one would be read as cells or a setting. */
export function asLines({ name, author, comments = [] }: Credits): Credits {
  const printable = (text: string): string => text.replace(/[^\P{Cc}\t]|[\u2028\u2029]/gu, ' ').trimEnd();
  return {
    name: name && printable(name).trim(),
    author: author && printable(author).trim(),
    comments: comments.flatMap((comment) => comment.split(LINE_BREAK)).map(printable),
  };
}

/** A format with no place for the rule is read under the first that a comment states. So the true one goes before any other. */
export function withTrueRule(credits: Credits, { rule, topology }: World): Credits {
  const { comments = [] } = credits;
  const stated = comments.map((comment) => ruleInComment(comment.trim())).find(Boolean);
  const own = formatRule(rule, topology);
  return stated === undefined || stated === own ? credits : { ...credits, comments: [`Rule: ${own}`, ...comments] };
}

/** `#N`, `#O` and `#C` lines, as in RLE and macrocell. */
export function writeTaggedComments(sink: TextSink, { name, author, comments = [] }: Credits): void {
  if (name) sink.line(`#N ${name}`);
  if (author) sink.line(`#O ${author}`);
  for (const comment of comments) sink.line(`#C ${comment}`.trimEnd());
}

/** For formats with one kind of comment, where the name and the author are told by a label. */
export function writeLabelledComments(
  sink: TextSink,
  mark: '!' | '#D ',
  { name, author, comments = [] }: Credits,
): void {
  if (name) sink.line(`${mark}Name: ${name}`);
  if (author) sink.line(`${mark}Author: ${author}`);
  for (const comment of comments) {
    const needsSpace = (mark === '!' ? /^ |^(name|author):/i : /^ ?(name|author):/i).test(comment);
    sink.line(`${mark}${needsSpace ? ' ' : ''}${comment}`.trimEnd());
  }
}
