import type { Machine } from '../system/machine.ts';
import type { Effects } from './effects.ts';
import type { Files, Lazy } from './files.ts';
import type { State } from './state.ts';
import type { Syntax, SyntaxNode } from './syntax.ts';
import { ANY, startsOpen } from './unknown.ts';

/** What one analysis shares. The parts call each other through it, as the shell's grammar is recursive. */
export interface Shell {
  /** As the agent wrote it. */
  line: string;
  machine: Machine;
  files: Files;
  effects: Effects;
  /** Counts the branches on something unknown, so that a substitution can tell whether its output is sure. */
  forks: number;
  /** Throws once the line has taken too much work. */
  spend: (steps?: number) => void;
  parse: (text: string) => Syntax;
  /** What a command prints that only reads the repository or lists an archive. Undefined if it fails. */
  ask: (program: 'git' | 'tar' | 'unzip', cwd: string, args: readonly string[]) => string | undefined;
  runNode: (node: SyntaxNode, at: At) => State[];
  /** Starts a program, never a function. */
  runWords: (words: readonly string[], at: At) => State[];
}

export interface Input {
  text: Lazy;
  /** How much `read` has taken. */
  offset: number;
}

/** A point in the run of a line. */
export interface At {
  shell: Shell;
  state: State;
  input: Input;
  output: Lazy[];
  via: readonly string[];
  /** How many loops it is in. */
  loops: number;
  /** It is in a function or a sourced file. */
  canReturn: boolean;
  /**
   * Inside a script that was already on disk and got no unknown argument. Its author's variables are not the agent's
   * doing, so a wholly unknown command or path there is let be: refusing it would refuse most build scripts.
   */
  settled: boolean;
}

export interface Invocation extends At {
  /** Without its folder. */
  name: string;
  args: readonly string[];
}

/** What a program leaves: new states if it is part of the shell, else what it prints. Nothing means unknown output. */
export type Outcome = State[] | { prints: Lazy; succeeded?: boolean } | undefined;

export type Program = (call: Invocation) => Outcome;

/** Keys are program names, apart by spaces. */
export type Programs = Record<string, Program>;

export const UNKNOWN_TEXT: Lazy = () => ANY;

export const SILENT = { prints: () => '' };

export function lazy(compute: () => string): Lazy {
  let text: string | undefined;
  return () => (text ??= compute());
}

export const inputOf = (text: Lazy): Input => ({ text: lazy(text), offset: 0 });

export const textOf = (output: readonly Lazy[]): Lazy => lazy(() => output.map((chunk) => chunk()).join(''));

export const restOf =
  ({ text, offset }: Input): Lazy =>
  () =>
    text().slice(offset);

export const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

export const asLines = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

export const overLines = (text: Lazy, change: (lines: string[]) => string[]) => ({
  prints: lazy(() => asLines(change(linesOf(text())))),
});

export const locate = ({ shell, state }: At, word: string, followLast = true): string =>
  shell.files.locate(state.cwd, word.replace(/^\/proc\/self\/cwd(?=\/|$)/, '.'), { followLast });

/** A path with an unknown start, such as `$ROOT/db/x`, most likely starts at the project. */
export function likelyPath({ shell }: At, file: string): string | undefined {
  if (!startsOpen(file)) return file;
  const rest = /^.\/+(.+)/s.exec(file)?.[1];
  return rest === undefined || startsOpen(rest) || rest.startsWith('..')
    ? undefined
    : shell.files.locate(shell.machine.cwd, rest);
}

export const likelyFolder = (at: At): string => likelyPath(at, locate(at, '.')) ?? at.shell.machine.cwd;

export const inFolder = <Where extends At>(at: Where, folder: string | undefined): Where =>
  folder === undefined ? at : { ...at, state: { ...at.state, cwd: locate(at, folder) } };
