import { skipTowards } from '../../shared/edits.ts';
import { LifeError } from '../../shared/errors.ts';
import { parsePattern } from '../../shared/formats/parse.ts';
import { readEdits, writeEdits } from '../../shared/requests/edits.ts';
import type { SimulationRecord } from '../../shared/requests/schemas.ts';
import { anchoredComments, scriptIn } from '../../shared/script/stored-script.ts';
import { fillPath, PATHS } from '../../shared/site/paths.ts';
import type { World } from '../../shared/world.ts';
import { newBoard } from '../documents/document.ts';
import { asTitle, drawingOf, seedOf } from '../documents/drawing.ts';
import { type ApiClient, ApiUnavailable, type Call } from '../playback/api-client.ts';
import { cellsText, seedText } from '../playback/seed-text.ts';
import type { StoredSpeed } from '../playback/speed.ts';
import type { LinkView } from './protocol.ts';
import type { Session } from './session.ts';

/** A record without its cells, which stay in the worker. */
export type Link = Omit<SimulationRecord, 'seed' | 'ruleFile' | 'edits'>;

const TIMEOUT_MILLISECONDS = 30_000;

/** Shared simulations. */
export class Links {
  private readonly session: Session;
  private readonly client: ApiClient;

  constructor(session: Session, client: ApiClient) {
    this.session = session;
    this.client = client;
  }

  /**
   * Shares the whole drawing and the distance from its start, so that whoever opens the link can also go back. If that
   * is too much for a link, it starts at the edit on show, and `cutAt` is that edit's generation.
   */
  async create(view: LinkView | undefined, speed: StoredSpeed): Promise<Link & { readonly cutAt?: bigint }> {
    const { drawing, world } = this.session;
    const { author, comments } = drawing;
    const title = drawing.title || undefined;
    // A title without credits is not sent as `name` too, since that would give the same drawing a second id.
    const hasCredits = author || comments.length > 0;
    const share = async (start: World): Promise<Link> => {
      const generations = `${world.generation - start.generation}`;
      const credits = hasCredits ? { name: title, author, comments: [...anchoredComments(drawing, start)] } : {};
      const cells = { seed: seedText(start), edits: writeEdits(start, cellsText) };
      const fields = { ...cells, generations, title, ...credits, view, speed };
      const { seed, ruleFile, edits, ...link } = await this.ask({ path: PATHS.simulations, fields, post: true });
      this.session.publish(drawing.edits.filter((edit) => edit.world.generation >= start.generation));
      return link;
    };
    const whole = seedOf(drawing, world);
    const rest = skipTowards(whole, world.generation);
    try {
      return await share(whole);
    } catch (error) {
      if (rest === whole || !(error instanceof ApiUnavailable && error.trouble === 'large')) throw error;
      return { ...(await share(rest)), cutAt: rest.generation };
    }
  }

  /** Opens a link at its seed. Null if that was stopped. The warnings are its script's. */
  async open(id: string): Promise<(Link & { readonly warnings: string[] }) | null> {
    const signal = this.session.begin();
    try {
      const {
        seed,
        ruleFile,
        edits: written = [],
        ...link
      } = await this.ask({ path: fillPath(PATHS.simulation, id), signal });
      const { world } = parsePattern(seed, { rule: link.rule, ruleFile, script: 'obey' });
      const later = readEdits(world, written, (fields) => parsePattern(`${fields.seed}`, fields).world);
      const edits = [
        { world, isDrawn: false },
        ...later.map((edit) => ({ world: { ...edit.world, edits: world.edits }, isDrawn: true })),
      ];
      signal.throwIfAborted();
      const { name = '', title = asTitle(name), author, comments = [] } = link;
      const { script, warnings } = scriptIn({ name: name || title, comments }, world);
      this.session.show(
        newBoard(drawingOf(world, { title, author, comments, script, edits, fromLink: true, link: link.id })),
      );
      this.session.publish(edits);
      return { ...link, warnings };
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }

  /** The API words its refusals for programs, so those that a user of the page can meet are put in other words. */
  private async ask(call: Omit<Call, 'milliseconds'>): Promise<SimulationRecord> {
    try {
      return await this.client.callWithRetries<SimulationRecord>({ ...call, milliseconds: TIMEOUT_MILLISECONDS });
    } catch (error) {
      const code = error instanceof LifeError ? error.code : undefined;
      if (code === 'limit-exceeded') throw new ApiUnavailable('large');
      if (code === 'not-found') throw new LifeError(code, 'No board has this address. Check that it was copied whole.');
      throw error;
    }
  }
}
