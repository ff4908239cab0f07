import fs from 'node:fs';
import path from 'node:path';
import { RuleholdError } from '../../../system/errors.ts';
import { installedPath, VERSION } from '../../../system/installation.ts';
import type { Machine } from '../../../system/machine.ts';
import { foldersUpFrom } from '../../../system/paths.ts';
import { nameFor, keptFolder } from '../kept.ts';
import type { ServerPlace } from './messages.ts';

export const CONFIG_FILES = ['js', 'mjs', 'cjs', 'ts', 'mts', 'cts'].map((extension) => `eslint.config.${extension}`);

const USUAL_IDLE_SECONDS = 600;
// macOS allows 104 bytes, and a starting server adds its process id.
const LONGEST_SOCKET_PATH = 92;

export const serverScript = (): string => installedPath('dist', 'eslint-server.cjs');

export const recordFolder = (machine: Machine): string => keptFolder(machine, 'eslint');

/** Where a person would run ESLint for this file: at the nearest configuration. */
export const configFolderOf = (machine: Machine, file: string, root: string): string =>
  foldersUpFrom(path.dirname(file)).find((folder) =>
    CONFIG_FILES.some((name) => machine.fs.stat(path.join(folder, name))),
  ) ?? root;

/** Anyone who could reach the socket could read the project's code, and anyone who could replace it could answer. */
function ownFolder(folder: string): string {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = fs.lstatSync(folder);
  if (stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0) return folder;
  throw new RuleholdError("It is not yours alone, so ESLint's socket cannot be kept there.", {
    file: folder,
    remedy: 'Delete it.',
  });
}

function addressOf(machine: Machine, key: string): string {
  if (machine.platform === 'win32') return String.raw`\\.\pipe\rulehold-eslint-${key}`;
  const spare = [machine.env['XDG_RUNTIME_DIR'], machine.env['TMPDIR']].flatMap((folder) =>
    folder ? path.join(folder, `rulehold-${process.getuid?.()}`) : [],
  );
  const fits = (folder: string) => Buffer.byteLength(path.join(folder, key)) <= LONGEST_SOCKET_PATH;
  const folder = [recordFolder(machine), ...spare].find(fits) ?? `/tmp/rulehold-${process.getuid?.()}`;
  return path.join(ownFolder(folder), key);
}

export function serverPlaceOf(machine: Machine, folder: string): ServerPlace {
  const { env } = machine;
  const records = recordFolder(machine);
  const build = `${VERSION} ${machine.fs.stat(serverScript())?.modifiedMs} ${process.version}`;
  // Configurations often branch on these two variables.
  const key = nameFor(records, folder, build, env['CI'], env['NODE_ENV']);
  const idleSeconds = Number(env['RULEHOLD_LINT_IDLE_SECONDS']);
  return {
    folder,
    address: addressOf(machine, key),
    record: path.join(records, `${key}.json`),
    idleMs: 1000 * (idleSeconds > 0 ? idleSeconds : USUAL_IDLE_SECONDS),
  };
}
