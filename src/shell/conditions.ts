import type { At } from './context.ts';
import type { TestExpression } from './syntax.ts';
import { isKnown } from './unknown.ts';
import { wildcard } from './wildcard.ts';
import { expandPattern, expandText } from './words.ts';

/** Undefined is "either". Tests on files are always so, since any earlier program may have changed them. */
export type Truth = boolean | undefined;

export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

export const all = (truths: readonly Truth[]): Truth =>
  truths.includes(false) ? false : truths.every(Boolean) || undefined;

export const any = (truths: readonly Truth[]): Truth => not(all(truths.map(not)));

const COMPARISONS: Record<string, (left: number, right: number) => boolean> = {
  '-eq': (left, right) => left === right,
  '-ne': (left, right) => left !== right,
  '-lt': (left, right) => left < right,
  '-le': (left, right) => left <= right,
  '-gt': (left, right) => left > right,
  '-ge': (left, right) => left >= right,
};

/** The arguments of `test`. */
export function testWords(words: readonly string[]): Truth {
  const [first = '', second = '', third = ''] = words;
  if (!words.every(isKnown) || words.length > 4) return undefined;
  if (words.length <= 1) return first !== '';
  if (words.length === 3 && /^(?:==?|!=)$/.test(second)) return (first === third) !== (second === '!=');
  if (first === '!') return not(testWords(words.slice(1)));
  if (words.length === 2) return first === '-z' || first === '-n' ? (second === '') === (first === '-z') : undefined;
  const areNumbers = /^-?\d+$/.test(first) && /^-?\d+$/.test(third) && second.startsWith('-');
  return areNumbers ? COMPARISONS[second]?.(Number(first), Number(third)) : undefined;
}

export const matchesPattern = (text: string, pattern: string): Truth =>
  pattern === '*' || (isKnown(text + pattern) ? wildcard(pattern)(text) : undefined);

/** The inside of `[[ … ]]`. */
export function testExpression(at: At, test: TestExpression): Truth {
  switch (test.type) {
    case 'TestUnary':
      return testWords([test.operator, expandText(at, test.operand)]);
    case 'TestBinary': {
      const left = expandText(at, test.left);
      if (!/^(?:==?|!=)$/.test(test.operator)) return testWords([left, test.operator, expandText(at, test.right)]);
      const matches = matchesPattern(left, expandPattern(at, test.right));
      return test.operator === '!=' ? not(matches) : matches;
    }
    case 'TestLogical':
      return (test.operator === '&&' ? all : any)(test.operands.map((operand) => testExpression(at, operand)));
    case 'TestNot': {
      const truth = testExpression(at, test.operand);
      return test.negations.length % 2 === 1 ? not(truth) : truth;
    }
    case 'TestGroup':
      return testExpression(at, test.expression);
  }
}
