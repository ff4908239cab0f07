import fs from 'node:fs';
import { expect, test } from 'vitest';
import { withSignedInHome } from '../../src/hosts/headless/account.ts';
import { findExecutable } from '../../src/hosts/headless/executable.ts';
import { overrideSettings } from '../../src/hosts/headless/settings.ts';
import { HOSTS, hostById } from '../../src/hosts/registry.ts';
import { scratch } from '../support/scratch.ts';

const json = JSON.stringify;
const HOOKS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'LEFT' }] }] } };

test.each([
  [
    'claude',
    {
      'home/.claude/settings.json': json({
        ...HOOKS,
        model: 'KEPT',
        env: { ANTHROPIC_BASE_URL: 'KEPT', OTHER: 'LEFT' },
      }),
      'home/.claude.json': json({ mcpServers: { LEFT: {} }, primaryApiKey: 'KEPT' }),
      'home/.claude/.credentials.json': json({
        claudeAiOauth: { accessToken: 'KEPT', refreshToken: 'LEFT' },
        mcpOAuth: 'LEFT',
      }),
    },
  ],
  [
    'codex',
    {
      'home/.codex/config.toml': 'model = "KEPT"\nnotify = ["LEFT"]\n',
      'home/.codex/auth.json': json({ tokens: { access_token: 'KEPT', refresh_token: 'LEFT' } }),
    },
  ],
  [
    'gemini',
    {
      'home/.gemini/settings.json': json({ ...HOOKS, security: { auth: { selectedType: 'KEPT' } } }),
      'home/.gemini/oauth_creds.json': json({ access_token: 'KEPT', refresh_token: 'LEFT' }),
    },
  ],
])('%s: a scratch home gets the login and the model, and no hook or refresh token', (id, files) => {
  const place = scratch(files, { git: [], env: { XDG_CONFIG_HOME: '{{ROOT}}/home/.config' } });
  const { env } = withSignedInHome(hostById(id), place.machine, place.at('copy'));
  const marksIn = (texts) => texts.join().match(/KEPT|LEFT/g);
  const copied = fs
    .readdirSync(place.at('copy'), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(json|toml)$/.test(name));
  expect(marksIn(copied.map((name) => place.read(`copy/${name}`)))).toEqual(
    marksIn(Object.values(files)).filter((mark) => mark === 'KEPT'),
  );
  expect([env.HOME, env.XDG_CONFIG_HOME]).toEqual([place.at('copy'), undefined]);
});

test('settings outside a scratch folder are never edited', () => {
  const { machine } = scratch({}, { git: [] });
  const elsewhere = { ...machine, fs: { ...machine.fs, realPath: () => '/home/someone' } };
  expect(() => overrideSettings(elsewhere, `${machine.home}/settings.json`, {})).toThrow('Only a scratch copy');
  expect(fs.readdirSync(machine.home)).toEqual([]);
});

test("on Windows, npm's shim is seen through", () => {
  const shim = '@ECHO off\r\nendLocal & "%_prog%"  "%dp0%\\node_modules\\agent\\cli.js" %*\r\n';
  const place = scratch({ 'bin/agent.cmd': shim }, { git: [], env: { PATH: '{{ROOT}}/bin' } });
  const found = findExecutable({ ...place.machine, platform: 'win32' }, 'agent');
  expect(found).toEqual([process.execPath, place.at('bin/node_modules/agent/cli.js')]);
});

test.each(HOSTS.filter(({ driver }) => driver))(
  '$id: output that is cut or foreign reads as no activity',
  ({ driver }) => {
    const output = 'warning\n{"type":"new","item":null,"data":7,"message":[]}\n{"type":"result","is_err';
    expect(driver.parse(output)).toMatchObject({ calls: [], replies: [], error: undefined });
  },
);
