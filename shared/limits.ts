const MEGABYTE = 2 ** 20;

/** Every limit of the product. `docs/limits.md` has the same table. A budget may carry lower ones. */
export const LIMITS = Object.freeze({
  /** A request body. Lambda takes 6 MB after base64. */
  bodyBytes: 4 * MEGABYTE,
  /** A pattern file once it is decompressed. It is `outputBytes`, so that whatever is written opens again. */
  decompressedBytes: 256 * MEGABYTE,
  /** Arrays and objects within each other in a JSON body. */
  jsonDepth: 8,
  /** Values in a JSON body, not counting a seed's cells. */
  jsonValues: 1_000_000,
  /** Generations and coordinates in a request or a file go up to 2 to this power. */
  exponent: 1024,
  /** Quadtree levels. The engines recurse once a level, and the stack holds a few thousand calls. */
  treeLevels: 1100,
  /** Occupied 16 × 16 blocks in a pattern that is given cell by cell, as in any format but macrocell. */
  blocks: 2 ** 21,
  /** The quadtree of one pattern. Repeated squares count once. */
  patternBytes: 2048 * MEGABYTE,
  /** Nodes in a macrocell file. */
  macrocellNodes: 2 ** 24,
  /** Lines of comments kept from a file. */
  commentLines: 100_000,
  /** Words and strings in a pattern's script. */
  scriptWords: 1_000_000,
  /** Faulty commands after which a script is read no further. */
  scriptFaults: 1000,
  /** Labels, arrows and polygons in a script. It may have as many waypoints, and as many points of interest. */
  scriptItems: 20_000,
  /** Characters in a script's label, message or title. */
  scriptText: 1000,
  /** Lines, other than comments, in which the start of a pattern is looked for. */
  searchedLines: 10_000,
  /** Patterns in one text or zip file. */
  patterns: 100_000,
  /** Values in one row of CSV, or in one array of JSON that holds no arrays. */
  rowValues: 2 ** 21,
  /** Characters in a rule: several times the longest Hensel or MAP rule. */
  ruleLength: 4000,
  /** The text of a rule file. */
  ruleFileBytes: 2 * MEGABYTE,
  /** New squares that moving a pattern may make, beyond eight for each that it has. Macrocell is moved as it is read. */
  movedSquares: 2 ** 17,
  /** Cells that are listed one by one, or split into pieces. */
  listedCells: 2 ** 24,
  /** Connected pieces that a pattern is split into. */
  pieces: 2 ** 20,
  /** Cells in the rectangle of a random soup. */
  soupCells: 2 ** 28,
  /** Either side of a bounded grid, as in Golly. */
  gridSide: 2_000_000_000,
  /** Frames in one run, and generations in an answer of `/start/`. */
  frames: 10_000,
  /** A response body before compression. */
  responseBytes: 32 * MEGABYTE,
  /** A response body as it is sent. Lambda returns 6 MB after base64. */
  sentBytes: 4_700_000,
  /** A pattern written out as text by the CLI, the page or the library. */
  outputBytes: 256 * MEGABYTE,
  /** A result, checkpoint or shared simulation in DynamoDB, compressed. */
  storedBytes: 16 * MEGABYTE,
  /** Seconds of reading and computing in one request. */
  timeoutSeconds: 20,
  /** Seconds after its timeout within which a request is answered. */
  lateSeconds: 2,
  /** Either side of a picture, in pixels. */
  pictureSide: 2048,
  /** Frames in a GIF. */
  pictureFrames: 1000,
  /** A GIF's frames a second. Browsers slow down a faster one. */
  pictureFps: 50,
  /** Pixels in all the frames of a picture together. */
  picturePixels: 2 ** 27,
  /** Characters in the title of a shared simulation. */
  titleLength: 200,
  /** Later edits in a shared simulation. */
  edits: 1000,
  /** The quadtrees of those edits together, and those of a script's pastes. */
  editBytes: 32 * MEGABYTE,
  /** Pastes in a script. One that repeats counts once. */
  pastes: 10_000,
  /** The cells of those pastes together. */
  pastedCells: 2 ** 22,
  /** The generations that are listed for those pastes together. */
  pasteTimes: 1_000_000,
  /** Running cells before they are pasted, as generations times squares of 32 × 32 cells. */
  pasteWork: 2 ** 24,
  /** Characters in a search of the catalogue. */
  searchLength: 200,
  /** Characters in the root of a soup search. */
  rootLength: 100,
  /** Frames a second in the speed of a shared simulation. */
  playbackFps: 1000,
});

export type Limits = Readonly<Record<keyof typeof LIMITS, number>>;
