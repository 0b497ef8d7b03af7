import { macrocell } from './macrocell/macrocell.ts';
import { apgcode } from './others/apgcode.ts';
import type { PatternFile, ReadOptions } from './pattern-file.ts';
import { finish } from './reading/finish.ts';
import { Notes } from './reading/notes.ts';
import { splitRuleFile } from './reading/rule-choice.ts';
import { Source } from './reading/source.ts';
import { rle } from './rle/rle.ts';

/**
 * Reads stored data and the product's own output: RLE with or without a header, macrocell or an apgcode. Nothing is
 * tidied, and whatever a paste would get a warning for is refused. A script is obeyed only when `options` asks.
 */
export function parsePattern(whole: string, options: ReadOptions = {}): PatternFile {
  const { text, attached } = splitRuleFile(whole);
  const firstLine = new Source(text);
  firstLine.nextLine();
  const format = [macrocell, apgcode].find((each) => each.recognise(firstLine)) ?? rle;
  const source = new Source(text);
  const notes = new Notes({ script: 'ignore', ...options, attached });
  const cells = source.locating(() => format.parse(source, notes));
  const end = source.lineEnd + 1;
  if (text.slice(end).trim() !== '') throw source.error(end, 'The text goes on after the end of the pattern.');
  const [doubt] = notes.warnings;
  if (doubt !== undefined) throw source.error(0, `The pattern is not as Lifeleap writes it. ${doubt}`);
  return finish({ cells, source, start: 0 }, notes);
}
