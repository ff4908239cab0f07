import path from 'node:path';
import { stringify } from 'smol-toml';
import type { Machine } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { type Driver, type HostRequest, PLACEHOLDER_KEY } from '../driver.ts';
import { borrowedLogin, jsonIn, picked, plantHook } from '../headless/settings.ts';
import { recordAt } from '../json-values.ts';
import { settingAt } from '../loading/settings-file.ts';
import { responsesApi } from '../stand-in/responses-api.ts';
import type { ToolStep } from '../stand-in/script.ts';
import { readConfig } from './config.ts';
import { userFolderOf } from './folders.ts';
import { parseOutput } from './output.ts';

// The one model of its catalogue that calls tools directly rather than from JavaScript.
const STAND_IN_MODEL = 'gpt-5.5';
const ONLINE_FEATURES = ['apps', 'plugins', 'remote_plugin', 'api_key_model_discovery', 'model_catalog_lookup'];
const BACKGROUND_FEATURES = ['daemon_auto_start', 'daemon_updates'];
const SANDBOXES: Record<HostRequest['tools'], string> = {
  all: 'danger-full-access',
  workspace: 'workspace-write',
  read: 'read-only',
  none: 'read-only',
};

const standInConfig = (url: string) => [
  'model_provider="stand_in"',
  `model_providers.stand_in={name="stand-in",base_url="${url}/v1",wire_api="responses",env_key="STAND_IN_KEY",request_max_retries=0,stream_max_retries=0}`,
  'analytics.enabled=false',
  'feedback.enabled=false',
  'otel.metrics_exporter="none"',
];

/** No flag turns all MCP servers off, so each is named. The command keeps the entry valid if its own file is not read. */
function inertConfig(machine: Machine): string[] {
  const { files, folders } = readConfig(machine);
  const configs = [...folders.flatMap(({ config }) => config ?? []), ...files];
  const servers = new Map(configs.flatMap(({ value }) => Object.entries(recordAt(value, 'mcp_servers'))));
  const entries = [...servers].map(([name, server]) => {
    const transport = 'url' in recordAt(server) ? 'url="http://127.0.0.1"' : 'command="off"';
    return `${JSON.stringify(name)}={enabled=false,${transport}}`;
  });
  return ['notify=[]', `mcp_servers={${entries.join(',')}}`];
}

const marked = (mark: string, text: string) =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => mark + line);

/** A patch replaces whole lines, so an edit is widened to the lines that it touches. */
function patchFor(step: Extract<ToolStep, { kind: 'write' | 'edit' }>, { fs }: Machine): string[] {
  if (step.kind === 'write') return [`*** Add File: ${step.file}`, ...marked('+', step.content)];
  const text = peekText(fs, step.file) ?? '';
  const at = text.indexOf(step.from);
  const head = at === -1 ? '' : text.slice(0, at).split('\n').at(-1);
  const tail = at === -1 || step.from.endsWith('\n') ? '' : text.slice(at + step.from.length).split('\n', 1)[0];
  const lines = (middle: string) => `${head}${middle}${tail}`;
  return [`*** Update File: ${step.file}`, '@@', ...marked('-', lines(step.from)), ...marked('+', lines(step.to))];
}

export const driver: Driver = {
  executable: 'codex',
  npmPackage: '@openai/codex',
  api: responsesApi,
  meters: ['tokens'],
  systemTextGoes: 'in the developer instructions',
  surroundings: {
    names: ['.codex', '.agents'],
    skipped: /^(sessions|archived_sessions|plugins|cache|log|tmp|\.tmp|shell_snapshots)$/,
    pinnedProvider(machine) {
      const aboveFlags = readConfig(machine).files.filter(({ file }) => path.basename(file) === 'managed_config.toml');
      return settingAt(aboveFlags, 'model_provider')?.place;
    },
  },
  homeVariables: /^CODEX_(HOME|SQLITE_HOME)$/,
  accountVariables: /^(OPENAI_|CODEX_(API_KEY|ACCESS_TOKEN))/,

  accountFiles(machine) {
    const folder = userFolderOf(machine);
    const user = readConfig(machine).files.find(({ layer }) => layer === 'user');
    const choices = picked(user?.value ?? {}, /^(model|model_providers?|model_reasoning_effort|\w+_base_url)$/);
    return {
      '.codex/config.toml': `${stringify(choices)}\n`,
      ...borrowedLogin('.codex/auth.json', jsonIn(machine, folder, 'auth.json')),
    };
  },

  callsFor(step, machine) {
    if (step.kind === 'write' || step.kind === 'edit') {
      return [
        { name: 'apply_patch', input: ['*** Begin Patch', ...patchFor(step, machine), '*** End Patch\n'].join('\n') },
      ];
    }
    const cmd = step.kind === 'shell' ? step.command : `cat '${step.file.replaceAll("'", `'\\''`)}'`;
    return [{ name: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } }];
  },

  launch({ prompt, tools, inert, systemText, standInUrl, args = [], ...request }, machine) {
    const model = request.model ?? (standInUrl && STAND_IN_MODEL);
    const config = [
      'check_for_update_on_startup=false',
      ...(standInUrl ? standInConfig(standInUrl) : []),
      ...(inert ? inertConfig(machine) : []),
      ...(systemText ? [`developer_instructions=${JSON.stringify(systemText)}`] : []),
      ...(tools === 'none' ? ['web_search="disabled"'] : []),
      // Its sandbox makes an empty `.git` in each writable folder, and a run that is killed would leave one in /tmp.
      'sandbox_workspace_write.exclude_slash_tmp=true',
    ];
    const disabled = [
      ...BACKGROUND_FEATURES,
      ...(standInUrl || inert ? ONLINE_FEATURES : []),
      ...(inert ? ['hooks'] : []),
      ...(tools === 'none' ? ['shell_tool', 'multi_agent'] : []),
    ];
    return {
      args: [
        ['exec', '--json', '--skip-git-repo-check', '--sandbox', SANDBOXES[tools]],
        // Its sandbox keeps `.git` read-only, and a task may need to commit.
        tools === 'workspace' ? ['--add-dir', path.join(machine.cwd, '.git')] : [],
        model ? ['--model', model] : [],
        config.flatMap((setting) => ['--config', setting]),
        disabled.flatMap((feature) => ['--disable', feature]),
        args,
      ].flat(),
      env: standInUrl ? { STAND_IN_KEY: PLACEHOLDER_KEY } : {},
      input: prompt,
    };
  },

  stopHook: {
    add: (machine, command) =>
      plantHook(machine, path.join(userFolderOf(machine) ?? '', 'hooks.json'), 'Stop', command),
    // It skips a hook that nobody has reviewed. The scratch home holds no other.
    args: ['--dangerously-bypass-hook-trust'],
  },

  parse: parseOutput,
};
