import fs from 'node:fs';
import type { Env, Machine } from '../system/machine.ts';

// Each of these would lead a program back to the user's own folders or repository.
const LEADS_HOME =
  /^(XDG_(CONFIG|DATA|STATE|CACHE)_HOME|ZDOTDIR|BASH_ENV|OLDPWD|GIT_(DIR|WORK_TREE|INDEX_FILE|CONFIG_GLOBAL))$/;

export const withoutVariables = (env: Env, names: RegExp): Env =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !names.test(name)));

/** The same machine for a user whose home is `home`, which is created. */
export function withHome(machine: Machine, home: string): Machine & { home: string } {
  fs.mkdirSync(home, { recursive: true });
  return { ...machine, home, env: { ...withoutVariables(machine.env, LEADS_HOME), HOME: home, USERPROFILE: home } };
}
