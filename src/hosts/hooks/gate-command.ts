import type { Moment } from '../../model/hook.ts';
import { LAUNCHER_FOLDER, shellWord } from './launcher.ts';

/** How a hook starts the gate. */
export interface GateCall {
  host: string;
  /** Set for a hook in the repository's own settings, which the host's trust covers, linters included. */
  inProject?: boolean;
  /** For a managed hook, which must depend on no variable: Node, rulehold's entry and the policy, all absolute. */
  pinned?: { node: string; entry: string; policy: string };
  /** Where a teammate can clone rulehold from. */
  source?: string;
}

/** Longer than the gate's own deadline: most hosts run the call when a hook times out. */
export const GATE_TIMEOUT_S = 120;

/** It stands between single quotes and inside JSON, so it holds no quote of either kind. */
export function missingMessage({ pinned, source }: GateCall): string {
  const start = 'rulehold could not be run, so this hook refuses changes.';
  if (pinned) return `${start} Ask whoever manages this machine to restore it.`;
  const from = source === undefined ? '(ask whoever added this hook where from)' : `from ${source}`;
  return `${start} It is on no registry. A person can clone it ${from} and run there: npm start, then node dist/rulehold.cjs install -C PROJECT`;
}

/** The `source` that `missingMessage` put in a settings file. */
export const sourceIn = (text: string): string | undefined =>
  /A person can clone it from (\S+) and run/.exec(text)?.[1];

/** The bare call. Any shell takes it, if rulehold is on the PATH or `quote` suits that shell. */
export function plainCommand({ host, pinned, inProject }: GateCall, quote = shellWord): string {
  if (!pinned) return `rulehold hook --host ${host}${inProject ? ' --level project' : ''}`;
  return `${quote(pinned.node)} ${quote(pinned.entry)} hook --host ${host} --policy ${quote(pinned.policy)}`;
}

export const powerShellCommand = (gate: GateCall): string =>
  `${gate.pinned ? '& ' : ''}${plainCommand(gate, (word) => `'${word.replaceAll("'", "''")}'`)}`;

/** What a hook does in the host's own terms when the gate does not start, or crashes. */
export interface Fallback {
  /** An extended regular expression that finds a harmless call in the payload. */
  harmless: string;
  /** Shell text that refuses the call. */
  refuse?: (message: string) => string;
  /** Shell text that lets it go on. */
  pass?: string;
  /** Whether the host shows a `systemMessage` to the person. */
  tellsPerson?: boolean;
}

export const toolsNamed = (field: string, names: string): string => `"${field}": ?"(${names})"`;

/**
 * A POSIX command line for one moment. Nothing after `||` runs while the gate answers. If it never started, the payload
 * is still unread, so that reading can go on; if it crashed after reading, nothing is found and the call is refused.
 */
export function gateCommand(gate: GateCall, moment: Moment, fallback: Fallback): string {
  const { harmless, pass, tellsPerson, refuse = (text) => `echo '${text}' >&2; exit 2` } = fallback;
  const call = `${gate.pinned ? '' : `PATH="$HOME/${LAUNCHER_FOLDER}:$PATH" `}${plainCommand(gate)}`;
  const message = missingMessage(gate);
  if (moment === 'before-tool') {
    const letThrough = `grep -qE '${harmless}' && ${pass === undefined ? '' : `${pass} && `}exit 0`;
    return `${call} || { [ $? = 2 ] && exit 2; ${letThrough}; ${refuse(message)}; }`;
  }
  if (moment === 'session-start' && tellsPerson) return `${call} || echo '{"systemMessage":"${message}"}'`;
  return `${call} || ${pass ?? 'true'}`;
}
