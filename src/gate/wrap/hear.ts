import { startHook } from '../../hosts/hooks/run-hook.ts';
import { hostById } from '../../hosts/registry.ts';
import type { Decision, HookEvent } from '../../model/call.ts';
import type { Hook } from '../../model/hook.ts';
import { stringAt, uniqueBy } from '../../system/values.ts';
import type { Gate } from '../gate.ts';
import { nearestFolder } from '../request.ts';
import { type Answer, answerIn } from './answers.ts';
import { unguarded } from './guard.ts';
import type { Heard } from './index.ts';
import { keptHooks } from './keepers.ts';
import { logOriginal } from './originals.ts';
import { settle } from './settle.ts';

function hearOne(hook: Hook, answer: Answer, event: HookEvent, gate: Gate): Heard {
  const { refuses, forAgent, forPerson, failure } = answer;
  const name = `The ${hook.event} hook at ${gate.showPath(hook.file)}:${hook.line}`;
  const notices = [forPerson, failure && `${name} ${failure}.`];
  const decision = (verdict: Decision['verdict'], message?: string): Decision[] => [
    { verdict, message, notice: notices.filter(Boolean).join('\n') || undefined },
  ];
  if (!forAgent)
    return {
      decisions: decision(refuses ? 'deny' : 'pass', refuses ? (forPerson ?? `${name} refused.`) : undefined),
      withheldPush: false,
    };

  const { text, withheld, isDeadlock } = settle(forAgent, hook, gate);
  if (text !== forAgent) {
    const log = logOriginal(gate.machine, event, hook, forAgent);
    notices.push(
      `${name} said something that rulehold kept from the agent.${log ? ` The original is in ${gate.showPath(log)}.` : ''}`,
    );
  }
  const letsGo = !refuses || (isDeadlock && event.moment === 'stop' && event.repeated);
  const message = letsGo && refuses ? undefined : text || (refuses ? `${name} refused. Tell the user.` : undefined);
  return { decisions: decision(letsGo ? 'pass' : 'deny', message), withheldPush: withheld.includes('push') };
}

/** Runs the hooks side by side, as their host would, with its own payload. */
export async function hear(event: HookEvent, gate: Gate): Promise<Heard> {
  const { machine } = gate;
  const host = hostById(gate.hookHost);
  const { dialect } = host.hooks;
  const source = event.moment === 'session-start' ? stringAt(event.payload, 'source') : undefined;
  const due = keptHooks(host, machine).filter(
    ({ hook, level }) =>
      level === gate.hookLevel &&
      hook.moment === event.moment &&
      (source === undefined || dialect.matches(hook.matcher, source)),
  );
  const heard = await Promise.all(
    uniqueBy(due, ({ hook }) => hook.action).map(async ({ hook, timeoutMs }) => {
      const cwd = dialect.folderVaries ? nearestFolder(machine, event.cwd) : undefined;
      const result = await startHook(machine, { ...unguarded(hook), timeoutMs }, dialect, {
        payload: event.payload,
        cwd,
      });
      return hearOne(hook, answerIn(result, hook, dialect), event, gate);
    }),
  );
  return {
    decisions: heard.flatMap(({ decisions }) => decisions),
    withheldPush: heard.some(({ withheldPush }) => withheldPush),
  };
}
