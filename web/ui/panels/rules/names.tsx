import { useSignal } from '@preact/signals';
import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { type NamedRule, PRESET_RULES } from '../../../../shared/rules/presets.ts';
import { VERBATIM } from '../../field.tsx';
import { useAnswer } from '../use-answer.ts';
import { Menu } from './menu.tsx';

/** Rules that are known by their spelling, or are built in under their name. */
const OTHER_PRESETS: readonly NamedRule[] = [
  ...['LifeHistory', 'LifeSuper', 'LifeInvestigator', 'WireWorld'].map((rule) => ({ name: rule, rule })),
  { name: "Langton's ant", rule: 'Langtons-Ant' },
  { name: 'LLRR ant', rule: 'LangtonsAnt_LLRR' },
  { name: 'Tripod oscillators', rule: 'B2/S01HT' },
];
const PRESETS: readonly NamedRule[] = [...PRESET_RULES, ...OTHER_PRESETS];

/** A rule is of the first whose shape it has. */
const FAMILIES: readonly (readonly [name: string, shape: RegExp])[] = [
  ['Life-like', /^B\d*\/S\d*$/],
  ['Isotropic', /^B[^|]*[^A-Z|]$/],
  ['Generations', /^[\d/]/],
  ['Hexagonal', /^B.*HT?$/],
  ['Triangular', /^B.*L$/],
  ['Margolus blocks', /^M\d/],
  ['Alternating', /\|/],
  ['With marks', /^Life/],
  ['Larger than Life', /^R\d/],
  ['Rule tables', /./],
];
const familyOf = ({ rule }: NamedRule): string | undefined => FAMILIES.find(([, shape]) => shape.test(rule))?.[0];

interface NamesProps {
  /** The board's, without its grid. */
  readonly rule: string;
  onChoose(rule: string): Promise<void>;
}

function Presets({ rule, name, onChoose }: NamesProps & { readonly name?: string }): JSX.Element {
  return (
    <div class="field">
      <label for="preset">Preset</label>
      <Menu id="preset" value={PRESETS.some((preset) => preset.rule === rule) ? rule : ''} onChoose={onChoose}>
        <option value="" disabled hidden>
          {name ?? 'Your own'}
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
  );
}

const countOf = ({ length }: readonly NamedRule[]): string =>
  length === 0 ? 'No rule has such a name.' : `${length} ${length === 1 ? 'name' : 'names'}`;

/** The menu of presets, and a search of all the names, which are fetched when the panel is first opened. */
export function Names({ rule, onChoose }: NamesProps): JSX.Element {
  const { value: names, error } = useAnswer(() => import('../../../../shared/rules/names.ts'), []);
  const query = useSignal('');
  const wanted = query.value.trim();
  const found = wanted === '' ? undefined : names?.searchRuleNames(wanted, OTHER_PRESETS);
  return (
    <>
      <Presets rule={rule} name={names?.namedRules().find((each) => each.rule === rule)?.name} onChoose={onChoose} />
      <div class="search rule-search">
        <Search aria-hidden />
        {/* A field of the type "search" would be sent all that is typed in the panel. */}
        <input
          inputMode="search"
          aria-label="Search the names of rules"
          placeholder="Search the names of rules"
          {...VERBATIM}
          value={query}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
          onKeyDown={({ key }) => key === 'Enter' && found?.[0] && onChoose(found[0].rule)}
        />
      </div>
      <p class="hint names-found" role="status">
        {wanted && (error ?? (found && countOf(found)))}
      </p>
      {found?.[0] && (
        <ul class="rule-names" aria-label="Rules found">
          {found.map((each) => (
            <li key={each.name}>
              <button type="button" aria-current={each.rule === rule} onClick={() => onChoose(each.rule)}>
                <strong>{each.name}</strong> <code>{each.rule}</code>
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
