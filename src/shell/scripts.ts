import path from 'node:path';
import { RuleholdError } from '../system/errors.ts';
import { displayPath } from '../system/machine.ts';
import { isInside } from '../system/paths.ts';
import { type At, likelyPath, locate, UNKNOWN_TEXT } from './context.ts';
import { childOf, type State, statusOf, withStatus, withVariable } from './state.ts';
import { MAX_SCRIPT_LENGTH, nodesOf, type SyntaxNode } from './syntax.ts';
import { isOpen, shown, startsOpen } from './unknown.ts';

const MAX_DEPTH = 40;
/** A fault in a line this short is a slip, or another shell's dialect. */
const SHORT_LINE = 2000;
const INSTALLED = /^\/(?:usr|bin|sbin|opt|etc|nix|snap|System|Library)\/|[\\/]node_modules[\\/]/;

/** After something that could have printed anything, and ended either way. */
export function unknownOutcome({ state, output }: At): State[] {
  output.push(UNKNOWN_TEXT);
  return [withStatus(state, undefined)];
}

/** One step further into aliases, scripts or functions. Undefined where that would only go round again. */
export function through<Where extends At>(at: Where, step: string): Where | undefined {
  if (at.via.filter((earlier) => earlier === step).length >= 2) return undefined;
  if (at.via.length >= MAX_DEPTH) throw new RuleholdError('The command is nested too deeply to follow.');
  return { ...at, via: [...at.via, step] };
}

/** Runs shell source in the shell that `at` is in. */
export function runText(at: At, text: string): State[] {
  const { shell, via, settled } = at;
  const { script, fault } = shell.parse(text);
  // Unknown text among a command's arguments is taken for an argument.
  const isUnknownCommand = (node: SyntaxNode) => node.type === 'Command' && isOpen(node.name?.value ?? '');
  if (isOpen(text) && !settled && (fault !== undefined || nodesOf(script).some(isUnknownCommand))) {
    shell.effects.gaps.push({ why: 'It runs text that is only known once the command runs', via });
  } else if (fault !== undefined) {
    const isVague = settled || text.length <= SHORT_LINE;
    shell.effects.gaps.push({ why: `It does not parse as bash (${fault})`, via, ...(isVague && { text }) });
  }
  return shell.runNode(script, at);
}

/** Runs `work` in a subshell or a child process, whose folder and variables end with it. */
export function runApart(at: At, work: (child: At) => State[]): State[] {
  const ends = work({ ...at, state: childOf(at.state) });
  for (const end of ends) {
    const state = { ...childOf(end), leaving: undefined };
    for (const trap of end.traps) runText({ ...at, state }, trap);
  }
  return [withStatus(at.state, statusOf(ends))];
}

/** Runs shell source in a new shell. `args` starts with `$0`. */
export const runInChild = (at: At, text: string, args: readonly string[] = ['sh']): State[] =>
  runApart(at, (child) => runText({ ...child, state: { ...child.state, args } }, text));

/** Software that is installed, such as `~/.nvm/nvm.sh`, is taken as a program and not read. */
function isInstalled({ shell }: At, file: string): boolean {
  const { home, cwd } = shell.machine;
  if (shell.files.isChanged(file)) return false;
  if (isInside(cwd, file)) return INSTALLED.test(`.${file.slice(cwd.length)}`);
  return INSTALLED.test(file) || (home !== undefined && file.startsWith(path.join(home, '.')));
}

/** Is `text` for a shell, going by its first line? */
function isShellScript(text: string): boolean {
  if (!text.startsWith('#!')) return !text.includes('\0');
  return /[/ ](?:ba|da|z|k|a|mk)?sh(?:\s|$)/.test(text.slice(0, 200).split('\n', 1).join(''));
}

/** Runs a script file: `sourced` into this shell, `named` to a new one, or `executed` by its own path. */
export function runScript(
  at: At,
  word: string,
  args: readonly string[],
  how: 'sourced' | 'named' | 'executed',
): State[] {
  const { files, machine, effects } = at.shell;
  const located = locate(at, word);
  const likely = likelyPath(at, located);
  const file = likely !== undefined && files.kind(likely) ? likely : located;
  // `bash deploy.sh` runs that script as much as `./deploy.sh` does.
  if (how !== 'executed' && !startsOpen(path.basename(word))) effects.runs.push({ program: word, args, via: at.via });
  const isOwn = files.isChanged(file);
  const isProgram = how === 'executed' && !isOwn;
  // `source "$VIRTUAL_ENV/bin/activate"` sets up some installed tool.
  const isSetUp = how === 'sourced' && startsOpen(word) && !isOpen(path.basename(word));
  const isRead = !isInstalled(at, file) && !((isProgram || isSetUp) && isOpen(file));
  // Git Bash runs a script with Windows line ends as it would any other.
  const text = isRead ? files.text(file)?.replaceAll('\r\n', '\n') : undefined;
  if (text === undefined || (how === 'executed' && !isShellScript(text)) || (isProgram && isOpen(text)))
    return unknownOutcome(at);

  const settled = isOwn || isOpen(file) ? at.settled : at.settled || !args.some(isOpen);
  const inner = through(
    { ...at, settled, canReturn: how === 'sourced' },
    shown(displayPath(machine, machine.cwd, file)),
  );
  if (!inner) return unknownOutcome(at);
  if (text.length > MAX_SCRIPT_LENGTH) {
    effects.gaps.push({ why: 'The script is too long to follow', via: inner.via, text });
    return unknownOutcome(at);
  }
  inner.state = withVariable(at.state, 'BASH_SOURCE', word);
  if (how !== 'sourced') return runInChild(inner, text, [word, ...args]);

  const { args: outerArgs, variables } = at.state;
  if (args.length > 0) inner.state = { ...inner.state, args: [...outerArgs.slice(0, 1), ...args] };
  return runText(inner, text).map((end) => ({
    ...withVariable(end, 'BASH_SOURCE', variables.get('BASH_SOURCE') ?? []),
    args: outerArgs,
    leaving: end.leaving === 'return' ? undefined : end.leaving,
  }));
}

/** For putting a word back into shell source. */
export const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;
