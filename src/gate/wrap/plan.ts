import { isGateHook } from '../../hosts/hooks/gate-status.ts';
import type { Host } from '../../hosts/host.ts';
import { hookSpeech } from '../../messages/hook-messages.ts';
import { type Hook, isInForce } from '../../model/hook.ts';
import { type FileEdit, planEdit } from '../../system/edits.ts';
import type { Machine } from '../../system/machine.ts';
import { withTexts } from '../../system/overlay.ts';
import { parseJson } from '../../system/structured.ts';
import { nameFor } from '../content/kept.ts';
import { GUARD, guardFor, unguarded, WRAPPED_MOMENTS, wrapIdOf } from './guard.ts';
import { keeperOf, whyUnfit } from './keepers.ts';

export interface WrapRequest {
  hosts: readonly Host[];
  /** The default is both. */
  level?: 'project' | 'user';
  /** Also the hooks in which no message can be found. */
  all?: boolean;
}

export interface HookChange {
  host: string;
  event: string;
  file: string;
  line: number;
  command: string;
  change: 'wrapped' | 'already-wrapped' | 'unwrapped' | 'left';
  /** Why it was left, or why the gate does not run it yet. A sentence. */
  why?: string;
}

export interface WrapPlan {
  edits: FileEdit[];
  hooks: HookChange[];
}

/** One line's string, in JSON or TOML. */
const STRING = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g;

const isAsked = ({ layer, borrowedFrom }: Hook, { level }: WrapRequest): boolean =>
  borrowedFrom === undefined && (level === undefined || (level === 'user') === (layer === 'user'));

const described = (host: Host, hook: Hook, change: HookChange['change'], why?: string): HookChange => {
  const { event, file, line, action: command } = unguarded(hook);
  return { host: host.id, event, file, line, command, change, why };
};

function editor(machine: Machine) {
  const edits = new Map<string, FileEdit>();
  const editOf = (file: string) => edits.get(file) ?? planEdit(machine.fs, file, (text) => text);
  const withEdits = (more: readonly FileEdit[] = []): Machine => ({
    ...machine,
    fs: withTexts(machine.fs, new Map([...edits.values(), ...more].map(({ file, after = '' }) => [file, after]))),
  });
  return { edits, editOf, withEdits };
}

/** The texts in which one string that spells `command` has `guard` put in at its start. */
function guardedTexts(text: string, command: string, guard: string): string[] {
  return [...text.matchAll(STRING)].flatMap(({ 0: written, index }) => {
    const isEscaped = written.startsWith('"');
    if ((isEscaped ? parseJson(written).value : written.slice(1, -1)) !== command) return [];
    return text.slice(0, index + 1) + (isEscaped ? JSON.stringify(guard).slice(1, -1) : guard) + text.slice(index + 1);
  });
}

/** It only inserts text, so that taking that out again restores every byte. */
export function planWrap(machine: Machine, request: WrapRequest): WrapPlan {
  const { edits, editOf, withEdits } = editor(machine);
  const guard = (host: Host, hook: Hook, position: number): string | undefined => {
    const why = whyUnfit(hook);
    if (why !== undefined) return why;
    if (
      !request.all &&
      hookSpeech(host, machine, [{ ...hook, inactive: undefined }]).every(({ messages }) => messages.length === 0)
    ) {
      return 'No message for the agent was found in it. Pass --all to wrap it anyway.';
    }
    const edit = editOf(hook.file);
    // The same command may stand under several events, so the host's own reading tells which string is this one.
    const right = guardedTexts(
      edit.after ?? '',
      hook.action,
      guardFor(host.id, nameFor(hook.event, hook.action).slice(0, 8)),
    )
      .map((after) => ({ ...edit, after }))
      .find((tried) => wrapIdOf(host.hooks.discover(withEdits([tried])).hooks[position] ?? hook) !== undefined);
    if (right) edits.set(hook.file, right);
    return right ? undefined : 'Its command is not written as a string on one line.';
  };
  const hooks = request.hosts.flatMap((host) => {
    const before = host.hooks.discover(machine).hooks;
    const outcomes = [...before.entries()]
      .filter(
        ([, hook]) => WRAPPED_MOMENTS.includes(hook.moment) && isAsked(hook, request) && !isGateHook(machine, hook),
      )
      .filter(([, hook]) => isInForce(hook) || hook.cause === 'unreviewed' || hook.cause === 'untrusted')
      .map(([position, hook]) => ({ position, hook, why: wrapIdOf(hook) ? undefined : guard(host, hook, position) }));
    const after = host.hooks.discover(withEdits()).hooks;
    return outcomes.map(({ position, hook, why }) => {
      if (why !== undefined) return described(host, hook, 'left', why);
      const keeper = keeperOf(host, machine, after, after[position] ?? hook);
      return described(
        host,
        hook,
        wrapIdOf(hook) ? 'already-wrapped' : 'wrapped',
        keeper.level ? undefined : keeper.why,
      );
    });
  });
  return { edits: [...edits.values()], hooks };
}

export function planUnwrap(machine: Machine, request: WrapRequest): WrapPlan {
  const { edits, editOf, withEdits } = editor(machine);
  const hooks = request.hosts.flatMap((host) => {
    const wrapped = [...host.hooks.discover(machine).hooks.entries()].filter(
      ([, hook]) => wrapIdOf(hook) && isAsked(hook, request),
    );
    for (const [, { file }] of wrapped) {
      const edit = editOf(file);
      edits.set(file, { ...edit, after: edit.after?.replace(new RegExp(GUARD, 'g'), '') });
    }
    const after = host.hooks.discover(withEdits()).hooks;
    return wrapped.map(([position, hook]) => {
      const now = after[position] ?? hook;
      if (wrapIdOf(now))
        return described(host, hook, 'left', 'Its file has been rewritten. Remove all up to "exit 0; " by hand.');
      return described(host, hook, 'unwrapped', now.inactive);
    });
  });
  return { edits: [...edits.values()], hooks };
}
