/** The population of a pattern of which nothing was proved. Both axes are logarithmic, so a power of time is a straight line. */
import type { JSX } from 'preact';
import type { Analysis } from '../../../shared/analysis/analysis.ts';
import { measuredInWords } from '../../../shared/analysis/trend-words.ts';
import { readable } from '../../player/numbers.ts';
import { labelOf } from '../chart-labels.ts';

const [WIDTH, HEIGHT] = [320, 170];
/** The plot's edges. The labels lie outside them. */
const [LEFT, TOP, RIGHT, BOTTOM] = [40, 8, WIDTH - 14, HEIGHT - 34];
const MOST_TICKS = 5;

interface Axis {
  /** Powers of ten. */
  readonly ticks: number[];
  place(value: bigint): number;
  placeOfTick(power: number): number;
}

/** It holds for numbers of any size. None is taken as 1. */
const log10 = (value: bigint): number => Math.max(0, `${value}`.length + Math.log10(Number(`0.${value}`)));

function axisFor(values: readonly bigint[], start: number, end: number): Axis {
  const least = Math.floor(Math.min(...values.map(log10)));
  const span = Math.max(1, Math.ceil(Math.max(...values.map(log10))) - least);
  const every = Math.ceil(span / (MOST_TICKS - 1));
  const placeOfTick = (power: number): number => start + ((end - start) * (power - least)) / span;
  const ticks = Array.from({ length: Math.floor(span / every) + 1 }, (_, tick) => least + tick * every);
  return { ticks, placeOfTick, place: (value) => placeOfTick(log10(value)) };
}

/** `from` is the generation that was analysed. */
export function Measured({
  analysis,
  from,
}: {
  readonly analysis: Analysis;
  readonly from: bigint;
}): JSX.Element | null {
  const { samples, trend } = analysis;
  if (samples === undefined) return null;
  const times = samples.map(({ generation }) => BigInt(generation) - from);
  const counts = samples.map(({ population }) => BigInt(population));
  const [across, up] = [axisFor(times, LEFT, RIGHT), axisFor(counts, BOTTOM, TOP)];
  const points = samples.map((_, at) => ({ x: across.place(times[at]), y: up.place(counts[at]) }));
  const [start, end] = [trend?.from, trend?.to].map(
    (when) => points[samples.findIndex(({ generation }) => generation === when)],
  );
  return (
    <section class="measured">
      <h3>Measured</h3>
      <p id="measured">{measuredInWords(analysis, readable)}</p>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label="Population over time" aria-describedby="measured">
        {trend && <rect x={start.x} y={TOP} width={end.x - start.x} height={BOTTOM - TOP} />}
        {across.ticks.map((power) => (
          <g key={power} transform={`translate(${across.placeOfTick(power)})`}>
            <line y1={TOP} y2={BOTTOM} />
            <text y={BOTTOM + 14} text-anchor="middle">
              {labelOf(10 ** power)}
            </text>
          </g>
        ))}
        {up.ticks.map((power) => (
          <g key={power} transform={`translate(0 ${up.placeOfTick(power)})`}>
            <line x1={LEFT} x2={RIGHT} />
            <text x={LEFT - 5} y={4} text-anchor="end">
              {labelOf(10 ** power)}
            </text>
          </g>
        ))}
        {points.map(({ x, y }) => (
          <circle key={x} cx={x} cy={y} r={1.6} />
        ))}
        <text x={(LEFT + RIGHT) / 2} y={HEIGHT - 4} text-anchor="middle">
          Cells against generations, on logarithmic scales
        </text>
      </svg>
    </section>
  );
}
