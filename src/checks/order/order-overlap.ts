import { rulesNamedBy } from '../../policy/order/members.ts';
import { claimsOn } from '../../policy/order/tiers.ts';
import { uniqueBy } from '../../system/values.ts';
import type { Check, Problem } from '../check.ts';

const RULE = { 'repo/docs/security-style.md': 'Validate all input.\n' };
const policy = (second: string) =>
  `version: 1\norder:\n  - { tier: security, from: "docs/security*.md" }\n  - { tier: style, from: ${second} }\n`;

export const orderOverlap: Check = {
  id: 'order-overlap',
  severity: 'warning',
  summary: 'Two tiers have an equal claim on the same text.',
  explanation:
    'Two globs can match one file, and two names can lead to one file through a link. The higher tier then takes ' +
    'it, which may not be what was meant. A closer source is no overlap: a section is taken out of its file, and a ' +
    'file out of its glob or layer.',
  bad: { files: { ...RULE, 'repo/rulehold.yaml': policy('"docs/*style.md"') } },
  good: { files: { ...RULE, 'repo/rulehold.yaml': policy('docs/security-style.md') } },
  run: (survey) =>
    (survey.policy.orders ?? []).flatMap((order) => {
      const problems = rulesNamedBy(survey, order, order.tiers).flatMap((rule): Problem[] => {
        const [first, ...others] = claimsOn(survey, order, rule);
        // Windows of age are nested by design: the last day, then the last week.
        if (first?.source.kind !== 'file' || first.source.withinMs !== undefined) return [];
        const rival = others.find(({ tier, closeness }) => tier !== first.tier && closeness === first.closeness);
        if (!rival) return [];
        return [
          {
            message: `${survey.showPath(rule.file)} is in both "${first.tier.name}" and "${rival.tier.name}"; the higher takes it.`,
            remedy: 'Narrow one of the two, or name the file itself in the tier that should have it.',
            locations: [
              { file: order.file, line: rival.source.line },
              { file: order.file, line: first.source.line, label: 'takes it' },
            ],
          },
        ];
      });
      return uniqueBy(problems, ({ message }) => message);
    }),
};
