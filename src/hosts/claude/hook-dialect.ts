import type { HookDialect } from '../hook-support.ts';
import { matchesNamesOrPattern } from '../hooks/matchers.ts';
import { verdictOf } from './hook-answers.ts';

const EVENTS = `PreToolUse PostToolUse PostToolUseFailure PostToolBatch Notification UserPromptSubmit
  UserPromptExpansion SessionStart SessionEnd Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact
  PostCompact PreModelSwitch PostModelSwitch PermissionRequest PermissionDenied Setup TeammateIdle TaskCreated
  TaskCompleted Elicitation ElicitationResult ConfigChange WorktreeCreate WorktreeRemove InstructionsLoaded CwdChanged
  FileChanged DirectoryAdded MessageDisplay PreSkillShellCommand`.split(/\s+/);

/** A matcher for the second name also gets calls of the first. */
const ALSO_KNOWN_AS = new Map([
  ['Agent', 'Task'],
  ['Monitor', 'Bash'],
]);

export const matchesName = (matcher: string | undefined, tool: string): boolean =>
  matchesNamesOrPattern(matcher ?? '', tool, /^[\w |,-]+$/);

export const dialect: HookDialect = {
  events: EVENTS,
  tools: {
    shell: ['Bash'],
    write: ['Write', 'Edit'],
    other: 'Read NotebookEdit Glob Grep Agent Monitor PowerShell WebFetch WebSearch Skill TodoWrite'.split(' '),
  },
  matches: (matcher, tool) => matchesName(matcher, tool) || matchesName(matcher, ALSO_KNOWN_AS.get(tool) ?? tool),
  verdictOf,
  howToRefuse: 'To refuse, a PreToolUse hook that is not async prints its reason to stderr and exits 2.',
  surroundingsOf: ({ pluginFolder }, { cwd }) => ({
    cwd,
    variables: { CLAUDE_PROJECT_DIR: cwd, CLAUDECODE: '1', ...(pluginFolder && { CLAUDE_PLUGIN_ROOT: pluginFolder }) },
  }),
  shell: 'sh',
  takesPlainContext: true,
  timeoutUnitMs: 1000,
  usualTimeoutMs: 600_000,
  stopLimit: 8,
  folderVaries: true,
  projectFolder: '"$CLAUDE_PROJECT_DIR"',
};
