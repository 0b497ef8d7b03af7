// What the host calls. The root, centred on the origin, is at the bottom of the stack.

import { FRAME_LEVEL, heap, planes } from '../memory';
import { startScratch } from '../tree/draft';
import { hasEmptyRim, ne, nw, se, sw } from '../tree/node';
import { chooseLeaves } from '../tree/small-leaves';
import { writeTree } from '../tree/write';
import { grow, makeRoom } from './collector';
import { setStep } from './futures';
import { join, tableEnd } from './record-table';
import { clock, startRecords } from './records';
import { finishTasks, startTasks } from './step';
import { watchHeadings } from './streams/headings';
import { clearAccounts } from './streams/worth';

let rootLevel: i32 = 0;

/** `hasStreams` says that the rule is of the kind whose gliders `streams/` can follow. */
export function hashlifeStart(hasStreams: bool, areLeavesSmall: bool): void {
  chooseLeaves(areLeavesSmall);
  watchHeadings(hasStreams);
  clearAccounts();
  startRecords();
  grow();
}

export function hashlifeSetRoot(root: u32, level: i32): void {
  store<u32>(heap, root);
  rootLevel = level;
}

function hashlifeRoot(): u32 {
  return load<u32>(heap);
}

export function hashlifeRead(): f64 {
  startScratch(tableEnd);
  return writeTree(hashlifeRoot(), rootLevel, planes > 1, clock);
}

export function hashlifeRootLevel(): i32 {
  return rootLevel;
}

function trimRoot(): void {
  makeRoom(heap + 4);
  const root = hashlifeRoot();
  hashlifeSetRoot(join(se(nw(root)), sw(ne(root)), ne(sw(root)), nw(se(root))), rootLevel - 1);
}

function padRoot(): void {
  makeRoom(heap + 4);
  const root = hashlifeRoot();
  const padded = join(
    join(0, 0, 0, nw(root)),
    join(0, 0, ne(root), 0),
    join(0, sw(root), 0, 0),
    join(se(root), 0, 0, 0),
  );
  hashlifeSetRoot(padded, rootLevel + 1);
}

/** Drops any step that is under way, and starts one whose length, of so many binary digits, is at STEP_DIGITS. */
export function hashlifeBeginStep(digits: i32, lengthKey: u32, parity: i32): void {
  setStep(lengthKey, parity);
  while (rootLevel > FRAME_LEVEL && hasEmptyRim(hashlifeRoot())) trimRoot();
  // The cells must lie in the middle quarter, and spread no further than the middle half.
  const level = max(rootLevel + 2, digits + 3);
  while (rootLevel < level) padRoot();
  startTasks(level);
}

/** Until this returns, the root is that of before the step. If the host interrupts it, it can be called again. */
export function hashlifeFinishStep(): void {
  finishTasks();
  rootLevel--;
}
