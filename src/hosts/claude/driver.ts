import path from 'node:path';
import { homePath, type Machine } from '../../system/machine.ts';
import { writeFiles } from '../../workspace/scratch.ts';
import { type Driver, type HostRequest, PLACEHOLDER_KEY } from '../driver.ts';
import { borrowedLogin, jsonIn, picked } from '../headless/settings.ts';
import { recordAt } from '../json-values.ts';
import { messagesApi } from '../stand-in/messages-api.ts';
import { parseOutput } from './output.ts';

const ACCOUNT_VARIABLES = /^(ANTHROPIC_|CLAUDE_CODE_(USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)|OAUTH_|API_KEY_))/;
const WORKING_TOOLS = ['--allowedTools', 'Bash,Read,Write,Edit,NotebookEdit,Glob,Grep,Agent,Monitor'];

const TOOL_FLAGS: Record<HostRequest['tools'], string[]> = {
  all: WORKING_TOOLS,
  workspace: WORKING_TOOLS,
  read: ['--allowedTools', 'Read'],
  none: ['--tools', ''],
};

const configFolder = (machine: Machine) => machine.env['CLAUDE_CONFIG_DIR'] || homePath(machine, '.claude');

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
  homeVariables: /^CLAUDE_(CONFIG_DIR|PROJECT_DIR|ENV_FILE|CODE_PLUGIN_\w+)$/,
  accountVariables: ACCOUNT_VARIABLES,

  accountFiles(machine) {
    const folder = configFolder(machine);
    const settings = jsonIn(machine, folder, 'settings.json');
    const env = picked(recordAt(settings, 'env'), new RegExp(`${ACCOUNT_VARIABLES.source}|^(AWS|CLOUD_ML)_`));
    const state = jsonIn(machine, machine.env['CLAUDE_CONFIG_DIR'] || machine.home, '.claude.json');
    return {
      '.claude/settings.json': JSON.stringify({ ...picked(settings, /^(model|apiKeyHelper)$/), env }),
      ...borrowedLogin('.claude.json', picked(state, /^(primaryApiKey|oauthAccount)$/)),
      ...borrowedLogin('.claude/.credentials.json', picked(jsonIn(machine, folder, '.credentials.json'), /^claudeAi/)),
    };
  },

  callsFor(step, { fs }) {
    if (step.kind === 'shell') return [{ name: 'Bash', input: { command: step.command } }];
    const target = { file_path: step.file };
    const read = { name: 'Read', input: target };
    if (step.kind === 'read') return [read];
    const change =
      step.kind === 'write'
        ? { name: 'Write', input: { ...target, content: step.content } }
        : { name: 'Edit', input: { ...target, old_string: step.from, new_string: step.to } };
    // It refuses to change a file that the model has not read.
    return fs.stat(step.file) ? [read, change] : [change];
  },

  launch({ prompt, tools, inert, model, systemText, budgetUsd, standInUrl, args = [] }, _machine, scratch) {
    const env = standInUrl === undefined ? {} : standInEnv(standInUrl);
    // A settings file's `env` beats the environment, and could name a real provider. `--settings` beats that file.
    const settings = { env, ...(standInUrl && { apiKeyHelper: '' }), ...(inert && { disableAllHooks: true }) };
    writeFiles(scratch, { 'settings.json': JSON.stringify(settings) });
    return {
      args: [
        ...['--print', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
        ...['--settings', path.join(scratch, 'settings.json')],
        ...TOOL_FLAGS[tools],
        ...(inert ? ['--strict-mcp-config'] : []),
        ...(model ? ['--model', model] : []),
        ...(systemText ? ['--append-system-prompt', systemText] : []),
        ...(budgetUsd ? ['--max-budget-usd', String(budgetUsd)] : []),
        ...args,
      ],
      // CLAUDECODE tells it that it runs inside another session, as rulehold itself may.
      env: { ...env, DISABLE_AUTOUPDATER: '1', CLAUDECODE: undefined, CLAUDE_CODE_ENTRYPOINT: undefined },
      input: prompt,
    };
  },

  parse: parseOutput,
};
