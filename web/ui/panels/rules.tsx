import type { JSX } from 'preact';
import { joinRule, splitRule, toggle } from '../../editor/rule-text.ts';
import { useEditor } from '../context.ts';
import { FieldError, useSubmission } from '../field.tsx';
import { change } from './rules/change.ts';
import { Grid } from './rules/grid.tsx';
import { Names } from './rules/names.tsx';
import { RuleSwitches } from './rules/switches.tsx';

export function RulesPanel(): JSX.Element {
  const editor = useEditor();
  const [naming, switching] = [useSubmission(), useSubmission()];
  const { name: rule } = splitRule(editor.player.rule.value);
  return (
    <>
      <section>
        <Names rule={rule} onChoose={(chosen) => change(editor, naming, ({ grid }) => joinRule(chosen, grid))} />
        <FieldError id="names" of={naming} />
        <RuleSwitches
          rule={rule}
          onToggle={(which) => change(editor, switching, ({ name, grid }) => joinRule(toggle(name, which), grid))}
        />
        <FieldError id="counts" of={switching} />
      </section>
      <Grid />
      <p class="hint">
        The field at the top takes any rule: <code>B36/S23</code>, <code>B2n3/S23-q</code>, <code>345/2/4</code>,{' '}
        <code>B2/S34H</code>, <code>B4/S456L</code>, <code>B3/S23:T64,64</code>, <code>R2,C2,S6-9,B7-8</code>,{' '}
        <code>LLRR</code>. For a rule table, open or drop its .rule file.
      </p>
    </>
  );
}
