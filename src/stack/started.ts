import type { Host } from '../hosts/host.ts';
import type { Loaded, Loading } from '../hosts/loader.ts';
import type { Machine } from '../system/machine.ts';
import { once } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import type { Project } from './project.ts';

interface Started {
  loading: Loading;
  /** All that some read could add. */
  beyond: () => Loaded;
}

const startsOn = weakMemo((_: Machine) => new Map<string, Started>());

/** `host` started in `cwd`. A stack and a survey ask for the same start, so it is worked out once. */
export function startedIn(project: Project, host: Host, cwd = project.machine.cwd): Started {
  const starts = startsOn(project.machine);
  const key = `${host.id}\0${cwd}`;
  let started = starts.get(key);
  if (!started) {
    const loading = host.loader.load({ ...project.machine, cwd });
    starts.set(key, (started = { loading, beyond: once(() => loading.beyondStart(project.instructionFiles)) }));
  }
  return started;
}
