/** What the page and its worker tell each other. The page never reads cells, only pictures of them. */

import type { Lattice } from '../../shared/lattices/lattice.ts';
import type { Viewport } from '../../shared/pattern/raster.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import type { SimulationRecord } from '../../shared/requests/schemas.ts';
import type { Lesson } from '../../shared/rules/lesson.ts';
import type { StateLook } from '../../shared/rules/rule.ts';
import type { Topology } from '../../shared/rules/topology.ts';
import type { Camera, Point, Screen } from '../canvas/camera.ts';
import type { Origin } from '../playback/source-chooser.ts';

/** How the page wants the board drawn. */
export interface Look {
  readonly camera: Camera;
  readonly screen: Screen;
  readonly autoFit: boolean;
  readonly byAge: boolean;
  readonly learn: boolean;
  /** The cell under the pointer or the keyboard's cursor. */
  readonly pointer: Point | null;
}

export const FATE = { stays: 1, born: 2, dies: 3, fading: 4 } as const;
export const ROLE = { stator: 1, restingRotor: 2, rotor: 3 } as const;
export const OLDEST_AGE = 48;

/** One byte a dot: a state, an age in frames, a `FATE`, a `ROLE`, or a cell of the stamp in hand. */
export interface Layer {
  readonly kind: 'states' | 'ages' | 'fates' | 'roles' | 'stamp';
  readonly viewport: Viewport;
  readonly dots: Uint8Array<ArrayBuffer>;
}

/** A stamp adds its cells, toggles them, or takes the place of all that lies within its bounds. */
export type PasteMode = 'or' | 'xor' | 'copy';

export interface Status {
  /** The id of the document on the board. */
  readonly document: string;
  readonly title: string;
  /** The id of the link that holds just this drawing. */
  readonly link?: string;
  readonly isUsersWork: boolean;
  /** The rule with its grid suffix. */
  readonly rule: string;
  readonly states: number;
  readonly looks?: readonly StateLook[];
  readonly lattice: Lattice['name'];
  readonly topology: Topology;
  readonly generation: bigint;
  /** Dead marks, such as LifeHistory's trail, are not counted. */
  readonly population: bigint;
  readonly bounds: Rect | null;
  /** The bounds of the first cells that were drawn or opened. */
  readonly startBounds: Rect | null;
  /** The generations of the edits after the first. */
  readonly laterEdits: readonly bigint[];
  /** The ends of the timeline. */
  readonly first: bigint;
  /** Whether it can be run back past its first generation. */
  readonly isReversible: boolean;
  readonly furthest: bigint;
  /** It changes whenever the cells of any generation may have changed. */
  readonly revision: number;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly hasStamp: boolean;
  readonly hasScript: boolean;
  readonly origin: Origin;
}

/** Why one cell does what it does next. */
export type CellLesson = Lesson & { readonly cell: Point };

export interface Frame {
  readonly status: Status;
  /** The camera that was asked for, unless auto-fit moved it. */
  readonly camera: Camera;
  readonly layers: readonly Layer[];
  readonly lesson: CellLesson | null;
}

/** The rule that a stamp was made for, and the reader's warnings. */
export interface HeldStamp {
  readonly rule: string;
  readonly warnings: readonly string[];
}

/** A small pattern as an SVG path, one unit a dot. */
export interface Thumbnail {
  readonly width: number;
  readonly height: number;
  readonly path: string;
}

/** The population at every `stride`-th generation from `first` to `last`, or null where it is not known. */
export interface Populations {
  readonly first: bigint;
  readonly last: bigint;
  readonly stride: bigint;
  readonly counts: readonly (number | null)[];
  /** Whether asking again would tell more. */
  readonly isComputing: boolean;
}

/** Older links have neither the size of the sharer's screen, in cells, nor `follow`. */
export type LinkView = NonNullable<SimulationRecord['view']>;
