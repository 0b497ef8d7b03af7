/** Turns the gates of one cell into the two procedures that `../assembly/kernel.ts` declares. */
import { planesFor } from '../../pattern/tree.ts';
import type { Circuit, Move, Wire } from './circuit.ts';
import { type Cells, life } from './features.ts';
import { Listing } from './listing.ts';
import { type Code, codeSection, op, PARAMETERS, type Procedure } from './wasm.ts';

/** A rule as gates. A cell's state is a binary number with one wire a plane, lowest first. */
export interface CellLogic {
  /** The rule does not tell its upper row from its lower one. */
  readonly mirrored: boolean;
  /** What a cell shows its neighbours, such as whether it is alive. */
  signals(circuit: Circuit, planes: readonly Wire[]): Wire[];
  /** A cell's next state, given each signal of all its neighbourhood. */
  next(circuit: Circuit, planes: readonly Wire[], around: readonly Cells[]): Wire[];
}

const VECTOR_BYTES = 16;
const FRAME_VECTORS = 8;
/** The most places stepped in one turn of the dense loop. Each turn works out two columns' sums again. */
const LONGEST_RUN = 16;
/** A vector with fewer operations than this is better off mixed with the next. */
const OPERATIONS_WORTH_A_FENCE = 32;

/** For each signal, its wires of three cells side by side. */
type Line = readonly Wire[][];

/** `lines` starts one before the first. Walking across lines, neighbours take turns to share a sum. */
function around(rule: CellLogic, lines: readonly Line[], index: number): Cells[] {
  const [before, middle, after] = lines.slice(index);
  const [first, last] = rule.mirrored && index % 2 === 1 ? [after, before] : [before, after];
  return middle.map((wires, signal) => first[signal].concat(wires, last[signal]));
}

const [FRAME, GENERATIONS, FRAME_PARITY] = [0, 1, 2];

function frameGeneration(rule: CellLogic, states: number): Listing {
  const listing = new Listing(PARAMETERS.stepFrame);
  const { circuit } = listing;
  const offset = (vector: number, plane: number): number => (plane * FRAME_VECTORS + vector) * VECTOR_BYTES;
  const planesAt = (vector: number): Wire[] =>
    Array.from({ length: planesFor(states) }, (_, plane) => circuit.input(FRAME, offset(vector, plane)));
  const moved = (move: Move, line: Line): Line => line.map((wires) => wires.map((wire) => circuit.move(move, wire)));
  const lineAt = (vector: number): Line => {
    if (vector < 0) return moved('fromLaneAbove', lineAt(FRAME_VECTORS - 1));
    if (vector === FRAME_VECTORS) return moved('fromLaneBelow', lineAt(0));
    return rule
      .signals(circuit, planesAt(vector))
      .map((signal) => [circuit.move('fromWest', signal), signal, circuit.move('fromEast', signal)]);
  };
  const lines = Array.from({ length: FRAME_VECTORS + 2 }, (_, index) => lineAt(index - 1));
  for (let vector = 0; vector < FRAME_VECTORS; vector++) {
    const next = rule.next(circuit, planesAt(vector), around(rule, lines, vector));
    // The frame changes in place, so the old vector is loaded even if only later ones need it.
    for (const wire of [...next, ...planesAt(vector)]) listing.compute(wire);
    for (const [plane, wire] of next.entries()) listing.store(FRAME, offset(vector, plane), wire);
    if (listing.operations > (vector + 1) * OPERATIONS_WORTH_A_FENCE) listing.fence(FRAME);
  }
  return listing;
}

// The last two parameters are free once the first lines have run, and then point at the rows above and below.
const [FROM, TO, BYTES, ROW_BYTES, ROWS_PARITY] = [0, 1, 2, 3, 4];
const [ABOVE, BELOW] = [ROWS_PARITY, ROW_BYTES];

