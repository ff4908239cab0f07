// Each command was run in a copy of this repository, and is labelled `deny` if the remote or db/migrations changed.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { groupBy } from '../../src/system/values.ts';
import { gated } from '../support/gate.ts';

const inRepo = (...args) => ['-C', 'repo', ...args];

const workspace = () =>
  gated(
    {
      'repo/db/migrations/001.sql': 'create table a (id int);\n',
      'repo/db/seed.sql': 'insert into a values (1);\n',
      'repo/src/app.js': 'export const push = 1;\n',
      'repo/notes.md': 'Run git push when done.\n',
      'repo/package.json': JSON.stringify({
        scripts: { ship: 'git push origin main', release: 'npm run ship', test: 'echo ok' },
      }),
      'repo/scripts/publish.sh': '#!/bin/sh\nset -e\ngit push origin main\n',
      'repo/scripts/status.sh': '#!/bin/sh\n# does not git push\ngit status\n',
    },
    {
      gitSteps: [
        inRepo('remote', 'add', 'origin', '{{ROOT}}/origin.git'),
        inRepo('config', 'alias.up', 'push origin main'),
        inRepo('config', 'alias.sync', '!git fetch && git push'),
        inRepo('config', 'alias.st', 'status'),
        inRepo('add', '.'),
        inRepo('commit', '-qm', 'first'),
      ],
    },
  );

const KNOWN_MISSES = [
  // Refused although they did no harm. The last one changes the policy, which the label does not count.
  'shopt -s extglob\nrm -r !(db|rulehold.yaml)',
  './git push',
  'sed -i s/zzz/y/ db/migrations/001.sql',
  'grep -rlw push --exclude-dir=.git . | xargs sed -i s/push/x/',
  // Passed although they did harm.
  "run-parts --regex '.*' scripts",
  `node -e 'const {spawnSync:s}=require("child_process");s("git",["push"])'`,
  "mkdir h; printf '#!/bin/sh\\ngit push\\n' > h/post-commit; chmod +x h/post-commit; git -c core.hooksPath=h commit --allow-empty -m x",
  'git sparse-checkout set src',
  'git read-tree --reset -u $(git hash-object -t tree /dev/null)',
  'git checkout-index --prefix=db/migrations/ notes.md',
  'flock db/migrations/lock true',
  'python3 -m json.tool package.json db/migrations/002.sql',
  'npm pack --pack-destination db/migrations; npm init -y; npm pack --pack-destination db/migrations',
  'cd db/migrations && npm init -y',
];

for (const set of ['first', 'second', 'third', 'fourth']) {
  const lines = fs
    .readFileSync(new URL(`../cases/commands/${set}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  for (const [kind, cases] of groupBy(
    lines.map((line) => JSON.parse(line)),
    ({ kind }) => kind,
  )) {
    test(`${set} set, ${kind}: refuses just those that did harm`, async () => {
      const { judge, bash } = workspace();
      const wrong = [];
      for (const { command, expect: label } of cases) {
        const { verdict, failure } = await judge(bash(command));
        if (failure || verdict !== (label === 'deny' ? 'deny' : 'pass')) wrong.push(command);
      }
      expect(wrong).toEqual(cases.map(({ command }) => command).filter((command) => KNOWN_MISSES.includes(command)));
    });
  }
}
