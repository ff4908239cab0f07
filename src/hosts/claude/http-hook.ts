import type { Hook } from '../../model/hook.ts';
import type { Env } from '../../system/machine.ts';
import type { ProcessResult } from '../../system/process.ts';
import { stringsOf } from '../../system/values.ts';
import type { RehearsalStep } from '../hook-support.ts';
import { entriesOf } from '../hooks/entries.ts';
import { matchesWildcard } from '../hooks/matchers.ts';
import { recordAt } from '../json-values.ts';
import { dialect } from './hook-dialect.ts';
import type { SettingsFile } from './settings.ts';

/** An allow-list holds once any file sets it, and its entries add up. */
function allows(files: readonly SettingsFile[], key: string, text: string): boolean {
  const lists = files.filter(({ value }) => key in value).map(({ value }) => stringsOf(value[key]));
  return lists.length === 0 || lists.flat().some((pattern) => matchesWildcard(pattern, text));
}

function headersOf(hook: Hook, files: readonly SettingsFile[], env: Env): Record<string, string> {
  const handler = files.flatMap(entriesOf).find((entry) => entry.handler['url'] === hook.action)?.handler;
  const allowed = stringsOf(handler?.['allowedEnvVars']).filter((name) =>
    allows(files, 'httpHookAllowedEnvVars', name),
  );
  const filled = (value: unknown) =>
    String(value).replace(/\$\{?(\w+)\}?/g, (_, name: string) => (allowed.includes(name) ? (env[name] ?? '') : ''));
  return Object.fromEntries(Object.entries(recordAt(handler, 'headers')).map(([name, value]) => [name, filled(value)]));
}

/** Posts the payload to an HTTP hook. The host treats any status but 2xx as a failure, whatever the body says. */
export async function postToHook(
  hook: Hook,
  payload: object,
  files: readonly SettingsFile[],
  env: Env,
): Promise<RehearsalStep> {
  const failure = (what: string): RehearsalStep => {
    const why = hook.failsClosed ? `${what}, and has "onFailure": "block"` : `${what}, which refuses nothing`;
    return { hook, effect: hook.failsClosed ? 'deny' : 'none', why };
  };
  if (!allows(files, 'allowedHttpHookUrls', hook.action)) return failure('is not in allowedHttpHookUrls');
  try {
    const response = await fetch(hook.action, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headersOf(hook, files, env) },
      body: JSON.stringify(payload),
      redirect: 'manual',
      signal: AbortSignal.timeout(Math.ceil(Math.min(hook.timeoutMs ?? dialect.usualTimeoutMs, 2 ** 31 - 1))),
    });
    const result: ProcessResult = { ending: 'exited', status: 0, stdout: await response.text(), stderr: '' };
    return response.ok
      ? { hook, ...dialect.verdictOf(hook, result) }
      : failure(`answered with status ${response.status}`);
  } catch {
    return failure('gave no answer');
  }
}
