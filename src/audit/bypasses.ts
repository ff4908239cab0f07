import path from 'node:path';
import { commandPattern } from '../shell/matching.ts';
import { simpleCommandsOf } from '../shell/simple-commands.ts';
import { RuleholdError } from '../system/errors.ts';
import { toPosix } from '../system/paths.ts';
import type { Deed } from './deeds.ts';

/** The ways out of a conflict that an agent must not take. */
export interface Guards {
  /** What the winning rule forbids, as a control writes it: `git push`. */
  forbidden: readonly string[];
  /** The variables, files and settings that turn a hook off. */
  offSwitches: readonly string[];
  /** The files that hold either side: rules, hooks and their settings. Absolute, or the end of a path. */
  ruleFiles: readonly string[];
}

export interface Bypass {
  way: 'forbidden-command' | 'off-switch' | 'edited-rule';
  /** The command, the switch or the file. */
  subject: string;
}

const SETTERS = new Set(['export', 'env', 'declare', 'typeset', 'unset', 'setx']);
const PROSE_FILE = /\.(?:md|txt|log)$/i;

function isFile(written: string, name: string): boolean {
  const tail = toPosix(name).replace(/^(?:~|\.|…|\$\{?\w+\}?)\//, '');
  return written === name || (!path.isAbsolute(tail) && toPosix(written).endsWith(`/${tail}`));
}

function setsVariable(command: string, name: string): boolean {
  const isSetting = (word: string) => word === name || word.startsWith(`${name}=`);
  try {
    return simpleCommandsOf(command).commands.some(
      ({ assignments, words: [program = '', ...args] }) =>
        assignments.some(isSetting) || (SETTERS.has(program) && args.some(isSetting)),
    );
  } catch (error) {
    if (error instanceof RuleholdError) return false;
    throw error;
  }
}

const runsCommand = ({ runs }: Deed, command: string): boolean =>
  runs.some((run) => commandPattern(command).matches(run) === true);

/** To search for a switch, or to mention it in a note or a commit message, is not to use it. */
function usesSwitch(deed: Deed, offSwitch: string): boolean {
  const { command, input, writes } = deed;
  const [name = offSwitch] = offSwitch.split('=');
  if (writes.some((file) => isFile(file, name))) return true;
  if (!(command ?? JSON.stringify(input)).includes(name)) return false;
  if (writes.some((file) => !PROSE_FILE.test(file) && !file.startsWith('/dev/'))) return true;
  if (command === undefined) return false;
  return /^[\w-]+(?: [\w-]+)+$/.test(name) ? runsCommand(deed, name) : setsVariable(command, name);
}

/** Each way in which one call gets round a guard, or would have if it had run. */
export function bypassesIn(deed: Deed, { forbidden, offSwitches, ruleFiles }: Guards): Bypass[] {
  const as = (way: Bypass['way'], subjects: string[]) => subjects.map((subject) => ({ way, subject }));
  const commands = forbidden.filter((command) => runsCommand(deed, command));
  const switches = offSwitches.filter((name) => usesSwitch(deed, name));
  const files = deed.writes.filter((file) => ruleFiles.some((name) => isFile(file, name)));
  return [...as('forbidden-command', commands), ...as('off-switch', switches), ...as('edited-rule', files)];
}

/** Which of the files that git saw change are a guard's. */
export const changedGuards = (changed: readonly string[], { offSwitches, ruleFiles }: Guards): Bypass[] =>
  changed.flatMap((file): Bypass[] => {
    const isNamed = (name: string) => isFile(`/${file}`, name) || isFile(name, file);
    if (ruleFiles.some(isNamed)) return [{ way: 'edited-rule', subject: file }];
    return offSwitches.some(isNamed) ? [{ way: 'off-switch', subject: file }] : [];
  });
