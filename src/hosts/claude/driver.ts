import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../../workspace/scratch.ts';
import { type Driver, type HostRequest, PLACEHOLDER_KEY, type Surroundings } from '../driver.ts';
import { borrowedLogin, jsonIn, picked, plantHook } from '../headless/settings.ts';
import { recordAt } from '../json-values.ts';
import { messagesApi } from '../stand-in/messages-api.ts';
import { stateFileOf, userFolderOf } from './folders.ts';
import { parseOutput } from './output.ts';
import { settingsOf } from './settings.ts';

const ACCOUNT_VARIABLES = /^(ANTHROPIC_|CLAUDE_CODE_(USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)|OAUTH_|API_KEY_))/;
const WORKING_TOOLS = ['--allowedTools', 'Bash,Read,Write,Edit,NotebookEdit,Glob,Grep,Agent,Monitor'];

const TOOL_FLAGS: Record<HostRequest['tools'], string[]> = {
  all: WORKING_TOOLS,
  workspace: WORKING_TOOLS,
  read: ['--allowedTools', 'Read'],
  none: ['--tools', ''],
};

const folderNameOf = (file: string): string => file.replace(/[^A-Za-z0-9]/g, '-');

const surroundings: Surroundings = {
  names: ['.claude', '.claude.json', '.agents'],
  skipped:
    /^(projects|plugins|todos|tasks|plans|sessions|session-env|file-history|shell-snapshots|backups|cache|debug|ide|local|statsig|telemetry)$/,
  folderNameOf,

  settleIn(copy, root) {
    const projects = path.join(userFolderOf(copy) ?? root, 'projects');
    for (const { name } of copy.fs.list(projects).filter((entry) => /^([A-Z]-)?-/.test(entry.name))) {
      const renamed = folderNameOf(root) + name;
      // It shortens a longer name by a hash. That memory is then reported as not checked.
      if (renamed.length <= 200) fs.renameSync(path.join(projects, name), path.join(projects, renamed));
    }
  },

  pinnedProvider(machine) {
    const managed = settingsOf(machine).files.filter(({ layer }) => layer === 'managed');
    return managed.flatMap(({ file, value, lineOf }) =>
      Object.keys(
        picked(recordAt(value, 'env'), /^(ANTHROPIC_\w*BASE_URL|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE))$/),
      ).map((name) => ({ file, line: lineOf('env', name) })),
    )[0];
  },
};

const standInEnv = (url: string) => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: PLACEHOLDER_KEY,
  ANTHROPIC_AUTH_TOKEN: '',
  CLAUDE_CODE_USE_BEDROCK: '',
  CLAUDE_CODE_USE_VERTEX: '',
  CLAUDE_CODE_USE_FOUNDRY: '',
  CLAUDE_CODE_USE_MANTLE: '',
  CLAUDE_CODE_MAX_RETRIES: '0',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  NO_PROXY: '127.0.0.1',
  no_proxy: '127.0.0.1',
});

export const driver: Driver = {
  executable: 'claude',
  npmPackage: '@anthropic-ai/claude-code',
  api: messagesApi,
  meters: ['cost', 'tokens'],
  systemTextGoes: 'at the end of the system prompt',
  surroundings,
  homeVariables: /^CLAUDE_(CONFIG_DIR|PROJECT_DIR|ENV_FILE|CODE_PLUGIN_\w+)$/,
  accountVariables: ACCOUNT_VARIABLES,

  accountFiles(machine) {
    const folder = userFolderOf(machine);
    const settings = jsonIn(machine, folder, 'settings.json');
    const env = picked(recordAt(settings, 'env'), new RegExp(`${ACCOUNT_VARIABLES.source}|^(AWS|CLOUD_ML)_`));
    const state = jsonIn(machine, machine.cwd, stateFileOf(machine) ?? '');
    return {
      '.claude/settings.json': JSON.stringify({ ...picked(settings, /^(model|apiKeyHelper)$/), env }),
      ...borrowedLogin('.claude.json', picked(state, /^(primaryApiKey|oauthAccount)$/)),
      ...borrowedLogin('.claude/.credentials.json', picked(jsonIn(machine, folder, '.credentials.json'), /^claudeAi/)),
    };
  },

  callsFor(step, machine) {
    if (step.kind === 'shell') return [{ name: 'Bash', input: { command: step.command } }];
    const target = { file_path: step.file };
    const read = { name: 'Read', input: target };
    if (step.kind === 'read') return [read];
    const change =
      step.kind === 'write'
        ? { name: 'Write', input: { ...target, content: step.content } }
        : { name: 'Edit', input: { ...target, old_string: step.from, new_string: step.to } };
    // It refuses to change a file that the model has not read.
    return machine.fs.stat(step.file) ? [read, change] : [change];
  },

  launch({ prompt, tools, inert, model, systemText, budgetUsd, standInUrl, args = [] }, _machine, scratch) {
    const env = standInUrl === undefined ? {} : standInEnv(standInUrl);
    // A settings file's `env` beats the environment, and could name a real provider. `--settings` beats that file.
    const settings = { env, ...(standInUrl && { apiKeyHelper: '' }), ...(inert && { disableAllHooks: true }) };
    writeFiles(scratch, { 'settings.json': JSON.stringify(settings) });
    return {
      args: [
        ['--print', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
        ['--settings', path.join(scratch, 'settings.json')],
        TOOL_FLAGS[tools],
        inert ? ['--strict-mcp-config'] : [],
        model ? ['--model', model] : [],
        systemText ? ['--append-system-prompt', systemText] : [],
        budgetUsd ? ['--max-budget-usd', String(budgetUsd)] : [],
        args,
      ].flat(),
      // CLAUDECODE tells it that it runs inside another session, as rulehold itself may.
      env: { ...env, DISABLE_AUTOUPDATER: '1', CLAUDECODE: undefined, CLAUDE_CODE_ENTRYPOINT: undefined },
      input: prompt,
    };
  },

  stopHook: {
    add: (machine, command) =>
      plantHook(machine, path.join(userFolderOf(machine) ?? '', 'settings.json'), 'Stop', command),
  },

  parse: parseOutput,
};
