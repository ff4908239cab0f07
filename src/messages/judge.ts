import type { Host } from '../hosts/host.ts';
import { rulesOf } from '../markdown/rules.ts';
import { type Hook, type HookSetup, isInForce } from '../model/hook.ts';
import { placeKey } from '../model/place.ts';
import type { Rule } from '../model/rule.ts';
import type { Source } from '../model/source.ts';
import { contextNames, holdsIn, withInteractive } from '../policy/contexts.ts';
import { injectedSources } from '../policy/injected.ts';
import type { Project } from '../stack/project.ts';
import { groupBy, once, uniqueBy } from '../system/values.ts';
import { type Demand, demandsIn } from './demands.ts';
import { type HookMessage, hookSpeech, type HookSpeech } from './hook-messages.ts';
import { type OffSwitch, offSwitchesIn } from './off-switches.ts';
import { type Ban, controlBan, permissionBan, type Prohibition, proseForbids } from './prohibitions.ts';
import { sentencesOf } from './sentences.ts';

export interface ForbiddenDemand extends Demand {
  /** Rules first, then controls, deny permissions and other hooks. */
  by: [Prohibition, ...Prohibition[]];
}

export interface MessageFaults {
  forbidden: ForbiddenDemand[];
  offSwitches: OffSwitch[];
}

export interface Hearing {
  /** The default is the project's. With `any`, each prohibition counts, whichever contexts it holds in. */
  contexts?: readonly string[] | 'any';
  /** The hook that said it, if that is known. */
  hook?: Hook;
}

export interface MessageJudge {
  /** What each hook can say, read without running it. */
  speech: () => HookSpeech[];
  faultsIn: (message: string, hearing?: Hearing) => MessageFaults;
}

/** A message's sentences as rules, in the layer of the settings that name the hook. */
export const rulesInMessage = ({ text, placeOf, hook }: HookMessage): Rule[] =>
  sentencesOf(text).map((sentence) => {
    const { file, line } = placeOf(sentence.start);
    return {
      file,
      line,
      endLine: line,
      layer: hook.layer,
      text: sentence.text.replace(/ +/g, ' '),
      headings: [],
      leadIns: [],
    };
  });

/** A rule's own way of saying `in:`. */
const IN_CONTEXT =
  /\b(?:in|inside|during|from) (?:an? |the )?(runner|pipeline|ci)(?: (?:session|run|job|mode)s?)?(?:,|(?=\.|$))/i;

function ruleBans({ policy, machine }: Project, loaded: readonly Source[]): Ban[] {
  const names = contextNames(policy);
  const injected = names.flatMap((name) =>
    rulesOf(injectedSources(policy, machine, withInteractive([name]))).map((rule) => ({ rule, name })),
  );
  const declared = Array.from(groupBy(injected, ({ rule }) => placeKey(rule)).values(), (group) => ({
    rule: group[0].rule,
    contexts: group.length === names.length ? [] : group.map(({ name }) => name),
  }));
  const sent = rulesOf(loaded.filter(({ kind }) => kind !== 'description' && kind !== 'injected'));
  return uniqueBy([...sent.map((rule) => ({ rule, contexts: [] })), ...declared], ({ rule }) => placeKey(rule)).map(
    ({ rule, contexts }) => {
      const [phrase, named = ''] = IN_CONTEXT.exec(rule.text) ?? [];
      const own = phrase === undefined ? contexts : [named.toLowerCase().replace('ci', 'pipeline')];
      return {
        prohibition: { kind: 'rule', rule, file: rule.file, line: rule.line, text: rule.text, contexts: own },
        forbids: proseForbids(phrase === undefined ? rule : { ...rule, text: rule.text.replace(phrase, '').trim() }),
      };
    },
  );
}

/** A refusal with one of these words holds only for now. */
const FOR_NOW = /\b(?:until|while|first|yet|fail\w*|before|found|detected)\b/i;

const hookBans = ({ hook, messages }: HookSpeech): Ban[] =>
  messages
    .filter(({ text }) => hook.moment !== 'before-tool' || !FOR_NOW.test(text))
    .flatMap(rulesInMessage)
    .map((rule) => ({
      prohibition: { kind: 'hook', hook, file: rule.file, line: rule.line, text: rule.text, contexts: [] },
      forbids: proseForbids(rule),
    }));

/** `loaded` is the text that the host sends. It is read only once some message demands something. */
export function messageJudge(
  project: Project,
  host: Host,
  setup: Pick<HookSetup, 'hooks' | 'permissions'>,
  loaded: () => readonly Source[],
): MessageJudge {
  const { machine, policy } = project;
  const speech = once(() => hookSpeech(host, machine, setup.hooks));
  const bans = once(() => [
    ...ruleBans(project, loaded()),
    ...policy.controls.flatMap(controlBan),
    ...setup.permissions
      .filter((rule) => rule.effect === 'deny' && isInForce(rule))
      .map((rule) => permissionBan(rule, host)),
    ...speech().flatMap(hookBans),
  ]);
  const faultsIn = (message: string, { contexts = project.contexts, hook }: Hearing = {}): MessageFaults => {
    const own = speech().find((one) => one.hook === hook);
    // One script that says both things says them on different branches.
    const isOwn = (by: Prohibition) =>
      by.kind === 'hook' &&
      own !== undefined &&
      (by.hook === hook ||
        own.messages.some(({ file, line }) => file === by.file && (file !== own.hook.file || line === by.line)));
    const counts = (by: Prohibition) => (contexts === 'any' || holdsIn(by, contexts)) && !isOwn(by);
    const forbidden = demandsIn(message).flatMap((demand): ForbiddenDemand[] => {
      const [first, ...more] = bans().flatMap(({ prohibition, forbids }) =>
        counts(prohibition) && forbids(demand) ? prohibition : [],
      );
      return first ? [{ ...demand, by: [first, ...more] }] : [];
    });
    return { forbidden, offSwitches: offSwitchesIn(message, policy.offSwitches, own?.code) };
  };
  return { speech, faultsIn };
}

/** The judge of what hooks say to `host` when it starts in the project. */
export const judgeFor = (project: Project, host: Host): MessageJudge =>
  messageJudge(
    project,
    host,
    host.hooks.discover(project.machine),
    () => host.loader.load(project.machine).start.sources,
  );
