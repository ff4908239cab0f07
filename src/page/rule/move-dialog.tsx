import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { MovePreview, PageData, PageRule } from '../data.ts';
import { usePage } from '../page.ts';
import { type Choice, Picker } from '../parts/picker.tsx';
import { Notice, Path, Prose, Tag } from '../parts/text.tsx';
import { sentenceOf, type Server } from '../server.ts';

export type Intent = 'project' | 'user' | 'folder' | 'delete';

const TITLES: Record<Intent, string> = {
  project: 'Move the rule to the project',
  user: 'Move the rule to your personal file',
  folder: 'Scope the rule to a folder',
  delete: 'Delete the rule',
};
const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

function foldersOf({ folders, fileGroups }: PageData): Choice[] {
  const found = new Set(folders.filter((folder) => folder !== '.'));
  for (const file of fileGroups.flat())
    for (let end = file.indexOf('/'); end > 0; end = file.indexOf('/', end + 1)) found.add(file.slice(0, end));
  return [...found].sort().map((value) => ({ value }));
}

function Diff({ file, change, lines }: MovePreview['diffs'][number]) {
  return (
    <div class="card diff">
      <p>
        <Path file={file} /> {change !== 'changed' && <Tag>{change === 'new' ? 'new file' : 'deleted'}</Tag>}
      </p>
      <pre>
        {lines.map((line) => (
          <span class={LINE_KINDS[line.charAt(0)]}>
            {line.startsWith('@') ? line : `${line.charAt(0)}  ${line.slice(1)}`}
          </span>
        ))}
      </pre>
    </div>
  );
}

interface MoveDialogProps {
  rule: PageRule;
  intent: Intent;
  server: Server;
  onClose: () => void;
}

/** Shows the diff. The server writes exactly that, or nothing. */
export function MoveDialog({ rule, intent, server, onClose }: MoveDialogProps) {
  const { data, go } = usePage();
  const dialog = useRef<HTMLDialogElement>(null);
  // The rule as it was picked: if the file changes, another may come to stand on its line.
  const [{ file, line, text }] = useState(rule);
  const [folder, setFolder] = useState('');
  const [{ preview, problem }, setState] = useState<{ preview?: MovePreview; problem?: string }>({});
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    if (intent === 'folder' && folder === '') return undefined;
    let isCurrent = true;
    setState({});
    server.preview({ file, line, text, to: intent === 'folder' ? { folder } : intent }).then(
      (made) => isCurrent && setState({ preview: made }),
      (error) => isCurrent && setState({ problem: sentenceOf(error) }),
    );
    return () => void (isCurrent = false);
  }, [folder]);

  const apply = ({ id, diffs }: MovePreview) => {
    const target = diffs.find((diff) => diff.file !== file)?.file;
    const summary = target === undefined ? `Removed from \`${file}\`.` : `Moved to \`${target}\`.`;
    server.apply({ id, summary }).then(
      () => go({ rule: undefined }, 'replace'),
      (error) => setState({ problem: sentenceOf(error) }),
    );
  };

  return (
    <dialog ref={dialog} aria-labelledby="move-title" class={intent} onClose={onClose}>
      <h2 id="move-title">{TITLES[intent]}</h2>
      {intent === 'folder' && (
        <Picker label="Folder" shown={folder || 'choose one'} choices={() => foldersOf(data)} onPick={setFolder} />
      )}
      <div class="dialog-body" tabIndex={0} role="group" aria-label="The changes" aria-live="polite">
        {problem !== undefined && <Notice text={problem} />}
        {preview?.notes.map((note) => (
          <p>
            <Prose text={note} />
          </p>
        ))}
        {preview?.diffs.map((diff) => (
          <Diff {...diff} />
        ))}
      </div>
      <div class="buttons">
        <button type="button" onClick={() => dialog.current?.close()}>
          Cancel
        </button>
        <button type="button" class="primary" disabled={!preview} onClick={() => preview && apply(preview)}>
          Write these changes
        </button>
      </div>
    </dialog>
  );
}
