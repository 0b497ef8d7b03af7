import { withoutEdits } from '../../shared/edits.ts';
import { evolve } from '../../shared/engine/create-universe.ts';
import type { Pattern } from '../../shared/pattern/pattern.ts';
import { rasterize, type Viewport } from '../../shared/pattern/raster.ts';
import { enclose, type Rect } from '../../shared/pattern/rect.ts';
import { backgroundAt } from '../../shared/rules/rule.ts';
import { gridRect } from '../../shared/rules/topology.ts';
import type { World } from '../../shared/world.ts';
import { cellsOf, type Point } from '../canvas/camera.ts';
import { overlap } from '../canvas/rects.ts';
import { ENGINE_MEMORY_BYTES } from '../playback/engine-source.ts';
import { FATE, type Layer, OLDEST_AGE, ROLE } from './protocol.ts';

/** The part of a viewport that shows a rectangle. There is no need to send or paint the rest. */
function narrowed(viewport: Viewport, bounds: Rect | null): Viewport {
  const scale = BigInt(viewport.scale);
  const seen = bounds && overlap(cellsOf(viewport), bounds);
  if (seen === null) return { ...viewport, width: 0, height: 0 };
  const x = seen.x >> scale;
  const y = seen.y >> scale;
  const width = Number(((seen.x + seen.width - 1n) >> scale) - x) + 1;
  const height = Number(((seen.y + seen.height - 1n) >> scale) - y) + 1;
  return { x, y, width, height, scale: viewport.scale };
}

function boundsOfBoth({ bounds: a }: Pattern, { bounds: b }: Pattern): Rect | null {
  return a && b ? enclose(a, b) : (a ?? b);
}

export function stateLayer(pattern: Pattern, screen: Viewport, liveStates?: readonly number[]): Layer {
  const viewport = narrowed(screen, pattern.bounds);
  return { kind: 'states', viewport, dots: rasterize(pattern, viewport, liveStates) };
}

/** The stamp as it would land with its middle on a cell. It is drawn where it is and shown elsewhere, never moved. */
export function stampLayer(stamp: Pattern, at: Point, screen: Viewport): Layer {
  const dx = at.x >> BigInt(screen.scale);
  const dy = at.y >> BigInt(screen.scale);
  const { viewport, dots } = stateLayer(stamp, { ...screen, x: screen.x - dx, y: screen.y - dy });
  return { kind: 'stamp', viewport: { ...viewport, x: viewport.x + dx, y: viewport.y + dy }, dots };
}

const successors: WeakMap<World, Pattern> = new WeakMap();

export function successorOf(world: World): Pattern {
  const next = successors.get(world) ?? evolve(withoutEdits(world), 1n, { memoryBytes: ENGINE_MEMORY_BYTES }).pattern;
  successors.set(world, next);
  return next;
}

/** Which cells are about to be born and which to die. Under B0 that is told of the cells as they are, background and all. */
export function fateLayer(world: World, screen: Viewport): Layer {
  const { pattern, rule, topology, generation } = world;
  const next = successorOf(world);
  const [isAlive, willLive] = [generation, generation + 1n].map((when) =>
    Array.from(
      { length: rule.states },
      (_, state) => Number(rule.liveStates.includes(state)) ^ backgroundAt(rule, when),
    ),
  );
  const cells = rule.background === 'dead' ? boundsOfBoth(pattern, next) : gridRect(topology, cellsOf(screen));
  const viewport = narrowed(screen, cells);
  const now = rasterize(pattern, viewport);
  const dots = rasterize(next, viewport).map((after, at) => {
    if (isAlive[now[at]]) return willLive[after] ? FATE.stays : FATE.dies;
    if (willLive[after]) return FATE.born;
    return now[at] > 1 ? FATE.fading : 0;
  });
  return { kind: 'fates', viewport, dots };
}

/** An oscillator's live cells by whether they ever change, and the rotor's cells that are dead just now. */
export function roleLayer(pattern: Pattern, rotor: Pattern, screen: Viewport): Layer {
  const viewport = narrowed(screen, boundsOfBoth(pattern, rotor));
  const changing = rasterize(rotor, viewport);
  const dots = rasterize(pattern, viewport).map((state, at) => {
    if (changing[at] === 0) return state && ROLE.stator;
    return state === 0 ? ROLE.restingRotor : ROLE.rotor;
  });
  return { kind: 'roles', viewport, dots };
}

/** Counts the frames for which each dot on the screen has been alive. */
export class AgeTracker {
  private last: { readonly layer: Layer; readonly generation: bigint } | null = null;

  layerOf({ pattern, generation }: World, screen: Viewport): Layer {
    const { viewport, dots } = stateLayer(pattern, screen);
    const { last } = this;
    if (last !== null && last.generation <= generation && last.layer.viewport.scale === viewport.scale) {
      const { viewport: old, dots: ages } = last.layer;
      const older = generation > last.generation ? 1 : 0;
      const dx = Number(viewport.x - old.x);
      const dy = Number(viewport.y - old.y);
      for (let y = Math.max(0, -dy); y < Math.min(viewport.height, old.height - dy); y++) {
        for (let x = Math.max(0, -dx), end = Math.min(viewport.width, old.width - dx); x < end; x++) {
          const age = ages[(y + dy) * old.width + x + dx];
          const at = y * viewport.width + x;
          if (age !== 0 && dots[at] !== 0) dots[at] = Math.min(OLDEST_AGE, age + older);
        }
      }
    }
    this.last = { layer: { kind: 'ages', viewport, dots }, generation };
    return { kind: 'ages', viewport, dots: dots.slice() };
  }
}
