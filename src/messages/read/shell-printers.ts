import { outputOfJq } from './code.ts';
import { eitherOf, formatted, joined, NOTHING, type Traced, unescaped } from './traced.ts';

/** Programs whose output says what their input did. */
const FILTERS = /^(?:cat|tee|fold|fmt|sed|tr|head|envsubst)$/;

const isOption = ({ text }: Traced): boolean => /^--?[a-zA-Z-]*$/.test(text);

// JSON keeps its escapes until its fields are read.
const cooked = (text: Traced): Traced => (text.text.trimStart().startsWith('{') ? text : unescaped(text));

function jq(args: readonly Traced[], input: Traced | undefined): Traced | undefined {
  const variables = new Map(input && [['.', input]]);
  const rest = [...args];
  let filter: Traced | undefined;
  for (let arg = rest.shift(); arg; arg = rest.shift()) {
    if (/^--arg(?:json)?$/.test(arg.text)) variables.set(`$${rest.shift()?.text}`, rest.shift() ?? NOTHING);
    else if (!isOption(arg)) filter ??= arg;
  }
  return filter && outputOfJq(filter, variables);
}

/** What a program prints, where its words tell. `readFile` gives the text of a file that a word names. */
export function printedBy(
  program: string,
  args: readonly Traced[],
  input: Traced | undefined,
  readFile: (word: Traced) => Traced | undefined,
): Traced | undefined {
  const operands = args.filter((arg) => !isOption(arg));
  if (program === 'echo') return cooked(joined(operands, ' '));
  if (program === 'jq') return jq(args, input);
  if (program === 'printf') {
    const [format = NOTHING, ...values] = operands;
    return formatted(cooked(format), values.map(cooked), /%[-\d.]{0,6}[sdbq]/g);
  }
  if (program === 'cat' && operands.length > 0) return eitherOf(operands.flatMap((word) => readFile(word) ?? []));
  return FILTERS.test(program) ? input : undefined;
}
