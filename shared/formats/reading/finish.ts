import { isUniform, latticeFrom } from '../../lattices/alignment.ts';
import { mapStates } from '../../pattern/algebra.ts';
import type { Pattern } from '../../pattern/pattern.ts';
import { BOUNDARY } from '../../rules/annotated/marks.ts';
import type { ParsedRule } from '../../rules/parse.ts';
import type { Rule } from '../../rules/rule.ts';
import { hasEdges } from '../../rules/topology.ts';
import { statedAnchor } from '../../script/anchor-line.ts';
import { centredCorner, type Frame } from '../../script/frame.ts';
import { withScript } from '../../script/read-script.ts';
import type { World } from '../../world.ts';
import { bodyOf } from '../body.ts';
import type { Cells } from '../format.ts';
import type { PatternFile } from '../pattern-file.ts';
import type { Notes, Point } from './notes.ts';
import { moveOf, type Placement, placePattern, stateError } from './place.ts';
import type { Source } from './source.ts';

/** A pattern's cells, and where in a text they start. */
export interface Draft {
  readonly cells: Cells;
  readonly source: Source;
  readonly start: number;
}

/** Refuses states that the rule lacks, and turns those of LifeHistory into dead and live cells. */
function applyStates({ cells, source, start }: Draft, { rule, annotated }: ParsedRule): Pattern {
  const { name, states } = annotated ?? rule;
  for (const [state, offset = start] of cells.firstInState ?? []) {
    if (state >= states) throw source.locate(stateError(state, name, states), offset);
    if (annotated !== undefined && state === BOUNDARY) {
      throw source.error(
        offset,
        `State 6 of ${name} is a boundary that kills its neighbours, so the pattern cannot be run as ${rule.name}. ` +
          `Take those cells out, or run it as ${rule.name}History.`,
        'invalid-state',
      );
    }
  }
  return annotated === undefined ? cells.pattern : mapStates(cells.pattern, (state) => state & 1);
}

/** RLE and cells with no position are drawn from a corner. Other formats give each cell's own place. */
function placementOf(cells: Cells, notes: Notes): Placement {
  const isDrawn = cells.measureBody !== undefined || !cells.positioned;
  return { ...cells, generation: notes.generation, corner: isDrawn ? (notes.corner ?? { x: 0n, y: 0n }) : undefined };
}

/** RLE names the rule that starts from its own generation. A caller's rule that says something else starts from 0. */
function ruleFromStart(cells: Cells, rule: Rule, notes: Notes): Rule {
  const isFiles = !notes.isOverridden || notes.rule?.text.split(':')[0] === rule.name;
  return cells.measureBody && isFiles && notes.generation & 1n ? (rule.outOfStep?.() ?? rule) : rule;
}

/** Places the cells on their grid, and a fault in that at the rule. */
function place(draft: Draft, pattern: Pattern, { rule, topology }: ParsedRule, notes: Notes): World {
  try {
    return placePattern(pattern, ruleFromStart(draft.cells, rule, notes), topology, placementOf(draft.cells, notes));
  } catch (error) {
    if (notes.isOverridden) throw error;
    const { source, offset } = notes.rule ?? { source: draft.source, offset: draft.start };
    throw source.locate(error, offset);
  }
}

/** Where a caller's rule adds a grid or takes one away, the pastes stay where they were beside the cells. */
function pasteOriginOf(cells: Cells, { world, corner, size, isBounded }: Omit<Frame, 'pasteOrigin'>): Point {
  if (!isBounded) return cells.positioned ? { x: 0n, y: 0n } : corner;
  const origin = centredCorner(size);
  if (hasEdges(world.topology) || cells.positioned) return origin;
  const uncentred = centredCorner(cells.size ?? size);
  return { x: origin.x - uncentred.x, y: origin.y - uncentred.y };
}

/** `pattern` is the cells before they were moved onto the grid. */
function frameOf(cells: Cells, pattern: Pattern, world: World, notes: Notes): Frame {
  const placement = placementOf(cells, notes);
  const [move, rect] = [moveOf(pattern, world, placement), bodyOf(world)];
  const { width, height } = cells.measureBody?.() ?? cells.size ?? rect;
  const { x, y } = placement.corner ?? rect;
  const corner = { x: x + move.x, y: y + move.y };
  const isBounded = notes.isOverridden ? /:[PTKCS]/i.test(notes.rule?.text ?? '') : hasEdges(world.topology);
  const frame = { world, corner, size: { width, height }, isPositioned: cells.positioned, isBounded };
  return { ...frame, pasteOrigin: pasteOriginOf(cells, frame) };
}

/** LifeViewer has a body's first triangle point down, whereas Golly goes by where it lies. */
function isUpturnedInLifeViewer(cells: Cells, pattern: Pattern, world: World, notes: Notes): boolean {
  if (!world.rule.countsFromGridCorner || isUniform(world.rule.lattice) || !cells.measureBody) return false;
  return latticeFrom(frameOf(cells, pattern, world, notes).corner, world) !== world.rule.lattice;
}

/** Gives the cells their rule, grid and generation, and reads their script. */
export function finish(draft: Draft, notes: Notes): PatternFile {
  const asked = notes.chooseRule();
  const hasBoundary = (): boolean => !mapStates(draft.cells.pattern, (state) => Number(state === BOUNDARY)).isEmpty;
  const chosen = asked.annotated !== undefined && hasBoundary() ? notes.chooseRule('keep') : asked;
  for (const warning of chosen.warnings) notes.warn(warning, 'cells');
  if (chosen !== asked) notes.warn('The pattern has boundary cells, which change who lives, so its marks were kept.');
  const pattern = applyStates(draft, chosen);
  const world = place(draft, pattern, chosen, notes);
  if (isUpturnedInLifeViewer(draft.cells, pattern, world, notes)) {
    notes.warn("The triangles point as in Golly, by the file's position. In LifeViewer they point the other way.");
  }
  const { name, author, comments, warnings } = notes;
  const file: PatternFile = { world, name, author, comments, warnings };
  if (notes.ignoresScript || !comments.some((comment) => comment.includes('[['))) return file;
  const frame = { ...frameOf(draft.cells, pattern, world, notes), dropsMarks: chosen.annotated !== undefined };
  return withScript(file, frame, notes, statedAnchor(comments));
}
