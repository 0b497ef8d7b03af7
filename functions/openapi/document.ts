import * as z from 'zod/mini';
import { LIMITS } from '../../shared/limits.ts';
import { endpointsOf, loadOperations } from '../../shared/operations/list.ts';
import { type Examples, type Operation, takesSeed } from '../../shared/operations/operation.ts';
import { haulResponse } from '../../shared/operations/search.ts';
import { described, descriptionOf, whenGiven } from '../../shared/requests/fields.ts';
import * as schemas from '../../shared/requests/schemas.ts';
import { fillPath, operationPath, PATHS } from '../../shared/site/paths.ts';
import { oEmbedRequest, oEmbedResponse } from '../routes/oembed.ts';
import { start } from '../routes/start-operation.ts';
import { SEED_EXAMPLE, SHARE_EXAMPLE_ID, SHARE_EXAMPLES } from './examples.ts';
import { withJsonSchemas } from './json-schemas.ts';

/** A part of the document. It may hold schemas of zod, which become JSON Schema when it is written. */
type Part = Readonly<Record<string, unknown>>;

interface Route extends Part {
  readonly method: 'get' | 'post';
  readonly path: string;
  readonly responses: Part;
}
type Entry = Pick<Route, 'path' | 'responses'> & Part;

const json = (description: string, schema: z.ZodMiniType): Part => ({
  description,
  content: { 'application/json': { schema } },
});

const PROBLEM: Part = {
  description: 'An RFC 9457 problem, whose `detail` names the cause and the remedy.',
  content: { 'application/problem+json': { schema: described(schemas.problem, 'What went wrong.', 'Problem') } },
};
const RECORD: z.ZodMiniType = described(schemas.simulationRecord, 'A shared link.', 'Simulation');
const PATTERN: z.ZodMiniType = described(schemas.catalogueEntry, 'A named pattern.', 'Pattern');
const UNFINISHED = 'The time ran out. Send the same request again to go on.';

function post(entry: Entry, schema: z.ZodMiniType, examples: Examples, { takesSeed = true } = {}): Route {
  const seed = {
    'text/plain': { schema: described(z.string(), 'The seed itself.'), example: SEED_EXAMPLE },
    'application/zip': { schema: { type: 'string', format: 'binary', description: 'A zip file of patterns.' } },
  };
  const content = { 'application/json': { schema, examples }, ...(takesSeed && seed) };
  return { ...entry, method: 'post', requestBody: { required: true, content } };
}

function responsesOf({ output }: Operation, extension: string = ''): Part {
  if ('complete' in output) return { 200: json(`${descriptionOf(output.complete)}`, output.complete) };
  const content = {
    [`${output.fileTypes[extension].split(';')[0]}`]: { schema: { type: 'string', format: 'binary' } },
  };
  return { 200: { description: `As ${extension.toUpperCase()}.`, content } };
}

/** In a query every value is text, and Swagger UI would ask for JSON in a field that may be a list. */
function inQuery({ shape }: z.ZodMiniObject, example: Part = {}): Part[] {
  return Object.entries(shape).map(([name, field]) => {
    const given = whenGiven(field);
    const schema = given instanceof z.ZodMiniString || given instanceof z.ZodMiniEnum ? given : z.string();
    return {
      name,
      in: 'query',
      required: !(field instanceof z.ZodMiniOptional),
      schema,
      description: descriptionOf(field),
      example: example[name]?.toString(),
    };
  });
}

const inPath = (name: string, about: Part): Part[] => [
  { name, in: 'path', required: true, schema: z.string(), ...about },
];

/** An operation takes the same fields as a query or as a JSON body. */
function getAndPost(operation: Operation): Route[] {
  const { name, summary, request: schema, examples, output } = operation;
  const parameters = inQuery(schema, Object.values(examples)[0].value);
  return endpointsOf(operation).flatMap(({ endpoint, extension = '' }) => {
    const operationId = name + extension.toUpperCase();
    const responses = {
      ...responsesOf(operation, extension),
      ...('unfinished' in output && { 202: json(UNFINISHED, output.unfinished) }),
    };
    const entry = { path: operationPath(endpoint), tags: [extension ? 'Files' : 'Simulate'], summary, responses };
    return [
      { ...entry, operationId, method: 'get', parameters },
      post({ ...entry, operationId: `${operationId}Posted` }, schema, examples, { takesSeed: takesSeed(operation) }),
    ];
  });
}

