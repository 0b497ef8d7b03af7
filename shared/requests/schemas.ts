// The fields that the API, the CLI and the library share, and the requests and responses of the routes that are not
// operations. Requests are checked with these, and the OpenAPI document and the CLI's flags are made from them.

import * as z from 'zod/mini';
import { CATEGORIES } from '../catalogue/entry.ts';
import { Archive } from '../formats/archive.ts';
import { PATTERN_FORMATS } from '../formats/names.ts';
import { size } from '../images/size.ts';
import { SHAPES } from '../lattices/lattice.ts';
import { LIMITS } from '../limits.ts';
import {
  bigInteger,
  count,
  decimal,
  described,
  fieldsOf,
  integerText,
  numberOrText,
  optional,
  readWith,
  shortText,
} from './fields.ts';
import { seedText } from './seed.ts';
import { toWindow } from './window.ts';

const FRAME_FORMATS = ['auto', ...PATTERN_FORMATS, 'list', 'none'] as const;
export type FrameFormat = (typeof FRAME_FORMATS)[number];

const seed = z.pipe(
  // Lists, matrices and objects are read from their text, which has no array for each cell.
  z.transform((input) =>
    typeof input === 'object' && input !== null && !(input instanceof Archive) ? seedText(input) : input,
  ),
  z.union(
    [
      z.string(),
      z.int().check(z.nonnegative('It cannot be negative.')),
      z.array(z.array(z.int()).check(z.minLength(2), z.maxLength(3))),
      z.array(z.unknown()),
      z.record(z.string(), z.unknown()),
      z.instanceof(Archive),
    ],
    'It must be pattern text, a name, a list or matrix of cells, or a whole number (as a string from 2^53 on).',
  ),
);

const soupSide = count(LIMITS.soupCells, 'Make the soup smaller.');

/** What says how to read a seed. */
export const seedOptions = {
  pick: optional(
    count(LIMITS.patterns, 'No seed holds more patterns.'),
    'Which pattern to read, counted from 1, if the seed is a text with several or a zip file. By default the first.',
  ),
  rule: optional(
    z.string(),
    "The rule to run in place of the pattern's own, such as `B36/S23`. Add a suffix for a bounded grid: `B3/S23:T64,64` is a torus of 64 by 64 cells.",
  ),
  ruleFile: optional(z.string(), "The text of a Golly `.rule` file. Its rule is run in place of the pattern's own."),
  annotations: optional(
    z.enum(['keep', 'drop']),
    'What to do with the marks and trails of a LifeHistory or LifeSuper pattern. By default they are kept. `drop` runs the live cells alone.',
  ),
  script: optional(
    z.enum(['obey', 'ignore']),
    'What to do with a LifeViewer script in the comments. By default the cells that it pastes are added. `ignore` runs the bare cells.',
  ),
  width: optional(soupSide, 'The width of a random soup, in cells. By default 64, or that of the bounded grid.'),
  height: optional(soupSide, 'The height of a random soup, in cells. By default 64, or that of the bounded grid.'),
  density: optional(
    decimal((share) => share >= 0 && share <= 1, 'a number from 0 to 1'),
    "The share of a random soup's cells that are alive, from 0 to 1. By default 0.5.",
  ),
};

const simulation = {
  seed: optional(
    seed,
    'The pattern: its text in any format, a name such as `glider`, an apgcode, a list `[[x, y], …]`, a matrix, an object such as `{"cells": …}`, or a whole number, which picks a random soup.',
  ),
  id: optional(z.string(), 'The id of a shared link, in place of `seed`.'),
  ...seedOptions,
  generations: optional(
    bigInteger(0n),
    'How many generations to advance first, written like `1000`, `1e9` or `2^60`. By default 0.',
  ),
};

const step = optional(bigInteger(1n), 'The generations from one frame to the next. By default 1.');

/** Every operation on a seed takes these, so that one query serves for all of them. */
export const operationFields = {
  ...simulation,
  frames: optional(
    count(LIMITS.frames, 'Ask for them in batches, with a later `generations` each time.'),
    `How many frames to give, up to ${LIMITS.frames}. By default 1.`,
  ),
  step,
  format: optional(
    z.enum(FRAME_FORMATS),
    'How to write the cells. The default, `auto`, is RLE, or macrocell when RLE would be too large. `none` gives only the figures.',
  ),
  timeout: optional(
    decimal(
      (seconds) => seconds > 0 && seconds <= LIMITS.timeoutSeconds,
      `above 0 and within the limit of ${LIMITS.timeoutSeconds} seconds`,
    ),
    `The seconds to compute for. By default ${LIMITS.timeoutSeconds}, which is also the most. Work that needs more is answered with 202, and goes on when it is asked for again.`,
  ),
};

export const window = optional(
  readWith(
    z.union(
      [
        z.string(),
        z.array(numberOrText),
        z.object({ x: numberOrText, y: numberOrText, width: numberOrText, height: numberOrText }),
      ],
      'It must be four whole numbers, x,y,width,height.',
    ),
    toWindow,
  ),
  'Use only the cells inside this rectangle, given as `x,y,width,height`.',
);

export const theme = optional(z.enum(['light', 'dark']), 'The colours. By default light.');

const flag = z.union([z.boolean(), z.stringbool()], 'It must be true or false.');

export const analysisFields = {
  window,
  objects: optional(flag, 'Also list where each object lies and how it moves.'),
  parts: optional(flag, 'Also analyze each piece of the seed that runs on its own.'),
  synthesis: optional(flag, 'Also count the gliders, and tell whether they could have come from infinitely far.'),
};

