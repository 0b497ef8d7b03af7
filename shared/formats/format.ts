import type { Pattern } from '../pattern/pattern.ts';
import type { World } from '../world.ts';
import type { PatternFormat } from './names.ts';
import type { Credits } from './pattern-file.ts';
import type { Notes } from './reading/notes.ts';
import type { Size } from './reading/place.ts';
import type { Source } from './reading/source.ts';
import type { TextSink } from './writing/text-sink.ts';

/** The cells as a file gives them, before its rule and grid are applied. */
export interface Cells {
  readonly pattern: Pattern;
  /** Whether the file says where they lie. */
  readonly positioned: boolean;
  /** The rectangle that they were drawn in. */
  readonly size?: Size;
  /** The size of the cells as they are written, where a header may state another. Only RLE has it. */
  readonly measureBody?: () => Size;
  /** The offset of the first cell in each state, for errors. */
  readonly firstInState?: ReadonlyMap<number, number>;
}

/** A pattern that a file holds as text in another format, as `{"rle": "3o!"}` does. */
export interface InnerText {
  readonly text: string;
  readonly offset: number;
}

/** A sure start, such as a header, wins over a likely one above it, since titles and dates can look like cells. */
export type Certainty = 'sure' | 'likely';

/** Each of `credits` is one line of text. */
export type Writer = (sink: TextSink, world: World, credits: Credits) => void;

export interface Format<Parsed extends Cells | InnerText = Cells> {
  /** Whether the source's current line starts a pattern in this format. It must not move the source. */
  recognise(source: Source): Certainty | undefined;
  /** Whether a line above that one belongs to the pattern, though it would not start one. */
  claimsAbove?(line: string): boolean;
  /** Whether it is also looked for within a sentence. */
  readonly isInline?: boolean;
  /** Whether the text after the pattern is a comment. */
  readonly endsInComments?: boolean;
  /** Reads from the source's next line, and leaves the source before whatever follows the pattern. */
  parse(source: Source, notes: Notes): Parsed;
  readonly writers?: Readonly<Partial<Record<PatternFormat, Writer>>>;
}

export type AnyFormat = Format<Cells | InnerText>;
