import type { Hook } from '../../model/hook.ts';
import type { ProcessResult } from '../../system/process.ts';
import { stringAt } from '../../system/values.ts';
import type { HookDialect, HookVerdict } from '../hook-support.ts';
import { failedOpen, printedObject, undecided, verdict } from '../hooks/answers.ts';
import { matchesAll, matchesPattern } from '../hooks/matchers.ts';

function verdictOf(_: Hook, result: ProcessResult): HookVerdict {
  const { status, stdout, stderr } = result;
  if (status === null) return failedOpen(result);
  const output = stdout.trim() || stderr.trim();
  const answer = printedObject(output);
  if (answer?.['decision'] === 'deny' || answer?.['decision'] === 'block') {
    return verdict('deny', 'printed a deny', stringAt(answer, 'reason'));
  }
  if (answer?.['continue'] === false) return verdict('deny', 'ended the session', stringAt(answer, 'stopReason'));
  if (answer?.['decision'] === 'ask') return verdict('ask', 'asked for approval', stringAt(answer, 'reason'));
  if (answer || status === 0) return undecided(result);
  if (status === 1) return failedOpen(result);
  if (output === '') return verdict('none', `exited ${status} without a reason, which Gemini CLI ignores`);
  return verdict('deny', `exited ${status}`, output);
}

export const dialect: HookDialect = {
  events: `BeforeTool AfterTool BeforeAgent AfterAgent SessionStart SessionEnd BeforeModel AfterModel
    BeforeToolSelection PreCompress Notification`.split(/\s+/),
  tools: {
    shell: ['run_shell_command'],
    write: ['write_file', 'replace'],
    other: 'read_file read_many_files list_directory glob grep_search web_fetch google_web_search'.split(' '),
  },
  matches: (matcher, tool) =>
    matcher === undefined || matchesAll(matcher.trim()) || matchesPattern(matcher.trim(), tool),
  verdictOf,
  howToRefuse:
    'To refuse, a BeforeTool hook prints {"decision":"deny","reason":"…"}, or a reason to stderr and exits 2.',
  surroundingsOf: ({ pluginFolder }, { cwd }) => ({
    cwd,
    variables: {
      GEMINI_PROJECT_DIR: cwd,
      CLAUDE_PROJECT_DIR: cwd,
      ...(pluginFolder && { extensionPath: pluginFolder }),
    },
  }),
  shell: 'bash',
  timeoutUnitMs: 1,
  usualTimeoutMs: 60_000,
  // A project's settings count only in their own folder, which is then where its hooks start.
  folderVaries: false,
  projectFolder: '"$GEMINI_PROJECT_DIR"',
};
