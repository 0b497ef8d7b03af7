import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import type { Part } from '../../shared/analysis/analysis.ts';
import { analyze } from '../../shared/analysis/analyze.ts';
import { readPattern } from '../../shared/formats/read.ts';
import { STAMP_COLLECTION } from './reference.ts';
import { type Outcome, Tally } from './tally.ts';

/**
 * Divides Golly's stamp collection of oscillators. Its comments number each one as period.row.column, and its script
 * has a label on each, in the same order. The part under each label must be its own, and have that period.
 */
export function checkStamps(): Outcome {
  const text = readFileSync(STAMP_COLLECTION, 'utf8');
  const entries = [...text.matchAll(/^#\w (\d+)\.\d+\.\d+/gm)];
  const labels = [...text.matchAll(/\[\[ LABEL (\d+) (\d+) /g)];
  const { world } = readPattern(text);
  const { parts = [], incomplete } = analyze(world, {}, { parts: true });
  const boxes = parts.map(({ bounds: { x, y, width, height } }) => [x, y, width, height].map(Number));
  const nearestTo = (x: number, y: number): Part => {
    const distances = boxes.map(([left, top, width, height]) =>
      Math.max(0, left - x, x - (left + width - 1), top - y, y - (top + height - 1)),
    );
    return parts[distances.indexOf(Math.min(...distances))];
  };

  const tally = new Tally();
  tally.check('the whole', () => assert.deepEqual([incomplete, labels.length], [undefined, entries.length]));
  const taken = new Set<Part>();
  const corner = world.pattern.bounds ?? { x: 0n, y: 0n };
  for (const [at, [entry, period]] of entries.entries()) {
    tally.check(entry, () => {
      const part = nearestTo(Number(corner.x) + Number(labels[at][1]), Number(corner.y) + Number(labels[at][2]));
      assert.ok(!taken.has(part), 'its part has another label too');
      taken.add(part);
      assert.equal(part.period, period);
    });
  }
  return tally;
}
