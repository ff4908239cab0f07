import { spawnSync } from 'node:child_process';
import { RuleholdError } from '../system/errors.ts';
import { tryGit } from '../system/git.ts';
import type { Machine } from '../system/machine.ts';
import type { Shell } from './context.ts';

export const askerOn =
  ({ env }: Machine, deadline: number): Shell['ask'] =>
  (program, cwd, args) => {
    // A program that hung past the host's timeout would let the call through.
    const timeoutMs = Math.max(1, deadline - Date.now());
    const list = () => {
      const { status, stdout } = spawnSync(program, args, { cwd, env, timeout: timeoutMs, windowsHide: true });
      return status === 0 ? stdout.toString() : undefined;
    };
    const answer = program === 'git' ? tryGit({ cwd, env, timeoutMs }, args) : list();
    if (Date.now() < deadline) return answer;
    throw new RuleholdError(`\`${program}\` did not say in time which files this would change.`);
  };
