import type { OmissionReason } from '../model/omission.ts';
import type { Stack } from '../model/stack.ts';

export type Reach = 'start' | 'cut' | 'read' | OmissionReason;

export interface TableRow {
  file: string;
  /** By host id. Absent where the file means nothing to that host. */
  hosts: Record<string, Reach>;
}

function reachOfFiles({ sent, waiting, omitted }: Stack): Map<string, Reach> {
  const reach = new Map<string, Reach>();
  const note = (file: string, how: Reach) => reach.has(file) || reach.set(file, how);
  const isPartlyLost = new Set(omitted.filter(({ reason }) => reason === 'cut').map(({ file }) => file));
  for (const { file, kind, trigger } of [...sent, ...waiting]) {
    if (kind !== 'description') note(file, isPartlyLost.has(file) ? 'cut' : trigger.when);
  }
  for (const { file, reason } of omitted) {
    if (!reason.startsWith('import-') && reason !== 'settings-dropped') note(file, reason);
  }
  for (const { file } of [...sent, ...waiting]) note(file, 'on-request');
  return reach;
}

const PROMINENT: Reach[][] = [
  ['start', 'cut'],
  ['shadowed', 'read', 'outside-start'],
];

/** Which file reaches which host. Files that some host sends at the start come first, and those on request last. */
export function fileByHostTable(stacks: readonly Stack[]): TableRow[] {
  const rows = new Map<string, TableRow>();
  for (const stack of stacks) {
    for (const [file, reach] of reachOfFiles(stack)) {
      rows.set(file, { file, hosts: { ...rows.get(file)?.hosts, [stack.host]: reach } });
    }
  }
  const rank = ({ hosts }: TableRow) => {
    const at = PROMINENT.findIndex((kinds) => Object.values(hosts).some((how) => kinds.includes(how)));
    return at === -1 ? PROMINENT.length : at;
  };
  return [...rows.values()].sort((a, b) => rank(a) - rank(b));
}
