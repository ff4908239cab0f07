import { driverOf, isInstalled } from '../hosts/headless/run.ts';
import { HOSTS, hostById } from '../hosts/registry.ts';
import { drivenHostOf } from '../measure/runner/agent.ts';
import { checkTemplate } from '../measure/runner/command-template.ts';
import type { Agent } from '../model/run.ts';
import { RuleholdError } from '../system/errors.ts';
import { openProjectToView } from './open-project.ts';
import type { RunOptions } from './run-experiment.ts';
import type { Session } from './session.ts';

function namedAgent(session: Session, { host, command, model }: Agent): Agent {
  if (command !== undefined) checkTemplate(command, model);
  if (host !== undefined || command !== undefined) return { host: host && hostById(host).id, command, model };
  const candidates = [...openProjectToView(session, {}).hosts, ...HOSTS];
  const installed = candidates.find((candidate) => isInstalled(candidate, session.machine));
  if (installed) return { host: installed.id, model };
  throw new RuleholdError('No agent that rulehold can run is installed.', {
    remedy: 'Put one on the PATH, or give its command line with --command.',
  });
}

function refuseWhatCannotHold(agent: Agent, { dryRun, maxCost, maxTokens }: RunOptions): void {
  const host = drivenHostOf(agent);
  if (dryRun && !host) {
    throw new RuleholdError("A command template cannot be rehearsed: rulehold does not know its model's API.", {
      remedy: 'Try it with --runs 1.',
    });
  }
  const meters = host ? driverOf(host).meters : [];
  const unmetered =
    (maxCost !== undefined && !meters.includes('cost') && '--max-cost') ||
    (maxTokens !== undefined && !meters.includes('tokens') && '--max-tokens');
  if (!unmetered) return;
  throw new RuleholdError(`${host?.name ?? 'A command template'} does not report what ${unmetered} would cap.`, {
    remedy: meters.includes('tokens') ? 'Use --max-tokens.' : 'Bound the spending with --runs and --timeout.',
  });
}

/** The agent that the flags name, if it can keep to the others. By default, the first host in use that is installed. */
export function agentFor(session: Session, options: RunOptions): Agent {
  const agent = namedAgent(session, options);
  refuseWhatCannotHold(agent, options);
  return agent;
}
