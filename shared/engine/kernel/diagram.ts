import { planesFor } from '../../pattern/tree.ts';
import { C, type Compiled, NEIGHBOURS } from '../../rules/files/compiled.ts';
import { compile } from './diagram.generated.ts';
import type { Kernel } from './kernel.ts';
import { oneSignalKernel } from './one-signal.ts';

// The words of `../assembly/diagram/layout.ts`.
const FIRST_ANSWER = 3072;
const ANSWER_WORDS = 2 ** 18;
const STAND_IN_WORDS_PER_STATE = 512;
/** Rubbish beyond a board's edge may be in any state, and must still find an entry of a tree. */
const SPARE_ENTRIES = 256;
const MOST_STATES_WRITTEN_OUT = 16;
/** This keeps a piece of work to a few seconds, even if every cell has to be tried on every transition. */
const TRANSITIONS_PER_CAUTION = 8;
/** The ways of `../assembly/diagram/answers.ts`, and what each costs in the vector operations of other kernels. */
const WRITTEN_OUT = { code: 0, operations: 700 } as const;
const WALKED = { code: 1, operations: 2000 } as const;
const HASHED = { code: 2, operations: 2000 } as const;

/** Answers what `../assembly/diagram/host.ts` declares. Rubbish, in states that the rule lacks, counts as empty. */
function hostFor({ states, next, standIns }: Compiled): Kernel['host'] {
  const cells = new Uint8Array(9);
  let latest: readonly number[] = [];
  return {
    nextState(centre, corners, sides) {
      cells[C] = centre;
      for (let at = 0; at < 8; at++) cells[NEIGHBOURS[at]] = (at < 4 ? corners : sides) >> (8 * (at % 4));
      for (let cell = 0; cell < 9; cell++) if (cells[cell] >= states) return 0;
      return next(cells);
    },
    standIn(centre, neighbour, state) {
      if (state === 0) latest = standIns(centre, NEIGHBOURS[neighbour]);
      return latest[state] ?? 0;
    },
  };
}

/** One module serves every rule. */
function lookUpKernel(rule: Compiled): Kernel {
  const { states, hasCorners, tree = [], transitions = 0 } = rule;
  const planes = planesFor(states);
  const way = !hasCorners && states <= MOST_STATES_WRITTEN_OUT ? WRITTEN_OUT : rule.tree ? WALKED : HASHED;
  const words = way === WALKED ? tree.length + SPARE_ENTRIES : ANSWER_WORDS + (STAND_IN_WORDS_PER_STATE << planes);
  const data = new Int32Array(FIRST_ANSWER + words);
  data.set([planes, Number(hasCorners), way.code, tree.length - states]);
  if (way === WALKED) data.set(tree, FIRST_ANSWER);
  const caution = Math.max(1, transitions / TRANSITIONS_PER_CAUTION);
  const { operations } = way;
  return { states, compile, data, host: hostFor(rule), looksCellsUp: true, operations, caution, spread: 1 / 4 };
}

export function diagramKernel(rule: Compiled): Kernel {
  return oneSignalKernel(rule) ?? lookUpKernel(rule);
}
