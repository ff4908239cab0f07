// All that can forbid what a hook demands, each with its own way of telling whether it does.
import { matchesCommandPattern } from '../hosts/hooks/matchers.ts';
import type { Host } from '../hosts/host.ts';
import { clashBetween } from '../markdown/clashes.ts';
import { directivesIn, directivesOf } from '../markdown/directives.ts';
import type { Control } from '../model/control.ts';
import type { Hook, PermissionRule } from '../model/hook.ts';
import type { Place } from '../model/place.ts';
import type { Rule } from '../model/rule.ts';
import { bansIn } from '../policy/init/bans.ts';
import { matcherFor } from '../policy/paths.ts';
import { commandPattern } from '../shell/matching.ts';
import { simpleCommandsOf } from '../shell/simple-commands.ts';
import { once } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { baseForm, commandForDeed } from './deeds.ts';
import type { Demand } from './demands.ts';
import { COMMAND_START, sentencesOf } from './sentences.ts';

export type Prohibition = Place & {
  /** The rule's words, the control's id, or the permission as written. */
  text: string;
  /** The contexts that it holds in. Empty means all. */
  contexts: readonly string[];
} & (
    | { kind: 'rule'; rule: Rule }
    | { kind: 'control'; control: Control }
    | { kind: 'permission' }
    | { kind: 'hook'; hook: Hook }
  );

export interface Ban {
  prohibition: Prohibition;
  forbids: (demand: Demand) => boolean;
}

const commandsOf = weakMemo(({ command = '' }: Demand) => simpleCommandsOf(command).commands.map(({ words }) => words));

/** Whether the demand is for one of `commands`, which are written as a control writes them. */
const demandsCommand = (demand: Demand, commands: readonly string[]): boolean =>
  commandsOf(demand).some(([program = '', ...args]) =>
    commands.some((command) => commandPattern(command).matches({ program, args, via: [] }) === true),
  );

const demandsWrite = ({ path }: Demand, globs: readonly string[]): boolean =>
  path !== undefined &&
  globs.some((glob) => {
    const plain = glob.replace(/^\.?\//, '').replace(/\/$/, '/**');
    return [path, `${path.replace(/\/$/, '')}/_`].some((file) => matcherFor(plain)(file.replace(/^\.\//, '')));
  });

/** The demand as a rule of its own, free of the status and the capitals around it. */
const asRule = weakMemo(({ words, command }: Demand): Rule => {
  const isSpelt = command !== undefined && words.includes(command) && commandForDeed(words) === undefined;
  const plain = /\p{Ll}/u.test(words) ? words : words.toLowerCase();
  const text = isSpelt ? `Run \`${command}\`.` : plain.replace(/^(push|commit) (?:it|them|everything)\b/i, '$1');
  return { file: '', line: 1, endLine: 1, layer: 'injected', text, headings: [], leadIns: [] };
});

const termsOf = weakMemo((demand: Demand) =>
  directivesIn(asRule(demand).text).flatMap(({ action, object, means }) => [action, ...object, ...means]),
);

const DEED = String.raw`(?:force[- ])?(?:push|commit|committ|rebas|merg)(?:e|es|s|ing)?`;
const REFUSED = new RegExp(
  String.raw`(?:^|[:;.] )\W*(?:direct )?(\x60?git [\w -]+?\x60?|${DEED}(?: to \w+)?) (?:is|are) (?:blocked|disabled|denied|forbidden|prohibited|banned|not (?:allowed|permitted))(?: (?:here|by policy|for agents|(?:in|from) (?:this|the|an?|agent|runner) ?\w*))?(?:[.!;:]|$| [-–—])`,
  'i',
);

/** The command in a refusal such as "Pushing is blocked." */
function refusedIn(text: string): string[] {
  const phrase = REFUSED.exec(text)?.[1]?.replaceAll('`', '').toLowerCase() ?? '';
  const command = COMMAND_START.test(phrase)
    ? phrase
    : commandForDeed(phrase.replace(/(?:push|commit|rebas|merg)\w*/, baseForm));
  return command === undefined ? [] : [command];
}

/** What a piece of prose forbids. */
export function proseForbids(rule: Rule): Ban['forbids'] {
  const read = once(() => {
    const directives = directivesOf(rule).filter(({ force }) => force === 'forbid');
    const bans = directives.length > 0 ? bansIn(rule) : [];
    const targets = (wanted: string) => bans.flatMap(({ kind, targets: all }) => (kind === wanted ? all : []));
    const terms = new Set(
      directives.flatMap(({ action, object }) => (action === 'use' ? object : [action, ...object])),
    );
    return { terms, commands: [...targets('command'), ...refusedIn(rule.text)], paths: targets('write') };
  });
  return (demand) => {
    const { terms, commands, paths } = read();
    if (demandsCommand(demand, commands) || demandsWrite(demand, paths)) return true;
    if (!termsOf(demand).some((term) => terms.has(term))) return false;
    const kind = clashBetween(rule, asRule(demand))?.kind;
    return kind === 'polarity' || kind === 'rival';
  };
}

/** The one sentence of a rule that forbids the demand, or all of it if no sentence does so alone. */
export const wordsThatForbid = (rule: Rule, demand: Demand): string =>
  sentencesOf(rule.text).find(({ text }) => proseForbids({ ...rule, text })(demand))?.text ?? rule.text;

export function controlBan(control: Control): Ban[] {
  const { file, line, id: text, contexts, guard, mode } = control;
  if (mode !== 'deny' || (guard.kind !== 'command' && guard.kind !== 'write')) return [];
  const forbids = (demand: Demand) =>
    guard.kind === 'command' ? demandsCommand(demand, guard.commands) : demandsWrite(demand, guard.paths);
  return [{ prohibition: { kind: 'control', control, file, line, text, contexts }, forbids }];
}

/** Hosts write these as `Tool(pattern)`, or as the bare start of a command. */
export function permissionBan({ file, line, rule: text }: PermissionRule, { hooks }: Host): Ban {
  const [, tool, pattern = text] = /^(\w+)\((.+)\)$/s.exec(text) ?? [];
  const isTool = (names: readonly string[]) => names.some((name) => name.toLowerCase() === tool?.toLowerCase());
  const glob = `${pattern.replace(/:\*$/, ' *')}${pattern.includes('*') ? '' : ' *'}`;
  const forbids = (demand: Demand) => {
    if (isTool(hooks.dialect.tools.write)) return demandsWrite(demand, [pattern]);
    if (tool !== undefined && !isTool(hooks.dialect.tools.shell)) return false;
    return commandsOf(demand).some((words) => matchesCommandPattern(glob, words.join(' ')));
  };
  return { prohibition: { kind: 'permission', file, line, text, contexts: [] }, forbids };
}
