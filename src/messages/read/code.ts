// Follows text to where a program prints it, through variables, arguments and results, in whatever order they run.
import { expressionFrom, itemsOf, type Language, type Token, tokensIn } from './code-tokens.ts';
import { fieldValue, itemValues, keyOf, type Scope, valueOf } from './code-values.ts';
import { eitherOf, joined, type Output, type Traced } from './traced.ts';

type Value = (scope: Scope) => Traced;

interface Call {
  /** With what stands before it, as in `sys.stderr.write`. */
  name: string;
  group: Token;
}

interface Program {
  values: Map<string, Value[]>;
  parameters: Map<string, string[]>;
  calls: Call[];
  exits: { at: number; status: number }[];
}

const PRINTS = /^(?:print|console\.(?:log|info|error|warn)|json\.dump|(?:\w+\.)?(?:std(?:out|err)\.write|writeSync))$/;
const EXITS = /^(?:(?:sys|os|process|Deno)\.)?(?:_?exit|SystemExit)$/;
const MOST_STEPS = 60;

function dottedName(tokens: readonly Token[], last: number): string {
  let first = last;
  while (last - first < 6 && tokens[first - 1]?.text === '.' && tokens[first - 2]?.kind === 'name') first -= 2;
  return tokens
    .slice(first, last + 1)
    .map(({ text }) => text)
    .join('');
}

function statusOf([first]: readonly Token[] = []): number {
  if (first?.kind === 'string') return 1;
  return /^\d*$/.test(first?.text ?? '') ? Number(first?.text ?? 0) : 2;
}

/** The function that the name at `index` is given, as its brackets of parameters. */
function parametersAt(tokens: readonly Token[], index: number): Token | undefined {
  if (/^(?:def|function)$/.test(tokens[index - 1]?.text ?? '')) return tokens[index + 1];
  const head = tokens.slice(index + 1, index + 7);
  const isFunction =
    head[0]?.text === '=' && expressionFrom(head, 1).some(({ text }) => /^(?:=>|function)$/.test(text));
  return isFunction ? head.find(({ text }) => text === '(') : undefined;
}

function gather(tokens: readonly Token[], program: Program, outer?: string): void {
  const give = (name: string, value: Value) => program.values.set(name, [...(program.values.get(name) ?? []), value]);
  const from =
    (start: number): Value =>
    (scope) =>
      valueOf(expressionFrom(tokens, start), scope);
  let owner = outer;
  for (const [index, token] of tokens.entries()) {
    if (token.kind === 'group') gather(token.inner, program, owner);
    if (token.kind !== 'name') continue;
    const [next, after] = [tokens[index + 1], tokens[index + 2]];
    const name = dottedName(tokens, index);
    const [base = name] = name.split('.');
    const parameters = parametersAt(tokens, index);
    if (parameters) {
      owner = name;
      program.parameters.set(
        name,
        itemsOf(parameters).map(([first]) => keyOf(first)),
      );
    } else if (name === 'return') {
      if (owner !== undefined && next?.text !== '\n') give(owner, from(index + 1));
      if (/^\d$/.test(next?.text ?? '')) program.exits.push({ at: token.at, status: Number(next?.text) });
    } else if (name === 'process.exitCode') program.exits.push({ at: token.at, status: statusOf(after && [after]) });
    else if (next?.text === '=' || next?.text === '+=')
      give(base, (scope) => fieldValue(name === base ? '' : token.text, from(index + 2)(scope)));
    else if (next?.text === '[' && after?.text === '=')
      give(base, (scope) => fieldValue(keyOf(itemsOf(next)[0]?.[0]), from(index + 3)(scope)));
    else if (next?.text === ':' && after?.kind === 'name' && tokens[index + 3]?.text === '=')
      give(base, from(index + 4));
    else if (/^(?:for|const|let)$/.test(tokens[index - 1]?.text ?? '') && /^(?:in|of)$/.test(next?.text ?? ''))
      give(name, from(index + 2));
    else if (next?.text === '(') {
      if (/\.(?:append|push|extend|update)$/.test(name)) give(base, (scope) => joined(itemValues(next, scope), '\n'));
      else if (EXITS.test(name)) program.exits.push({ at: token.at, status: statusOf(itemsOf(next)[0]) });
      else program.calls.push({ name, group: next });
    }
  }
}

function scopeOf({ values, parameters, calls }: Program, language: Language): Scope {
  const argumentsFor = (parameter: string): Value[] =>
    calls.flatMap(({ name, group }) => {
      const position = parameters.get(name)?.indexOf(parameter) ?? -1;
      if (position < 0) return [];
      const items = itemsOf(group);
      const given =
        items.find(([key, sign]) => key?.text === parameter && sign?.text === '=')?.slice(2) ?? items[position];
      return given ? [(scope: Scope) => valueOf(given, scope)] : [];
    });
  const known = new Map<string, Traced | undefined>();
  let steps = 0;
  const scope: Scope = {
    language,
    valueOf(name) {
      if (known.has(name) || steps > MOST_STEPS) return known.get(name);
      known.set(name, undefined);
      steps++;
      const found = [...(values.get(name) ?? []), ...argumentsFor(name)].map((value) => value(scope));
      steps--;
      known.set(name, found.length > 0 ? eitherOf(found) : undefined);
      return known.get(name);
    },
  };
  return scope;
}

/** The first exit that follows in its own block decides. Without one, as in a helper, any exit may follow. */
function statusAfter({ text }: Traced, at: number, exits: Program['exits']): number {
  const indentAt = (offset: number) => text.slice(text.lastIndexOf('\n', offset) + 1, offset + 1).search(/\S/);
  const next = exits.find((exit) => exit.at > at && (exit.status > 0 || indentAt(exit.at) <= indentAt(at)));
  const isInBlock = next !== undefined && indentAt(next.at) >= indentAt(at);
  return isInBlock ? next.status : Math.max(0, ...exits.map(({ status }) => status));
}

/** What a Python or JavaScript program prints, on any of its branches. */
export function outputsOfCode(source: Traced, language: Language): Output[] {
  const program: Program = { values: new Map(), parameters: new Map(), calls: [], exits: [] };
  gather(tokensIn(source, language), program);
  const scope = scopeOf(program, language);
  return program.calls.flatMap(({ name, group }): Output[] => {
    if (!PRINTS.test(name)) return [];
    const items = itemsOf(group);
    let target = items.find(([key, sign]) => key?.text === 'file' && sign?.text === '=');
    if (name === 'json.dump') target = items[1];
    if (name.endsWith('writeSync')) target = items[0];
    const to = target?.map(({ text }) => text).join('') ?? (/err|warn/.test(name) ? 'stderr' : 'stdout');
    if (!/std(?:out|err)|^[12]$/.test(to)) return [];
    const said = joined(
      itemValues(group, scope).filter((_, index) => items[index] !== target),
      ' ',
    );
    return [
      { said, stream: /stderr|2/.test(to) ? 'err' : 'out', status: statusAfter(source, group.at, program.exits) },
    ];
  });
}

/** What a jq filter prints, given its variables. `.` is its input. */
export const outputOfJq = (filter: Traced, variables: ReadonlyMap<string, Traced>): Traced =>
  valueOf(
    tokensIn(filter, 'jq').filter(({ text }) => text !== '\n'),
    { language: 'jq', valueOf: (name) => variables.get(name) },
  );
