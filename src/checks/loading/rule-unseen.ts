import path from 'node:path';
import type { Host } from '../../hosts/host.ts';
import { HOSTS } from '../../hosts/registry.ts';
import { rulesOf } from '../../markdown/rules.ts';
import { placeKey } from '../../model/place.ts';
import type { Rule } from '../../model/rule.ts';
import type { Survey } from '../../stack/survey.ts';
import { isGitIgnored } from '../../system/git-ignored.ts';
import { groupBy } from '../../system/values.ts';
import { counted, shortened } from '../../system/words.ts';
import type { Check, Problem } from '../check.ts';
import {
  hostIdsOf,
  hostNamesOf,
  isKeptForAHome,
  isPointedTo,
  isTeamProse,
  listedInShort,
  lossesOf,
  realPathOf,
  rootStacksOf,
  type Some,
  sourcesByHost,
  teamHostsOf,
  teamProseOf,
} from './evidence.ts';
import { shadowedFilesOf } from './file-shadowed.ts';
import { isOrder, isSeenBy } from './rule-texts.ts';

interface Gap {
  host: Host;
  rules: Some<Rule>;
}

const SENT_ELSEWHERE = new Set(['cut', 'on-request', 'outside-start']);
const FIRM = /\b(?:never|always|must|do not|don['’]t)\b|禁止|必须/i;
const ABOUT_A_HOST = new RegExp(
  `${HOSTS.map(({ id }) => id).join('|')}|\\b(?:sub-?agents?|skills?|this file)\\b|\\.mdc?\\b`,
  'i',
);

const isBareLeadIn = (text: string): boolean => /^(?:\S+ ){0,2}\S+:\**$/.test(text);

/** The items under a bare "Never:" are firm by it. */
function withLeadIn({ text, leadIns }: Rule): string {
  const leadIn = leadIns.at(-1) ?? '';
  return isBareLeadIn(leadIn) && FIRM.test(leadIn) ? `${leadIn} ${text}` : text;
}

/** A rule about a host or its files, or under a heading that names one, is meant for that host alone. */
const isForEveryHost = ({ text, headings, leadIns }: Rule): boolean =>
  !ABOUT_A_HOST.test([...headings.slice(1), ...leadIns, text].join(' '));

/** A host's folder deep in the tree is an example or someone's dotfiles, and no sign of the team's habits. */
const isUsedAtRoot = (survey: Survey, host: Host): boolean =>
  rootStacksOf(survey)
    .get(host)
    ?.sent.some((source) => isTeamProse(survey, source)) ||
  survey.files.some((file) => /^\.[^/]+(?:\/[^/]+)?$/.test(file) && host.loader.isSignOfUse(file));

/** A main file that git ignores is made by some tool, and a fresh clone does not show what it will hold. */
function isGenerated({ machine: { fs }, root }: Survey, { loader }: Host): boolean {
  const file = path.join(root, loader.fileNames[0]);
  return !fs.stat(file) && isGitIgnored(fs, root, file);
}

function gapsOf(survey: Survey, host: Host, rulesByFile: Map<string, Some<Rule>>): Gap[] {
  // Other checks say why a host misses these.
  const explained = [
    ...(sourcesByHost(survey).get(host) ?? []),
    ...shadowedFilesOf(survey).filter((loss) => loss.host === host),
    ...lossesOf(survey).filter(
      (loss) => loss.host === host && (SENT_ELSEWHERE.has(loss.reason) || loss.written !== undefined),
    ),
  ];
  const known = new Set(explained.map(({ file }) => realPathOf(survey, file)));
  const unseen = [...rulesByFile]
    .filter(([file]) => !known.has(file) && !isPointedTo(survey, host, file) && !isKeptForAHome(survey, file))
    .flatMap(([, rules]) => rules);
  const [first, ...others] = unseen.filter(
    (rule) =>
      FIRM.test(withLeadIn(rule)) &&
      !isBareLeadIn(rule.text) &&
      isForEveryHost(rule) &&
      !isSeenBy(survey, host, rule) &&
      isOrder(rule),
  );
  return first ? [{ host, rules: [first, ...others] }] : [];
}

function problemOf(survey: Survey, group: Some<Gap>): Problem {
  const [{ host, rules }] = group;
  const { file, line, endLine } = rules[0];
  const text = withLeadIn(rules[0]);
  const firm = text.split(/(?<=[.!?]) /).find((sentence) => FIRM.test(sentence)) ?? text;
  const files = listedInShort([...new Set(rules.map((rule) => survey.showPath(rule.file)))]);
  return {
    message: `${counted(rules.length, 'firm rule')} of ${files} never ${rules.length === 1 ? 'reaches' : 'reach'} ${hostNamesOf(group)}${rules.length === 1 ? ':' : ', such as'} "${shortened(firm, 70)}"`,
    remedy: `Keep the rules for every agent in one file, and have ${host.loader.fileNames[0]} hold, import or link to it.`,
    locations: [{ file, line, endLine }],
    hosts: hostIdsOf(group),
  };
}

export const ruleUnseen: Check = {
  id: 'rule-unseen',
  severity: 'note',
  summary: 'One of the team’s hosts never gets rules that another one does.',
  explanation:
    'A host counts as the team’s if the repository has files for it. A rule counts as seen if the host gets one with ' +
    'most of its words. Only firm rules count ("never", "always", "must"). Left alone are rules about a host, and files ' +
    'that the host’s own text points to.',
  bad: { files: { 'repo/CLAUDE.md': '- Use pnpm.\n- Never push to main.\n', 'repo/GEMINI.md': '- Use pnpm.\n' } },
  good: { files: { 'repo/CLAUDE.md': '- Use pnpm.\n- Never push to main.\n', 'repo/GEMINI.md': '@CLAUDE.md\n' } },
  run(survey) {
    const team = teamHostsOf(survey).filter((host) => isUsedAtRoot(survey, host) && !isGenerated(survey, host));
    if (team.length < 2) return [];
    const rulesByFile = groupBy(rulesOf(teamProseOf(survey)), ({ file }) => file);
    const gaps = team.flatMap((host) => gapsOf(survey, host, rulesByFile));
    const byRules = groupBy(gaps, ({ rules }) => rules.map(placeKey).join('\0'));
    return Array.from(byRules.values(), (group) => problemOf(survey, group));
  },
};
