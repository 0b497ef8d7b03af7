import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { HEXAGONAL } from '../../../../shared/rules/table/neighbourhood.ts';
import { type Count, type Half, type Switch, type Switches, switchesOf } from '../../../editor/rule-text.ts';
import { asHexagons, describe, LetterPicture } from './letter-picture.tsx';

const HALVES: readonly (readonly [half: Half, title: string, hint: string])[] = [
  ['birth', 'Birth', 'An empty cell comes alive with this many neighbours'],
  ['survival', 'Survival', 'A live cell stays alive with this many neighbours'],
];
const TURNS: readonly string[] = [' in even generations', ' in odd generations'];

const pressedOf = ({ letters, chosen }: Count): boolean | 'mixed' =>
  chosen.length === letters.length || (chosen.length > 0 && 'mixed');

interface LettersProps extends Pick<Switches, 'neighbourhood'> {
  readonly title: string;
  readonly counts: readonly Count[];
  onToggle(count: number, letter?: string): void;
}

function Letters({ title, counts, neighbourhood, onToggle }: LettersProps): JSX.Element | null {
  const isOpen = useSignal(false);
  const lettering = neighbourhood?.lettering;
  if (lettering === undefined) return null;
  const isHexagonal = neighbourhood === HEXAGONAL;
  const button = (count: number, letter: string): JSX.Element => {
    const example = lettering.exampleOf(count, letter);
    const cells = isHexagonal ? asHexagons(example) : example;
    return (
      <button
        key={letter}
        type="button"
        aria-label={`${title} on ${count}${letter}`}
        aria-pressed={counts[count].chosen.includes(letter)}
        title={describe(cells)}
        onClick={() => onToggle(count, letter)}
      >
        <LetterPicture cells={cells} isRound={isHexagonal} />
        {count + letter}
      </button>
    );
  };
  const lettered = [...counts.entries()].filter(([, { letters }]) => letters.length > 1);
  return (
    <details
      class="letters"
      onToggle={({ currentTarget }) => {
        isOpen.value = currentTarget.open;
      }}
    >
      <summary aria-label={`${title}: pick arrangements`}>Pick arrangements</summary>
      <p class="hint">Each picture also stands for its turns and mirror images.</p>
      {isOpen.value &&
        lettered.map(([count, { letters }]) => <div key={count}>{letters.map((letter) => button(count, letter))}</div>)}
    </details>
  );
}

interface RuleSwitchesProps {
  /** In its canonical spelling, without its grid. */
  readonly rule: string;
  onToggle(which: Switch): void;
}

export function RuleSwitches({ rule, onToggle }: RuleSwitchesProps): JSX.Element {
  const turns = switchesOf(rule);
  if (turns.length === 0)
    return <p class="hint">This rule is more than these switches can hold, so edit it as text, at the top.</p>;
  return (
    <>
      {turns.flatMap((switches, turn) =>
        HALVES.map(([half, word, hint]) => {
          const title = turns.length > 1 ? word + TURNS[turn] : word;
          const flip = (count: number, letter?: string): void => onToggle({ turn, half, count, letter });
          return (
            <fieldset key={title} class="counts">
              <legend>{title}</legend>
              <p class="hint">{hint}</p>
              <div>
                {switches[half].map((each, count) => (
                  <button
                    key={count}
                    type="button"
                    aria-label={`${title} on ${count}`}
                    aria-pressed={pressedOf(each)}
                    onClick={() => flip(count)}
                  >
                    {count}
                  </button>
                ))}
              </div>
              <Letters title={title} counts={switches[half]} neighbourhood={switches.neighbourhood} onToggle={flip} />
            </fieldset>
          );
        }),
      )}
    </>
  );
}
