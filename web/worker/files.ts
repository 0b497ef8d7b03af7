import { type ProxyMarked, proxy } from 'comlink';
import { withoutEdits } from '../../shared/edits.ts';
import type { Archive } from '../../shared/formats/archive.ts';
import { isGzip } from '../../shared/formats/bytes/gzip.ts';
import { isZip } from '../../shared/formats/bytes/zip.ts';
import type { Credits as FileCredits } from '../../shared/formats/pattern-file.ts';
import { isRuleFileAlone } from '../../shared/formats/recover/attached-rule.ts';
import { type WrittenRun, writeRun } from '../../shared/formats/whole-run.ts';
import { type PatternFormat, type WrittenPattern, writePattern } from '../../shared/formats/write.ts';
import { crop } from '../../shared/pattern/algebra.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import { withoutPastes } from '../../shared/script/stored-script.ts';
import { readBoard, writeBoard } from '../documents/board-text.ts';
import { type Credits, seedOf } from '../documents/drawing.ts';
import type { StoredBoard } from '../documents/save-format.ts';
import type { DocumentSource } from '../documents/tab-saves.ts';
import { isFromCatalogue } from './catalogue-list.ts';
import { Choices } from './choices.ts';
import { type OpenOptions, openSeed } from './opening.ts';
import { blankBoard, type Session } from './session.ts';

/** Few files are packed, so the page starts without the code for them. */
async function unpacked(file: Uint8Array): Promise<Uint8Array | Archive> {
  if (!isGzip(file) && !isZip(file)) return file;
  const [{ openFile }, { portableZlib }] = await Promise.all([
    import('../../shared/formats/open-file.ts'),
    import('../../shared/formats/bytes/portable-zlib.ts'),
  ]);
  return openFile(file, portableZlib);
}

/** Boards to and from text. */
export class Files implements DocumentSource {
  readonly choices: Choices & ProxyMarked;
  private readonly session: Session;

  constructor(session: Session) {
    this.session = session;
    this.choices = proxy(new Choices(session));
  }

  /** Opens a file's bytes, or anything else that the API takes as a seed. Gives the reader's warnings, or null if stopped. */
  async open(given: string | Uint8Array, options?: OpenOptions): Promise<string[] | null> {
    const signal = this.session.begin();
    const seed = typeof given === 'string' ? given : await unpacked(given);
    // An address picks its pattern by number.
    if (options?.isFromAddress) return openSeed(this.session, seed, options, signal);
    return openSeed(this.session, seed, options, signal, (fields) => this.choices.read(fields, options?.ruleFiles));
  }

  isRuleFileAlone(text: string): boolean {
    return isRuleFileAlone(text);
  }

  openBlank(): void {
    this.session.show(blankBoard());
  }

  documentsToSave(): StoredBoard[] {
    const { session } = this;
    const boards = session.revision > 0 ? [...session.takeClosed(), session.board] : [];
    return boards.map(writeBoard);
  }

  /** The board as a save would hold it, for another worker to `restore`. */
  copyOfBoard(): StoredBoard {
    return writeBoard(this.session.board);
  }

  restore(save: StoredBoard, outdated?: number): boolean {
    const own = this.session.find(save.key);
    const isRead = own === undefined || own.document.revision === outdated;
    this.session.show(isRead ? readBoard(save) : own);
    if (isFromCatalogue(this.session.drawing)) this.session.publish(this.session.drawing.edits);
    return isRead;
  }

  changeKey(key: string, newKey: string): void {
    this.session.changeId(key, newKey);
  }

  credits(): Credits {
    const { title, author, comments } = this.session.drawing;
    return { title, author, comments };
  }

  private fileCredits(): FileCredits {
    const { drawing, first } = this.session;
    const { title, author, comments, script } = drawing;
    return { name: title || undefined, author, comments: withoutPastes(comments, first), script };
  }

  write(format: PatternFormat): WrittenPattern {
    return writePattern(this.session.world, format, this.fileCredits());
  }

  /** The drawing from its first generation, with all its edits. */
  writeWhole(maxBytes?: number): WrittenRun {
    const { drawing, world } = this.session;
    return writeRun(seedOf(drawing, world), world.generation, { ...this.fileCredits(), maxBytes });
  }

  /** The selection, or else the whole board, for the clipboard. */
  copy(selection: Rect | null): string {
    const { world } = this.session;
    return writePattern(selection ? { ...withoutEdits(world), pattern: crop(world.pattern, selection) } : world, 'auto')
      .text;
  }
}
