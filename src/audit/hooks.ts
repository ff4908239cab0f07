// Which of today's hooks a transcript speaks of.
import path from 'node:path';
import { isGateHook } from '../hosts/hooks/gate-status.ts';
import { scriptsOf } from '../hosts/hooks/scripts.ts';
import type { RecordedHook } from '../hosts/transcript.ts';
import { messageJudge } from '../messages/judge.ts';
import { type Hook, isInForce } from '../model/hook.ts';
import type { Project } from '../stack/project.ts';
import { once } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { excerptOf } from './excerpt.ts';
import { remembering } from './recent.ts';
import type { HookName } from './results.ts';
import type { Site } from './sites.ts';

export interface Speaker {
  name: HookName;
  hook?: Hook;
  /** The settings that name it and the scripts that it runs. */
  files: string[];
}

const SHORTEST_PIECE = 12;
export const GATE = 'rulehold hook';

/** A hook that waits for trust or a review here may have had it in the session, from a flag or on another machine. */
const asApproved = (hook: Hook): Hook =>
  hook.cause === 'untrusted' || hook.cause === 'unreviewed' ? { ...hook, inactive: undefined } : hook;

/** Today's hooks and instruction files, and the judge of what those hooks say. */
export const setupOf = weakMemo((project: Project) => {
  const {
    hosts: [host],
    machine,
  } = project;
  const { hooks: all, permissions } = host.hooks.discover(machine);
  const hooks = all.map(asApproved).filter(isInForce);
  const sources = once(() => host.loader.load(machine).start.sources.filter(({ kind }) => kind !== 'description'));
  return { hooks, sources, judge: messageJudge(project, host, { hooks, permissions }, sources) };
});

/** The stretches of each hook's messages that do not change from one run to the next. */
const piecesOf = weakMemo((project: Project) =>
  setupOf(project)
    .judge.speech()
    .map(({ hook, messages }) => ({
      hook,
      pieces: messages
        .flatMap(({ text }) => text.split(/[\n…]/).map((piece) => piece.trim()))
        .filter((piece) => piece.length >= SHORTEST_PIECE),
    })),
);

/** The hook whose own words make up the most of `text`. */
export function hookSaying(
  project: Project,
  text: string,
  { moment }: RecordedHook,
): { hook: Hook; share: number } | undefined {
  const shares = piecesOf(project)
    .filter(({ hook }) => moment === 'other' || hook.moment === moment)
    .map(({ hook, pieces }) => ({
      hook,
      share: pieces.filter((piece) => text.includes(piece)).join('').length / text.length,
    }));
  return shares.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share)[0];
}

const speakersOf = weakMemo((project: Project) =>
  weakMemo((hook: Hook): Speaker => {
    const { machine, hosts, showPath } = project;
    const { moment, file, line } = hook;
    const scripts = isGateHook(machine, hook)
      ? undefined
      : scriptsOf(hosts[0], machine, hook).map((script) => script.file);
    const name = scripts ? excerptOf(scripts[0] === undefined ? hook.action : showPath(scripts[0])) : GATE;
    return { hook, name: { name, moment, file, line }, files: [file, ...(scripts ?? [])] };
  }),
);

const namesOf = remembering<string>(1000);

/** By its command where the transcript has that, and otherwise by its words. */
export function speakerOf({ project, move }: Site, recorded: RecordedHook, text = ''): Speaker {
  const { moment } = recorded;
  const command = recorded.command === undefined ? undefined : (move?.(recorded.command) ?? recorded.command);
  const candidates = setupOf(project).hooks.filter((hook) => hook.moment === moment);
  const fromGate =
    /\bcontrol [\w-]+ \(|\brulehold\b/.test(text) && candidates.find((hook) => isGateHook(project.machine, hook));
  const byCommand = candidates.find(({ action }) => action === command || action === recorded.command);
  const hook = command === undefined ? fromGate || hookSaying(project, text, recorded)?.hook : byCommand;
  if (hook) return speakersOf(project)(hook);
  const short = command?.replaceAll(project.root + path.sep, '');
  const name = short && namesOf(short, () => (short.includes(GATE) ? GATE : excerptOf(short)));
  return { name: { name, moment }, files: [] };
}
