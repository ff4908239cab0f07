import type { Call, HookEvent } from '../../model/call.ts';
import type { Moment } from '../../model/hook.ts';
import { RuleholdError } from '../../system/errors.ts';
import { isRecord, stringAt } from '../../system/values.ts';
import type { Payload } from '../protocol.ts';

/** A host's event names, with the moment that each stands for. */
export type Events = Readonly<Record<string, Moment>>;

export const momentIn = (events: Events, name: string): Moment =>
  (Object.hasOwn(events, name) ? events[name] : undefined) ?? 'other';

export function momentNamedIn(events: Events, payload: Payload): Moment | undefined {
  const name = stringAt(payload, 'hook_event_name');
  return name === undefined ? undefined : momentIn(events, name);
}

export function requiredText(fields: Payload, key: string): string {
  const value = stringAt(fields, key);
  if (value === undefined) throw new RuleholdError(`The hook's payload has no text in "${key}".`);
  return value;
}

export function requiredRecord(fields: Payload, key: string): Payload {
  const value = fields[key];
  if (!isRecord(value)) throw new RuleholdError(`The hook's payload has no object in "${key}".`);
  return value;
}

interface Sender {
  host: string;
  moment: Moment | undefined;
  session: string | undefined;
  /** Asked only at a tool's moments. */
  callIn: (cwd: string) => Call;
  repeated?: boolean;
}

export function eventOf(payload: Payload, fallbackCwd: string, sender: Sender): HookEvent {
  const { host, moment, session = '', callIn, repeated = payload['stop_hook_active'] === true } = sender;
  if (moment === undefined) throw new RuleholdError("The hook's payload names no event.");
  const cwd = stringAt(payload, 'cwd') || fallbackCwd;
  // Not spread, which is slow enough to show when `audit` replays a million calls.
  if (moment === 'before-tool' || moment === 'after-tool')
    return { host, session, cwd, payload, moment, call: callIn(cwd) };
  const base = { host, session, cwd, payload };
  if (moment === 'prompt') return { ...base, moment, prompt: stringAt(payload, 'prompt') ?? '' };
  return moment === 'stop' ? { ...base, moment, repeated } : { ...base, moment };
}

/** The event of a payload in the shape that most hosts share: `hook_event_name`, `tool_name` and `tool_input`. */
export function namedEventOf(
  payload: Payload,
  cwd: string,
  host: string,
  events: Events,
  actionOf: ActionOf,
): HookEvent {
  return eventOf(payload, cwd, {
    host,
    moment: momentNamedIn(events, payload),
    session: stringAt(payload, 'session_id'),
    callIn: (folder) =>
      callOf(requiredText(payload, 'tool_name'), requiredRecord(payload, 'tool_input'), folder, actionOf),
  });
}

export type ActionOf = (tool: string, input: Payload, cwd: string) => Call['action'];

export const callOf = (tool: string, input: Payload, cwd: string, actionOf: ActionOf): Call => ({
  tool,
  input,
  action: actionOf(tool, input, cwd),
});
