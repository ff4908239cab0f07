import path from 'node:path';
import ignore from 'ignore';
import type { Place } from '../../model/place.ts';
import { isFailure } from '../../system/file-system.ts';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom, isInside, relativePosix } from '../../system/paths.ts';
import { gitRootOf } from '../../system/repository.ts';
import { decodeText, splitLines } from '../../system/text.ts';
import { stringsOf } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';
import { type SettingsFile, settingAt, settingsAt } from '../loading/settings-file.ts';

const BLOCKED = /(?:^|\/)(?:\.git|node_modules|\.env(?:\.(?!(?:example|sample|template)$)[^/]*)?)(?:\/|$)/i;

const rulesIn = weakMemo((bytes: Buffer) => {
  const rules = ignore({ allowRelativePaths: true });
  for (const [index, pattern] of splitLines(decodeText(bytes)).entries())
    rules.add({ pattern, mark: String(index + 1) });
  return rules;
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
  if (!isInside(machine.cwd, file)) return undefined;
  let cause: Place | undefined;
  for (const { base, list } of ignoreFilesFor(machine, files, file)) {
    const bytes = machine.fs.read(list);
    if (isFailure(bytes)) continue;
    const { ignored, unignored, rule } = rulesIn(bytes).test(relativePosix(base, file));
    if (ignored) cause = { file: list, line: Number(rule?.mark ?? 1) };
    if (unignored) cause = undefined;
  }
  return cause && { cause };
}
