import { enclose, type Rect } from '../../shared/pattern/rect.ts';
import { gridRect, hasEdges, type Topology } from '../../shared/rules/topology.ts';
import { FATE, type Frame, type Layer } from '../worker/protocol.ts';
import { changesInTime, paintAnnotations } from './annotations.ts';
import {
  boxOf,
  boxOnScreen,
  cellsOf,
  hasSquareCells,
  type Lens,
  type Point,
  type Screen,
  spotOf,
  uprightBox,
  viewportOf,
} from './camera.ts';
import { GridPainter, majorLines } from './grid.ts';
import type { Marks } from './marks.ts';
import { outlineOf, outlinesOf } from './outlines.ts';
import { colourTable, cssColour, type Palette } from './palette.ts';
import { cellRect, overlap } from './rects.ts';
import type { Staging } from './staging.ts';
import { paletteFor } from './themes.ts';

export interface Scene {
  readonly frame: Frame;
  readonly lens: Lens;
  readonly screen: Screen;
  readonly palette: Palette;
  readonly gridLines: boolean;
  readonly selection: Rect | null;
  readonly marks: Marks | null;
  /** The cell to outline: lightly under a mouse, boldly for the keyboard. */
  readonly cursor: { readonly cell: Point; readonly bold: boolean } | null;
  readonly staging?: Staging | null;
}

/** Cells that are at least this many CSS pixels wide have room for grid lines and marks. */
const ROOMY_CELL_PIXELS = 6;
/** A script that asks for grid lines expects them from this width on. */
const SCRIPTED_GRID_PIXELS = 4;
const SMALLEST_MARK_PIXELS = 14;
/** A picture that is more zoom levels out of date than this is not worth stretching. */
const MOST_LEVELS_STRETCHED = 3;

