import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { stringAt } from '../../system/values.ts';
import type { Driver } from '../driver.ts';
import { jsonIn } from './settings.ts';

/** A program and the arguments that come before its own. */
export type CommandLine = [string, ...string[]];

/** npm's `.cmd` shims run only through a shell, which would mangle our arguments. Their last line names the program. */
function behindShim({ fs }: Machine, shim: string): CommandLine | undefined {
  const target = peekText(fs, shim)?.match(/"%~?dp0%?\\([^"]+)"\s+%\*/)?.[1];
  if (target === undefined) return undefined;
  const program = path.join(path.dirname(shim), ...target.split('\\'));
  return program.endsWith('.exe') ? [program] : [process.execPath, program];
}

/** Looks a program up on the machine's PATH. Relative entries are skipped: a repository could plant a program there. */
export function findExecutable(machine: Machine, name: string): CommandLine | undefined {
  const { env, fs, platform } = machine;
  const folders = (env['PATH'] ?? env['Path'] ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  const names = platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  const found = folders
    .flatMap((folder) => names.map((file) => path.join(folder, file)))
    .find((file) => {
      const info = fs.stat(file);
      return info?.kind === 'file' && (info.executable || platform === 'win32');
    });
  if (found === undefined) return undefined;
  return found.endsWith('.cmd') ? behindShim(machine, found) : [found];
}

/** The installed version, read from the npm package or the file's name, without starting anything. */
export function versionOnDisk(machine: Machine, { executable, npmPackage }: Driver): string | undefined {
  const found = findExecutable(machine, executable)?.at(-1);
  const program = found && machine.fs.realPath(found);
  if (!program) return undefined;
  const manifest = foldersUpFrom(path.dirname(program))
    .map((folder) => jsonIn(machine, folder, 'package.json'))
    .find(({ name }) => name === npmPackage);
  return stringAt(manifest, 'version') ?? path.basename(program).match(/^\d+\.\d+\.\d+$/)?.[0];
}
