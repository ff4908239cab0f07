import { fdir } from 'fdir';
import { tryGit } from './git.ts';
import type { Machine } from './machine.ts';

// Outside git nothing says what is ignored, and the start folder may be a whole home.
const WALK = { maxDepth: 12, maxFiles: 200_000 };
const NOT_WALKED = new Set(['.git', 'node_modules', '.cache', '.npm', '.venv', 'venv', '__pycache__', 'Library']);

function walk(root: string): string[] {
  return new fdir({ pathSeparator: '/' })
    .withRelativePaths()
    .withMaxDepth(WALK.maxDepth)
    .withMaxFiles(WALK.maxFiles)
    .exclude((name) => NOT_WALKED.has(name))
    .crawl(root)
    .sync();
}

/**
 * The files below `root` that git tracks or does not ignore, sorted, with forward slashes.
 * Ignored Markdown files are listed too, because hosts load them regardless.
 */
export function listFiles({ env }: Machine, root: string): string[] {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--exclude=!*.md', '--deduplicate'];
  const listed = tryGit({ cwd: root, env }, args)?.split('\0').slice(0, -1);
  return (listed ?? walk(root)).sort();
}
