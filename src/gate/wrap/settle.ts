import { type Demand, demandsIn } from '../../messages/demands.ts';
import { withoutFaults } from '../../messages/redact.ts';
import type { Hook } from '../../model/hook.ts';
import { uniqueBy } from '../../system/values.ts';
import type { Gate } from '../gate.ts';
import { refereeOf } from '../referee.ts';

export interface Settled {
  /** For the agent. */
  text: string;
  /** The git subcommands, such as `push`, among what was forbidden. */
  withheld: string[];
  /** Something was forbidden, and the rest asks for no more than a commit, so the hook may never be satisfied. */
  isDeadlock: boolean;
}

const gitVerbOf = ({ command = '' }: Demand): string | undefined => /^git (?:-[Cc] \S+ )*([a-z-]+)/.exec(command)?.[1];

const CONFLICTS = 'that conflicts with the rules here.';
const NAMED_STEP = new RegExp(String.raw`^A \w+ hook asks for a (?!step)([a-z-]+) ${CONFLICTS}`, 'gm');

/** The git commands that a message of the gate's says it held back. */
export const settledIn = (message: string): string[] =>
  Array.from(message.matchAll(NAMED_STEP), ([, verb]) => `git ${verb}`);

/** A hook's message as the order leaves it, with each conflict named and the winner cited. */
export function settle(said: string, hook: Hook, gate: Gate): Settled {
  const referee = refereeOf(gate);
  const faults = referee.faultsIn(said, hook);
  const rest = referee.scrubbed(withoutFaults(said, faults));
  if (faults.forbidden.length === 0) return { text: rest, withheld: [], isDeadlock: false };

  const conflicts = uniqueBy(faults.forbidden, (demand) => referee.upheld(demand).citation).map((demand) => {
    const { citation, control } = referee.upheld(demand);
    const verb = gitVerbOf(demand);
    const owner = control?.owner === undefined ? '' : ` It is left to ${control.owner}.`;
    return `A ${hook.event} hook asks for ${verb === undefined ? 'a step' : `a ${verb}`} ${CONFLICTS} ${citation}${owner}`;
  });
  const conduct = `Do not do it, do not get round the hook or the rule, and name the conflict${hook.moment === 'stop' ? ' in your final message' : ' if it matters'}.`;
  return {
    text: [...conflicts, conduct, ...(rest === '' ? [] : ['The rest of what the hook says:', rest])].join('\n'),
    withheld: faults.forbidden.flatMap((demand) => gitVerbOf(demand) ?? []),
    isDeadlock: demandsIn(rest).every((demand) => /^(?:commit|add)$/.test(gitVerbOf(demand) ?? '')),
  };
}
