import path from 'node:path';
import { homePath, type Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { parseJson } from '../../system/structured.ts';
import { type Driver, PLACEHOLDER_KEY } from '../driver.ts';
import { borrowedLogin, jsonIn, merged, picked, type Settings } from '../headless/settings.ts';
import { recordAt } from '../json-values.ts';
import { chatApi } from '../stand-in/chat-api.ts';
import { userFolderOf } from './folders.ts';
import { parseOutput } from './output.ts';

const OFFLINE = {
  OPENCODE_DISABLE_MODELS_FETCH: '1',
  OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  // It tries to install a package into each of its config folders.
  npm_config_offline: 'true',
};

const configsIn = (machine: Machine, folder: string | undefined): Settings[] =>
  ['config.json', 'opencode.json', 'opencode.jsonc'].map((name) => jsonIn(machine, folder, name));

const userConfigs = (machine: Machine) => configsIn(machine, userFolderOf(machine));

/** No flag turns all MCP servers off, so each is named. Formatters and language servers are programs too. */
function inertConfig(machine: Machine, inline: Settings): Settings {
  const { env, cwd } = machine;
  const inProject = foldersUpFrom(cwd).flatMap((folder) => [folder, path.join(folder, '.opencode')]);
  const folders = [...inProject, homePath(machine, '.opencode'), env['OPENCODE_CONFIG_DIR'], '/etc/opencode'];
  const named = jsonIn(machine, cwd, env['OPENCODE_CONFIG'] ?? '');
  const configs = [inline, named, ...userConfigs(machine), ...folders.flatMap((folder) => configsIn(machine, folder))];
  const servers = configs.flatMap((config) => Object.keys(recordAt(config, 'mcp')));
  return { mcp: Object.fromEntries(servers.map((name) => [name, { enabled: false }])), lsp: false, formatter: false };
}

const standInConfig = (url: string, model: string): Settings => ({
  enabled_providers: ['stand-in'],
  provider: {
    'stand-in': {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: PLACEHOLDER_KEY },
      models: { [model]: {} },
    },
  },
});

export const driver: Driver = {
  executable: 'opencode',
  npmPackage: 'opencode-ai',
  api: chatApi,
  meters: ['cost', 'tokens'],
  surroundings: {
    names: ['.opencode', 'opencode.json', 'opencode.jsonc', '.claude', '.agents'],
    skipped: /^(plugins?|tools?|bin|projects|todos|file-history)$/,
  },
  homeVariables: /^OPENCODE_(CONFIG(_DIR|_CONTENT)?|DB)$/,
  accountVariables: /_API_KEY$/,

  accountFiles(machine) {
    const choices = picked(userConfigs(machine).reduce(merged), /^(model|provider)$/);
    const login = jsonIn(
      machine,
      machine.env['XDG_DATA_HOME'] || homePath(machine, '.local', 'share'),
      'opencode/auth.json',
    );
    return {
      '.config/opencode/opencode.json': JSON.stringify(choices),
      ...borrowedLogin('.local/share/opencode/auth.json', login),
    };
  },

  callsFor(step, { fs }) {
    if (step.kind === 'shell')
      return [{ name: 'bash', input: { command: step.command, description: 'Run a command' } }];
    const target = { filePath: step.file };
    const read = { name: 'read', input: target };
    if (step.kind === 'read') return [read];
    if (step.kind === 'edit')
      return [read, { name: 'edit', input: { ...target, oldString: step.from, newString: step.to } }];
    return [...(fs.stat(step.file) ? [read] : []), { name: 'write', input: { ...target, content: step.content } }];
  },

  launch({ prompt, tools, inert, model, standInUrl, args = [] }, machine) {
    const inline = recordAt(parseJson(machine.env['OPENCODE_CONFIG_CONTENT'] ?? '', { comments: true }).value);
    const config = [
      inline,
      { share: 'disabled', snapshot: false },
      standInUrl ? standInConfig(standInUrl, model ?? 'script') : {},
      inert ? inertConfig(machine, inline) : {},
      tools === 'none' ? { permission: { '*': 'deny' } } : {},
    ].reduce<Settings>(merged, {});
    const chosen = standInUrl ? `stand-in/${model ?? 'script'}` : model;
    return {
      args: [
        ['run', '--format', 'json', '--title', 'rulehold'],
        chosen ? ['--model', chosen] : [],
        inert ? ['--pure'] : [],
        tools === 'all' || tools === 'read' ? ['--auto'] : [],
        args,
      ].flat(),
      env: {
        ...(standInUrl && OFFLINE),
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
      },
      input: prompt,
    };
  },

  parse: parseOutput,
};
