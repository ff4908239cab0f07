import { type Hook, type HookSetup, isInForce, type Moment } from '../../model/hook.ts';
import type { Machine } from '../../system/machine.ts';
import { peekText } from '../../system/text.ts';
import { listed } from '../../system/words.ts';
import { findExecutable } from '../headless/executable.ts';
import type { Host } from '../host.ts';
import { GATE_CALL, launcherPath, launcherTarget } from './launcher.ts';

export type GateStatus =
  | { live: true; hook: Hook }
  /** `hook` is absent if the gate is not installed. `why` and `remedy` are sentences. */
  | { live: false; hook?: Hook; why: string; remedy: string };

const commandOf = ({ fs }: Machine, { type, file, action, args = [] }: Hook): string =>
  type === 'plugin' ? (peekText(fs, file) ?? '') : [action, ...args].join(' ');

/** Whether a hook runs rulehold's gate, whoever wrote it. */
export const isGateHook = (machine: Machine, hook: Hook): boolean => GATE_CALL.test(commandOf(machine, hook));

/** Only for a command that looks rulehold up. A path in it is for the checks on scripts. */
function canStart(machine: Machine, hook: Hook): boolean {
  if (!/(^|PATH"? |")rulehold hook/.test(commandOf(machine, hook))) return true;
  const launcher = launcherPath(machine);
  const target = launcher && launcherTarget(peekText(machine.fs, launcher) ?? '');
  return Boolean(target && machine.fs.stat(target)) || findExecutable(machine, 'rulehold') !== undefined;
}

/** What a person does to let a hook run that is untrusted or unreviewed. */
export function approvalSteps({ name, hooks }: Host, { cause }: Hook): string {
  const review = 'review the hook in /hooks';
  if (cause === 'unreviewed') return `Start ${name} and ${review}.`;
  return `Start ${name} here and trust the folder${hooks.approval ? `, then ${review}` : ''}.`;
}

function remedyFor(host: Host, hook: Hook): string | undefined {
  if (hook.cause === 'untrusted' || hook.cause === 'unreviewed') return approvalSteps(host, hook);
  return hook.cause === 'switched-off' ? 'Remove that setting.' : undefined;
}

/**
 * Whether rulehold's gate gets its say at `moment` when `host` starts in `machine.cwd`, and if not, why. Runs nothing.
 * Pass `hooks` if they are at hand, as in a Stack.
 */
export function gateStatus(
  host: Host,
  machine: Machine,
  moment: Moment = 'before-tool',
  hooks: HookSetup['hooks'] = host.hooks.discover(machine).hooks,
): GateStatus {
  const remedy = `Run \`rulehold install --host ${host.id}\`.`;
  // A host known only from its documentation may or may not be set to run another's hooks.
  const counts = (hook: Hook) => hook.borrowedFrom === undefined || host.observedVersion !== undefined;
  const installed = hooks.filter((hook) => hook.moment === moment && counts(hook) && isGateHook(machine, hook));
  const [first] = installed;
  if (!first) return { live: false, why: `The gate is not installed in ${host.name}.`, remedy };
  const running = installed.filter((hook) => isInForce(hook) && !hook.background && hook.condition === undefined);
  const [hook] = running;
  if (!hook) {
    const why = first.inactive ?? 'The hook is async or has an "if", so the gate does not judge every call.';
    return { live: false, hook: first, why, remedy: remedyFor(host, first) ?? remedy };
  }
  const { dialect } = host.hooks;
  if (moment === 'stop' && dialect.stopLimit === 0) {
    const why = `${host.name} does not wait for a hook at a stop, so a headless run ends before the gate is heard.`;
    return { live: false, hook, why, remedy: 'Have the runner check the result after the run.' };
  }
  const tools = moment.endsWith('-tool') ? [dialect.tools.shell[0], ...dialect.tools.write] : [];
  const missed = tools.filter((tool) => !running.some(({ matcher }) => dialect.matches(matcher, tool)));
  if (missed.length > 0) return { live: false, hook, why: `The hook's matcher leaves out ${listed(missed)}.`, remedy };
  if (running.some((candidate) => canStart(machine, candidate))) return { live: true, hook };
  return { live: false, hook, why: 'The hook cannot find rulehold, so it refuses every change.', remedy };
}
