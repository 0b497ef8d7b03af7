import { countBits } from '../../pattern/tree.ts';
import { type CellView, eitherOf, fateOf, type Lesson } from '../lesson.ts';
import { CELLS, CENTRE, NEIGHBOURHOODS } from './neighbourhood.ts';
import type { TableRule } from './table-rule.ts';

/** Where the count does not decide. `asMany` are the indices with the same centre and as many neighbours. */
function reasonByArrangement({ name, table, neighbourhood }: TableRule, index: number, asMany: number[]): string {
  const { mask, lettering } = neighbourhood;
  const spell = (other: number): string => `${countBits(other & mask)}${lettering?.letterOf(other)}`;
  const living = new Set(asMany.filter((other) => table[other]).map(spell));
  const goesByLetters = lettering !== undefined && asMany.every((other) => table[other] || !living.has(spell(other)));
  if (!goesByLetters) return `In ${name} it depends on where the neighbours lie, and not only on how many there are.`;
  const outcome = index & CENTRE ? 'a live cell lives on' : 'an empty cell comes alive';
  return `Its neighbours lie in the arrangement ${spell(index)}. With so many, ${outcome} only in ${eitherOf([...living].sort())}.`;
}

/** The part of the rule that decides the fate at an index of its table. */
function reasonFor(rule: TableRule, index: number): string {
  const { name, table } = rule;
  const { mask } = rule.neighbourhood;
  const alive = (index & CENTRE) !== 0;
  const alike = [...table.keys()].filter((other) => (other & CENTRE) === (index & CENTRE));
  const neighboursOf = (other: number): number => countBits(other & mask);
  const count = neighboursOf(index);
  const asMany = alike.filter((other) => neighboursOf(other) === count);
  if (asMany.some((other) => table[other] !== table[index])) return reasonByArrangement(rule, index, asMany);
  const counts = [...new Set(alike.filter((other) => table[other]).map(neighboursOf))].sort();
  if (counts.length === 0) return alive ? `In ${name} no cell survives.` : `In ${name} no cell is born.`;
  const qualified = counts.map((each) =>
    alike.every((other) => table[other] || neighboursOf(other) !== each) ? each : `${each} (in some arrangements)`,
  );
  const needed = `${eitherOf(qualified)} live ${`${counts}` === '1' ? 'neighbour' : 'neighbours'}`;
  if (!alive) return `${table[index] ? 'Birth: an' : 'An'} empty cell comes alive with ${needed}.`;
  if (table[index]) return `Survival: a live cell lives on with ${needed}.`;
  if (count < counts[0]) return `Underpopulation: a live cell needs ${needed}.`;
  return `${count > Math.max(...counts) ? 'Overpopulation: a' : 'A'} live cell needs ${needed}.`;
}

export function tableLesson(rule: TableRule, { state, stateAt, background }: CellView): Lesson {
  let index = background * (NEIGHBOURHOODS - 1);
  for (const { x, y, bit } of CELLS) if (stateAt(x, y) === 1) index ^= bit;
  const neighbours = countBits(index & rule.neighbourhood.mask);
  if (state > 1) {
    const explanation = `A dying cell, in state ${state} of ${rule.states - 1}, fades whatever its neighbours do.`;
    return { neighbours, fate: 'fades', explanation };
  }
  const fate = fateOf((index & CENTRE) !== 0, rule.table[index] === 1);
  const inverted = background ? ' The background is alive now. Outside Learn, only the dead cells are drawn.' : '';
  return { neighbours, fate, explanation: reasonFor(rule, index) + inverted };
}
