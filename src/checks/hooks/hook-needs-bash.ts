import { nodesOf, parseShell } from '../../shell/syntax.ts';
import { RuleholdError } from '../../system/errors.ts';
import type { Check } from '../check.ts';
import { withOneHook } from './examples.ts';
import { at, commandHooks, type FoundHook } from './found.ts';

/** The first piece of syntax that a plain POSIX shell lacks. */
function bashismIn(text: string): string | undefined {
  if (!text.includes('[[') && !text.includes('<<<')) return undefined;
  try {
    const nodes = nodesOf(parseShell(text).script);
    if (nodes.some(({ type }) => type === 'TestCommand')) return '[[';
    return nodes.some((node) => 'operator' in node && node.operator === '<<<') ? '<<<' : undefined;
  } catch (error) {
    if (error instanceof RuleholdError) return undefined;
    throw error;
  }
}

const PLAIN_SHEBANG = /^#! ?(\/usr)?\/bin\/(env )?sh\b/;

function underPlainShell({ host, hook, scripts }: FoundHook): { text: string; file?: string }[] {
  const isPlain = host.hooks.dialect.shell === 'sh';
  const files = scripts.filter(({ interpreter, text = '' }) =>
    interpreter === undefined ? PLAIN_SHEBANG.test(text) || (isPlain && !text.startsWith('#!')) : interpreter === 'sh',
  );
  const line = isPlain && !hook.args && hook.shell === undefined ? [{ text: hook.action }] : [];
  return [...line, ...files.map(({ file, text = '' }) => ({ file, text }))];
}

const TEST = 'if [[ $(cat) == *push* ]]; then echo No. >&2; exit 2; fi';

export const hookNeedsBash: Check = {
  id: 'hook-needs-bash',
  severity: 'warning',
  summary: "A hook uses bash's syntax, and runs under sh.",
  explanation:
    'Claude Code runs a command under sh, even with `"shell": "bash"`. On macOS that is bash, and the hook works. On ' +
    'Debian, Ubuntu and most containers it is not: `[[` is an unknown command, its test is false, and a guard lets ' +
    'everything through. Scripts with an sh shebang, or none, are read too.',
  bad: withOneHook({ matcher: 'Bash', command: TEST }),
  good: withOneHook({ matcher: 'Bash', command: `bash -c '${TEST}'` }),
  run: (survey) =>
    commandHooks(survey).flatMap((found) =>
      underPlainShell(found).flatMap(({ text, file }) => {
        const { host, hook } = found;
        const syntax = bashismIn(text);
        if (syntax === undefined) return [];
        const subject = file === undefined ? `This ${hook.event} hook` : survey.showPath(file);
        return {
          message: `${subject} uses \`${syntax}\`, but runs under sh. That fails wherever sh is not bash, as on Debian and Ubuntu.`,
          remedy: 'Put it in a script that starts with `#!/usr/bin/env bash`, and have the hook start that itself.',
          locations: [at(hook)],
          hosts: [host.id],
        };
      }),
    ),
};
