import type {
  Analysis,
  CensusEntry,
  Figures,
  Identity,
  Part,
  PlacedObject,
} from '../../../shared/analysis/analysis.ts';
import { synthesisInWords } from '../../../shared/analysis/synthesis-words.ts';
import { measuredInWords } from '../../../shared/analysis/trend-words.ts';

function headline({
  kind,
  settledAt,
  period,
  population,
  speed,
  mechanism,
  form = mechanism,
  reason,
  reached,
}: Analysis): string {
  switch (kind) {
    case 'still-life':
      return `A still life of ${population} cells`;
    case 'oscillator':
      return `An oscillator of period ${period}`;
    case 'spaceship':
      return `A spaceship of period ${period}, moving at ${speed}`;
    case 'dies':
      return `Dies at generation ${settledAt}`;
    case 'settles':
      return `Settles at generation ${settledAt} with ${population} cells, period ${period}`;
    case 'grows':
      return `Grows for ever: a ${form} of period ${period}${speed ? `, moving at ${speed}` : ''}`;
    case 'unknown':
      return `Unknown: nothing was proved by generation ${reached}, where the search met its ${reason} limit`;
  }
}

const decimal = (value: number | undefined): string | undefined => value?.toFixed(2);
const label = ({ name, apgcode }: Identity): string => (name ? `${name} (${apgcode})` : apgcode);
const counted = (entry: CensusEntry): string => `${`${entry.count}`.padStart(6)}  ${label(entry)}`;

const place = ({ x, y, width, height }: Part['bounds']): string => `(${x}, ${y}), ${width} x ${height}`;

function partLines(part: Part): string[] {
  const { bounds, name, apgcode, census = [], synthesis } = part;
  const identity = apgcode ? label({ name, apgcode }) : name;
  return [
    `  At ${place(bounds)}: ${headline(part)}${identity ? `: ${identity}` : '.'}`,
    ...(synthesis?.gliders ? [`    ${synthesisInWords(synthesis)}`] : []),
    ...(apgcode ? [] : census.map((entry) => `    ${counted(entry)}`)),
  ];
}

function placed(object: PlacedObject): string {
  const { period, displacement } = object;
  const motion = displacement ? `, moving (${displacement.x}, ${displacement.y}) every ${period}` : '';
  return `  ${label(object)} at ${place(object.bounds)}${motion}`;
}

function infobox({ population, box, ...figures }: Figures): Record<string, string | undefined> {
  const range = population?.min === population?.max ? population?.min : `${population?.min} to ${population?.max}`;
  return {
    Population: population && `${range}, mean ${decimal(population.mean)}`,
    Box: box && `${box.width} x ${box.height}`,
    Symmetry: figures.symmetry,
    Mod: figures.mod,
    Heat: decimal(figures.heat),
    Rotor: figures.rotor,
    Stator: figures.stator,
    Volatility: decimal(figures.volatility),
    'Strict volatility': decimal(figures.strictVolatility),
    'Least rule': figures.minRule,
    'Greatest rule': figures.maxRule,
  };
}

const facts = (values: Record<string, string | undefined>): string[] =>
  Object.entries(values).flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${value}`]));

export function analysisText(analysis: Analysis): string {
  const { kind, name, apgcode, displacement, period, sourcePeriod, output, objects, incomplete } = analysis;
  const { synthesis, parts, apartUntil } = analysis;
  const lines = [
    `${headline(analysis)}.`,
    ...[measuredInWords(analysis, String) ?? []].flat(),
    ...facts({
      // Scripts read every line after the headline of `settles` as its census.
      Name: kind === 'settles' ? undefined : name,
      apgcode,
      Displacement: displacement && `(${displacement.x}, ${displacement.y}) a period`,
      "The source's own period": sourcePeriod === period ? undefined : sourcePeriod,
    }),
    ...(analysis.census ?? []).map(counted),
    ...facts(infobox(analysis.figures ?? {})),
    ...(output ? [`Output in ${period} generations:`, ...output.map(counted)] : []),
    ...(objects ? [`Objects at generation ${analysis.settledAt}:`, ...objects.map(placed)] : []),
    ...(synthesis ? [synthesisInWords(synthesis)] : []),
    ...(parts ? [`Parts: ${parts.length}`, ...parts.flatMap(partLines)] : []),
    ...(apartUntil ? [`The parts are known to keep apart only up to generation ${apartUntil}.`] : []),
    ...(incomplete ? [`Some details are left out: they met the ${incomplete} limit.`] : []),
  ];
  return `${lines.join('\n')}\n`;
}
