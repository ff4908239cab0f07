import { remedyFor, runScenarios } from '../../policy/order/scenarios.ts';
import type { Check } from '../check.ts';

const POLICY = `version: 1
order:
  - { tier: dispatch-prompt }
  - { tier: memory }
scenarios:
  - name: A memory beats a dispatch prompt
    directives:
      - { from: dispatch-prompt, says: Commit to main. }
      - { from: memory, says: Open a pull request. }
    winner: memory
`;

export const scenarioFails: Check = {
  id: 'scenario-fails',
  severity: 'error',
  summary: 'A worked scenario expects a winner that the order does not give.',
  explanation:
    'The team then believes one thing while rulings and the quoted order say another. This is `rulehold order test`, ' +
    'run as part of `check`.',
  bad: { files: { 'repo/rulehold.yaml': POLICY } },
  good: { files: { 'repo/rulehold.yaml': `${POLICY}exceptions:\n  - { tier: memory, beats: dispatch-prompt }\n` } },
  run: (survey) =>
    runScenarios(survey)
      .filter(({ passed }) => !passed)
      .map((result) => ({
        message: `"${result.name}" expects ${result.expected}, but the order gives ${result.actual} (${result.why}).`,
        remedy: remedyFor(result),
        locations: [{ file: result.file, line: result.line }],
      })),
};
