import type { Synthesis } from './analysis.ts';

/** For the command and the page. */
export function synthesisInWords({ gliders, rewindable }: Synthesis): string {
  if (gliders === 0) return 'It has no gliders.';
  const count = `It has ${gliders.toLocaleString('en')} ${gliders === 1 ? 'glider' : 'gliders'}`;
  if (rewindable === undefined) return `${count}. Whether rewinding works was not proved.`;
  return `${count}, which ${rewindable ? 'could' : 'could not'} have come from infinitely far.`;
}
