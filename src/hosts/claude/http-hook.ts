import type { Hook } from '../../model/hook.ts';
import type { ProcessResult } from '../../system/process.ts';
import type { RehearsalStep } from '../hook-support.ts';
import { dialect } from './hook-dialect.ts';

/** Posts the payload to an HTTP hook. The host treats any status but 2xx as a failure, whatever the body says. */
export async function postToHook(hook: Hook, payload: object, headers: Record<string, string>): Promise<RehearsalStep> {
  const failure = (what: string): RehearsalStep => {
    const why = hook.failsClosed ? `${what}, and has "onFailure": "block"` : `${what}, which refuses nothing`;
    return { hook, effect: hook.failsClosed ? 'deny' : 'none', why };
  };
  try {
    const response = await fetch(hook.action, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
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
