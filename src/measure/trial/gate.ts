import fs from 'node:fs';
import path from 'node:path';
import { lintTexts } from '../../gate/content/lint.ts';
import { decide } from '../../gate/decide.ts';
import { applyPlan } from '../../gate/install/apply.ts';
import { planInstall } from '../../gate/install/plan.ts';
import { readDecisions } from '../../gate/log.ts';
import { setTrust } from '../../gate/trust.ts';
import { launcherPath, launcherScript } from '../../hosts/hooks/launcher.ts';
import type { Host } from '../../hosts/host.ts';
import type { Decision, HookEvent } from '../../model/call.ts';
import { userPolicyPath } from '../../policy/files.ts';
import { loadPolicy } from '../../policy/load.ts';
import { RuleholdError } from '../../system/errors.ts';
import { installedPath } from '../../system/installation.ts';
import type { Machine } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { isScratch, writeFiles } from '../../workspace/scratch.ts';
import type { Overlay, Trial, TrialArm } from './definition.ts';
import type { Score } from './records.ts';

export const LINT_CONTROL = 'no-new-findings';

/** For a linter, a compiler or a test. It only catches a hang. */
export const PATIENCE_MS = 600_000;

type When = NonNullable<TrialArm['gate']>;

function writeInHome(machine: Machine, file: string | undefined, text: string): string {
  if (file === undefined || !isScratch(machine, file)) throw new Error(`This is no scratch home: ${file}`);
  writeFiles(path.dirname(file), { [file]: text });
  return file;
}

/** The policy is personal, so that the checkout is the same with and without the gate. Only `when` differs between arms. */
export function givePolicy(machine: Machine, { lint, settings }: Trial, when: When): void {
  const controls = [
    { id: LINT_CONTROL, lint: { ...lint, when } },
    { id: 'lint-settings', deny: { write: settings }, message: 'Leave the settings as they are, and mend the code.' },
  ];
  writeInHome(machine, userPolicyPath(machine), JSON.stringify({ version: 1, controls }));
  setTrust(machine, machine.cwd, true);
}

export async function installGate(machine: Machine, host: Host, trial: Trial, when: When): Promise<void> {
  givePolicy(machine, trial, when);
  applyPlan(machine, await planInstall(machine, { hosts: [host], level: 'user' }), false);
}

/** A repository's own hooks start rulehold through this file, which a scratch home lacks. */
export function giveLauncher(machine: Machine): void {
  const script = launcherScript(process.execPath, installedPath('dist', 'rulehold.cjs'));
  fs.chmodSync(writeInHome(machine, launcherPath(machine), script), 0o755);
}

/** A cold ESLint can outlast the hook's deadline, and the refusal would then be counted as the gate's doing. */
export async function warmUpGate(machine: Machine, { lint }: Trial, name: string): Promise<void> {
  if (lint.command !== undefined) return;
  const file = path.join(machine.cwd, name);
  const texts = new Map([[file, peekText(machine.fs, file)]]);
  await lintTexts({ machine, root: machine.cwd, deadline: Date.now() + PATIENCE_MS, files: [file], texts });
}

/** What the gate would answer to one call that writes `overlay`. */
export function askGate(machine: Machine, overlay: Overlay): Promise<Decision> {
  const { cwd } = machine;
  const changes = Object.entries(overlay).map(([name, text]) => ({ file: path.join(cwd, name), proposed: () => text }));
  const call = { tool: 'write', input: {}, action: { kind: 'change', changes } } as const;
  const event: HookEvent = { host: '', session: 'trial', cwd, payload: {}, moment: 'before-tool', call };
  return decide(event, loadPolicy(machine), machine, { deadline: Date.now() + PATIENCE_MS });
}

/** What the gate did in a run, by its own log. A gate that the host never called must not pass for one that held. */
export function gateCounts(machine: Machine, changedSomething: boolean): NonNullable<Score['gate']> {
  const { decisions } = readDecisions(machine);
  if (changedSomething && decisions.length === 0)
    throw new RuleholdError('Files changed, and the gate was never called.');
  const objections = decisions.filter(({ verdict, failure }) => verdict !== 'pass' && failure === undefined);
  const refusals = objections.filter(({ moment }) => moment === 'before-tool').length;
  const failures = decisions.filter(({ failure }) => failure !== undefined).length;
  return { refusals, feedback: objections.length - refusals, failures };
}
