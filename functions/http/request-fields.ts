import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { LifeError, limitError, megabytes } from '../../shared/errors.ts';
import { Archive } from '../../shared/formats/archive.ts';
import { decodeText } from '../../shared/formats/bytes/decode.ts';
import { openFile } from '../../shared/formats/open-file.ts';
import { LIMITS } from '../../shared/limits.ts';
import { isPatternInBraces } from '../../shared/requests/seed.ts';
import { nodeZlib } from '../node-zlib.ts';
import { readJsonBody, repeatedField } from './json-body.ts';

type Entries = [name: string, value: unknown][];

/** How a form starts, as in `curl -d timeout=5`. The name is never one letter, which is how RLE starts. */
const FORM_START = /^\w{2,}=/;
const SEED_FIELDS: readonly string[] = ['seed', 'id'];

/** What is left of gzip's first two bytes when the gateway takes a body for UTF-8. */
const GZIP_READ_AS_TEXT = '\u001f\ufffd';
const ZIP_START = 'PK\u0003\u0004';

/** A `+` left unescaped arrives as a space. The readers of rules and numbers take it for what it was. */
const readQuery = (query: string): Entries => [...new URLSearchParams(query)];

function openBody({ body = '', isBase64Encoded, headers }: APIGatewayProxyEventV2): string | Archive {
  const encoding = isBase64Encoded ? 'base64' : 'utf8';
  if (Buffer.byteLength(body, encoding) > LIMITS.bodyBytes) {
    throw new LifeError(
      'body-too-large',
      `The body is past the limit of ${megabytes(LIMITS.bodyBytes)}. Gzip it, send it as macrocell, or use the CLI.`,
    );
  }
  if (!/^(gzip|x-gzip|identity|)$/i.test(headers?.['content-encoding'] ?? '')) {
    throw new LifeError('unsupported-body', 'The only Content-Encoding taken is gzip. Use that, or none.');
  }
  if (/^multipart\//i.test(headers?.['content-type'] ?? '')) {
    throw new LifeError(
      'unsupported-body',
      'Multipart forms are not taken. Send the file alone: curl --data-binary @file.',
    );
  }
  if (!isBase64Encoded && body.startsWith(GZIP_READ_AS_TEXT)) {
    throw new LifeError(
      'unsupported-body',
      'A gzipped body was labelled as text. Send Content-Type: application/gzip.',
    );
  }
  if (!isBase64Encoded && body.startsWith(ZIP_START)) {
    throw new LifeError('unsupported-body', 'A zip file was labelled as text. Send Content-Type: application/zip.');
  }
  const file = openFile(Buffer.from(body, encoding), nodeZlib);
  return file instanceof Archive ? file : decodeText(file);
}

const hasField = (form: string, names: readonly string[]): boolean =>
  new RegExp(`(?:^|&)(?:${names.join('|')})=`).test(form);

/**
 * Tells a form from a pattern, to which curl gives the same content type. A pattern may start as a form does, as in
 * `cells=[(0, 1)]`. So where the body could be the seed, a form must name one, or have a known field and no spaces.
 */
function isForm(text: string, names: readonly string[], couldBeSeed: boolean): boolean {
  if (!FORM_START.test(text)) return false;
  return !couldBeSeed || hasField(text, SEED_FIELDS) || (hasField(text, names) && !/\s\S/.test(text));
}

/** The fields in a body, or nothing if it is a seed. The content tells which, because clients label it anything. */
function bodyFields(text: string, names: readonly string[], couldBeSeed: boolean): Entries | undefined {
  if (/^\s*$/.test(text)) return [];
  // Two braces open a wiki's template, which may hold a pattern.
  if (/^\s*\{(?!\{)/.test(text) && !(couldBeSeed && isPatternInBraces(text))) return Object.entries(readJsonBody(text));
  if (!isForm(text, names, couldBeSeed)) return undefined;
  if (text.length <= LIMITS.bodyBytes) return readQuery(text.trimEnd());
  throw limitError(`The form is past the limit of ${megabytes(LIMITS.bodyBytes)}, unpacked. Send the fields as JSON.`);
}

/** For a body that holds no fields, and cannot be the seed either. `rival` is the query's field that gives one. */
function unwantedBody(names: readonly string[], rival: string | undefined): LifeError {
  if (rival === undefined) {
    const message = `The body must be a JSON object with the fields ${names.join(', ')}. This route takes no seed.`;
    return new LifeError('invalid-json', message);
  }
  const cause = `The body is neither a JSON object nor a form, so it was taken as a seed, but the query has "${rival}" too.`;
  const code = rival === 'seed' ? 'repeated-field' : 'invalid-field';
  return new LifeError(code, `${cause} Give one of them.`, { field: rival });
}

/**
 * The unchecked fields of a request, from its query and, in a POST, its body. `names` are those that its route takes.
 * A JSON null counts as absent.
 */
export function requestFields(event: APIGatewayProxyEventV2, names: readonly string[]): Record<string, unknown> {
  const query = readQuery(event.rawQueryString);
  const takesSeed = names.includes('seed');
  const rival = takesSeed ? query.find(([name]) => SEED_FIELDS.includes(name))?.[0] : undefined;
  const couldBeSeed = takesSeed && rival === undefined;
  const body = event.requestContext.http.method === 'POST' ? openBody(event) : '';
  const posted = body instanceof Archive ? undefined : bodyFields(body, names, couldBeSeed);
  if (posted === undefined && !couldBeSeed) throw unwantedBody(names, rival);

  const fields = new Map<string, unknown>();
  for (const [name, value] of [...query, ...(posted ?? [['seed', body]])]) {
    if (fields.get(name) !== undefined && value !== null) throw repeatedField(name);
    fields.set(name, value ?? fields.get(name));
  }
  return Object.fromEntries(fields);
}
