import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Highlight, Highlights } from '../../editor/highlight.ts';
import type { Counted } from '../../worker/jobs.ts';
import { useEditor } from '../context.ts';
import { ThumbnailImage } from '../thumbnail.tsx';

interface Props {
  readonly title: string;
  readonly entries: readonly Counted[];
  /** All the objects that were counted. With them, each entry lights its own up on the board. */
  readonly placed?: Omit<Highlight, 'label'>;
}

/** What makes a button light objects up while it is pointed at, and go to them when it is pressed. */
export function lighting(
  highlights: Highlights,
  own: () => Highlight,
  isChosen: boolean,
): JSX.IntrinsicElements['button'] {
  return {
    'aria-pressed': isChosen,
    onPointerEnter: () => highlights.pointAt(own()),
    onPointerLeave: () => highlights.pointAt(null),
    onFocus: () => highlights.pointAt(own()),
    onBlur: () => highlights.pointAt(null),
    onClick: () => (isChosen ? highlights.drop() : highlights.choose(own())),
  };
}

function Entry({ entry, placed }: { readonly entry: Counted; readonly placed: Props['placed'] }): JSX.Element {
  const { highlights } = useEditor();
  const { apgcode, name = apgcode, thumbnail } = entry;
  const times = `${entry.count.toLocaleString('en')} × `;
  const content = (
    <>
      <ThumbnailImage of={thumbnail} />
      <strong>{times}</strong>
      <span>{name}</span>
    </>
  );
  if (placed === undefined) return content;
  const label = times + name;
  const own = (): Highlight => ({
    ...placed,
    label,
    objects: placed.objects.filter((each) => each.apgcode === apgcode),
  });
  const isChosen = highlights.chosen.value?.objects[0]?.apgcode === apgcode;
  return (
    <button type="button" {...lighting(highlights, own, isChosen)}>
      {content}
    </button>
  );
}

export function Census({ title, entries, placed }: Props): JSX.Element | null {
  const { highlights } = useEditor();
  // An entry that is removed while the pointer is on it gets no `pointerleave` event.
  useEffect(() => () => highlights.pointAt(null), []);
  if (entries.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul class="census" aria-label={title}>
        {entries.map((entry) => (
          <li key={entry.apgcode} title={entry.apgcode}>
            <Entry entry={entry} placed={placed} />
          </li>
        ))}
      </ul>
      {placed && <p class="hint">Point at one to see where they lie, or press it to go there.</p>}
    </section>
  );
}
