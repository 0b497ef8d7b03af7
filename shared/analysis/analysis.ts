export const ANALYSIS_KINDS = ['still-life', 'oscillator', 'spaceship', 'dies', 'settles', 'grows', 'unknown'] as const;

/** The limit that ended an analysis. Only `effort` gives the same answer on every machine. */
export const UNKNOWN_REASONS = ['timeout', 'memory', 'effort'] as const;
export type UnknownReason = (typeof UNKNOWN_REASONS)[number];

export const FORMS = ['gun', 'puffer', 'rake', 'wickstretcher'] as const;
export type Form = (typeof FORMS)[number];

/** Catagolue's names, from no symmetry at all to all eight symmetries of the square. */
export const SYMMETRY_NAMES = [
  ...['C1', 'C2_1', 'C2_2', 'C2_4', 'C4_1', 'C4_4', 'D2_+1', 'D2_+2', 'D2_x'],
  ...['D4_+1', 'D4_+2', 'D4_+4', 'D4_x1', 'D4_x4', 'D8_1', 'D8_4'],
] as const;
export type SymmetryName = (typeof SYMMETRY_NAMES)[number];

export interface Identity {
  /** Canonical. An object too large to spell has Catagolue's short form, such as `ov_p30`, which is not a seed. */
  readonly apgcode: string;
  /** The common name, for well-known objects of B3/S23. */
  readonly name?: string;
}

export interface CensusEntry extends Identity {
  readonly count: number;
}

/** One object of a census, as it lies at `settledAt`. */
export interface PlacedObject extends Identity {
  readonly bounds: { readonly x: string; readonly y: string; readonly width: string; readonly height: string };
  readonly period: string;
  /** How far a ship moves in its period. */
  readonly displacement?: { readonly x: string; readonly y: string };
}

/** LifeWiki's infobox. A figure that has no meaning under the rule or on the grid is left out. */
export interface Figures {
  /** The first generation at which the pattern is back in any orientation. */
  readonly mod?: string;
  /** The mean number of cells that change in a generation. */
  readonly heat?: number;
  /** The least, the greatest and the mean population of its phases. */
  readonly population?: { readonly min: string; readonly max: string; readonly mean: number };
  /** The least and the greatest Hensel rule under which it runs just the same. */
  readonly minRule?: string;
  readonly maxRule?: string;
  /** The cells that ever change. A spaceship has none of the figures from here on. */
  readonly rotor?: string;
  /** The cells that are always alive. */
  readonly stator?: string;
  /** The rotor's share of rotor and stator. */
  readonly volatility?: number;
  /** The share of the cells that have the full period. */
  readonly strictVolatility?: number;
  /** The bounding box of all phases together. */
  readonly box?: { readonly width: string; readonly height: string };
  /** The symmetry that every phase has. */
  readonly symmetry?: SymmetryName;
}

export interface PopulationSample {
  readonly generation: string;
  readonly population: string;
}

/** Between two generations the population grew as this power of the time since the seed. It is measured, not proved. */
export interface Trend {
  readonly exponent: number;
  readonly from: string;
  readonly to: string;
}

/** The gliders of a seed. The rest of the analysis says what they make. */
export interface Synthesis {
  readonly gliders: number;
  /** Whether they could have come from infinitely far without touching each other or the rest. Left out if a limit was met. */
  readonly rewindable?: boolean;
}

/** A piece of a seed that runs on its own, and what it becomes. */
export interface Part
  extends Omit<
    Analysis,
    'objects' | 'figures' | 'sourcePeriod' | 'output' | 'trend' | 'samples' | 'parts' | 'apartUntil'
  > {
  /** Where its cells are in the seed. */
  readonly bounds: PlacedObject['bounds'];
}

/** What a pattern becomes, as JSON. Generations are absolute; all figures but counts are decimal strings. */
export interface Analysis {
  readonly kind: (typeof ANALYSIS_KINDS)[number];
  /** The first generation from which `kind` holds. */
  readonly settledAt?: string;
  /** For `settles`, the least common multiple of the periods of what stays, or of the ships if nothing does. */
  readonly period?: string;
  /** The number of live cells at `settledAt`. */
  readonly population?: string;
  readonly apgcode?: string;
  /** The name of the seed as a whole, if it is a well-known object or a pattern of the catalogue. */
  readonly name?: string;
  /** How far a spaceship, a puffer's engine, or all that a pattern settles into, moves in a period. */
  readonly displacement?: { readonly x: string; readonly y: string };
  /** Such as `c/4 diagonal`. */
  readonly speed?: string;
  readonly mechanism?: 'gun' | 'puffer';
  /** For `grows`: what Life users call it. */
  readonly form?: Form;
  /** The objects at `settledAt`, commonest first. */
  readonly census?: CensusEntry[];
  /** Each of those objects, in reading order, if they were asked for. */
  readonly objects?: PlacedObject[];
  /** Given only for a seed that is periodic from the start. */
  readonly figures?: Figures;
  /** For `grows`: the period of the gun or engine itself, without unrelated things that keep pace with it. */
  readonly sourcePeriod?: string;
  /** For `grows`: the census of what one `period` adds. */
  readonly output?: CensusEntry[];
  readonly synthesis?: Synthesis;
  /** Each piece of the seed that runs on its own, in reading order, if they were asked for. */
  readonly parts?: Part[];
  /** If it was not proved that the parts keep apart for ever: the generation up to which they do. */
  readonly apartUntil?: string;
  /** The limit that was met after `kind` was found, and that left some of the details out or cut the samples short. */
  readonly incomplete?: UnknownReason;
  /** For `unknown`: the limit that was met. */
  readonly reason?: UnknownReason;
  /** For `unknown`: the last generation that was looked at. */
  readonly reached?: string;
  /** For `unknown`: how the population grew, if a power of time fits. */
  readonly trend?: Trend;
  /** For `unknown`: the populations that were measured, at ever longer intervals. */
  readonly samples?: PopulationSample[];
}
