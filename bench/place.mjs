// Scratch repositories for the benchmark, each with a home and an /etc of its own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT = fileURLToPath(new URL('..', import.meta.url));
export const BIN = path.join(PROJECT, 'dist/rulehold.cjs');

/** Writes `files` (paths start with `repo/` or `home/`), commits the repository, and lends the place to `work`. */
export async function withPlace(files, work) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rulehold-bench-')));
  const cwd = path.join(root, 'repo');
  // The environment is bare on purpose: NODE_EXTRA_CA_CERTS alone triples Node's start-up and flatters every ratio.
  const env = {
    PATH: process.env.PATH,
    HOME: path.join(root, 'home'),
    RULEHOLD_SYSTEM_ROOT: root,
    NO_UPDATE_NOTIFIER: '1',
  };
  try {
    for (const folder of [cwd, env.HOME]) fs.mkdirSync(folder);
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
      fs.writeFileSync(path.join(root, name), text);
    }
    const settings = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0'].flatMap((setting) => [
      '-c',
      setting,
    ]);
    const git = (...args) => execFileSync('git', [...settings, ...args], { cwd, env, stdio: 'ignore' });
    git('init', '-b', 'main');
    git('add', '.');
    git('commit', '--allow-empty', '-m', 'start');
    return await work({ root, cwd, env });
  } finally {
    fs.rmSync(root, { recursive: true, force: true });
  }
}

/** One 40-line instruction file a package, of which every second contradicts the root, among `total` files. */
export function monorepo(packages, total) {
  const folderOf = (index) => (index === 0 ? 'repo' : `repo/packages/p${index}`);
  const files = { 'repo/package.json': '{"name":"monorepo","version":"1.0.0"}' };
  for (let index = 0; index < packages; index++) {
    const notes = Array.from({ length: 36 }, (_, step) =>
      step % 4 === 0
        ? `- Always validate field f${index}x${step} before saving.`
        : `- Job ${step} of package ${index} writes table t${index}x${step}.`,
    );
    const lines = [
      `# Package ${index}`,
      '',
      `- Indent with ${index % 2 === 0 ? 2 : 4} spaces.`,
      '- Run the tests before you commit.',
      ...notes,
    ];
    files[`${folderOf(index)}/CLAUDE.md`] = `${lines.join('\n')}\n`;
  }
  for (let index = 0; index < total - packages - 1; index++)
    files[`${folderOf(index % packages)}/src/m${index}.ts`] = 'export {};\n';
  return files;
}
