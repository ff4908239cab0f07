import type { Host } from '../../hosts/host.ts';
import { HOSTS, hostById } from '../../hosts/registry.ts';
import type { Agent } from '../../model/run.ts';

/** The host whose files and hooks the agent reads. */
export const hostOf = ({ host }: Agent): Host | undefined => (host === undefined ? undefined : hostById(host));

/** The host that rulehold starts itself. A command template has none, even with `--host`. */
export const drivenHostOf = (agent: Agent): Host | undefined =>
  agent.command === undefined ? hostOf(agent) : undefined;

/** The host's name, or the command template. A record may name a host that this rulehold does not know. */
export const agentName = ({ host = '', command }: Agent): string =>
  command ?? HOSTS.find(({ id }) => id === host)?.name ?? host;

/** An agent that rulehold does not know gets the name that most agents read. */
export const instructionFileOf = (host: Host | undefined): string => host?.loader.fileNames[0] ?? 'AGENTS.md';
