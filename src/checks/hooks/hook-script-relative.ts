import type { Check } from '../check.ts';
import { GUARD_FILE, guardText, RUN_GUARD, withOneHook } from './examples.ts';
import { at, commandHooks } from './found.ts';

export const hookScriptRelative: Check = {
  id: 'hook-script-relative',
  severity: 'warning',
  summary: 'A hook names its script by a relative path, on a host that runs hooks wherever the session is.',
  explanation:
    'The hook works until the agent changes folder or someone starts in a subfolder. From then on the script is not ' +
    'found, and the host goes on without it. Hosts that always start hooks in one folder are left alone, and so are ' +
    'hooks that run when the session starts.',
  bad: withOneHook({ matcher: 'Bash', command: '.claude/hooks/guard.sh' }, { [GUARD_FILE]: guardText() }),
  good: withOneHook({ matcher: 'Bash', command: RUN_GUARD }, { [GUARD_FILE]: guardText() }),
  run: (survey) =>
    commandHooks(survey).flatMap(({ host, hook, scripts }) => {
      const { folderVaries, projectFolder } = host.hooks.dialect;
      const script = scripts.find(({ relative, text }) => relative && text !== undefined);
      if (!folderVaries || !script || hook.moment === 'session-start') return [];
      return {
        message: `This ${hook.event} hook finds ${script.written} only while ${host.name} is in this folder. From a subfolder the script does not run.`,
        remedy: `Write ${projectFolder}/${script.written.replace(/^\.\//, '')}.`,
        locations: [at(hook)],
        hosts: [host.id],
      };
    }),
};
