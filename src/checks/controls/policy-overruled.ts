import type { Check } from '../check.ts';

const USER = {
  'home/.config/rulehold/rulehold.yaml': 'version: 1\ncontexts:\n  runner: { env: { AGENT_RUNNER: "1" } }\n',
};
const projectWith = (name: string) => ({
  'repo/rulehold.yaml': `version: 1\ncontexts:\n  ${name}: { marker: .nightly }\n`,
});

export const policyOverruled: Check = {
  id: 'policy-overruled',
  severity: 'warning',
  summary: 'A setting has no effect, because a higher level has settled the matter.',
  explanation:
    "A lower level cannot redefine a higher level's context or lower its severity for a check. The attempt is " +
    'ignored and does not close the gate, so nothing else would tell its author.',
  bad: { files: { ...USER, ...projectWith('runner') } },
  good: { files: { ...USER, ...projectWith('nightly') } },
  run: ({ policy: { overruled = [] } }) =>
    overruled.map(({ file, line, what, by }) => ({
      message: `This is ignored, because a higher level sets ${what}.`,
      remedy: 'Remove it, or make the change at that level.',
      locations: [
        { file, line },
        { ...by, label: 'holds' },
      ],
    })),
};
