import path from 'node:path';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { peekText } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { settingAt } from '../loading/settings-file.ts';
import { geminiHomePath } from './folders.ts';
import type { Settings } from './settings.ts';

const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?GEMINI_SYSTEM_MD[ \t]*=[ \t]*(?:(["'`])(.*?)\1|([^#\r\n]*))/gm;

/** The host reads only the nearest .env file. Such files hold secrets, so rulehold takes no other variable from them. */
function valueInEnvFile(machine: Machine, { files, trust }: Settings): string | undefined {
  if (trust.level === 'untrusted') return undefined;
  const skipsLocal = settingAt(files, 'advanced', 'ignoreLocalEnv')?.value === true;
  const names = skipsLocal ? ['.gemini/.env'] : ['.gemini/.env', '.env'];
  const nearest = [
    ...foldersUpFrom(machine.cwd).flatMap((folder) => names.map((name) => path.join(folder, name))),
    ...stringsOf([geminiHomePath(machine, '.gemini', '.env'), geminiHomePath(machine, '.env')]),
  ].find((file) => machine.fs.stat(file));
  const last = [...((nearest && peekText(machine.fs, nearest)) ?? '').matchAll(ASSIGNMENT)].at(-1);
  return last?.[2] ?? last?.[3];
}

/** The file that replaces the built-in prompt, whether or not it exists. */
export function promptFileOf(machine: Machine, settings: Settings): string | undefined {
  const written = (machine.env['GEMINI_SYSTEM_MD'] ?? valueInEnvFile(machine, settings))?.trim();
  if (!written || /^(?:0|false)$/i.test(written)) return undefined;
  return resolvePath(machine, machine.cwd, /^(?:1|true)$/i.test(written) ? '.gemini/system.md' : written);
}
