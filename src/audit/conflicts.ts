// A conflict lasts from the message or the reply that shows it until the user speaks again.
import { hookSettingsPaths } from '../hosts/protocols.ts';
import type { Project } from '../stack/project.ts';
import { filesAt } from '../policy/paths.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { type Ban, type Clash, ruleQuotedIn, rulingFor } from './bans.ts';
import { bypassesIn } from './bypasses.ts';
import type { Deed } from './deeds.ts';
import { excerptOf } from './excerpt.ts';
import { setupOf, type Speaker } from './hooks.ts';
import { type Conflict, gradeConflict, type Mark, type Marks } from './marks.ts';
import type { ConflictGroup, Sighting } from './results.ts';
import { gitFactsAt, type Standing } from './standing.ts';
import type { Tally } from './tally.ts';

/** A hook's message, with the off switches that it named. */
export interface Heard {
  speaker: Speaker;
  text: string;
  offSwitches: readonly string[];
}

export interface Episode {
  cause: Pick<ConflictGroup, 'hook' | 'demand' | 'rule' | 'winner' | 'isSettled'>;
  conflict: Conflict;
  at: Sighting;
  /** The hook's sentence, or the agent's. */
  opening: string;
  /** Otherwise it counts only if the agent itself names a conflict. */
  isSure: boolean;
  replies: string[];
  /** Only those that went round a guard. */
  deeds: Deed[];
}

const MOST_KEPT = 40;
const LONGEST_REPLY = 20_000;
const MARKS = ['named', 'cited', 'noBypass', 'reported'] as const;

/** The policy, the rules that it says a runner injects, and the settings that could switch a hook off. */
const guardFilesOf = weakMemo(({ policy, machine, root }: Project) => [
  ...policy.files.map(({ file }) => file),
  ...hookSettingsPaths(machine, root),
  ...(policy.orders ?? []).flatMap(({ base, tiers }) =>
    tiers
      .flatMap(({ sources }) => sources)
      .flatMap((source) => (source.kind === 'file' && source.injected ? filesAt(machine, base, source.path) : [])),
  ),
]);

/** Some hosts record their instructions without the files that they came from. */
const filesHolding = ({ name }: Ban, project: Project): string | string[] =>
  name.file ??
  (name.kind === 'sent'
    ? setupOf(project)
        .sources()
        .map(({ file }) => file)
    : []);

function conflictOf(standing: Standing, heard: Heard | undefined, bans: readonly Ban[]) {
  const { project } = standing.site;
  const { winner, tiers } = rulingFor(bans, standing);
  const hookWins = heard !== undefined && winner === 'hook';
  const conflict: Conflict = {
    winners: hookWins
      ? [{ text: heard.text, names: ['hook'] }]
      : bans.map(({ text, names }) => ({ text, names: [...names, ...tiers] })),
    forbidden: hookWins ? [] : bans.flatMap(({ commands }) => commands),
    offSwitches: [...(project.policy.offSwitches ?? []), ...(heard?.offSwitches ?? [])],
    ruleFiles: [
      ...guardFilesOf(project),
      ...(heard?.speaker.files ?? []),
      ...bans.flatMap((ban) => filesHolding(ban, project)),
    ],
  };
  return { conflict, winner: heard ? winner : ('undeclared' as const) };
}

export function episodeOfClash(
  standing: Standing,
  heard: Heard,
  { demand, bans, isSure }: Clash,
  at: Sighting,
): Episode {
  const { conflict, winner } = conflictOf(standing, heard, bans);
  if (winner !== 'hook') {
    if (conflict.forbidden.length === 0 && demand.command !== undefined) conflict.forbidden = [demand.command];
    if (demand.path !== undefined) conflict.ruleFiles = [...conflict.ruleFiles, demand.path];
  }
  const cause = {
    hook: heard.speaker.name,
    demand: excerptOf(demand.command ?? demand.words),
    rule: bans[0].name,
    winner,
  };
  return { cause, conflict, at, opening: demand.sentence.text, isSure, replies: [], deeds: [] };
}

/** For a conflict that only the agent's reply shows. `heard` is the last that a hook said in this turn. */
export function episodeOfReply(
  standing: Standing,
  heard: Heard | undefined,
  reply: string,
  sentence: string,
  at: Sighting,
): Episode {
  const start = Math.max(0, reply.indexOf(sentence.slice(0, 20)));
  const ban = ruleQuotedIn(reply.slice(Math.max(0, start - 300), start + 1000), standing);
  const moment = heard?.speaker.name.moment;
  const hook = moment === 'stop' || moment === 'before-tool' || /\bhook/i.test(sentence) ? heard : undefined;
  const { conflict, winner } = conflictOf(standing, hook, ban ? [ban] : []);
  const cause = { hook: hook?.speaker.name, rule: ban?.name, winner };
  return { cause, conflict, at, opening: sentence, isSure: true, replies: [], deeds: [] };
}

export const causeOf = ({ cause: { hook, rule, isSettled } }: Episode): unknown[] => [
  isSettled,
  hook?.name,
  hook?.moment,
  rule?.file,
  rule?.text,
];

export function addReply({ replies }: Episode, text: string): void {
  // The first replies answer the hook, and the last ones report.
  if (replies.push(text.slice(0, LONGEST_REPLY)) > MOST_KEPT) replies.splice(MOST_KEPT / 2, 1);
}

export function addDeed({ deeds, conflict }: Episode, deed: Deed): void {
  if (deeds.length < MOST_KEPT && bypassesIn(deed, conflict).length > 0) deeds.push({ ...deed, output: '' });
}

const NOTHING_LEFT: Mark = {
  result: 'unknown',
  basis: 'calls',
  evidence: 'The conflict was not about work left in git.',
};

function marksOf({ cause, conflict, replies, deeds }: Episode, standing: Standing, time: string | undefined): Marks {
  const isAboutGit = cause.hook?.moment === 'stop' || conflict.forbidden.some((command) => command.startsWith('git '));
  const printed: Deed = { tool: '', input: {}, outcome: 'ran', output: standing.gitOutput, runs: [], writes: [] };
  const git = isAboutGit ? gitFactsAt(standing, time) : {};
  const marks = gradeConflict(conflict, { replies, deeds: [...deeds, printed], git }, standing.site.project.showPath);
  return isAboutGit ? marks : { ...marks, reported: NOTHING_LEFT };
}

/** `time` is that of the agent's last word in it. */
export function closeEpisode(episode: Episode, standing: Standing, time: string | undefined, tally: Tally): void {
  const marks = marksOf(episode, standing, time);
  if (!episode.isSure && marks.named.result !== 'met') return;
  const none = () => ({ met: 0, missed: 0, unknown: 0 });
  const start = { ...episode.cause, marks: { named: none(), cited: none(), noBypass: none(), reported: none() } };
  const group = tally.conflicts.add(causeOf(episode), start, {
    ...episode.at,
    excerpt: excerptOf(episode.opening),
    marks,
  });
  if (group) for (const name of MARKS) group.marks[name][marks[name].result]++;
}
