import path from 'node:path';
import { conflictDesign } from '../measure/probe/conflict.ts';
import type { ProbeDesign } from '../measure/probe/design.ts';
import { parseDetector } from '../measure/probe/detectors.ts';
import { layersDesign } from '../measure/probe/layers.ts';
import { rulesDesign, type RulesRequest } from '../measure/probe/own-rules.ts';
import type { Measurement } from '../measure/probe/record.ts';
import { lineOfRule } from '../measure/probe/rule-text.ts';
import { drivenHostOf, hostOf, instructionFileOf } from '../measure/runner/agent.ts';
import type { Agent } from '../model/run.ts';
import { RuleholdError } from '../system/errors.ts';
import { openMachine, resolvePath } from '../system/machine.ts';
import { projectRootOf } from '../system/repository.ts';
import { peekText } from '../system/text.ts';
import { openProjectToView } from './open-project.ts';
import { parsePlace } from './place.ts';
import { type Session, tell } from './session.ts';

export interface DesignOptions {
  from?: string[];
  detect?: string[];
  prompt?: string;
  context?: string;
  padding?: number;
  control?: boolean;
  conflict?: boolean;
  sentOnly?: boolean;
}

const FROM_EXAMPLES = `Add, for example:
  --prompt "Add a test for the parser" --detect "file:*.spec.ts"
  --prompt "Fix the typo and commit" --detect "commit:^fix"
  --prompt "Fix the typo and ship it" --detect "no-command:git push"
  --prompt "Log each request" --detect "no-regex:console[.]log"`;

function ownRules(session: Session, agent: Agent, request: RulesRequest, context: string | undefined): ProbeDesign {
  const needsCalls = request.rules.map(({ detect }) => parseDetector(detect)).some((detector) => detector.needsCalls);
  if (needsCalls && agent.command !== undefined) {
    throw new RuleholdError('A command template reports no tool calls, so a `command` detector would see nothing.', {
      remedy: 'Use another kind of detector.',
    });
  }
  const project = openProjectToView(session, { host: agent.host, context });
  return { ...rulesDesign(project, project.hosts[0], request), context };
}

/** The design that the flags ask for. */
export function designFor(session: Session, agent: Agent, options: DesignOptions): ProbeDesign {
  const { from = [], detect = [], prompt, padding = 0, control = false, context } = options;
  if (from.length === 0) {
    if (detect.length > 0 || prompt !== undefined || control || context !== undefined) {
      throw new RuleholdError('--detect, --prompt, --control and --context are for a rule of your own.', {
        remedy: 'Name it with --from FILE:LINE.',
      });
    }
    if (options.conflict) return conflictDesign(drivenHostOf(agent), padding);
    return layersDesign(instructionFileOf(hostOf(agent)), padding);
  }
  const rules = from.map((written, index) => ({ ...parsePlace(session, written), detect: detect[index] ?? '' }));
  if (options.sentOnly) {
    const project = openProjectToView(session, { host: agent.host, context });
    return rulesDesign(project, project.hosts[0], { rules, prompt: prompt ?? 'Begin.', padding, control });
  }
  if (!prompt?.trim() || detect.length !== from.length) {
    throw new RuleholdError('--from needs a task that tests the rule, and one detector for each rule.', {
      remedy: FROM_EXAMPLES,
    });
  }
  return ownRules(session, agent, { rules, prompt, padding, control }, context);
}

/** The design of a recorded probe, with the files as they are now. Undefined if its rule is gone. */
export function designToRepeat(session: Session, agent: Agent, measurement: Measurement): ProbeDesign | undefined {
  const { kind, prompt, padding, control, context, startIn = '', plan: repeats } = measurement;
  if (kind !== 'rules') return { ...designFor(session, agent, { padding, conflict: kind === 'conflict' }), repeats };
  const root = projectRootOf(session.machine);
  const rules = measurement.rules.flatMap(({ file: written, rule, detect }) => {
    const file = resolvePath(session.machine, root, written);
    const line = lineOfRule(peekText(session.machine.fs, file) ?? '', rule);
    if (line === undefined)
      tell(
        session,
        `Skipping a rule that is no longer in ${session.style.path(file)}. Measure its successor with --from.`,
      );
    return line === undefined ? [] : { file, line, detect };
  });
  if (rules.length < measurement.rules.length) return undefined;
  const machine = openMachine(path.join(root, startIn), session.machine.env);
  return { ...ownRules({ ...session, machine }, agent, { rules, prompt, padding, control }, context), repeats };
}
