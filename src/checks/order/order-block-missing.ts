import type { Check } from '../check.ts';
import { EXAMPLE_POLICY, EXAMPLE_TIERS, exampleFile, quotedBlocks } from './quoted-blocks.ts';

export const orderBlockMissing: Check = {
  id: 'order-block-missing',
  severity: 'note',
  summary: "An instruction file does not quote the project's order.",
  explanation:
    'No agent reads rulehold.yaml, so an order that is not quoted cannot guide it. Files outside the repository are ' +
    'left alone, and so is a project whose policy has `tell: order`, where the hook delivers the same text.',
  bad: { files: { 'repo/rulehold.yaml': EXAMPLE_POLICY, 'repo/AGENTS.md': 'Use pnpm.\n' } },
  good: { files: { 'repo/rulehold.yaml': EXAMPLE_POLICY, 'repo/AGENTS.md': exampleFile(...EXAMPLE_TIERS) } },
  run(survey) {
    const { tell = [], orders = [] } = survey.policy;
    if (tell.includes('order') || !orders.some(({ level }) => level === 'project')) return [];
    return quotedBlocks(survey)
      .filter(({ state, outside }) => state === 'missing' && !outside)
      .map(({ file, line }) => ({
        message: `${survey.showPath(file)} does not quote the order, so an agent that reads it is not told what wins.`,
        remedy: 'Run `rulehold order sync`.',
        locations: [{ file, line }],
      }));
  },
};
