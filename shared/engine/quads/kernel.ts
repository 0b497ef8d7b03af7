import type { Offset } from '../../lattices/lattice.ts';
import { planesFor } from '../../pattern/tree.ts';
import type { Circuit, Wire } from '../kernel/circuit.ts';
import { type CellLogic, generate } from '../kernel/generate.ts';
import { generatedKernel, type Kernel } from '../kernel/kernel.ts';
import { isAlive, nextState } from '../kernel/states.ts';
import { CORNERS } from './packing.ts';

/**
 * Whether a cell is born or survives, under a rule that heeds whether its coordinates are odd. `parity` has 0 or 1 for each.
 * `liveAt` tells of the cells up to two away.
 */
export type PlacedLogic = (circuit: Circuit, parity: Offset, liveAt: (dx: number, dy: number) => Wire) => Wire;

/** In quads a generation. A soup under these rules seldom spreads faster. */
const SPREAD = 1 / 2;
/** The quads in one turn of the dense loop. With 16, triangles take over twice as long. */
const DENSE_RUN = 2;

function quadLogic(states: number, logic: PlacedLogic, first: Offset, isTransposed: boolean): CellLogic {
  const cellAt = (planes: readonly Wire[], corner: number): Wire[] => planes.filter((_, plane) => plane % 4 === corner);
  return {
    mirrored: false,
    signals: (circuit, planes) => CORNERS.map((corner) => isAlive(circuit, cellAt(planes, corner))),
    next(circuit, planes, around) {
      const liveAt = (x: number, y: number): Wire => {
        const [column, row] = [(x >> 1) + 1, (y >> 1) + 1];
        return around[(x & 1) + 2 * (y & 1)][isTransposed ? 3 * column + row : 3 * row + column];
      };
      const cells = CORNERS.map((corner) => {
        const [x, y] = [corner & 1, corner >> 1];
        const parity = { x: (first.x + x) & 1, y: (first.y + y) & 1 };
        const lives = logic(circuit, parity, (dx, dy) => liveAt(x + dx, y + dy));
        return nextState(circuit, states, cellAt(planes, corner), lives);
      });
      return planes.map((_, plane) => cells[plane % 4][plane >> 2]);
    },
  };
}

/** `phases` has the logic of even generations, and of odd ones if that differs. `first` is the first cell of some quad. */
export function quadKernel(states: number, phases: readonly PlacedLogic[], first: Offset): Kernel {
  const quadStates = 2 ** (4 * planesFor(states));
  const [upright, transposed] = [false, true].map((isTransposed) =>
    phases.map((logic) => quadLogic(states, logic, first, isTransposed)),
  );
  return generatedKernel(generate(quadStates, upright, transposed, DENSE_RUN), quadStates, SPREAD);
}
