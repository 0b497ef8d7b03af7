import type { Editor } from '../../../editor/editor.ts';
import { splitRule } from '../../../editor/rule-text.ts';
import type { Submission } from '../../field.tsx';

/** `next` is given the rule that the board has when earlier changes are done. */
export function change(
  { edits }: Editor,
  submission: Submission,
  next: (now: { name: string; grid: string }) => string,
): Promise<void> {
  return submission.run(() => edits.setRule((now) => next(splitRule(now))));
}
