import path from 'node:path';
import type { HookReply } from '../hosts/protocol.ts';
import type { Decision } from '../model/call.ts';
import type { Policy } from '../model/policy.ts';
import { parsePolicy } from '../policy/parse.ts';
import { writeAtomically } from '../system/edits.ts';
import { forgetOlderThan } from './content/kept.ts';
import { decide } from './decide.ts';
import { failClosed } from './failure.ts';
import { cachedPolicy, cacheEntryOf, type CacheKey } from './policy-cache.ts';
import { conclude, type HookRequest, openRequest } from './request.ts';

const CACHED_FOR_MS = 7 * 24 * 60 * 60 * 1000;

function cachePolicy(key: CacheKey, policy: Policy): void {
  const { file, header } = cacheEntryOf(key);
  if (file === undefined) return;
  try {
    writeAtomically(file, `${header}${JSON.stringify(policy)}\n`, { ownerOnly: true });
    forgetOlderThan(key.machine, path.dirname(file), CACHED_FOR_MS);
  } catch {
    // Without a cache, each call only takes longer.
  }
}

/** Answers any payload, and logs the decision. Throws only for a host that rulehold does not know. */
export async function answerHook(request: HookRequest): Promise<HookReply> {
  const { build, deadline, pinned, level = pinned === undefined ? 'user' : 'managed' } = request;
  const opened = openRequest(request);
  const { event, machine, moment, protocol } = opened;
  let decision: Decision;
  try {
    const texts = opened.readTexts();
    if (texts.length === 0) return protocol.reply(moment, { verdict: 'pass' });
    if (!event) throw opened.fault;
    const key = build === undefined ? undefined : { build, machine, session: event.session, texts };
    const cached = key && cachedPolicy(key);
    const policy = cached ?? parsePolicy(texts);
    decision = await decide(event, policy, machine, { deadline, hookLevel: level, hookHost: request.host, live: true });
    // Only now, because the quick path takes a cached policy to mean that the session's start has been noted.
    if (key && !cached && moment !== 'stop') cachePolicy(key, policy);
  } catch (error) {
    decision = await failClosed(error, moment, event, machine);
  }
  return conclude(opened, decision);
}
