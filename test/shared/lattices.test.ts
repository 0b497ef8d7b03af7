import { describe, expect, test } from 'vitest';
import { LATTICES } from '../../shared/lattices/lattices.ts';

const steps = [-7, -3, -1, 0, 2, 5, 7];
const ends = steps.flatMap((x) => steps.map((y) => ({ x, y })));
const at = ({ x, y }) => `${x},${y}`;

describe.each(Object.values(LATTICES))('the $name lattice', (lattice) => {
  const centreOf = ({ x, y }) => [x - (y * lattice.slant) / 2 + 0.5, y + 0.5];

  test('finds each cell at its centre and just inside its corners', () => {
    for (const cell of ends) {
      const [across, down] = centreOf(cell);
      const found = [{ x: 0, y: 0 }, ...lattice.cornersOf(cell)].map(({ x, y }) =>
        lattice.cellAt(across + 0.9 * x, down + 0.9 * y),
      );
      expect(new Set(found.map(at))).toEqual(new Set([at(cell)]));
    }
  });

  test('draws a line whose cells each touch the one before', () => {
    const cornersOf = (cell) => {
      const [across, down] = centreOf(cell);
      return lattice
        .cornersOf(cell)
        .map(({ x, y }) => at({ x: Math.round(6 * (across + x)), y: Math.round(6 * (down + y)) }));
    };
    for (const end of ends) {
      const line = lattice.lineTo(end);
      expect([line[0], line.at(-1)].map(at)).toEqual(['0,0', at(end)]);
      const gaps = line
        .slice(1)
        .filter((cell, before) => !cornersOf(cell).some((corner) => cornersOf(line[before]).includes(corner)));
      expect(gaps).toEqual([]);
    }
  });

  test('has symmetries that keep every distance', () => {
    const length = ({ x, y }) => Math.hypot(x - (y * lattice.slant) / 2, y * lattice.rowPitch).toFixed(9);
    const turned = lattice.symmetries.map(([a, b, c, d]) =>
      ends.map(({ x, y }) => length({ x: a * x + b * y, y: c * x + d * y })),
    );
    expect(turned).toEqual(new Array({ square: 8, hexagonal: 12 }[lattice.name] ?? 0).fill(ends.map(length)));
  });
});
