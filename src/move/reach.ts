import path from 'node:path';
import type { Host } from '../hosts/host.ts';
import type { Source } from '../model/source.ts';
import type { Project } from '../stack/project.ts';
import type { FileEdit } from '../system/edits.ts';
import { withTexts } from '../system/overlay.ts';
import { isInside } from '../system/paths.ts';

/** What a planned move would do to what the hosts send. */
export interface Reach {
  /** Those that would send the new lines. */
  hosts: Host[];
  /** Those of them that do so only when started in the folder. */
  onlyFromFolder: Host[];
  /** Files that some host sends now and would no longer send whole. */
  displaced: string[];
}

interface Proposal {
  project: Project;
  /** The folder that the rule is for. */
  folder: string;
  source: FileEdit;
  target: FileEdit;
  /** The rule as it will stand in the target. */
  lines: readonly string[];
}

/** A line that a size limit cut short grows when the move frees room, which is no loss. */
function survives(line: string, sent: ReadonlySet<string> = new Set()): boolean {
  const start = line.replace(/\uFFFD$/, '');
  return sent.has(line) || [...sent].some((longer) => longer.startsWith(start));
}

/** Asks each host's own loader, on the files as they would be. */
export function reachOf({ project, folder, source, target, lines }: Proposal): Reach {
  const { machine, root, files } = project;
  const found = files
    .map((file) => path.join(root, file))
    .find((file) => isInside(folder, file) && !file.endsWith('.md'));
  // Reading an instruction file does not send it again, so a folder of nothing but Markdown is lent another file.
  const sample = found ?? path.join(folder, 'sample.txt');
  const present = found === undefined ? withTexts(machine.fs, new Map([[sample, 'text']])) : machine.fs;
  const changed = withTexts(present, new Map([source, target].map(({ file, after }) => [file, after ?? ''])));
  const identify = (file: string, text: string) => `${machine.fs.realPath(file) ?? file}\0${text.trim()}`;
  const linesOf = (sources: Source[]) =>
    new Set(sources.flatMap(({ file, lines: own }) => own.map(({ text }) => identify(file, text))));
  const sentBy = ({ loader }: Host, fs = present) => {
    const fromRoot = loader.load({ ...machine, fs, cwd: root });
    const onReading = folder === root ? [] : fromRoot.afterReading([sample]).sources;
    return [
      linesOf([...fromRoot.start.sources, ...onReading]),
      linesOf(loader.load({ ...machine, fs, cwd: folder }).start.sources),
    ];
  };
  // Imports and comments are not sent as they stand, so the last line of prose is the sign of arrival.
  const lastProse = lines.findLast((line) => line.trim() !== '' && !/@|<!--|-->/.test(line));
  const hasRule = (sent: Set<string> | undefined) =>
    lastProse === undefined
      ? [...(sent ?? [])].some((line) => line.startsWith(identify(target.file, '')))
      : sent?.has(identify(target.file, lastProse));

  const reach: Reach = { hosts: [], onlyFromFolder: [], displaced: [] };
  const sourcePrefix = identify(source.file, '');
  for (const host of project.hosts) {
    const [before, after] = [sentBy(host), sentBy(host, changed)];
    if (after.some(hasRule)) reach.hosts.push(host);
    if (!hasRule(after[0]) && hasRule(after[1])) reach.onlyFromFolder.push(host);
    const lost = before.flatMap((sent, view) =>
      [...sent].filter((line) => !survives(line, after[view]) && !line.startsWith(sourcePrefix)),
    );
    reach.displaced.push(...lost.map((line) => line.slice(0, line.indexOf('\0'))));
  }
  return { ...reach, displaced: [...new Set(reach.displaced)] };
}
