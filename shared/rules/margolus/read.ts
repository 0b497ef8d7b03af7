import { invalidRule } from '../invalid-rule.ts';
import { FULL, MargolusRule } from './margolus-rule.ts';

/** The second form is MCell's. */
const SHAPE = /^m(?:s,d)?(\d+(?:[,;]\d+)+)$/i;

/** Reads `M` and what each of the 16 blocks becomes. Undefined when the text has another shape. */
export function readMargolusRule(text: string): MargolusRule | undefined {
  const blocks = SHAPE.exec(text.replaceAll(' ', ''))?.[1].split(/[,;]/).map(Number);
  if (blocks === undefined) return undefined;
  if (blocks.length !== FULL + 1 || blocks.some((block) => block > FULL)) {
    throw invalidRule(text, 'is a Margolus rule, which needs 16 numbers from 0 to 15: one for each block.');
  }
  if (blocks[0] !== 0 && (blocks[0] !== FULL || blocks[FULL] !== 0)) {
    throw invalidRule(text, 'fills empty space for good. Start it with 0, or start it with 15 and end it with 0.');
  }
  return new MargolusRule(blocks);
}
