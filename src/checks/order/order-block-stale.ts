import type { Check, Problem } from '../check.ts';
import { EXAMPLE_POLICY, EXAMPLE_TIERS, exampleFile, quotedBlocks } from './quoted-blocks.ts';

const [PROJECT, USER] = EXAMPLE_TIERS;

export const orderBlockStale: Check = {
  id: 'order-block-stale',
  severity: 'warning',
  summary: 'A file quotes an order that is no longer the declared one.',
  explanation:
    'The agent goes by the quoted order, and every ruling by the policy, so the two give different winners. A file ' +
    "outside the repository is reported only under a personal or managed order, since it may quote another project's.",
  bad: { files: { 'repo/rulehold.yaml': EXAMPLE_POLICY, 'repo/AGENTS.md': exampleFile(USER, PROJECT) } },
  good: { files: { 'repo/rulehold.yaml': EXAMPLE_POLICY, 'repo/AGENTS.md': exampleFile(PROJECT, USER) } },
  run: (survey) =>
    quotedBlocks(survey).flatMap(({ file, line, state, outside, orders }): Problem[] => {
      const sync = `\`rulehold order sync${outside ? ' --outside' : ''}\``;
      const locations: Problem['locations'] = [{ file, line }];
      if (state === 'damaged') {
        const message = 'The markers of the order block do not make one pair, so it cannot be kept up to date.';
        return [{ message, remedy: `Delete the block and its markers, and run ${sync}.`, locations }];
      }
      if (state !== 'stale' || (outside && orders.every(({ level }) => level === 'project'))) return [];
      const message = `${survey.showPath(file)} tells agents an order that differs from the declared one.`;
      return [{ message, remedy: `Run ${sync}.`, locations }];
    }),
};
