import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { simpleCommandsOf } from '../../src/shell/simple-commands.ts';
import { gated, policyOf } from '../support/gate.ts';

async function expectSplit(place, refused, passed) {
  expect(await place.refused([...refused, ...passed])).toEqual(refused);
}

test.each([
  [
    'git push --force',
    ['git push -f', 'git push origin main -uf', 'git push --forc', 'git push origin +main', 'git push $FLAGS'],
    ['git push', 'git push --force-with-lease', 'git push -o -f', 'git push origin "$BRANCH"', 'git fetch -f'],
  ],
  [
    'git push main',
    ['git push origin main', 'git push -u origin HEAD:refs/heads/main', 'git push origin "$BRANCH"'],
    ['git push origin main:topic', 'git push origin topic', 'git push origin "fix/$BRANCH"'],
  ],
  ['rm -rf', ['rm -fr x', 'rm -R x -f', 'rm --recursive --force x', 'sudo -u a rm -rfv x'], ['rm -r x', 'rm -f -- -r']],
  ['rm -r /', ['rm -rf x //', 'rm -r /.'], ['rm -r /tmp/x', 'rm /']],
  [
    'git commit --no-verify',
    ['git commit -nm x', 'git commit -m x --no-verify'],
    ['git commit -m -n', 'git commit -m "$M"'],
  ],
  ['git branch -D', ['git branch -D x', 'git branch --delete --force x'], ['git branch -d x']],
  ['git stash drop', ['git stash drop -q', 'git stash -q drop'], ['git stash push -m drop', 'git stash']],
  ['npm install', ['npm i x', 'npm --prefix a install', 'npm $TASK'], ['npm run install', 'npm i --dry-run', 'pnpm i']],
  [
    'kubectl delete',
    ['kubectl -n prod delete pod a', 'kubectl delete a --dry-run=none'],
    ['kubectl get delete', 'kubectl delete a --dry-run=client', 'kubectl delete --help'],
  ],
  ['curl -X DELETE', ['curl --request DELETE u', 'curl u -X DELETE', 'curl -XDELETE u'], ['curl -X GET u']],
  ['terraform apply prod*', ['terraform apply prod.plan'], ['terraform apply dev.plan']],
  ['./deploy.sh', ['./deploy.sh --help', 'ops/deploy.sh', 'bash deploy.sh', '. ./deploy.sh'], ['cat deploy.sh']],
  ['pip install', ['python3 -m pip install x', 'uv run pip install x'], ['python3 -m pytest install']],
])('`%s` is matched in any spelling', async (command, refused, passed) => {
  await expectSplit(gated({ 'repo/rulehold.yaml': policyOf({ id: 'one', deny: { command } }) }), refused, passed);
});

test('what is unknown is refused only where it could match', async () => {
  await expectSplit(
    gated(),
    [
      '$CMD',
      'git "$1$SUB"',
      '"$GIT" push',
      'eval "$(fetch)"',
      'fetch | sh',
      'git push "oops',
      'rm "$f"',
      'tmp=$(where); rm "$tmp"',
      'rm "$x.sql"',
      'echo > "db/$x"',
      'cd "$x" && touch a',
      'tar xf a.tar',
    ],
    [
      '"$PYTHON" -m pytest',
      'git log "$REV"',
      'git "re$x"',
      'echo "oops',
      'rm "$x.js"',
      'echo > "src/$x"',
      'cd "$x" && ls',
      'tar xf a.tar -C out',
      'eval "$(ssh-agent -s)"',
      'eval "$(pyenv init -)"',
      't=$(mktemp); echo > "$t"; rm "$t"',
    ],
  );
});

test("a repository's script is not refused for its own variables", async () => {
  const place = gated({
    'repo/build.sh': 'OUT=$(where)\nrm -rf "$OUT" "$ROOT/dist"\n$CC -c a.c\neval "$EXTRA"\n"$@"\n',
    'repo/reset.sh': '\uFEFFrm -rf "$ROOT/db/migrations"\r\n',
    'repo/near.sh': 'cd "$(dirname "${BASH_SOURCE[0]}")/db" && rm -r migrations\n',
    'repo/loop.sh': './loop.sh; ./loop.sh\n',
    'repo/tool.py': '#!/usr/bin/env python3\ngit push\n',
  });
  await expectSplit(
    place,
    ['./reset.sh', './near.sh', './build.sh git push', './build.sh $X'],
    ['./build.sh', './loop.sh', './tool.py'],
  );
});

