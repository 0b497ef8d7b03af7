import type { JSX } from 'preact';
import type { Arranged } from '../../../../shared/rules/table/hensel.ts';

/** Each row of hexagons lies half a cell to the left of the one above it. */
export const asHexagons = (cells: readonly Arranged[]): Arranged[] =>
  cells.map(({ x, y, isAlive }) => ({ x: x - y / 2, y, isAlive }));

const PLACES: readonly (readonly string[])[] = [
  ['upper left', 'above', 'upper right'],
  ['left', '', 'right'],
  ['lower left', 'below', 'lower right'],
];

/** The picture in words. */
export function describe(cells: readonly Arranged[]): string {
  const places = cells.filter(({ isAlive }) => isAlive).map(({ x, y }) => PLACES[y + 1][Math.sign(x) + 1]);
  return `Live neighbours: ${places.join(', ')}`;
}

interface PictureProps {
  readonly cells: readonly Arranged[];
  readonly isRound: boolean;
}

/** A cell's neighbours, round a dot that stands for the cell. */
export function LetterPicture({ cells, isRound }: PictureProps): JSX.Element {
  return (
    <svg viewBox="-1.5 -1.5 3 3" aria-hidden="true">
      <circle r={0.16} />
      {cells.map(({ x, y, isAlive }) => (
        <rect
          key={`${x},${y}`}
          x={x - 0.43}
          y={y - 0.43}
          width={0.86}
          height={0.86}
          rx={isRound ? 0.43 : 0.1}
          opacity={isAlive ? 1 : 0.16}
        />
      ))}
    </svg>
  );
}
