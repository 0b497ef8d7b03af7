/** What the user made. It is an immutable value, and knows nothing of the generation or the view that is on show. */
import { type Redraw, withRedraws } from '../../shared/edits.ts';
import { LIMITS } from '../../shared/limits.ts';
import { minOf } from '../../shared/pattern/rect.ts';
import type { Script } from '../../shared/script/script.ts';
import type { World } from '../../shared/world.ts';

/** The board as the user left it at one generation. With its pastes, it decides every generation up to the next edit. */
export interface Edit extends Redraw {
  /** False for a pattern as it was opened, and where only the rule was changed. */
  readonly isDrawn: boolean;
}

export interface Credits {
  readonly title: string;
  readonly author?: string;
  readonly comments: readonly string[];
}

export interface Drawing extends Credits {
  /** By generation, and never empty. The first is the start. */
  readonly edits: readonly Edit[];
  /** What its comments ask of the player. The pastes are in the worlds of its edits, which all have the same. */
  readonly script?: Script;
  /** Whether the user has changed it, so that it exists nowhere else. */
  readonly edited: boolean;
  readonly fromLink: boolean;
  /** The id of the link that holds just this drawing. Any change drops it. */
  readonly link?: string;
}

/** A pattern's name, cut to the limit between two characters. */
export const asTitle = (name: string): string => name.slice(0, LIMITS.titleLength).replace(/[\ud800-\udbff]$/, '');

export function drawingOf(world: World, details: Partial<Drawing> = {}): Drawing {
  return { title: '', comments: [], edits: [{ world, isDrawn: false }], edited: false, fromLink: false, ...details };
}

/** The first generation, or the one on show if that is before it, with all that is done to it later. */
export function seedOf({ edits: [first, ...later] }: Drawing, shown: World): World {
  return withRedraws(shown.generation < first.world.generation ? shown : first.world, later);
}

/** Undefined before the drawing's first generation. */
export function editAt({ edits }: Drawing, generation: bigint): Edit | undefined {
  return edits.findLast(({ world }) => world.generation <= generation);
}

/** An edit begins a new future, so it takes the place of any at its generation or later. */
export function withEdit(drawing: Drawing, { world, isDrawn }: Edit): Drawing {
  const earlier = drawing.edits.filter((edit) => edit.world.generation < world.generation);
  const replaced = drawing.edits.find((edit) => edit.world.generation === world.generation);
  const edits = [...earlier, { world, isDrawn: isDrawn || replaced?.isDrawn === true }];
  return { ...drawing, edits, edited: true, link: undefined };
}

export function withTitle(drawing: Drawing, title: string): Drawing {
  return { ...drawing, title, edited: true, link: undefined };
}

/** Whether losing it would lose something that the user made. */
export function isUsersWork({ edited, title, edits }: Drawing): boolean {
  return edited && (title !== '' || edits.some(({ world }) => !world.pattern.isEmpty));
}

/** The generation from which two drawings may run differently, if there is one. */
export function firstDifference(a: Drawing, b: Drawing): bigint | undefined {
  for (let index = 0; index < Math.max(a.edits.length, b.edits.length); index++) {
    const worlds = [a.edits[index], b.edits[index]].map((edit) => edit?.world);
    if (worlds[0] !== worlds[1]) return worlds.flatMap((world) => world?.generation ?? []).reduce(minOf);
  }
  return undefined;
}
