import { useComputed, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { NAMED_RULES, type NamedRule } from '../../../shared/rules/names.ts';
import type { Surface } from '../../../shared/rules/topology.ts';
import type { Editor } from '../../editor/editor.ts';
import { countsOf, gridText, joinRule, newGrid, splitRule, toggleCount } from '../../editor/rule-text.ts';
import { useEditor } from '../context.ts';
import { FieldError, type Submission, useSubmission } from '../field.tsx';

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
/** The named rules, and those whose name is their spelling. */
const PRESETS: readonly NamedRule[] = [
  ...NAMED_RULES,
  ...['LifeHistory', 'LifeSuper', 'LifeInvestigator', 'WireWorld'].map((rule) => ({ name: rule, rule })),
  { name: "Langton's ant", rule: 'Langtons-Ant' },
  { name: 'LLRR ant', rule: 'LangtonsAnt_LLRR' },
  { name: 'Hexagonal Life', rule: 'B2/S34H' },
  { name: 'Hexrule b2o', rule: 'B2o/S2m34H' },
  { name: 'Hex Life', rule: 'B2o3m56/S2-p4oH' },
  { name: 'Tripod oscillators', rule: 'B2/S01HT' },
];

const FAMILIES: readonly (readonly [name: string, shape: RegExp])[] = [
  ['Life-like', /^B\d*\/S\d*$/],
  ['Hexagonal', /HT?$/],
  ['Isotropic', /^B/],
  ['Generations', /^[\d/]/],
  ['With marks', /^Life/],
  ['Larger than Life', /^R\d/],
  ['Rule tables', /./],
];
const familyOf = ({ rule }: NamedRule): string | undefined => FAMILIES.find(([, shape]) => shape.test(rule))?.[0];

const SMALLEST_NEW_SIDE = 64;
const LARGEST_NEW_SIDE = 1_000_000_000;

function change(
  { edits }: Editor,
  submission: Submission,
  next: (now: { name: string; grid: string }) => string,
): Promise<void> {
  return submission.run(() => edits.setRule((now) => next(splitRule(now))));
}

interface MenuProps {
  readonly id: string;
  readonly value: string;
  readonly children: ComponentChildren;
  onChoose(chosen: string): Promise<void>;
}

/** It shows a choice while that is being tried, and then what the board has, so one that is refused does not stay. */
function Menu({ id, value, children, onChoose }: MenuProps): JSX.Element {
  const tried = useSignal<string | null>(null);
  const choose = async (chosen: string): Promise<void> => {
    tried.value = chosen;
    await onChoose(chosen);
    if (tried.value === chosen) tried.value = null;
  };
  return (
    <select id={id} value={tried.value ?? value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
      {children}
    </select>
  );
}

function Counts({ submission }: { readonly submission: Submission }): JSX.Element {
  const editor = useEditor();
  const { player } = editor;
  const neighbours = useComputed(() => player.status.value.neighbours);
  const counts = countsOf(splitRule(player.rule.value).name);
  if (counts === null)
    return <p class="hint">This rule is more than these switches can hold, so edit it as text, at the top.</p>;
  const rows = [
    ['birth', 'Birth', 'An empty cell comes alive with this many neighbours'],
    ['survival', 'Survival', 'A live cell stays alive with this many neighbours'],
  ] as const;
  return (
    <>
      {rows.map(([which, title, hint]) => (
        <fieldset key={which} class="counts">
          <legend>{title}</legend>
          <p class="hint">{hint}</p>
          <div>
            {Array.from({ length: neighbours.value + 1 }, (_, count) => (
              <button
                key={count}
                type="button"
                aria-label={`${title} on ${count}`}
                aria-pressed={counts[which].includes(`${count}`)}
                onClick={() =>
                  change(editor, submission, ({ name, grid }) => joinRule(toggleCount(name, which, count), grid))
                }
              >
                {count}
              </button>
            ))}
          </div>
        </fieldset>
      ))}
    </>
  );
}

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

function Grid(): JSX.Element {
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

export function RulesPanel(): JSX.Element {
  const editor = useEditor();
  const { player } = editor;
  const submission = useSubmission();
  const { name } = splitRule(player.rule.value);
  const isNamed = PRESETS.some((preset) => preset.rule === name);
  return (
    <>
      <section>
        <div class="field">
          <label for="preset">Preset</label>
          <Menu
            id="preset"
            value={isNamed ? name : ''}
            onChoose={(value) => change(editor, submission, ({ grid }) => joinRule(value, grid))}
          >
            <option value="" disabled hidden>
              Your own
            </option>
            {FAMILIES.map(([family]) => (
              <optgroup key={family} label={family}>
                {PRESETS.filter((preset) => familyOf(preset) === family).map((preset) => (
                  <option key={preset.rule} value={preset.rule}>
                    {preset.name}
                  </option>
                ))}
              </optgroup>
            ))}
          </Menu>
        </div>
        <Counts submission={submission} />
        <FieldError id="counts" of={submission} />
      </section>
      <Grid />
      <p class="hint">
        The field at the top takes any rule: <code>B36/S23</code>, <code>B2n3/S23-q</code>, <code>345/2/4</code>,{' '}
        <code>B2/S34H</code>, <code>B3/S23:T64,64</code>, <code>R2,C2,S6-9,B7-8</code>, <code>LLRR</code>. For a rule
        table, open or drop its .rule file.
      </p>
    </>
  );
}
