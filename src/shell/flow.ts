import { runCommand } from './command.ts';
import { any, matchesPattern, not, testExpression } from './conditions.ts';
import { type At, inputOf, textOf } from './context.ts';
import type { Lazy } from './files.ts';
import { withRedirections } from './redirections.ts';
import { runApart } from './scripts.ts';
import { merged, type State, withStatus, withVariable } from './state.ts';
import type { AndOr, Case, For, If, Pipeline, SyntaxNode, While } from './syntax.ts';
import { ANY, isKnown, WORDS } from './unknown.ts';
import { expandPattern, expandText, expandWord, runArithmetic } from './words.ts';

/** A second pass shows what the first one's assignments lead to. */
const PASSES = 2;

const runEach = (node: SyntaxNode, at: At, states: readonly State[]): State[] =>
  merged(states.flatMap((state) => (state.leaving ? [state] : runNode(node, { ...at, state }))));

/** The states that go on when the last command `succeeded` or not, and those that do not. */
function branch({ shell }: At, states: readonly State[], succeeded: boolean): { taken: State[]; skipped: State[] } {
  const taken = states.filter((state) => !state.leaving && state.succeeded !== !succeeded);
  const skipped = states.filter((state) => state.leaving || state.succeeded !== succeeded);
  if (taken.length > 0 && skipped.length > 0) shell.forks++;
  return { taken, skipped: skipped.map((state) => (state.leaving ? state : withStatus(state, !succeeded))) };
}

function runAndOr({ commands, operators }: AndOr, at: At): State[] {
  return commands.reduce(
    (states, command, index) => {
      if (index === 0) return runEach(command, at, states);
      const { taken, skipped } = branch(at, states, operators[index - 1] === '&&');
      return merged([...runEach(command, at, taken), ...skipped]);
    },
    [at.state],
  );
}

function runStages(commands: Pipeline['commands'], at: At): State[] {
  let { input } = at;
  for (const [index, command] of commands.entries()) {
    const output: Lazy[] = index === commands.length - 1 ? at.output : [];
    runApart({ ...at, input, output }, (child) => runNode(command, child));
    input = inputOf(textOf(output));
  }
  // With `pipefail`, any stage may decide the status.
  return [withStatus(at.state, undefined)];
}

function runPipeline({ commands, prefixes }: Pipeline, at: At): State[] {
  const ends = commands.length === 1 && commands[0] ? runNode(commands[0], at) : runStages(commands, at);
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  return isNegated ? ends.map((end) => withStatus(end, not(end.succeeded))) : ends;
}

function runIf(node: If, at: At): State[] {
  const ends: State[] = [];
  let waiting = [at.state];
  for (const arm of [node, ...node.elif]) {
    const { taken, skipped } = branch(at, runEach(arm.clause, at, waiting), true);
    ends.push(...runEach(arm.then, at, taken));
    waiting = skipped;
  }
  const rest = node.else ? runEach(node.else, at, waiting) : waiting.map((state) => withStatus(state, undefined));
  return merged([...ends, ...rest]);
}

function runCase({ word, items }: Case, at: At): State[] {
  const text = expandText(at, word);
  const ends: State[] = [];
  let falling: State[] = [];
  let isSettled = false;
  for (const { pattern, body, terminator } of items) {
    const matches: boolean | undefined =
      !isSettled && any(pattern.map((one) => matchesPattern(text, expandPattern(at, one))));
    if (matches === undefined) at.shell.forks++;
    const after = runEach(body, at, matches === false ? falling : [...falling, at.state]);
    falling = terminator === ';&' ? after : [];
    ends.push(...after);
    isSettled ||= matches === true && terminator !== ';;&';
  }
  return merged(isSettled ? ends : [...ends, withStatus(at.state, true)]);
}

/** Ends a `break` or a `continue` at this loop, unless it is meant for an outer one. */
const resumed = (state: State, from: 'break' | 'continue'): State =>
  state.leaving === from && !state.outerLoops ? { ...state, leaving: undefined } : state;

const runBody = (body: SyntaxNode, at: At, states: readonly State[]): State[] =>
  runEach(body, { ...at, loops: at.loops + 1 }, states).map((state) => resumed(state, 'continue'));

const afterLoop = (states: readonly State[]): State[] =>
  merged(
    states.map((state) =>
      state.outerLoops ? { ...state, outerLoops: state.outerLoops - 1 } : resumed(state, 'break'),
    ),
  );

function runFor({ name, wordlist, body }: Pick<For, 'name' | 'wordlist' | 'body'>, at: At): State[] {
  const items = wordlist?.flatMap((word) => expandWord(at, word)) ?? at.state.args.slice(1);
  let states = [at.state];
  for (const item of items) {
    const value = item.replaceAll(WORDS, ANY);
    const entering = states.map((state) => (state.leaving ? state : withVariable(state, name.value, value)));
    // An unknown list may be empty.
    states = merged([...runBody(body, at, entering), ...(isKnown(item) ? [] : states)]);
  }
  return afterLoop(states);
}

function runWhile({ kind, clause, body }: While, at: At): State[] {
  const ends: State[] = [];
  // A loop that uses up its input or its arguments is followed to its end.
  const progress = (states: State[]) => `${at.input.offset} ${states.map(({ args }) => args.length).join()}`;
  let states = [at.state];
  for (let idle = 0; idle < PASSES && states.length > 0;) {
    const before = progress(states);
    const { taken, skipped } = branch(at, runEach(clause, at, states), kind === 'while');
    ends.push(...skipped);
    states = runBody(body, at, taken);
    if (progress(states) === before) idle++;
  }
  return afterLoop([...ends, ...states].map((state) => withStatus(state, undefined)));
}

/** Follows one node from one state, and gives the states that could come of it. */
export function runNode(node: SyntaxNode, at: At): State[] {
  at.shell.spend();
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      return node.commands.reduce((states, statement) => runEach(statement, at, states), [at.state]);
    case 'Statement':
      return node.background ? runInBackground(node.command, at) : runNode(node.command, at);
    case 'Command':
      return runCommand(node, at);
    case 'AndOr':
      return runAndOr(node, at);
    case 'Pipeline':
      return runPipeline(node, at);
    case 'Redirected':
      return withRedirections(at, node.redirects, (inner) => runNode(node.command, inner));
    case 'Subshell':
      return runApart(at, (child) => runNode(node.body, child));
    case 'Coproc':
      return runInBackground(node.body, at);
    case 'BraceGroup':
      return runNode(node.body, at);
    case 'If':
      return runIf(node, at);
    case 'Case':
      return runCase(node, { ...at });
    case 'For':
    case 'Select':
      return runFor(node, { ...at });
    case 'While':
      return runWhile(node, at);
    case 'ArithmeticFor': {
      const inner = { ...at };
      for (const part of [node.initialize, node.test, node.update]) if (part) runArithmetic(inner, part);
      const state = withStatus(inner.state, undefined);
      return merged([state, ...afterLoop(runBody(node.body, at, [state]))]);
    }
    case 'ArithmeticCommand': {
      const inner = { ...at };
      runArithmetic(inner, node);
      return [withStatus(inner.state, undefined)];
    }
    case 'TestCommand':
      return [withStatus(at.state, testExpression({ ...at }, node.expression))];
    case 'Function':
      return [{ ...at.state, functions: new Map(at.state.functions).set(node.name.value, node.body), succeeded: true }];
    default:
      return [at.state];
  }
}

function runInBackground(node: SyntaxNode, at: At): State[] {
  runApart(at, (child) => runNode(node, child));
  return [withStatus(at.state, true)];
}
