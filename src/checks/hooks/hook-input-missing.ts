import type { Check } from '../check.ts';
import { withOneHook } from './examples.ts';
import { at, commandHooks, textOfHook } from './found.ts';

const READS_STDIN = /stdin|\$\(cat\)|\bcat -(\s|\))|\bread -r|(^|[;&(]) ?jq |readFileSync\(0/im;

/** A variable, named for the host or for no one, that the hook expects to hold the call. */
function imaginedVariable(text: string, hostId: string): string | undefined {
  const ofHost = `${hostId.toUpperCase()}_(?:TOOL_\\w+|FILE_PATHS?|BASH_COMMAND|EVENT\\b)`;
  const uses = text.matchAll(
    new RegExp(`(?:\\$\\{?|env\\.|(?:environ\\[|environ\\.get\\(|getenv\\()["'])(${ofHost}|TOOL_INPUT\\w*)`, 'g'),
  );
  return Array.from(uses, ([, name = '']) => name).find((name) => !text.includes(`${name}=`));
}

export const hookInputMissing: Check = {
  id: 'hook-input-missing',
  severity: 'error',
  summary: 'A hook looks for the tool call in a variable that its host does not set.',
  explanation:
    'The call arrives as JSON on standard input, and nowhere else. A variable such as `$CLAUDE_TOOL_INPUT` is always ' +
    'empty, so the hook finds nothing to act on and succeeds. A hook that also reads standard input is left alone.',
  bad: withOneHook({ matcher: 'Bash', command: 'case "$CLAUDE_TOOL_INPUT" in *push*) echo No. >&2; exit 2;; esac' }),
  good: withOneHook({ matcher: 'Bash', command: 'case "$(cat)" in *push*) echo No. >&2; exit 2;; esac' }),
  run: (survey) =>
    commandHooks(survey).flatMap((found) => {
      const { host, hook } = found;
      const text = textOfHook(found).replace(/^[ \t]*#.*/gm, '');
      const name = imaginedVariable(text, host.id);
      if (name === undefined || READS_STDIN.test(text)) return [];
      return {
        message: `This ${hook.event} hook reads $${name}, which ${host.name} never sets, so it never sees the call.`,
        remedy: 'Read the JSON on standard input instead, for example with jq.',
        locations: [at(hook)],
        hosts: [host.id],
      };
    }),
};
