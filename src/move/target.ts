import path from 'node:path';
import type { Host } from '../hosts/host.ts';
import type { Project } from '../stack/project.ts';
import { folderGovernedBy } from '../stack/views.ts';
import { type FileEdit, planEdit } from '../system/edits.ts';
import { RuleholdError } from '../system/errors.ts';
import { isInside } from '../system/paths.ts';
import { listed } from '../system/words.ts';
import type { Cut } from './cut.ts';
import { withRule } from './insert.ts';
import { type Reach, reachOf } from './reach.ts';
import { rebase } from './rebase.ts';

/** `folder` is absolute, or from the repository's root. */
export type Destination = 'project' | 'user' | { folder: string };

function folderFor({ root, machine }: Project, to: Destination): string {
  if (typeof to === 'string') return root;
  const written = path.resolve(root, to.folder);
  const folder = machine.fs.realPath(written);
  if (folder !== undefined && machine.fs.stat(folder)?.kind === 'folder' && isInside(root, folder)) return folder;
  throw new RuleholdError('It is not a folder of this repository.', {
    file: written,
    remedy: 'Move to project, user, or a folder that exists.',
  });
}

/** Files that exist come first: a new one is likelier to switch another off. */
function candidateFiles(project: Project, folder: string, senders: readonly Host[]): string[] {
  const { machine, root, instructionFiles } = project;
  const hosts = [...senders, ...project.hosts];
  if (folder === 'user') return hosts.flatMap(({ loader }) => loader.userFile(machine) ?? []);
  const names = hosts.flatMap(({ loader }) => loader.fileNames);
  const existing = instructionFiles.filter(
    (file) => names.includes(path.basename(file)) && folderGovernedBy(root, file) === folder,
  );
  const inFolder = names.map((name) => path.join(folder, name));
  // A link can lead out of the repository, to a file that the person does not mean to change.
  return [...inFolder.filter((file) => existing.includes(file)), ...existing, ...inFolder].filter((file) =>
    isInside(root, machine.fs.realPath(file) ?? file),
  );
}

export interface Option extends Reach {
  target: FileEdit;
  referenced: string[];
}

function tryFile(project: Project, { excerpt, source }: Cut, folder: string, file: string): Option[] {
  const { lines, targets } = rebase(project, excerpt.lines, source.file, file);
  const target = planEdit(project.machine.fs, file, (text) => withRule(text ?? '', { ...excerpt, lines }));
  if (target.after === undefined) return [];
  const reach = reachOf({ project, folder, source, target, lines });
  // What the rule itself imports goes with it.
  return [
    { ...reach, displaced: reach.displaced.filter((lost) => !targets.includes(lost)), target, referenced: targets },
  ];
}

/** Of the files that a host loads there, the one that keeps the most hosts and costs no other text its place. */
export function chooseTarget(project: Project, piece: Cut, to: Destination): Option {
  const { machine, showPath } = project;
  const { source, senders } = piece;
  const folder = folderFor(project, to);
  const files = [...new Set(candidateFiles(project, to === 'user' ? to : folder, senders))];
  const isSource = (file: string) => machine.fs.realPath(file) === machine.fs.realPath(source.file);
  if (senders.length > 0 && files.some(isSource))
    throw new RuleholdError('The rule is already there.', { file: source.file });

  const options = files.filter((file) => !isSource(file)).flatMap((file) => tryFile(project, piece, folder, file));
  const reached = options.filter(({ hosts }) => hosts.length > 0);
  const kept = ({ hosts }: Option) => senders.filter((host) => hosts.includes(host)).length;
  const [best] = reached
    .filter(({ displaced }) => displaced.length === 0)
    .sort((a, b) => kept(b) - kept(a) || b.hosts.length - a.hosts.length);
  if (best) return best;
  const [harmful] = reached;
  const why = harmful
    ? `Writing it to ${showPath(harmful.target.file)} would keep text of ${listed(harmful.displaced.map(showPath))} from loading.`
    : 'No file there would carry it to an agent with its meaning kept.';
  throw new RuleholdError(why, { remedy: 'See what loads there with `rulehold show`, or move it by hand.' });
}
