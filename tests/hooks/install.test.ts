import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gateStatus } from '../../src/hosts/hooks/gate-status.ts';
import { hostById } from '../../src/hosts/registry.ts';
import { appendToList, removeValue } from '../../src/system/json-edit.ts';
import { parseJson } from '../../src/system/structured.ts';
import { gated } from '../support/gate.ts';
import { BIN, scratch } from '../support/scratch.ts';
import { grouped, json, NO_PUSH } from './support.ts';

const HOSTS = ['claude', 'codex', 'gemini', 'copilot', 'opencode', 'cursor'];
const LAUNCHER = 'home/.local/share/rulehold/bin/rulehold';
const SETTINGS = 'repo/.claude/settings.json';

/** Every file's bytes, but for rulehold's own state. */
const filesOf = ({ root }) =>
  Object.fromEntries(
    fs
      .readdirSync(root, { recursive: true })
      .filter((name) => !name.includes(path.join('.local', 'state')) && fs.statSync(path.join(root, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(root, name), 'latin1')]),
  );

const install = (place, host, ...more) => place.json(['install', '--yes', '--host', host, ...more]);
const uninstall = (place, ...more) => place.json(['uninstall', '--yes', ...more]);

describe.each(HOSTS)('%s', (host) => {
  test.each(['project', 'user', 'managed'])(
    'at the %s level: installs once, and leaves nothing behind',
    async (level) => {
      const place = scratch({ 'etc/rulehold/rulehold.yaml': NO_PUSH });
      const before = filesOf(place);
      const [status] = (await install(place, host, '--level', level)).hosts;
      const needsAPerson = (host === 'codex' && level !== 'managed') || (host === 'copilot' && level === 'project');
      expect(status.live).toBe(!needsAPerson);
      expect((await install(place, host, '--level', level)).files).toEqual([]);
      expect((await uninstall(place, '--level', level)).stillInstalled).toEqual([]);
      expect(filesOf(place)).toEqual(before);
    },
  );

  test('holds no machine path in the repository', async () => {
    const place = scratch();
    await install(place, host);
    const texts = Object.entries(filesOf(place))
      .filter(([name]) => name.startsWith('repo'))
      .map(([, text]) => text);
    expect(texts.join()).toContain(`rulehold hook --host ${host}`);
    for (const machinePath of [place.root, path.dirname(BIN), process.execPath])
      expect(texts.join()).not.toContain(machinePath);
  });

  describe.skipIf(process.platform === 'win32')('the installed command', () => {
    const READS = {
      claude: { name: 'Read', input: { file_path: 'a' } },
      codex: { name: 'Bash', input: { command: 'cat src/a.ts' } },
      gemini: { name: 'read_file', input: { file_path: 'a' } },
      copilot: { name: 'view', input: { path: 'a' } },
      opencode: { name: 'read', input: { filePath: 'a' } },
      cursor: { name: 'Read', input: { path: 'a' } },
    };

    test('without rulehold, refuses a change and says how to get it, but lets a read through', async () => {
      const place = scratch(
        { 'repo/rulehold.yaml': NO_PUSH },
        { env: { PATH: '/usr/bin:/bin', COPILOT_ALLOW_ALL: 'true' } },
      );
      await install(place, host, '--source', 'https://example.com/rulehold.git');
      for (const [file, text] of Object.entries(hostById(host).hooks.approval?.(place.machine) ?? {})) {
        place.write({ [path.relative(place.root, file)]: text });
      }
      const drill = (...args) => place.json(['drill', '--host', host, ...args]);
      expect((await drill('--command', 'cat a > b')).outcome).toBe('ran');
      expect((await drill('--command', 'git push')).outcome).toBe('blocked');

      fs.rmSync(place.at(LAUNCHER));
      const refused = await drill('--command', 'cat a > b');
      expect([refused.outcome, refused.steps[0].said]).toEqual([
        'blocked',
        expect.stringContaining('clone it from https://example.com/rulehold.git'),
      ]);
      expect((await drill('--call', JSON.stringify(READS[host]))).outcome).toBe('ran');
    });
  });
});