function contextOf(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D {
  return canvas.getContext('2d', settings) as CanvasRenderingContext2D;
}

function cellsNearScreen({ lens, screen: { width, height } }: Scene): Rect {
  const margin = 64;
  return cellsOf(viewportOf(lens, { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin }));
}

/** What must stay the same for a picture to differ only in its cells. */
function surroundings({
  lens,
  screen,
  palette,
  gridLines,
  selection,
  marks,
  cursor,
  frame,
  staging,
}: Scene): unknown[] {
  const isAnimated = staging?.showsAnnotations && staging.script.annotations.some(changesInTime);
  return [
    lens,
    screen,
    palette,
    gridLines,
    selection,
    marks,
    cursor?.cell,
    cursor?.bold,
    frame.status.rule,
    majorLines(frame.status).firstMajor,
    frame.lesson === null,
    staging?.script,
    staging?.showsAnnotations,
    isAnimated && staging.age,
    isAnimated && frame.status.generation,
    isAnimated && frame.status.population,
  ];
}

const areSame = (a: readonly unknown[], b: readonly unknown[]): boolean => a.every((part, at) => part === b[at]);

/**
 * Paints the latest frame through the present lens. The two may disagree for a moment, since the worker answers later
 * than the pointer moves; the old picture is then slid and stretched into place, so the view never waits.
 */
export class Painter {
  private readonly context: CanvasRenderingContext2D;
  /** A layer at one pixel a dot. */
  private readonly scratch: CanvasRenderingContext2D = contextOf(document.createElement('canvas'));
  private pixels: Int32Array<ArrayBuffer> = new Int32Array(0);
  private readonly grid: GridPainter;
  private themed: { readonly from: readonly unknown[]; readonly palette: Palette } | null = null;
  private last: { readonly frame: Frame; readonly surroundings: readonly unknown[] } | null = null;

  constructor(canvas: HTMLCanvasElement, lifetime: AbortSignal) {
    this.context = contextOf(canvas, { alpha: false });
    this.grid = new GridPainter(this.context);
    const forget = (): void => {
      this.last = null;
    };
    canvas.addEventListener('contextrestored', forget, { signal: lifetime });
  }

  /** The scene with its script's colours and grid lines in place of the host's. */
  private staged(scene: Scene): Scene {
    const { palette, gridLines, staging } = scene;
    if (!staging) return scene;
    const from = [palette, staging.theme, staging.colours, staging.gridLines] as const;
    if (this.themed === null || !areSame(from, this.themed.from)) this.themed = { from, palette: paletteFor(...from) };
    return { ...scene, palette: this.themed.palette, gridLines: staging.gridLines ?? gridLines };
  }

  paint(given: Scene): void {
    const { context, last } = this;
    const scene = this.staged(given);
    const { frame, lens, screen, palette, staging } = scene;
    if (context.canvas.width !== screen.width) context.canvas.width = screen.width;
    if (context.canvas.height !== screen.height) context.canvas.height = screen.height;
    context.save();
    this.last = { frame, surroundings: surroundings(scene) };
    if (last && hasSquareCells(lens) && areSame(last.surroundings, this.last.surroundings))
      this.clipToCells([last.frame, frame], lens);
    context.imageSmoothingEnabled = false;
    context.fillStyle = palette.board;
    context.fillRect(0, 0, screen.width, screen.height);
    if (lens.turn !== 0) {
      context.translate(lens.middle.x, lens.middle.y);
      context.rotate(lens.turn);
      context.translate(-lens.middle.x, -lens.middle.y);
    }
    this.paintBoard(scene);
    if (staging?.showsAnnotations) paintAnnotations(context, { lens, screen, palette, status: frame.status, staging });
    context.restore();
  }

  private paintBoard(scene: Scene): void {
    const { frame, lens, screen, palette, staging } = scene;
    const pixels = lens.scale > 0 ? 0 : lens.dot / screen.ratio;
    const isRoomy = pixels >= ROOMY_CELL_PIXELS;
    for (const layer of frame.layers) {
      if (!hasSquareCells(lens) && isRoomy && layer.viewport.scale === 0) this.paintOutlined(layer, scene);
      else {
        this.paintLayer(layer, scene);
        if (layer.kind === 'fates' && isRoomy) this.markFates(layer, scene);
      }
    }
    const hasRoomForGrid = isRoomy || (staging?.gridLines && hasSquareCells(lens) && pixels >= SCRIPTED_GRID_PIXELS);
    if (scene.gridLines && hasRoomForGrid)
      this.grid.paint({ lens, screen, palette, ...majorLines(frame.status, staging?.script.majorGridEvery) });
    if (hasEdges(frame.status.topology)) this.paintEdges(frame.status.topology, scene);
    if (scene.marks) this.paintMarks(scene.marks, scene);
    if (scene.selection) this.paintSelection(scene.selection, scene);
    if (scene.cursor) this.paintCursor(scene.cursor, scene);
  }

  /**
   * Limits painting to where the cells are or were. Without a GPU, the rest of the canvas is much of a frame's work.
   */
  private clipToCells(frames: readonly Frame[], lens: Lens): void {
    const areas = frames.flatMap(({ layers }) => layers.filter(({ dots }) => dots.length > 0));
    const cells = areas.map(({ viewport }) => cellsOf(viewport));
    if (cells.length === 0) return;
    const { x, y, width, height } = boxOnScreen(lens, cells.reduce(enclose));
    this.context.beginPath();
    this.context.rect(Math.floor(x) - 1, Math.floor(y) - 1, Math.ceil(width) + 3, Math.ceil(height) + 3);
    this.context.clip();
  }

  private paintLayer({ kind, viewport, dots }: Layer, { lens, palette, frame }: Scene): void {
    const { width, height } = viewport;
    if (dots.length === 0 || Math.abs(viewport.scale - lens.scale) > MOST_LEVELS_STRETCHED) return;
    if (this.pixels.length < dots.length) this.pixels = new Int32Array(Math.ceil(dots.length * 1.25));
    const { pixels, scratch } = this;
    const colours = colourTable(palette, kind, frame.status);
    for (let at = 0; at < dots.length; at++) pixels[at] = colours[dots[at]];
    const image = new ImageData(new Uint8ClampedArray(pixels.buffer, 0, dots.length * 4), width);
    const box = boxOf(lens, cellsOf(viewport));
    // The largest pictures are those at one pixel a dot, and they need no second pass.
    const isPlain = kind !== 'stamp' && hasSquareCells(lens) && lens.turn === 0;
    if (isPlain && box.width === width && box.height === height) {
      this.context.putImageData(image, Math.round(box.x), Math.round(box.y));
      return;
    }
    if (scratch.canvas.width < width) scratch.canvas.width = width + 64;
    if (scratch.canvas.height < height) scratch.canvas.height = height + 64;
    scratch.putImageData(image, 0, 0);
    // Cells too small to tell from squares need only their rows slid or stretched.
    const corner = spotOf(lens, cellsOf(viewport));
    const slide = corner.x - box.x;
    this.context.save();
    this.context.transform(1, 0, -slide / box.height, 1, corner.x, corner.y);
    this.context.drawImage(scratch.canvas, 0, 0, width, height, 0, 0, box.width - slide, box.height);
    this.context.restore();
  }

  /** As with square cells, a birth is drawn as a small cell, and a death as a hollow one. */
  private paintOutlined(layer: Layer, { lens, palette, frame, gridLines }: Scene): void {
    const { context } = this;
    const colours = colourTable(palette, layer.kind, frame.status);
    const isFate = (value: number, fate: number): boolean => layer.kind === 'fates' && value === fate;
    const whole = gridLines ? 0.92 : 1.04;
    outlinesOf(layer, lens, (value) => (isFate(value, FATE.born) ? 0.5 : whole)).forEach((path, value) => {
      context.fillStyle = cssColour(colours[value]);
      context.fill(path);
    });
    const holes = layer.kind === 'fates' ? outlinesOf(layer, lens, () => 0.5)[FATE.dies] : undefined;
    context.fillStyle = palette.board;
    if (holes) context.fill(holes);
  }

  /** Shapes as well as colours: a birth is a small square, and a death a hollow one. */
  private markFates({ viewport, dots }: Layer, { lens, palette }: Scene): void {
    const { context } = this;
    const { dot } = lens;
    const corner = boxOf(lens, cellsOf(viewport));
    const inset = Math.round(dot * 0.27);
    const inner = dot - 2 * inset - 1;
    dots.forEach((fate, at) => {
      if (fate !== FATE.born && fate !== FATE.dies) return;
      const x = corner.x + (at % viewport.width) * dot;
      const y = corner.y + Math.floor(at / viewport.width) * dot;
      context.fillStyle = palette.board;
      if (fate === FATE.born) {
        context.fillRect(x, y, dot, dot);
        context.fillStyle = palette.born;
      }
      context.fillRect(x + inset + 1, y + inset + 1, inner, inner);
    });
  }

  /** A wall is a solid line, and an edge that joins another is dashed. */
  private paintEdges(topology: Topology, scene: Scene): void {
    const { lens, screen, palette } = scene;
    const grid = gridRect(topology, cellsNearScreen(scene));
    const beyond = this.pathRound(grid, scene, 0);
    const { x, y, width, height } = uprightBox(lens, { ...screen, x: 0, y: 0 });
    beyond.rect(x, y, width, height);
    this.context.fillStyle = palette.beyond;
    this.context.fill(beyond, 'evenodd');
    this.outline(grid, scene, palette.edge, 1, topology.surface === 'plane' ? 0 : 6);
  }

  private paintSelection(selection: Rect, scene: Scene): void {
    this.context.fillStyle = `${scene.palette.accent}22`;
    this.context.fill(this.pathRound(selection, scene, 0));
    this.outline(selection, scene, scene.palette.accent, 1, 4);
  }

  /** However far out the view is, a mark is large enough to find. */
  private paintMarks({ places, isAhead }: Marks, scene: Scene): void {
    const { context } = this;
    const { lens, screen, palette } = scene;
    const near = cellsNearScreen(scene);
    const least = SMALLEST_MARK_PIXELS * screen.ratio;
    const path = new Path2D();
    for (const place of places) {
      const seen = overlap(place, near);
      if (seen === null) continue;
      const box = boxOf(lens, seen);
      const [width, height] = [Math.max(box.width, least), Math.max(box.height, least)];
      if (!hasSquareCells(lens) && height > least) path.addPath(outlineOf(lens, seen));
      else path.roundRect(box.x - (width - box.width) / 2, box.y - (height - box.height) / 2, width, height, least / 3);
    }
    context.fillStyle = `${palette.mark}30`;
    context.fill(path);
    context.strokeStyle = palette.mark;
    context.lineWidth = 2 * screen.ratio;
    context.setLineDash(isAhead ? [4 * screen.ratio, 3 * screen.ratio] : []);
    context.stroke(path);
  }

  /** During a lesson the cell's neighbours are ringed too. */
  private paintCursor({ cell, bold }: NonNullable<Scene['cursor']>, scene: Scene): void {
    const { frame, palette } = scene;
    this.outline(cellRect(cell), scene, palette.accent, bold || frame.lesson ? 2 : 1, 0);
    if (frame.lesson === null) return;
    const [across, down] = [BigInt(frame.lesson.reach?.across ?? 1), BigInt(frame.lesson.reach?.down ?? 1)];
    const neighbours = { x: cell.x - across, y: cell.y - down, width: 2n * across + 1n, height: 2n * down + 1n };
    this.outline(neighbours, scene, palette.accent, 1, 3);
  }

  /**
   * The way round some cells, for a line of some pixels that lies just outside them on whole pixels. It leaves out
   * the parts far off the canvas, along which a dashed line would be worked out dash by dash.
   */
  private pathRound(cells: Rect, scene: Scene, line: number): Path2D {
    const near = overlap(cells, cellsNearScreen(scene));
    if (near !== null && !hasSquareCells(scene.lens)) return outlineOf(scene.lens, near);
    const path = new Path2D();
    if (near === null) return path;
    const { x, y, width, height } = boxOf(scene.lens, near);
    if (line === 0) path.rect(x, y, width, height);
    else path.rect(x + 1 - line / 2, y + 1 - line / 2, width - 1 + line, height - 1 + line);
    return path;
  }

  private outline(cells: Rect, scene: Scene, colour: string, weight: number, dash: number): void {
    const { context } = this;
    const line = Math.max(1, Math.round(weight * scene.screen.ratio));
    context.strokeStyle = colour;
    context.lineWidth = line;
    context.setLineDash(dash > 0 ? [dash * line, dash * line] : []);
    context.stroke(this.pathRound(cells, scene, line));
  }
}
