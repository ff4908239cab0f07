import path from 'node:path';
import type { Files } from './files.ts';
import { ANY, isOpen } from './unknown.ts';
import { hasWildcard, unescapeWildcards, wildcard } from './wildcard.ts';

export interface Listed {
  /** From the folder that was listed, with forward slashes. Empty for that folder itself. */
  relative: string;
  kind: 'file' | 'folder' | 'link';
  depth: number;
}

const MAX_LISTED = 3000;
const BULKY = new Set(['.git', 'node_modules', '.venv', 'target', 'vendor']);

/**
 * `root` and what is under it. Past a limit, one placeholder stands for all in a folder, and the bulky folders go
 * last so that they are the ones to be summed up. `visit` returns false to leave a folder out.
 */
export function visitTree(files: Files, root: string, visit: (entry: Listed) => boolean): void {
  const kind = isOpen(root) ? 'folder' : files.kind(root);
  if (!kind || !visit({ relative: '', kind, depth: 0 }) || kind !== 'folder') return;
  const usual = [{ prefix: '', depth: 1 }];
  const bulky: typeof usual = [];
  let count = 0;
  for (let next = usual.shift(); next; next = usual.shift() ?? bulky.shift()) {
    const { prefix, depth } = next;
    if (count > MAX_LISTED || isOpen(root)) {
      visit({ relative: prefix + ANY, kind: 'file', depth });
      continue;
    }
    for (const name of files.list(path.resolve(root, prefix))) {
      count++;
      const entry = { relative: prefix + name, kind: files.kind(path.join(root, prefix, name)) ?? 'file', depth };
      if (!visit(entry) || entry.kind !== 'folder') continue;
      (BULKY.has(name) ? bulky : usual).push({ prefix: `${entry.relative}/`, depth: depth + 1 });
    }
  }
}

/** The files under a folder, relative to it; for a file, one empty name. */
export function filesUnder(files: Files, root: string): string[] {
  const found: string[] = [];
  visitTree(files, root, ({ relative, kind }) => {
    if (kind !== 'folder') found.push(relative);
    return true;
  });
  return found;
}

export const joined = (folder: string, relative: string): string =>
  relative === '' || folder === '' || folder.endsWith('/') ? folder + relative : `${folder}/${relative}`;

function matchesOfStep(files: Files, folder: string, step: string): string[] {
  if (step === '**') {
    // As under zsh or `globstar`, which finds all that plain bash would.
    const found: string[] = [];
    visitTree(files, folder, ({ relative }) => !/(?:^|\/)\./.test(relative) && found.push(relative) > 0);
    return found;
  }
  const matches = wildcard(step);
  return files.list(folder).filter((name) => (step.startsWith('.') || !name.startsWith('.')) && matches(name));
}

/** The paths that a glob finds, spelt as the shell would spell them. */
export function expandGlob(files: Files, cwd: string, pattern: string): string[] {
  const vague = [unescapeWildcards(pattern.replace(/(?<!\\)(?:\*+|\?|\[[^\]/]{1,64}\])/g, ANY))];
  if (isOpen(pattern) || (isOpen(cwd) && !pattern.startsWith('/'))) return vague;
  let found = [pattern.startsWith('/') ? '/' : ''];
  for (const step of pattern.split('/').filter((text) => text !== '')) {
    found = found.flatMap((folder) => {
      const names = hasWildcard(step)
        ? matchesOfStep(files, files.locate(cwd, folder), step)
        : [unescapeWildcards(step)];
      return names.map((name) => joined(folder, name));
    });
    if (found.length > 4 * MAX_LISTED) return vague;
  }
  const existing = found.filter((file) => isOpen(file) || files.kind(files.locate(cwd, file, { followLast: false })));
  if (!pattern.endsWith('/')) return existing.filter((file) => file !== '');
  return existing.filter((file) => file && files.kind(files.locate(cwd, file)) === 'folder').map((file) => `${file}/`);
}
