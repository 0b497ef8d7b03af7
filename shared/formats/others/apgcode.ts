/**
 * Catagolue's codes. Under a Generations rule a code has several *layers*, parted by `_`, which all start at the corner
 * of the pattern's bounds:
 *
 *     layer 0       the live cells
 *     layer 1       the dying cells
 *     layers 2...   in binary, lowest digit first: how many more states each dying cell has to go through
 */
import { limitError } from '../../errors.ts';
import { mapStates } from '../../pattern/algebra.ts';
import { PatternBuilder } from '../../pattern/builder.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import { forEachRun } from '../../pattern/runs.ts';
import type { Rule } from '../../rules/rule.ts';
import type { Cells, Format } from '../format.ts';
import type { Notes } from '../reading/notes.ts';
import type { Source } from '../reading/source.ts';

const STRIP_HEIGHT = 5;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';
/** `yz` stands for this many blank columns. */
const LONGEST_GAP = 39;
/** That is enough for a rule of 256 states. */
const MOST_LAYERS = 10;
/** The cells in the bounds of a pattern that is given a code. */
const LARGEST_AREA = 1n << 26n;

/** The prefixes of all Catagolue's codes, of which only those with `x` hold cells. */
const PREFIX = /^(?:x[spq]\d{1,40}_|yl\d{1,40}_|ov_[spq]\d|zz_[A-Z])/i;
/** A code, with the rule that follows it in a Catagolue address. */
const CODE = /(x[spq]\d+_)([0-9a-z]*(?:_[0-9a-z]+)*)(?:\/([\w-]+))?\/?/iy;

/** Whether every state above 1 is a step in a cell's decay. */
export const hasDyingStates = ({ states, liveStates, plain }: Rule): boolean =>
  states > 2 && liveStates.length === 1 && plain === undefined;

/** A bit for each layer that holds a cell in this state. */
const layersOfState = (state: number, states: number): number => (state < 2 ? state : 4 * (states - 1 - state) + 2);

function encodeGap(columns: number): string {
  const full = Math.floor((columns - 1) / LONGEST_GAP);
  const rest = columns - full * LONGEST_GAP;
  return 'yz'.repeat(full) + (rest < 4 ? '0wx'[rest - 1] : `y${DIGITS[rest - 4]}`);
}

/** Encodes one of the eight orientations: bit 0 mirrors x, bit 1 mirrors y, and bit 2 then swaps them. */
function encodeRuns(runs: readonly number[], width: number, height: number, orientation: number): string {
  const [columns, rows] = orientation & 4 ? [height, width] : [width, height];
  const strips = new Uint8Array(columns * Math.ceil(rows / STRIP_HEIGHT));
  for (let i = 0; i < runs.length; i += 3) {
    const y = orientation & 2 ? height - 1 - runs[i + 1] : runs[i + 1];
    for (let at = runs[i]; at < runs[i] + runs[i + 2]; at++) {
      const x = orientation & 1 ? width - 1 - at : at;
      const row = orientation & 4 ? x : y;
      strips[Math.floor(row / STRIP_HEIGHT) * columns + (orientation & 4 ? y : x)] |= 1 << (row % STRIP_HEIGHT);
    }
  }
  // A layer need not reach the last strip, and ends with its last cell.
  let [code, end] = ['', 0];
  for (let start = 0; start < strips.length; start += columns) {
    if (start > 0) code += 'z';
    for (let at = start, gap = 0; at < start + columns; at++, gap++) {
      if (strips[at] === 0) continue;
      code += (gap > 0 ? encodeGap(gap) : '') + DIGITS[strips[at]];
      end = code.length;
      gap = -1;
    }
  }
  return code.slice(0, end) || '0';
}

function encodeOrientations(pattern: Pattern, states: number, count: number): string[] {
  const { bounds } = pattern;
  if (bounds === null) return ['0'];
  if (bounds.width * bounds.height > LARGEST_AREA)
    throw limitError('The pattern is too large for an apgcode. Use RLE or macrocell.');
  const layers: number[][] = [];
  forEachRun(pattern, (x, y, length, state) => {
    for (let layer = 0, bits = layersOfState(state, states); bits !== 0; layer++, bits >>= 1) {
      layers[layer] ??= [];
      if (bits & 1) layers[layer].push(x, y, length);
    }
  });
  return Array.from({ length: count }, (_, turn) =>
    layers.map((runs) => encodeRuns(runs, Number(bounds.width), Number(bounds.height), turn)).join('_'),
  );
}

