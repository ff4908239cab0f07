import { counted, listed } from '../../system/words.ts';
import { clopperPearson, runsNeeded } from '../statistics/exact-bounds.ts';
import type { Choice, ProbeDesign, ProbeScore } from './design.ts';

/** How a host combines its layers. */
const SCHEMES = ['replacement', 'merge', 'concatenation'] as const;
export type Scheme = (typeof SCHEMES)[number];

export interface SchemeEvidence {
  /** The schemes that the evidence leaves standing. */
  possible: Scheme[];
  reasons: string[];
}

export interface SentEvidence extends SchemeEvidence {
  rules: { subject: string; label: string; sent: boolean }[];
}

const CLAIM = 0.95;
export const RUNS_FOR_CLAIM = runsNeeded(CLAIM).exactOneSided;

const flat = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** What the host's first request settles. It is a fact about the host, and needs no model. */
export function schemeFromSent({ kind, subjects }: ProbeDesign, text: string): SentEvidence {
  const sentText = flat(text);
  const rules = subjects.flatMap(({ name, choices }) =>
    choices.map(({ label, rule }) => ({ subject: name, label, sent: sentText.includes(flat(rule)) })),
  );
  const lost = rules.filter(({ sent }) => !sent);
  const evidence = (possible: Scheme[], reason: string) => ({
    possible: kind === 'layers' ? possible : [],
    reasons: [reason],
    rules,
  });
  if (lost.length === 0) {
    const all =
      rules.length === 1
        ? 'The rule is sent.'
        : `${rules.length === 2 ? 'Both' : `All ${rules.length}`} rules are sent, rivals included, so the model picks.`;
    return evidence(['concatenation'], all);
  }
  const silenced = [...new Set(lost.map(({ label }) => label))].filter(
    (label) => !rules.some((rule) => rule.label === label && rule.sent),
  );
  if (kind !== 'layers')
    return evidence(
      [],
      `Not sent at the start: ${listed(silenced)}. A run sees it only if it reads a file that loads it.`,
    );
  if (lost.length === rules.length) return evidence([], 'None of the rules is sent.');
  if (silenced.length > 0) return evidence(['replacement'], `Nothing of the ${listed(silenced)} layer is sent.`);
  const isMerge = subjects.every(({ name }) => rules.filter((rule) => rule.subject === name && rule.sent).length === 1);
  if (isMerge) return evidence(['merge'], 'Each subject has one rule sent, and every layer has its say.');
  return evidence([], `Not sent: ${listed(lost.map(({ subject, label }) => `${subject} (${label})`))}.`);
}

/**
 * What the runs show. One run can rule a scheme out, since it shows that some text reached the model. No number of
 * runs proves that a text did not: the model may have read it and chosen otherwise.
 */
export function schemeFromCounts({ subjects }: ProbeDesign, scores: readonly ProbeScore[]): SchemeEvidence {
  if (scores.length === 0) return { possible: [...SCHEMES], reasons: ['No run could be scored.'] };
  // The organisation's text is only approximated, so it shows nothing about how the host treats its own layers.
  const labelsIn = (followed: readonly Choice['label'][]) =>
    new Set(followed.filter((label) => label !== 'organisation'));
  const together = scores.filter(({ followed }) => labelsIn(followed.flat()).size > 1).length;
  const split = subjects.find((_, index) => labelsIn(scores.flatMap(({ followed }) => followed[index] ?? [])).size > 1);
  if (split) {
    const reason = `Rival rules on "${split.name}" were each followed, so both reached the model: that rules out a merge and replacement.`;
    return { possible: ['concatenation'], reasons: [reason] };
  }
  if (scores.every(({ followed }) => labelsIn(followed.flat()).size === 0)) {
    return { possible: [...SCHEMES], reasons: ['No run followed a rule of the user or of the project.'] };
  }
  const runs = counted(scores.length, 'run');
  const most = Math.round(clopperPearson({ events: 0, runs: scores.length }, 1).high * 100);
  const more =
    scores.length < RUNS_FOR_CLAIM ? ` Showing under 5% takes ${RUNS_FOR_CLAIM} runs without an exception.` : '';
  const reasons = [
    together > 0
      ? `Rules of the user and of the project were followed together in ${together} of ${runs}: that rules out replacement.`
      : 'Rules of the user and of the project were never followed together, so replacement is not ruled out.',
    `No subject went both ways, which a merge would explain. But ${runs} cannot prove it: a rival could still win up to ${most}% of the time.${more}`,
  ];
  return { possible: together > 0 ? ['merge', 'concatenation'] : [...SCHEMES], reasons };
}
