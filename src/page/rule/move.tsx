import { useState } from 'preact/hooks';
import type { PageRule } from '../data.ts';
import { usePage } from '../page.ts';
import { Command } from '../parts/blocks.tsx';
import { placeName, shellWord } from '../words.ts';
import { type Intent, MoveDialog } from './move-dialog.tsx';

const LABELS: Record<Intent, string> = { project: 'Project', user: 'Personal', folder: 'A folder…', delete: 'Delete' };

export function MoveActions({ rule }: { rule: PageRule }) {
  const { data, server } = usePage();
  const [intent, setIntent] = useState<Intent>();
  if (rule.layer === 'managed') return null;
  if (!server) {
    const to = rule.layer === 'project' ? 'DIR' : 'project';
    return (
      <section class="answer">
        <h3>Move it</h3>
        <Command line={`rulehold move ${shellWord(placeName(rule))} --to ${to}`} />
      </section>
    );
  }
  const home = data.sources.find(({ file, kind }) => file === rule.file && kind === 'instructions')?.layer;
  const intents = (['project', 'user', 'folder', 'delete'] as const).filter(
    (own) => own !== home && (own !== 'user' || !data.repoOnly),
  );
  return (
    <section class="answer">
      <h3>Move it to</h3>
      <div class="buttons">
        {intents.map((own) => (
          <button type="button" class={own === 'delete' ? 'danger' : ''} onClick={() => setIntent(own)}>
            {LABELS[own]}
          </button>
        ))}
      </div>
      {intent && <MoveDialog rule={rule} intent={intent} server={server} onClose={() => setIntent(undefined)} />}
    </section>
  );
}
