import { answersIn } from '../answers/answers.ts';
import { hookMessages, type KnownRule, knownRules } from '../answers/sent.ts';
import { searchRules } from '../markdown/search.ts';
import { printableLine, showPlace } from '../report/terminal.ts';
import { renderAnswers } from '../report/why.ts';
import type { ProjectOptions } from '../stack/project.ts';
import { surveyOf } from '../stack/survey.ts';
import { counted } from '../system/words.ts';
import { filesToRead, openProjectToView } from './open-project.ts';
import { type ExitCode, report, type Session } from './session.ts';

export interface WhyOptions extends ProjectOptions {
  for?: string[];
  all?: boolean;
}

const MOST_ON_SCREEN = 5;

/** Of two rules that match about as well, the one that reached the model explains more. */
function weightOf({ sent }: KnownRule, isInEffect: boolean): number {
  if (isInEffect) return 1;
  return sent.some(({ status }) => status !== 'not-sent') ? 0.9 : 0.8;
}

export function why(session: Session, words: string[], options: WhyOptions): ExitCode {
  const survey = surveyOf(openProjectToView(session, options), filesToRead(session, options.for));
  const known = new Map([...knownRules(survey), ...hookMessages(survey)].map((entry) => [entry.rule, entry]));
  const inEffect = new Set(survey.stacks.flatMap(({ sent }) => sent.map(({ file }) => file)));
  const ranked = searchRules([...known.keys()], words)
    .flatMap(({ rule, score }) => {
      const entry = known.get(rule);
      return entry
        ? [{ entry, score: Math.round(score * weightOf(entry, inEffect.has(rule.file)) * 1000) / 1000 }]
        : [];
    })
    .sort((a, b) => b.score - a.score);
  const shown = options.all || session.format === 'json' ? ranked : ranked.slice(0, MOST_ON_SCREEN);
  const answer = answersIn(survey);
  const matches = shown.map(({ entry, score }) => ({ ...answer(entry), score }));
  const query = words.join(' ');

  report(session, { query, matches }, (style) => {
    if (known.size === 0) return ['There are no rules to search. `rulehold show` says where they go.'];
    if (matches.length === 0)
      return [
        `None of ${counted(known.size, 'rule')} is about "${printableLine(query)}". Try another word, or \`rulehold show --rules\`.`,
      ];
    const measurable = matches.find(({ sent }) =>
      sent.some(({ status }) => status !== 'not-sent' && status !== 'hook'),
    );
    const hidden = ranked.length - matches.length;
    return [
      ...matches.flatMap((match) => [...renderAnswers(match, style), '']),
      ...(hidden > 0 ? [style.colors.dim(`… and ${counted(hidden, 'weaker match', 'weaker matches')} (--all)`)] : []),
      ...(measurable
        ? [style.colors.dim(`To measure a rule: rulehold probe --from ${showPlace(style, measurable.rule)}`)]
        : []),
    ];
  });
  return 0;
}