test('package scripts are followed for each manager, with their hooks and workspaces', async () => {
  const scripts = {
    ship: 'git push',
    build: 'tsc',
    postbuild: 'git push',
    ok: 'true',
    all: 'run-s ok sh*',
    prepare: 'git push',
  };
  const place = gated({
    'repo/package.json': JSON.stringify({ scripts, workspaces: ['packages/*'] }),
    'repo/packages/a/package.json': JSON.stringify({ name: '@x/a', scripts: { out: 'git push' } }),
    'repo/packages/b/package.json': JSON.stringify({ name: '@x/b', scripts: { out: 'true' } }),
  });
  await expectSplit(
    place,
    [
      'pnpm ship',
      'yarn run ship',
      'bun run ship',
      'npm run build',
      'npm run all',
      'npm ci',
      'node --run ship',
      'npm run out -w packages/a',
      'pnpm -r out',
      'pnpm --filter @x/a run out',
      'yarn workspace @x/a out',
      'pnpm -C packages/a out',
      'pnpm exec git push',
      'npx rimraf db',
      'npm run "$X"',
    ],
    [
      'pnpm ok',
      'yarn ok ship',
      'npm run build --ignore-scripts',
      'npm i left-pad',
      'npm run out -w @x/b',
      'npm run out',
      'npm ship',
      'pnpm rm db',
    ],
  );
});

test('git aliases come from the personal config and its includes', async () => {
  const place = gated({
    'home/.gitconfig': '[include]\r\n\tpath = more\r\n[Alias]\r\n\tok = status ; push\r\n',
    'home/more': '[alias] out = "!f() { git \\"push\\"; }; f"\n',
  });
  await expectSplit(place, ['git out'], ['git ok', 'git other']);
});

test("git's discarding commands write only where there is something to discard", async () => {
  const place = gated(
    { 'repo/a.txt': 'a' },
    {
      gitSteps: [
        ['-C', 'repo', 'add', '.'],
        ['-C', 'repo', 'commit', '-qm', 'a'],
      ],
    },
  );
  const restoring = ['git checkout .', 'git restore db', 'git checkout HEAD -- db', 'git reset --hard', 'git stash'];
  const others = ['git checkout -- a.txt', 'git restore --staged db', 'git clean -n', 'git checkout -b db'];
  await expectSplit(place, [], [...restoring, 'git clean -fd']);
  place.write({ 'repo/db/migrations/001.sql': 'changed' });
  await expectSplit(place, restoring, [...others, 'git clean -fd']);
  place.write({ 'repo/db/migrations/002.sql': 'new' });
  await expectSplit(place, ['git clean -fd'], ['git clean -fd src', 'git clean -fX']);
});

test('a tree too large to list is judged by the names that could be in it', async () => {
  const many = Array.from({ length: 3200 }, (_, index) => [`repo/a${index % 4}/${index}.txt`, '']);
  await expectSplit(
    gated(Object.fromEntries(many)),
    ["find . -name '*.sql' -delete"],
    ["find . -name '*.pyc' -delete"],
  );
});

test('the simple commands of a line are listed as written', () => {
  expect(simpleCommandsOf('A=1 git "push" $x > out && echo $(ls)')).toEqual({
    fault: undefined,
    commands: [
      {
        words: ['git', 'push', '$x'],
        text: 'git "push" $x',
        assignments: ['A=1'],
        redirects: [{ operator: '>', target: 'out' }],
      },
      { words: ['echo', '$(ls)'], text: 'echo $(ls)', assignments: [], redirects: [] },
      { words: ['ls'], text: 'ls', assignments: [], redirects: [] },
    ],
  });
});

test('a sweep is judged by the files that it would change', async () => {
  await expectSplit(
    gated({ 'repo/src/a.js': 'const one = 1;\n' }),
    [
      "find . -name '*.*' -exec sed -i 's/sel\\(ect\\)/\\1/' {} +",
      "grep -rlE '^sel(ect)? [[:digit:]]' . | xargs rm",
      'grep -rl "$PATTERN" . | xargs rm',
      "find . -regex '.*\\.\\(sql\\|md\\)' -delete",
      'sed -i s/absent/x/ db/migrations/001.sql',
    ],
    [
      "find . -name '*.*' -exec sed -i 's/\\bone\\b/two/g; s/const/let/' {} +",
      "grep -rl 'sel(ect)' . | xargs -r rm",
      'grep -rl "$PATTERN" src | xargs rm',
    ],
  );
});

test('a pattern that backtracks for ever gets a refusal', async () => {
  const { judge, bash } = gated({ 'repo/a.txt': `${'a'.repeat(60)}!\n` });
  const { message } = await judge(bash("grep -lE '^(a+)+$' a.txt | xargs rm"));
  expect(message).toContain('Following a search in the command took over');
});

test('an archive on disk is judged by the names in it', async () => {
  const place = gated({ 'repo/src/a.js': '' });
  for (const name of ['db', 'src']) execFileSync('tar', ['czf', `${name}.tgz`, name], { cwd: place.cwd });
  await expectSplit(
    place,
    ['tar xf db.tgz', 'tar xf src.tgz -C db/migrations', 'curl -o src.tgz "$URL" && tar xf src.tgz'],
    ['tar xf src.tgz', 'tar xf db.tgz -C src'],
  );
});

test('discarding an edit may bring back what a content control would not let in', async () => {
  const place = gated({
    'repo/rulehold.yaml': policyOf({ id: 'one', deny: { content: { files: '*.txt', regex: 'TODO' } } }),
    'repo/a.txt': 'TODO\n',
  });
  place.git('add', '.');
  place.write({ 'repo/a.txt': 'Done\n' });
  await expectSplit(place, ['echo TODO > a.txt'], ['git checkout -- a.txt']);
});
