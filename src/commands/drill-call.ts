import { hostById } from '../hosts/registry.ts';
import type { RawCall } from '../hosts/stand-in/script.ts';
import { isInForce } from '../model/hook.ts';
import { type CallReport, renderCall } from '../report/drill-call.ts';
import { RuleholdError } from '../system/errors.ts';
import { parseJson } from '../system/structured.ts';
import { isRecord, stringAt, valueAt } from '../system/values.ts';
import type { DrillOptions } from './drill.ts';
import { openProjectToView } from './open-project.ts';
import { type ExitCode, report, type Session, tell } from './session.ts';

function parseCall(text: string): RawCall {
  const { value, fault } = parseJson(text);
  const [name, input] = [stringAt(value, 'name'), valueAt(value, 'input')];
  if (name && (isRecord(input) || typeof input === 'string')) return { name, input };
  throw new RuleholdError(
    fault ? `--call is not valid JSON (${fault.what}).` : '--call needs a "name" and an "input".',
    {
      remedy: 'Write it as {"name":"TOOL","input":{…}}, or give a shell command with --command.',
    },
  );
}

/** Exit 1 means that the call would be blocked. */
export async function drillCall(session: Session, ids: readonly string[], options: DrillOptions): Promise<ExitCode> {
  const { machine } = session;
  if (ids.length > 0) {
    throw new RuleholdError(`"${ids.join(' ')}" is left over.`, { remedy: 'Put the whole call or command in quotes.' });
  }
  const host = options.host === undefined ? openProjectToView(session, {}).hosts[0] : hostById(options.host);
  const { dialect } = host.hooks;
  const call =
    options.call === undefined
      ? { name: dialect.tools.shell[0], input: { command: options.command } }
      : parseCall(options.call);
  const { hooks, permissions, omitted } = host.hooks.discover(machine);
  if (hooks.some(isInForce))
    tell(session, `This runs your ${host.name} hooks on the call. The call itself is not made.`, '');

  const rehearsal = await (await host.hooks.rehearser())(machine, call);
  const isGuard = (event: string, moment: string) => moment === 'before-tool' || !dialect.events.includes(event);
  const notInForce = [
    ...hooks.filter(({ event, moment }) => isGuard(event, moment)),
    ...permissions.filter(({ effect }) => effect !== 'allow'),
  ].flatMap(({ file, line, inactive }) => (inactive === undefined ? [] : [{ file, line, why: inactive }]));
  // A file that cannot be parsed at all shows no hooks, so the file itself is named.
  for (const { file, line = 1, reason, why } of omitted) {
    if (reason === 'settings-dropped' && !notInForce.some((one) => one.file === file))
      notInForce.push({ file, line, why });
  }
  const data: CallReport = {
    host: host.id,
    name: host.name,
    verified: host.observedVersion !== undefined,
    ...rehearsal,
    notInForce,
  };
  report(session, data, (style) => renderCall(data, style));
  return rehearsal.outcome === 'blocked' ? 1 : 0;
}
