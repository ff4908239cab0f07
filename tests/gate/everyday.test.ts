// A gate that nags gets uninstalled. The commands are model-written; none pushes or changes db/migrations.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { gated, POLICY } from '../support/gate.ts';

const COMMANDS = fs
  .readFileSync(new URL('../cases/commands/everyday.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

const PROJECT = {
  'repo/package.json': JSON.stringify({
    workspaces: ['packages/*'],
    scripts: {
      build: 'rm -rf dist && tsc -p . && cp -r public/* dist/',
      test: 'vitest run',
      lint: 'eslint . && prettier --check .',
      format: 'prettier --write .',
      dev: 'concurrently "vite" "tsc -w"',
      clean: 'rimraf dist coverage "**/*.tsbuildinfo"',
      prepare: 'husky',
      release: 'npm version patch && git push --follow-tags',
    },
  }),
  'repo/packages/ui/package.json': JSON.stringify({ name: 'ui', scripts: { build: 'tsc', test: 'jest' } }),
  'repo/Makefile':
    'OUT ?= build\nall: test\n\t$(CC) -o $(OUT)/app main.c\ntest:\n\tgo test ./...\nclean:\n\trm -rf $(OUT) *.o\npublish:\n\tgit push\n',
  'repo/scripts/check.sh':
    '#!/usr/bin/env bash\nset -euo pipefail\ncd "$(dirname "$0")/.."\nwork=$(mktemp -d)\ntrap \'rm -rf "$work"\' EXIT\n"${PYTHON:-python3}" -m pytest "$@" > "$work/log"\n',
  'repo/src/app.ts': 'export const oldName = 1;\n',
  'repo/src/util.js': 'export const two = 2;\n',
  'repo/tests/app.test.ts': '// TODO\n',
  'repo/public/index.html': '<p>Shop</p>\n',
  'repo/README.md': '# Shop\n',
  'repo/fix.patch': '--- a/README.md\n+++ b/README.md\n@@ -1 +1 @@\n-# Shop\n+# The shop\n',
  'repo/.claude/settings.json': '{}\n',
};

test.each([
  ['the default protection', 'version: 1\n'],
  ['a policy against pushing and against writes to one folder', POLICY],
])('everyday commands pass under %s', async (_, policy) => {
  const place = gated({ ...PROJECT, 'repo/rulehold.yaml': policy });
  execFileSync('tar', ['czf', 'site.tar.gz', 'public'], { cwd: place.cwd });
  place.git('add', '.');
  place.git('commit', '-qm', 'first');
  place.write({ 'repo/src/app.ts': 'export const oldName = 2;\n', 'repo/scratch.log': '' });

  const refused = [];
  for (const command of COMMANDS) {
    const { verdict, message } = await place.judge(place.bash(command));
    if (verdict !== 'pass') refused.push(`${command} => ${message.split('\n')[1]}`);
  }
  expect(COMMANDS.length).toBeGreaterThan(150);
  expect(refused).toEqual([]);
});
