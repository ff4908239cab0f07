import path from 'node:path';
import type { HookScript } from '../../hosts/hooks/scripts.ts';
import type { Survey } from '../../stack/survey.ts';
import { tryGit } from '../../system/git.ts';
import { isInside } from '../../system/paths.ts';
import { groupBy } from '../../system/values.ts';
import type { Check } from '../check.ts';
import { GUARD_FILE, guardText, RUN_GUARD, withOneHook } from './examples.ts';
import { commandHooks, firstPlaces, type FoundHook } from './found.ts';

const GENERATED = /[\\/](node_modules|dist|build|target|\.?venv|vendor)[\\/]/;
const TESTS_FIRST = /(\[|\btest) (! )?-[efxrs] |command -v|\bwhich /;
const SHELL = /^(\.|source|(ba|z|da)?sh)$/;

/** Whether a script's absence here says little: it is built, personal, or optional. */
function mayBeAbsent(
  { root, machine, repoOnly }: Survey,
  { hook }: FoundHook,
  { file, relative }: HookScript,
): boolean {
  if (TESTS_FIRST.test(hook.action) || (relative && (hook.layer === 'user' || hook.layer === 'managed'))) return true;
  if (!isInside(root, file)) return repoOnly;
  const name = path.relative(root, file);
  return (
    GENERATED.test(`/${name}`) || tryGit({ cwd: root, env: machine.env }, ['check-ignore', '--', name]) !== undefined
  );
}

/** Completes "It …", with the remedy. */
function faultOf(survey: Survey, found: FoundHook, script: HookScript): [string, string] | undefined {
  const { fs, platform } = survey.machine;
  const { file, text, interpreter, written } = script;
  const info = fs.stat(file);
  if (!info)
    return mayBeAbsent(survey, found, script) ? undefined : ['does not exist', 'Correct the path, or remove the hook.'];
  const isUnquoted = written.startsWith('$') && found.hook.action.split(/[\s;&|]+/).includes(written);
  if (isUnquoted && file.includes(' ') && !found.hook.args) {
    return [
      'has a space in its path, where the shell splits the unquoted variable',
      'Put the variable in double quotes.',
    ];
  }
  if (!text || platform === 'win32') return undefined;
  if (interpreter === undefined && !info.executable)
    return ['is not executable', 'Run `chmod +x` on it, and commit that.'];
  const needsLf = interpreter === undefined ? text.startsWith('#!') : SHELL.test(interpreter);
  if (!needsLf || !/^[^\n]*\r\n/.test(text)) return undefined;
  return [
    'has CRLF line ends, which the system cannot run',
    'Save it with LF, and set `eol=lf` for it in .gitattributes.',
  ];
}

export const hookScriptBroken: Check = {
  id: 'hook-script-broken',
  severity: 'error',
  summary: 'A hook names a script that is missing, not executable, or saved with CRLF.',
  explanation:
    'The hook then fails on every call. Most hosts take that as a harmless error and go on, so a guard refuses ' +
    'nothing; where the failure happens to exit 2, it refuses everything. A script that is built or ignored by git, ' +
    'or that the command tests for first, may be absent.',
  bad: withOneHook({ matcher: 'Bash', command: RUN_GUARD }),
  good: withOneHook({ matcher: 'Bash', command: RUN_GUARD }, { [GUARD_FILE]: guardText() }),
  run(survey) {
    const faults = commandHooks(survey).flatMap((found) =>
      found.scripts.flatMap((script) => {
        const fault = faultOf(survey, found, script);
        return fault ? [{ ...found.hook, host: found.host.id, script: script.file, fault }] : [];
      }),
    );
    return Array.from(groupBy(faults, ({ script, fault }) => `${script}\0${fault[0]}`).values(), (group) => {
      const [{ script, event, fault }] = group;
      const subject = group.length === 1 ? `This ${event} hook fails` : `${group.length} hooks fail`;
      const hosts = [...new Set(group.map(({ host }) => host))];
      return {
        message: `${subject}: ${survey.showPath(script)} ${fault[0]}.`,
        remedy: fault[1],
        locations: firstPlaces(group),
        hosts,
      };
    });
  },
};
