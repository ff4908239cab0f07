import fs from 'node:fs';
import path from 'node:path';
import { applyPlan } from '../../gate/install/apply.ts';
import { planInstall } from '../../gate/install/plan.ts';
import { setTrust } from '../../gate/trust.ts';
import { withEmptyHome } from '../../hosts/headless/run.ts';
import type { Host } from '../../hosts/host.ts';
import type { Policy } from '../../model/policy.ts';
import { userPolicyPath } from '../../policy/files.ts';
import { isFailure } from '../../system/file-system.ts';
import { tryGit } from '../../system/git.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside } from '../../system/paths.ts';
import { projectRootOf } from '../../system/repository.ts';
import { makeCheckout } from '../../workspace/checkout.ts';
import { withoutVariables } from '../../workspace/home.ts';
import { isScratch, writeFiles } from '../../workspace/scratch.ts';

const MOST_UNCOMMITTED = 2000;

function copyInto(machine: Machine, from: string, to: string): void {
  const bytes = machine.fs.read(from);
  // A committed link could lead the copy back to the user's own files.
  if (!isFailure(bytes) && isScratch(machine, to)) writeFiles(path.dirname(to), { [to]: bytes });
}

/** The repository as it is on disk, with no remote. Its installed packages are linked, for the linters. */
function copyRepository(real: Machine, root: string, copy: string): void {
  const place = { cwd: root, env: real.env };
  const id = tryGit(place, ['rev-parse', '--verify', '--quiet', 'HEAD'])?.trim();
  makeCheckout(copy, real.env, id ? { commit: { repository: root, id } } : {});
  const listed = (...args: string[]) =>
    tryGit(place, [...args, '-z'])
      ?.split('\0')
      .filter(Boolean) ?? [];
  const changed = id ? listed('diff', '--name-only', '--no-ext-diff', 'HEAD') : listed('ls-files');
  for (const name of [...changed, ...listed('ls-files', '--others', '--exclude-standard')].slice(0, MOST_UNCOMMITTED)) {
    copyInto(real, path.join(root, name), path.join(copy, name));
  }
  const [packages, link] = [path.join(root, 'node_modules'), path.join(copy, 'node_modules')];
  if (real.fs.stat(packages) && !real.fs.stat(link) && !real.fs.linkTarget(link))
    fs.symlinkSync(packages, link, 'junction');
}

/** A machine under `scratch` with a copy of the repository, the same policies, and the gate installed and approved. */
export async function copyForDrill(
  host: Host,
  real: Machine,
  policy: Policy,
  scratch: string,
  trusted: boolean,
): Promise<Machine> {
  const [root, copy] = [projectRootOf(real), path.join(scratch, 'repo')];
  const moved = (file: string) => path.join(copy, path.relative(root, file));
  copyRepository(real, root, copy);
  const apart = withEmptyHome(host, real, path.join(scratch, 'home'));
  const env = withoutVariables(apart.env, /^([A-Z]+_PROJECT_DIR|RULEHOLD_CONTEXT|(LOCAL)?APPDATA)$/);
  const machine = { ...apart, env, cwd: moved(real.cwd) };
  fs.mkdirSync(machine.cwd, { recursive: true });
  for (const { file, level } of policy.files) {
    const target = level === 'user' ? userPolicyPath(machine) : isInside(root, file) && moved(file);
    if (target) copyInto(real, file, target);
  }
  applyPlan(machine, await planInstall(machine, { hosts: [host], level: 'user' }), false);
  if (trusted) setTrust(machine, copy, true);
  writeFiles(scratch, host.hooks.approval?.(machine) ?? {});
  return machine;
}
