import type { Machine } from '../../system/machine.ts';
import { relativePosix } from '../../system/paths.ts';

const FOLDERS = '.git .config/git .claude .vscode .idea .husky .cargo .devcontainer .yarn .mvn'.split(' ');

const FILES = `.gitconfig .gitmodules .bashrc .bash_profile .bash_aliases .zshrc .zprofile .zshenv .profile .envrc
  .ripgreprc .mcp.json .claude.json .npmrc .yarnrc .yarnrc.yml .pnpmfile.cjs bunfig.toml .bazelrc .devcontainer.json
  .pre-commit-config.yaml lefthook.yml lefthook.yaml .lefthook.yml .lefthook.yaml gradle-wrapper.properties
  pyrightconfig.json`.split(/\s+/);

/** The host asks before a write to one of these, whatever is allow-listed. */
export function isProtectedPath({ cwd }: Machine, file: string): boolean {
  const name = `/${relativePosix(cwd, file)}`.replace('/.claude/worktrees/', '/');
  return FOLDERS.some((folder) => name.includes(`/${folder}/`)) || FILES.some((one) => name.endsWith(`/${one}`));
}
