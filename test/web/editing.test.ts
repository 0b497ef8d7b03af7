import { describe, expect, it } from 'vitest';
import { evolve } from '../../shared/engine/create-universe.ts';
import { overlay, subtract } from '../../shared/pattern/algebra.ts';
import { fromCells } from '../../shared/pattern/cell-list.ts';
import { moveTo } from '../../shared/pattern/geometry.ts';
import { readSeed } from '../../shared/requests/seed.ts';
import { listPatterns } from '../../web/worker/catalogue-list.ts';
import { boardWith, LOOK } from './tab.ts';

const at = (x: number, y: number) => ({ x: BigInt(x), y: BigInt(y) });

describe('the editor', () => {
  it('leaves no trace of a gesture that is taken away', async () => {
    const { session, editor, cells } = await boardWith('o!');
    editor.beginGesture();
    editor.stroke(at(2, 2), at(9, 4), 1);
    editor.endGesture(false);
    expect(cells()).toEqual([[0, 0]]);
    expect(session.board.document).toMatchObject({ past: [], future: [] });
  });

  it('brings a selection home in four turns, and with it the cells that it passed over', async () => {
    const { editor, cells } = await boardWith('2bo$5o$o!');
    const before = cells();
    let selection = { ...at(0, 1), width: 5n, height: 2n };
    for (let turn = 0; turn < 4; turn++) ({ selection } = editor.turn(selection, 'clockwise'));
    expect(cells()).toEqual(before);
  });

  it('stops a selection at the edge of the grid', async () => {
    const { editor, cells } = await boardWith('x = 1, y = 1, rule = B3/S23:P10,10\no!');
    const { warnings } = editor.move({ ...at(0, 0), width: 1n, height: 1n }, at(50, -50));
    expect([cells(), warnings]).toEqual([[[4, -5]], []]);
  });

  it('turns a copy of a drawing, if the grid is too narrow for all of it', async () => {
    const { session, editor } = await boardWith('x = 1, y = 1, rule = B3/S23:P10,4\no!');
    editor.stroke(at(-4, 0), at(3, 0), 1);
    const drawn = session.board;
    const { warnings } = editor.turn({ ...at(-4, 0), width: 8n, height: 1n }, 'clockwise');
    expect(warnings).toEqual(['Left out 4 cells outside the board.']);
    expect(session.board.document.id).not.toBe(drawn.document.id);
    expect(session.find(drawn.document.id)).toBe(drawn);
  });

  it.each([
    ['or', [0, 1, 2, 3]],
    ['xor', [0, 2, 3]],
    ['copy', [0, 1, 3]],
  ])('pastes as %s', async (mode, columns) => {
    const { editor, cells } = await boardWith('3o!');
    editor.holdStamp(readSeed({ seed: 'obo!' }).world);
    editor.placeStamp(at(2, 0), mode);
    expect(cells()).toEqual(columns.map((x) => [x, 0]));
  });

  it.each([
    ['B3/S23', 1n],
    ['B3/S23:T12,12', 1n],
    ['B013/S23', 2n],
  ])('advances a selection under %s as if it were alone, and takes in no other cell', async (rule, step) => {
    const { session, editor } = await boardWith(`#CXRLE Pos=0,0\nx = 4, y = 3, rule = ${rule}\nbo$2bo$4o!`);
    const { world } = session;
    const other = fromCells([[3, 2]]);
    let selection = { ...at(0, 0), width: 3n, height: 3n };
    for (let press = 0; press < 20; press++) ({ selection } = editor.advance(selection));
    const alone = evolve({ ...world, pattern: subtract(world.pattern, other) }, 20n * step).pattern;
    expect([session.world.generation, session.world.pattern.equals(overlay(alone, other))]).toEqual([0n, true]);
  });

  it('says which cells a new rule has no room for', async () => {
    const { editor, cells } = await boardWith('x = 3, y = 1, rule = 345/2/4\nABC!');
    expect(await editor.setRule('B3/S23')).toEqual(['Left out 2 cells in states that B3/S23 does not have.']);
    expect(cells()).toEqual([[0, 0]]);
  });
});

const populations = (world) => [1n, 2n, 3n, 5n, 8n].map((by) => evolve(world, by).pattern.population);

