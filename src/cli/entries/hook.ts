// The usual path of `hook`. Keep parsers, linters and Node's streams out of it: each costs more than all it does.
import path from 'node:path';
import { USUAL_DEADLINE_SECONDS } from '../../gate/gate.ts';
import { type HookRequest, nearestFolder } from '../../gate/request.ts';
import { effectsOf } from '../../shell/analyse.ts';
import { commandPattern } from '../../shell/matching.ts';
import { RuleholdError } from '../../system/errors.ts';
import { disk } from '../../system/file-system.ts';
import { openMachine } from '../../system/machine.ts';

export { answerFailure, answerQuickly } from '../../gate/quick.ts';

const LEVELS = ['project', 'user', 'managed'] as const;
const OPTIONS = ['-C', '--host', '--policy', '--level', '--deadline'];

const misuse = (message: string) => new RuleholdError(`${message} See \`rulehold hook --help\`.`);

/** Commander would take longer to load than the whole hook takes to run. */
function optionsOf(args: readonly string[]): Map<string, string> {
  const words = args.flatMap((arg) => (/^--\w+=/.test(arg) ? arg.split(/=(.*)/s, 2) : [arg]));
  const options = new Map<string, string>();
  for (let name = words.shift(); name !== undefined; name = words.shift()) {
    if (name === 'hook') continue;
    const value = words.shift();
    if (!OPTIONS.includes(name) || value === undefined) throw misuse(`"${name}" is not an option with its value.`);
    options.set(name, value);
  }
  return options;
}

function currentFolder(): string {
  try {
    return process.cwd();
  } catch {
    return nearestFolder({ fs: disk }, path.resolve('/', process.env['PWD'] ?? '.'));
  }
}

export function requestOf(args: readonly string[], input: Buffer, build: string): HookRequest {
  const options = optionsOf(args);
  const [host, policy] = [options.get('--host'), options.get('--policy')];
  const level = LEVELS.find((one) => one === options.get('--level'));
  const seconds = Number(options.get('--deadline') ?? USUAL_DEADLINE_SECONDS);
  if (host === undefined) throw misuse('--host is missing.');
  if (options.has('--level') && !level) throw misuse('--level is not project, user or managed.');
  if (!(seconds > 0)) throw misuse('--deadline is not a number above 0.');
  const machine = openMachine(path.resolve(currentFolder(), options.get('-C') ?? '.'));
  const pinned = policy === undefined ? undefined : path.resolve(machine.cwd, policy);
  return { host, pinned, level, build, machine, input, deadline: Date.now() + seconds * 1000 };
}

const USUAL_LINE = 'cd . && git status --short 2>&1 | head -5; grep -rn "a b" . || npm test';

/** V8's cache holds only the code that has run. One made after a bare `ls` would leave every later call to compile the rest. */
export function compileUsualPath({ machine }: HookRequest): void {
  effectsOf(USUAL_LINE, machine.cwd, machine).catch(() => undefined);
  commandPattern('git push --force').matches({ program: 'git', args: ['commit', '-m', 'a'], via: [] });
}
