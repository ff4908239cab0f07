import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { serverPlaceOf } from '../../src/gate/content/eslint/place.ts';
import { lintTexts } from '../../src/gate/content/lint.ts';
import { controlIn, lintScratch, PACKAGES, propose, typedProject } from '../support/lint.ts';

const FLOATING = '@typescript-eslint/no-floating-promises';
const CALLS_SAVE = "import { save } from './save.js';\nsave();\n";
const SYNC_SAVE = 'export function save(): void {}\n';
const ASYNC_SAVE = 'export async function save(): Promise<void> {}\n';

const eslintOn = (box) => (texts, call?) => propose(box, controlIn(box, { kind: 'lint' }), texts, call);
const placeOf = (box) => serverPlaceOf(box.machine, box.at('repo'));
const serverOf = (box) => JSON.parse(fs.readFileSync(placeOf(box).record, 'utf8')).pid;
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

function lintAs(box, name, text, more = {}) {
  const file = box.at(`repo/${name}`);
  const job = { machine: box.machine, root: box.at('repo'), deadline: Date.now() + 100_000 };
  return lintTexts({ ...job, files: [file], texts: new Map([[file, text]]), ...more });
}

describe.each(['projectService: true', 'project: true'])('type-aware ESLint with %s', (types) => {
  test('stays right through a session of proposals and changes on disk, under CI=true', async () => {
    const box = lintScratch(typedProject(types), { env: { CI: 'true' } });
    const judge = eslintOn(box);
    const floats = (name) => [`${name}:2 ${FLOATING}`];

    // The proposal is linted, not the clean file on disk.
    expect(await judge({ 'src/main.ts': CALLS_SAVE })).toEqual(floats('src/main.ts'));
    expect(await judge({ 'src/main.ts': CALLS_SAVE.replace('\nsave', '\nvoid save') })).toEqual([]);
    const server = serverOf(box);

    // A proposal that was never written leaves no trace.
    expect(await judge({ 'src/save.ts': SYNC_SAVE })).toEqual([]);
    expect(await judge({ 'src/main.ts': CALLS_SAVE })).toEqual(floats('src/main.ts'));

    // An import that changed on disk has its new type.
    box.write({ 'repo/src/save.ts': SYNC_SAVE });
    expect(await judge({ 'src/main.ts': CALLS_SAVE })).toEqual([]);

    // The files of one patch see each other, in either order.
    expect(await judge({ 'src/main.ts': CALLS_SAVE, 'src/save.ts': ASYNC_SAVE })).toEqual(floats('src/main.ts'));
    expect(await judge({ 'src/save.ts': ASYNC_SAVE, 'src/main.ts': CALLS_SAVE })).toEqual(floats('src/main.ts'));
    expect(await judge({ 'src/main.ts': CALLS_SAVE })).toEqual([]);

    // Unwritten files in an unwritten folder have types, and are gone afterwards.
    const usesNew = CALLS_SAVE.replace('./save', './new/save');
    const patch = { 'src/new/use.ts': CALLS_SAVE, 'src/new/save.ts': ASYNC_SAVE };
    expect(await judge(patch)).toEqual(floats('src/new/use.ts'));
    expect(await judge({ 'src/main.ts': usesNew })).toEqual([]);

    // A file that ESLint ignores is not judged, but still gives its types.
    const usesGenerated = CALLS_SAVE.replace('./save', './generated/save');
    box.write({ 'repo/src/generated/save.ts': SYNC_SAVE });
    expect(await judge({ 'src/main.ts': usesGenerated })).toEqual([]);
    box.write({ 'repo/src/generated/save.ts': ASYNC_SAVE });
    expect(await judge({ 'src/main.ts': usesGenerated })).toEqual(floats('src/main.ts'));
    expect(await judge({ 'src/generated/use.ts': CALLS_SAVE })).toEqual([]);
    expect(await judge({ 'src/main.ts': usesGenerated, 'src/generated/save.ts': undefined })).toEqual([]);

    // After all that, the same server says exactly what ESLint's own command says.
    const text = `${usesGenerated}${CALLS_SAVE.replace('{ save }', '{ save as other }').replace('\nsave', '\nother')}`;
    box.write({ 'repo/src/main.ts': text });
    const command = [path.join(PACKAGES, 'eslint/bin/eslint.js'), '--format', 'json', 'src/main.ts'];
    const [cold] = JSON.parse(spawnSync(process.execPath, command, { cwd: box.cwd, env: box.env }).stdout.toString());
    const warm = await lintAs(box, 'src/main.ts', text);
    expect(warm.map(({ rule, line, column, message }) => [rule, line, column, message])).toEqual(
      cold.messages.map(({ ruleId, line, column, message }) => [ruleId, line, column, message]),
    );
    expect(warm).toHaveLength(1);
    expect(serverOf(box)).toBe(server);

    // A file that no tsconfig includes was not linted, which is not the same as clean.
    await expect(judge({ 'loose.ts': CALLS_SAVE })).rejects.toThrow(
      /could not be checked\. ESLint failed: Parsing error/,
    );
  }, 300_000);
});

