import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import { foldersUpFrom } from '../../system/paths.ts';
import { type Driver, type HostRequest, PLACEHOLDER_KEY } from '../driver.ts';
import { borrowedLogin, jsonIn, overrideSettings, picked } from '../headless/settings.ts';
import { recordAt } from '../json-values.ts';
import { chatApi } from '../stand-in/chat-api.ts';
import { userFolderOf } from './folders.ts';
import { parseOutput } from './output.ts';

const TOOL_FLAGS: Record<HostRequest['tools'], string[]> = {
  all: ['--allow-all-tools', '--allow-all-paths'],
  workspace: ['--allow-all-tools'],
  read: [],
  none: ['--available-tools', 'none'],
};

function mcpServers(machine: Machine): string[] {
  const inProject = foldersUpFrom(machine.cwd).flatMap((folder) =>
    ['.mcp.json', path.join('.github', 'mcp.json')].map((name) => jsonIn(machine, folder, name)),
  );
  const configs = [jsonIn(machine, userFolderOf(machine), 'mcp-config.json'), ...inProject];
  return configs.flatMap((config) => Object.keys(recordAt(config['mcpServers'] ?? config)));
}

/** A trusted repository can switch hooks back on, so the scratch copies lose their trust too. */
function silence(machine: Machine): void {
  const home = userFolderOf(machine);
  const overrides = { disableAllHooks: true, hooks: undefined, trustedFolders: undefined, trusted_folders: undefined };
  for (const name of ['settings.json', 'config.json']) {
    const file = home && path.join(home, name);
    if (file && (name === 'settings.json' || machine.fs.stat(file))) overrideSettings(machine, file, overrides);
  }
}

export const driver: Driver = {
  executable: 'copilot',
  npmPackage: '@github/copilot',
  api: chatApi,
  meters: [],
  surroundings: {
    names: ['.copilot', '.github', '.claude', '.agents'],
    skipped: /^(session-state|installed-plugins|extensions|pkg|logs|workflows|projects|plugins|todos|file-history)$/,
  },
  homeVariables: /^COPILOT_(HOME|CUSTOM_INSTRUCTIONS_DIRS|SKILLS_DIRS)$/,
  accountVariables: /^(COPILOT_(PROVIDER_|GITHUB_TOKEN|MODEL)|GH_TOKEN|GITHUB_TOKEN)/,

  accountFiles: (machine) =>
    borrowedLogin(
      '.copilot/config.json',
      picked(jsonIn(machine, userFolderOf(machine), 'config.json'), /^model$|logged_?in_?user|copilot_?tokens/i),
    ),

  callsFor(step, { fs }) {
    if (step.kind === 'shell')
      return [{ name: 'bash', input: { command: step.command, description: 'Run a command' } }];
    if (step.kind === 'read') return [{ name: 'view', input: { path: step.file } }];
    const edit = (from: string, to: string) => [
      { name: 'edit', input: { path: step.file, old_str: from, new_str: to } },
    ];
    if (step.kind === 'edit') return edit(step.from, step.to);
    // `create` refuses a file that exists.
    const before = fs.read(step.file);
    if (Buffer.isBuffer(before)) return edit(before.toString(), step.content);
    return [{ name: 'create', input: { path: step.file, file_text: step.content } }];
  },

  launch({ prompt, tools, inert, model, standInUrl, args = [] }, machine) {
    const standIn = standInUrl && {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${standInUrl}/v1`,
      COPILOT_PROVIDER_API_KEY: PLACEHOLDER_KEY,
      COPILOT_MODEL: model ?? 'stand-in',
    };
    if (inert) silence(machine);
    const servers = inert ? mcpServers(machine) : [];
    // Without trust, it runs neither the hooks nor the MCP servers of a repository. The variable trusts the whole
    // repository, while the flag narrows that to the start folder and so skips the root's hooks.
    const allowsAll = !inert && tools !== 'none';
    return {
      args: [
        ['--prompt', prompt, '--output-format', 'json', '--no-auto-update', '--no-ask-user'],
        inert ? ['--disable-builtin-mcps'] : [],
        !inert && !allowsAll ? ['--trust-folder'] : [],
        servers.flatMap((name) => ['--disable-mcp-server', name]),
        model ? ['--model', model] : [],
        TOOL_FLAGS[tools],
        args,
      ].flat(),
      env: { ...standIn, COPILOT_ALLOW_ALL: allowsAll ? 'true' : undefined },
    };
  },

  parse: parseOutput,
};
