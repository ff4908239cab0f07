import { useState } from 'preact/hooks';
import { usePage } from '../page.ts';
import { Icon } from '../parts/icon.tsx';
import { Prose } from '../parts/text.tsx';
import { type Moved, sentenceOf, type Server } from '../server.ts';

function Offer({ server, moved }: { server: Server; moved: Moved }) {
  const [problem, setProblem] = useState<string>();
  const undo = () => void server.undo(moved).catch((error: unknown) => setProblem(sentenceOf(error)));
  return (
    <div class="toast">
      <span>
        <Prose text={problem ?? moved.summary} />
      </span>
      {problem === undefined && (
        <button type="button" onClick={undo}>
          Undo
        </button>
      )}
      <button type="button" class="bare" aria-label="Dismiss" onClick={server.dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}

/** It stays until it is dismissed, so that nobody has to be quick. */
export function UndoBar() {
  const { server } = usePage();
  return (
    <div role="status">{server?.moved && <Offer key={server.moved.id} server={server} moved={server.moved} />}</div>
  );
}
