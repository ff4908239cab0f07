import { isRecord } from '../../system/values.ts';
import { listed } from '../../system/words.ts';

type Key = string | number;

/** A value that makes the host reject the file that holds it. */
export interface Invalid {
  keys: Key[];
  /** Completes "It must be …". */
  expected: string;
}

// Plain functions, not a schema library: `show` reads settings on every run, and loading one would double its time.
type Shape = (value: unknown, keys: Key[]) => Invalid | undefined;

const is =
  (expected: string, holds: (value: unknown) => boolean): Shape =>
  (value, keys) =>
    holds(value) ? undefined : { keys, expected };

const string = is('a string', (value) => typeof value === 'string');
const boolean = is('true or false', (value) => typeof value === 'boolean');
const number = is('a number', (value) => typeof value === 'number');
const positive = is('a number above 0', (value) => typeof value === 'number' && value > 0);
const address = is('a URL', (value) => typeof value === 'string' && URL.canParse(value));
const anything: Shape = () => undefined;

const oneOf = (...choices: string[]): Shape =>
  is(
    listed(
      choices.map((choice) => `"${choice}"`),
      'or',
    ),
    (value) => choices.some((choice) => choice === value),
  );

function firstInvalid<Item>(items: Iterable<Item>, check: (item: Item) => Invalid | undefined): Invalid | undefined {
  for (const item of items) {
    const invalid = check(item);
    if (invalid) return invalid;
  }
  return undefined;
}

const listOf =
  (item: Shape): Shape =>
  (value, keys) =>
    Array.isArray(value)
      ? firstInvalid(value.keys(), (index) => item(value[index], [...keys, index]))
      : { keys, expected: 'a list' };

/** Unknown keys pass. */
const object =
  (optional: Record<string, Shape>, required: Record<string, Shape> = {}): Shape =>
  (value, keys) => {
    if (!isRecord(value)) return { keys, expected: 'an object' };
    const fields = [...Object.entries(required), ...Object.entries(optional).filter(([key]) => key in value)];
    return firstInvalid(fields, ([key, shape]) => shape(value[key], [...keys, key]));
  };

const mapOf =
  (item: Shape): Shape =>
  (value, keys) =>
    isRecord(value)
      ? firstInvalid(Object.keys(value), (key) => item(value[key], [...keys, key]))
      : { keys, expected: 'an object' };

const strings = listOf(string);

const ANY_HANDLER = { if: string, timeout: positive, statusMessage: string, once: boolean };
const onFailure = oneOf('continue', 'block');

const HANDLERS = new Map<unknown, Shape>([
  [
    'command',
    object(
      {
        ...ANY_HANDLER,
        onFailure,
        args: strings,
        async: boolean,
        asyncRewake: boolean,
        shell: oneOf('bash', 'powershell'),
      },
      { command: string },
    ),
  ],
  ['http', object({ ...ANY_HANDLER, onFailure, headers: mapOf(string), allowedEnvVars: strings }, { url: address })],
  ['prompt', object({ ...ANY_HANDLER, model: string }, { prompt: string })],
  ['agent', object({ ...ANY_HANDLER, model: string }, { prompt: string })],
  ['mcp_tool', object(ANY_HANDLER, { server: string, tool: string })],
]);

const handlerOfNoKnownType = object({}, { type: oneOf('command', 'http', 'prompt', 'agent', 'mcp_tool') });

const handler: Shape = (value, keys) =>
  (HANDLERS.get(isRecord(value) && value['type']) ?? handlerOfNoKnownType)(value, keys);

const hookGroups = listOf(object({ matcher: string }, { hooks: listOf(handler) }));

/** The host lets an empty value pass where it would reject a filled one. */
const unlessEmpty =
  (shape: Shape): Shape =>
  (value, keys) =>
    value === null || (Array.isArray(value) && value.length === 0) ? undefined : shape(value, keys);

const misplacedHooks = unlessEmpty(is('inside "hooks"', () => false));

// A malformed entry under any other event is skipped alone.
const events = unlessEmpty(object({ PreToolUse: unlessEmpty(hookGroups), PermissionRequest: unlessEmpty(hookGroups) }));

const attribution = object({ commit: string, pr: string });

const each = (shape: Shape, names: string): Record<string, Shape> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, shape]));

