// Applies the order to what a hook, or the gate itself, is about to tell the agent.
import { hostById } from '../hosts/registry.ts';
import { type ForbiddenDemand, judgeFor, type MessageFaults } from '../messages/judge.ts';
import { withoutCommands } from '../messages/redact.ts';
import { type Prohibition, wordsThatForbid } from '../messages/prohibitions.ts';
import type { Control } from '../model/control.ts';
import type { Hook } from '../model/hook.ts';
import { placeKey } from '../model/place.ts';
import { controlsBacking } from '../policy/backs.ts';
import { type Party, rulingOn } from '../policy/order/ruling.ts';
import { openProject } from '../stack/project.ts';
import { shortened } from '../system/words.ts';
import { weakMemo } from '../system/weak-memo.ts';
import type { Gate } from './gate.ts';

export interface Upheld {
  /** A sentence that says what forbids it, and why that wins. */
  citation: string;
  /** The control that says whose job it is instead. */
  control?: Control;
}

export interface Referee {
  /** The faults of a hook's message, less the demands that the order lets the hook make. */
  faultsIn: (message: string, hook?: Hook) => MessageFaults;
  upheld: (demand: ForbiddenDemand) => Upheld;
  banOn: (command: string) => Upheld | undefined;
  /** `text` without the command lines that are forbidden. */
  scrubbed: (text: string) => string;
}

export const refereeOf = weakMemo((gate: Gate): Referee => {
  const { machine, policy, contexts, hookHost, showPath } = gate;
  // Not spread, which would list the repository's files.
  const project = Object.assign(
    openProject(machine, { host: hookHost }, () => policy),
    { contexts },
  );
  const judge = judgeFor(project, hostById(hookHost));
  const rulingFor = (by: Prohibition) =>
    by.kind === 'rule' ? rulingOn<Party>(by.rule, 'hook-message', project) : undefined;
  // Where the order is silent the ban holds, since what was left undone can still be done.
  const holds = (by: Prohibition) => {
    const ruling = rulingFor(by);
    return !ruling || ruling.undecided || ruling.winner !== 'hook-message';
  };
  const faultsIn: Referee['faultsIn'] = (message, hook) => {
    const own =
      hook && judge.speech().find((one) => placeKey(one.hook) === placeKey(hook) && one.hook.action === hook.action);
    const faults = judge.faultsIn(message, { hook: own?.hook });
    const forbidden = faults.forbidden.flatMap((demand): ForbiddenDemand[] => {
      const [first, ...more] = demand.by.filter(holds);
      return first ? [{ ...demand, by: [first, ...more] }] : [];
    });
    return { ...faults, forbidden };
  };
  const demandFor = (command: string) => faultsIn(`Run \`${command}\``).forbidden[0];
  const scrubbed = (text: string) => withoutCommands(text, (command) => demandFor(command) !== undefined);

  const citationOf = (demand: ForbiddenDemand): string => {
    const [by] = demand.by;
    const place = `${showPath(by.file)}:${by.line}`;
    if (by.kind === 'control') return `Control ${by.text} (${place}) forbids it.`;
    if (by.kind === 'permission') return `A deny rule (${place}) forbids it.`;
    const text = by.kind === 'rule' ? wordsThatForbid(by.rule, demand) : by.text;
    const words = scrubbed(text) === text ? `"${shortened(text, 200)}" (${place})` : `at ${place}`;
    const ruling = rulingFor(by);
    if (ruling && !ruling.undecided) return `The rule ${words} wins over a hook's message: ${ruling.why}.`;
    return `The ${by.kind === 'hook' ? "other hook's " : ''}rule ${words} forbids it, and no declared order sets that aside.`;
  };
  const upheld = (demand: ForbiddenDemand): Upheld => {
    const controls = demand.by.flatMap((one) => {
      if (one.kind === 'rule') return controlsBacking(one.rule, { ...policy, controls: gate.controls }, machine);
      return one.kind === 'control' ? one.control : [];
    });
    const owning = [...controls, ...gate.controls.filter(({ guard }) => guard.kind === 'stop')].find(
      ({ owner }) => owner !== undefined,
    );
    return { citation: citationOf(demand), control: owning };
  };
  const banOn = (command: string) => {
    const demand = demandFor(command);
    return demand && upheld(demand);
  };
  return { faultsIn, upheld, banOn, scrubbed };
});
