import path from 'node:path';
import type { Source } from '../../model/source.ts';
import type { Survey } from '../../stack/survey.ts';
import { isGitIgnored } from '../../system/git-ignored.ts';
import { isInside } from '../../system/paths.ts';
import { groupBy, once } from '../../system/values.ts';
import type { Check, Problem } from '../check.ts';
import { fileLinesOf } from '../file-lines.ts';
import { hostIdsOf, hostNamesOf, listedInShort, realPathOf, rootStacksOf } from './evidence.ts';

const patternsOf = ({ trigger }: Source): readonly string[] => (trigger.when === 'read' && trigger.patterns) || [];

/** Build output and the like are not in the list of files, and may not exist yet. */
function aimsAtIgnoredFiles({ machine, root }: Survey, { trigger }: Source): boolean {
  if (trigger.when !== 'read') return false;
  return (trigger.patterns ?? []).some((pattern) => {
    const sample = pattern.replaceAll('**/', '').replace(/\*+/g, 'x');
    const file = path.join(trigger.folder, sample);
    return trigger.matches?.(file) === true && isGitIgnored(machine.fs, root, file);
  });
}

function remedyFor(patterns: readonly string[]): string {
  if (patterns.some((pattern) => pattern.startsWith('./'))) return 'Drop the leading ./ from each pattern.';
  if (patterns.some((pattern) => /\s/.test(pattern))) return 'Give each pattern as an item of its own, in quotes.';
  if (patterns.some((pattern) => /\/\[\w{2,}\]/.test(pattern)))
    return 'Escape the brackets of a folder name: \\[id\\].';
  return 'Correct the patterns, or remove the rule if its files are gone.';
}

export const scopeMatchesNothing: Check = {
  id: 'scope-matches-nothing',
  severity: 'warning',
  summary: 'A rule’s patterns match no file, so it is never sent.',
  explanation:
    'The folder was renamed, or the host does not read the pattern as its author did: Claude Code matches nothing ' +
    'for `./src/**`. Each host’s own matching is used. Personal and managed rules serve many repositories and are ' +
    'left alone, as are patterns for files that git ignores.',
  bad: {
    files: {
      'repo/.claude/rules/api.md': '---\npaths: ["./api/**"]\n---\n- Validate every input.\n',
      'repo/api/users.ts': '',
    },
  },
  good: {
    files: {
      'repo/.claude/rules/api.md': '---\npaths: ["api/**"]\n---\n- Validate every input.\n',
      'repo/api/users.ts': '',
    },
  },
  run(survey) {
    const { root, views, machine } = survey;
    const linesOf = fileLinesOf(machine.fs);
    const files = once(() => survey.files.map((file) => path.join(root, file)));
    const idle = [...rootStacksOf(survey)].flatMap(([host, { waiting }]) => {
      // The views hold every scope that some file matches, so only the rest need a search.
      const reads = views.filter((view) => view.host === host && view.reading !== undefined);
      const triggered = new Set(reads.flatMap(({ sources }) => sources.map(({ file }) => file)));
      return waiting
        .filter((source) => patternsOf(source).length > 0 && isInside(root, source.file) && !triggered.has(source.file))
        .filter(({ trigger }) => trigger.when === 'read' && !files().some((file) => trigger.matches?.(file)))
        .filter((source) => source.kind !== 'import' && !aimsAtIgnoredFiles(survey, source))
        .map((source) => ({ host, source }));
    });
    return Array.from(groupBy(idle, ({ source }) => realPathOf(survey, source.file)).values(), (group): Problem => {
      const [{ source }] = group;
      const patterns = patternsOf(source);
      const index = linesOf(source.file).findIndex((text) => text.includes(patterns[0] ?? ''));
      const shown = listedInShort(patterns.map((pattern) => `\`${pattern}\``));
      return {
        message: `No file matches ${shown}, so ${survey.showPath(source.file)} is never sent by ${hostNamesOf(group)}.`,
        remedy: remedyFor(patterns),
        locations: [{ file: source.file, line: Math.max(0, index) + 1 }],
        hosts: hostIdsOf(group),
      };
    });
  },
};
