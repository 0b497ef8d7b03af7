import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';

interface MenuProps {
  readonly id: string;
  readonly value: string;
  readonly children: ComponentChildren;
  onChoose(chosen: string): Promise<void>;
}

/** It shows a choice while that is being tried, and then what the board has, so one that is refused does not stay. */
export function Menu({ id, value, children, onChoose }: MenuProps): JSX.Element {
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