const byId = inPath('id', { example: SHARE_EXAMPLE_ID, description: 'Send the example of the POST first.' });
const byHaulId = inPath('id', { description: "From the output of the search's state machine." });
const byUrl = inQuery(oEmbedRequest, { url: fillPath(PATHS.page, SHARE_EXAMPLE_ID) });
const byName = inPath('name', { example: 'acorn' });
const byWords = inQuery(schemas.patternsRequest);
const HTML: Part = { description: 'HTML.', content: { 'text/html': { schema: z.string() } } };
const MATCHES: Part = json('Those that mention every word, or all.', z.array(PATTERN));
const WELL: Part = json('It does.', z.object({ status: z.literal('ok') }));
const DOCUMENT: Part = json('OpenAPI 3.1.', z.looseObject({ openapi: z.string() }));

type Reading = [tag: string, operationId: string, path: string, summary: string, response: Part, parameters?: Part[]];

/** The routes that only read. */
const READINGS: readonly Reading[] = [
  ['Share', 'getSimulation', PATHS.simulation, 'A shared simulation', json('The record.', RECORD), byId],
  ['Share', 'openPage', PATHS.page, 'The page, with a preview for chats', HTML, byId],
  ['Share', 'openPlayer', PATHS.embed, 'The player alone, for an iframe', HTML, byId],
  ['Share', 'oEmbed', PATHS.oEmbed, 'How a blog embeds a link', json('oEmbed 1.0.', oEmbedResponse), byUrl],
  ['Share', 'getHaul', PATHS.haul, 'The haul of a search on Step Functions', json('The haul.', haulResponse), byHaulId],
  ['Library', 'searchPatterns', PATHS.patterns, 'Search the named patterns', MATCHES, byWords],
  ['Library', 'getPattern', PATHS.pattern, 'A named pattern', json('The pattern.', PATTERN), byName],
  ['Service', 'health', PATHS.health, 'Whether the service answers', WELL],
  ['Service', 'describe', PATHS.openApi, 'This document', DOCUMENT],
];

function get([tag, operationId, path, summary, response, parameters]: Reading): Route {
  return { method: 'get', path, operationId, summary, tags: [tag], parameters, responses: { 200: response } };
}

const OTHER_ROUTES: readonly Route[] = [
  post(
    {
      path: PATHS.start,
      operationId: start.name,
      tags: ['Simulate'],
      summary: start.summary,
      description:
        'The list ends with the first generation whose population is below that of the seed, or that repeats an ' +
        `earlier one, or after ${LIMITS.frames}. The header Lifeleap-Stop says which: population, repeat or limit.`,
      responses: responsesOf(start),
    },
    start.request,
    start.examples,
    { takesSeed: false },
  ),
  post(
    {
      path: PATHS.simulations,
      operationId: 'share',
      tags: ['Share'],
      summary: 'Make a permanent link',
      responses: { 201: json('It is stored. The same content always gives the same id.', RECORD) },
    },
    schemas.shareRequest,
    SHARE_EXAMPLES,
  ),
  ...READINGS.map(get),
];

export async function openApiDocument(): Promise<object> {
  const paths: Record<string, Part> = {};
  for (const { path, method, responses, ...route } of [
    ...(await loadOperations()).flatMap(getAndPost),
    ...OTHER_ROUTES,
  ]) {
    paths[path] = { ...paths[path], [method]: { ...route, responses: { ...responses, default: PROBLEM } } };
  }
  return withJsonSchemas({
    openapi: '3.1.0',
    info: {
      title: 'Lifeleap',
      version: '1',
      description:
        "Conway's Game of Life as a service. x grows rightwards and y downwards. Generations, populations and " +
        'coordinates are exact at any size, and come back as decimal strings.',
    },
    servers: [{ url: '/' }],
    paths,
  });
}
