import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';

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
