/**
 * Triangles point down and up by turns, along a row and down a column. Each is two columns wide, and overlaps the columns
 * of its neighbours:
 *
 *     \ 0 /1\ 2 /        cell (x, y) is centred at (x + ½, y + ½), in columns across and rows down
 *      \ /   \ /
 */
import { type Lattice, type Offset, pointsTo, type Symmetry, shorterTwo, type Turn } from './lattice.ts';

const POINTING_DOWN: readonly Offset[] = [
  { x: -1, y: -0.5 },
  { x: 1, y: -0.5 },
  { x: 0, y: 0.5 },
];
const POINTING_UP: readonly Offset[] = POINTING_DOWN.map(({ x, y }) => ({ x, y: -y }));
/** A line is looked at this often in each column and row that it crosses. */
const LOOKS_A_CELL = 3;

class Triangles implements Lattice {
  readonly name: Lattice['name'];
  /** Turning the squares does not turn the triangles that they stand for. */
  readonly symmetries: readonly Symmetry[] = [];
  readonly shape = 'triangles';
  readonly slant = 0;
  readonly rowPitch: number = Math.sqrt(3);
  /** The parity of x + y in the triangles that point down. */
  private readonly downward: number;

  constructor(name: Lattice['name'], downward: number) {
    this.name = name;
    this.downward = downward;
  }

  areAlike(dx: bigint, dy: bigint): boolean {
    return (dx + dy) % 2n === 0n;
  }

  cornersOf({ x, y }: Offset): readonly Offset[] {
    return ((x + y) & 1) === this.downward ? POINTING_DOWN : POINTING_UP;
  }

  legsOf(dx: bigint, dy: bigint): bigint[] {
    return shorterTwo([dy, (dx + dy) / 2n, (dx - dy) / 2n]);
  }

  lineTo(end: Offset): Offset[] {
    const cells = pointsTo(end, LOOKS_A_CELL * (Math.abs(end.x) + Math.abs(end.y))).map((point) => {
      const { x, y } = this.cellAt(point.x + 0.5, point.y + 0.5);
      return { x, y };
    });
    return cells.filter(({ x, y }, at) => x !== cells[at - 1]?.x || y !== cells[at - 1].y);
  }

  /** The triangle at the origin points down. A turn is about its upper right corner, and `flipY` about its upper side. */
  turned({ x, y }: Offset, turn: Turn): Offset {
    if (turn === 'flipX') return { x: 0 - x, y };
    if (turn === 'flipY') return { x, y: -1 - y };
    // The triangle's centre from that corner, in half sides across and thirds of a row down.
    const [across, down] = [x - 1, 3 * y + ((x + y) % 2 === 0 ? 1 : 2)];
    const sense = turn === 'clockwise' ? 1 : -1;
    return { x: (across - sense * down) / 2 + 1, y: Math.floor((3 * sense * across + down) / 6) };
  }

  cellAt(across: number, down: number): ReturnType<Lattice['cellAt']> {
    const y = Math.floor(down);
    const inColumn = (x: number): ReturnType<Lattice['cellAt']> => {
      // At a share of the way from its tip to its base, a triangle reaches that share of a column to each side.
      const fromTip = this.cornersOf({ x, y }) === POINTING_DOWN ? y + 1 - down : down - y;
      const toSide = (fromTip - Math.abs(across - x - 0.5)) / 2;
      return { x, y, inset: this.rowPitch * Math.min(toSide, 1 - fromTip) };
    };
    const left = inColumn(Math.floor(across - 0.5));
    return left.inset >= 0 ? left : inColumn(left.x + 1);
  }
}

export const TRIANGLES: Lattice = new Triangles('triangular', 0);
/** The same, with the triangle at (0, 0) pointing up. No rule has it, but some of Golly's grids are drawn with it. */
export const UPTURNED_TRIANGLES: Lattice = new Triangles('upturned', 1);
