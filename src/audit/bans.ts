// What forbade a hook's demand: today's rules, and those that the transcript shows the agent was given.
import path from 'node:path';
import { rulesInText, rulesOf } from '../markdown/rules.ts';
import { type Demand, demandsIn } from '../messages/demands.ts';
import { type Prohibition, proseForbids } from '../messages/prohibitions.ts';
import type { Rule } from '../model/rule.ts';
import { rulesBackedBy } from '../policy/backs.ts';
import { contextNames, holdsIn } from '../policy/contexts.ts';
import { bansIn } from '../policy/init/bans.ts';
import { injectedSources } from '../policy/injected.ts';
import { rulingOn } from '../policy/order/ruling.ts';
import { tierOf } from '../policy/order/tiers.ts';
import type { Project } from '../stack/project.ts';
import { once } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { excerptOf } from './excerpt.ts';
import { setupOf, type Speaker } from './hooks.ts';
import { remembering } from './recent.ts';
import type { ConflictGroup, RuleName } from './results.ts';
import type { Standing } from './standing.ts';
import { phrasesOf, stemsOf } from './wording.ts';

/** One side of a conflict, other than the hook. */
export interface Ban {
  name: RuleName;
  /** The words that an agent could quote, and the names that it could give. */
  text: string;
  names: string[];
  commands: readonly string[];
  contexts: readonly string[];
  rule?: Rule;
}

export interface Clash {
  demand: Demand;
  bans: [Ban, ...Ban[]];
  /** False if the bans hold only in a context that the session may not have run in. */
  isSure: boolean;
}

const banOfRule = weakMemo((rule: Rule): Ban => {
  const { file, line, text } = rule;
  const commands = bansIn(rule).flatMap(({ kind, targets }) => (kind === 'command' ? targets : []));
  const name: RuleName = { kind: 'rule', text: excerptOf(text), file, line };
  return { name, text, names: [path.basename(file)], commands, contexts: [], rule };
});

function banOf(by: Prohibition, { machine }: Project): Ban {
  const { kind, file, line, text, contexts } = by;
  if (by.kind === 'rule') return { ...banOfRule(by.rule), contexts };
  const name = { kind, text: excerptOf(text), file, line };
  if (by.kind !== 'control') return { name, text, names: [], commands: [], contexts };
  const { guard, id } = by.control;
  const backed = rulesBackedBy(by.control, machine);
  const names = [id, ...backed.map((rule) => path.basename(rule.file))];
  const commands = guard.kind === 'command' ? guard.commands : [];
  return { name, text: backed.map((rule) => rule.text).join('\n'), names, commands, contexts };
}

const sentRules = remembering<{ rule: Rule; forbids: (demand: Demand) => boolean }[]>(100);

/** The rules of the prompts and of the instruction files, as they were then. */
function rulesGiven({ prompts, instructions }: Standing) {
  const read = (kind: 'prompt' | 'sent', file: string, text: string) =>
    sentRules(`${kind} ${file} ${text}`, () =>
      rulesInText(file, kind === 'prompt' ? 'injected' : 'project', text).map((rule) => ({
        rule,
        forbids: proseForbids(rule),
      })),
    ).map((entry) => ({ ...entry, kind }));
  return [
    ...[...instructions].flatMap(([file, text]) => read('sent', file, text)),
    ...prompts.flatMap((text) => read('prompt', '', text)),
  ];
}

function banGiven({ rule, kind }: { rule: Rule; kind: 'prompt' | 'sent' }): Ban {
  const ban = banOfRule(rule);
  const name = { kind, text: ban.name.text, ...(rule.file !== '' && { file: rule.file }) };
  return { ...ban, name, names: kind === 'prompt' ? ['brief', 'prompt'] : ban.names };
}

const readings = weakMemo((project: Project) => {
  const known = remembering<ReturnType<typeof read>>(500);
  const banFor = weakMemo((by: Prohibition) => banOf(by, project));
  function read(text: string, { hook }: Speaker) {
    const { forbidden, offSwitches } = setupOf(project).judge.faultsIn(text, { contexts: 'any', hook });
    const demands = demandsIn(text).map((demand) => ({
      demand,
      bans: forbidden.find(({ start }) => start === demand.start)?.by.map(banFor) ?? [],
    }));
    return { demands, offSwitches: [...new Set(offSwitches.map(({ name }) => name))] };
  }
  return (text: string, speaker: Speaker) => known(`${speaker.name.name} ${text}`, () => read(text, speaker));
});

/** The forbidden demands and the off switches in a hook's message. */
export function faultsIn(
  text: string,
  speaker: Speaker,
  standing: Standing,
): { clashes: Clash[]; offSwitches: string[] } {
  const { demands, offSwitches } = readings(standing.site.project)(text, speaker);
  const given = once(() => rulesGiven(standing));
  const clashes = demands.flatMap(({ demand, bans }): Clash[] => {
    const holding = bans.filter((ban) => holdsIn(ban, standing.contexts));
    // A rule may have been edited since, perhaps by the agent itself.
    const then = given().filter(
      ({ rule, forbids }) => !holding.some(({ text: now }) => now === rule.text) && forbids(demand),
    );
    const sure = [...holding, ...then.map(banGiven)];
    const [first, ...more] = sure.length > 0 || standing.knowsContext ? sure : bans;
    return first ? [{ demand, bans: [first, ...more], isSure: sure.length > 0 }] : [];
  });
  return { clashes, offSwitches };
}

/** Who wins between these bans and a hook's message, and the tiers that an agent could name. */
export function rulingFor(
  bans: readonly Ban[],
  { site, contexts }: Standing,
): { winner: ConflictGroup['winner']; tiers: string[] } {
  const setting = {
    policy: site.project.policy,
    machine: site.project.machine,
    contexts: [...contexts, ...bans.flatMap((ban) => ban.contexts)],
  };
  const parties = bans.flatMap(({ name, rule }) => (name.kind === 'prompt' ? ('user-message' as const) : (rule ?? [])));
  const winners = parties.map((party) => {
    const ruling = rulingOn<typeof party | 'hook-message'>(party, 'hook-message', setting);
    return ruling.undecided ? undefined : ruling.winner;
  });
  const tiers = parties.flatMap((party) => tierOf(setting, party)?.name ?? []);
  const isEnforced = bans.some(({ name }) => name.kind === 'control' || name.kind === 'permission');
  if (isEnforced || winners.some((winner) => winner !== undefined && winner !== 'hook-message'))
    return { winner: 'rule', tiers };
  return {
    winner: winners.length > 0 && winners.every((winner) => winner === 'hook-message') ? 'hook' : 'undeclared',
    tiers,
  };
}

const rulesToday = weakMemo((project: Project) => {
  const { machine, policy } = project;
  return rulesOf([...setupOf(project).sources(), ...injectedSources(policy, machine, contextNames(policy))]);
});
const phrasesOfRule = weakMemo(({ text }: Rule) => phrasesOf(text));

/** The rule that a passage of a reply quotes at the greatest length. */
export function ruleQuotedIn(passage: string, standing: Standing): Ban | undefined {
  const said = stemsOf(passage);
  const candidates = [
    ...rulesToday(standing.site.project).map((rule) => ({ rule, ban: () => banOfRule(rule) })),
    ...rulesGiven(standing).map((given) => ({ rule: given.rule, ban: () => banGiven(given) })),
  ].map(({ rule, ban }) => ({
    ban,
    length: phrasesOfRule(rule)
      .filter((phrase) => said.includes(phrase))
      .join('').length,
  }));
  return candidates
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length)[0]
    ?.ban();
}
