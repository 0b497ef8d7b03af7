import { describe, expect, it } from 'vitest';
import { evolve } from '../../shared/engine/create-universe.ts';
import { toCells } from '../../shared/pattern/cell-list.ts';
import { moveTo } from '../../shared/pattern/geometry.ts';
import { readSeed } from '../../shared/requests/seed.ts';
import { boardWith, LOOK, reopen } from './tab.ts';

const CRITTERS = 'M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0';
const soupOf = (rule) => `x = 7, y = 5, rule = ${rule}\nb2obo$ob3obo$2ob2o$b2o2b2o$3obo!`;
const futureOf = (world) => toCells(moveTo(evolve(world, 4n).pattern, 0n, 0n));

describe.each([CRITTERS, 'B456/S345L', 'B0246/S45LO', 'R1,C0,S3-6,B4-6,NL:T42,40'])(
  'under %s, at an odd generation',
  (rule) => {
    const start = async () => {
      const tab = await boardWith(soupOf(rule));
      await tab.goTo(1);
      return { ...tab, before: tab.session.world, future: futureOf(tab.session.world) };
    };

    it.each([
      [1n, 0n],
      [0n, -1n],
      [3n, 3n],
    ])('a selection that is moved by (%d, %d) has the same future', async (dx, dy) => {
      const { editor, session, before, future } = await start();
      const { bounds } = before.pattern;
      editor.move(bounds, { x: bounds.x + dx, y: bounds.y + dy });
      expect(session.world.pattern.equals(before.pattern)).toBe(false);
      expect(futureOf(session.world)).toEqual(future);
    });

    it('one that is flipped and turned runs the same way round', async () => {
      const { editor, session, before } = await start();
      const { selection } = editor.turn(before.pattern.bounds, 'flipY');
      editor.turn(selection, 'clockwise');
      const populations = (world) => [1n, 2n, 3n, 4n].map((by) => evolve(world, by).pattern.population);
      expect(populations(session.world)).toEqual(populations(before));
    });

    it('a copy that is pasted anywhere has the same future', async () => {
      const { worker, editor, files, session, before, future } = await start();
      worker.holdStamp(files.copy(before.pattern.bounds));
      for (const pointer of [0n, 1n, 2n, 3n].map((corner) => ({ x: corner & 1n, y: corner >> 1n }))) {
        editor.erase(session.world.pattern.bounds);
        editor.placeStamp(pointer);
        expect(futureOf(session.world)).toEqual(future);
      }
    });

    it('a save opens with the same cells', async () => {
      const tab = await start();
      tab.draw(0, 0, 5);
      await tab.goTo(4);
      await tab.save();
      const again = await reopen(tab, tab.session.board.document.id);
      await Promise.all([again.goTo(3), tab.goTo(3)]);
      expect([again.cells(), again.session.world.rule.name]).toEqual([tab.cells(), rule.split(':')[0]]);
    });
  },
);

describe('going back past the start', () => {
  it('comes to the cells from which the start follows', async () => {
    const { session, worker, goTo, cells } = await boardWith(soupOf(`${CRITTERS}:T20,18`));
    const start = cells();
    for (const generation of [-7, -8, -3, -40]) {
      await goTo(generation);
      expect(toCells(evolve(session.world, BigInt(-generation)).pattern)).toEqual(start);
    }
    await worker.play(39n, LOOK);
    await worker.play(4n, LOOK);
    expect(cells()).toEqual(toCells(evolve(session.first, 3n).pattern));
    await goTo(90);
    await worker.revisit(89n);
    expect(cells()).toEqual(toCells(evolve(session.first, 89n).pattern));
  });

  it('gives files, saves and edits that go on from there', async () => {
    const tab = await boardWith(soupOf(CRITTERS));
    const start = tab.cells();
    await tab.goTo(-5);
    for (const { text } of [tab.files.write('rle'), tab.files.write('mc'), tab.files.writeWhole()]) {
      const world = evolve(readSeed({ seed: text }).world, 5n);
      expect([world.generation, toCells(world.pattern)]).toEqual([0n, start]);
    }
    tab.draw(30, 30, 2);
    await tab.goTo(-9);
    await tab.save();
    const again = await reopen(tab, tab.session.board.document.id);
    expect([again.session.first.generation, again.session.world.generation, again.cells()]).toEqual([
      -5n,
      -9n,
      tab.cells(),
    ]);
  });

  it.each(['Life', `${CRITTERS}:P20,20`])('is refused under %s', async (rule) => {
    await expect((await boardWith(soupOf(rule))).goTo(-1)).rejects.toThrow('begins at generation 0');
  });
});
