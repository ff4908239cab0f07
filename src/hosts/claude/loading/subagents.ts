import type { Omission } from '../../../model/omission.ts';
import type { Source } from '../../../model/source.ts';
import { stringsOf, valueAt } from '../../../system/values.ts';
import type { Loaded } from '../../loader.ts';
import type { Explanation } from '../../loading/loaded.ts';
import { settingAt } from '../settings.ts';
import {
  admitted,
  byName,
  type Definition,
  definitionsOn,
  fieldLines,
  fieldOf,
  firstOfEachName,
  lockOn,
  projectBeforeUser,
  shelvesOf,
  sourceOf,
} from './definitions.ts';
import { withoutBlankEnds } from './document.ts';
import { fieldsOf } from './front-matter.ts';
import type { Session } from './session.ts';

function faultOf(agent: Definition): Explanation | undefined {
  const { faultLine } = fieldsOf(agent.parts);
  if (faultLine !== undefined) {
    const why = 'Claude Code cannot parse its front matter, so this subagent does not exist.';
    return {
      reason: 'unreadable',
      why,
      remedy: 'Mend the YAML, or quote the value.',
      cause: { file: agent.file, line: faultLine },
    };
  }
  if (agent.name !== '' && !agent.name.includes(':') && fieldOf(agent, 'description') !== undefined) return undefined;
  const why = 'Claude Code takes a file for a subagent only if it has a description and a name without a colon.';
  return { reason: 'never-read', why, remedy: 'Give it both in its front matter.' };
}

function denialOf({ settings }: Session, { name }: Definition): Explanation | undefined {
  for (const { file, value, lineOf } of settings) {
    const rules = stringsOf(valueAt(value, 'permissions', 'deny'));
    const index = rules.findIndex((rule) => ['Agent', 'Task', `Agent(${name})`, `Task(${name})`].includes(rule));
    if (index < 0) continue;
    const why = 'A deny rule covers this subagent, so Claude Code does not list it.';
    return { reason: 'excluded', why, cause: { file, line: lineOf('permissions', 'deny', index) } };
  }
  return undefined;
}

const promptOf = (definition: Definition | undefined): Source[] =>
  definition ? [sourceOf(definition, 'prompt', withoutBlankEnds(definition.parts.body))] : [];

/** The list of subagents, and the `prompt` of the one that the `agent` setting makes the main one. */
export function subagentsOf(session: Session): Loaded & { prompt: Source[] } {
  const omitted: Omission[] = [];
  const lock = lockOn(session, 'agents');
  const found = projectBeforeUser(shelvesOf(session, 'agents'))
    .flatMap((shelf) => definitionsOn(session, shelf))
    .map((agent) => ({ ...agent, name: fieldOf(agent, 'name') ?? '' }));
  const valid = admitted(found, omitted, (agent) =>
    lock && agent.layer !== 'managed' ? { reason: 'excluded', ...lock } : faultOf(agent),
  );
  const { winners, omitted: shadowed } = firstOfEachName(valid);
  const sources = admitted(winners, omitted, (agent) => denialOf(session, agent))
    .toSorted(byName)
    .map((agent) => {
      const description = fieldOf(agent, 'description')?.replaceAll('\\n', '\n') ?? '';
      return sourceOf(agent, 'description', fieldLines(agent, 'description', description));
    });
  const main = settingAt(session.settings, 'agent')?.value;
  return { sources, omitted: [...omitted, ...shadowed], prompt: promptOf(winners.find(({ name }) => name === main)) };
}

/** The body of the selected output style. */
export function outputStyleOf(session: Session): Loaded {
  const selected = settingAt(session.settings, 'outputStyle')?.value;
  const omitted: Omission[] = [];
  const found = projectBeforeUser(shelvesOf(session, 'output-styles'))
    .flatMap((shelf) => definitionsOn(session, shelf))
    .map((style) => ({ ...style, name: fieldOf(style, 'name') ?? style.name }));
  const named = admitted(found, omitted, ({ name }) =>
    name === selected
      ? undefined
      : { reason: 'on-request', why: `Claude Code sends this style only while outputStyle is "${name}".` },
  );
  const { winners, omitted: shadowed } = firstOfEachName(named);
  return { sources: promptOf(winners[0]), omitted: [...omitted, ...shadowed] };
}
