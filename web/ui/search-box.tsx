import type { Signal } from '@preact/signals';
import { Search } from 'lucide-preact';
import type { JSX } from 'preact';
import { VERBATIM } from './field.tsx';

interface SearchBoxProps {
  readonly label: string;
  readonly placeholder: string;
  readonly query: Signal<string>;
}

export function SearchBox({ label, placeholder, query }: SearchBoxProps): JSX.Element {
  return (
    <div class="search">
      <Search aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={placeholder}
        {...VERBATIM}
        value={query}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value;
        }}
      />
    </div>
  );
}
