import type { Survey } from '../../stack/survey.ts';
import { isInside } from '../../system/paths.ts';
import { groupBy } from '../../system/values.ts';
import type { Check, Problem } from '../check.ts';
import { hostIdsOf, listedInShort, type Loss, lossesOf, type Some, topOf } from './evidence.ts';

function problemOf({ machine, showPath }: Survey, group: Some<Loss>): Problem {
  const [first] = group;
  const folders = new Set(group.flatMap((loss) => [...loss.folders]));
  const [folder = machine.cwd] = folders;
  const files = new Set(group.map(({ file }) => showPath(file)));
  // Not every subfolder is tried, so those that were are only examples.
  const where = folders.has(machine.cwd) ? showPath(machine.cwd) : `a subfolder such as ${showPath(folder)}`;
  return {
    message: `Started in ${where}, ${first.host.name} loses ${listedInShort([...files])}. ${first.why}`,
    remedy: first.remedy ?? 'Start it at the repository’s root.',
    locations: [first.written !== undefined && first.cause ? first.cause : topOf(first)],
    hosts: hostIdsOf(group),
    ...(folders.has(machine.cwd) && { severity: 'warning' }),
  };
}

export const lostInSubfolder: Check = {
  id: 'lost-in-subfolder',
  severity: 'note',
  summary: 'Rules or settings that hold at the root are lost when a host starts in a subfolder.',
  explanation:
    'Started in a package, Claude Code drops the root’s settings.json, with its hooks and deny rules, and every ' +
    'import that leads out of the package. Only folders with instructions of their own are tried, and the folder ' +
    'that `check` runs in, where the finding is a warning.',
  bad: {
    files: {
      'repo/CLAUDE.md': '@docs/style.md\n',
      'repo/docs/style.md': '- Indent with tabs.\n',
      'repo/web/CLAUDE.md': '- Use React.\n',
    },
  },
  good: {
    files: {
      'repo/.claude/rules/style.md': '- Indent with tabs.\n',
      'repo/web/CLAUDE.md': '- Use React.\n',
    },
  },
  run(survey) {
    const { root, machine } = survey;
    const losses = lossesOf(survey).filter(
      ({ reason, folders, file }) =>
        reason === 'outside-start' && !folders.has(root) && isInside(root, file) && machine.fs.stat(file)?.size !== 0,
    );
    const byCause = groupBy(losses, ({ host, why, written }) => [host.id, why, written === undefined].join('\0'));
    return Array.from(byCause.values(), (group) => problemOf(survey, group));
  },
};
