import path from 'node:path';
import { asLines, type Invocation, lazy, locate, type Outcome, type Program, type Programs } from '../context.ts';
import { joined } from '../listing.ts';
import { readOptions } from '../options.ts';
import { valueOf } from '../parameters.ts';
import { withStatus, withVariable } from '../state.ts';
import { ANY, FRESH, isOpen } from '../unknown.ts';
import { makeFolder, writeFile } from '../writing.ts';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', '0': '\0' };

const unescaped = (text: string): string =>
  text.replace(/\\(?:x([\da-f]{1,2})|(0?[0-7]{2,3})|(.))/gi, (whole, hex?: string, octal?: string, letter?: string) => {
    if (letter !== undefined) return ESCAPES[letter] ?? whole;
    return String.fromCharCode(hex === undefined ? parseInt(octal ?? '', 8) : parseInt(hex, 16));
  });

const printing = (...lines: string[]): Outcome => ({ prints: () => asLines(lines), succeeded: true });

const echo: Program = ({ args }) => {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = (start < 0 ? args : args.slice(0, start)).join('');
  const text = start < 0 ? '' : args.slice(start).join(' ');
  return {
    prints: () => (flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n'),
    succeeded: true,
  };
};

function formatted([format = '', ...args]: readonly string[]): string {
  let text = '';
  let used = 0;
  do {
    const before = used;
    text += unescaped(format).replace(/%([-+ #\d.]{0,8})([a-z%])/gi, (_, width: string, letter: string) => {
      if (letter === '%') return '%';
      const value = args[used++] ?? '';
      if (letter === 'b') return unescaped(value);
      return width === '' || 'sq'.includes(letter) ? value : FRESH;
    });
    if (used === before) break;
  } while (used < args.length);
  return text;
}

const printf: Program = ({ args, state }) => {
  const { operands, value } = readOptions(args, { valued: 'v', ordered: true });
  const variable = value('v');
  if (variable !== undefined) return [withStatus(withVariable(state, variable, formatted(operands)), true)];
  return { prints: lazy(() => formatted(operands)), succeeded: true };
};

const mktemp: Program = (call) => {
  const { operands, has, value } = readOptions(call.args, { valued: 'p suffix' });
  const [template] = operands;
  const usual = template === undefined || has('t tmpdir') ? valueOf(call, 'TMPDIR') || '/tmp' : '';
  const fresh = `${FRESH}${call.shell.effects.runs.length}`;
  const name = (template ?? 'tmp.XXX').replace(/X{3,}|$/, fresh) + (value('suffix') ?? '');
  const file = joined(value('p tmpdir') ?? usual, name);
  if (has('d directory')) makeFolder(call, file);
  else if (template !== undefined || has('p')) writeFile(call, file, () => '');
  return printing(file);
};

function listing(call: Invocation): string {
  const { files } = call.shell;
  const { operands, has, given } = readOptions(call.args);
  if (given.some(({ name }) => !'1aAdtrS'.includes(name))) return ANY;
  const lines = (operands.length > 0 ? operands : ['.']).flatMap((word) => {
    const file = locate(call, word);
    if (isOpen(file)) return [ANY];
    if (files.kind(file) !== 'folder' || has('d')) return files.kind(file) ? [word] : [];
    return files.list(file).filter((name) => has('a A') || !name.startsWith('.'));
  });
  return asLines(lines);
}

const firstOperand = ({ args }: Invocation): string => readOptions(args).operands[0] ?? '';

/** `eval "$(pyenv init -)"` and its like only set up the shell. */
export const shellSetUp: Program = ({ args }) =>
  args.length === 0 || args.some((arg) => /^(?:init|env|hook|export|shellenv|activate|shell\..*|-[sb])$/.test(arg))
    ? { prints: () => '' }
    : undefined;

export const PRINTERS: Programs = {
  echo,
  printf,
  mktemp,
  ls: (call) => ({ prints: lazy(() => listing(call)) }),
  pwd: (call) => printing(call.args.includes('-P') ? locate(call, '.') : call.state.cwd),
  dirname: (call) => printing(firstOperand(call).endsWith(ANY) ? ANY : path.posix.dirname(firstOperand(call))),
  basename: ({ args: [file = '', suffix] }) =>
    file.startsWith('-') ? undefined : printing(path.posix.basename(file, suffix)),
  'realpath readlink': (call) =>
    call.args.some((arg) => arg.startsWith('--relative')) ? undefined : printing(locate(call, firstOperand(call))),
  which: (call) => ({ prints: () => `/usr/bin/${firstOperand(call)}\n` }),
  printenv: (call) => ({ prints: () => `${valueOf(call, firstOperand(call)) ?? ANY}\n` }),
  date: ({ args }) =>
    printing(
      args
        .find((arg) => arg.startsWith('+'))
        ?.slice(1)
        .replace(/%-?\w/g, FRESH) ?? FRESH,
    ),
  seq: ({ args }) => {
    const [last = NaN, first = 1] = args.map(Number).reverse();
    const isShort = args.length <= 2 && last - first < 32;
    return printing(
      ...(isShort ? Array.from({ length: last - first + 1 }, (_, index) => `${first + index}`) : [FRESH]),
    );
  },
  'whoami id hostname uname nproc uuidgen wc expr': () => ({ prints: () => `${FRESH}\n` }),
  'sleep wait chmod chown chgrp umask sync kill': () => ({ prints: () => '' }),
  'fnm nodenv direnv mise brew opam dircolors starship zoxide': shellSetUp,
};
