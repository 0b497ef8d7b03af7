import { LifeError, orRefusal } from '../../shared/errors.ts';
import { Archive } from '../../shared/formats/archive.ts';
import type { Choice, Listing, PatternFile, ReadOptions } from '../../shared/formats/pattern-file.ts';
import { choicesOf, listingOf } from '../../shared/requests/choices.ts';
import type { OpenedFields } from '../../shared/requests/seed.ts';
import { liveCells } from '../../shared/rules/live-cells.ts';
import { formatRule } from '../../shared/rules/parse.ts';
import { openSeed } from './opening.ts';
import type { Thumbnail } from './protocol.ts';
import { type RuleFile, readOnBoard } from './reading.ts';
import type { Session } from './session.ts';
import { thumbnailOf } from './thumbnail.ts';

export interface Preview {
  readonly name?: string;
  readonly rule: string;
  readonly population: bigint;
  readonly thumbnail: Thumbnail;
}

/** One choice as a seed, so that it is read without finding it again. */
class Chosen extends Archive {
  readonly #choice: Choice;

  constructor(choice: Choice) {
    super();
    this.#choice = choice;
  }

  read(options: ReadOptions): PatternFile {
    return this.#choice.read(options);
  }

  choices(): Choice[] {
    return [this.#choice];
  }
}

/** The patterns of the last text or zip file that held several. */
export class Choices {
  private readonly session: Session;
  private all: readonly Choice[] = [];
  private ruleFiles?: readonly RuleFile[];
  private isNew: boolean = false;

  constructor(session: Session) {
    this.session = session;
  }

  /** Reads a seed, and keeps its patterns if it has several, also when the one that is asked for is refused. */
  read(fields: OpenedFields, ruleFiles?: readonly RuleFile[]): PatternFile {
    const file = orRefusal(() => readOnBoard(this.session, fields, ruleFiles));
    const all = file instanceof LifeError || file.hasOthers ? orRefusal(() => choicesOf(fields.seed)) : [];
    this.isNew = Array.isArray(all) && all.length > 1;
    if (this.isNew) Object.assign(this, { all, ruleFiles });
    if (file instanceof LifeError) throw file;
    return file;
  }

  /** How many patterns the seed that was just read holds, or 0 if there is nothing to choose from. */
  takeCount(): number {
    const count = this.isNew ? this.all.length : 0;
    this.isNew = false;
    return count;
  }

  /** The first of those that mention every word of a query, and how many do. */
  search(query: string, most: number): { listings: Listing[]; count: number } {
    const words = query.toLowerCase().split(/\s+/);
    const found = this.all.map(listingOf).filter(({ pick, name, file, excerpt }) => {
      const text = [pick, name, file, excerpt].join(' ').toLowerCase();
      return words.every((word) => text.includes(word));
    });
    return { listings: found.slice(0, most), count: found.length };
  }

  pick(pick: number): PatternFile {
    return readOnBoard(this.session, { seed: new Chosen(this.all[pick - 1]) }, this.ruleFiles);
  }

  preview(pick: number): Preview {
    const { name, world } = this.pick(pick);
    const thumbnail = thumbnailOf(world.pattern, world.rule.lattice);
    return { name, rule: formatRule(world.rule, world.topology), population: liveCells(world), thumbnail };
  }

  /** Gives the reader's warnings, or null if it was stopped. */
  open(pick: number, fallbackTitle: string): Promise<string[] | null> {
    const { session, ruleFiles } = this;
    return openSeed(session, new Chosen(this.all[pick - 1]), { fallbackTitle, ruleFiles });
  }
}
