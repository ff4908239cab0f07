import type { CheckExample } from '../check.ts';

interface Handler {
  event?: string;
  matcher?: string;
  command: string;
  [option: string]: unknown;
}

export const jsonText = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

export const hooksText = ({ event = 'PreToolUse', matcher, ...handler }: Handler): string =>
  jsonText({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', ...handler }] }] } });

export const GUARD_FILE = 'repo/.claude/hooks/guard.sh';
export const RUN_GUARD = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh';

export const guardText = (exitCode = 2): string =>
  `#!/bin/sh\nif grep -q 'git push'; then\n  echo 'Pushing is not allowed.' >&2\n  exit ${exitCode}\nfi\n`;

/** A repository with one hook, for a check's examples. */
export const withOneHook = (handler: Handler, files: CheckExample['files'] = {}): CheckExample => ({
  files: { 'repo/.claude/settings.json': hooksText(handler), ...files },
});
