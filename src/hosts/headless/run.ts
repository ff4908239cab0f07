import path from 'node:path';
import { RuleholdError } from '../../system/errors.ts';
import type { Env, Machine } from '../../system/machine.ts';
import { type ProcessResult, runProcess } from '../../system/process.ts';
import { shortened } from '../../system/words.ts';
import { withHome, withoutVariables } from '../../workspace/home.ts';
import { withScratch } from '../../workspace/scratch.ts';
import type { Driver, HostOutput, HostRequest } from '../driver.ts';
import type { Host } from '../host.ts';
import { type CommandLine, findExecutable } from './executable.ts';

export interface HostRun extends HostOutput {
  ending: 'finished' | 'failed' | 'rate-limited' | 'timed-out' | 'aborted';
  /** The host's own stream of events. */
  stdout: string;
  stderr: string;
}

const USUAL_TIMEOUT_MS = 300_000;
const RATE_LIMIT =
  /\b(429|529)\b|rate.?limit|usage limit|hit your limit|too many requests|overloaded|quota|RESOURCE_EXHAUSTED/i;

export function driverOf({ driver, name }: Host): Driver {
  if (driver) return driver;
  throw new RuleholdError(`rulehold cannot run ${name}: it knows that host from its documentation only.`, {
    remedy: 'Name another with --host.',
  });
}

export const isInstalled = ({ driver }: Host, machine: Machine): boolean =>
  driver !== undefined && findExecutable(machine, driver.executable) !== undefined;

function commandOf(host: Host, machine: Machine): CommandLine {
  const { executable, npmPackage } = driverOf(host);
  const command = findExecutable(machine, executable);
  if (command) return command;
  throw new RuleholdError(`${host.name} is not installed: there is no \`${executable}\` on the PATH.`, {
    remedy: `Install it (npm install -g ${npmPackage}), or name another with --host.`,
  });
}

/** The machine as the host would find it with nothing in its home: no settings, hooks, instructions or login. */
export function withEmptyHome(host: Host, machine: Machine, home: string): Machine & { home: string } {
  const moved = withHome(machine, home);
  return { ...moved, env: withoutVariables(moved.env, driverOf(host).homeVariables) };
}

/** Where no hook runs, nothing needs the network: the stand-in is named as the proxy, and passes nothing on. */
function offline(driver: Driver, env: Env, { standInUrl, inert }: HostRequest): Env {
  if (standInUrl === undefined) return env;
  const proxy = inert ? standInUrl : undefined;
  const proxies = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY'].flatMap((name) => [
    [name, proxy],
    [name.toLowerCase(), proxy],
  ]);
  const loopback = { NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };
  return { ...withoutVariables(env, driver.accountVariables), ...Object.fromEntries(proxies), ...loopback };
}

/** Joins how a process ended with what it printed. */
export function runOf({ ending, status, stdout, stderr }: ProcessResult, output: HostOutput): HostRun {
  const run = { ...output, stdout, stderr };
  // Some hosts retry a limited request for as long as they are let.
  if (ending === 'timed-out' && RATE_LIMIT.test(stderr.slice(-5000))) return { ...run, ending: 'rate-limited' };
  if (ending === 'timed-out' || ending === 'aborted') return { ...run, ending };
  if (status === 0 && output.error === undefined) return { ...run, ending: 'finished' };
  const lastWords = stderr.split('\n').filter((line) => line.trim() !== '' && !/^\s+at /.test(line));
  const silent = status === null ? 'It was killed.' : `It ended with exit code ${status}.`;
  const error = shortened(output.error ?? (lastWords.slice(-3).join(' ') || silent), 500);
  return { ...run, error, ending: RATE_LIMIT.test(error) ? 'rate-limited' : 'failed' };
}

/** Runs the installed host once, headless, in `machine.cwd`. Without `standInUrl`, this spends the user's tokens. */
export function runHost(host: Host, machine: Machine, request: HostRequest): Promise<HostRun> {
  const driver = driverOf(host);
  const [program, ...leading] = commandOf(host, machine);
  const { timeoutMs = USUAL_TIMEOUT_MS, signal, onStart } = request;
  return withScratch(machine, async (scratch) => {
    const { args, env: own, input } = driver.launch(request, machine, scratch);
    const env = { ...offline(driver, machine.env, request), PWD: machine.cwd, ...own };
    const options = { cwd: machine.cwd, env, input, timeoutMs, signal, onStart };
    const result = await runProcess(program, [...leading, ...args], options);
    return runOf(result, driver.parse(result.stdout));
  });
}

/** The installed host's version, such as `2.1.358`. Even this writes into a home, so it gets a scratch one. */
export function hostVersion(host: Host, machine: Machine): Promise<string> {
  const [program, ...leading] = commandOf(host, machine);
  return withScratch(machine, async (cwd) => {
    const { env } = withEmptyHome(host, machine, path.join(cwd, 'home'));
    const result = await runProcess(program, [...leading, '--version'], { cwd, env, timeoutMs: USUAL_TIMEOUT_MS });
    const version = result.stdout.slice(0, 1000).match(/\d+\.\d+\.\d+(?:-[\w.]*\w)?/)?.[0];
    if (version !== undefined) return version;
    throw new RuleholdError(
      `\`${driverOf(host).executable} --version\` gave no version. ${result.stderr.trim()}`.trim(),
      {
        remedy: `Check that ${host.name} starts.`,
      },
    );
  });
}
