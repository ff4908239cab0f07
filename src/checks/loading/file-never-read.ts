import type { Survey } from '../../stack/survey.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import type { Check } from '../check.ts';
import {
  hostIdsOf,
  isKeptForAHome,
  isPointedTo,
  listedInShort,
  type Loss,
  lossesOf,
  realPathOf,
  sourcesByHost,
  topOf,
} from './evidence.ts';

function isMeantForHost(survey: Survey, { host, file, reason, written }: Loss): boolean {
  if (reason === 'unreadable') return !file.endsWith('.json');
  if (reason !== 'never-read' || written !== undefined || isPointedTo(survey, host, file)) return false;
  if (survey.machine.fs.stat(file)?.size === 0 || /readme\.\w+$/i.test(file) || isKeptForAHome(survey, file))
    return false;
  return isInside(survey.root, file)
    ? host.loader.recognises(relativePosix(survey.root, file))
    : /\.(?:mdc?|txt)$/.test(file);
}

export const fileNeverRead: Check = {
  id: 'file-never-read',
  severity: 'warning',
  summary: 'A file looks like instructions, and no host reads it.',
  explanation:
    'Its name, extension or folder is slightly off, or it is a dead link or cannot be opened. A file that any host ' +
    'in use sends is left alone, and so is one that sent text points to.',
  bad: { files: { 'repo/.claude/rules/tests.mdc': '- Write a test for every fix.\n' } },
  good: { files: { 'repo/.claude/rules/tests.md': '- Write a test for every fix.\n' } },
  run(survey) {
    const sent = new Set([...sourcesByHost(survey).values()].flat().map(({ file }) => realPathOf(survey, file)));
    const losses = lossesOf(survey);
    const reachable = new Set(
      losses.filter(({ reason }) => !['never-read', 'unreadable'].includes(reason)).map(({ file }) => file),
    );
    const unread = losses.filter(
      (loss) => isMeantForHost(survey, loss) && !sent.has(realPathOf(survey, loss.file)) && !reachable.has(loss.file),
    );
    const byCause = groupBy(
      uniqueBy(unread, ({ file }) => file),
      ({ why }) => why,
    );
    return Array.from(byCause.values(), (group) => {
      const [first, ...others] = group;
      const files = listedInShort(group.map(({ file }) => survey.showPath(file)));
      return {
        message: `${files} ${others.length === 0 ? 'is' : 'are'} never sent. ${first.why}`,
        remedy: first.remedy ?? 'Move the text into a file that the host reads, or remove it.',
        locations: [first.cause?.file === first.file ? first.cause : topOf(first), ...others.slice(0, 2).map(topOf)],
        hosts: hostIdsOf(group),
      };
    });
  },
};
