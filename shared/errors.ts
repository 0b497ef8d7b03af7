/** Where in a request or a file a fault lies. Lines and columns count from 1. */
export interface Place {
  readonly field?: string;
  readonly line?: number;
  readonly column?: number;
}

/** Advice that depends on the front end. The API, the CLI and the page each have their own words for it. */
export type Remedy =
  | 'more-memory'
  | 'more-time'
  | 'ask-again'
  | 'smaller-result'
  | 'figures-only'
  | 'find-pattern'
  | 'supply-rule-file'
  | 'ignore-script';

/** A front end's words for each remedy that it offers. */
export type RemedyWords = Readonly<Partial<Record<Remedy, string>>>;

/**
 * A fault that the user can mend. The message names the cause, and any remedy that holds wherever the user stands.
 * It names no route, flag or button. Any other exception is a bug.
 */
export class LifeError extends Error {
  override readonly name: string = 'LifeError';
  /** A stable kebab-case word for programs, such as `invalid-rule`. */
  readonly code: string;
  readonly place: Place;
  readonly remedy?: Remedy;

  constructor(code: string, message: string, place: Place = {}, remedy?: Remedy) {
    super(message);
    this.code = code;
    this.place = place;
    this.remedy = remedy;
  }
}

/** Well-formed input that is past one of the stated limits. */
export function limitError(message: string, place?: Place, remedy?: Remedy): LifeError {
  return new LifeError('limit-exceeded', message, place, remedy);
}

/** Runs `read`. A `LifeError` that names no field is thrown again with this one. */
export function inField<Value>(field: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof LifeError)) throw error;
    throw new LifeError(error.code, error.message, { field, ...error.place }, error.remedy);
  }
}

/** What `read` gives, or the `LifeError` that it throws. */
export function orRefusal<Value>(read: () => Value): Value | LifeError {
  try {
    return read();
  } catch (error) {
    if (error instanceof LifeError) return error;
    throw error;
  }
}

/** An error as a front end shows it: the cause, and then its own remedy. */
export function explain({ message, remedy }: LifeError, words: RemedyWords): string {
  return remedy && words[remedy] ? `${message} ${words[remedy]}` : message;
}

/** A size, for a message. */
export function megabytes(bytes: number): string {
  return `${bytes % 2 ** 20 === 0 ? bytes / 2 ** 20 : bytes / 1e6} MB`;
}

/** Refuses a field that was given and would have no effect. `reason` ends the sentence "It has no effect …". */
export function refuseUnused(fields: Readonly<Record<string, unknown>>, reason: string): void {
  const field = Object.keys(fields).find((name) => fields[name] !== undefined);
  if (field !== undefined)
    throw new LifeError('invalid-field', `The field "${field}" has no effect ${reason}`, { field });
}
