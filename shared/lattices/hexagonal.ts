/**
 * A hexagonal rule ignores NE and SW. Sliding each row half a cell to the left of the one above shows why:
 *
 *       NW  N
 *      W   C   E          cell (x, y) is centred at (x − y / 2 + ½, y + ½), in cells across and rows down
 *        S  SE
 */
import { type Lattice, type Offset, pointsTo, type Symmetry, shorterTwo, type Turn, withMirrors } from './lattice.ts';

/** Keeps a line off the sides between cells, where it could fall either way. */
const NUDGE = 1e-6;

const TURNS: Readonly<Record<Turn, Symmetry>> = {
  clockwise: [1, -1, 1, 0],
  anticlockwise: [0, 1, -1, 1],
  flipX: [-1, 1, 0, 1],
  flipY: [1, -1, 0, -1],
};

const CORNERS: readonly Offset[] = [
  { x: 0, y: -2 / 3 },
  { x: 0.5, y: -1 / 3 },
  { x: 0.5, y: 1 / 3 },
  { x: 0, y: 2 / 3 },
  { x: -0.5, y: 1 / 3 },
  { x: -0.5, y: -1 / 3 },
];

class Hexagons implements Lattice {
  readonly name = 'hexagonal';
  readonly symmetries: readonly Symmetry[] = withMirrors([
    [1, 0, 0, 1],
    [1, -1, 1, 0],
    [0, -1, 1, -1],
  ]);
  readonly shape = 'hexagons';
  readonly slant = 1;
  readonly rowPitch: number = Math.sqrt(3) / 2;

  cornersOf(): readonly Offset[] {
    return CORNERS;
  }

  areAlike(): boolean {
    return true;
  }

  legsOf(dx: bigint, dy: bigint): bigint[] {
    return shorterTwo([dx, dy, dx - dy]);
  }

  lineTo(end: Offset): Offset[] {
    const steps = Math.max(Math.abs(end.x), Math.abs(end.y), Math.abs(end.x - end.y));
    return pointsTo(end, steps).map(({ x, y }) => this.cellAt(x - y / 2 + 0.5 + NUDGE, y + 0.5));
  }

  turned({ x, y }: Offset, turn: Turn): Offset {
    const [a, b, c, d] = TURNS[turn];
    return { x: a * x + b * y, y: c * x + d * y };
  }

  cellAt(across: number, down: number): ReturnType<Lattice['cellAt']> {
    const inRow = (y: number): ReturnType<Lattice['cellAt']> => {
      const x = Math.floor(across + y / 2);
      const [dx, dy] = [Math.abs(across + y / 2 - x - 0.5), Math.abs(down - y - 0.5)];
      return { x, y, inset: 0.5 - Math.max(dx, dx / 2 + 0.75 * dy) };
    };
    const nearest = inRow(Math.floor(down));
    return nearest.inset >= 0 ? nearest : inRow(nearest.y + (down - nearest.y < 0.5 ? -1 : 1));
  }
}

export const HEXAGONS: Lattice = new Hexagons();