const SETTINGS = object({
  ...each(
    boolean,
    `allowManagedHooksOnly allowManagedPermissionRulesOnly alwaysThinkingEnabled autoMemoryEnabled disableAllHooks
     enableAllProjectMcpServers fastMode includeCoAuthoredBy includeGitInstructions respectGitignore
     spinnerTipsEnabled verbose agentPushNotifEnabled autoCompactEnabled autoDreamEnabled autoScrollEnabled
     awaySummaryEnabled channelsEnabled disableAgentView disableBundledSkills disableClaudeAiConnectors
     disableRemoteControl disableSkillShellExecution disableWorkflows enableWorkflows enforceAvailableModels
     fastModePerSessionOptIn fileCheckpointingEnabled forceRemoteSettingsRefresh inputNeededNotifEnabled
     prefersReducedMotion promptSuggestionEnabled remoteControlAtStartup respondToBashCommands
     showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration skipAutoPermissionPrompt
     skipDangerousModePermissionPrompt skipWebFetchPreflight syntaxHighlightingDisabled terminalProgressBarEnabled
     terminalTitleFromRename todoFeatureEnabled useAutoModeDuringPlan voiceEnabled`,
  ),
  ...each(
    string,
    `$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport claudeMd
     gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle plansDirectory pluginTrustMessage
     prUrlTemplate`,
  ),
  ...each(number, 'skillListingBudgetFraction skillListingMaxDescChars'),
  ...each(object({}), 'autoMode fileSuggestion modelOverrides remote spinnerVerbs voice'),
  feedbackSurveyRate: is('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1),
  defaultShell: oneOf('bash', 'powershell'),
  disableAutoMode: oneOf('disable'),
  forceLoginOrgUUID: (value, keys) => (Array.isArray(value) ? strings : string)(value, keys),
  tui: oneOf('default', 'fullscreen'),
  ...each(
    strings,
    `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements disabledMcpjsonServers
     enabledMcpjsonServers httpHookAllowedEnvVars`,
  ),
  cleanupPeriodDays: is('a whole number above 0', (value) => Number.isInteger(value) && Number(value) > 0),
  attribution: (value, keys) => (typeof value === 'boolean' ? undefined : attribution(value, keys)),
  autoUpdatesChannel: oneOf('latest', 'stable', 'rc'),
  skillOverrides: mapOf(oneOf('on', 'name-only', 'user-invocable-only', 'off')),
  worktree: object({ ...each(strings, 'sparsePaths symlinkDirectories'), baseRef: oneOf('fresh', 'head') }),
  enabledPlugins: mapOf(is('true or false', (value) => typeof value === 'boolean' || Array.isArray(value))),
  env: mapOf(anything),
  pluginConfigs: mapOf(object({})),
  sandbox: object({
    ...each(
      boolean,
      'allowUnsandboxedCommands autoAllowBashIfSandboxed enabled enableWeakerNestedSandbox failIfUnavailable',
    ),
    excludedCommands: strings,
    filesystem: object(each(strings, 'allowRead allowWrite denyRead denyWrite')),
    network: object({
      ...each(strings, 'allowedDomains allowUnixSockets deniedDomains'),
      ...each(boolean, 'allowAllUnixSockets allowLocalBinding'),
      ...each(number, 'httpProxyPort socksProxyPort'),
    }),
  }),
  statusLine: object({ padding: number }, { type: oneOf('command'), command: string }),
  permissions: object({
    ...each(listOf(anything), 'allow ask deny'),
    additionalDirectories: strings,
    defaultMode: oneOf('acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan'),
    disableBypassPermissionsMode: oneOf('disable'),
  }),
  hooks: (value, keys) => (typeof value === 'object' ? events(value, keys) : undefined),
  PreToolUse: misplacedHooks,
  PermissionRequest: misplacedHooks,
});

export const invalidSettingIn = (settings: unknown): Invalid | undefined => SETTINGS(settings, []);

/** What is wrong with one entry of a group's `hooks` list. The keys start at that entry. */
export const invalidHandler = (value: unknown): Invalid | undefined => handler(value, []);

/** As in "hooks.PreToolUse[0].matcher must be a string". */
export function describeInvalid({ keys, expected }: Invalid): string {
  const name = keys
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
    .join('')
    .slice(1);
  return `${name || 'its content'} must be ${expected}`;
}
