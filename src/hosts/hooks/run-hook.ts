import path from 'node:path';
import type { Hook } from '../../model/hook.ts';
import type { Env, Machine } from '../../system/machine.ts';
import { type ProcessResult, runProcess } from '../../system/process.ts';
import { peekText } from '../../system/text.ts';
import { findExecutable } from '../headless/executable.ts';
import type { HookDialect, RehearsalStep } from '../hook-support.ts';
import { verdict } from './answers.ts';

const NOT_STARTED: ProcessResult = { ending: 'not-started', status: null, stdout: '', stderr: '' };

function commandLineOf(machine: Machine, hook: Hook, dialect: HookDialect): string[] {
  const { variables } = dialect.surroundingsOf(hook, machine);
  const filled = (word: string) => word.replace(/\$\{(\w+)\}/g, (whole, name: string) => variables[name] ?? whole);
  if (hook.args) return [hook.action, ...hook.args].map(filled);
  if (hook.shell === 'powershell')
    return [machine.platform === 'win32' ? 'powershell' : 'pwsh', '-NoProfile', '-Command', hook.action];
  const shell = findExecutable(machine, dialect.shell) ?? [`/bin/${dialect.shell}`];
  return [...shell, '-c', hook.action];
}

/** Node would hand such a script to sh. The host fails to start it. */
function lacksShebang({ fs }: Machine, cwd: string, program: string): boolean {
  const text = program.includes('/') ? peekText(fs, path.resolve(cwd, program)) : undefined;
  return text !== undefined && !text.startsWith('#!') && !text.includes('\0');
}

interface HookInput {
  payload: object;
  /** What the host's settings add to the environment. */
  env?: Env;
  /** Where the agent is, if it has left the usual folder. */
  cwd?: string;
}

/** Runs a command hook as its host would. */
export async function startHook(
  machine: Machine,
  hook: Hook,
  dialect: HookDialect,
  input: HookInput,
): Promise<ProcessResult> {
  const { cwd, variables } = dialect.surroundingsOf(hook, machine);
  const [program = '', ...args] = commandLineOf(machine, hook, dialect);
  if (hook.args && lacksShebang(machine, cwd, program)) return NOT_STARTED;
  return runProcess(program, args, {
    cwd: input.cwd ?? cwd,
    env: { ...machine.env, ...input.env, ...variables },
    input: `${JSON.stringify(input.payload)}\n`,
    timeoutMs: hook.timeoutMs ?? dialect.usualTimeoutMs,
  }).catch(() => NOT_STARTED);
}

/** Runs a command hook, and says what the host would make of the answer. */
export async function runHook(
  machine: Machine,
  hook: Hook,
  dialect: HookDialect,
  input: HookInput,
): Promise<RehearsalStep> {
  if (hook.type !== 'command') return { hook, ...verdict('unknown', 'needs a model or a server, and was not run') };
  // Its answer cannot count, so there is no reason to suffer its side effects.
  if (hook.background) return { hook, ...dialect.verdictOf(hook, NOT_STARTED) };
  return { hook, ...dialect.verdictOf(hook, await startHook(machine, hook, dialect, input)) };
}
