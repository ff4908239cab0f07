// Walks every branch of a script once, in the order written. A variable keeps each value that it was ever given.
import path from 'node:path';
import {
  type Assignment,
  type Command,
  nodesOf,
  parseShell,
  type Redirection,
  type SyntaxNode,
} from '../../shell/syntax.ts';
import { outputsOfCode } from './code.ts';
import { printedBy } from './shell-printers.ts';
import { type Expander, fedText, wordValue } from './shell-words.ts';
import { joined, NOTHING, type Output, sliced, type Traced, tracedAt, UNKNOWN } from './traced.ts';

/** A stream of the hook's, a list that captures, or nothing. */
type Sink = Output['stream'] | Traced[] | undefined;

interface Walk {
  outputs: Output[];
  /** The outputs after which the script may still be running. */
  open: Output[];
  variables: Map<string, Traced>;
  functions: Map<string, { body: SyntaxNode; source: Traced }>;
  readFile: (word: string) => Traced | undefined;
  steps: number;
}

interface At {
  walk: Walk;
  source: Traced;
  /** Shared by the commands of one block, so that `exec >&2` holds for those after it. */
  sinks: { 1: Sink; 2: Sink };
  input?: Traced;
  args: readonly Traced[];
  depth: number;
  /** How many outputs were open when its block began. */
  blockStart: number;
}

const MOST_STEPS = 20_000;
const MOST_DEPTH = 8;
const PREFIX = /^(?:exec|env|command|time|npx|bunx|uv|poetry|run|-.*|\w+=.*)$/s;
const SHELL = /^(?:\.|source|(?:ba|z|da)?sh)$/;
const INTERPRETER = /^(?:python[\d.]*|node|tsx|ts-node|bun|deno)$/;

function expanderAt(at: At): Expander {
  const variable = (name: string) => {
    if (name === '@' || name === '*') return joined(at.args, ' ');
    return /^[1-9]$/.test(name) ? at.args[Number(name) - 1] : at.walk.variables.get(name);
  };
  const capture = (script: SyntaxNode) => {
    const printed: Traced[] = [];
    visit(script, { ...at, sinks: { ...at.sinks, 1: printed } });
    const text = joined(printed, '\n');
    return text.text === '' ? UNKNOWN : sliced(text, 0, text.text.trimEnd().length);
  };
  return { source: at.source, variable, capture };
}

function redirected(at: At, redirections: readonly Redirection[]): At {
  const inner = { ...at, sinks: { ...at.sinks } };
  for (const redirection of redirections) {
    inner.input = fedText(redirection, expanderAt(at)) ?? inner.input;
    if (redirection.type !== 'Redirect' || !redirection.operator.includes('>')) continue;
    const { descriptor, operator, target } = redirection;
    const [, number] =
      (operator === '>&' ? /^([12])$/ : /^\/dev\/(?:fd\/|std)(1|2|out|err)$/).exec(target?.value ?? '') ?? [];
    const sink = number === undefined ? undefined : inner.sinks[number === '1' || number === 'out' ? 1 : 2];
    const from = descriptor?.type === 'FileDescriptor' ? descriptor.value : 1;
    if (from === 1 || from === 2) inner.sinks[from] = sink;
    if (operator.startsWith('&')) inner.sinks[2] = sink;
  }
  return inner;
}

function print({ walk }: At, sink: Sink, said: Traced | undefined, status = 0): void {
  if (sink === undefined || said === undefined) return;
  if (Array.isArray(sink)) return void sink.push(said);
  const output = { said, stream: sink, status };
  walk.outputs.push(output);
  walk.open.push(output);
}

function remember({ walk }: At, name: string, value: Traced, append = false): void {
  const old = walk.variables.get(name) ?? NOTHING;
  const replaces = !append && (value.text.includes(old.text) || old.text === UNKNOWN.text);
  walk.variables.set(name, replaces ? value : joined([old, value], append && /\s$/.test(old.text) ? '' : '\n\n'));
}

function assign(at: At, { name, value, append }: Assignment, isLocal = false): void {
  const words = value.type === 'Word' ? [value] : value.elements;
  const text = joined(
    words.map((word) => wordValue(word, expanderAt(at))),
    '\n',
  );
  if (isLocal) at.walk.variables.delete(name);
  remember(at, name, text, append);
}

function exit({ walk, blockStart }: At, [code]: readonly Traced[]): void {
  const status = code && /^\d+$/.test(code.text) ? Number(code.text) : 2;
  for (const output of walk.open) output.status = Math.max(output.status, status);
  // After a failure, the command that started the script may still turn that into a refusal.
  if (status === 0) walk.open.length = Math.min(walk.open.length, blockStart);
}

