import { createReadStream, statSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { nodeZlib } from '../../../functions/node-zlib.ts';
import { LifeError, limitError, megabytes } from '../../../shared/errors.ts';
import type { Archive } from '../../../shared/formats/archive.ts';
import { unpack } from '../../../shared/formats/bytes/gzip.ts';
import { openFile } from '../../../shared/formats/open-file.ts';
import { LIMITS } from '../../../shared/limits.ts';

export function cannotRead(name: string, cause: unknown): LifeError {
  return new LifeError(
    'unreadable-file',
    `${name} cannot be read (${(cause as Error).message}). Check its permissions.`,
  );
}

async function readAll(stream: Readable, name: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of stream) {
      length += chunk.length;
      if (length > LIMITS.decompressedBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw cannotRead(name, error);
  }
  if (length <= LIMITS.decompressedBytes) return Buffer.concat(chunks);
  throw limitError(`${name} is larger than the limit of ${megabytes(LIMITS.decompressedBytes)}. Give it as macrocell.`);
}

export function kindOf(path: string): 'file' | 'folder' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    // Pattern text is often no valid path at all.
    return undefined;
  }
}

/** Whether an argument has a folder or an extension, and nothing that marks it as a pattern. */
function looksLikePath(argument: string): boolean {
  if (
    /^x[spq]\d+_[0-9a-z_]+(\/[\w-]+)?$|^https?:.*\/x[spq]\d+_|(^|\/)hashsoup\/|^[[{(]|^[.Oo*]+$|^[.Oo*01]{2,}(\/[.Oo*01]+)+$|[\n$!=]|\\n/.test(
      argument,
    )
  )
    return false;
  return /[/\\]|\.[a-z][a-z0-9]*$/i.test(argument);
}

export async function readFile(path: string): Promise<Uint8Array> {
  if (kindOf(path) !== 'file') throw new LifeError('no-such-file', `There is no file "${path}". Check the name.`);
  return unpack(await readAll(createReadStream(path), `"${path}"`), nodeZlib);
}

/** Gives a command the seed that its argument stands for, and names the file in what goes wrong with it. */
export async function withSeed<Result>(
  argument: string,
  use: (seed: string | Uint8Array | Archive) => Result,
): Promise<Result> {
  const kind = /^\d+$/.test(argument) ? undefined : kindOf(argument);
  if (kind !== 'file' && looksLikePath(argument)) {
    const fault = kind === 'folder' ? `"${argument}" is a folder` : `There is no file "${argument}"`;
    throw new LifeError('no-such-file', `${fault}. Check the name, or give the pattern itself, such as 'bo$2bo$3o!'.`);
  }
  let seed: string | Uint8Array = argument;
  if (argument === '-') seed = await readAll(process.stdin, 'Standard input');
  else if (kind === 'file') seed = await readAll(createReadStream(argument), `"${argument}"`);
  try {
    return await use(typeof seed === 'string' ? seed : openFile(seed, nodeZlib));
  } catch (error) {
    if (!(error instanceof LifeError) || error.place.field !== 'seed') throw error;
    if (kind === 'file') throw new LifeError(error.code, `${argument}: ${error.message}`, error.place, error.remedy);
    if (seed !== argument || !['unknown-pattern', 'no-pattern'].includes(error.code)) throw error;
    throw new LifeError(error.code, `There is no file of that name. ${error.message}`, error.place, error.remedy);
  }
}
