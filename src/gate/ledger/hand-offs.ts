import { RuleholdError } from '../../system/errors.ts';
import type { Machine } from '../../system/machine.ts';
import { commonGitFolderOf } from '../../system/repository.ts';
import { maskSecrets } from '../../system/secrets.ts';
import { groupBy } from '../../system/values.ts';
import { type HandOff, type Look, readLedger, recordLook } from './ledger.ts';
import { askRemote } from './remote.ts';

export interface HandOffStatus extends HandOff {
  status: 'done' | 'pending' | 'overdue' | 'cannot-tell';
  /** When rulehold first saw the commit on the remote. The push was at some time before that. */
  seenAt?: string;
  seenOn?: string;
  /** For `cannot-tell`: a sentence. */
  why?: string;
}

export interface HandOffs {
  /** Oldest first. */
  handOffs: HandOffStatus[];
  /** How many lines of the ledger were cut short or damaged. */
  skipped: number;
}

export interface HandOffOptions {
  /** Only those of the repository that this worktree belongs to. The default is all. */
  root?: string;
  /** In milliseconds. */
  now?: number;
}

function statusOf(entry: HandOff, looks: readonly Look[], now: number): HandOffStatus {
  const { id, time, action, owner, dueBy, folder, repository, remote, branch, commit, host, session } = entry;
  const handOff = { id, time, action, owner, dueBy, folder, repository, remote, branch, commit, host, session };
  const seen = looks.find(({ foundOn }) => foundOn !== undefined);
  if (seen) return { ...handOff, status: 'done', seenAt: seen.time, seenOn: seen.foundOn };
  if (now <= Date.parse(dueBy)) return { ...handOff, status: 'pending' };
  if (looks.some((look) => look.time > dueBy)) return { ...handOff, status: 'overdue' };
  return { ...handOff, status: 'cannot-tell', why: 'The remote has not been asked since it fell due.' };
}

/** The ledger as it stands. It contacts no remote and writes nothing. */
export function listHandOffs(machine: Machine, { root, now = Date.now() }: HandOffOptions = {}): HandOffs {
  const { handOffs, looks, skipped } = readLedger(machine);
  const repository = root === undefined ? undefined : commonGitFolderOf(machine.fs, root);
  const looksAt = groupBy(looks, ({ id }) => id);
  return {
    handOffs: handOffs
      .filter((handOff) => repository === undefined || handOff.repository === repository)
      .map((handOff) => statusOf(handOff, looksAt.get(handOff.id) ?? [], now)),
    skipped,
  };
}

function confirmAt(machine: Machine, remote: string, open: readonly HandOffStatus[], now: number): HandOffStatus[] {
  let branches: Map<string, string[]>;
  try {
    branches = askRemote(
      machine,
      remote,
      open.map(({ commit }) => commit),
    );
  } catch (error) {
    if (!(error instanceof RuleholdError)) throw error;
    const cause = /(?:fatal|error): (.*)/.exec(error.message)?.[1] ?? error.message;
    const why = maskSecrets(`The remote did not answer: ${cause.replace(/\.?$/, '.')}`);
    return open.map((handOff) => ({ ...handOff, status: 'cannot-tell', why }));
  }
  return open.map((handOff) => {
    const holders = branches.get(handOff.commit) ?? [];
    const foundOn = holders.find((name) => name === handOff.branch) ?? holders[0];
    const look = { id: handOff.id, time: new Date(now).toISOString(), foundOn };
    const result = statusOf(handOff, [look], now);
    if (result.status !== handOff.status) recordLook(machine, look);
    return result;
  });
}

/** Asks the remotes about each hand-off that is not yet done, and notes in the ledger what it saw. */
export function confirmHandOffs(machine: Machine, { root, now = Date.now() }: HandOffOptions = {}): HandOffs {
  const { handOffs, skipped } = listHandOffs(machine, { root, now });
  const open = groupBy(
    handOffs.filter(({ status }) => status !== 'done'),
    ({ remote }) => remote,
  );
  const asked = [...open].flatMap(([remote, group]) => confirmAt(machine, remote, group, now));
  const byId = new Map(asked.map((handOff) => [handOff.id, handOff]));
  return { handOffs: handOffs.map((handOff) => byId.get(handOff.id) ?? handOff), skipped };
}
