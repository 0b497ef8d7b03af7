// What holds for the whole of a script: the player's title and size, where it starts and ends, and tracking.

import type { Lattice } from '../lattices/lattice.ts';
import { type Arguments, type Commands, fault } from './arguments.ts';
import type { Draft } from './draft.ts';
import type { Scenes } from './scenes.ts';
import type { TextReader } from './text.ts';

const USUAL_MAJOR_GRID = 10;
/** LifeViewer widens a player of this width or more to its least, so the author saw that much. */
const NARROWEST_RAISED = 480;
const LEAST_WIDTH = 600;

const readSide = (args: Arguments): number => args.integer(64, 4096);

export function playbackCommands(draft: Draft, scenes: Scenes, texts: TextReader): Commands {
  const set =
    (read: (args: Arguments) => Partial<Draft>): Commands[string] =>
    (args) =>
      Object.assign(draft, read(args));
  const readGeneration = (args: Arguments, least: number): bigint => draft.first + BigInt(args.integer(least));
  /** A point of interest may have ends of its own, but a waypoint may not. */
  const setEnd = (args: Arguments, key: 'stopAt' | 'loopAt'): void => {
    const generation = args.take('INITIAL') ? draft[key] : args.isOn() ? readGeneration(args, 1) : undefined;
    if (scenes.isAtPoint) scenes.current[key] = generation ?? null;
    else draft[key] = generation;
  };

  return {
    TITLE: set((args) => ({ title: texts.plain(args).replaceAll('\n', ' ') })),
    WIDTH: set((args) => {
      const width = readSide(args);
      return { width: width < NARROWEST_RAISED ? width : Math.max(width, LEAST_WIDTH) };
    }),
    HEIGHT: set((args) => ({ height: readSide(args) })),
    GRIDMAJOR: set((args) => ({ majorGridEvery: args.integer(0, 32) })),
    AUTOSTART: set((args) => ({ autoplay: args.isOn() })),
    STARTFROM: set((args) => ({ startFrom: readGeneration(args, 0) })),
    STOP: (args) => setEnd(args, 'stopAt'),
    LOOP: (args) => setEnd(args, 'loopAt'),
    TRACK: set((args) => ({ track: args.velocity() })),
    TRACKLOOP: set((args) => ({ trackedPeriod: args.integer(1), track: args.velocity() })),
    TRACKBOX(args) {
      const [{ x: east, y: south }, { x: west, y: north }] = [args.velocity(), args.velocity()];
      if (west > east || north > south) throw fault('Its box would shrink: give east, south, west, north.');
      draft.track = { x: (east + west) / 2, y: (south + north) / 2 };
      // The camera keeps a growing box in view, which is where the pattern is.
      if (west < east || north < south) scenes.start.fits = true;
    },
  };
}

/** Settles what depends on several commands, which may come in any order. */
export function finishPlayback(draft: Draft, scenes: Scenes, lattice: Lattice, warn: (warning: string) => void): void {
  draft.majorGridEvery ??= draft.themeMajorGrid;
  draft.autoplay = scenes.initial?.plays ?? draft.autoplay;
  if (draft.track !== undefined && scenes.waypoints.length > 0) {
    warn("The script's tracking was left out. It cannot be used together with T or PAUSE.");
    draft.track = undefined;
  } else if (draft.trackedPeriod !== undefined) {
    // The loop waits until the bold grid lines are where they began.
    const usual = lattice.name === 'blocks' ? 2 : USUAL_MAJOR_GRID;
    const repeats = lattice.shape === 'squares' ? (draft.majorGridEvery ?? usual) : 1;
    draft.loopAt = draft.first + BigInt(draft.trackedPeriod) * BigInt(repeats || 1);
  }
}
