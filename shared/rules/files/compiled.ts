import type { Neighbourhood } from '../table/neighbourhood.ts';

// A neighbourhood's cells are numbered row by row.
export const [NW, N, NE, W, C, E, SW, S, SE]: readonly number[] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** The corners, and then the sides. */
export const NEIGHBOURS: readonly number[] = [NW, NE, SW, SE, N, W, E, S];

/** What a `@TABLE` or `@TREE` section says. Nothing is worked out before it is asked for. */
export interface Compiled {
  readonly states: number;
  /** It holds every cell that the rule looks at, and tells the lattice. */
  readonly neighbourhood: Neighbourhood;
  readonly hasCorners: boolean;
  /** How many a table has, of which `next` may try all. */
  readonly transitions?: number;
  /** The next state of the centre, given the states of the nine cells. */
  next(cells: ArrayLike<number>): number;
  /**
   * For each state of one neighbour, a state that stands for it. Two have the same *stand-in* only if a cell in the state
   * `centre` cannot tell them apart there. State 0 stands for itself.
   */
  standIns(centre: number, cell: number): readonly number[];
  /**
   * From a tree's root, each cell in turn picks a child by its state, and the last picks the new state. The centre
   * follows NEIGHBOURS. A node is one entry for each state, and is known by the index of its first. The root is last.
   */
  readonly tree?: readonly number[];
}

/** The nine cells of a two-state table's index, in which a live one has the state `alive`. */
export const cellsOf = (index: number, alive: number): number[] =>
  [NW, N, NE, W, C, E, SW, S, SE].map((cell) => (index & (256 >> cell) ? alive : 0));

/** Parts the states that have one stand-in, where `answerOf` differs for them. */
export function tellApart(standIns: number[], answerOf: (state: number) => number): void {
  const firsts = new Map<number, number>();
  for (let state = 0; state < standIns.length; state++) {
    const key = answerOf(state) * standIns.length + standIns[state];
    standIns[state] = firsts.get(key) ?? state;
    firsts.set(key, standIns[state]);
  }
}
