import path from 'node:path';
import type { Rule } from '../../model/rule.ts';
import type { Machine } from '../../system/machine.ts';
import { isInside, relativePosix } from '../../system/paths.ts';
import { parseJson } from '../../system/structured.ts';
import { peekText, splitLines } from '../../system/text.ts';
import { once, valueAt } from '../../system/values.ts';
import { isNamedBy } from '../backs.ts';
import { isGlob, matcherFor } from '../paths.ts';
import { globFault } from '../patterns.ts';
import type { WrittenControl } from '../schema.ts';
import { type Ban, bansIn, forbidsSomething } from './bans.ts';

export interface Repository {
  machine: Machine;
  root: string;
  /** From the root, with forward slashes. */
  files: readonly string[];
}

export interface Proposal {
  control: WrittenControl;
  rule: Rule;
}

const MOST_SCRIPTS = 500;

/** The gate follows package scripts and shell scripts, so banning what one runs would ban the script too. */
function scriptLines({ machine, root, files }: Repository): string[] {
  const scripts = files.filter((file) => /(?:^|\/)package\.json$|\.sh$/.test(file)).slice(0, MOST_SCRIPTS);
  return scripts.flatMap((file) => {
    const text = peekText(machine.fs, path.join(root, file)) ?? '';
    return file.endsWith('.sh') ? splitLines(text) : [JSON.stringify(valueAt(parseJson(text).value, 'scripts') ?? '')];
  });
}

/** Every line of the instruction files, code blocks too, that is not part of a ban. */
function linesThatAllow({ machine }: Repository, rules: readonly Rule[]): string[] {
  const bans = rules.filter(forbidsSomething);
  return [...new Set(rules.map(({ file }) => file))].flatMap((file) => {
    const here = bans.filter((ban) => ban.file === file);
    const isBanned = (at: number) => here.some(({ line, endLine }) => at >= line && at <= endLine);
    return splitLines(peekText(machine.fs, file) ?? '').filter((_, index) => !isBanned(index + 1));
  });
}

function mentions(lines: readonly string[], command: string): boolean {
  const pattern = new RegExp(`(?<![\\w-])${command.replaceAll('.', '\\.')}(?![\\w-])`);
  return lines.some((line) => pattern.test(line));
}

/** A path counts only if it names files that exist, from the rule's own folder or from the root. */
function globFor({ machine, root, files }: Repository, rule: Rule, written: string): string | undefined {
  if (globFault(written)) return undefined;
  const folders = [relativePosix(root, path.dirname(rule.file)), ''];
  const names = folders.map((folder) => path.posix.join(folder, written).replace(/^\/|\/$/g, ''));
  const candidates = names.flatMap((name) => (isGlob(name) ? [name] : [name, `${name}/**`]));
  // Git lists no ignored file, such as `.env`.
  const exists = (glob: string) =>
    files.some(matcherFor(glob)) || machine.fs.stat(path.join(root, glob))?.kind === 'file';
  return candidates.find((glob) => !['', '.', './**'].includes(glob) && exists(glob));
}

function idFor({ kind, targets: [first = ''] }: Ban): string {
  const words = first
    .replace(/^git /, '')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['files'];
  return [kind === 'write' ? 'frozen' : 'no', ...words.slice(0, 4)].join('-').slice(0, 60);
}

function controlFor(repository: Repository, rule: Rule, ban: Ban, deny: WrittenControl['deny']): WrittenControl {
  const words = isNamedBy(rule, ban.words) ? ban.words : rule.text.split(/\s+/).slice(0, 8).join(' ');
  const backs = `${relativePosix(repository.root, rule.file)}#${words}`;
  return { id: idFor(ban), backs, deny, ...(ban.unlessAsked && { mode: 'ask' }) };
}

const oneOrList = (items: string[]): string | string[] => (items.length === 1 ? (items[0] ?? '') : items);

const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

function contentBan(repository: Repository, rule: Rule, ban: Ban, isEverywhere: boolean): Proposal[] {
  const [pattern, ...places] = ban.targets;
  const named = places.flatMap((written) => globFor(repository, rule, written) ?? []);
  const globs = places.length === 0 && isEverywhere ? ['**'] : named;
  const scripts = repository.files.filter((file) => SCRIPT_FILE.test(file));
  if (!globs.some((glob) => scripts.some(matcherFor(glob)))) return [];
  return [{ rule, control: controlFor(repository, rule, ban, { content: { files: oneOrList(globs), pattern } }) }];
}

/**
 * Controls for the bans in the repository's own prose. `everywhere` holds the rules that are always sent: a command
 * ban that comes only with some folder is not meant for the rest. A command that the prose or a script also uses is
 * left alone, since its ban must be narrower than it reads.
 */
export function proposeControls(repository: Repository, rules: readonly Rule[], everywhere: Set<Rule>): Proposal[] {
  const { machine, root } = repository;
  const shared = rules.filter(
    ({ file, layer }) => layer !== 'local' && isInside(root, machine.fs.realPath(file) ?? file),
  );
  const [prose, scripts] = [once(() => linesThatAllow(repository, shared)), once(() => scriptLines(repository))];
  const isUsed = (rule: Rule, command: string) =>
    // A runner's ban is there to override the repository's habits, and git is seldom run through a script by accident.
    rule.layer !== 'injected' &&
    (mentions(prose(), command) || (!command.startsWith('git ') && mentions(scripts(), command)));

  return shared.flatMap((rule) =>
    bansIn(rule).flatMap((ban) => {
      if (ban.kind === 'content') return contentBan(repository, rule, ban, everywhere.has(rule));
      const targets =
        ban.kind === 'write'
          ? ban.targets.flatMap((written) => globFor(repository, rule, written) ?? [])
          : ban.targets.filter((command) => everywhere.has(rule) && !isUsed(rule, command));
      if (targets.length === 0) return [];
      return [{ rule, control: controlFor(repository, rule, { ...ban, targets }, { [ban.kind]: oneOrList(targets) }) }];
    }),
  );
}
