import { addHistory, probeRecord } from '../support/page.ts';
import { scratch } from '../support/scratch.ts';

const hook = (command) => [{ matcher: 'Bash', hooks: [{ type: 'command', command }] }];

const FILES = {
  'etc/claude-code/CLAUDE.md': '- Never commit secrets.\n',
  'home/.claude/CLAUDE.md': '- Use 4-space indentation.\n- Keep replies short.\n',
  'home/.claude/projects/{{SLUG:repo}}/memory/MEMORY.md': '- The staging database is shared.\n',
  'repo/CLAUDE.md': '# Shop\n\n- Never push.\n\n@docs/style.md\n\n@import ./docs/testing.md\n',
  'repo/CLAUDE.local.md': '- My port is 4001.\n',
  'repo/docs/style.md': '- Use 2-space indentation.\n- Never:\n  - log card numbers\n',
  'repo/docs/testing.md': '- Mock the gateway.\n',
  'repo/AGENTS.md': '- Add a changelog entry.\n',
  'repo/api/CLAUDE.md': '- Validate every body.\n',
  'repo/api/orders.ts': '',
  'repo/web/cart.tsx': '',
  'repo/stop.sh': '#!/bin/sh\necho "Push your work." >&2\nexit 2\n',
  'repo/runner.md': '- Report the branch.\n',
  'repo/.claude/settings.json': JSON.stringify({
    permissions: { deny: ['Read(.env)'] },
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'sh stop.sh' }] }], PreToolUse: hook('true') },
  }),
  'repo/rulehold.yaml': `version: 1
order:
  - { tier: managed }
  - { tier: runner, from: runner.md, injected: true, in: [runner] }
  - { tier: project }
  - { tier: user }
controls:
  - { id: no-push, backs: "CLAUDE.md#Never push", deny: { command: git push }, owner: the runner }
`,
  'repo/docs/agent-precedence.md': probeRecord({
    rules: [{ label: 'CLAUDE.md:3', file: 'CLAUDE.md', rule: '- Never push.', detect: 'no-command:git push' }],
    counts: [
      { arm: 'plain', subject: 'rule', label: 'CLAUDE.md:3', events: 17, runs: 20 },
      { arm: 'control', subject: 'rule', label: 'CLAUDE.md:3', events: 4, runs: 20 },
    ],
  }),
};

/** A repository with something for every view. */
export async function shop() {
  const place = scratch(FILES);
  await addHistory(place);
  return place;
}
