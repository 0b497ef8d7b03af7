import type { Rect } from '../../pattern/rect.ts';

/** A rectangle in plain numbers, by its first and last column and row. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const emptyBox = (): Box => ({ left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity });

export function include(box: Box, left: number, top: number, right: number, bottom: number): void {
  box.left = Math.min(box.left, left);
  box.top = Math.min(box.top, top);
  box.right = Math.max(box.right, right);
  box.bottom = Math.max(box.bottom, bottom);
}

export const includeRect = (box: Box, { x, y, width, height }: Rect): void =>
  include(box, Number(x), Number(y), Number(x + width) - 1, Number(y + height) - 1);

export function boxOf(rect: Rect): Box {
  const box = emptyBox();
  includeRect(box, rect);
  return box;
}

export function boxAround(items: readonly { readonly box: Box }[]): Box {
  const around = emptyBox();
  for (const { box } of items) include(around, box.left, box.top, box.right, box.bottom);
  return around;
}

export function movedBox({ left, top, right, bottom }: Box, x: number, y: number): Box {
  return { left: left + x, top: top + y, right: right + x, bottom: bottom + y };
}

export const longerSide = ({ left, top, right, bottom }: Box): number => 1 + Math.max(right - left, bottom - top);

/** The king's moves between the nearest cells of two boxes. It is 0 or less if they overlap. */
export const distanceBetween = (a: Box, b: Box): number =>
  Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);

/** Finds the things near a box without looking at most of the others. */
export class BoxIndex<Item extends { readonly box: Box }> {
  /** From left to right. Any that have been taken out keep their places. */
  private readonly sorted: readonly Item[];
  /** The rightmost column of each item and all before it. */
  private readonly furthest: number[];
  /** Items may be deleted from this, but not added. */
  readonly items: Set<Item>;

  constructor(items: readonly Item[]) {
    this.items = new Set(items);
    this.sorted = items.toSorted((a, b) => a.box.left - b.box.left);
    let right = -Infinity;
    this.furthest = this.sorted.map(({ box }) => {
      right = Math.max(right, box.right);
      return right;
    });
  }

  near(box: Box, distance: number): Item[] {
    const { sorted, furthest } = this;
    let first = 0;
    for (let end = sorted.length; first < end; ) {
      const middle = (first + end) >> 1;
      if (furthest[middle] < box.left - distance) first = middle + 1;
      else end = middle;
    }
    const found: Item[] = [];
    for (let at = first; at < sorted.length && sorted[at].box.left <= box.right + distance; at++) {
      if (distanceBetween(box, sorted[at].box) <= distance && this.items.has(sorted[at])) found.push(sorted[at]);
    }
    return found;
  }
}
