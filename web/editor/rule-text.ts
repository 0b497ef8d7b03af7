/** The rule as the switches and fields of its panel see it. The worker's parser has the last word on any result. */
import { formatGridSuffix } from '../../shared/rules/grid-suffix.ts';
import { INFINITE_PLANE, type Surface, type Topology } from '../../shared/rules/topology.ts';

export interface Counts {
  readonly birth: string;
  readonly survival: string;
}

const TWO_STATES = /^B(?<birth>\d*)\/S(?<survival>\d*)(?<suffix>HT|[HV]?)$/;
const GENERATIONS = /^(?<survival>\d*)\/(?<birth>\d*)\/(?<states>\d+)(?<suffix>HT|[HV]?)$/;

export function splitRule(rule: string): { name: string; grid: string } {
  const [name, grid = ''] = rule.split(':');
  return { name, grid };
}

export const joinRule = (name: string, grid: string): string => (grid ? `${name}:${grid}` : name);

const partsOf = (name: string): Record<string, string> | undefined =>
  (TWO_STATES.exec(name) ?? GENERATIONS.exec(name))?.groups;

/** Null for a rule that counts alone cannot describe, such as a Hensel or MAP rule. */
export function countsOf(name: string): Counts | null {
  const parts = partsOf(name);
  return parts ? { birth: parts.birth, survival: parts.survival } : null;
}

export function toggleCount(name: string, which: 'birth' | 'survival', count: number): string {
  const parts = partsOf(name);
  if (parts === undefined) return name;
  const digits = parts[which];
  parts[which] = digits.includes(`${count}`) ? digits.replace(`${count}`, '') : [...digits, count].sort().join('');
  const { birth, survival, states, suffix } = parts;
  return states ? `${survival}/${birth}/${states}${suffix}` : `B${birth}/S${survival}${suffix}`;
}

/** Golly's suffix for a grid, without its colon. */
export const gridText = (topology: Topology): string => formatGridSuffix(topology).slice(1);

/** A grid with other edges, and so without the twist or the shift of the old ones. */
export function newGrid(surface: Surface, width: number, height: number): Topology {
  const side = Math.max(width, height);
  const size = surface === 'sphere' ? { width: side, height: side } : { width, height };
  return { ...INFINITE_PLANE, surface, ...size, twist: surface === 'klein' ? 'width' : null };
}
