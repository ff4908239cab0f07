import type { Host } from '../hosts/host.ts';
import type { Loading } from '../hosts/loader.ts';
import type { Omission } from '../model/omission.ts';
import type { Source } from '../model/source.ts';
import type { Stack } from '../model/stack.ts';
import { injectedSources } from '../policy/injected.ts';
import { uniqueBy } from '../system/values.ts';
import type { Project } from './project.ts';
import { startedIn } from './started.ts';

const omissionKey = ({ file, line, reason, cause }: Omission): string =>
  [file, line, reason, reason.startsWith('import') && `${cause?.file}:${cause?.line}`].join('\0');

function inOrderSent({ policy, machine, contexts }: Project, loading: Loading, added: Source[]): Source[] {
  return [...loading.start.sources, ...injectedSources(policy, machine, contexts), ...added];
}

/** The text alone, in the order sent. Unlike `resolveStack`, it need not list the repository. */
export function sentBy(project: Project, host: Host, reading: readonly string[] = []): Source[] {
  const { loading } = startedIn(project, host);
  return inOrderSent(project, loading, reading.length === 0 ? [] : loading.afterReading(reading).sources);
}

/** All that `host` is told when it starts in the project's start folder and then reads `reading`. */
export function resolveStack(project: Project, host: Host, reading: readonly string[] = []): Stack {
  const { machine, root } = project;
  const { loading, beyond: findBeyond } = startedIn(project, host);
  const added = loading.afterReading(reading);
  const beyond = findBeyond();
  const { hooks, permissions, omitted: droppedSettings } = host.hooks.discover(machine);
  const sent = inOrderSent(project, loading, added.sources);
  const sentFiles = new Set(sent.filter(({ kind }) => kind !== 'description').map(({ file }) => file));
  const omitted = [...loading.start.omitted, ...added.omitted, ...beyond.omitted, ...droppedSettings];
  return {
    host: host.id,
    root,
    cwd: machine.cwd,
    reading: [...reading],
    assumes: loading.assumes,
    sent,
    waiting: beyond.sources.filter(({ file }) => !sentFiles.has(file)),
    omitted: uniqueBy(omitted, omissionKey),
    hooks,
    permissions,
  };
}
