import { measure, timeNode } from '../measure.mjs';
import { peer } from '../peers.mjs';
import { BIN, withPlace } from '../place.mjs';

const READS = 'cd src && git status | head -5';
const CHANGES = 'cd src && git add . && git commit -m "Save"';
const JOBS = [
  { name: '3 plain reads', controls: 20, line: READS },
  { name: '3 commands that commit', controls: 20, line: CHANGES },
  { name: '30 commands', controls: 200, line: Array.from({ length: 10 }, () => `(${READS})`).join('; ') },
];

function policy(controls) {
  const commands = [
    'git push --force',
    ...Array.from({ length: controls - 1 }, (_, index) => `deploy${index} --production`),
  ];
  return `version: 1\ncontrols:\n${commands.map((command, index) => `  - { id: c${index}, deny: { command: ${command} } }\n`).join('')}`;
}

const payload = ({ cwd }, command) =>
  JSON.stringify({
    session_id: 'bench',
    cwd,
    hook_event_name: 'PreToolUse',
    tool_name: 'Bash',
    tool_input: { command },
  });

export default async function* hook() {
  const safetyNet = peer('cc-safety-net');
  const tools = [
    { tool: 'rulehold', args: [BIN, 'hook', '--host', 'claude'] },
    { tool: safetyNet.tool, args: [safetyNet.script, 'hook', '--coding-cli'] },
  ];
  for (const { name, controls, line } of JOBS) {
    const job = `hook: ${controls} controls, ${name}`;
    yield* await withPlace({ 'repo/rulehold.yaml': policy(controls), 'repo/src/a.ts': '' }, (place) =>
      tools.map(({ tool, args }) => {
        const refusesPush = timeNode(place, args, payload(place, 'git push --force')).stdout.includes('deny');
        const input = payload(place, line);
        return measure(place, {
          job,
          tool,
          args,
          input,
          runs: 31,
          didTheJob: ({ status, stdout }) => refusesPush && status === 0 && stdout === '',
        });
      }),
    );
  }
}
