// What is said when a text or a zip file holds several patterns.

import { LifeError } from '../errors.ts';
import type { PatternFile } from './pattern-file.ts';

type Holder = 'text' | 'zip file' | 'seed';

export function withCount(file: PatternFile, holder: Holder, count: number): PatternFile {
  const warning = `The ${holder} holds ${count} patterns, and the first was read. The field "pick" takes the number of another.`;
  return { ...file, warnings: [warning, ...file.warnings] };
}

export function pastTheLast(holder: Holder, count: number): LifeError {
  const message = `The field "pick" must be from 1 to ${count}, the number of patterns in the ${holder}.`;
  return new LifeError('invalid-field', message, { field: 'pick' });
}
