import type { Viewer } from './viewer.ts';

/** An arrow key moves the view by this many CSS pixels. */
const PAN_PIXELS = 48;

function togglePlaying({ player: { clock } }: Viewer): void {
  if (clock.running.value) void clock.pause();
  else clock.play();
}

/** The keys of the board, which are those of the page. Any other key is left to the page around it. */
export function actionFor(viewer: Viewer, event: KeyboardEvent): (() => unknown) | undefined {
  const { clock, director, view, zoom } = viewer.player;
  const pan = (dx: number, dy: number) => (): void => {
    const pixels = PAN_PIXELS * view.screen.value.ratio;
    view.panBy(dx * pixels, dy * pixels);
  };
  const actions: Record<string, () => unknown> = {
    ' ': () => togglePlaying(viewer),
    '.': () => clock.stepForward(),
    ',': () => clock.stepBack(),
    '<': () => clock.toggleBackwards(),
    '0': () => viewer.reset(),
    '[': () => clock.changeSpeed(-1),
    ']': () => clock.changeSpeed(1),
    '+': () => zoom.by(1),
    '=': () => zoom.by(1),
    '-': () => zoom.by(-1),
    f: () => viewer.presentation.follow(),
    ArrowLeft: pan(1, 0),
    ArrowRight: pan(-1, 0),
    ArrowUp: pan(0, 1),
    ArrowDown: pan(0, -1),
    ...(director.script.value?.pointsOfInterest.length && {
      PageDown: () => director.visitNext(1),
      PageUp: () => director.visitNext(-1),
    }),
  };
  // Some keyboards type a bracket with AltGr, which Windows reports as Ctrl and Alt.
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  return isShortcut ? undefined : actions[event.key];
}

export const KEYS_IN_WORDS =
  'Space plays and pauses, the full stop steps, and 0 resets. The arrows move the view, plus and minus zoom, and F fits.';
