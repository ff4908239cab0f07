import { directivesOf } from '../../markdown/directives.ts';
import { sentencesIn } from '../../markdown/grammar/words.ts';
import { searchRules } from '../../markdown/search.ts';
import type { Location } from '../../model/finding.ts';
import type { Place } from '../../model/place.ts';
import type { Rule } from '../../model/rule.ts';
import { rulingOn } from '../../policy/order/ruling.ts';
import type { SentClash } from '../../stack/clashes.ts';
import type { Survey } from '../../stack/survey.ts';
import { shortened } from '../../system/words.ts';
import type { Problem } from '../check.ts';

const LONGEST_QUOTE = 140;

const placeOf = ({ showPath }: Survey, { file, line }: Place): string => `${showPath(file)}:${line}`;

/** Of a long rule, the sentence that has most in common with the other rule. */
function gistOf(rule: Rule, other: Rule): string {
  if (rule.text.length <= LONGEST_QUOTE) return rule.text;
  const sentences = sentencesIn(rule.text).map((text) => ({ ...rule, text, headings: [], leadIns: [] }));
  const ordering = sentences.filter((sentence) => directivesOf(sentence).some(({ force }) => force !== 'state'));
  return searchRules(ordering, other.text.slice(0, 1000))[0]?.rule.text ?? rule.text;
}

/** An item means little without the "Never:" above it. */
function quoted(survey: Survey, rule: Rule, other: Rule): string {
  const leadIn = rule.leadIns.at(-1) ?? '';
  const text = /^[^|]{1,30}:\W{0,2}$/.test(leadIn) ? `${leadIn} ${gistOf(rule, other)}` : gistOf(rule, other);
  return `"${shortened(text.replaceAll('**', ''), LONGEST_QUOTE)}" (${placeOf(survey, rule)})`;
}

const located = ({ file, line, endLine }: Rule, label: string): Location => ({ file, line, endLine, label });

function remedyFor(survey: Survey, { kind, a, b }: SentClash): string {
  if (kind === 'waiver' && a.layer === 'managed')
    return 'Remove the waiver. If the rule must hold, ask its owner to back it with a managed control.';
  if (kind === 'waiver') return `Remove the waiver, or write the exception into ${placeOf(survey, a)}.`;
  if (b.layer === 'nested' && a.file !== b.file)
    return `If this folder is meant to differ, say so in ${placeOf(survey, a)} ("except in …"). If not, remove one.`;
  if (a.file === b.file) return 'Remove one, or say when each applies.';
  return 'Remove one, say when each applies, or declare which wins with `order` in rulehold.yaml.';
}

/** What the declared order adds to a finding. It settles who should win, and changes nothing that is sent. */
function withRuling(survey: Survey, { a, b }: SentClash, problem: Problem): Problem {
  const ruling = rulingOn(a, b, survey);
  if (ruling.undecided) {
    const isDeclared = Boolean(survey.policy.orders?.length);
    return isDeclared
      ? { ...problem, message: `${problem.message} The order does not decide: ${ruling.why}.` }
      : problem;
  }
  const { winner, loser, tier, why, place, locked } = ruling;
  const message = `${problem.message} The declared winner is ${placeOf(survey, winner)}, in the ${locked ? 'locked ' : ''}tier ${tier.name} (${why}, ${placeOf(survey, place)}).`;
  const locations: Problem['locations'] = [located(loser, 'should lose'), located(winner, 'should win')];
  if (locked) {
    const remedy = `Remove ${placeOf(survey, loser)}. Nothing may override a locked tier; to change that rule, amend it.`;
    return { ...problem, message, remedy, locations, severity: 'error' };
  }
  // A policy below the organisation's cannot quieten a waiver of the organisation's rule.
  if (problem.severity === 'error') return { ...problem, message };
  const remedy = `Remove ${placeOf(survey, loser)}, or run \`rulehold order sync\` so that the model is told the order.`;
  return { ...problem, message, remedy, locations, severity: 'note' };
}

/** A finding that quotes both rules. The nearer one is where to act. */
export function clashProblem(survey: Survey, clash: SentClash): Problem {
  const { kind, a, b, subject, hosts } = clash;
  const isWaiver = kind === 'waiver';
  const waivesManaged = isWaiver && a.layer === 'managed';
  const message = [
    `${quoted(survey, b, a)} ${isWaiver ? 'waives' : 'conflicts with'} ${quoted(survey, a, b)}.`,
    'Both are sent, and the model picks.',
    ...(waivesManaged ? ['Prose is no control: being managed does not make a rule win.'] : []),
  ].join(' ');
  const about = subject === '' ? '' : ` on ${subject}`;
  return withRuling(survey, clash, {
    message,
    remedy: remedyFor(survey, clash),
    locations: [located(b, isWaiver ? 'waives it' : `disagrees${about}`), located(a, `the ${a.layer} rule`)],
    hosts: hosts.map(({ id }) => id),
    ...(waivesManaged && { severity: 'error' }),
  });
}
