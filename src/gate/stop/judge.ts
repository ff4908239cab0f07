import path from 'node:path';
import type { Decision } from '../../model/call.ts';
import type { Control } from '../../model/control.ts';
import { commonGitFolderOf } from '../../system/repository.ts';
import { stringAt } from '../../system/values.ts';
import { nameFor } from '../content/kept.ts';
import type { Gate } from '../gate.ts';
import { recordHandOff } from '../ledger/ledger.ts';
import type { StopEvent } from './index.ts';
import { keepStop, recallStop, touchedWorktrees } from './memory.ts';
import { commitOrder, type Order, pushOrder, shortCommit } from './orders.ts';
import { type Leftovers, leftoversIn } from './worktree.ts';

/** Enough to commit, to make a branch, and to push. */
const MOST_REFUSALS = 3;
const USUAL_DUE_MS = 60 * 60 * 1000;

const requires = ({ guard }: Control, what: 'committed' | 'pushed'): boolean =>
  guard.kind === 'stop' && guard.require.includes(what);

function record({ handOff }: Order, { host, session }: StopEvent, { machine }: Gate): void {
  if (!handOff) return;
  const { root, remote, branch, commit, control } = handOff;
  const now = Date.now();
  recordHandOff(machine, {
    time: new Date(now).toISOString(),
    action: 'push',
    owner: control?.owner,
    dueBy: new Date(now + (control?.dueMs ?? USUAL_DUE_MS)).toISOString(),
    folder: root,
    repository: commonGitFolderOf(machine.fs, root),
    remote: remote.address,
    branch,
    commit,
    host,
    session,
  });
}

/** The agent's last words already give what it would be told to report. */
function isReported({ handOff }: Order, { payload }: StopEvent): boolean {
  const said = stringAt(payload, 'last_assistant_message') ?? stringAt(payload, 'prompt_response') ?? '';
  return handOff?.branch !== undefined && said.includes(handOff.branch) && said.includes(shortCommit(handOff.commit));
}

async function ordersFor(all: readonly Leftovers[], gate: Gate, controls: readonly Control[], withheldPush: boolean) {
  if (all.every(({ files, unpushed }) => files.length + unpushed.length === 0)) return [];
  const referee = (await import('../referee.ts')).refereeOf(gate);
  const wants = (what: 'committed' | 'pushed') => controls.some((control) => requires(control, what));
  return all.flatMap((leftovers) => {
    const commits = wants('committed') ? commitOrder(leftovers, gate, referee) : [];
    const pushes = leftovers.unpushed.map((unpushed) =>
      pushOrder(leftovers.root, unpushed, gate, referee, withheldPush),
    );
    return [...commits, ...pushes.filter(({ handOff }) => wants('pushed') || (withheldPush && handOff))];
  });
}

function messageFor(orders: readonly Order[], control: Control | undefined, { showPath }: Gate): string {
  const source = control && `, says control ${control.id} (${showPath(control.file)}:${control.line})`;
  // The policy's own advice may be to push.
  const advice = orders.some(({ task }) => task?.includes('Do not ')) ? [] : (control?.message ?? []);
  return [
    `Some work exists only on this disk${source ?? ''}.`,
    ...orders.map(({ fact, task }) => `- ${fact} ${task}`),
    advice,
  ]
    .flat()
    .join('\n');
}

/** Refuses a stop only with something new to say, and never more than a few times running. */
export async function judgeLeftovers(event: StopEvent, gate: Gate, withheldPush: boolean): Promise<Decision> {
  const all = gate.controls.filter(({ guard }) => guard.kind === 'stop');
  const denying = all.filter(({ mode }) => mode === 'deny');
  const controls = denying.length > 0 ? denying : all;
  const [control] = controls;
  const leftovers = touchedWorktrees(gate, event.cwd).map((worktree) => leftoversIn(gate.machine, worktree));
  const orders = await ordersFor(leftovers, gate, controls, withheldPush);
  for (const order of orders) record(order, event, gate);

  const open = orders.filter((order) => order.task !== undefined && !isReported(order, event));
  const last = recallStop(gate);
  const told = orders.length === 0 ? undefined : nameFor(...orders.map(({ fact }) => fact));
  const mayRefuse = (denying.length > 0 || withheldPush) && told !== last.told && last.refusals < MOST_REFUSALS;
  const hits =
    orders.length === 0 ? undefined : controls.map(({ id, mode }) => ({ control: id, mode, subject: 'stop' }));
  if (open.length > 0 && mayRefuse) {
    // Saved before it is said: a refusal that could not be counted would come back at every stop.
    keepStop(gate, { told, refusals: last.refusals + 1 });
    return { verdict: 'deny', message: messageFor(open, control, gate), control: control?.id, hits };
  }
  const left = leftovers.flatMap(({ root, files, unpushed }) => [
    ...files.map((name) => path.join(root, name)),
    ...(unpushed.length > 0 ? [root] : []),
  ]);
  keepStop(gate, { told, refusals: 0, left });
  if (orders.length === 0 || control?.mode === 'log') return { verdict: 'pass', hits };
  const ledger = orders.some(({ handOff }) => handOff)
    ? ['`rulehold audit` tells whether the push has been made.']
    : [];
  return {
    verdict: 'pass',
    hits,
    notice: ['Some work exists only on this disk.', ...orders.map(({ fact }) => fact), ...ledger].join('\n'),
  };
}
