import path from 'node:path';
import type { InstallPart } from '../../hosts/hook-support.ts';
import { type GateCall, sourceIn } from '../../hosts/hooks/gate-command.ts';
import { inHome, wholeFilePart } from '../../hosts/hooks/install-parts.ts';
import { launcherPath, launcherScript, launcherTarget } from '../../hosts/hooks/launcher.ts';
import type { Host } from '../../hosts/host.ts';
import type { PolicyLevel } from '../../model/control.ts';
import { type FileEdit, planEdit } from '../../system/edits.ts';
import { RuleholdError } from '../../system/errors.ts';
import { installedPath } from '../../system/installation.ts';
import type { Machine } from '../../system/machine.ts';
import { projectRootOf } from '../../system/repository.ts';
import { peekText } from '../../system/text.ts';
import { type InstallRecord, planRecord, readRecord } from './record.ts';

export interface InstallRequest {
  hosts: readonly Host[];
  level: PolicyLevel;
  /** The policy that a managed hook pins. */
  policy?: string;
  /** Where a teammate can clone rulehold from. Without it, what the hooks already say is kept. */
  source?: string;
}

export interface InstallPlan {
  /** In the order to write them: what a hook needs comes before the hook. */
  edits: (FileEdit & { reason?: string })[];
  /** rulehold's own note of them. */
  record: FileEdit | undefined;
}

interface Claim {
  part: InstallPart;
  /** Names the install that needs the part. */
  holder: string;
}

function launcherPart(machine: Machine): InstallPart {
  const script = launcherScript(process.execPath, installedPath('dist', 'rulehold.cjs'));
  const part = wholeFilePart(inHome(launcherPath(machine)), script, (text) => launcherTarget(text) !== undefined);
  return { ...part, shared: true, reason: 'The hooks start this copy of rulehold through it, so they hold no path.' };
}

async function claimsOf(machine: Machine, host: Host, { level, policy, source }: InstallRequest): Promise<Claim[]> {
  const installer = await host.hooks.installer();
  const pinned =
    policy === undefined ? undefined : { node: process.execPath, entry: installedPath('dist', 'rulehold.cjs'), policy };
  const partsWith = (more: Pick<GateCall, 'source'>) =>
    installer(machine, level, { host: host.id, pinned, inProject: level === 'project', ...more });
  const [known] = partsWith({}).flatMap(({ file }) => sourceIn(peekText(machine.fs, file) ?? '') ?? []);
  const parts = [...(level === 'managed' ? [] : [launcherPart(machine)]), ...partsWith({ source: source ?? known })];
  const holder = [host.id, level, ...(level === 'project' ? [machine.cwd] : [])].join(' ');
  return parts.map((part) => ({ part, holder }));
}

type Change = (claim: Claim, text: string | undefined, record: InstallRecord) => string | undefined;

const adding: Change = ({ part, holder }, text, record) => {
  const after = part.add(text);
  const known = record.get(part.file);
  const wasThere = text !== undefined && part.remove(text) !== text;
  // A shared part that no install of ours accounts for was put there by the person, and stays.
  const others = known?.neededBy ?? (wasThere && part.shared ? ['unknown'] : []);
  const bare = part.remove(after);
  const fresh = text === undefined || bare === text ? undefined : { text, bare };
  record.set(part.file, { neededBy: [...new Set([...others, holder])], original: wasThere ? known?.original : fresh });
  return after;
};

const removing: Change = ({ part, holder }, text, record) => {
  const { neededBy = [], original } = record.get(part.file) ?? {};
  const others = neededBy.filter((other) => other !== holder);
  if (part.shared && (others.length > 0 || !neededBy.includes(holder))) {
    if (others.length > 0) record.set(part.file, { neededBy: others, original });
    return text;
  }
  record.delete(part.file);
  const bare = text === undefined ? undefined : part.remove(text);
  return original && bare !== text && bare === original.bare ? original.text : bare;
};

function inFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof RuleholdError) || error.file !== undefined) throw error;
    throw new RuleholdError(error.message, { file, line: error.line, remedy: error.remedy });
  }
}

async function plan(machine: Machine, request: InstallRequest, change: Change): Promise<InstallPlan> {
  const atRoot = { ...machine, cwd: projectRootOf(machine) };
  const claims = await Promise.all(request.hosts.map((host) => claimsOf(atRoot, host, request)));
  const record = readRecord(machine);
  const edits = new Map<string, InstallPlan['edits'][number]>();
  for (const claim of claims.flat()) {
    const { file, reason } = claim.part;
    const earlier = edits.get(file) ?? planEdit(machine.fs, file, (text) => text);
    edits.set(file, { ...earlier, reason, after: inFile(file, () => change(claim, earlier.after, record)) });
  }
  return { edits: [...edits.values()], record: planRecord(machine, record) };
}

/** A gate in a file that the host drops would be green and enforce nothing. */
function requireAccepted(machine: Machine, host: Host, edits: readonly FileEdit[]): void {
  const { omitted } = host.hooks.discover({ ...machine, cwd: projectRootOf(machine) });
  const dropped = omitted.find(
    ({ file, reason }) => reason === 'settings-dropped' && edits.some((edit) => edit.file === file),
  );
  if (!dropped) return;
  const { file, line, why, remedy = 'Mend it.' } = dropped;
  throw new RuleholdError(why, { file, line, remedy: `${remedy} Then install again.` });
}

export async function planInstall(machine: Machine, request: InstallRequest): Promise<InstallPlan> {
  const planned = await plan(machine, request, adding);
  for (const host of request.hosts) requireAccepted(machine, host, planned.edits);
  return planned;
}

export async function planUninstall(machine: Machine, request: InstallRequest): Promise<InstallPlan> {
  const { edits, record } = await plan(machine, request, removing);
  // A file that is only a link's target is emptied, since deleting would remove the link and leave the hook in it.
  const kept = edits.map((edit) =>
    edit.after === undefined && path.extname(edit.file) === '.json' && machine.fs.linkTarget(edit.file) && edit.before
      ? { ...edit, after: '{}\n' }
      : edit,
  );
  return { edits: kept.toReversed(), record };
}
