import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PanelName } from '../../editor/editor.ts';
import { useEditor } from '../context.ts';
import { AnalysisPanel } from './analysis.tsx';
import { ChoicesPanel } from './choices.tsx';
import { FilesPanel } from './files.tsx';
import { MorePanel } from './more.tsx';
import { PatternsPanel } from './patterns.tsx';
import { RulesPanel } from './rules.tsx';
import { SearchLoader } from './search-loader.tsx';
import { SharePanel } from './share.tsx';
import { ViewPanel } from './view.tsx';

const PANELS: Record<PanelName, readonly [title: string, content: () => JSX.Element | null]> = {
  patterns: ['Pattern library', PatternsPanel],
  rules: ['Rules and board', RulesPanel],
  analysis: ['What does this become?', AnalysisPanel],
  search: ['Soup search', SearchLoader],
  files: ['Files', FilesPanel],
  choices: ['Choose a pattern', ChoicesPanel],
  view: ['View', ViewPanel],
  share: ['Share', SharePanel],
  more: ['More', MorePanel],
};

/** Typing in a panel goes to its text box, if it has one, and fires no shortcut. After a choice the keys are the board's. */
function sendTypingToField({ key, ctrlKey, metaKey, target, currentTarget }: KeyboardEvent): void {
  const isTyping = /^[\p{L}\d#]$/u.test(key) && !ctrlKey && !metaKey;
  if (!isTyping || (target as Element).closest('.entries, form, .downloads')) return;
  (currentTarget as Element).querySelector<HTMLElement>('input[type=search], textarea:not([readonly])')?.focus();
}

/** The board stays usable beside it. It takes the focus when it opens, and hands it back. */
export function Panel({ name }: { readonly name: PanelName }): JSX.Element {
  const { focus, panel, preferences } = useEditor();
  const [title, Content] = PANELS[name];
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const restoreFocus = focus.remember();
    const element = body.current;
    // On a touch screen a field would bring up the keyboard, over what there is to see.
    const search = preferences.hasTouch.value ? null : element?.querySelector<HTMLElement>('input[type=search]');
    (search ?? element)?.focus();
    return () => {
      const active = document.activeElement;
      if (active === document.body || element?.parentElement?.contains(active)) restoreFocus();
    };
  }, []);
  const close = (): void => {
    panel.value = null;
  };
  return (
    <section class="card panel" role="dialog" aria-labelledby="panel-title" onKeyDown={sendTypingToField}>
      <div class="panel-head">
        <h2 id="panel-title">{title}</h2>
        <button type="button" class="button" aria-label="Close" onClick={close}>
          <X aria-hidden />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={body} class="panel-body" tabIndex={0}>
        <Content />
      </div>
    </section>
  );
}
