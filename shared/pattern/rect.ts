/** A rectangle of cells. x grows rightwards and y downwards. */
export interface Rect {
  readonly x: bigint;
  readonly y: bigint;
  readonly width: bigint;
  readonly height: bigint;
}

export const minOf = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const maxOf = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);
export const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? a : gcd(b, a % b));

/** The number of binary digits of a number that is not negative; 0 has none. */
export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);

/** The smallest rectangle around both. */
export function enclose(a: Rect, b: Rect): Rect {
  const x = minOf(a.x, b.x);
  const y = minOf(a.y, b.y);
  return {
    x,
    y,
    width: maxOf(a.x + a.width, b.x + b.width) - x,
    height: maxOf(a.y + a.height, b.y + b.height) - y,
  };
}

export function contains(outer: Rect, { x, y, width, height }: Rect): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}
