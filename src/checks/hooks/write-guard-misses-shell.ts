import { isInForce } from '../../model/hook.ts';
import type { Survey } from '../../stack/survey.ts';
import type { Check } from '../check.ts';
import { withOneHook } from './examples.ts';
import { at, commandHooks, type FoundHook, textOfHook } from './found.ts';
import { refusalsOf, takesEffect } from './refusals.ts';

const LOOKS_FOR_WRITES = /\b(tee|sed|redirect\w*)\b/;
// Names such as .env or db/migrations, less the fields of the payload.
const PATH_LIKE = /(?<![\w$./-])(?!\.tool_)(?:\.[a-z][\w-]+|[a-z][\w-]+[./][a-z][\w./-]+)/g;

const fitsShell = ({ host, hook }: FoundHook): boolean =>
  host.hooks.dialect.matches(hook.matcher, host.hooks.dialect.tools.shell[0]);

function guardsWrites(found: FoundHook): boolean {
  const { dialect } = found.host.hooks;
  const fitsWrites = dialect.tools.write.some((tool) => dialect.matches(found.hook.matcher, tool));
  return fitsWrites && !fitsShell(found) && refusalsOf(found).some((refusal) => takesEffect(found, refusal));
}

/** Whether anything might stop the same write in the shell. In doubt it might. */
function isCovered({ stacks }: Survey, guard: FoundHook, others: readonly FoundHook[]): boolean {
  const text = textOfHook(guard).replace(/^#.*|\\/gm, '');
  const names = (text.match(PATH_LIKE) ?? []).filter((name) => !guard.scripts.some(({ file }) => file.includes(name)));
  const sharesAName = (other: string) => names.some((name) => other.replaceAll('\\', '').includes(name));
  const mayCover = (other: FoundHook) =>
    other.isGate ||
    other.scripts.some((script) => !script.text || guard.scripts.some(({ file }) => file === script.file)) ||
    other.hook.action === guard.hook.action ||
    LOOKS_FOR_WRITES.test(textOfHook(other)) ||
    sharesAName(textOfHook(other));
  const rules = stacks.find(({ host }) => host === guard.host.id)?.permissions ?? [];
  return (
    others.some((other) => other.host === guard.host && fitsShell(other) && mayCover(other)) ||
    rules.some(
      (rule) =>
        rule.effect !== 'allow' &&
        isInForce(rule) &&
        (sharesAName(rule.rule) || guard.host.hooks.dialect.tools.shell.includes(rule.rule)),
    )
  );
}

const PROTECT = "if grep -q 'db/migrations'; then echo 'Migrations are frozen.' >&2; exit 2; fi";

export const writeGuardMissesShell: Check = {
  id: 'write-guard-misses-shell',
  severity: 'warning',
  summary: 'A hook guards the edit tools, and nothing guards the same write made through the shell.',
  explanation:
    'An agent whose edit is refused can still run `echo … > FILE` or `sed -i`, and the hook is never asked. The check ' +
    'is silent if a hook on the shell or a deny rule might cover the same files, or if the gate is installed.',
  bad: withOneHook({ matcher: 'Edit|Write', command: PROTECT }),
  good: withOneHook({ matcher: 'Edit|Write|Bash', command: PROTECT }),
  run(survey) {
    const guards = commandHooks(survey).filter(({ hook }) => hook.moment === 'before-tool');
    return guards
      .filter((found) => !found.isGate && guardsWrites(found) && !isCovered(survey, found, guards))
      .map(({ host, hook }) => ({
        message: `This hook refuses some writes by ${hook.matcher}, but never sees one made through ${host.hooks.dialect.tools.shell[0]}, such as a redirection or \`sed -i\`.`,
        remedy: 'Use a `deny: { write: … }` control in rulehold.yaml, which judges the shell too.',
        locations: [at(hook)],
        hosts: [host.id],
      }));
  },
};
