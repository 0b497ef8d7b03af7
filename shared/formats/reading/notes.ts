import { limitError } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import type { ParsedRule } from '../../rules/parse.ts';
import type { Size } from './place.ts';
import { type ChoiceOptions, chooseRule } from './rule-choice.ts';
import type { Source } from './source.ts';

export interface Point {
  readonly x: bigint;
  readonly y: bigint;
}

/** A stretch of text, and where in a file it stands. */
interface Mention {
  readonly source: Source;
  readonly text: string;
  readonly offset: number;
}

/**
 * What a warning is about, the most important first: `cells` that surely differ from what the file meant, a `guess` that
 * is likely right, or the `comments` alone. Where there is room for only some warnings, the first are kept.
 */
const CONCERNS = ['cells', 'guess', 'comments'] as const;
type Concern = (typeof CONCERNS)[number];

/** The start of a script, or else the end. A wiki's link, such as `[[ LWSS ]]` or `[[ T tetromino ]]`, is part of a name. */
const SCRIPT_IN_CREDIT = /(?<!\S)\[\[ (?=[A-Z]{5}|[A-Z]{1,4} [-\d]|(?:GRID|RLE \S+) )|$/;

/** All that a file holds beside its cells, gathered as it is read. */
export class Notes {
  name: string | undefined;
  author: string | undefined;
  readonly comments: string[] = [];
  /** The rule as the file spells it. */
  rule: Mention | undefined;
  /** Whether the caller's rule takes the place of the file's. */
  readonly isOverridden: boolean;
  readonly ignoresScript: boolean;
  /** The top-left corner of the cells that follow. */
  corner: Point | undefined;
  /** The size in an RLE header. */
  size: Size | undefined;
  generation: bigint = 0n;
  /** The first warning that text was left out. */
  omission: Mention | undefined;
  /** Whether another pattern follows. */
  isFollowed: boolean = false;
  /** The offsets of the patterns in a pair of brackets, if it holds several, and which of them is to be read. */
  items: number[] = [];
  readonly item: number;
  /** One warning of each kind, so that a fault on every line costs no more than one. */
  readonly #warnings: Map<string, { text: string; concern: Concern }> = new Map();
  /** While the rule is only a guess: what is to be said of that, if anything. */
  #guess: { readonly doubt?: string } | undefined;
  readonly #options: ChoiceOptions;

  constructor(options: ChoiceOptions, item: number = 0) {
    this.item = item;
    this.#options = options;
    this.ignoresScript = options.script === 'ignore';
    this.isOverridden = options.rule !== undefined || options.ruleFile !== undefined;
  }

  get warnings(): string[] {
    const all = [...this.#warnings.values()];
    const doubt = this.isOverridden ? undefined : this.#guess?.doubt;
    if (doubt !== undefined) all.unshift({ text: doubt, concern: 'cells' });
    return CONCERNS.flatMap((kind) => all.filter(({ concern }) => concern === kind).map(({ text }) => text));
  }

  get isRuleDoubtful(): boolean {
    return this.#guess?.doubt !== undefined;
  }

  /** The rule to run. `annotations` takes the place of the caller's. */
  chooseRule(annotations: ChoiceOptions['annotations'] = this.#options.annotations): ParsedRule {
    try {
      return chooseRule(this.rule?.text, { ...this.#options, annotations });
    } catch (error) {
      throw this.rule === undefined || this.isOverridden ? error : this.rule.source.locate(error, this.rule.offset);
    }
  }

  /** How many states the cells may have, by the rule as far as it is known. */
  get states(): number {
    const { rule, annotated } = this.chooseRule();
    return (annotated ?? rule).states;
  }

  warn(warning: string, concern: Concern = 'guess'): void {
    this.#warnings.set(warning, { text: warning, concern });
  }

  warnAt(source: Source, offset: number, warning: string, concern: Concern = 'guess'): void {
    if (this.#warnings.has(warning)) return;
    this.#warnings.set(warning, { text: `At line ${source.placeOf(offset).line}: ${warning}`, concern });
  }

  /** Reports text that is neither cells nor a comment, and so may have been meant as cells. */
  omit(source: Source, offset: number, warning: string, concern: Concern = 'guess'): void {
    this.omission ??= { source, text: warning, offset };
    this.warnAt(source, offset, warning, concern);
  }

  addComment(text: string): void {
    if (this.comments.push(text) <= LIMITS.commentLines) return;
    const limit = LIMITS.commentLines.toLocaleString('en');
    throw limitError(`The file is past the limit of ${limit} lines of comments. Take some out.`);
  }

  /** A second name or author is kept as a comment, and so is a script on the line of one. */
  addCredit(kind: 'name' | 'author', written: string): void {
    const scriptStart = written.search(SCRIPT_IN_CREDIT);
    const text = written.slice(0, scriptStart).trim();
    if (this[kind] === undefined) this[kind] = text || undefined;
    else if (text !== '') this.addComment(text);
    if (scriptStart < written.length) this.addComment(written.slice(scriptStart));
  }

  /** The later of two rules wins. */
  setRule(source: Source, text: string, offset: number): void {
    if (text === '') return;
    if (this.rule !== undefined && !this.#guess && this.rule.text.toLowerCase() !== text.toLowerCase()) {
      this.warn('The file gives its rule more than once; the last was used.', 'cells');
    }
    this.rule = { source, text, offset };
    this.#guess = undefined;
  }

  /** For a rule that holds only if the file sets none. One that is in doubt does not replace one that is not. */
  guessRule(source: Source, text: string, offset: number, doubt?: string): void {
    if (this.rule !== undefined && (!this.#guess || (doubt !== undefined && !this.isRuleDoubtful))) return;
    this.rule = { source, text, offset };
    this.#guess = { doubt };
  }
}