/** The part of an apgcode after its prefix, for a pattern as it lies, under a rule of so many states. */
export function encodeWechsler(pattern: Pattern, states: number = 2): string {
  return encodeOrientations(pattern, states, 1)[0];
}

/** The shorter code, or else the first in ASCII. */
export const betterCode = (a: string, b: string): string =>
  b.length < a.length || (b.length === a.length && b < a) ? b : a;

/** The best code over all phases and the eight orientations of a square. */
export function canonicalWechsler(phases: readonly Pattern[], states: number = 2): string {
  return phases.flatMap((phase) => encodeOrientations(phase, states, 8)).reduce(betterCode);
}

/** The cells of the part of a code after its prefix. A cell's state has a bit for each layer that holds it. */
export function decodeLayers(code: string): Pattern {
  const builder = new PatternBuilder();
  code.split('_').forEach((text, layer) => {
    for (let at = 0, x = 0, top = 0; at < text.length; at++) {
      const value = DIGITS.indexOf(text[at]);
      if (text[at] === 'z') {
        x = 0;
        top += STRIP_HEIGHT;
      } else if (text[at] === 'y') x += 4 + DIGITS.indexOf(text[++at]);
      else if (value >= 1 << STRIP_HEIGHT) x += text[at] === 'w' ? 2 : 3;
      else {
        for (let row = 0; row < STRIP_HEIGHT; row++) builder.addBits(x, top + row, (value >> row) & 1, layer);
        x++;
      }
    }
  });
  return builder.build();
}

/** Undefined if the layers spell a state that the rule does not have. */
function decodeStates(code: string, rule: Rule): Pattern | undefined {
  if (!hasDyingStates(rule) || code.split('_').length > MOST_LAYERS) return;
  const spellings = Array.from({ length: rule.states }, (_, state) => layersOfState(state, rule.states));
  const layers = decodeLayers(code);
  const pattern = mapStates(layers, (bits) => Math.max(0, spellings.indexOf(bits)));
  return pattern.population === layers.population ? pattern : undefined;
}

function parse(source: Source, notes: Notes): Cells {
  source.nextLine();
  const { text, lineStart } = source;
  CODE.lastIndex = lineStart;
  const match = CODE.exec(text);
  if (match === null) {
    throw source.error(
      lineStart,
      'This apgcode names a kind of pattern and holds no cells. Give the RLE from its Catagolue page.',
    );
  }
  const [whole, prefix, written, rule] = match;
  const code = written.toLowerCase();
  const [end, codeEnd] = [lineStart + whole.length, lineStart + prefix.length + code.length];
  if (code === '' || text[end] === '_') throw source.error(end, 'The apgcode is cut short after "_". Copy all of it.');
  if (code.replace(/y[^_]/g, '').includes('y'))
    throw source.error(codeEnd, 'The apgcode is cut short after "y". Copy all of it.');
  if (/^[.,;)]?[^\s.,;)]/.test(text.slice(end, end + 2)))
    throw source.stray(end, 'an apgcode', 'After "_" come only digits and letters.');
  if (rule !== undefined) notes.setRule(source, rule, codeEnd + 1);
  const pattern = code.includes('_') ? decodeStates(code, notes.chooseRule().rule) : decodeLayers(code);
  if (pattern === undefined) {
    const cause = `This apgcode has states that ${notes.chooseRule().rule.name} lacks.`;
    throw source.error(lineStart, `${cause} Give its Generations rule, as in xq1_3_03/g3b2s.`, 'invalid-state');
  }
  if (/^xs/i.test(prefix) && Number(prefix.slice(2, -1)) !== Number(pattern.population)) {
    notes.warn(
      `The apgcode holds ${pattern.population} cells, not the number that it starts with; it may be cut short.`,
    );
  }
  source.resumeAt(end);
  return { pattern, positioned: false };
}

/** Catagolue's name for an object, such as `xq4_153`. */
export const apgcode: Format = {
  recognise: ({ line }) => (PREFIX.test(line) ? 'likely' : undefined),
  isInline: true,
  parse,
};
