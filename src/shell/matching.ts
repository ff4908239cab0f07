import path from 'node:path';
import { RuleholdError } from '../system/errors.ts';
import { all, any, type Truth } from './conditions.ts';
import type { Gap, Run } from './effects.ts';
import { readOptions } from './options.ts';
import { GIT_GLOBAL_OPTIONS } from './programs/git.ts';
import { programName } from './programs/index.ts';
import { simpleCommandsOf } from './simple-commands.ts';
import { type Spelling, spellingOf } from './spellings.ts';
import { couldBe, isOpen, startsOpen, WORDS } from './unknown.ts';
import { wildcard } from './wildcard.ts';

/** A command line in a form that no longer depends on how it was spelt. */
interface Shape {
  spelling: Spelling;
  /** Git's subcommand, which is always the first operand. */
  head: string[];
  /** `optional`: it follows an option, and may be that option's value. */
  operands: { text: string; optional: boolean }[];
  options: { name: string; value: string | undefined }[];
}

const canonical = ({ same = [] }: Spelling, word: string): string =>
  same.map((group) => group.split(' ')).find((group) => group.includes(word))?.[0] ?? word;

/** Git and the GNU tools take the start of a long option for the whole of it. */
function unabridged(program: string, { same = [], dryRun = '' }: Spelling, name: string): string {
  if (name.length < 3 || !['git', 'rm', 'cp'].includes(program)) return name;
  const known = [...same, dryRun].join(' ').split(' ');
  return known.includes(name) ? name : (known.find((full) => full.startsWith(name)) ?? name);
}

/** Spellings that stand for other options: `git push origin +main` forces, and `git branch -D` is `-d -f`. */
function impliedOptions(command: string, operands: readonly string[], names: readonly string[]): string[] {
  if (command === 'git branch') return names.includes('D') ? ['d', 'f'] : [];
  if (command !== 'git push') return [];
  return operands.flatMap((refspec) => ({ '+': ['f'], ':': ['d'] })[refspec.charAt(0)] ?? []);
}

function shapeOf(program: string, words: readonly string[]): Shape {
  const global = program === 'git' ? readOptions(words, { valued: GIT_GLOBAL_OPTIONS, ordered: true }) : undefined;
  const head = global?.operands.slice(0, 1) ?? [];
  const args = global?.operands.slice(1) ?? words;
  const command = [program, ...head].join(' ');
  const spelling = { same: spellingOf(program).same, ...spellingOf(command) };
  const { operands, given } = readOptions(args, spelling);
  const followsOption = new Set(
    spelling.valued === undefined ? args.filter((_, index) => /^-[^=]+$/.test(args[index - 1] ?? '')) : [],
  );
  const implied = impliedOptions(
    command,
    operands,
    given.map(({ name }) => name),
  ).map((name) => ({ name, value: undefined }));
  const options = [
    ...(global?.given ?? []),
    ...given.filter(({ name }) => !(name === 'D' && command === 'git branch')),
    ...implied,
  ];
  return {
    spelling,
    head,
    operands: operands.map((text) => ({
      text: command === 'git push' ? text.replace(/^\+?(?:[^:/]*:|refs\/[^:]*:)?(?:refs\/heads\/)?/, '') : text,
      optional: followsOption.has(text),
    })),
    options: options.map(({ name, value }) => ({
      name: canonical(spelling, unabridged(program, spelling, name)),
      value,
    })),
  };
}

const tidy = (word: string): string =>
  word.includes('/') && !word.includes('://') ? path.posix.normalize(`${word}/.`) : word;

function sameWord(wanted: string, word: string | undefined): Truth {
  if (word === undefined) return false;
  if (isOpen(word)) return wanted.includes('*') || couldBe(word, wanted) ? undefined : false;
  return wanted.includes('*') ? wildcard(wanted)(word) : tidy(wanted) === tidy(word);
}

