export interface OptionSyntax {
  /** Options that take a value, without their dashes and apart by spaces, as in `t target-directory`. */
  valued?: string;
  /** Letters that take the rest of their own word as a value, and never the next word: the `i` of `sed -i.bak`. */
  attached?: string;
  /** Long options that may be cut short, as the GNU tools allow. */
  abridged?: string;
  /** Options end at the first operand, as they do for a program that runs another. */
  ordered?: boolean;
}

export interface Options {
  operands: string[];
  /** How many operands stand before `--`. Undefined without one. */
  beforeDashes: number | undefined;
  given: { name: string; value: string | undefined }[];
  /** Each takes option names as `valued` does. */
  has: (names: string) => boolean;
  values: (names: string) => string[];
  value: (names: string) => string | undefined;
}

/** Reads arguments as getopt does: `-rf`, `-tDIR`, `-t DIR`, `--name=value`, `--name value` and `--`. */
export function readOptions(
  args: readonly string[],
  { valued = '', attached = '', abridged = '', ordered }: OptionSyntax = {},
): Options {
  const takesValue = new Set(valued.split(' '));
  const given: Options['given'] = [];
  let operands: string[] = [];
  let beforeDashes: number | undefined;
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    const isOperand = word === '-' || !word.startsWith('-');
    if (word === '--' || (isOperand && ordered)) {
      if (!isOperand) beforeDashes = operands.length;
      operands = operands.concat(args.slice(isOperand ? index : index + 1));
      break;
    }
    if (isOperand) {
      operands.push(word);
    } else if (word.startsWith('--')) {
      const [start = '', ...rest] = word.slice(2).split('=');
      const name = abridged.split(' ').find((whole) => whole.startsWith(start)) ?? start;
      if (rest.length > 0) given.push({ name, value: rest.join('=') });
      else given.push({ name, value: takesValue.has(name) ? args[++index] : undefined });
    } else {
      const letters = word.slice(1).split('');
      const last = letters.findIndex((letter) => takesValue.has(letter) || attached.includes(letter));
      for (const name of last < 0 ? letters : letters.slice(0, last)) given.push({ name, value: undefined });
      const name = letters[last];
      const rest = word.slice(last + 2);
      if (name) given.push({ name, value: rest === '' && takesValue.has(name) ? args[++index] : rest });
    }
  }
  const named = (names: string) => given.filter(({ name }) => names.split(' ').includes(name));
  const values = (names: string) => named(names).flatMap(({ value }) => value ?? []);
  return {
    operands,
    beforeDashes,
    given,
    has: (names) => named(names).length > 0,
    values,
    value: (names) => values(names).at(-1),
  };
}
