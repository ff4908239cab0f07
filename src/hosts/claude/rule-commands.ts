// A shell line as the host's permission rules see it. That is less than the gate sees: `bash -c` and `eval` hide a command.
import path from 'node:path';
import { readOptions } from '../../shell/options.ts';
import { type SimpleCommand, simpleCommandsOf } from '../../shell/simple-commands.ts';
import { nodesOf, parseShell, type SyntaxNode } from '../../shell/syntax.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';

export interface ShellLine {
  /** Each command as written, and again without each wrapper. */
  spellings: string[];
  /** What only a permission rule also tries: each of those without its program's folder, and the whole line. */
  ruleSpellings: string[];
  written: string[];
  read: string[];
  /** The host does not trust its own reading of it. */
  isDynamic: boolean;
}

/** By wrapper, the options that take a value. */
const WRAPPERS = new Map(
  Object.entries({
    ...Object.fromEntries('time nohup command builtin exec noglob setsid taskset'.split(' ').map((name) => [name, ''])),
    env: 'u C',
    timeout: 's signal k kill-after',
    nice: 'n',
    ionice: 'c n',
    stdbuf: 'i o e',
    xargs: 'I n P L d',
    sudo: 'u g',
    flock: 'w E',
    watch: 'n',
    strace: 'o e',
  }),
);
const HAS_OWN_OPERAND = new Set(['timeout', 'flock', 'taskset']);

function unwrapped(words: string[]): string[][] {
  const name = path.basename(words[0] ?? '');
  const valued = WRAPPERS.get(name);
  if (valued === undefined) return [words];
  const operands = readOptions(words.slice(1), { valued, ordered: true }).operands.slice(
    HAS_OWN_OPERAND.has(name) ? 1 : 0,
  );
  const start = operands.findIndex((word) => !/^\w+=/.test(word));
  return start === -1 ? [words] : [words, ...unwrapped(operands.slice(start))];
}

const BEYOND_THE_HOST = new Set(['Function', 'Case', 'For', 'BraceGroup', 'BraceExpansion', 'ProcessSubstitution']);

function hasUnknownParts(line: string, variables: ReadonlyMap<string, string>): boolean {
  const { script, fault } = parseShell(line);
  const isUnknown = (node: SyntaxNode): boolean => {
    if (node.type === 'HereDoc') return !node.delimiter?.quoted;
    if (node.type === 'SimpleExpansion') return !variables.has(node.text.slice(1));
    if (node.type === 'ParameterExpansion') return !variables.has(node.text.slice(2, -1));
    // A substitution is let be inside quoted text.
    if (node.type === 'Word') return node.parts?.some(({ type }) => type === 'CommandExpansion') ?? false;
    if (node.type === 'DoubleQuoted') return node.parts.length === 1 && node.parts[0]?.type === 'CommandExpansion';
    return BEYOND_THE_HOST.has(node.type);
  };
  return fault !== undefined || nodesOf(script).some(isUnknown);
}

const WRITERS = /^(touch|tee|mkdir|rm|rmdir|mv|cp)$/;
const READERS =
  /^(ls|find|cat|head|tail|grep|rg|sed|awk|sort|uniq|wc|cut|diff|cp|mv|jq|nl|od|strings|base64|stat|file)$/;

function filesOf([program = '', ...args]: string[], { redirects }: SimpleCommand) {
  const operands = args.filter((word) => !word.startsWith('-'));
  const targets = (operator: RegExp) =>
    redirects.filter((one) => operator.test(one.operator)).map(({ target }) => target);
  const editsInPlace = program === 'sed' && args.some((word) => /^(-[a-zA-Z]*i|--in-place)/.test(word));
  const written = [...(WRITERS.test(program) ? operands : []), ...(editsInPlace ? operands.slice(1) : [])];
  const read = READERS.test(program) ? operands.slice(/^(grep|rg|sed|awk|jq)$/.test(program) ? 1 : 0) : [];
  return { written: [...written, ...targets(/^&?>[>|]?$/)], read: [...read, ...targets(/^<$/)] };
}

export function readShellLine(machine: Machine, line: string): ShellLine {
  const { commands } = simpleCommandsOf(line);
  const result: Omit<ShellLine, 'isDynamic'> = { spellings: [], ruleSpellings: [], written: [], read: [] };
  const variables = new Map(Object.entries({ HOME: machine.home ?? '', PWD: machine.cwd }));
  const filled = (word: string) =>
    word.replace(/\$\{?(\w+)\}?/g, (whole, name: string) => variables.get(name) ?? whole);
  let folder = machine.cwd;
  for (const command of commands) {
    const words = command.words.map(filled);
    for (const assignment of words.length === 0 ? command.assignments : []) {
      const [name = '', ...value] = assignment.split('=');
      variables.set(name, value.join('=').replace(/^(["'])(.*)\1$/s, '$2'));
    }
    const layers = unwrapped(words);
    result.spellings.push(
      command.text,
      [...command.assignments, command.text].join(' '),
      ...layers.map((layer) => layer.join(' ')),
    );
    result.ruleSpellings.push(...layers.map(([program = '', ...args]) => [path.basename(program), ...args].join(' ')));
    const { written, read } = filesOf(layers.at(-1) ?? words, command);
    result.written.push(...written.map((file) => resolvePath(machine, folder, filled(file))));
    result.read.push(...read.map((file) => resolvePath(machine, folder, filled(file))));
    if (words[0] === 'cd') folder = resolvePath(machine, folder, words[1] ?? '~');
  }
  if (commands.every(({ redirects }) => redirects.length === 0)) result.ruleSpellings.push(line.trim());
  return { ...result, isDynamic: hasUnknownParts(line, variables) };
}
