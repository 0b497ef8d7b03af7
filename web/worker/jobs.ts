/** Work that cannot be cut into slices. It has a thread of its own, so the board plays on, and Cancel ends the thread. */

import type { Analysis, CensusEntry } from '../../shared/analysis/analysis.ts';
import { analyze, startOfAnalysis } from '../../shared/analysis/analyze.ts';
import { rotorAndStator } from '../../shared/analysis/phases.ts';
import type { Budget } from '../../shared/budget.ts';
import { withoutEdits } from '../../shared/edits.ts';
import { evolve } from '../../shared/engine/create-universe.ts';
import { LifeError } from '../../shared/errors.ts';
import { type Picture, type PictureOptions, renderPicture } from '../../shared/images/picture.ts';
import { analysisResponse } from '../../shared/operations/analyze.ts';
import type { Tree } from '../../shared/pattern/tree.ts';
import type { World } from '../../shared/world.ts';
import { ApiClient, ApiUnavailable } from '../playback/api-client.ts';
import { ENGINE_MEMORY_BYTES } from '../playback/engine-source.ts';
import { seedText } from '../playback/seed-text.ts';
import { type PostedWorld, received } from './posted-world.ts';
import type { Thumbnail } from './protocol.ts';
import { thumbnailOfCode } from './thumbnail.ts';

/** It is short, since the rest of the report waits for the rotor's cells. */
const ROTOR_BUDGET = { milliseconds: 2000, memoryBytes: ENGINE_MEMORY_BYTES } as const;

export interface Counted extends CensusEntry {
  readonly thumbnail: Thumbnail | null;
}

interface Illustrated extends Analysis {
  readonly census?: Counted[];
  readonly output?: Counted[];
}

export interface AnalysisReport extends Illustrated {
  /** The generation that was analysed. */
  readonly from: bigint;
  readonly rotor?: Tree;
  /** With `parts`, the cells that they are parts of. */
  readonly cells?: Tree;
}

/** What the user has asked for beyond the usual. */
export interface Extras {
  readonly parts?: boolean;
  readonly synthesis?: boolean;
}

export type OnProgress = NonNullable<Budget['onProgress']>;

const API_SECONDS = 10;
const ANALYSIS_MILLISECONDS = 30_000;
const REPORT_MILLISECONDS = 100;

/** Throws if an apgcode cannot be read. */
function withThumbnails(analysis: Analysis, { rule }: World): Illustrated {
  const [census, output] = [analysis.census, analysis.output].map((entries) =>
    entries?.map((entry) => ({ ...entry, thumbnail: thumbnailOfCode(entry.apgcode, rule.lattice) })),
  );
  return { ...analysis, census, output };
}

/** Each report is a message to the page, and the core may make thousands a second. */
function throttled(onProgress: OnProgress): OnProgress {
  let dueAt = 0;
  return (reached, last) => {
    if (performance.now() < dueAt) return;
    dueAt = performance.now() + REPORT_MILLISECONDS;
    onProgress(reached, last);
  };
}

export class Jobs {
  private readonly client: ApiClient;

  constructor(origin: string) {
    this.client = new ApiClient(origin);
  }

  /** What a world becomes: from the API if it may be asked and can tell, and otherwise worked out here. */
  async analyze(
    posted: PostedWorld,
    asksApi: boolean,
    onProgress: OnProgress,
    extras: Extras = {},
  ): Promise<AnalysisReport> {
    const world = received(posted);
    const from = startOfAnalysis(world);
    const budget = { milliseconds: ANALYSIS_MILLISECONDS, memoryBytes: ENGINE_MEMORY_BYTES };
    const analysis =
      // The parts of a large collection need more time than the API is given.
      (asksApi && !extras.parts ? await this.askApi(world, extras) : null) ??
      withThumbnails(
        analyze(
          world,
          { ...budget, onProgress: throttled(onProgress) },
          { figures: true, trend: true, objects: true, ...extras },
        ),
        world,
      );
    const { figures, period = '1' } = analysis;
    const hasRotor = world.rule.states === 2 && Number(figures?.rotor) > 0;
    const start = hasRotor || analysis.parts ? withoutEdits(evolve(world, from - world.generation, budget)) : undefined;
    const rotor = start && hasRotor ? rotorAndStator(start, BigInt(period), ROTOR_BUDGET)?.rotor : undefined;
    return { ...analysis, rotor: rotor?.tree, cells: analysis.parts && start?.pattern.tree, from };
  }

  picture(posted: PostedWorld, options: PictureOptions, onProgress: OnProgress): Picture {
    const budget = { memoryBytes: ENGINE_MEMORY_BYTES, onProgress: throttled(onProgress) };
    return renderPicture(received(posted), { ...options, ...budget });
  }

  private async askApi(world: World, { synthesis }: Extras): Promise<Illustrated | null> {
    if (this.client.obstacle !== null) return null;
    const fields = { seed: seedText(world), objects: true, synthesis, timeout: API_SECONDS };
    try {
      const answer = await this.client.perform('analyze', fields, 2 * API_SECONDS * 1000);
      const makesSense = analysisResponse.safeParse(answer).success;
      return makesSense ? withThumbnails(answer, world) : null;
    } catch (error) {
      if (error instanceof ApiUnavailable || error instanceof LifeError) return null;
      throw error;
    }
  }
}
