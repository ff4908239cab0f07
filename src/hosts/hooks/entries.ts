import type { Hook, InactiveCause, Standing } from '../../model/hook.ts';
import type { Omission } from '../../model/omission.ts';
import { nearestName } from '../../system/suggest.ts';
import { isRecord, stringAt } from '../../system/values.ts';
import type { HookDialect } from '../hook-support.ts';
import { listAt, numberAt, recordAt } from '../json-values.ts';
import type { SettingsFile } from '../loading/settings-file.ts';
import { matcherFault } from './matchers.ts';
import { type Events, momentIn } from './payload.ts';

export type HookFile = Pick<SettingsFile, 'file' | 'layer' | 'value' | 'lineOf'>;

/** One handler as a settings file holds it. */
export interface Entry {
  from: HookFile;
  event: string;
  matcher: string | undefined;
  handler: Record<string, unknown>;
  /** The way to the handler in the file. */
  keys: (string | number)[];
  /** False for a handler that stands directly in the event's list. */
  grouped: boolean;
  /** False if the event holds it without a list. */
  isListed: boolean;
}

function entriesUnder(from: HookFile, event: string, items: unknown): Entry[] {
  const keys = ['hooks', event];
  if (!Array.isArray(items)) {
    // A command or a handler where a list belongs. No host runs it, but its author meant a hook.
    const handler = typeof items === 'string' ? { command: items } : items;
    const isMeant = isRecord(handler) && ('command' in handler || 'hooks' in handler);
    return isMeant ? [{ from, event, matcher: undefined, handler, keys, grouped: false, isListed: false }] : [];
  }
  return listAt(items).flatMap((item, index): Entry[] => {
    if (!isRecord(item)) return [];
    const common = { from, event, matcher: stringAt(item, 'matcher'), isListed: true };
    if (!('hooks' in item)) return [{ ...common, handler: item, keys: [...keys, index], grouped: false }];
    return listAt(item, 'hooks').flatMap((handler, inner) =>
      isRecord(handler) ? [{ ...common, handler, keys: [...keys, index, 'hooks', inner], grouped: true }] : [],
    );
  });
}

/** The handlers under a file's `hooks` key, whether or not they stand in groups. */
export const entriesOf = (from: HookFile): Entry[] =>
  Object.entries(recordAt(from.value, 'hooks')).flatMap(([event, items]) => entriesUnder(from, event, items));

const ACTION_KEYS = ['bash', 'command', 'powershell', 'url', 'prompt', 'tool'];

function typeOf(handler: Entry['handler']): Hook['type'] {
  const type = handler['type'];
  if (type === 'prompt' || type === 'agent') return 'prompt';
  if (type === 'mcp_tool') return 'plugin';
  return type === 'http' ? 'http' : 'command';
}

/** What all hosts' handlers have in common. */
export function hookOf({ from, event, matcher, handler, keys }: Entry, events: Events, dialect: HookDialect): Hook {
  const key = ACTION_KEYS.find((name) => typeof handler[name] === 'string') ?? 'command';
  const timeout = numberAt(handler, 'timeoutSec') ?? numberAt(handler, 'timeout');
  return {
    file: from.file,
    line: from.lineOf(...keys, key),
    layer: from.layer,
    event,
    moment: momentIn(events, event),
    ...(matcher && { matcher }),
    type: typeOf(handler),
    action: stringAt(handler, key) ?? '',
    ...(timeout !== undefined && { timeoutMs: timeout * dialect.timeoutUnitMs }),
  };
}

export const off = (cause: InactiveCause, inactive: string): Standing => ({ inactive, cause });

export const ignoredWith = ({ why }: Pick<Omission, 'why'>): Standing => off('file-ignored', why);

/** Why a hook can never fire, whatever file it stands in. */
export function flawOf(hook: Hook, hostName: string, dialect: HookDialect): Standing | undefined {
  if (!dialect.events.includes(hook.event)) {
    const meant = nearestName(hook.event, dialect.events);
    return off('unknown-event', `${hostName} has no event "${hook.event}"${meant ? `; it has "${meant}"` : ''}.`);
  }
  if (hook.action.trim() === '') return off('malformed', 'It names nothing to run.');
  const fault = hook.moment.endsWith('-tool') ? matcherFault(hook.matcher, hostName, dialect) : undefined;
  return fault === undefined ? undefined : off('no-match', fault);
}

export const UNLISTED = off('malformed', "An event's value must be a list.");

export const UNGROUPED = off('malformed', 'A handler must stand in the "hooks" list of a group.');

/** For a hooks file that the host skips because of its `fault`. */
export function droppedFile(hostName: string, { file, layer, fault }: SettingsFile): Omission[] {
  if (!fault) return [];
  const why = `${hostName} drops the whole file, with its hooks: it ${fault.what}.`;
  return [{ file, line: fault.line, layer, reason: 'settings-dropped', why, remedy: fault.remedy }];
}
