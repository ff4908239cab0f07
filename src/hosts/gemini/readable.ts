import path from 'node:path';
import ignore from 'ignore';
import type { Place } from '../../model/place.ts';
import type { FileSystem } from '../../system/file-system.ts';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom, isInside, relativePosix } from '../../system/paths.ts';
import { gitRootOf } from '../../system/repository.ts';
import { peekText, splitLines } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { remembered } from '../loading/remember.ts';
import { type SettingsFile, settingAt, settingsAt } from '../loading/settings-file.ts';

const BLOCKED = /(?:^|\/)(?:\.git|node_modules|\.env(?:\.(?!(?:example|sample|template)$)[^/]*)?)(?:\/|$)/i;

/** A line of the ignore file in `folder`, as it would be written in the start folder. */
function rebased(folder: string, line: string): string {
  const [, negation = '', pattern = ''] = /^(!?)(.*)/.exec(line) ?? [];
  if (folder === '' || pattern.trim() === '' || line.startsWith('#')) return line;
  const rest = /\/./.test(pattern.trimEnd()) ? pattern.replace(/^\//, '') : `**/${pattern}`;
  return `${negation}/${folder.replace(/[*?[\]\\]/g, '\\$&')}/${rest}`;
}

/** One list of all, since a later file can take back a folder that an earlier one ignores. */
const rulesIn = remembered((fs: FileSystem, cwd: string, lists: readonly { base: string; list: string }[]) => {
  const rules = ignore({ allowRelativePaths: true });
  const places: Place[] = [];
  for (const { base, list } of lists) {
    for (const [index, line] of splitLines(peekText(fs, list) ?? '').entries()) {
      rules.add({ pattern: rebased(relativePosix(cwd, base), line), mark: String(places.length) });
      places.push({ file: list, line: index + 1 });
    }
  }
  return { rules, places };
});

/** Weakest first, each with the folder that its patterns start from. No file above the start folder counts. */
function ignoreFilesFor({ fs, cwd }: Machine, files: readonly SettingsFile[], file: string) {
  const respects = (key: string): boolean => settingAt(files, 'context', 'fileFiltering', key)?.value !== false;
  const inStart = (name: string) => ({ base: cwd, list: path.resolve(cwd, name) });
  const nested = foldersUpFrom(path.dirname(file), cwd).map((base) => ({ base, list: path.join(base, '.gitignore') }));
  const custom = settingsAt(files, 'context', 'fileFiltering', 'customIgnoreFilePaths');
  return [
    ...(respects('respectGitIgnore') && gitRootOf(fs, cwd) ? [inStart('.git/info/exclude'), ...nested.reverse()] : []),
    ...(respects('respectGeminiIgnore') ? [inStart('.geminiignore')] : []),
    ...custom.flatMap(({ value }) => stringsOf(value)).map(inStart),
  ];
}

/** Set if the host refuses to read `file`, which lies in `workspace`; a refused read loads nothing. */
export function refusalToRead(
  machine: Machine,
  files: readonly SettingsFile[],
  workspace: string,
  file: string,
): { cause?: Place } | undefined {
  if (BLOCKED.test(relativePosix(workspace, file))) return {};
  const { fs, cwd } = machine;
  if (!isInside(cwd, file)) return undefined;
  const lists = ignoreFilesFor(machine, files, file).filter(({ list }) => fs.stat(list));
  const { rules, places } = rulesIn(fs, cwd, lists);
  const { ignored, rule } = rules.test(relativePosix(cwd, file));
  return ignored ? { cause: places[Number(rule?.mark)] } : undefined;
}
