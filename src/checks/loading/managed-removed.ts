import { placeKey } from '../../model/place.ts';
import { isInside } from '../../system/paths.ts';
import { groupBy } from '../../system/values.ts';
import type { Check } from '../check.ts';
import { hostIdsOf, listedInShort, lossesOf } from './evidence.ts';

const POLICY = { 'etc/claude-code/CLAUDE.md': '- Never send customer data to outside services.\n' };

export const managedRemoved: Check = {
  id: 'managed-removed',
  severity: 'error',
  summary: 'A setting in the repository removes the organisation’s instructions.',
  explanation:
    'Managed instructions cannot be excluded by pattern, but a project’s `env` setting can switch off all instruction ' +
    'files, the managed ones too. The check needs the managed files, so it finds nothing under `--repo-only`.',
  bad: { files: { ...POLICY, 'repo/.claude/settings.json': '{ "env": { "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1" } }\n' } },
  good: { files: { ...POLICY, 'repo/.claude/settings.json': '{ "claudeMdExcludes": ["**/vendor/**"] }\n' } },
  run(survey) {
    const removed = lossesOf(survey).flatMap(({ cause, ...loss }) =>
      loss.layer === 'managed' &&
      (loss.reason === 'excluded' || loss.reason === 'shadowed') &&
      cause &&
      isInside(survey.root, cause.file)
        ? [{ ...loss, cause }]
        : [],
    );
    return Array.from(groupBy(removed, ({ cause }) => placeKey(cause)).values(), (group) => {
      const [{ cause, why }] = group;
      const files = listedInShort([...new Set(group.map(({ file }) => survey.showPath(file)))]);
      return {
        message: `This setting removes the organisation’s instructions in ${files}. ${why}`,
        remedy: 'Remove it. An administrator can prevent this by giving the same key a value in the managed settings.',
        locations: [cause],
        hosts: hostIdsOf(group),
      };
    });
  },
};