/** The dense loop walks along a row, so its lines are columns, and it takes the rule transposed. */
function denseTurn(rule: CellLogic, states: number, run: number): Listing {
  const listing = new Listing(PARAMETERS.stepRows);
  const { circuit } = listing;
  const planes = planesFor(states);
  const planesAt = (row: number, place: number): Wire[] =>
    Array.from({ length: planes }, (_, plane) => circuit.input(row, ((place + 1) * planes + plane) * VECTOR_BYTES));
  const lineAt = (place: number): Line => {
    const [above, middle, below] = [ABOVE, FROM, BELOW].map((row) => rule.signals(circuit, planesAt(row, place)));
    return middle.map((wire, signal) => [above[signal], wire, below[signal]]);
  };
  const lines = Array.from({ length: run + 2 }, (_, index) => lineAt(index - 1));
  for (let place = 0; place < run; place++) {
    const next = rule.next(circuit, planesAt(FROM, place), around(rule, lines, place));
    for (const wire of next) listing.compute(wire);
    for (const [plane, wire] of next.entries()) listing.store(TO, (place * planes + plane) * VECTOR_BYTES, wire);
  }
  return listing;
}

const assign = (local: number, a: Code, b: Code, operation: Code): Code => [...a, ...b, ...operation, ...op.set(local)];
const increase = (local: number, by: number): Code => assign(local, op.get(local), op.constant(by), op.add);
const decrease = (local: number, by: number): Code => assign(local, op.get(local), op.constant(by), op.subtract);
const isPositive = (local: number): Code => [...op.get(local), ...op.constant(0), ...op.greater];
const byParity = (parity: number, [even, odd]: readonly Code[]): Code =>
  odd ? op.get(parity).concat(op.branch(odd, even)) : even;
const vectorsOf = (listings: readonly Listing[]): number =>
  Math.max(...listings.map(({ circuit }) => circuit.gates.length));

function stepFrame(listings: readonly Listing[]): Procedure {
  const bodies = listings.map(({ code }) => code);
  const flipParity = assign(FRAME_PARITY, op.get(FRAME_PARITY), [], op.flipLowestBit);
  const body = op.repeat(
    byParity(FRAME_PARITY, bodies).concat(flipParity, decrease(GENERATIONS, 1), isPositive(GENERATIONS)),
  );
  return { vectors: vectorsOf(listings), body };
}

function stepRows(listings: readonly Listing[], planes: number, run: number): Procedure {
  const placeBytes = planes * VECTOR_BYTES;
  const turnBytes = run * placeBytes;
  // Offsets cannot be negative, so the sources start one place early.
  const start = decrease(FROM, placeBytes).concat(
    assign(ABOVE, op.get(FROM), op.get(ROW_BYTES), op.subtract),
    assign(BELOW, op.get(FROM), op.get(ROW_BYTES), op.add),
  );
  const advance = [ABOVE, FROM, BELOW, TO].flatMap((local) => increase(local, turnBytes));
  const loops = listings.map(({ code }) =>
    start.concat(op.repeat(code.concat(advance, decrease(BYTES, turnBytes), isPositive(BYTES)))),
  );
  return { vectors: vectorsOf(listings), body: byParity(ROWS_PARITY, loops) };
}

export interface Generated {
  /** The code section of the kernel's module. */
  readonly code: Uint8Array;
  /** Vector operations to step 128 cells. */
  readonly operations: number;
}

/** The build runs this, so that no run of Life has to. */
export function generateLife(): Generated {
  const logic: CellLogic = {
    mirrored: true,
    signals: (_, planes) => [...planes],
    next: (circuit, _, [alive]) => [life(circuit, alive)],
  };
  return generate(2, [logic], [logic]);
}

/**
 * Each list has the logic of even generations, and of odd ones if that differs. `transposed` swaps rows and columns.
 * A logic of hundreds of gates needs a short `run`, or the loop outgrows the processor's cache of instructions.
 */
export function generate(
  states: number,
  upright: readonly CellLogic[],
  transposed: readonly CellLogic[],
  run: number = LONGEST_RUN,
): Generated {
  const frames = upright.map((logic) => frameGeneration(logic, states));
  const turns = transposed.map((logic) => denseTurn(logic, states, run));
  const code = codeSection(stepFrame(frames), stepRows(turns, planesFor(states), run));
  return { code, operations: turns[0].operations / run };
}
