/** Putting a soup of the haul on the board, at the generation at which there is something to see. */
import type { Editor } from '../editor/editor.ts';
import type { BoardReport } from '../editor/jobs.ts';
import { replaceBoard } from '../editor/replacing.ts';
import type { TaskControl } from '../player/tasks.ts';
import type { Find, Soup } from './finds.ts';

/** Where a growing soup opens if the analysis cannot tell when its growth becomes steady. A trail is plain by then. */
const WELL_GROWN_GENERATION = '10000';

function pointAtObject(
  { highlights, player }: Editor,
  { apgcode, name = apgcode }: Find,
  { objects = [], settledAt, revision }: BoardReport,
): unknown {
  const copies = objects.filter((object) => object.apgcode === apgcode);
  if (copies.length === 0 || settledAt === undefined) {
    return player.notices.notify({
      kind: 'warning',
      text: `The analysis could not place ${name} in this soup.`,
      revision,
    });
  }
  const label = `${copies.length.toLocaleString('en')} × ${name}`;
  return highlights.choose({ label, objects: copies, generation: BigInt(settledAt), revision });
}

/** An undecided or unsettled soup stays at its start. */
async function open(editor: Editor, find: Find, { seed, rule }: Soup): Promise<void> {
  const { jobs, player, saves } = editor;
  await saves.save();
  const drawing = player.status.value.isUsersWork ? saves.currentKey.value : undefined;
  let report: BoardReport | undefined;
  let opened = 0;
  const present = async (_: unknown, task: TaskControl): Promise<void> => {
    opened = player.revision.value;
    player.view.fitPattern();
    if (drawing !== undefined) {
      const actions = [{ label: 'Back to it', run: () => saves.open(drawing) }];
      player.notices.notify({ kind: 'info', text: 'Your drawing is kept under Files.', actions, revision: opened });
    }
    if (find.list === 'census' || find.list === 'growing') report = await jobs.analyzeBoard(task);
  };
  const isShown = await replaceBoard(
    editor,
    'Opening the soup',
    () => player.worker.files.open(seed, { rule }),
    present,
  );
  if (!isShown || player.revision.value !== opened) return;
  const settledAt = report ? (report.settledAt ?? WELL_GROWN_GENERATION) : find.settledAt;
  if (report && find.list === 'census') await pointAtObject(editor, find, report);
  else if (settledAt !== undefined) await player.clock.goTo(BigInt(settledAt));
}

export function openSoup(editor: Editor, find: Find, soup: Soup): Promise<void> {
  const { player } = editor;
  return player.notices.attempt('The soup could not be opened.', () => open(editor, find, soup));
}
