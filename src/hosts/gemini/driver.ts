import path from 'node:path';
import type { Machine } from '../../system/machine.ts';
import { type Driver, type HostRequest, PLACEHOLDER_KEY } from '../driver.ts';
import { borrowedLogin, jsonIn, overrideSettings, picked, plantHook } from '../headless/settings.ts';
import { recordAt } from '../json-values.ts';
import { generateContentApi } from '../stand-in/generate-content-api.ts';
import { userFolderOf } from './folders.ts';
import { parseOutput } from './output.ts';
import { readSettings } from './settings.ts';

// Without a model, it first asks another model to choose one.
const STAND_IN_MODEL = 'gemini-3-flash-preview';
const APPROVAL: Record<HostRequest['tools'], string> = {
  all: 'yolo',
  workspace: 'yolo',
  read: 'default',
  none: 'default',
};

const STAND_IN_SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};
const INERT_SETTINGS = { hooksConfig: { enabled: false }, tools: { sandbox: false, discoveryCommand: '' } };

/** No flag sets these, and it ignores a system file that root does not own. So the scratch copies are edited. */
function adjustSettings({ standInUrl, inert, tools }: HostRequest, machine: Machine): void {
  const [user, project] = [userFolderOf(machine), path.join(machine.cwd, '.gemini')];
  const overrides = [
    standInUrl && STAND_IN_SETTINGS,
    inert && INERT_SETTINGS,
    tools === 'none' && { tools: { core: [] } },
  ];
  for (const settings of overrides) {
    if (settings && user) overrideSettings(machine, path.join(user, 'settings.json'), settings);
  }
  // A project's file outranks the user's. In a checkout an edit to it would show in the diff, so it must be needed.
  const rivals = picked(jsonIn(machine, project, 'settings.json'), /^(hooksConfig|tools|security|telemetry)$/);
  if (!inert || Object.keys(rivals).length === 0) return;
  overrideSettings(machine, path.join(project, 'settings.json'), {
    ...(standInUrl && STAND_IN_SETTINGS),
    ...INERT_SETTINGS,
  });
}

export const driver: Driver = {
  executable: 'gemini',
  npmPackage: '@google/gemini-cli',
  api: generateContentApi,
  meters: ['tokens'],
  surroundings: { names: ['.gemini', '.agents'], skipped: /^(tmp|history|antigravity.*)$/ },
  homeVariables: /^GEMINI_(CLI_(HOME|TRUSTED_FOLDERS_PATH)|SYSTEM_MD)$/,
  accountVariables: /^(GOOGLE_|GEMINI_(API_KEY|MODEL|SANDBOX|TELEMETRY_|WRITE_SYSTEM_MD))/,

  accountFiles(machine) {
    const folder = userFolderOf(machine);
    const settings = jsonIn(machine, folder, 'settings.json');
    const security = picked(recordAt(settings, 'security'), /^auth$/);
    return {
      '.gemini/settings.json': JSON.stringify({ ...picked(settings, /^model$/), security }),
      ...borrowedLogin('.gemini/oauth_creds.json', jsonIn(machine, folder, 'oauth_creds.json')),
    };
  },

  callsFor(step) {
    if (step.kind === 'shell') return [{ name: 'run_shell_command', input: { command: step.command } }];
    const target = { file_path: step.file };
    if (step.kind === 'read') return [{ name: 'read_file', input: target }];
    if (step.kind === 'write') return [{ name: 'write_file', input: { ...target, content: step.content } }];
    return [
      { name: 'replace', input: { ...target, instruction: 'Edit.', old_string: step.from, new_string: step.to } },
    ];
  },

  launch(request, machine) {
    const { prompt, tools, inert, standInUrl, args = [] } = request;
    const model = request.model ?? (standInUrl && STAND_IN_MODEL);
    adjustSettings(request, machine);
    return {
      args: [
        ['--output-format', 'stream-json', '--approval-mode', APPROVAL[tools]],
        model ? ['--model', model] : [],
        inert ? ['--allowed-mcp-server-names', 'none-of-them'] : [],
        args,
      ].flat(),
      env: {
        // Headless, it starts only in a trusted folder. One that the user has marked as untrusted stays so.
        ...(readSettings(machine).trust.level === 'undecided' && { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
        GEMINI_CLI_NO_RELAUNCH: 'true',
        ...(standInUrl && { GOOGLE_GEMINI_BASE_URL: standInUrl, GEMINI_API_KEY: PLACEHOLDER_KEY }),
      },
      input: prompt,
    };
  },

  stopHook: {
    add: (machine, command) =>
      plantHook(machine, path.join(userFolderOf(machine) ?? '', 'settings.json'), 'AfterAgent', command),
  },

  parse: parseOutput,
};