/** Reads the script that a command starts, if it starts one. */
function runScript(at: At, words: readonly Traced[]): void {
  const [program = NOTHING, ...args] = words.slice(
    Math.max(
      0,
      words.findIndex(({ text }) => !PREFIX.test(text)),
    ),
  );
  const name = path.basename(program.text);
  const isInterpreter = SHELL.test(name) || INTERPRETER.test(name);
  const inline = args.findIndex(({ text }) => /^(?:-[a-z]?[ce]|--eval)$/.test(text));
  const named = isInterpreter ? args.find(({ text }) => /[./]/.test(text)) : program;
  const file = named && /[./]/.test(named.text) ? at.walk.readFile(named.text) : undefined;
  const source = isInterpreter ? (file ?? (inline < 0 ? at.input : args[inline + 1])) : file;
  if (!source) return;
  const kind = isInterpreter ? name : (/^#!.*/.exec(source.text)?.[0] ?? path.extname(name));
  const rest = file && named ? words.slice(words.indexOf(named) + 1) : [];
  if (/^(?:|\.|source)$|\b(?:ba|z|da)?sh\b/.test(kind)) return follow({ ...at, source, args: rest });
  if (!/python|\buv\b|\.py$|node|bun|deno|tsx|\.[cm]?[jt]s$/.test(kind)) return;
  for (const { said, stream, status } of outputsOfCode(source, /py|\buv\b/.test(kind) ? 'python' : 'javascript')) {
    print(at, at.sinks[stream === 'out' ? 1 : 2], said, status);
    if (status === 0) at.walk.open = at.walk.open.filter((output) => output.said !== said);
  }
}

function runCommand({ name, args, prefix, redirects }: Command, outer: At): void {
  const at = redirected(outer, redirects);
  for (const item of [...prefix, ...args]) if (item.type === 'Assignment') assign(at, item, name?.value === 'local');
  const words = [name, ...args].flatMap((word) => (word?.type === 'Word' ? wordValue(word, expanderAt(outer)) : []));
  const [{ text: program } = NOTHING, ...rest] = words;
  const called = at.walk.functions.get(program);
  if (called && at.depth < MOST_DEPTH)
    visit(called.body, { ...at, source: called.source, args: rest, depth: at.depth + 1 });
  else if (program === 'exit') exit(at, rest);
  else if (program === 'exec' && rest.length === 0) Object.assign(outer.sinks, at.sinks);
  else if (program === 'read') remember(at, rest.at(-1)?.text ?? '', at.input ?? UNKNOWN);
  else {
    const printed = printedBy(path.basename(program), rest, at.input, ({ text }) => at.walk.readFile(text));
    if (printed) print(at, at.sinks[1], printed);
    else runScript(at, words);
  }
}

function visit(node: SyntaxNode, at: At): void {
  if (++at.walk.steps > MOST_STEPS) return;
  if (node.type === 'Command') return runCommand(node, at);
  if (node.type === 'Redirected') return visit(node.command, redirected(at, node.redirects));
  if (node.type === 'Function')
    return void at.walk.functions.set(node.name.value, { body: node.body, source: at.source });
  if (node.type === 'Word') return;
  if (node.type === 'Pipeline') {
    let { input } = at;
    for (const command of node.commands) {
      const printed: Traced[] = [];
      visit(command, {
        ...at,
        input,
        sinks: command === node.commands.at(-1) ? at.sinks : { ...at.sinks, 1: printed },
      });
      input = joined(printed, '\n');
    }
    return;
  }
  if (node.type === 'For') {
    remember(
      at,
      node.name.value,
      joined(
        (node.wordlist ?? []).map((word) => wordValue(word, expanderAt(at))),
        '\n',
      ),
    );
  }
  const isBlock = node.type === 'CompoundList' || node.type === 'AndOr';
  const inner = isBlock ? { ...at, blockStart: at.walk.open.length } : at;
  for (const child of nodesOf(node, (candidate) => candidate === node).slice(1)) visit(child, inner);
}

function follow(at: At): void {
  if (at.depth >= MOST_DEPTH) return;
  visit(parseShell(at.source.text).script, { ...at, depth: at.depth + 1, blockStart: at.walk.open.length });
}

/**
 * What a command line prints on any of its branches, with the scripts that it starts. `readFile` gives the file that a
 * word names. Throws a RuleholdError on a script that is too long or too tangled to read.
 */
export function outputsOfShell(source: Traced, known: Record<string, string>, readFile: Walk['readFile']): Output[] {
  const variables = new Map(Object.entries(known).map(([name, value]) => [name, tracedAt(value)]));
  const walk: Walk = { outputs: [], open: [], variables, functions: new Map(), readFile, steps: 0 };
  follow({ walk, source, sinks: { 1: 'out', 2: 'err' }, args: [], depth: 0, blockStart: 0 });
  return walk.outputs;
}