describe.each(['B2/S34H', 'R1,C2,S3-6,B4-6,NL', 'R1,C2,S3-6,B4-6,NL:P102,100'])('under %s', (rule) => {
  const soup = async () => {
    const tab = await boardWith('o!');
    await tab.files.open('5', { rule, width: 9, height: 6 });
    return { ...tab, before: tab.session.world };
  };

  it.each([
    ['clockwise', 6],
    ['anticlockwise', 6],
    ['flipX', 2],
    ['flipY', 2],
  ])('%s keeps a pattern’s future, and %i of them bring it home', async (turn, times) => {
    const { editor, session, before } = await soup();
    let selection = before.pattern.bounds;
    for (let done = 1; done <= times; done++) {
      ({ selection } = editor.turn(selection, turn));
      expect(populations(session.world)).toEqual(populations(before));
      expect(session.world.pattern.equals(before.pattern)).toBe(done === times);
    }
  });

  it('a move, a stamp and another grid keep a pattern’s future', async () => {
    const { editor, session, before } = await soup();
    const { bounds } = before.pattern;
    editor.move(bounds, { x: bounds.x + 1n, y: bounds.y });
    expect([session.world.pattern.bounds.x > bounds.x, populations(session.world)]).toEqual([
      true,
      populations(before),
    ]);
    editor.holdStamp(before);
    for (const x of [0, 1]) {
      editor.startOver(null);
      editor.turnStamp('clockwise');
      editor.placeStamp(at(x, 0));
      expect(populations(session.world)).toEqual(populations(before));
    }
    editor.setRule(`${before.rule.name}:P202,200`);
    expect(populations(session.world)).toEqual(populations(before));
  });
});

describe('hexagons', () => {
  it.each([
    ['clockwise', 'o$bo!'],
    ['anticlockwise', 'o$o!'],
    ['flipY', '2o!'],
  ])('in a row turn %s as they look', async (turn, cells) => {
    const { editor, session } = await boardWith('x = 2, y = 1, rule = B2/S34H\n2o!');
    editor.turn(session.world.pattern.bounds, turn);
    expect(moveTo(session.world.pattern, 0n, 0n).equals(readSeed({ seed: cells }).world.pattern)).toBe(true);
  });

  it('have six corners in a thumbnail, where squares have four', () => {
    const corners = (query) => /m(.*?)z/.exec(listPatterns(query).entries[0].thumbnail.path)[1].split(' ').length / 2;
    expect([corners('B2/S34H'), corners('block')]).toEqual([6, 4]);
  });
});

describe('marks', () => {
  const POST = 'x = 6, y = 1, rule = LifeHistory\nABCDEF!';
  const statesOn = ({ cells }) => cells().map(([, , state = 1]) => state);

  it.each([
    ['B3/S23', [1, 1, 1]],
    ['/2/3', [1, 1, 1]],
    ['WireWorld', [1, 1, 1]],
    ['LifeInvestigator', [1, 1, 1]],
    ['LifeSuper', [1, 2, 3, 4, 5, 6]],
  ])('go onto %s as the states %j, by a stamp or by a change of rule', async (rule, states) => {
    const [stamped, changed] = [await boardWith(`x = 0, y = 0, rule = ${rule}\n!`), await boardWith(POST)];
    stamped.worker.holdStamp(POST);
    const warnings = [stamped.editor.placeStamp(at(0, 0)), changed.editor.setRule(rule)];
    expect([stamped, changed].map(statesOn)).toEqual([states, states]);
    const expected = states.length < 6 ? [expect.stringContaining('Left out 3 cells')] : [];
    expect(warnings).toEqual([expected, expected]);
  });

  it('are not made of dying cells', async () => {
    const tab = await boardWith('x = 3, y = 1, rule = 345/2/4\nABC!');
    tab.editor.setRule('LifeHistory');
    expect(statesOn(tab)).toEqual([1]);
  });

  it('are not counted as alive, on the board or in the graph', async () => {
    const { worker, goTo } = await boardWith('x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!');
    await goTo(40);
    expect([worker.frame(LOOK).status.population, new Set(worker.populations(60_000).counts)]).toEqual([
      5n,
      new Set([5]),
    ]);
  });
});
