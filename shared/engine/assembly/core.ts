// The core: the code of the dense, tile and HashLife engines, which is linked to one rule's kernel when it is run.
// Numbers that are not counts or coordinates are byte addresses.

import { stepDensePart } from './dense/step';
import { DENSE, partAt } from './parts';
import { visitPart } from './tiles/step';

export { denseLoad, denseRead, denseSetOrigin } from './dense/blocks';
export { denseChanges, denseLink, denseRun, denseStart, denseStepSlab } from './dense/step';
export { hashlifeLeaf, hashlifeNode } from './hashlife/collector';
export { STEP_DIGITS } from './hashlife/futures';
export {
  hashlifeBeginStep,
  hashlifeFinishStep,
  hashlifeRead,
  hashlifeRootLevel,
  hashlifeSetRoot,
  hashlifeStart,
} from './hashlife/root';
export { creditPerSquare } from './hashlife/streams/worth';
export { BLOCKS, configure, RULE_DATA } from './memory';
export { PART_BYTES } from './parts';
export { denseTally, tilesTally } from './tally';
export { tilesRead } from './tiles/blocks';
export { tilesAddCell, tilesList, tilesPopulation } from './tiles/cells';
export { tilesAddGhost } from './tiles/edges';
export { tilesAwake, tilesCount, tilesExtent, tilesReach } from './tiles/map';
export { tilesAbandonRound, tilesProgress, tilesRun, tilesStart } from './tiles/step';
export { treeLoad, treeStart } from './tree/load';

export function doPart(part: u32): void {
  if (load<u32>(partAt(part)) === DENSE) stepDensePart(part);
  else visitPart(part);
}
