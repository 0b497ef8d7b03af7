import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of reference files. It lies beside the project, because the files are not ours to ship. */
export const REFERENCE: string = fileURLToPath(new URL('../../../shared', import.meta.url));
export const BGOLLY: string = process.env.BGOLLY || 'bgolly';
/** The patterns that come with Golly. The default is where Debian puts them. */
export const GOLLY_PATTERNS: string = process.env.GOLLY_PATTERNS || '/usr/share/golly/Patterns';
/** It is among the patterns of a recent Golly, but not those of Debian's. */
export const STAMP_COLLECTION: string = join(
  GOLLY_PATTERNS,
  'Life/Oscillators/oscillator-stamp-collection-31January2023.rle',
);
/** A checkout of LifeViewer, which has no usual place. */
export const LIFEVIEWER: string | undefined = process.env.LIFEVIEWER || undefined;

/** Golly's command, Golly's own patterns or one of them, LifeViewer's source, or a path in the reference folder. */
export type Need =
  'bgolly' | 'GOLLY_PATTERNS' | 'STAMP_COLLECTION' | 'LIFEVIEWER' | `${string}.json` | `${string}/${string}`;

/** Says what a thing is and where it belongs, unless this machine has it. */
export function describeIfMissing(need: Need): string | undefined {
  if (need === 'bgolly') {
    return (
      spawnSync(BGOLLY).error && `the command ${BGOLLY}: install Debian's golly package, or set BGOLLY to its path`
    );
  }
  if (need === 'GOLLY_PATTERNS') {
    return existsSync(GOLLY_PATTERNS)
      ? undefined
      : `Golly's patterns in ${GOLLY_PATTERNS}, or where GOLLY_PATTERNS says`;
  }
  if (need === 'STAMP_COLLECTION') {
    return existsSync(STAMP_COLLECTION)
      ? undefined
      : `${STAMP_COLLECTION}: set GOLLY_PATTERNS to the patterns of Golly 5`;
  }
  if (need === 'LIFEVIEWER') {
    const isThere = LIFEVIEWER !== undefined && existsSync(join(LIFEVIEWER, 'tests'));
    return isThere ? undefined : "a checkout of LifeViewer's source, in the folder that LIFEVIEWER names";
  }
  const path = join(REFERENCE, need);
  return existsSync(path) ? undefined : path;
}

export function gollyVersion(): string {
  const output = execFileSync(BGOLLY, ['-m', '0', '/dev/null'], { encoding: 'utf8' });
  return /bgolly \S+/.exec(output)?.[0] ?? 'bgolly';
}
