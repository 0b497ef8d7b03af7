import { countBits } from '../../pattern/tree.ts';
import { CENTRE, HEXAGONAL, NEIGHBOURHOODS, type Neighbourhood } from '../../rules/table/neighbourhood.ts';
import { Circuit, LOGIC, type Logic, type Wire } from './circuit.ts';
import { ALL_CELLS, type Cells, countFeatures, hexagonFeatures, life, shapeFeatures } from './features.ts';
import { instantiate, type Exports as Synthesizer } from './synthesis.generated.ts';

/** A two-state table as gates. */
export interface RuleCircuit {
  /** Adds the gates for one cell to a kernel's circuit. */
  build(circuit: Circuit, cells: Cells): Wire;
  /** The rule does not tell its upper row from its lower one. */
  readonly mirrored: boolean;
  /** The rule does not tell rows from columns. */
  readonly transposable: boolean;
}

/** More of these save few gates, and every first use of a rule waits for them. */
const TRIES = 200;
const PAIRS_OF_WIRES = 200_000;
const REWIRING_EFFORT = 150_000;
const SYNTHESIS_PAGES = 10;
const CELLS = 9;

type Build = RuleCircuit['build'];

let synthesizer: Synthesizer | undefined;

function startSynthesizer(): Synthesizer {
  synthesizer ??= instantiate({ env: { memory: new WebAssembly.Memory({ initial: SYNTHESIS_PAGES }) } });
  synthesizer.start();
  return synthesizer;
}

/** Copies out the gates that one of the synthesizer's wires needs. */
function gatesBehind(output: Wire, { kindOf, firstOf, secondOf }: Synthesizer): Build {
  const gates = new Map<Wire, { kind: Logic; a: Wire; b: Wire }>();
  const collect = (wire: Wire): void => {
    if (wire < CELLS || gates.has(wire)) return;
    const gate = { kind: LOGIC[kindOf(wire)], a: firstOf(wire), b: secondOf(wire) };
    collect(gate.a);
    collect(gate.b);
    gates.set(wire, gate);
  };
  collect(output);
  return (circuit, inputs) => {
    const wires = [...inputs];
    gates.forEach(({ kind, a, b }, wire) => {
      wires[wire] = circuit.logic(kind, wires[a], wires[b]);
    });
    return wires[output];
  };
}

/**
 * Gates for a question about a number of up to nine bits, whose wires are given lowest first. The answer for 0 must be
 * no. A number that cannot occur has no answer, which saves gates.
 */
export function gatesFor(answers: readonly (boolean | undefined)[]): Build {
  const bits = Math.ceil(Math.log2(answers.length));
  const started = startSynthesizer();
  for (const [number, answer] of answers.entries()) {
    if (answer !== undefined) started.addCase(number << (CELLS - bits), answer);
  }
  for (let wire = 0; wire < bits; wire++) started.offer(wire, true);
  const build = gatesBehind(started.search(TRIES, PAIRS_OF_WIRES), started);
  return (circuit, wires) => build(circuit, wires.toReversed());
}

const upsideDown = (cells: number): number => (cells >> 6) | (cells & 0o070) | ((cells & 7) << 6);
const transposed = (cells: number): number =>
  (cells & 0o421) | ((cells & 0o210) >> 2) | ((cells & 0o042) << 2) | ((cells & 0o100) >> 4) | ((cells & 0o004) << 4);
export const transposedTable = (table: Uint8Array): Uint8Array => table.map((_, cells) => table[transposed(cells)]);

/** For three cells: 1 if their sum is odd, plus 4 if it is two or more. */
const ROW_SUM: readonly number[] = [0, 1, 1, 4, 1, 4, 4, 5];

/** One neighbourhood for each value of the count features, or null if they do not decide the table. */
function countCases(table: Uint8Array, counted: number): number[] | null {
  const cases: number[] = [];
  for (let cells = 0; cells < NEIGHBOURHOODS; cells++) {
    const live = cells & counted;
    const features = (live & CENTRE) + ROW_SUM[live >> 6] + ROW_SUM[(live >> 3) & 7] + ROW_SUM[live & 7];
    cases[features] ??= cells;
    if (table[cases[features]] !== table[cells]) return null;
  }
  return cases.flat();
}

const livesInLife = (cells: number): boolean => countBits(cells) === 3 || countBits(cells & ~CENTRE) === 3;
export const isLife = (table: Uint8Array): boolean => table.every((next, cells) => next === Number(livesInLife(cells)));

export function ruleCircuit(table: Uint8Array, neighbourhood: Neighbourhood): RuleCircuit {
  if (isLife(table)) return { build: life, mirrored: true, transposable: true };
  // The adders take two or three cells of each row, which leaves out von Neumann's neighbourhood.
  const isHexagonal = neighbourhood.mask === HEXAGONAL.mask;
  const toCount = isHexagonal ? HEXAGONAL.mask | CENTRE : ALL_CELLS;
  const byCount = countCases(table, toCount);
  const design = new Circuit();
  const cells = Array.from({ length: CELLS }, (_, cell) => design.input(cell));
  const counts = countFeatures(design, cells, toCount);
  // Neighbouring cells share the adders, so rewiring must leave them whole. Few neighbours do better without them.
  const freeWires = neighbourhood.neighbours <= 4 ? CELLS : design.gates.length;
  const extras = byCount ? [] : (isHexagonal ? hexagonFeatures : shapeFeatures)(design, cells);

  const started = startSynthesizer();
  const { addCase, addGate, offer, search, rewire } = started;
  for (const index of byCount ?? table.keys()) addCase(index, table[index] === 1);
  for (const { kind, a, b } of design.gates.slice(CELLS)) addGate(LOGIC.indexOf(kind as Logic), a, b);
  for (const wire of extras) offer(wire, false);
  for (const wire of byCount ? counts : [...counts, ...cells]) offer(wire, true);
  const found = search(TRIES, PAIRS_OF_WIRES);
  const output = byCount ? found : rewire(found, freeWires, REWIRING_EFFORT);

  const isKeptBy = (move: (cells: number) => number): boolean =>
    table.every((next, index) => next === table[move(index)]);
  return { mirrored: isKeptBy(upsideDown), transposable: isKeptBy(transposed), build: gatesBehind(output, started) };
}
