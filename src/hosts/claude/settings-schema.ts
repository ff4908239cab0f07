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
const positive = is('a number above 0', (value) => typeof value === 'number' && value > 0);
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
      { ...ANY_HANDLER, onFailure, args: strings, async: boolean, shell: oneOf('bash', 'powershell') },
      { command: string },
    ),
  ],
  ['http', object({ ...ANY_HANDLER, onFailure, headers: mapOf(string), allowedEnvVars: strings }, { url: string })],
  ['prompt', object({ ...ANY_HANDLER, model: string }, { prompt: string })],
  ['agent', object({ ...ANY_HANDLER, model: string }, { prompt: string })],
  ['mcp_tool', object(ANY_HANDLER, { server: string, tool: string })],
]);

const handlerOfNoKnownType = object({}, { type: oneOf('command', 'http', 'prompt', 'agent', 'mcp_tool') });

const handler: Shape = (value, keys) =>
  (HANDLERS.get(isRecord(value) && value['type']) ?? handlerOfNoKnownType)(value, keys);

const hookGroups = listOf(object({ matcher: string }, { hooks: listOf(handler) }));

const misplacedHooks = is('inside "hooks"', () => false);

const each = (shape: Shape, names: string): Record<string, Shape> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, shape]));

const SETTINGS = object({
  ...each(
    boolean,
    `allowManagedHooksOnly allowManagedPermissionRulesOnly alwaysThinkingEnabled autoMemoryEnabled disableAllHooks
     enableAllProjectMcpServers includeCoAuthoredBy includeGitInstructions respectGitignore spinnerTipsEnabled`,
  ),
  ...each(string, '$schema agent apiKeyHelper autoMemoryDirectory claudeMd language model outputStyle plansDirectory'),
  ...each(
    strings,
    'availableModels claudeMdExcludes companyAnnouncements disabledMcpjsonServers enabledMcpjsonServers',
  ),
  cleanupPeriodDays: is('a whole number above 0', (value) => Number.isInteger(value) && Number(value) > 0),
  attribution: object({ commit: string, pr: string }),
  enabledPlugins: mapOf(anything),
  env: mapOf(anything),
  pluginConfigs: mapOf(object({})),
  sandbox: object({ enabled: boolean }),
  statusLine: object({}, { type: oneOf('command'), command: string }),
  permissions: object({
    ...each(listOf(anything), 'allow ask deny'),
    additionalDirectories: strings,
    defaultMode: oneOf('acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan'),
    disableBypassPermissionsMode: oneOf('disable'),
  }),
  // A malformed entry under any other event is skipped alone.
  hooks: object({ PreToolUse: hookGroups, PermissionRequest: hookGroups }),
  PreToolUse: misplacedHooks,
  PermissionRequest: misplacedHooks,
});

export const invalidSettingIn = (settings: unknown): Invalid | undefined => SETTINGS(settings, []);

/** What is wrong with one entry of a group's `hooks` list. The keys start at that entry. */
export const invalidHandler = (value: unknown): Invalid | undefined => handler(value, []);

/** As in "hooks.PreToolUse[0].matcher must be a string". */
export function describeInvalid({ keys, expected }: Invalid): string {
  const name = keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key)).join('');
  return `${name || 'its content'} must be ${expected}`;
}
