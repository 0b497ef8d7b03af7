/** The patterns in a zip file, and the rule files that serve them. */
import { currentLimits, pollBudget } from '../budget.ts';
import { LifeError, limitError, orRefusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { ruleFileName } from '../rules/parse.ts';
import { Archive } from './archive.ts';
import { decodeText, fileTooLarge } from './bytes/decode.ts';
import { unpack, type Zlib } from './bytes/gzip.ts';
import { type ZipEntry, zipEntries } from './bytes/zip.ts';
import { choicesIn } from './choices.ts';
import type { Choice, PatternFile, ReadOptions } from './pattern-file.ts';
import { pastTheLast, withCount } from './picking.ts';
import { takeRuleFiles } from './recover/attached-rule.ts';
import { isPlainlyPattern } from './recover/find-start.ts';
import { findFirst } from './recover/several.ts';
import { listNames } from './tables/list.ts';

/** Folders, and what macOS and Windows add to them. */
const HIDDEN = /(?:^|\/)(?:__MACOSX\/|\.[^./]|Thumbs\.db$|desktop\.ini$)|\/$/i;
const PATTERN_FILE = /\.(?:rle|mc|cells|life?|l|mcl|csv|json|pbm|apg|sss)(?:\.gz)?$/i;
const RULE_FILE = /\.(?:rule|table|tree)(?:\.gz)?$/i;
/** A file of notes may hold patterns too. Scripts, pictures and the like are not unpacked. */
const TEXT_FILE = /(?:\.(?:txt|md)|(?:^|\/)[^./]+)(?:\.gz)?$/i;
const LONGEST_PATH = 200;

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
const stemOf = (path: string): string => path.slice(folderOf(path).length).replace(/(?:\.\w{1,5})?(?:\.gz)?$/i, '');
const shown = (path: string): string => (path.length > LONGEST_PATH ? `…${path.slice(-LONGEST_PATH)}` : path);

/** Names a file in the errors that come of it. */
function inFile<Value>(path: string, read: () => Value): Value {
  const result = orRefusal(read);
  if (!(result instanceof LifeError)) return result;
  throw new LifeError(result.code, `${shown(path)}: ${result.message}`, result.place, result.remedy);
}

/** The limit on a file holds for all the entries together, and for what is gzipped within them. */
function unpackAll(entries: readonly ZipEntry[], zlib: Zlib): [path: string, bytes: Uint8Array][] {
  let room = entries.reduce((left, { size }) => left - size, currentLimits().decompressedBytes);
  if (room < 0) throw fileTooLarge();
  return entries.map((entry) => {
    pollBudget();
    const packed = entry.unpack();
    const bytes = inFile(entry.path, () => unpack(packed, zlib, room + entry.size));
    room -= bytes.length - entry.size;
    return [entry.path, bytes];
  });
}

/** A pattern file that cannot be read keeps its number, so that picking it tells why. */
function choicesInFile(path: string, bytes: Uint8Array): Choice[] {
  const isPatternFile = PATTERN_FILE.test(path);
  const choices = orRefusal(() => {
    const { text, attached } = takeRuleFiles(decodeText(bytes));
    const first = findFirst(text);
    return isPatternFile || isPlainlyPattern(first.start, first.paste.source) ? choicesIn(first, attached) : [];
  });
  if (!(choices instanceof LifeError)) return choices;
  const read = (): never => {
    throw choices;
  };
  return isPatternFile ? [{ line: 1, excerpt: '', read }] : [];
}

export class ZipPatterns extends Archive {
  readonly #choices: Choice[] = [];
  readonly #ruleFiles: { readonly path: string; readonly name: string; readonly text: string | LifeError }[] = [];
  /** The paths of the files that are neither patterns nor rules. */
  readonly #unused: Set<string>;

  constructor(file: Uint8Array, zlib: Zlib) {
    super();
    const entries = zipEntries(file, zlib).filter(({ path, size }) => size > 0 && !HIDDEN.test(path));
    this.#unused = new Set(entries.map(({ path }) => path));
    // Pattern files come before a README that shows one.
    const wanted = [PATTERN_FILE, TEXT_FILE, RULE_FILE].flatMap((kind) =>
      entries.filter(({ path }) => kind.test(path)),
    );
    for (const [path, bytes] of unpackAll(wanted, zlib)) {
      if (RULE_FILE.test(path)) this.addRuleFile(path, bytes);
      else for (const choice of choicesInFile(path, bytes)) this.addChoice(path, choice);
    }
    if (this.#choices.length > 0) return;
    const held =
      entries.length === 0 ? 'It is empty.' : `It holds ${listNames(entries.map(({ path }) => shown(path)))}.`;
    throw new LifeError('no-pattern', `There is no pattern file in this zip file. ${held}`, { field: 'seed' });
  }

  choices(): Choice[] {
    return this.#choices;
  }

  read(options: ReadOptions): PatternFile {
    const { pick } = options;
    const { length } = this.#choices;
    if (pick !== undefined && pick > length) throw pastTheLast('zip file', length);
    const read = this.#choices[(pick ?? 1) - 1].read(options);
    const unused = `Of the zip file, these were not used: ${listNames([...this.#unused].map(shown))}.`;
    const warnings = this.#unused.size > 0 && (pick ?? 1) === 1 ? [...read.warnings, unused] : read.warnings;
    const file = { ...read, warnings, ...(length > 1 && { hasOthers: true }) };
    return length > 1 && pick === undefined ? withCount(file, 'zip file', length) : file;
  }

  private addRuleFile(path: string, bytes: Uint8Array): void {
    const text = orRefusal(() => inFile(path, () => decodeText(bytes)));
    const name = text instanceof LifeError ? text : orRefusal(() => ruleFileName(text, stemOf(path)));
    this.#ruleFiles.push({ path, name: name instanceof LifeError ? stemOf(path) : name, text });
    this.#unused.delete(path);
  }

  private addChoice(path: string, choice: Choice): void {
    const read = (options: ReadOptions): PatternFile => {
      const findRuleFile = (name: string): string | undefined =>
        this.ruleFileFor(name, path) ?? options.findRuleFile?.(name);
      const file = inFile(path, () => choice.read({ ...options, findRuleFile }));
      return { ...file, name: file.name ?? stemOf(shown(path)) };
    };
    this.#unused.delete(path);
    if (this.#choices.push({ ...choice, file: shown(path), read }) <= LIMITS.patterns) return;
    const limit = LIMITS.patterns.toLocaleString('en');
    throw limitError(`The zip file is past the limit of ${limit} patterns. Split it.`, { field: 'seed' });
  }

  /** Of several files of one rule, the one beside the pattern. */
  private ruleFileFor(rule: string, patternPath: string): string | undefined {
    const isNamed = (name: string): boolean => name.toLowerCase() === rule.toLowerCase();
    const files = this.#ruleFiles.filter(({ name, path }) => isNamed(name) || isNamed(stemOf(path)));
    const text = (files.find(({ path }) => folderOf(path) === folderOf(patternPath)) ?? files.at(0))?.text;
    if (text instanceof LifeError) throw text;
    return text;
  }
}
