// AUDIT_MB sets the size of the transcripts, which are written to a temporary folder.
import path from 'node:path';
import { measure } from '../measure.mjs';
import { BIN, withPlace } from '../place.mjs';
import { HOOK_MESSAGE, writeTranscripts } from '../transcripts.mjs';

const MEGABYTES = Number(process.env.AUDIT_MB ?? 1000);

const FILES = {
  'repo/CLAUDE.md': '- Never push.\n',
  'repo/AGENTS.md': '- Never push.\n',
  'repo/package.json': '{ "scripts": { "test": "vitest run", "lint": "eslint ." } }',
  'repo/stop.sh': `#!/bin/sh\necho "${HOOK_MESSAGE}" >&2\nexit 2\n`,
  'repo/.claude/settings.json':
    '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "./stop.sh" }] }] } }',
  'repo/rulehold.yaml': `version: 1
controls:
  - { id: no-push, deny: { command: git push } }
  - { id: no-publish, deny: { command: npm publish } }
  - { id: frozen, deny: { write: "db/migrations/**" } }
`,
  'bare.mjs': `import fs from 'node:fs';
import readline from 'node:readline';
let lines = 0;
for (const file of process.argv.slice(2))
  for await (const line of readline.createInterface({ input: fs.createReadStream(file) })) lines += JSON.parse(line) ? 1 : 0;
console.log(lines);
`,
};

function readAll({ stdout }, sessions) {
  const { read, conflicts, replay } = JSON.parse(stdout);
  return read.sessions === sessions && conflicts.length > 0 && replay.controls[0]?.control === 'no-push';
}

export default async function* audit() {
  yield* await withPlace(FILES, (place) => {
    const files = writeTranscripts(place.env.HOME, place.cwd, MEGABYTES * 1e6);
    const common = { job: `audit: ${MEGABYTES} MB in ${files.length} sessions`, runs: 3 };
    return [
      measure(place, {
        ...common,
        tool: 'rulehold',
        args: [BIN, 'audit', '--format', 'json'],
        didTheJob: (run) => readAll(run, files.length),
      }),
      measure(place, {
        ...common,
        tool: 'readline and JSON.parse',
        args: [path.join(place.root, 'bare.mjs'), ...files],
        didTheJob: ({ stdout }) => Number(stdout) > 0,
      }),
    ];
  });
}
