import type { Choice, PatternFile, ReadOptions } from './pattern-file.ts';

/**
 * A seed that is many files. A front end makes one, as `open-file.ts` does for a zip file, so that
 * `<life-player>`, which reads seeds too, need not carry the code.
 */
export abstract class Archive {
  abstract read(options: ReadOptions): PatternFile;
  abstract choices(): Choice[];
}
