import type { Paste } from '../../edits.ts';
import { createUniverse } from '../../engine/create-universe.ts';
import { megabytes } from '../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { minOf } from '../../pattern/rect.ts';
import { bytesOf } from '../../pattern/tree.ts';
import { INFINITE_PLANE } from '../../rules/topology.ts';
import { type Arguments, fault } from '../arguments.ts';
import type { Frame } from '../frame.ts';
import { readSnippet, type Snippet, TRANSFORMS } from './snippet.ts';

const EVOLVED = /^([^[]*)\[(\d{0,15})\]$/;
/** A snippet is run this many generations at a time. Each stride costs as much as this many more squares would. */
const STRIDE = 64n;
const SQUARES_A_STRIDE = 64;

/** Whether the next word goes on with RLE that is wrapped over lines. Some words of a paste have only RLE's letters. */
function hasMoreRle(args: Arguments): boolean {
  const word = args.peek() ?? '';
  const isOtherWord = args.areOver || args.hasNumber() || word === 'XT' || Object.hasOwn(TRANSFORMS, word);
  return !isOtherWord && /^(?:[\d.$A-Xbo-z]+!?|!)$/.test(word);
}

/** Something that a script has only so much of. Once that is spent, each further use is a fault, before it costs anything. */
class Allowance {
  private left: number;
  /** In words. They are made only at need, as the first number that is given commas loads the locale's data. */
  private readonly limit: () => string;

  constructor(most: number, limit: () => string) {
    this.left = most;
    this.limit = limit;
  }

  spend(amount: number): void {
    this.left -= amount;
    if (this.left < 0) throw fault(`The script is past the limit of ${this.limit()}.`);
  }
}

const countOf = (most: number, things: string): Allowance =>
  new Allowance(most, () => `${most.toLocaleString('en')} ${things}`);

/** Reads a script's snippets, remembers those with a name, and keeps them all within the limits. */
export class SnippetStore {
  private readonly frame: Frame;
  private readonly warn: (warning: string) => void;
  private readonly named: Map<string, Snippet> = new Map();
  private readonly speltCells: Allowance = countOf(LIMITS.pastedCells, 'cells');
  private readonly pastedCells: Allowance = countOf(LIMITS.pastedCells, 'pasted cells');
  private readonly pastes: Allowance = countOf(LIMITS.pastes, 'pastes');
  private readonly times: Allowance = countOf(LIMITS.pasteTimes, 'listed generations');
  private readonly bytes: Allowance = new Allowance(LIMITS.editBytes, () => `${megabytes(LIMITS.editBytes)} of pastes`);
  private readonly work: Allowance = new Allowance(
    LIMITS.pasteWork,
    () => 'work on running cells before they are pasted',
  );

  constructor(frame: Frame, warn: (warning: string) => void) {
    this.frame = frame;
    this.warn = warn;
  }

  define(name: string, snippet: Snippet): void {
    if (this.named.has(name)) throw fault('An earlier one has that name.');
    if (name.includes('[')) throw fault('A name cannot have a "[" in it.');
    this.named.set(name, snippet);
  }

  readCells(args: Arguments): Snippet {
    if (args.take('RANDCELLS')) throw fault('RANDCELLS, which makes random cells, is not obeyed.');
    let last = args.word('cells');
    const words = [last];
    while (!last.endsWith('!') && hasMoreRle(args)) {
      last = args.word('cells');
      words.push(last);
    }
    return readSnippet(words.join(''), (count, state) => this.admitRun(count, state));
  }

  /** `generations` is the n of `name[n]`. */
  readNameOrCells(args: Arguments): { snippet: Snippet; generations: bigint } {
    const word = args.peek() ?? '';
    const [, name = word, generations = ''] = EVOLVED.exec(word) ?? [];
    const snippet = this.named.get(name);
    if (snippet === undefined) return { snippet: this.readCells(args), generations: 0n };
    args.at++;
    // Past a limit, it is refused before it is turned and moved.
    for (const allowance of [this.pastes, this.times, this.pastedCells, this.bytes]) allowance.spend(0);
    return { snippet, generations: BigInt(generations) };
  }

  /** The snippet after it has run by itself. Its area is then that of its cells. */
  evolve(snippet: Snippet, generations: bigint): Snippet {
    if (generations === 0n) return snippet;
    const { rule } = this.frame.world;
    let { cells } = snippet;
    const universe = createUniverse({ pattern: cells, rule, topology: INFINITE_PLANE, generation: 0n });
    try {
      while (universe.generation < generations) {
        const stride = minOf(STRIDE, generations - universe.generation);
        this.work.spend(Number(stride) * (cells.squares + SQUARES_A_STRIDE) * rule.range ** 2);
        universe.advance(stride);
        cells = universe.snapshot().pattern;
      }
    } finally {
      universe.dispose();
    }
    return { cells, area: cells.bounds ?? { ...snippet.area, width: 0n } };
  }

  admitPaste({ cells }: Snippet, times: Paste['times']): void {
    this.pastes.spend(1);
    this.times.spend('first' in times ? 1 : times.length);
    this.pastedCells.spend(Number(cells.population));
    this.bytes.spend(bytesOf(cells.tree));
  }

  private admitRun(count: number, state: number): number {
    this.speltCells.spend(count);
    const { world, dropsMarks } = this.frame;
    if (dropsMarks) return state & 1;
    if (state < world.rule.states) return state;
    this.warn(`The script pastes states that ${world.rule.name} does not have. They were taken as state 1.`);
    return 1;
  }
}