export const pictureFields = {
  frames: optional(
    count(LIMITS.pictureFrames, 'Ask for fewer, with a larger `step`.'),
    `How many frames a GIF has, up to ${LIMITS.pictureFrames}. By default one whole loop, if the pattern repeats.`,
  ),
  step,
  cell: optional(
    count(LIMITS.pictureSide, 'Leave it out to have the pattern fitted.'),
    'The size of a cell, in pixels. By default the pattern is fitted to the picture.',
  ),
  size,
  fps: optional(
    count(LIMITS.pictureFps, 'Use a larger `step` to go faster.'),
    `How many frames a GIF shows in a second, up to ${LIMITS.pictureFps}. By default from 4 for a short one to 20 for a long one.`,
  ),
  window,
  theme,
  shape: optional(
    z.enum(SHAPES),
    'What to draw the cells as. Any rule can have squares, and hexagons and triangles are for rules on those. By default triangles are triangles, and all else squares.',
  ),
};

const edit = fieldsOf({
  generation: described(bigInteger(), "The generation at which it is made, counted as a frame's is."),
  pattern: described(seed, 'All the cells of the board once it is made, in any form that `seed` takes.'),
  rule: optional(z.string(), 'The rule from then on. By default the one that `pattern` names, or else the one before.'),
  ruleFile: optional(z.string(), "That rule's file, unless it is the one before."),
});

// The list is counted first, so that one that is far too long is refused before its items are checked.
const edits = z.pipe(
  z.transform((given, { issues }) => {
    if (Array.isArray(given) && given.length > LIMITS.edits) {
      const message = `It is past the limit of ${LIMITS.edits.toLocaleString('en')} edits. Use a later one as the seed.`;
      issues.push({ code: 'custom', input: given, message, params: { code: 'limit-exceeded' } });
    }
    return given;
  }),
  z.array(edit),
);

export const shareRequest = fieldsOf({
  ...simulation,
  edits: optional(
    edits,
    `The changes at later generations, in order, up to ${LIMITS.edits}. With an \`id\` they replace those of that link.`,
  ),
  title: z.optional(shortText(LIMITS.titleLength)),
  name: optional(z.string(), "The pattern's name. By default the one in the seed's text."),
  author: optional(z.string(), "Who found it. By default the author in the seed's text."),
  comments: optional(
    z.union([z.string(), z.array(z.string())], 'It must be text, or a list of lines.'),
    "Text, or a list of lines. By default the comments in the seed's text.",
  ),
  view: optional(
    fieldsOf({
      x: bigInteger(),
      y: bigInteger(),
      zoom: decimal(
        (zoom) => Math.abs(zoom) <= LIMITS.treeLevels,
        `from -${LIMITS.treeLevels} to ${LIMITS.treeLevels}`,
      ),
      width: z.optional(bigInteger(1n)),
      height: z.optional(bigInteger(1n)),
      follow: z.optional(z.boolean()),
    }),
    'What the link shows. `x` and `y` are the cell in the centre, and a cell is 2^`zoom` pixels wide. Any screen shows at least ' +
      '`width` by `height` cells. With `follow` the view keeps the pattern in sight. By default the whole pattern is shown.',
  ),
  speed: optional(
    fieldsOf({
      fps: z.optional(
        decimal((rate) => rate > 0 && rate <= LIMITS.playbackFps, `above 0 and at most ${LIMITS.playbackFps}`),
      ),
      step,
    }),
    'How fast the link plays: `fps` frames a second, by default 30, that are `step` generations apart.',
  ),
});

export const patternsRequest = fieldsOf({ q: optional(shortText(LIMITS.searchLength), 'Words to look for.') });

const someText = z.optional(z.string());
const someNumber = z.optional(z.int());

export const simulationRecord = z.strictObject({
  id: z.string(),
  url: z.string(),
  title: someText,
  name: someText,
  author: someText,
  comments: z.optional(z.array(z.string())),
  rule: z.string(),
  seed: described(
    z.string(),
    'RLE, or macrocell when RLE would be too large. Any later pastes are in it, as a script.',
  ),
  ruleFile: optional(z.string(), "The rule's file, if it needs one."),
  edits: optional(
    z.array(
      z.strictObject({
        generation: integerText,
        rule: z.string(),
        pattern: described(z.string(), 'The whole board at that generation, written as `seed` is.'),
        ruleFile: optional(z.string(), "The rule's file, if it needs one that is not the one before."),
      }),
    ),
    'The changes at later generations, if there are any.',
  ),
  generations: integerText,
  view: z.optional(
    z.strictObject({
      x: integerText,
      y: integerText,
      zoom: z.number(),
      width: z.optional(integerText),
      height: z.optional(integerText),
      follow: z.optional(z.boolean()),
    }),
  ),
  speed: z.optional(z.strictObject({ fps: z.number(), step: integerText })),
});

export const catalogueEntry = z.object({
  name: z.string(),
  title: z.string(),
  category: z.enum(CATEGORIES),
  description: z.string(),
  rule: z.string(),
  rle: z.string(),
  aliases: z.optional(z.array(z.string())),
  discoverer: someText,
  year: someNumber,
  period: someNumber,
  speed: someText,
  lifespan: someNumber,
});

export const problem = z.strictObject({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  field: someText,
  line: someNumber,
  column: someNumber,
  message: optional(z.string(), 'On `/start/`, the same as `detail`.'),
});

export type ShareRequest = z.output<typeof shareRequest>;
export type SimulationRecord = z.output<typeof simulationRecord>;
export type Problem = z.output<typeof problem>;