const plainProject = {
  'repo/eslint.config.mjs': "import rules from './lint/rules.mjs';\nexport default [{ rules }];\n",
  'repo/lint/rules.mjs': "export default { 'no-debugger': 'error' };\n",
  'repo/a.js': 'let a;\n',
};

describe('the ESLint server', () => {
  test('judges only what is new, and can ignore inline suppressions', async () => {
    const box = lintScratch({ ...plainProject, 'repo/a.js': 'debugger;\n', 'repo/broken.js': 'debugger;\n(\n' });
    const judge = eslintOn(box);
    const hidden = 'debugger; // eslint-disable-line\n';

    expect(await judge({ 'a.js': 'let a;\nif (a) {\n  debugger;\n}\n' })).toEqual([]);
    expect(await judge({ 'a.js': 'debugger;\nlet a;\ndebugger;\n' })).toEqual(['a.js:3 no-debugger']);
    expect(await judge({ 'b.js': hidden })).toEqual(['b.js:1 suppression']);
    expect(await judge({ 'b.js': 'debugger;\n(' })).toEqual(['b.js:2 syntax-error']);
    expect(await judge({ 'broken.js': 'debugger;\nif (1) debugger;\n' })).toEqual(['broken.js:2 no-debugger']);
    expect(await lintAs(box, 'b.js', hidden)).toEqual([]);
    expect(await lintAs(box, 'b.js', hidden, { ignoreSuppressions: true })).toMatchObject([{ rule: 'no-debugger' }]);
  });

  test('follows a change to a file that the configuration imports, and recovers from a broken one', async () => {
    const box = lintScratch(plainProject);
    const judge = () => eslintOn(box)({ 'a.js': 'debugger;\nvar a;\n' });

    expect(await judge()).toEqual(['a.js:1 no-debugger']);
    box.write({ 'repo/lint/rules.mjs': "export default { 'no-var': 'warn' };\n" });
    expect(await judge()).toEqual(['a.js:2 no-var']);
    box.write({ 'repo/eslint.config.mjs': "throw new Error('half saved');\n" });
    await expect(judge()).rejects.toThrow('Control clean could not be checked. ESLint failed: half saved');
    box.write(plainProject);
    expect(await judge()).toEqual(['a.js:1 no-debugger']);
  });

  test('says that ESLint is missing, and follows its installation and upgrade', async () => {
    const box = lintScratch(plainProject, { links: {} });
    const install = (version) =>
      box.write({
        'repo/node_modules/eslint/package.json': JSON.stringify({ version }),
        'repo/node_modules/eslint/index.js': `exports.ESLint = class {
          isPathIgnored() {}
          calculateConfigForFile() {}
          lintText() { return [{ messages: [{ ruleId: 'v${version}', message: '', line: 1 }] }]; }
        };`,
      });
    const judge = () => eslintOn(box)({ 'b.js': 'b;\n' });

    await expect(judge()).rejects.toThrow(`ESLint is not installed in ${box.cwd}.`);
    install('1.0.0');
    expect(await judge()).toEqual(['b.js:1 v1.0.0']);
    install('2.0.0');
    expect(await judge()).toEqual(['b.js:1 v2.0.0']);
  });

  test('survives a rule that hangs or exits', async () => {
    const rule = '{ create: () => ({ DebuggerStatement() { for (;;); }, EmptyStatement() { process.exit(3); } }) }';
    const config = `export default [{ plugins: { own: { rules: { odd: ${rule} } } }, rules: { 'own/odd': 2, 'no-var': 2 } }];`;
    const judge = eslintOn(lintScratch({ 'repo/eslint.config.mjs': config }));

    await expect(judge({ 'a.js': ';' })).rejects.toThrow('ESLint exited with status 3.');
    expect(await judge({ 'a.js': 'let a;' })).toEqual([]);
    await expect(judge({ 'a.js': 'debugger;' }, { deadline: Date.now() + 500 })).rejects.toThrow(
      'did not finish in time',
    );
    expect(await judge({ 'a.js': 'var a;' })).toEqual(['a.js:1 no-var']);
  });

  test.skipIf(process.platform === 'win32')('is owner-only, and survives a race and a stale socket', async () => {
    const box = lintScratch(plainProject);
    const race = () => Promise.all(['a', 'b', 'c'].map((name) => eslintOn(box)({ [`${name}.js`]: 'debugger;\n' })));
    const expected = [['a.js:1 no-debugger'], ['b.js:1 no-debugger'], ['c.js:1 no-debugger']];

    expect(await race()).toEqual(expected);
    const { address } = placeOf(box);
    expect([address, path.dirname(address)].map((file) => fs.statSync(file).mode & 0o777)).toEqual([0o600, 0o700]);

    const killed = serverOf(box);
    process.kill(killed, 'SIGKILL');
    expect(await race()).toEqual(expected);
    expect(serverOf(box)).not.toBe(killed);
  });

  test('exits when idle, and leaves nothing behind', async () => {
    const box = lintScratch(plainProject, { env: { RULEHOLD_LINT_IDLE_SECONDS: '0.5' } });
    expect(await eslintOn(box)({ 'a.js': 'let b;\n' })).toEqual([]);
    const { address, record } = placeOf(box);
    await eventually(() => expect([address, record].filter((file) => fs.existsSync(file))).toEqual([]));
  });
});
