import path from 'node:path';
import { commandsOf } from '../../hosts/hooks/scripts.ts';
import type { Check, Problem } from '../check.ts';
import { GUARD_FILE, guardText, RUN_GUARD, withOneHook } from './examples.ts';
import { commandHooks, type FoundHook, textOfHook, withHook } from './found.ts';
import { mayRefuseUnseen, type Refusal, refusalsOf, takesEffect } from './refusals.ts';

const SAYS_REFUSED =
  /\b(block(ed|ing)|denied|forbidden|prohibited|refus(ed|ing)|rejected|protected|not (allowed|permitted)|must not|never|do not|don't)\b/i;
const SAYS_OTHERWISE =
  /not (found|installed|available)|\b(missing|required?s?|usage|invalid|failed to|could not|unable to|except|catch|command -v|which|warn(ing)?|reminder|non-?blocking|cd)\b/i;
const CHECKS_THE_RESULT = /lint|format|prettier|\b(tsc|ruff|mypy|pyright|biome|clippy|vet|tests?|pytest|typecheck)\b/i;
const GUARD_NAME = /guard|block|protect|deny|prevent|forbid/i;

const claimsToRefuse = ({ lead }: Refusal): boolean =>
  SAYS_REFUSED.test(lead) && !/\b(non-?blocking|warn(ing)?)\b/i.test(lead);

function problem(
  { host, hook }: FoundHook,
  refusal: Refusal,
  fault: string,
  remedy = host.hooks.dialect.howToRefuse,
): Problem {
  return { message: `This ${hook.event} hook ${fault}`, remedy, locations: withHook(refusal, hook), hosts: [host.id] };
}

function ineffective(found: FoundHook, refusal: Refusal, remedy?: string): Problem {
  const { host, hook } = found;
  if (refusal.isSwallowed) {
    const fault = `tries to refuse, but the end of its command turns every exit code into 0, so ${host.name} goes on.`;
    return problem(found, refusal, fault, 'Remove that ending from the command.');
  }
  const { result, by } = refusal;
  const why =
    by === 'answer' && result.stdout === ''
      ? 'prints its answer to stderr'
      : inPresent(host.hooks.dialect.verdictOf(hook, result).why);
  return problem(found, refusal, `tries to refuse, but ${host.name} goes on: it ${why}.`, remedy);
}

/** The dialects describe a run that has happened. */
const inPresent = (why: string): string => why.replace(/^(exit|print|answer)ed\b/, '$1s');

function beforeTheCall(found: FoundHook, refusals: Refusal[]): Problem | undefined {
  const { host, hook } = found;
  const isMeant = (refusal: Refusal) =>
    refusal.by === 'answer' || claimsToRefuse(refusal) || !SAYS_OTHERWISE.test(refusal.lead);
  if (hook.background) {
    const refusal = refusals.find(isMeant);
    return (
      refusal &&
      problem(
        found,
        refusal,
        `tries to refuse, but it is async, so ${host.name} makes the call without waiting.`,
        'Remove "async".',
      )
    );
  }
  const broken = refusals.filter((refusal) => !takesEffect(found, refusal));
  // Beside a refusal that works, another exit code is a deliberate warning unless its own words say otherwise.
  const hasAnotherWay = broken.length < refusals.length || mayRefuseUnseen(found);
  const isSure = (refusal: Refusal) =>
    refusal.isSwallowed || (refusal.by === 'exit' && claimsToRefuse(refusal) && !SAYS_OTHERWISE.test(refusal.lead));
  const refusal = broken.filter(isMeant).find((one) => !hasAnotherWay || isSure(one));
  return refusal && ineffective(found, refusal);
}

function afterTheCall(found: FoundHook, refusals: Refusal[]): Problem | undefined {
  const isNamedAGuard = found.scripts.some(({ file }) => GUARD_NAME.test(path.basename(file)));
  const givesFeedback = CHECKS_THE_RESULT.test(textOfHook(found).replace(/\btest -\w/g, ''));
  // Feedback depends on the result. A hook that looks at nothing can only be meant as a ban.
  const looksAtNothing = commandsOf(found.hook).every(({ words: [name = ''] }) => /^(echo|printf|exit)$/.test(name));
  const refusal = refusals.find(
    (one) =>
      (looksAtNothing && !SAYS_OTHERWISE.test(one.lead) && !givesFeedback && !found.hook.action.includes('[')) ||
      one.result.stdout.includes('permission') ||
      (!givesFeedback && (claimsToRefuse(one) || (isNamedAGuard && !SAYS_OTHERWISE.test(one.lead)))),
  );
  return (
    refusal && problem(found, refusal, 'tries to refuse, but it runs after the call has been made, and cannot undo it.')
  );
}

function problemOf(found: FoundHook): Problem | undefined {
  const { moment } = found.hook;
  if (moment === 'before-tool') return beforeTheCall(found, refusalsOf(found));
  if (moment === 'after-tool') return afterTheCall(found, refusalsOf(found));
  if (moment !== 'prompt' && moment !== 'stop') return undefined;
  const refusal = refusalsOf(found).find(
    (one) => one.by === 'exit' && claimsToRefuse(one) && !SAYS_OTHERWISE.test(one.lead) && !takesEffect(found, one),
  );
  return refusal && ineffective(found, refusal, 'Print the reason to stderr and exit 2, in a hook that is not async.');
}

export const guardCannotBlock: Check = {
  id: 'guard-cannot-block',
  severity: 'error',
  summary: 'A hook tries to refuse in a way that its host ignores.',
  explanation:
    'It exits 1, is async, runs after the call, prints a shape that the host does not act on, or has its exit code ' +
    'thrown away by `|| true`. The hook runs and looks healthy, and the call goes ahead. The check reads the command ' +
    'and the scripts that it names, and runs nothing. It leaves alone an exit that reports an error or a warning, and ' +
    'a linter that gives feedback after a write. `rulehold drill --command` shows what a hook really does.',
  bad: withOneHook({ matcher: 'Bash', command: RUN_GUARD }, { [GUARD_FILE]: guardText(1) }),
  good: withOneHook({ matcher: 'Bash', command: RUN_GUARD }, { [GUARD_FILE]: guardText(2) }),
  run: (survey) => commandHooks(survey).flatMap((found) => (found.isGate ? [] : (problemOf(found) ?? []))),
};
