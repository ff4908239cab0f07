import path from 'node:path';
import { answerHook } from '../gate/answer.ts';
import { USUAL_DEADLINE_SECONDS } from '../gate/gate.ts';
import type { PolicyLevel } from '../model/control.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Session } from './session.ts';

export interface HookOptions {
  host: string;
  policy?: string;
  level?: PolicyLevel;
  deadline?: number;
}

/** Gives the exit code that the host's protocol asks for. */
export async function hook({ machine, streams }: Session, options: HookOptions): Promise<number> {
  if (streams.ask) {
    throw new RuleholdError('An agent runs this command, with a JSON payload on standard input.', {
      remedy: 'To set that up, run `rulehold install`. To try one call, use `rulehold drill`.',
    });
  }
  const { host, policy, level, deadline = USUAL_DEADLINE_SECONDS } = options;
  const { exitCode, stdout, stderr } = await answerHook({
    host,
    level,
    machine,
    pinned: policy === undefined ? undefined : path.resolve(machine.cwd, policy),
    deadline: Date.now() + deadline * 1000,
    input: await streams.readInput(),
  });
  streams.out(stdout);
  streams.err(stderr);
  return exitCode;
}
