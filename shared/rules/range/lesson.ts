import { type CellView, eitherOf, FADING, fateOf, type Lesson } from '../lesson.ts';
import { type Counting, includes, type Span } from './counting.ts';

/** The weighted count of a cell's neighbours, without the cell itself. */
function countAround({ range, rows, weights, worths = [0, 1] }: Counting, cell: CellView): number {
  const width = 2 * range + 1;
  return weights.reduce((count, weight, at) => {
    if (weight === 0 || at === weights.length >> 1) return count;
    const [dx, dy] = [(at % width) - range, Math.floor(at / width) - rows];
    const state = cell.stateAt(dx, cell.isUpsideDown ? -dy : dy) ^ cell.background;
    return count + weight * (worths[state] ?? 0);
  }, 0);
}

export function rangeLesson(counting: Counting, cell: CellView): Lesson {
  const { weights, worths, range, rows, survivals, births } = counting;
  const neighbours = countAround(counting, cell);
  const state = cell.state ^ cell.background;
  const reach = { across: range, down: rows };
  if (state > 1) return { reach, neighbours, ...FADING };

  const own = state * weights[weights.length >> 1] * (worths?.[1] ?? 1);
  const spans = (state === 1 ? survivals : births).map(([first, last]): Span => [first - own, last - own]);
  const counts = spans.map(([first, last]) => (first === last ? `${first}` : `${first} to ${last}`));
  const needed = counts.length === 0 ? 'no number of' : eitherOf(counts);
  const weighing =
    worths || weights.some((weight) => weight !== 0 && weight !== 1) ? ', each counted by its weight' : '';
  const subject = state === 1 ? 'A live cell lives on' : 'An empty cell comes alive';
  const explanation = `${subject} with ${needed} live neighbours within range${weighing}.`;
  return { reach, neighbours, fate: fateOf(state === 1, includes(spans, neighbours)), explanation };
}
