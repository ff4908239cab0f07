import { withinTime } from '../../system/deadline.ts';
import { memoize } from '../../system/values.ts';
import type { HookDialect } from '../hook-support.ts';

const MATCH_TIME_MS = 200;

const compiled = memoize((pattern: string): RegExp | undefined => {
  try {
    return new RegExp(pattern);
  } catch {
    return undefined;
  }
});

/** An unanchored search. A pattern that is invalid, or too slow to finish, matches nothing. */
export function matchesPattern(pattern: string, text: string): boolean {
  const test = () => compiled(pattern)?.test(text) ?? false;
  // A watchdog costs more than a match, and only several repeats together can be slow on a tool's name.
  if (pattern.split(/[*+{?]/).length <= 3 && !/\)[*+{]/.test(pattern)) return test();
  try {
    return withinTime(MATCH_TIME_MS, 'Matching', test);
  } catch {
    return false;
  }
}

export const matchesAll = (matcher: string): boolean => matcher === '' || matcher === '*';

/** Plain names must match exactly. Anything else is an unanchored regular expression. */
export function matchesNamesOrPattern(matcher: string, tool: string, plain: RegExp): boolean {
  if (matchesAll(matcher)) return true;
  if (!plain.test(matcher)) return matchesPattern(matcher, tool);
  return matcher.split(/[|,]/).some((name) => name.trim() === tool);
}

/** Whether `text` fits a pattern in which `*` stands for anything. Linear in the length of the text. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const part of parts) {
    const found = text.indexOf(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

/** `git push *` also fits a bare `git push`. */
export const matchesCommandPattern = (pattern: string, command: string): boolean =>
  matchesWildcard(pattern, command) || (pattern.endsWith(' *') && pattern.slice(0, -2) === command);

/** What the hosts call their shell and edit tools. One of these on the wrong host is a slip, not a custom tool. */
const FAMILIAR_TOOLS =
  /^(bash|shell|run_shell_command|exec_command|write|write_file|create|(multi)?edit|replace|read)$/i;

/**
 * Why a matcher fits no tool, where that is certain. A name that we do not know may be a plugin's, an MCP server's or
 * a newer version's, so it is no fault by itself.
 */
export function matcherFault(matcher: string | undefined, hostName: string, dialect: HookDialect): string | undefined {
  if (matcher === undefined) return undefined;
  const tools = Object.values(dialect.tools).flat();
  if (tools.some((tool) => dialect.matches(matcher, tool))) return undefined;
  const start = `The matcher "${matcher}"`;
  if (/^\w+[(:]/.test(matcher) && FAMILIAR_TOOLS.test(matcher.split(/[(:]/)[0] ?? '')) {
    return `${start} names arguments, but ${hostName} tries it on the tool's name alone.`;
  }
  if (!compiled(matcher)) return `${start} is not a valid regular expression.`;
  if (/^mcp__[a-z0-9-]+(_[a-z0-9-]+)*$/i.test(matcher) && !dialect.matches(matcher, `${matcher}__tool`)) {
    return `${start} names a server, not a tool: "${matcher}__.*" matches its tools.`;
  }
  const names = matcher.split(/[\s|,]+/).filter((name) => name !== '');
  const sameLetters = (name: string) => tools.find((tool) => tool.toLowerCase() === name.toLowerCase());
  if (!names.every((name) => FAMILIAR_TOOLS.test(name) || sameLetters(name))) return undefined;
  const own = names.flatMap((name) => sameLetters(name) ?? []);
  const hint = own.length > 0 ? `"${own.join('|')}" would` : `its tools include ${tools.slice(0, 3).join(', ')}`;
  return `${start} fits no tool of ${hostName}; ${hint}.`;
}
