import path from 'node:path';
import ignore from 'ignore';
import type { Call } from '../../model/call.ts';
import type { PermissionRule } from '../../model/hook.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';
import { foldersUpFrom, isInside, relativePosix } from '../../system/paths.ts';
import { stringAt } from '../../system/values.ts';
import { matchesCommandPattern, matchesWildcard } from '../hooks/matchers.ts';
import { parseRule } from './permission-rules.ts';
import { readShellLine, type ShellLine } from './rule-commands.ts';

/** A call, taken apart for rules such as `Bash(git push *)` and `Edit(src/**)`. */
export interface Target {
  tool: string;
  input: Record<string, unknown>;
  line?: ShellLine;
  /** Each by the path given and by its real path. */
  written: string[];
  read: string[];
}

function bothPaths({ fs }: Machine, file: string): string[] {
  const existing = foldersUpFrom(file).find((candidate) => fs.realPath(candidate)) ?? file;
  return [file, path.join(fs.realPath(existing) ?? existing, path.relative(existing, file))];
}

export function targetOf(machine: Machine, { tool, input, action }: Call): Target {
  const line = action.kind === 'shell' ? readShellLine(machine, action.command) : undefined;
  const changed = action.kind === 'change' ? action.changes.map(({ file }) => file) : [];
  const named = action.kind === 'read' ? (stringAt(input, 'file_path') ?? stringAt(input, 'path')) : undefined;
  // A file that may not be read may not be changed by an edit tool either.
  const read = line?.read ?? (named === undefined ? changed : [resolvePath(machine, machine.cwd, named)]);
  const all = (files: string[]) => files.flatMap((file) => bothPaths(machine, file));
  return { tool, input, line, written: all(line?.written ?? changed), read: all(read) };
}

function fitsCommand(pattern: string, spellings: readonly string[]): boolean {
  const glob = pattern
    .trim()
    .replace(/\\([()])/g, '$1')
    .replace(/:\*$/, ' *');
  return spellings.some((spelling) => matchesCommandPattern(glob, spelling));
}

/** `//x` is absolute and `~/x` is in the home folder. `/x` starts from `base`, and anything else from the start folder. */
function fitsPath(
  machine: Machine,
  pattern: string,
  files: readonly string[],
  base: string,
  atAnyDepth: boolean,
): boolean {
  const starts: [string, string | undefined][] = [
    ['//', path.parse(machine.cwd).root],
    ['~/', machine.home],
    ['/', base],
  ];
  const [prefix, folder = machine.cwd] = starts.find(([start]) => pattern.startsWith(start)) ?? [];
  const rest = prefix === undefined ? pattern.replace(/^\.\//, '') : `/${pattern.slice(prefix.length)}`;
  // Without its `/**`, a lone folder name matches at any depth, as in a .gitignore.
  const matcher = ignore().add(atAnyDepth ? rest.replace(/(?<=.)\/\*\*$/, '') : rest);
  return files.some(
    (file) => file !== folder && isInside(folder, file) && matcher.ignores(relativePosix(folder, file)),
  );
}

function fitsOtherTool(pattern: string, { tool, input }: Target): boolean {
  if (tool === 'WebFetch' && pattern.startsWith('domain:')) {
    const url = stringAt(input, 'url') ?? '';
    return URL.canParse(url) && matchesWildcard(pattern.slice('domain:'.length), new URL(url).hostname);
  }
  const name = stringAt(input, 'subagent_type') ?? stringAt(input, 'skill');
  return name !== undefined && fitsCommand(pattern, [name]);
}

function namesTool(name: string, { tool }: Target): boolean {
  const isItsServer = name.startsWith('mcp__') && tool.startsWith(`${name}__`);
  return (
    isItsServer ||
    matchesWildcard(name, tool) ||
    `${name} ${tool}` === 'Task Agent' ||
    `${name} ${tool}` === 'Bash Monitor'
  );
}

/** As in `Bash(timeout:5000)`. The argument that a rule usually names cannot be given this way. */
function fitsArgument(pattern: string, { input }: Target): boolean {
  const [, name = '', wanted = ''] = /^(\w+):(.+)/s.exec(pattern) ?? [];
  const value = name === 'command' || !Object.hasOwn(input, name) ? undefined : input[name];
  return value !== undefined && matchesWildcard(wanted, typeof value === 'string' ? value : JSON.stringify(value));
}

function covers(
  machine: Machine,
  { rule, file, layer, effect }: PermissionRule,
  target: Target,
  written = rule,
): boolean {
  const { tool, pattern } = parseRule(written) ?? { tool: '' };
  const isEditTool = !target.line && target.written.length > 0;
  // Only a deny rule on paths reaches beyond its own tools.
  if (effect !== 'deny' && (tool === 'Edit' || tool === 'Read') && (target.line || isEditTool !== (tool === 'Edit')))
    return false;
  if (pattern === undefined) return namesTool(tool, target) || (tool === 'Read' && isEditTool);
  if (tool === 'Edit' || tool === 'Read') {
    const base = layer === 'user' ? path.dirname(file) : machine.cwd;
    return fitsPath(machine, pattern, tool === 'Edit' ? target.written : target.read, base, true);
  }
  if (!namesTool(tool, target)) return false;
  if (fitsArgument(pattern, target)) return true;
  return target.line
    ? fitsCommand(pattern, [...target.line.spellings, ...target.line.ruleSpellings])
    : fitsOtherTool(pattern, target);
}

/** Those of `rules` that fit the call. `Edit(!path)` takes back the earlier rules of its own list. */
export function rulesFitting(machine: Machine, rules: readonly PermissionRule[], target: Target): PermissionRule[] {
  let fitting: PermissionRule[] = [];
  for (const rule of rules) {
    const start = /^(Edit|Read)\((?=!)/.exec(rule.rule)?.[0];
    if (!covers(machine, rule, target, start && start + rule.rule.slice(start.length + 1))) continue;
    const isTakenBack = (earlier: PermissionRule) =>
      earlier.file === rule.file && earlier.effect === rule.effect && earlier.rule.startsWith(start ?? '');
    fitting = start === undefined ? [...fitting, rule] : fitting.filter((earlier) => !isTakenBack(earlier));
  }
  return fitting;
}

/** Whether a handler's `if` lets it run. On a shell line that the host cannot read for certain, it does. */
export function meetsCondition(machine: Machine, condition: string, target: Target): boolean {
  const { tool, pattern } = parseRule(condition) ?? { tool: '' };
  if (tool.includes('*') || !namesTool(tool, target)) return false;
  if (pattern === undefined) return true;
  if (target.line) return target.line.isDynamic || fitsCommand(pattern, target.line.spellings);
  return target.read.length > 0
    ? fitsPath(machine, pattern, target.read, machine.cwd, false)
    : fitsOtherTool(pattern, target);
}
