import { mapStates } from '../../pattern/algebra.ts';
import { moveTo } from '../../pattern/geometry.ts';
import type { Cells, Format } from '../format.ts';
import type { Notes } from '../reading/notes.ts';
import { Source } from '../reading/source.ts';
import { RleScanner } from '../rle/cells.ts';

/** MCell's settings: those that give the rule and the grid, and those that only say how it shows the pattern. */
const KNOWN_SETTINGS = /^(?:GAME|RULE|GOLLY|BOARD|WRAP|SPEED|CCOLORS|COLORING|PALETTE|)$/;
/** The letter that adds a multiple of 24 to a state. */
const HIGH_STATE = /[a-j](?=[A-X])/g;

function readSettings(source: Source, notes: Notes): void {
  const settings = new Map<string, string>();
  let ruleOffset = source.lineStart;
  while (source.nextLine() && !source.line.startsWith('#L')) {
    if (source.line === '') continue;
    const [, key, value] = /^#(\w*)\s?(.*)/.exec(source.line) ?? [];
    if (key === undefined) throw source.stray(source.lineStart, 'MCell', 'Every line starts with #.');
    if (key === 'D' || (key === '' && value !== '')) notes.addComment(value);
    else if (KNOWN_SETTINGS.test(key)) settings.set(key, (settings.get(key) ?? '') + value);
    else notes.omit(source, source.lineStart, 'This setting of MCell is not known, and was ignored.');
    if (key === 'RULE') ruleOffset = source.lineStart;
  }
  const game = settings.get('GAME') ?? 'Life';
  const isKnown = /^(Life|Generations|Larger than Life)$/i.test(game);
  const rule = isKnown ? (settings.get('RULE') ?? 'B3/S23') : `MCell ${game}`;
  const board = settings.get('BOARD');
  const grid = board ? `:${settings.get('WRAP') === '1' ? 'T' : 'P'}${board}` : '';
  notes.setRule(source, settings.get('GOLLY') ?? rule + grid, ruleOffset);
}

function parse(source: Source, notes: Notes): Cells {
  source.passMarkLine();
  readSettings(source, notes);
  const start = source.lineStart;
  // Under a two-state rule the letters are the ages of live cells.
  const isAged = notes.states === 2;
  const cells = source.text.replace(/(?<=^ {0,200})#L.*/gm, (line, offset) =>
    line.replace('#L', '  ').replace(HIGH_STATE, (_, column) => {
      if (isAged || offset >= source.end) return ' ';
      throw source.error(offset + column, 'MCell states past 24 are not read. Save the pattern as RLE in Golly.');
    }),
  );
  while (/^(?:#(?!MCell)|$)/i.test(source.line) && source.nextLine());
  const end = source.lineStart;
  const scanner = new RleScanner(new Source(cells, start, end), notes);
  source.resumeAt(scanner.scan(start) ?? end);
  const pattern = moveTo(scanner.canvas.build(), 0n, 0n);
  if (isAged) return { pattern: mapStates(pattern, Math.sign), positioned: false };
  return { pattern, positioned: false, firstInState: scanner.firstInState };
}

/** The files of Mirek's Cellebration: settings, then multi-state RLE on `#L` lines. */
export const mcell: Format = { recognise: ({ line }) => (/^#MCell/i.test(line) ? 'sure' : undefined), parse };
