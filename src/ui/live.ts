import { listFiles } from '../system/list-files.ts';
import type { Machine } from '../system/machine.ts';
import { pageJson } from './html.ts';
import { type Snapshot, type SnapshotOptions, takeSnapshot } from './snapshot.ts';
import { watch } from './watch.ts';

export interface Revision extends Snapshot {
  /** Goes up whenever `json` changes. */
  number: number;
  json: string;
}

/** Returns a function that gives the repository as it is now. It takes a new snapshot only if something has changed. */
export function follow(machine: Machine, options: SnapshotOptions): () => Revision {
  const take = (earlier?: Revision) => {
    const { machine: watched, hasChanged } = watch(machine);
    const snapshot = takeSnapshot(watched, options);
    const json = pageJson(snapshot.data);
    const number = (earlier?.number ?? 0) + Number(json !== earlier?.json);
    const { root, files } = snapshot.survey;
    const isStale = () => hasChanged() || listFiles(machine, root).join('\0') !== files.join('\0');
    return { revision: { ...snapshot, number, json }, isStale };
  };
  let latest = take();
  return () => {
    if (latest.isStale()) latest = take(latest.revision);
    return latest.revision;
  };
}
