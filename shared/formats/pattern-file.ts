import type { RuleOptions } from '../rules/options.ts';
import type { Script } from '../script/script.ts';
import type { World } from '../world.ts';

/** What a file says about its pattern, beside the cells. */
export interface Credits {
  readonly name?: string;
  readonly author?: string;
  /** One entry a line. */
  readonly comments?: readonly string[];
  /** The script that was read from the comments. With it, its camera and labels keep their places when they are written. */
  readonly script?: Pick<Script, 'anchor'>;
}

/** A pattern as it was read. */
export interface PatternFile extends Credits {
  readonly world: World;
  readonly comments: string[];
  /** Whatever the reader assumed or left out. */
  readonly warnings: string[];
  /** What the `[[ ]]` script in the comments asks of a player, if there is one. */
  readonly script?: Script;
  /** @internal Whether its text or zip file has further patterns. */
  readonly hasOthers?: boolean;
}

export interface ReadOptions extends RuleOptions {
  /** Takes the place of the file's rule and grid. */
  readonly rule?: string;
  /** `ignore` reads the bare cells, as if a script were any other comment. */
  readonly script?: 'obey' | 'ignore';
  /** Which of several patterns to read, counted from 1. */
  readonly pick?: number;
}

/** One of the patterns of a text or a zip file. */
export interface Listing {
  /** The number to read it by, counted from 1. */
  readonly pick: number;
  /** Its path in the zip file. */
  readonly file?: string;
  /** The line on which it starts, after any comments. */
  readonly line: number;
  /** The name that its comments give. */
  readonly name?: string;
  /** The start of that line. In RLE it is the header, with the size and the rule. */
  readonly excerpt: string;
}

/** A listing that can be read without finding it again. */
export interface Choice extends Omit<Listing, 'pick'> {
  read(options: ReadOptions): PatternFile;
}
