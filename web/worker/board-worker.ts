import { nextEditAt, withoutEdits } from '../../shared/edits.ts';
import type { PatternFile } from '../../shared/formats/pattern-file.ts';
import { uprightNear } from '../../shared/lattices/alignment.ts';
import { crop } from '../../shared/pattern/algebra.ts';
import { Pattern } from '../../shared/pattern/pattern.ts';
import type { Viewport } from '../../shared/pattern/raster.ts';
import type { Rect } from '../../shared/pattern/rect.ts';
import type { Tree } from '../../shared/pattern/tree.ts';
import type { World } from '../../shared/world.ts';
import { ApiClient } from '../playback/api-client.ts';
import { ApiSource } from '../playback/api-source.ts';
import { EngineSource } from '../playback/engine-source.ts';
import { type Origin, SourceChooser, type Veto } from '../playback/source-chooser.ts';
import { listPatterns } from './catalogue-list.ts';
import { Editor } from './editing.ts';
import { Files } from './files.ts';
import { AgeTracker, fateLayer, roleLayer, stampLayer, stateLayer } from './layers.ts';
import { lessonFor } from './lesson.ts';
import { Links } from './links.ts';
import { noCellsError, type OpenOptions } from './opening.ts';
import { type PostedWorld, posted } from './posted-world.ts';
import type { HeldStamp, Layer, Look, Populations, Status, Thumbnail } from './protocol.ts';
import { Session } from './session.ts';
import { thumbnailOf } from './thumbnail.ts';
import { type Drawn, ViewerBoard } from './viewer-board.ts';

/** All that the page can ask of the worker that holds its board. */
export class BoardWorker extends ViewerBoard {
  readonly editor: Editor = new Editor(this.session);
  readonly files: Files = new Files(this.session);
  readonly links: Links;
  private readonly client: ApiClient;
  protected readonly source: SourceChooser;
  private readonly ages: AgeTracker = new AgeTracker();
  private rotor: { readonly cells: Pattern; readonly revision: number } | null = null;
  private isWorkerChosen: boolean = false;
  /** The document whose cells the user has let the API have. */
  private entrusted: string | null = null;

  constructor(origin: string) {
    super(new Session());
    this.client = new ApiClient(origin);
    this.links = new Links(this.session, this.client);
    this.source = new SourceChooser(new ApiSource(this.client), new EngineSource(), (start) => this.vetoOn(start));
  }

  configure({ hidden, local }: { readonly hidden: boolean; readonly local: boolean }): void {
    this.client.setHidden(hidden);
    this.isWorkerChosen = local;
    if (local) this.entrusted = null;
  }

  /** Lets the API have the drawing on the board, and no other, until the worker is chosen. */
  chooseApi(): void {
    this.isWorkerChosen = false;
    this.entrusted = this.session.board.document.id;
  }

  open(seed: string | Uint8Array, options?: OpenOptions): Promise<string[] | null> {
    return this.files.open(seed, options);
  }

  override reset(): string[] | null {
    return this.editor.reset();
  }

  /** This makes no request. */
  override revisit(generation: bigint): Promise<boolean> {
    return this.seek(generation, this.source.revisiting);
  }

  /** Takes a pattern in hand as a stamp. */
  holdStamp(seed: string): HeldStamp {
    return this.hold(this.files.choices.read({ seed, pick: 1 }));
  }

  holdChoice(pick: number): HeldStamp {
    return this.hold(this.files.choices.pick(pick));
  }

  private hold({ world, warnings }: PatternFile): HeldStamp {
    if (world.pattern.isEmpty) throw noCellsError();
    this.editor.holdStamp(world);
    const lost =
      nextEditAt(world) === undefined
        ? []
        : ["A stamp leaves out its script's later pastes. Open the pattern to see them."];
    return { rule: world.rule.name, warnings: [...lost, ...warnings] };
  }

  listPatterns(query: string, category: string | null): ReturnType<typeof listPatterns> {
    return listPatterns(query, category);
  }

  thumbnailsOf(cells: Tree, places: readonly Rect[]): Thumbnail[] {
    const pattern = new Pattern(cells);
    return places.map((place) => thumbnailOf(crop(pattern, place), this.session.world.rule.lattice));
  }

  /** What an analysis is of, and whether the API may be asked for it. A selection is of the generation on show. */
  toAnalyze(selection: Rect | null = null): { world: PostedWorld; revision: number; asksApi: boolean } {
    const { lastEdited, revision, world } = this.session;
    if (selection) {
      return {
        world: posted({ ...withoutEdits(world), pattern: crop(world.pattern, selection) }),
        revision,
        asksApi: false,
      };
    }
    return { world: posted(lastEdited), revision, asksApi: this.source.nextOriginFor(lastEdited) === 'api' };
  }

  /** Has the board coloured by this rotor, from its last edit on, for as long as it stays at this revision. */
  showRotor(tree: Tree | null, revision: number): void {
    this.rotor = tree && { cells: new Pattern(tree), revision };
  }

  worldOnShow(): PostedWorld {
    return posted(this.session.world);
  }

  populations(milliseconds: number): Populations {
    return this.session.populations.read(milliseconds);
  }

  protected override draw(look: Look, viewport: Viewport): Drawn {
    const { world } = this.session;
    const { pointer } = look;
    const layers = [this.cellLayer(look, viewport)];
    const { stamp } = this.editor;
    if (stamp && pointer) layers.push(stampLayer(stamp.cellsFor(world.rule), uprightNear(pointer, world), viewport));
    return { layers, lesson: look.learn && pointer && viewport.scale === 0 ? lessonFor(world, pointer) : null };
  }

  protected override origin(): Origin {
    return this.source.originFor(this.session.start);
  }

  private vetoOn(start: World): Veto | null {
    const { session } = this;
    if (!session.isPublic(start) && session.board.document.id !== this.entrusted) return 'private';
    return this.isWorkerChosen ? 'chosen' : null;
  }

  private cellLayer({ learn, byAge }: Look, viewport: Viewport): Layer {
    const { world, revision, start, lastEdited } = this.session;
    if (learn && viewport.scale === 0 && world.rule.liveStates.length > 0) return fateLayer(world, viewport);
    if (this.rotor?.revision === revision && start === lastEdited && nextEditAt(world) === undefined)
      return roleLayer(world.pattern, this.rotor.cells, viewport);
    if (byAge && world.rule.states === 2) return this.ages.layerOf(world, viewport);
    return stateLayer(world.pattern, viewport, world.rule.liveStates);
  }

  protected override status(): Status {
    return { ...super.status(), hasStamp: this.editor.stamp !== null };
  }
}
