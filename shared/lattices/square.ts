import { magnitude } from '../pattern/rect.ts';
import { type Lattice, type Offset, pointsTo, type Symmetry, withMirrors } from './lattice.ts';

const CORNERS: readonly Offset[] = [
  { x: -0.5, y: -0.5 },
  { x: 0.5, y: -0.5 },
  { x: 0.5, y: 0.5 },
  { x: -0.5, y: 0.5 },
];

export class Squares implements Lattice {
  readonly name: Lattice['name'] = 'square';
  readonly symmetries: readonly Symmetry[] = withMirrors([
    [1, 0, 0, 1],
    [0, -1, 1, 0],
  ]);
  readonly shape = 'squares';
  readonly slant = 0;
  readonly rowPitch = 1;

  cornersOf(): readonly Offset[] {
    return CORNERS;
  }

  areAlike(_dx: bigint, _dy: bigint): boolean {
    return true;
  }

  legsOf(dx: bigint, dy: bigint): bigint[] {
    return [dx, dy].map(magnitude);
  }

  lineTo(end: Offset): Offset[] {
    const steps = Math.max(Math.abs(end.x), Math.abs(end.y));
    return pointsTo(end, steps).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  }

  cellAt(across: number, down: number): ReturnType<Lattice['cellAt']> {
    const [x, y] = [Math.floor(across), Math.floor(down)];
    return { x, y, inset: 0.5 - Math.max(Math.abs(across - x - 0.5), Math.abs(down - y - 0.5)) };
  }
}

export const SQUARES: Lattice = new Squares();
