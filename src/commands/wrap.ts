import { openRequest } from '../gate/request.ts';
import { wrapIdOf } from '../gate/wrap/guard.ts';
import { keptHooks } from '../gate/wrap/keepers.ts';
import { planUnwrap, planWrap, type WrapPlan, type WrapRequest } from '../gate/wrap/plan.ts';
import { hostById, HOSTS } from '../hosts/registry.ts';
import { parsePolicy } from '../policy/parse.ts';
import { renderWrap } from '../report/wrap.ts';
import { openProject } from '../stack/project.ts';
import { applyEdits } from '../system/edits.ts';
import { type EditOptions, type ExitCode, offerEdits, report, type Session } from './session.ts';

export interface WrapOptions extends EditOptions, Omit<WrapRequest, 'hosts'> {
  host?: string[];
}

const namedHosts = ({ host }: WrapOptions) => host && [...new Set(host)].map(hostById);

async function carryOut(
  session: Session,
  { edits, hooks }: WrapPlan,
  options: WrapOptions,
  ifNone: string,
): Promise<ExitCode> {
  const { dryRun = false, yes } = options;
  if (yes && !dryRun) applyEdits(edits);
  else await offerEdits(session, edits, options);
  report(session, { dryRun, hooks }, (style) => (hooks.length === 0 ? [ifNone] : renderWrap(hooks, dryRun, style)));
  return 0;
}

export function wrap(session: Session, options: WrapOptions): Promise<ExitCode> {
  const { hosts, policy } = openProject(session.machine);
  const plan = planWrap(session.machine, { ...options, hosts: namedHosts(options) ?? hosts });
  const noPolicy =
    policy.files.length === 0 ? 'The gate does nothing without a policy. Run `rulehold init`.' : undefined;
  const hooks = plan.hooks.map((hook) => ({ ...hook, why: hook.why ?? noPolicy }));
  return carryOut(
    session,
    { ...plan, hooks },
    options,
    'No hook runs at a stop, a start or a prompt, so there is none to wrap.',
  );
}

export function unwrap(session: Session, options: WrapOptions): Promise<ExitCode> {
  const plan = planUnwrap(session.machine, { ...options, hosts: namedHosts(options) ?? HOSTS });
  return carryOut(session, plan, options, 'No hook is wrapped.');
}

/** Finds the project and its policy just as the gate does. Any failure leaves the hook to its host. */
export function wrapped(session: Session, { host, id }: { host: string; id: string }): ExitCode {
  const { machine, readTexts } = openRequest({ host, machine: session.machine, input: Buffer.alloc(0), deadline: 0 });
  if (parsePolicy(readTexts()).files.length === 0) return 1;
  return keptHooks(hostById(host), machine).some(({ hook }) => wrapIdOf(hook) === id) ? 0 : 1;
}
