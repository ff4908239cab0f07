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

export interface Following {
  /** What is at hand, without waiting. At first that is a draft. */
  latest: () => Revision;
  /** The whole repository as it is now. A new snapshot is taken only if something has changed. */
  current: () => Revision;
}

export function follow(machine: Machine, options: SnapshotOptions): Following {
  const revise = (snapshot: Snapshot, earlier?: Revision): Revision => {
    const json = pageJson(snapshot.data);
    return { ...snapshot, json, number: (earlier?.number ?? 0) + Number(json !== earlier?.json) };
  };
  let latest = revise(takeSnapshot(machine, { ...options, isDraft: true }));
  let isStale = () => true;
  const current = () => {
    if (!isStale()) return latest;
    const { machine: watched, hasChanged } = watch(machine);
    latest = revise(takeSnapshot(watched, options), latest);
    const { root, files } = latest.survey;
    isStale = () => hasChanged() || listFiles(machine, root).join('\0') !== files.join('\0');
    return latest;
  };
  return { latest: () => latest, current };
}
