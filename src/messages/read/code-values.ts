import { itemsOf, type Language, splitAt, type Token, tokensIn } from './code-tokens.ts';
import { FOR_AGENT, NOT_FOR_AGENT } from './reply.ts';
import { eitherOf, formatted, joined, NOTHING, replacedIn, sliced, type Traced, unescaped, UNKNOWN } from './traced.ts';

export interface Scope {
  language: Language;
  /** All that a variable can hold, or a function return. */
  valueOf: (name: string) => Traced | undefined;
}

/** Functions that give back the text that they are given. */
const PASSES_ON = /^(?:dumps?|stringify|dedent|cleandoc|fill|str|String|dict|concat|freeze)$/;
/** Keyword arguments that hold no message. */
const OPTION = /^(?:file|end|sep|flush|indent|ensure_ascii)$/;

export const keyOf = (token: Token | undefined): string =>
  token?.kind === 'string' ? token.body.text : (token?.text ?? '');

export function fieldValue(key: string, value: Traced): Traced {
  if (NOT_FOR_AGENT.test(key) || OPTION.test(key)) return NOTHING;
  return FOR_AGENT.test(key) ? { ...value, isReply: true } : value;
}

/** An item of a list, an argument, `key: value`, `key=value`, or JavaScript's bare `key`. */
function itemValue(item: readonly Token[], scope: Scope, inObject = false): Traced {
  const [first, second] = item;
  if (second?.text === ':' || second?.text === '=') return fieldValue(keyOf(first), valueOf(item.slice(2), scope));
  if (!inObject || second || first?.kind !== 'name') return valueOf(item, scope);
  return fieldValue(first.text, scope.valueOf(first.text) ?? NOTHING);
}

export const itemValues = (group: Token | undefined, scope: Scope): Traced[] =>
  itemsOf(group).map((item) => itemValue(item, scope, group?.text === '{'));

function literalValue(token: Token, scope: Scope): Traced | undefined {
  if (token.kind === 'group') return joined(itemValues(token, scope), token.text === '{' ? '\n\n' : '\n');
  if (token.kind !== 'string') return scope.valueOf(token.text);
  const { body, holes } = token;
  if (!holes) return unescaped(body);
  return unescaped(
    replacedIn(body, holes, ({ indices }) => {
      const [start = 0, end] = indices?.[1] ?? [];
      return valueOf(tokensIn(sliced(body, start, end), scope.language), scope);
    }),
  );
}

/** A literal or a name, with the calls and lookups that follow it. */
function operandValue(tokens: readonly Token[], scope: Scope): Traced {
  let value: Traced | undefined;
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    const follows = before !== undefined && before.kind !== 'sign' && before.text !== 'await';
    if (token.kind === 'string') value = joined([(follows && value) || NOTHING, literalValue(token, scope) ?? NOTHING]);
    else if (before?.text === '%')
      value = formatted(
        value ?? NOTHING,
        token.kind === 'group' ? itemValues(token, scope) : [literalValue(token, scope) ?? UNKNOWN],
      );
    else if (token.kind === 'group' && follows) {
      if (before.text === 'format') value = formatted(value ?? NOTHING, itemValues(token, scope));
      else if (before.text === 'join' && scope.language === 'python') value = joined(itemValues(token, scope));
      else if (PASSES_ON.test(before.text))
        value = joined(
          [value ?? NOTHING, ...itemValues(token, scope).slice(0, before.text === 'dict' ? undefined : 1)],
          '\n\n',
        );
    } else if (token.kind !== 'sign' || tokens.length === 1) value ??= literalValue(token, scope);
  }
  return value ?? UNKNOWN;
}

/** The text that an expression can give. What it only tests, or hands to an unknown function, is no part of it. */
export function valueOf(tokens: readonly Token[], scope: Scope): Traced {
  const at = (word: string) => tokens.findIndex(({ kind, text }) => kind !== 'group' && text === word);
  const [test, otherwise, question] = [at('if'), at('else'), at('?')];
  if (scope.language === 'python' && test > 0) {
    const branches = [tokens.slice(0, test), ...(otherwise > test ? [tokens.slice(otherwise + 1)] : [])];
    return eitherOf(branches.map((branch) => valueOf(branch, scope)));
  }
  const results = question > 0 && tokens[question + 1]?.text !== '.' ? tokens.slice(question + 1) : tokens;
  const sums = splitAt(results, ':', '||', '??', 'or', '|').filter(
    (sum) => !sum.some(({ text }) => /^(?:[=!]=+|in|\?)$/.test(text)),
  );
  return eitherOf(sums.map((sum) => joined(splitAt(sum, '+').map((operand) => operandValue(operand, scope)))));
}
