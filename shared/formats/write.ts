import { currentLimits } from '../budget.ts';
import { pendingPastes } from '../edits.ts';
import { LifeError, limitError } from '../errors.ts';
import { isUniform } from '../lattices/alignment.ts';
import { LIMITS } from '../limits.ts';
import { LEAF_WORDS, NODE_WORDS } from '../pattern/tree.ts';
import { formatRule } from '../rules/parse.ts';
import type { World } from '../world.ts';
import { isMisplacedInLifeViewer } from './body.ts';
import type { Writer } from './format.ts';
import { FORMATS } from './formats.ts';
import { type Detail, type PatternFormat, WRITTEN_FORMATS } from './names.ts';
import { LIFE_105_RULE } from './others/life105.ts';
import type { Credits } from './pattern-file.ts';
import { RULE_FILE_COMMENT } from './reading/rule-choice.ts';
import { isPastLimit } from './reading/source.ts';
import { asLines } from './writing/comments.ts';
import { countBlocks, countEdges } from './writing/extent.ts';
import { commentsOfFile } from './writing/script.ts';
import { TextSink } from './writing/text-sink.ts';

export type { PatternFormat };

export interface WriteOptions extends Credits {
  /** Larger output is refused. */
  readonly maxBytes?: number;
  /** Whether the rule's file, if it has one, follows the pattern. By default it does, in every format that names the rule. */
  readonly withRuleFile?: boolean;
}

export interface WrittenPattern {
  readonly text: string;
  readonly format: PatternFormat;
  /** What the format could not hold. The words are the same for every frame of a run. */
  readonly warnings: string[];
}

const WRITERS = Object.assign({}, ...FORMATS.map(({ writers }) => writers)) as Record<PatternFormat, Writer>;

/** Up to this level a pattern is so small that writing it is quicker than measuring it first. */
const SMALL_LEVEL = 9;
/** About what macrocell takes for a 16 × 16 leaf of soup, and for a node. */
const LEAF_BYTES = 300;
const NODE_BYTES = 30;

/** Past this `auto` gives macrocell. */
const MOST_AUTO_RLE_BYTES = 64 * 2 ** 20;

/** Refuses, before any cell is visited, what cannot be written cell by cell. */
function checkSize(sink: TextSink, { pattern }: World): void {
  const { bounds, tree } = pattern;
  if (bounds === null || tree.level <= SMALL_LEVEL) return;
  if (bounds.width > Number.MAX_SAFE_INTEGER || bounds.height > Number.MAX_SAFE_INTEGER) {
    throw sink.refusal('is more than 2^53 cells across, too wide to be written');
  }
  sink.expect(countEdges(pattern));
  const { blocks } = currentLimits();
  if (countBlocks(pattern) > blocks) {
    throw sink.refusal(
      `covers more than ${blocks.toLocaleString('en')} blocks of 16 × 16 cells, too many to be written`,
    );
  }
}

/** Refuses a generation or a position that the readers would refuse. Macrocell has no positions to spell. */
function checkReadable(sink: TextSink, { pattern, generation }: World, format: PatternFormat): void {
  const limit = `the limit of 2^${LIMITS.exponent}`;
  const { holds } = WRITTEN_FORMATS[format];
  if (holds.some((detail) => detail === 'generation') && isPastLimit(generation)) {
    throw limitError(`The generation is past ${limit}, so the file would not open again.`);
  }
  if (format === 'mc' || pattern.bounds === null || !holds.some((detail) => detail === 'position')) return;
  const { x, y, width, height } = pattern.bounds;
  if ([x, y, x + width - 1n, y + height - 1n].some(isPastLimit))
    throw sink.refusal(`lies past ${limit}, too far to be written`);
}

