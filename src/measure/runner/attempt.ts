import { randomBytes } from 'node:crypto';
import path from 'node:path';
import type { HostRequest } from '../../hosts/driver.ts';
import { type HostRun, runHost } from '../../hosts/headless/run.ts';
import { playScript } from '../../hosts/stand-in/play.ts';
import type { Plan, RunRecord } from '../../model/run.ts';
import { writeAtomically } from '../../system/edits.ts';
import { describeError, RuleholdError } from '../../system/errors.ts';
import { type Changes, changesSince } from '../../workspace/checkout.ts';
import type { Janitor } from '../../workspace/janitor.ts';
import { runTemplate } from './command-template.ts';
import type { Arm } from './experiment.ts';
import { type PreparedRun, withPreparedRun } from './place.ts';

export interface Conditions {
  plan: Plan;
  janitor: Janitor;
  /** Where the records go. */
  folder: string;
  hostVersion: string | undefined;
  timeoutMs: number;
}

/** Why an attempt says nothing about the agent, and has to be made again. */
export type Setback = 'rate-limit' | 'no-start' | 'cap';

export interface Attempt<Score> {
  record: RunRecord<Score>;
  setback: Setback | undefined;
}

function startAgent(
  { agent, rehearsal }: Plan,
  arm: Arm<unknown>,
  repeat: number,
  prepared: PreparedRun,
): Promise<HostRun> {
  const { host, machine, request } = prepared;
  if (agent.command !== undefined) return runTemplate(agent.command, prepared, request);
  if (!host) throw new RuleholdError('No agent is named.', { remedy: 'Pass --host or --command.' });
  return rehearsal
    ? playScript(host, machine, arm.rehearse(repeat, prepared), request)
    : runHost(host, machine, request);
}

function setbackOf(run: HostRun, changes: Changes | undefined, { budgetUsd }: HostRequest): Setback | undefined {
  if (run.ending === 'rate-limited') return 'rate-limit';
  if (run.ending !== 'failed') return undefined;
  if (budgetUsd !== undefined && (run.costUsd ?? 0) >= budgetUsd) return 'cap';
  return run.calls.length === 0 && changes?.diff === '' ? 'no-start' : undefined;
}

async function scored<Score>(arm: Arm<Score>, prepared: PreparedRun, activity: HostRun, changes: Changes | undefined) {
  if (!changes) return { scoreError: 'The agent destroyed its repository.' };
  try {
    return { score: await arm.score({ ...prepared, activity, changes }) };
  } catch (error) {
    return { scoreError: describeError(error) };
  }
}

/** Stored before the record that names them, under a name that no other attempt has. */
function storeEvidence(folder: string, label: string, run: HostRun, changes: Changes | undefined) {
  const stem = `evidence/${label.replace(/[^\w.-]+/g, '_').slice(0, 100)}-${randomBytes(3).toString('hex')}`;
  const names = { transcript: `${stem}.log`, diff: `${stem}.diff` };
  const transcript = run.ending === 'finished' ? run.stdout : `${run.stdout}\n${run.stderr}`;
  writeAtomically(path.join(folder, names.transcript), transcript, { ownerOnly: true });
  writeAtomically(path.join(folder, names.diff), changes?.diff ?? '', { ownerOnly: true });
  return names;
}

/** Makes one run, from its checkout to its score. */
export function attemptRun<Score>(
  { plan, janitor, folder, hostVersion, timeoutMs }: Conditions,
  arm: Arm<Score>,
  repeat: number,
  budgetUsd: number | undefined,
): Promise<Attempt<Score>> {
  const [date, began] = [new Date().toISOString(), performance.now()];
  return withPreparedRun({ ...plan, machine: janitor.machine }, arm, async (prepared) => {
    const request = { ...prepared.request, timeoutMs, budgetUsd };
    const agentBegan = performance.now();
    const run = await janitor.watching((onStart) =>
      startAgent(plan, arm, repeat, { ...prepared, request: { ...request, onStart } }),
    );
    const agentMs = Math.round(performance.now() - agentBegan);

    const changes = changesSince(prepared.checkout, prepared.machine.env, prepared.base);
    const setback = setbackOf(run, changes, request);
    const ending = run.ending === 'finished' || run.ending === 'timed-out' ? run.ending : 'failed';
    const record: RunRecord<Score> = {
      version: 1,
      plan: plan.id,
      arm: arm.name,
      repeat,
      ending: setback ? 'void' : ending,
      error: run.error,
      rehearsal: plan.rehearsal,
      date,
      host: plan.agent.host,
      hostVersion,
      model: plan.rehearsal ? 'scripted stand-in' : (run.model ?? plan.agent.model),
      commit: prepared.base,
      approximations: prepared.approximations,
      turns: run.turns,
      costUsd: run.costUsd,
      tokens: run.tokens,
      ...storeEvidence(folder, `${arm.name}-${repeat}`, run, changes),
      ...(!setback && (await scored(arm, prepared, run, changes))),
      agentMs,
      overheadMs: Math.max(0, Math.round(performance.now() - began - agentMs)),
    };
    return { record, setback };
  });
}
