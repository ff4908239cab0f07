import ignore from 'ignore';
import type { Surprise, Trigger } from '../../../model/source.ts';
import { isInside, relativePosix, toPosix } from '../../../system/paths.ts';
import { isRecord, memoize, once, stringsOf } from '../../../system/values.ts';
import { weakMemo } from '../../../system/weak-memo.ts';
import { LONGEST_PATTERN } from '../../loading/patterns.ts';
import { fieldsOf, lineOfField, type Parts } from './front-matter.ts';

const MOST_EXPANSIONS = 1000;

export interface Scope {
  /** As written, split at commas. */
  patterns: string[];
  /** A quick test that any path which matches will pass, whole or from the base folder. */
  hint: RegExp;
  /** Takes a path from the scope's base folder. */
  matches: (relativePath: string) => boolean;
}

function splitOutsideBraces(text: string): string[] {
  const parts: string[] = [];
  let depth = 0;
  let from = 0;
  for (const { 0: sign, index } of text.matchAll(/[{},]/g)) {
    if (sign !== ',') depth += sign === '{' ? 1 : -1;
    else if (depth === 0) {
      parts.push(text.slice(from, index));
      from = index + 1;
    }
  }
  return [...parts, text.slice(from)].map((part) => part.trim());
}

/** One step of expansion, at the first closing brace. Undefined once none is left. */
function expandOnce(pattern: string): string[] | undefined {
  const close = pattern.indexOf('}');
  const open = pattern.lastIndexOf('{', close);
  if (close < 0 || open < 0 || close === open + 1) return undefined;
  const choices = pattern.slice(open + 1, close).split(',');
  return choices.map((choice) => pattern.slice(0, open) + choice.trim() + pattern.slice(close + 1));
}

function expandBraces(pattern: string): string[] {
  const done: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const expanded = expandOnce(next);
    if (done.length + pending.length + (expanded?.length ?? 1) > MOST_EXPANSIONS) return [pattern];
    if (expanded) pending.push(...expanded.toReversed());
    else done.push(next);
  }
  return done;
}

/** Text that any path matching `glob` must hold. Testing for it first spares most of the real matching. */
function literalIn(glob: string): string {
  const plain = glob.split(/[[\\]/, 1).join('');
  const runs = plain.replace(/^\/|\/$/g, '').split(/\/?\*\*+\/?|[*?]/);
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
  return longest.trim().replace(/[$()+.^{|}\]]/g, '\\$&');
}

const matcherOf = memoize((joined: string): Omit<Scope, 'patterns'> => {
  const globs = joined.split('\0').filter((glob) => glob.length <= LONGEST_PATTERN);
  const hint = new RegExp(
    globs
      .filter((glob) => !glob.startsWith('!'))
      .map(literalIn)
      .join('|'),
    'i',
  );
  // The host has no negated classes: `!` and `^` are members like any other.
  const rules = once(() =>
    ignore({ allowRelativePaths: true }).add(
      globs.map((glob) => glob.replace(/(?<!\\)\[([!^])([^[\]]+)\]/g, '[$2$1]')),
    ),
  );
  const matches = (relativePath: string): boolean => {
    try {
      return rules().ignores(relativePath);
    } catch {
      return false;
    }
  };
  return { hint, matches };
});

/** Undefined for a file that applies everywhere. */
export const scopeOf = weakMemo((parts: Parts): Scope | undefined => {
  const { paths } = fieldsOf(parts).values;
  const patterns = stringsOf([paths].flat(3)).flatMap(splitOutsideBraces).filter(Boolean);
  const globs = patterns
    .flatMap(expandBraces)
    .map((glob) => glob.replace(/\/\*\*$/, ''))
    .filter(Boolean);
  return globs.every((glob) => glob === '**') ? undefined : { patterns, ...matcherOf(globs.join('\0')) };
});

/** Patterns start at `base`, and only a read inside `cwd` counts. */
export function triggerOf({ patterns, hint, matches }: Scope, base: string, cwd: string): Trigger {
  const reach = isInside(base, cwd) ? cwd : base;
  const prefix = `${base}/`;
  const fromBase = (file: string) => (file.startsWith(prefix) ? file.slice(prefix.length) : relativePosix(base, file));
  return {
    when: 'read',
    folder: base,
    patterns,
    matches: (file) => hint.test(toPosix(file)) && file !== base && isInside(reach, file) && matches(fromBase(file)),
  };
}

/** True if every pattern is anchored in a folder that lies beside `cwd`, so that no read there can match. */
export function isOutOfReach(trigger: Trigger, cwd: string): boolean {
  if (trigger.when !== 'read' || !trigger.patterns || !isInside(trigger.folder, cwd) || trigger.folder === cwd)
    return false;
  const start = `${relativePosix(trigger.folder, cwd).toLowerCase()}/`;
  return trigger.patterns.every((pattern) => {
    const glob = pattern.toLowerCase().replace(/\/(?:\*\*)?$/, '');
    const [fixed = ''] = glob.split(/[*?[{\\!]/, 1);
    const from = fixed.replace(/^\//, '');
    return fixed.includes('/') && !from.startsWith(start) && !start.startsWith(from);
  });
}

const OTHER_SCOPE_KEY = /^(?:globs?|apply_?to|paths?|file_?patterns?)$/i;
const ALWAYS = 'so it sends the rule at the start of every session.';

const narrows = (value: unknown): boolean =>
  stringsOf(value).some((pattern) => !/^\s*(?:\*|\*\*|\*\*\/\*|\/\*\*)?\s*$/.test(pattern));

function lostScopeIn(parts: Parts): Omit<Surprise, 'kind'> | undefined {
  const { values, faultLine } = fieldsOf(parts);
  const meantLine = parts.front.find(({ text }) => /^(?:paths|globs)\s*:/.test(text.trimStart()))?.line;
  if (faultLine !== undefined && meantLine !== undefined) {
    return { line: faultLine, why: `Claude Code cannot parse this YAML (quote each pattern), ${ALWAYS}` };
  }
  const otherKey = Object.keys(values).find((key) => OTHER_SCOPE_KEY.test(key) && narrows(values[key]));
  if (otherKey !== undefined && otherKey !== 'paths' && values['alwaysApply'] !== true) {
    return { line: lineOfField(parts, otherKey), why: `Claude Code reads \`paths\`, not \`${otherKey}\`, ${ALWAYS}` };
  }
  const isUnread = [values['paths']].flat().some(isRecord);
  if (isUnread || parts.front.some(({ text }) => /^paths:[^\s"']/.test(text))) {
    return { line: lineOfField(parts, 'paths'), why: `Claude Code finds no list of patterns in \`paths\`, ${ALWAYS}` };
  }
  const opening =
    parts.front.length === 0 ? parts.body.slice(0, 12).findIndex(({ text }) => text.trim() === '---') : -1;
  const stray =
    opening < 0 ? undefined : parts.body.slice(opening + 1, opening + 5).find(({ text }) => text.startsWith('paths:'));
  return stray && { line: stray.line, why: `Claude Code needs front matter on line 1, closed by \`---\`, ${ALWAYS}` };
}

/** For a rule without a scope: the sign that its author meant it to have one. */
export const scopeSurprisesOf = weakMemo((parts: Parts): Surprise[] => {
  const lost = lostScopeIn(parts);
  return lost ? [{ kind: 'scope-ignored', ...lost }] : [];
});
