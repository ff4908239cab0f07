import path from 'node:path';
import type { Survey } from '../../stack/survey.ts';
import { relativePosix } from '../../system/paths.ts';
import { nearestName } from '../../system/suggest.ts';
import { groupBy } from '../../system/values.ts';
import { weakMemo } from '../../system/weak-memo.ts';

const nameOf = (file: string): string => file.slice(file.lastIndexOf('/') + 1);

/** The files and their folders, by name. */
export function byName(files: readonly string[]): Map<string, string[]> {
  const folders = new Set<string>();
  for (const file of files) {
    for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) {
      if (folders.has(file.slice(0, end))) break;
      folders.add(file.slice(0, end));
    }
  }
  return groupBy([...files, ...folders], nameOf);
}

const pathsByName = weakMemo(({ files }: Survey) => byName(files));

/** The repository's files and folders of that name, from the root. */
export const pathsNamed = (survey: Survey, name: string): readonly string[] => pathsByName(survey).get(name) ?? [];

/** What a path that leads nowhere most likely stands for: the only one of its name, or a near name beside it. */
export function likelyMeant(survey: Survey, missing: string): string | undefined {
  const { machine, root } = survey;
  const name = path.basename(missing);
  const namesakes = pathsNamed(survey, name);
  const tail = `/${relativePosix(root, missing).split('/').slice(-2).join('/')}`;
  const alike = namesakes.length > 1 ? namesakes.filter((file) => `/${file}`.endsWith(tail)) : namesakes;
  if (alike.length === 1 && alike[0] !== undefined) return path.join(root, alike[0]);
  const beside = machine.fs.list(path.dirname(missing)).map((entry) => entry.name);
  const near = nearestName(name, beside);
  return near === undefined || near === name ? undefined : path.join(path.dirname(missing), near);
}
