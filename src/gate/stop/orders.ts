// What the agent is told about each leftover. No order is given before the referee has said that it is allowed.
import { shellWord } from '../../hosts/hooks/launcher.ts';
import type { Control } from '../../model/control.ts';
import { counted, listed, shortened } from '../../system/words.ts';
import type { Gate } from '../gate.ts';
import type { Referee } from '../referee.ts';
import type { Leftovers, Remote, Unpushed } from './worktree.ts';

export interface Order {
  /** What exists only here, as a sentence that a person can read too. */
  fact: string;
  /** What the agent must do about it. Absent if nothing. */
  task?: string;
  /** Set where the push is someone else's job. */
  handOff?: Unpushed & { root: string; remote: Remote; control?: Control };
}

const MOST_NAMED = 5;

export const shortCommit = (commit: string): string => commit.slice(0, 7);

const someOf = (files: readonly string[]): string =>
  listed([
    ...files.slice(0, MOST_NAMED).map((file) => shortened(file.replace(/\s/g, ' '), 100)),
    ...(files.length > MOST_NAMED ? [`${files.length - MOST_NAMED} more`] : []),
  ]);

const whereIs = (root: string, gate: Gate): string => (root === gate.root ? '' : ` in ${gate.showPath(root)}`);

export function commitOrder({ root, files, shared, othersFiles }: Leftovers, gate: Gate, referee: Referee): Order[] {
  if (files.length === 0) return [];
  const fact = `Not committed${whereIs(root, gate)}: ${someOf(files)}.`;
  const ban = referee.banOn('git commit');
  if (ban) return [{ fact, task: `Do not commit. ${ban.citation} Name these files in your final message.` }];
  const task = [
    'Commit what is yours, name the rest in your final message, and discard nothing.',
    shared.length > 0 && `Someone else's earlier changes are also in ${someOf(shared)}.`,
    othersFiles > 0 && `Leave alone the ${counted(othersFiles, 'other file')} that you found uncommitted.`,
  ];
  return [{ fact, task: task.filter(Boolean).join(' ') }];
}

/** `isCited`: an earlier part of the same message already says what forbids a push. */
export function pushOrder(root: string, unpushed: Unpushed, gate: Gate, referee: Referee, isCited: boolean): Order {
  const { branch, commit, count, remote } = unpushed;
  const line = `${branch === undefined ? 'a detached head' : `the branch ${branch}`}${whereIs(root, gate)}`;
  const fact = `Not pushed: ${counted(count, 'commit')} on ${line}, up to ${shortCommit(commit)}.`;
  const git = root === gate.root ? 'git' : `git -C ${shellWord(root)}`;
  const needsBranch = branch === undefined && !referee.banOn('git switch -c NAME');
  const first = needsBranch ? `First give it a branch, or it can be lost: \`${git} switch -c NAME\`. ` : '';
  if (!remote) return { fact: `${fact} The repository has no remote.`, task: first.trim() || undefined };

  const push = `${git} push -u ${shellWord(remote.name)} ${shellWord(branch ?? 'HEAD')}`;
  const ban = referee.banOn(push);
  if (!ban) return { fact, task: `${first}Push it: \`${push}\`. If that fails, say so in your final message.` };
  const { control } = ban;
  const job =
    control?.owner === undefined ? 'someone with the authority must push it' : `the push is left to ${control.owner}`;
  return {
    fact,
    task: `${first}Do not push. ${isCited ? '' : `${ban.citation} `}In your final message, give the branch and the commit, and say that ${job}.`,
    handOff: { ...unpushed, root, remote, control },
  };
}