/** What a format loses of a world. */
function findLosses(world: World, credits: Credits, format: PatternFormat): string[] {
  const { pattern, rule, topology, generation } = world;
  const { title, holds } = WRITTEN_FORMATS[format];
  const loses = (detail: Detail): boolean => !(holds as readonly Detail[]).includes(detail);
  if (loses('states') && pattern.highestState > 1) {
    const orDrop = rule.hasMarks ? ', or set annotations to drop' : '';
    throw new LifeError(
      'unsupported-format',
      `${title} holds only dead and live cells, and this pattern has more states. Use rle or mc${orDrop}.`,
      { field: 'format' },
    );
  }
  const name = formatRule(rule, topology);
  const losses: string[] = [];
  if (format === 'life105' && !LIFE_105_RULE.test(name)) {
    losses.push(`${title} has no standard way to hold the rule ${name}; other programs may not read its #R line.`);
  } else if (loses('rule') && name !== 'B3/S23') {
    losses.push(`${title} cannot hold the rule ${name}, and will be read as B3/S23. Use rle or mc to keep it.`);
  }
  if (loses('generation') && generation !== 0n) {
    losses.push(
      generation % rule.period === 0n
        ? `${title} cannot hold the generation. Use rle or mc to keep it.`
        : `${title} cannot hold the generation, and under this rule an odd one runs differently. Use rle or mc.`,
    );
  }
  if (loses('position') && (pattern.bounds?.x || pattern.bounds?.y)) {
    const effect = isUniform(rule.lattice) ? '' : ', where the cells may run differently';
    losses.push(
      `${title} cannot hold the position; the top-left corner becomes (0, 0)${effect}. Use rle or mc to keep it.`,
    );
  }
  if (format === 'rle' && isMisplacedInLifeViewer(world)) {
    losses.push(
      'LifeViewer cannot put the triangles or blocks where they lie on this grid, and runs the file differently.',
    );
  }
  if (loses('credits') && pendingPastes(world).length > 0) {
    losses.push(`${title} cannot hold the script, so its later pastes (PASTE) are lost. Use rle or mc to keep them.`);
  }
  if (loses('credits') && (credits.name || credits.author || credits.comments?.length)) {
    losses.push(`${title} cannot hold the name, author or comments. Use rle or mc to keep them.`);
  }
  return losses;
}

/** The rule's file as it follows a pattern. A format that cannot name the rule has no use for it. */
export function ruleFileAfter(format: PatternFormat, { file = '' }: World['rule']): string {
  if (!WRITTEN_FORMATS[format].holds.some((detail) => detail === 'rule')) return '';
  return format === 'rle' ? file : file.replace(/[^\n]*\n/g, `${RULE_FILE_COMMENT}$&`);
}

function writeAs(world: World, format: PatternFormat, options: WriteOptions, maxBytes: number): WrittenPattern {
  const lines = { ...asLines(options), script: options.script };
  const credits = { ...lines, comments: commentsOfFile(world, lines, WRITTEN_FORMATS[format].holds) };
  const warnings = findLosses(world, credits, format);
  const sink = new TextSink(maxBytes, format === 'mc' ? 'Write less of it.' : 'Use macrocell.');
  checkReadable(sink, world, format);
  if (format !== 'mc') checkSize(sink, world);
  WRITERS[format](sink, world, credits);
  const ruleFile = options.withRuleFile === false ? '' : ruleFileAfter(format, world.rule);
  return { text: sink.toString() + ruleFile, format, warnings };
}

/** Whether RLE would be larger than a request may be, and larger than macrocell too. */
function prefersMacrocell({ pattern }: World): boolean {
  const { level, leaves, nodes } = pattern.tree;
  const macrocellBytes = (leaves.length / LEAF_WORDS) * LEAF_BYTES + (nodes.length / NODE_WORDS) * NODE_BYTES;
  return level > SMALL_LEVEL && countEdges(pattern) > Math.max(LIMITS.bodyBytes, macrocellBytes);
}

/** Writes a world as a file. `auto` is RLE, or macrocell when RLE would be too large. */
export function writePattern(world: World, format: PatternFormat | 'auto', options: WriteOptions = {}): WrittenPattern {
  const { maxBytes = LIMITS.outputBytes } = options;
  if (format !== 'auto') return writeAs(world, format, options, maxBytes);
  try {
    if (!prefersMacrocell(world)) return writeAs(world, 'rle', options, Math.min(maxBytes, MOST_AUTO_RLE_BYTES));
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
  }
  return writeAs(world, 'mc', options, maxBytes);
}
