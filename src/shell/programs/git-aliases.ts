import path from 'node:path';
import { homePath, resolvePath, systemPath } from '../../system/machine.ts';
import { commonGitFolderOf, gitRootOf } from '../../system/repository.ts';
import { splitLines } from '../../system/text.ts';
import { type At, likelyFolder, locate } from '../context.ts';
import { valueOf } from '../parameters.ts';
import { appendFile } from '../writing.ts';

const MAX_INCLUDES = 4;

/** The config file of the repository that `at` is in. */
function localConfig(at: At): string | undefined {
  const { fs } = at.shell.machine;
  const root = gitRootOf(fs, likelyFolder(at));
  return root === undefined ? undefined : path.join(commonGitFolderOf(fs, root), 'config');
}

function configFiles(at: At): string[] {
  const { machine } = at.shell;
  const xdg = valueOf(at, 'XDG_CONFIG_HOME') || homePath(machine, '.config');
  const global = valueOf(at, 'GIT_CONFIG_GLOBAL') ?? [
    xdg && path.join(xdg, 'git', 'config'),
    homePath(machine, '.gitconfig'),
  ];
  return [systemPath(machine, '/etc/gitconfig'), global, localConfig(at)].flat().filter((file) => file !== undefined);
}

function unquoted(raw: string): string {
  let isQuoted = false;
  let value = '';
  for (const [token, escaped] of raw.matchAll(/\\(.)|./g)) {
    if (!isQuoted && (token === '#' || token === ';')) break;
    if (token === '"') isQuoted = !isQuoted;
    else value += escaped === 'n' ? '\n' : (escaped ?? token);
  }
  return value.trim();
}

/** Each `section.key` and its value, in order. Conditional includes are taken to hold. */
function settingsIn(at: At, file: string, depth = 0): [string, string][] {
  const text = at.shell.files.text(locate(at, file)) ?? '';
  let section = '';
  return splitLines(text.replace(/\\\r?\n/g, '')).flatMap((line): [string, string][] => {
    const [header = '', name] = /^\s*\[([\w.-]+)[^\]]*\]/.exec(line) ?? [];
    section = name?.toLowerCase() ?? section;
    const [, key, raw] = /^\s*([\w-]+)\s*=(.*)/.exec(line.slice(header.length)) ?? [];
    if (key === undefined || raw === undefined) return [];
    if (!section.startsWith('include') || depth >= MAX_INCLUDES) return [[`${section}.${key}`, unquoted(raw)]];
    return settingsIn(at, resolvePath(at.shell.machine, path.dirname(file), unquoted(raw)), depth + 1);
  });
}

/** What `git NAME` stands for. `given` holds the values of `-c`. */
export function aliasOf(at: At, name: string, given: readonly string[]): string | undefined {
  const fromEnv = Array.from({ length: Math.min(Number(valueOf(at, 'GIT_CONFIG_COUNT')) || 0, 100) }, (_, index) => [
    valueOf(at, `GIT_CONFIG_KEY_${index}`),
    valueOf(at, `GIT_CONFIG_VALUE_${index}`),
  ]);
  const fromLine = given.map((setting) => setting.split(/=(.*)/s));
  const settings = [...configFiles(at).flatMap((file) => settingsIn(at, file)), ...fromEnv, ...fromLine];
  return settings.findLast(([key]) => key?.toLowerCase() === `alias.${name.toLowerCase()}`)?.[1];
}

/** Notes `git config alias.NAME VALUE`, for the rest of the line. */
export function defineAlias(at: At, name: string, value: string, isGlobal: boolean): void {
  const file = isGlobal ? homePath(at.shell.machine, '.gitconfig') : localConfig(at);
  const escaped = value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n');
  if (file !== undefined) appendFile(at, file, () => `\n[alias]\n${name} = "${escaped}"\n`);
}
