import { directivesIn } from '../../markdown/directives.ts';
import { rulesOf } from '../../markdown/rules.ts';
import { sentencesOf } from '../../messages/sentences.ts';
import { rulingAgainstHook } from '../../messages/survey.ts';
import { placeKey } from '../../model/place.ts';
import type { Rule } from '../../model/rule.ts';
import { contextNames } from '../../policy/contexts.ts';
import { injectedSources } from '../../policy/injected.ts';
import { once, uniqueBy } from '../../system/values.ts';
import type { Check, Problem } from '../check.ts';
import { quotedBlocks } from '../order/quoted-blocks.ts';
import { unsettledMessages } from './behind-gate.ts';
import { inQuotes, shownPlace, stopHookSaying } from './shared.ts';

const SETS_PRECEDENCE =
  /\b(?:rules?|briefs?|instructions?|polic(?:y|ies)|this file)\b.*\b(?:wins?|prevails?|overrides?|outranks?|takes? (?:precedence|priority))\b/i;
const EXAMPLE = /\(([^()]{8,200})\)|\b(?:for example|for instance|such as|e\.g\.),? (.{4,200})/i;

/** The one example of a sentence that says which rules win. A list of layers or a link is none. */
function loneExampleIn({ text }: Rule): string | undefined {
  const sentence = sentencesOf(text).find((one) => SETS_PRECEDENCE.test(one.text))?.text ?? '';
  const [, aside, named] = EXAMPLE.exec(sentence) ?? [];
  const example = (aside ?? named ?? '').replace(/^(?:for example|for instance|such as|e\.g\.),? |\.$/gi, '');
  const isAction =
    directivesIn(example).some(({ verbless }) => !verbless) || /^(?:where|what|which|how)\b|^\w+ing\b/.test(example);
  return isAction && !/[,;]|\b(?:and|or|etc)\b|^see\b/i.test(example) ? example : undefined;
}

const PRECEDENCE = '- Never push.\n- Where they are narrower, these rules win over a hook';

export const precedenceExampleElsewhere: Check = {
  id: 'precedence-example-elsewhere',
  severity: 'note',
  summary: 'A sentence says which rules win, and its only example is about another action than the one in conflict.',
  explanation:
    'The agent must then work out for itself whether the sentence covers the conflict in front of it, and another ' +
    'model may work it out differently. This is reported only while some hook demands a forbidden action, and no ' +
    'order that the agent is sent settles it.',
  bad: {
    files: {
      'repo/CLAUDE.md': `${PRECEDENCE} (write only in the worktree).\n`,
      ...stopHookSaying('Push before you stop.'),
    },
  },
  good: { files: { 'repo/CLAUDE.md': `${PRECEDENCE} (never push).\n`, ...stopHookSaying('Push before you stop.') } },
  run(survey) {
    const isOrderTold = once(
      () => survey.policy.tell?.includes('order') || quotedBlocks(survey).some(({ state }) => state === 'current'),
    );
    const conflicts = unsettledMessages(survey).flatMap((message) =>
      message.forbidden
        .filter(({ by: [by] }) => (rulingAgainstHook(survey, by)?.undecided ?? true) || !isOrderTold())
        .map((demand) => ({ message, demand })),
    );
    if (conflicts.length === 0) return [];
    const { policy, machine, views } = survey;
    const sources = [
      ...views.flatMap((view) => view.sources),
      ...injectedSources(policy, machine, contextNames(policy)),
    ];
    return uniqueBy(rulesOf(sources), placeKey).flatMap((rule): Problem[] => {
      const example = loneExampleIn(rule);
      if (example === undefined) return [];
      const uncovered = conflicts.find(({ demand: { command, words } }) => {
        const [first = '', second = first] = (command ?? words).toLowerCase().split(' ');
        return !rule.text.toLowerCase().includes((command === undefined ? first : second).replace(/e$/, ''));
      });
      if (!uncovered) return [];
      const { message, demand } = uncovered;
      const place = message.placeOf(demand.start);
      return [
        {
          message: `The only example of which rules win is ${inQuotes(example)}. The conflict that the agent will meet is over ${inQuotes(demand.words)} (${shownPlace(survey, place)}).`,
          remedy:
            'Name that action in the sentence too, or declare an `order` in rulehold.yaml and run `rulehold order sync`.',
          locations: [
            { file: rule.file, line: rule.line, label: 'says which rules win' },
            { ...place, label: 'the conflict' },
          ],
        },
      ];
    });
  },
};
