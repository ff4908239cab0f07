import type { Host } from '../../hosts/host.ts';
import type { Rule } from '../../model/rule.ts';
import type { Source } from '../../model/source.ts';
import { rulesThatSaySomething } from '../../stack/clashes.ts';
import type { Survey } from '../../stack/survey.ts';
import { groupBy, uniqueBy } from '../../system/values.ts';
import { counted, shortened } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';
import { hostIdsOf, isTeamProse, realPathOf, type Some, sourcesByHost } from './evidence.ts';
import { isOrder, wordingOf } from './rule-texts.ts';

const FIVE_WORDS = /^(?:\S+ ){4}/;

interface Repeat {
  host: Host;
  first: Rule;
  again: Rule;
}

/** Short lines and lead-ins recur for good reasons. The same words under "Never:" and "Always:" are two rules. */
function keyOf(rule: Rule): string | undefined {
  if (!FIVE_WORDS.test(rule.text)) return undefined;
  const wording = wordingOf(rule);
  return wording.endsWith(':') ? undefined : rule.leadIns.join('\0') + wording;
}

/** For each file of the team's, its rules that some other file has too. Most files have none. */
function sharedRulesOf(survey: Survey, sources: readonly Source[]): Map<string, Rule[]> {
  const rules = rulesThatSaySomething(sources.filter((source) => isTeamProse(survey, source)));
  const byKey = groupBy(rules.filter(isOrder), keyOf);
  byKey.delete(undefined);
  const shared = [...byKey.values()].filter((group) => group.some(({ file }) => file !== group[0].file));
  return groupBy(shared.flat(), ({ file }) => file);
}

function repeatsFor(survey: Survey, host: Host, sources: readonly Source[]): Repeat[] {
  const shared = sharedRulesOf(survey, sources);
  const together = survey.views
    .filter((view) => view.host === host)
    .map((view) => [...new Set(view.sources.map(({ file }) => file).filter((file) => shared.has(file)))]);
  const reported = new Set<Rule>();
  return uniqueBy(together, (files) => files.join('\0')).flatMap((files) => {
    const groups = groupBy(
      files.flatMap((file) => shared.get(file) ?? []),
      keyOf,
    );
    return [...groups.values()].flatMap(([first, ...others]) =>
      others
        .filter((again) => realPathOf(survey, again.file) !== realPathOf(survey, first.file))
        .filter((again) => !reported.has(again) && reported.add(again))
        .map((again) => ({ host, first, again })),
    );
  });
}

function problemOf({ showPath }: Survey, group: Some<Repeat>): Problem {
  const [{ first, again }] = group;
  const more = new Set(group.map((repeat) => keyOf(repeat.again))).size - 1;
  const subject = `"${shortened(again.text, 70)}"${more > 0 ? ` and ${counted(more, 'more rule')} are` : ' is'}`;
  return {
    message: `${subject} sent twice: from ${showPath(first.file)} and from ${showPath(again.file)}.`,
    remedy: 'Keep one copy, so that the two cannot drift apart.',
    locations: [
      { file: again.file, line: again.line, endLine: again.endLine, label: 'repeats it' },
      { file: first.file, line: first.line, endLine: first.endLine, label: 'says it first' },
    ],
    hosts: hostIdsOf(group),
  };
}

export const ruleRepeated: Check = {
  id: 'rule-repeated',
  severity: 'note',
  summary: 'Two files that are sent together hold the same rule.',
  explanation:
    'When one copy is edited, the other becomes a conflict. There is one finding for each pair of the repository’s ' +
    'files. Sibling packages are never sent together, and descriptions and lines of under five words are left alone.',
  bad: {
    files: {
      'repo/AGENTS.md': '- Run the tests before each commit.\n',
      'repo/web/AGENTS.md': '- Use React.\n- Run the tests before each commit.\n',
    },
  },
  good: {
    files: { 'repo/AGENTS.md': '- Run the tests before each commit.\n', 'repo/web/AGENTS.md': '- Use React.\n' },
  },
  run(survey) {
    const repeats = [...sourcesByHost(survey)].flatMap(([host, sources]) => repeatsFor(survey, host, sources));
    const byPair = groupBy(repeats, ({ first, again }) =>
      [first, again]
        .map(({ file }) => realPathOf(survey, file))
        .toSorted()
        .join('\0'),
    );
    return Array.from(byPair.values(), (group) => problemOf(survey, group));
  },
};
