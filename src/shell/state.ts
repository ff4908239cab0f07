import type { SyntaxNode } from './syntax.ts';
import { ANY, WORDS } from './unknown.ts';

/** One way that the shell could be at a point in a line. A branch on something unknown gives two. */
export interface State {
  cwd: string;
  /** Those that the line has set. A plain variable is an array of one, and an unset one is empty. */
  variables: ReadonlyMap<string, readonly string[]>;
  functions: ReadonlyMap<string, SyntaxNode>;
  /** `$0`, `$1` and so on. */
  args: readonly string[];
  /** Of `pushd`. */
  folders: readonly string[];
  /** The variables that the running function has made its own. */
  locals: readonly string[];
  traps: readonly string[];
  /** Of the last command. Undefined if it could go either way. */
  succeeded: boolean | undefined;
  /** Set while the commands that follow are being skipped. */
  leaving?: 'break' | 'continue' | 'return' | 'exit';
  /** For `break 2` and the like: how many loops it has still to leave before the one that it is meant for. */
  outerLoops?: number;
}

const NONE: readonly string[] = [];
const MAX_STATES = 8;

export const startState = (cwd: string): State => ({
  cwd,
  variables: new Map(),
  functions: new Map(),
  args: ['bash'],
  folders: NONE,
  locals: NONE,
  traps: NONE,
  succeeded: true,
});

/** The state of a subshell or a child process, as it starts. */
export const childOf = (state: State): State => ({ ...state, traps: NONE });

export const withStatus = (state: State, succeeded: boolean | undefined): State => ({ ...state, succeeded });

export const withVariable = (state: State, name: string, value: string | readonly string[]): State => ({
  ...state,
  variables: new Map(state.variables).set(name, typeof value === 'string' ? [value] : value),
});

/** `state` with the named variables as they were `before`. */
export function restored(state: State, before: State, names: readonly string[]): State {
  if (names.length === 0) return state;
  const variables = new Map(state.variables);
  for (const name of names) {
    const value = before.variables.get(name);
    if (value) variables.set(name, value);
    else variables.delete(name);
  }
  return { ...state, variables };
}

/** The status that all of them share, if they do. */
export const statusOf = (states: readonly State[]): boolean | undefined =>
  states.every(({ succeeded }) => succeeded === states[0]?.succeeded) ? states[0]?.succeeded : undefined;

const PARTS = ['cwd', 'variables', 'functions', 'args', 'folders', 'traps', 'leaving', 'outerLoops'] as const;

const sameWords = (one?: readonly string[], other?: readonly string[]) => one?.join('\0') === other?.join('\0');

/** One state that stands for both: what differs becomes unknown. */
function blend(one: State, other: State): State {
  const variables = new Map(one.variables);
  for (const name of new Set([...one.variables.keys(), ...other.variables.keys()])) {
    if (!sameWords(one.variables.get(name), other.variables.get(name))) variables.set(name, [ANY]);
  }
  return {
    ...one,
    variables,
    cwd: one.cwd === other.cwd ? one.cwd : ANY,
    functions: new Map([...other.functions, ...one.functions]),
    args: sameWords(one.args, other.args) ? one.args : [one.args[0] ?? ANY, WORDS],
    traps: [...new Set([...one.traps, ...other.traps])],
    succeeded: statusOf([one, other]),
  };
}

/** Joins the states that differ only in their status, and keeps their number small. */
export function merged(states: readonly State[]): State[] {
  const kept: State[] = [];
  for (const state of states) {
    const twin = kept.findIndex((other) => PARTS.every((part) => other[part] === state[part]));
    const near = kept.findLastIndex(({ leaving }) => leaving === state.leaving);
    const [same, similar] = [kept[twin], kept[near]];
    if (same) kept[twin] = withStatus(same, statusOf([same, state]));
    else if (similar && kept.length >= MAX_STATES) kept[near] = blend(similar, state);
    else kept.push(state);
  }
  return kept;
}
