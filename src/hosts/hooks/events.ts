import type { Moment } from '../../model/hook.ts';
import type { Events } from './payload.ts';

/** Claude Code's names, which Codex and Copilot take too. */
export const COMMON_EVENTS: Events = {
  SessionStart: 'session-start',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before-tool',
  PostToolUse: 'after-tool',
  Stop: 'stop',
};

export const eventAt = (events: Events, moment: Moment): string | undefined =>
  Object.keys(events).find((name) => events[name] === moment);
