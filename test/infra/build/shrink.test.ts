import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { shrinkTogether } from '../../../infra/build/shrink.ts';

const SCRIPTS = [
  `(() => {
    function helperOfUnused() { return 'words of the unused'; }
    var TABLE = { gliderGun: 30, fileWriters: () => 'words of a writer' };
    class Board {
      cellCount = 5;
      neverCalled(next) { return helperOfUnused() + next.neverCalled(); }
      calledByOther() { return this.cellCount; }
      calledByText() { return 7; }
      calledByUser() { return 8; }
      toString() { return 'a board'; }
    }
    globalThis.board = new Board();
    globalThis.periodOf = (name) => TABLE[name] ?? ((gun) => gun.gliderGun)({ gliderGun: name });
    globalThis.event = () => ({ clientX: board.cellCount });
  })();`,
  `(() => {
    const call = (name) => board[name]();
    globalThis.seen = [board.calledByOther(), ['calledByText'].map(call), \`\${board}\`, event().clientX];
  })();`,
];

const shrunk = shrinkTogether(SCRIPTS, { open: ['calledByUser'], optional: ['fileWriters'] }).join('');

test('the scripts still reach each other’s members, and so do text, the user and the browser', () => {
  const outside = 'JSON.stringify([seen, board.calledByUser(), periodOf("gliderGun"), event()])';
  expect(JSON.parse(runInNewContext(shrunk + outside))).toEqual([[5, [7], 'a board', 5], 8, 30, { clientX: 5 }]);
});

test('what nothing calls is gone, and what only they use has a short name', () => {
  expect(shrunk).not.toMatch(/words of|neverCalled|cellCount|calledByOther/);
});
