// A shell line as the host's permission rules see it. That is less than the gate sees: `bash -c` and `eval` hide a command.
import path from 'node:path';
import { type SimpleCommand, simpleCommandsOf } from '../../shell/simple-commands.ts';
import { type Machine, resolvePath } from '../../system/machine.ts';

export interface ShellLine {
  /** Each command as written, and again without each wrapper. */
  spellings: string[];
  /** The same with each program's folder left out, which only a permission rule also tries. */
  bareSpellings: string[];
  written: string[];
  read: string[];
  /** It has a variable or a substitution, or cannot be parsed. */
  isDynamic: boolean;
}

const WRAPPERS = new Set('env timeout time nice nohup stdbuf command builtin exec noglob xargs sudo setsid'.split(' '));
const WRAPPER_ARGUMENT = /^(-.*|\w+=.*|[\d.]+[smhd]?|\{\})$/s;

function unwrapped(words: string[]): string[][] {
  const layers = [words];
  for (let rest = words; WRAPPERS.has(path.basename(rest[0] ?? '')); layers.push(rest)) {
    const start = rest.findIndex((word, at) => at > 0 && !WRAPPER_ARGUMENT.test(word));
    if (start === -1) break;
    rest = rest.slice(start);
  }
  return layers;
}

const WRITERS = /^(touch|tee|mkdir|rm|rmdir|mv)$/;
const READERS = /^(cat|head|tail|grep|rg|sed|awk|sort|uniq|wc|cut|diff|cp|mv|jq|nl|od|strings|base64|stat|file)$/;

function filesOf([program = '', ...args]: string[], { redirects }: SimpleCommand) {
  const operands = args.filter((word) => !word.startsWith('-'));
  const targets = (operator: RegExp) =>
    redirects.filter((one) => operator.test(one.operator)).map(({ target }) => target);
  const editsInPlace = program === 'sed' && args.some((word) => /^(-[a-zA-Z]*i|--in-place)/.test(word));
  const written = [
    ...(WRITERS.test(program) ? operands : []),
    ...(program === 'cp' ? operands.slice(-1) : []),
    ...(editsInPlace ? operands.slice(1) : []),
  ];
  const read = READERS.test(program) ? operands.slice(/^(grep|rg|sed|awk|jq)$/.test(program) ? 1 : 0) : [];
  return { written: [...written, ...targets(/^&?>[>|]?$/)], read: [...read, ...targets(/^<$/)] };
}

export function readShellLine(machine: Machine, line: string): ShellLine {
  const { commands, fault } = simpleCommandsOf(line);
  const isDynamic =
    fault !== undefined ||
    /[$`]/.test(line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/gs, (text) => (text.startsWith('"') ? text : '')));
  const result: ShellLine = { spellings: [], bareSpellings: [], written: [], read: [], isDynamic };
  const variables = new Map<string, string>();
  let folder = machine.cwd;
  for (const command of commands) {
    const words = command.words.map((word) =>
      word.replace(/\$\{?(\w+)\}?/g, (whole, name: string) => variables.get(name) ?? whole),
    );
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
    result.bareSpellings.push(...layers.map(([program = '', ...args]) => [path.basename(program), ...args].join(' ')));
    const { written, read } = filesOf(layers.at(-1) ?? words, command);
    result.written.push(...written.map((file) => resolvePath(machine, folder, file)));
    result.read.push(...read.map((file) => resolvePath(machine, folder, file)));
    if (words[0] === 'cd') folder = resolvePath(machine, folder, words[1] ?? '~');
  }
  if (commands.every(({ redirects }) => redirects.length === 0)) result.spellings.push(line.trim());
  return result;
}
