import path from 'node:path';
import type { HookProtocol, HookReply, Payload } from '../hosts/protocol.ts';
import { protocolFor } from '../hosts/protocols.ts';
import type { Decision, HookEvent } from '../model/call.ts';
import type { PolicyLevel } from '../model/control.ts';
import { type PolicyText, readPolicyTexts } from '../policy/files.ts';
import { RuleholdError } from '../system/errors.ts';
import type { Machine } from '../system/machine.ts';
import { foldersUpFrom } from '../system/paths.ts';
import { gitRootOf } from '../system/repository.ts';
import { decodeText } from '../system/text.ts';
import { isRecord, stringAt, uniqueBy } from '../system/values.ts';
import { logDecision, type Occasion } from './log.ts';

/** One run of `rulehold hook`. Plain data, since it crosses from one bundle to another. */
export interface HookRequest {
  host: string;
  /** A managed policy that must exist. */
  pinned?: string;
  level?: PolicyLevel;
  /** In milliseconds, as `Date.now()` counts. */
  deadline: number;
  /** Names the installed code. Without it, nothing is cached. */
  build?: string;
  machine: Machine;
  input: Buffer;
}

export interface Opened extends Occasion {
  protocol: HookProtocol;
  /** Its `cwd` is where the host was started. */
  machine: Machine;
  /** Why there is no `event`. */
  fault?: unknown;
  /** Throws a RuleholdError if a policy cannot be read. */
  readTexts: () => PolicyText[];
}

function payloadOf(input: Buffer): Payload | undefined {
  try {
    const payload: unknown = JSON.parse(decodeText(input));
    return isRecord(payload) ? payload : undefined;
  } catch {
    return undefined;
  }
}

/** The agent may have removed the folder that it is in. */
export const nearestFolder = ({ fs }: Pick<Machine, 'fs'>, folder: string): string =>
  fs.realPath(foldersUpFrom(folder).find((one) => fs.stat(one)?.kind === 'folder') ?? folder) ?? folder;

/**
 * The folders whose policies count, the project's first. A host that lets the agent move about also moves its hooks,
 * and names the folder that it was started in by a variable.
 */
function foldersOf(machine: Machine, payload: Payload | undefined): string[] {
  const started = Object.keys(machine.env).flatMap(
    (name) => (/^[A-Z]+_PROJECT_DIR$/.test(name) && machine.env[name]) || [],
  );
  const now = path.resolve(machine.cwd, stringAt(payload, 'cwd') ?? '.');
  const own = now === machine.cwd || gitRootOf(machine.fs, machine.cwd) ? [machine.cwd, now] : [now, machine.cwd];
  const folders = new Set([...started.filter((folder) => path.isAbsolute(folder)), ...own]);
  return [...new Set([...folders].map((folder) => (folder === machine.cwd ? folder : nearestFolder(machine, folder))))];
}

/** Throws only for a host that rulehold does not know. */
export function openRequest({ host, pinned, machine: own, input }: HookRequest): Opened {
  const payload = payloadOf(input);
  const protocol = protocolFor(host, payload);
  const folders = foldersOf(own, payload);
  const machine = { ...own, cwd: folders[0] ?? own.cwd };
  const readTexts = () =>
    uniqueBy(
      folders.flatMap((cwd) => readPolicyTexts({ ...own, cwd }, { pinned })),
      ({ file }) => file,
    );
  // What cannot be told from a tool call is taken for one.
  const moment = (payload && protocol.momentOf(payload)) ?? 'before-tool';
  const opened = { host, protocol, machine, moment, readTexts };
  try {
    if (!payload) throw new RuleholdError("The host's payload is not a JSON object.");
    const event: HookEvent = protocol.parse(payload, own.cwd);
    return { ...opened, moment: event.moment, event };
  } catch (fault) {
    return { ...opened, fault };
  }
}

export function conclude(opened: Opened, decision: Decision): HookReply {
  logDecision(opened.machine, opened, decision);
  return opened.protocol.reply(opened.moment, decision);
}
