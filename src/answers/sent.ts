import { isProseFile } from '../markdown/prose-file.ts';
import { rulesInText, rulesOf } from '../markdown/rules.ts';
import { hookMessageRules } from '../messages/survey.ts';
import type { Omission } from '../model/omission.ts';
import type { Rule } from '../model/rule.ts';
import { describeTrigger, type Source } from '../model/source.ts';
import type { Stack } from '../model/stack.ts';
import type { Survey } from '../stack/survey.ts';
import { peekText } from '../system/text.ts';
import { groupBy, memoize } from '../system/values.ts';

/** Whether one host sends a rule. */
export interface Delivery {
  host: string;
  status: 'start' | 'read' | 'declared' | 'hook' | 'not-sent';
  /** For `read`, what must be read; for `hook`, its event; for `not-sent`, a sentence with the cause. */
  detail?: string;
}

export interface KnownRule {
  rule: Rule;
  /** Set for a hook's message: the hook's event. */
  saidByHook?: string;
  /** One for each host of the survey. */
  sent: Delivery[];
}

type Sighting = { rule: Rule; delivery: Delivery };

const MOST_LOST_BYTES = 1024 * 1024;

function deliveryOf(survey: Survey, host: string, { kind, trigger }: Source): Delivery {
  if (kind === 'injected') return { host, status: 'declared' };
  if (trigger.when === 'start') return { host, status: 'start' };
  return { host, status: 'read', detail: describeTrigger(trigger, survey.showPath) };
}

function sentSightings(survey: Survey, { host, sent, waiting }: Stack): Sighting[] {
  const sources = [...sent, ...waiting];
  const byFile = groupBy(sources, ({ file }) => file);
  return rulesOf(sources).flatMap((rule) => {
    const source = byFile.get(rule.file)?.[0];
    return source ? [{ rule, delivery: deliveryOf(survey, host, source) }] : [];
  });
}

/** The rules that an omission keeps from the model. */
export function lostRules({ machine }: Survey, { file, line = 1, layer, reason }: Omission): Rule[] {
  // An import can name any file, a key among them. What no host sends is opened only if it is meant as prose.
  const isProse =
    isProseFile(machine.fs.realPath(file) ?? file) && (machine.fs.stat(file)?.size ?? 0) <= MOST_LOST_BYTES;
  if (!isProse || reason === 'duplicate' || reason === 'settings-dropped') return [];
  const text = peekText(machine.fs, file) ?? '';
  return text.includes('\0') ? [] : rulesInText(file, layer, text).filter(({ endLine }) => endLine >= line);
}

/** An import's fault is in another file than the rule that it loses. */
const causeOfLoss = ({ showPath }: Survey, { why, written, cause }: Omission): string =>
  written !== undefined && cause ? `the import at ${showPath(cause.file)}:${cause.line} loads nothing. ${why}` : why;

const lostSightings = (survey: Survey, { host, omitted }: Stack): Sighting[] =>
  omitted.flatMap((omission) =>
    lostRules(survey, omission).map((rule): Sighting => ({
      rule,
      delivery: { host, status: 'not-sent', detail: causeOfLoss(survey, omission) },
    })),
  );

/** The same for a rule under each name that links give its file. */
export const ruleKeyOf = ({ machine }: Survey): ((rule: Rule) => string) => {
  const realPathOf = memoize((file: string) => machine.fs.realPath(file) ?? file);
  return ({ file, line, text }) => `${realPathOf(file)}:${line}:${text.slice(0, 20)}`;
};

/** Every rule that some host sends or loses, once each: the sent ones first, in the order sent. */
export function knownRules(survey: Survey): KnownRule[] {
  const { stacks } = survey;
  const keyOf = ruleKeyOf(survey);
  const sightings = [
    ...stacks.flatMap((stack) => sentSightings(survey, stack)),
    ...stacks.flatMap((stack) => lostSightings(survey, stack)),
  ];
  return Array.from(groupBy(sightings, ({ rule }) => keyOf(rule)).values(), (seen) => ({
    rule: seen[0].rule,
    sent: stacks.map(
      ({ host }): Delivery =>
        seen.find(({ delivery }) => delivery.host === host)?.delivery ?? { host, status: 'not-sent' },
    ),
  }));
}

/** What the hooks can say to the agent, sentence by sentence. */
export const hookMessages = (survey: Survey): KnownRule[] =>
  hookMessageRules(survey).map(({ rule, hook, hosts }) => ({
    rule,
    saidByHook: hook.event,
    sent: survey.hosts.map((host) =>
      hosts.includes(host)
        ? { host: host.id, status: 'hook', detail: hook.event }
        : { host: host.id, status: 'not-sent' },
    ),
  }));
