/** The parts of an analysis, as the rows of a list. */
import type { Part } from '../../shared/analysis/analysis.ts';
import type { Placed } from '../canvas/marks.ts';
import { counted } from '../player/numbers.ts';
import { verdictOf } from './verdict.ts';

/** One part, or all the copies of one object. */
export interface PartRow {
  readonly first: Part;
  readonly places: Placed[];
  readonly title: string;
  readonly facts: string;
}

/** What does most comes first, and the still lifes of a file's labels last. */
const KINDS: readonly Part['kind'][] = ['unknown', 'grows', 'settles', 'spaceship', 'oscillator', 'still-life', 'dies'];
const MOST_PRODUCTS = 4;

function productsOf({ apgcode, census = [] }: Part): string | undefined {
  if (apgcode !== undefined || census.length === 0) return;
  const names = census.map(({ count, name, apgcode }) => `${count > 1 ? `${count} × ` : ''}${name ?? apgcode}`);
  return `Makes ${names.slice(0, MOST_PRODUCTS).join(', ')}${names.length > MOST_PRODUCTS ? ' and more' : ''}`;
}

function wordsFor(part: Part): Pick<PartRow, 'title' | 'facts'> {
  const { name, synthesis, population } = part;
  const { headline } = verdictOf(part);
  const gliders = name !== 'glider' && synthesis?.gliders ? counted(`${synthesis.gliders}`, 'glider') : undefined;
  const rewinds =
    gliders && synthesis?.rewindable !== undefined && (synthesis.rewindable ? 'rewindable' : 'not rewindable');
  const [title, ...facts] = [
    name,
    gliders && [gliders, rewinds].filter(Boolean).join(', '),
    headline,
    productsOf(part) ?? (Number(population) > 0 && counted(population as string, 'cell')),
  ].filter((words) => typeof words === 'string');
  return { title, facts: facts.join(' · ') };
}

export function rowsOf(parts: readonly Part[]): PartRow[] {
  const rows = new Map<string | Part, PartRow>();
  for (const part of parts) {
    const { kind, apgcode, bounds, period = '1', displacement } = part;
    const key = apgcode === undefined || apgcode.startsWith('ov_') ? part : apgcode;
    if (!rows.has(key)) rows.set(key, { first: part, places: [], ...wordsFor(part) });
    rows.get(key)?.places.push(kind === 'spaceship' ? { bounds, period, displacement } : { bounds, period: '1' });
  }
  const periodOf = ({ kind, period }: Part): number => (kind === 'oscillator' ? Number(period) : 0);
  const rankOf = ({ kind, synthesis }: Part): number =>
    KINDS.indexOf(kind === 'dies' && synthesis?.gliders ? 'settles' : kind);
  return [...rows.values()].sort(({ first: a }, { first: b }) => rankOf(a) - rankOf(b) || periodOf(a) - periodOf(b));
}

/** `p30` and `period 30` find that period, and other words what the rows say. */
export function findRows(rows: readonly PartRow[], query: string): PartRow[] {
  const text = query.trim().toLowerCase();
  const period = /^p(?:eriod)? ?(\d+)$/.exec(text)?.[1];
  return rows.filter(({ first, title, facts }) =>
    period === undefined
      ? text.split(' ').every((word) => `${title} ${facts} ${first.apgcode ?? ''}`.toLowerCase().includes(word))
      : first.period === period,
  );
}
