import type { Decision, HookEvent } from '../model/call.ts';
import type { Moment } from '../model/hook.ts';
import { effectsOf } from '../shell/analyse.ts';
import { onlyReads } from '../shell/reading.ts';
import { describeError, messageOf, RuleholdError } from '../system/errors.ts';
import { displayPath, type Machine } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { maskSecrets } from '../system/secrets.ts';
import { shortened } from '../system/words.ts';

const RECOVERY =
  'Until that is mended, calls that could change something are refused. Reading, prompting and stopping still work. ' +
  'In your own terminal, `rulehold check` tests the policy, and `rulehold uninstall` takes the gate out.';

async function isHarmless(event: HookEvent | undefined, machine: Machine): Promise<boolean> {
  if (!event || !('call' in event)) return false;
  const { action } = event.call;
  if (action.kind !== 'shell') return action.kind === 'read';
  return effectsOf(action.command, action.cwd, machine).then(onlyReads, () => false);
}

/**
 * The decision when the gate cannot judge: refuse what could change something, and let all else go on.
 * `event` is absent if the payload could not be read. Only the person is told the remedy, which may be an off switch.
 */
export async function failClosed(
  error: unknown,
  moment: Moment,
  event: HookEvent | undefined,
  machine: Machine,
): Promise<Decision> {
  const showPath = (file: string) => displayPath(machine, projectRootOf(machine), file);
  const bare =
    error instanceof RuleholdError
      ? new RuleholdError(error.message, { file: error.file, line: error.line })
      : undefined;
  const failure = shortened(
    maskSecrets(bare ? describeError(bare, showPath) : `rulehold failed: ${messageOf(error)}`),
    1000,
  );
  const notice = `rulehold cannot judge calls. ${bare ? shortened(describeError(error, showPath), 2000) : failure}\n${RECOVERY}`;
  if (await isHarmless(event, machine)) return { verdict: 'pass', failure };
  if (moment !== 'before-tool') return { verdict: 'pass', failure, notice };
  const message = [
    'Refused, because rulehold could not judge this call and it could change something.',
    failure,
    'If your call is the cause, correct it. Otherwise tell the user, who can mend this. You can still read files.',
  ].join('\n');
  return { verdict: 'deny', failure, message, notice };
}
