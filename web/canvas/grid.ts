/** Paints grid lines over the cells. */

import type { Status } from '../worker/protocol.ts';
import { type Box, hasSquareCells, type Lens, type Screen, uprightBox } from './camera.ts';
import { gridOutlines } from './outlines.ts';
import type { Palette } from './palette.ts';

export interface Grid {
  readonly lens: Lens;
  readonly screen: Screen;
  readonly palette: Palette;
  /** Every so many lines one is bold, or none if 0. */
  readonly majorEvery: number;
  /** A column and row whose lines are bold. */
  readonly firstMajor: bigint;
}

const USUAL_MAJOR_EVERY = 10;

/** The bold lines. Under a Margolus rule they go round the blocks that the next step will replace. */
export function majorLines(
  { lattice, generation }: Status,
  scripted?: number,
): Pick<Grid, 'majorEvery' | 'firstMajor'> {
  const majorEvery = scripted ?? (lattice === 'blocks' ? 2 : USUAL_MAJOR_EVERY);
  return { majorEvery, firstMajor: lattice === 'blocks' && majorEvery === 2 ? generation & 1n : 0n };
}

const modulo = (value: bigint, by: number): number => Number(((value % BigInt(by)) + BigInt(by)) % BigInt(by));

function tileOf(width: number, height: number): CanvasRenderingContext2D {
  return Object.assign(document.createElement('canvas'), { width, height }).getContext(
    '2d',
  ) as CanvasRenderingContext2D;
}

/** Two columns by two rows, in whole pixels. */
function outlinedTile({ lens, screen, palette }: Grid): HTMLCanvasElement {
  const [dot, row] = [Math.round(lens.dot), Math.round(lens.row)];
  const tile = tileOf(2 * dot, 2 * row);
  tile.strokeStyle = palette.line;
  tile.lineWidth = screen.ratio;
  tile.stroke(gridOutlines({ ...lens, dot, row }));
  return tile.canvas;
}

/** Ten by ten cells of grid, with rounded holes. Laid over the cells, it costs the same however many are alive. */
function squareTile({ lens: { dot }, screen, palette }: Grid): HTMLCanvasElement {
  const tile = tileOf(10 * dot, 10 * dot);
  const line = Math.max(1, Math.floor(screen.ratio));
  tile.fillStyle = palette.board;
  tile.rect(0, 0, 10 * dot, 10 * dot);
  for (let cell = 0; cell < 100; cell++) {
    const radius = dot >= 10 * screen.ratio ? dot * 0.2 : 0;
    tile.roundRect((cell % 10) * dot + line, Math.floor(cell / 10) * dot + line, dot - line, dot - line, radius);
  }
  tile.fill('evenodd');
  for (let index = 9; index >= 0; index--) {
    tile.fillStyle = index === 0 ? palette.majorLine : palette.line;
    tile.fillRect(index * dot, 0, line, 10 * dot);
    tile.fillRect(0, index * dot, 10 * dot, line);
  }
  return tile.canvas;
}

export class GridPainter {
  private readonly context: CanvasRenderingContext2D;
  private tiled: { readonly key: string; readonly pattern: CanvasPattern } | null = null;

  constructor(context: CanvasRenderingContext2D) {
    this.context = context;
  }

  paint(grid: Grid): void {
    const { lens, screen, majorEvery } = grid;
    const box = uprightBox(lens, { ...screen, x: 0, y: 0 });
    const fitsNoTile = lens.isExact || lens.turn !== 0 || majorEvery !== USUAL_MAJOR_EVERY;
    if (hasSquareCells(lens) && fitsNoTile) this.paintLines(grid, box);
    else this.paintTiles(grid, box);
  }

  private paintTiles(grid: Grid, box: Box): void {
    const { context } = this;
    const { lens, screen, palette } = grid;
    const { dot, row, origin, corner } = lens;
    const key = [Math.round(dot), Math.round(row), lens.lattice.name, screen.ratio, palette.board, palette.line].join();
    const isSquare = hasSquareCells(lens);
    if (this.tiled?.key !== key) {
      const tile = isSquare ? squareTile(grid) : outlinedTile(grid);
      this.tiled = { key, pattern: context.createPattern(tile, 'repeat') as CanvasPattern };
    }
    this.tiled.pattern.setTransform({
      a: dot / Math.round(dot),
      d: row / Math.round(row),
      e: corner.x - modulo(origin.x, 10) * dot,
      f: corner.y - modulo(origin.y, 10) * row,
    });
    context.fillStyle = this.tiled.pattern;
    context.fillRect(box.x, box.y, box.width, box.height);
  }

  /** An upright line lies on whole pixels, as the sides of the cells do. */
  private paintLines(
    { lens: { dot, origin, corner, turn }, screen, palette, majorEvery, firstMajor }: Grid,
    box: Box,
  ): void {
    const { context } = this;
    const line = Math.max(1, Math.floor(screen.ratio));
    for (const isMajor of majorEvery > 0 ? [false, true] : [false]) {
      context.fillStyle = isMajor ? palette.majorLine : palette.line;
      const every = isMajor ? majorEvery : 1;
      for (const [axis, side] of [
        ['x', 'width'],
        ['y', 'height'],
      ] as const) {
        const [known, gap] = [corner[axis] - modulo(origin[axis] - firstMajor, every) * dot, every * dot];
        for (let at = known + Math.floor((box[axis] - known) / gap) * gap; at < box[axis] + box[side]; at += gap) {
          const pixel = turn === 0 ? Math.round(at) : at;
          if (axis === 'x') context.fillRect(pixel, box.y, line, box.height);
          else context.fillRect(box.x, pixel, box.width, line);
        }
      }
    }
  }
}
