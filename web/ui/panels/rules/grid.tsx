import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Surface } from '../../../../shared/rules/topology.ts';
import { gridText, joinRule, newGrid, splitRule } from '../../../editor/rule-text.ts';
import { useEditor } from '../../context.ts';
import { FieldError, useSubmission } from '../../field.tsx';
import { change } from './change.ts';
import { Menu } from './menu.tsx';

const EDGES: Record<string, readonly [name: string, hint: string, surface?: Surface]> = {
  '': ['None: an infinite plane', 'The board goes on for ever in every direction.'],
  P: ['Dead border', 'Cells beyond the edges are always dead. A size of 0 means no end.', 'plane'],
  T: [
    'Torus: wrap around',
    'What leaves by one edge comes back by the opposite one. A size of 0 makes a tube.',
    'torus',
  ],
  K: ['Klein bottle', 'Opposite edges are joined, one pair with a twist.', 'klein'],
  C: ['Cross-surface', 'Opposite edges are joined, both pairs with a twist.', 'cross'],
  S: ['Sphere', 'Top is joined to left, and bottom to right. The board is square.', 'sphere'],
};

const SMALLEST_NEW_SIDE = 64;
const LARGEST_NEW_SIDE = 1_000_000_000;

/** A side for a new grid, with room for the pattern. */
function roomFor(side: bigint = 0n): number {
  const tens = ((side * 3n) / 20n + 1n) * 10n;
  return Math.min(Math.max(Number(tens), SMALLEST_NEW_SIDE), LARGEST_NEW_SIDE);
}

interface SideProps {
  readonly label: string;
  readonly value: number;
  /** It is given null for text that is no size. */
  onChange(side: number | null): void;
}

/** It keeps what is being typed until its own side changes. */
function Side({ label, value, onChange }: SideProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = `${value || ''}`;
  }, [value]);
  return (
    <label class="field">
      {label}
      <input
        ref={input}
        type="number"
        min={0}
        placeholder="∞"
        data-applied={value || ''}
        onChange={({ currentTarget }) => onChange(currentTarget.validity.valid ? Number(currentTarget.value) : null)}
      />
    </label>
  );
}

export function Grid(): JSX.Element {
  const editor = useEditor();
  const { player } = editor;
  const submission = useSubmission();
  const letter = splitRule(player.rule.value).grid.charAt(0);
  const width = useComputed(() => player.status.value.topology.width).value;
  const height = useComputed(() => player.status.value.topology.height).value;
  const chooseEdges = (chosen: string): Promise<void> =>
    change(editor, submission, ({ name }) => {
      const [, , surface] = EDGES[chosen];
      if (surface === undefined) return name;
      const { bounds } = player.status.value;
      const grid = newGrid(surface, width || roomFor(bounds?.width), height || roomFor(bounds?.height));
      return joinRule(name, gridText(grid));
    });
  const resize = (which: 'width' | 'height', side: number | null): Promise<void> =>
    change(editor, submission, ({ name }) => {
      if (side === null) throw new Error(`The ${which} must be a whole number, or empty for no end.`);
      return joinRule(name, gridText({ ...player.status.value.topology, [which]: side }));
    });
  return (
    <section>
      <h3>Board</h3>
      <div class="field">
        <label for="edges">Edges</label>
        <Menu id="edges" value={letter} onChoose={chooseEdges}>
          {Object.entries(EDGES).map(([value, [name]]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Menu>
      </div>
      <p class="hint">{EDGES[letter][1]}</p>
      <div class="row">
        <Side label="Width" value={width} onChange={(side) => resize('width', side)} />
        {letter !== 'S' && <Side label="Height" value={height} onChange={(side) => resize('height', side)} />}
      </div>
      <FieldError id="grid" of={submission} />
    </section>
  );
}