describe('the rest of a settings file', () => {
  const OWN = json({ model: 'x', ...grouped('PreToolUse', 'Bash', './mine.sh') });

  test.each([
    ['hooks of its own', OWN],
    ['CRLF, tabs and a BOM', `\uFEFF${OWN.replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${OWN}`, 'utf16le')],
    ['one line', JSON.stringify(JSON.parse(OWN))],
    ['empty containers', '{ "hooks": { "Stop": [ ] } }'],
    ['nothing in it', '{}\n'],
    ['no bytes', ''],
  ])('with %s is kept, and restored byte for byte', async (_, content) => {
    const place = scratch({ [SETTINGS]: content });
    const before = filesOf(place);
    expect((await install(place, 'claude')).hosts[0].live).toBe(true);
    await uninstall(place);
    expect(filesOf(place)).toEqual(before);
  });

  test('keeps what was changed after the install', async () => {
    const place = scratch({ [SETTINGS]: OWN });
    await install(place, 'claude');
    place.write({ [SETTINGS]: place.read(SETTINGS).replace('"x"', '"y"') });
    await uninstall(place);
    expect(place.read(SETTINGS)).toBe(OWN.replace('"x"', '"y"'));
  });

  test('keeps its comments where the host allows them', async () => {
    const text = '{\n  // mine\n  "ui": {} // too\n}\n';
    const place = scratch({ 'home/.gemini/settings.json': text });
    await install(place, 'gemini', '--level', 'user');
    expect(place.read('home/.gemini/settings.json')).toContain('// mine\n  "ui": {}, // too\n  "hooks"');
    fs.rmSync(place.at('home/.local/state'), { recursive: true });
    await uninstall(place, '--level', 'user');
    expect(place.read('home/.gemini/settings.json')).toBe(text);
  });

  test.each([
    ['{\n  // a comment\n}', '.claude/settings.json:2: Claude Code drops the whole file'],
    ['{\n  "hooks": ', '.claude/settings.json:2: It is not valid JSON'],
    ['{\n  "hooks": []\n}', '.claude/settings.json:2: "hooks" must be an object'],
  ])('that the host would drop stops the install: %j', async (content, message) => {
    const place = scratch({ [SETTINGS]: content });
    const before = filesOf(place);
    const { status, stderr } = await place.run(['install', '--yes', '--host', 'claude']);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(filesOf(place)).toEqual(before);
  });

  test('an edit and its undoing give back any JSON text', () => {
    const layout = fc.constantFrom(0, 2, '\t');
    const property = fc.property(
      fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { minKeys: 1 }),
      layout,
      (value, indent) => {
        const text = JSON.stringify(value, undefined, indent);
        const edited = appendToList(text, ['new hooks', 'Stop'], { a: 1 });
        expect(parseJson(edited).value).toEqual({ ...JSON.parse(text), 'new hooks': { Stop: [{ a: 1 }] } });
        expect(removeValue(edited, ['new hooks', 'Stop', 0])).toBe(text);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

test('nothing is written on --dry-run, on a no, or with nobody to ask', async () => {
  const place = scratch();
  const before = filesOf(place);
  const runs = [
    await place.run(['install', '--dry-run']),
    await place.run(['install'], { answer: 'n' }),
    await place.run(['install']),
  ];
  expect(runs.map(({ status }) => status)).toEqual([0, 2, 2]);
  expect(runs[0].stdout).toContain('.claude/settings.json (new file)');
  expect([filesOf(place), place.exists('home/.local')]).toEqual([before, false]);
});

test.each(['claude', 'gemini'])('%s is covered when it starts in a subfolder', async (host) => {
  const place = scratch({}, { cwd: 'repo/web' });
  expect((await install(place, host)).hosts[0].live).toBe(true);
  expect(place.git('status', '--porcelain', '--untracked-files=all')).toBe(`?? .${host}/settings.json`);
});

test('what two projects share stays until the second is uninstalled', async () => {
  const place = scratch({}, { git: ['repo', 'other'] });
  await install(place, 'gemini');
  await install(place, 'gemini', '-C', '../other');
  await uninstall(place);
  expect([LAUNCHER, 'home/.gemini/settings.json'].map(place.exists)).toEqual([true, true]);
  await uninstall(place, '-C', '../other');
  expect([LAUNCHER, 'home/.gemini'].map(place.exists)).toEqual([false, false]);
});

test("a teammate's install changes no committed file, and trusts the repository", async () => {
  const place = scratch();
  await install(place, 'codex', '--source', 'git@example.com:team/rulehold.git');
  fs.rmSync(place.at('home/.local'), { recursive: true });
  const { files } = await install(place, 'codex');
  expect(files.map(({ file }) => file)).toEqual([
    '~/.local/share/rulehold/bin/rulehold',
    '~/.local/state/rulehold/trust.json',
  ]);
});

test.skipIf(process.platform === 'win32')(
  'after the installed copy has gone, the hook takes the one on the PATH',
  async () => {
    const place = scratch({ 'repo/rulehold.yaml': NO_PUSH }, { links: { 'bin/rulehold': BIN } });
    await install(place, 'claude');
    fs.writeFileSync(place.at(LAUNCHER), place.read(LAUNCHER).replace(/^entry=.*/m, 'entry=/gone'));
    const env = { PATH: [place.at('bin'), place.env.PATH].join(path.delimiter) };
    expect((await place.json(['drill', '--host', 'claude'], { env })).hosts[0].live).toBe(true);
  },
);

test('a managed hook pins its policy, which must exist', async () => {
  const place = scratch({ 'etc/own.yaml': NO_PUSH });
  const { status, stderr } = await place.run(['install', '--yes', '--level', 'managed']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('There is no managed policy here')]);
  await install(place, 'claude', '--level', 'managed', '--policy', place.at('etc/own.yaml'));
  expect((await place.json(['drill', '--host', 'claude', '--command', 'git push'])).outcome).toBe('blocked');
});

test("OpenCode's gate is live before a call, but not at a stop", async () => {
  const place = scratch();
  await install(place, 'opencode');
  expect(['before-tool', 'stop'].map((moment) => gateStatus(hostById('opencode'), place.machine, moment).live)).toEqual(
    [true, false],
  );
});

test('a record in a newer format is refused', async () => {
  const place = scratch({ 'home/.local/state/rulehold/installs.json': '{"version":2}' });
  expect((await place.run(['uninstall', '--yes'])).stderr).toContain('It has format 2');
});

test.each(['claude', 'opencode'])('show lists the gate on %s as one row', async (host) => {
  const place = scratch();
  await install(place, host);
  const { stdout } = await place.run(['show', '--host', host]);
  expect(stdout).toMatch(/\nHooks\n {2}project +rulehold gate {2}\d events\n\n/);
});

test('settings that hold only the gate are not lost in a subfolder, and others still are', async () => {
  const place = scratch({ 'repo/CLAUDE.md': '- Use tabs.\n', 'repo/web/CLAUDE.md': '- Use React.\n' });
  const found = async () => (await place.json(['check', '--host', 'claude'])).findings.map(({ check }) => check);
  await install(place, 'claude');
  expect(await found()).toEqual([]);
  place.write({ [SETTINGS]: json({ ...JSON.parse(place.read(SETTINGS)), permissions: { deny: ['Bash(rm *)'] } }) });
  expect(await found()).toEqual(['lost-in-subfolder']);
});

test("filling in Codex's review keeps the rest of the user's config", async () => {
  const place = scratch({
    'home/.codex/config.toml': 'model = "mine"\n[projects."/other"]\ntrust_level = "trusted"\n',
  });
  await install(place, 'codex');
  const [text] = Object.values(hostById('codex').hooks.approval(place.machine));
  place.write({ 'home/.codex/config.toml': text });
  expect(gateStatus(hostById('codex'), place.machine).live).toBe(true);
  expect(text).toMatch(/model = "mine"[^]*"\/other"/);
});

test("Gemini CLI's system settings are protected where its variable has moved them", async () => {
  const env = { GEMINI_CLI_SYSTEM_SETTINGS_PATH: '{{ROOT}}/moved/gemini.json' };
  const commands = ['echo > ../moved/gemini.json', 'echo > ../moved/system-defaults.json', 'echo > ../moved/notes'];
  expect(await gated({}, { env }).refused(commands)).toEqual(commands.slice(0, 2));
});