/** Do the operands start with `wanted`, leaving aside those that may be an option's value? */
function startsWith(wanted: readonly string[], { operands, spelling }: Shape): Truth {
  // `reached[n]`: have the operands so far matched the first n wanted words?
  let reached: Truth[] = [true, ...wanted.map(() => false)];
  for (const { text, optional } of operands) {
    const before = reached;
    const isLoose = text.includes(WORDS) && any(before) !== false;
    reached = before.map((truth, count) => {
      const word = wanted[count - 1];
      const matches =
        word !== undefined && all([before[count - 1], sameWord(canonical(spelling, word), canonical(spelling, text))]);
      const stays = optional || count === wanted.length ? truth : false;
      return any([matches, stays, isLoose && startsOpen(text) ? undefined : false]);
    });
  }
  return reached.at(-1);
}

function hasOption(wanted: Shape['options'][number], { options, operands }: Shape): Truth {
  const hasValue = (value: string | undefined): Truth => {
    if (wanted.value === undefined) return true;
    const candidates = value === undefined ? operands.map(({ text }) => text) : [value];
    return any(candidates.map((candidate) => sameWord(wanted.value ?? '', candidate)));
  };
  const found = options.map(({ name, value }) => (isOpen(name) ? undefined : name === wanted.name && hasValue(value)));
  // An unknown word could be the option. In quotes, it is far more likely a name, and refusing it would nag.
  return any([...found, ...operands.map(({ text }) => (text === WORDS ? undefined : false))]);
}

/** Does it only print help, or say what it would do? */
function isHarmless(program: string, shape: Shape, wanted: Shape): boolean {
  const isScript = /\.\w+$/.test(program);
  const harmless = [
    ...(isScript ? [] : ['help']),
    ...(program === 'git' ? ['h', 'version'] : []),
    ...(shape.spelling.dryRun?.split(' ') ?? []),
  ];
  if (
    wanted.options.some(({ name }) => harmless.includes(name)) ||
    shape.options.some(({ name }) => name === 'no-dry-run')
  )
    return false;
  return shape.options.some(
    ({ name, value }) => harmless.includes(name) && !/^(?:false|none)$/.test(value ?? '') && !isOpen(value ?? ''),
  );
}

export interface CommandPattern {
  /** True, false, or undefined if that depends on something that is only known once the command runs. */
  matches: (run: Run) => Truth;
  /** Could the commands that were not read hold it? */
  couldBeIn: (gap: Gap) => boolean;
}

/**
 * A command as a control writes it, such as `git push --force`. A run matches if it has the same program, starts with
 * the same operands, and has these options in any spelling and order. A `*` in a word matches any text.
 */
export function commandPattern(text: string): CommandPattern {
  const [word, ...args] = /^[\w ./=:@*+-]*$/.test(text)
    ? text.trim().split(/ +/)
    : (simpleCommandsOf(text).commands[0]?.words ?? []);
  if (!word) throw new RuleholdError(`"${text}" is not a command.`);
  const program = programName(word);
  const matches = (run: Run): Truth => {
    const name = programName(run.program);
    if (name === WORDS) return undefined;
    const sameProgram = sameWord(program, name);
    if (sameProgram === false) return false;
    const [wanted, shape] = [shapeOf(program, args), shapeOf(program, run.args)];
    if (isHarmless(program, shape, wanted)) return false;
    if (shape.head[0] === WORDS) return undefined;
    const operands = wanted.operands.map((operand) => operand.text);
    return all([
      sameProgram,
      ...wanted.head.map((subcommand) => sameWord(subcommand, shape.head[0])),
      ...(shape.spelling.unordered
        ? operands.map((operand) => any(shape.operands.map((given) => sameWord(operand, given.text))))
        : [startsWith(operands, shape)]),
      ...wanted.options.map((option) => hasOption(option, shape)),
    ]);
  };
  const telltales = [program, ...args.filter((arg) => /^\w[^*]*$/.test(arg)).slice(0, 1)];
  const couldBeIn = ({ text: source }: Gap) =>
    source === undefined || source.split('\n').some((line) => telltales.every((telltale) => line.includes(telltale)));
  return { matches, couldBeIn };
}
