// The camera, speed, theme and message of a scene.

import type { Lattice } from '../lattices/lattice.ts';
import type { Arguments, Commands } from './arguments.ts';
import type { Draft } from './draft.ts';
import { MESSAGE } from './run-commands.ts';
import { FULL_SPEED, type Scenes } from './scenes.ts';
import type { Setting } from './script.ts';
import type { TextReader } from './text.ts';
import { readTheme } from './themes.ts';

const LARGEST_STEP = 2 ** 30;

type Command = Commands[string];

export function settingCommands(draft: Draft, scenes: Scenes, lattice: Lattice, texts: TextReader): Commands {
  const set =
    (read: (args: Arguments) => Setting): Command =>
    (args) =>
      Object.assign(scenes.current, read(args));
  /** INITIAL in the place of the value stands for that of the opening scene. */
  const setOrCopy = (key: keyof Setting, read: (args: Arguments) => Setting): Command =>
    set((args) => (args.take('INITIAL') ? { [key]: scenes.start[key] } : read(args)));
  const ZOOM = setOrCopy('zoom', (args) => ({ zoom: args.zoom() }));

  return {
    X: setOrCopy('x', (args) => ({ x: args.number() })),
    Y: setOrCopy('y', (args) => ({ y: args.number() })),
    ZOOM,
    Z: ZOOM,
    ANGLE: setOrCopy('angle', (args) => {
      const angle = args.integer(0, 359);
      return lattice.shape === 'squares' ? { angle } : {};
    }),
    GPS: setOrCopy('fps', (args) => {
      const fps = args.integer(1, LARGEST_STEP);
      return fps < 2 * FULL_SPEED ? { fps: Math.min(fps, FULL_SPEED) } : { step: Math.floor(fps / FULL_SPEED) };
    }),
    STEP: setOrCopy('step', (args) => ({ step: args.integer(1, LARGEST_STEP) })),
    THEME: setOrCopy('theme', (args) => {
      // The colours that make up the custom theme hold anyway.
      if (args.take('CUSTOM')) return {};
      const { name, majorGridEvery } = readTheme(args);
      if (scenes.current === scenes.start) draft.themeMajorGrid = majorGridEvery;
      return { theme: name };
    }),
    AUTOFIT: set((args) => ({ fits: args.isOn() })),
    GRID: set((args) => ({ gridLines: args.isOn() })),
    [MESSAGE]: set((args) => ({ message: texts.plain(args) })),
    // The cells of a hexagonal rule are always drawn as hexagons.
    HEXCELLS() {},
  };
}
