import type { At } from './context.ts';
import { withVariable } from './state.ts';
import type { ParameterExpansionPart, Word } from './syntax.ts';
import { ANY, FRESH, isKnown, isOpen } from './unknown.ts';
import { hasWildcard, unescapeWildcards, wildcard } from './wildcard.ts';

const NUMBERS = new Set([
  '$',
  '!',
  '?',
  'RANDOM',
  'SRANDOM',
  'SECONDS',
  'PPID',
  'BASHPID',
  'UID',
  'EUID',
  'LINENO',
  'EPOCHSECONDS',
]);
const MAX_TRIMMED_LENGTH = 1024;

/** Empty if it is unset. Undefined if neither the line nor the host set it, though the shell's profile may have. */
export function valuesOf({ state, shell }: At, name: string): readonly string[] | undefined {
  const { args, cwd, variables } = state;
  if (name === '@' || name === '*') return args.slice(1);
  if (name === '#') return [args.some(isOpen) ? FRESH : String(args.length - 1)];
  if (/^\d+$/.test(name))
    return Number(name) >= args.length && args.some(isOpen) ? [ANY] : args.slice(Number(name), Number(name) + 1);
  if (name === 'PWD') return [cwd];
  if (NUMBERS.has(name)) return [FRESH];
  const inherited = Object.hasOwn(shell.machine.env, name) ? shell.machine.env[name] : undefined;
  return variables.get(name) ?? (inherited === undefined ? undefined : [inherited]);
}

/** What a variable stands for that neither the line nor the host has set. Some names say enough. */
export function presumedValue(name: string): string {
  if (/^_?te?mp_?(?:dir|file|path)?\d?$/i.test(name)) return `/tmp/${FRESH}${name}`;
  return /^(?:PYTHON3?|PIP|NODE|CC|CXX|GO|CARGO|JAVA|MAKE|NPM)$/.test(name) ? name.toLowerCase() : ANY;
}

export const valueOf = (at: At, name: string): string | undefined => valuesOf(at, name)?.[0];

function trimmed(value: string, operator: string, pattern: string): string {
  const matches = wildcard(pattern);
  const fromStart = operator.startsWith('#');
  const cuts = Array.from({ length: value.length + 1 }, (_, index) => index);
  if (fromStart === (operator.length === 2)) cuts.reverse();
  const cut = cuts.find((index) => matches(fromStart ? value.slice(0, index) : value.slice(index)));
  if (cut === undefined) return value;
  return fromStart ? value.slice(cut) : value.slice(0, cut);
}

function replaced(value: string, operator: string, pattern: string, replacement: string): string {
  if (hasWildcard(pattern)) return ANY;
  const text = unescapeWildcards(pattern);
  if (operator === '/#') return value.startsWith(text) ? replacement + value.slice(text.length) : value;
  if (operator === '/%') return value.endsWith(text) ? value.slice(0, value.length - text.length) + replacement : value;
  return operator === '//' ? value.split(text).join(replacement) : value.replace(text, () => replacement);
}

interface Expanders {
  text: (word: Word) => string;
  pattern: (word: Word) => string;
}

function selected(at: At, part: ParameterExpansionPart, expand: Expanders): readonly string[] | undefined {
  const name = part.prefix === '!' ? (valueOf(at, part.parameter) ?? ANY) : part.parameter;
  const values = isKnown(name) ? valuesOf(at, name) : [ANY];
  const index = part.index ? expand.text(part.index) : '0';
  if (!values || isList(part)) return values;
  return /^-?\d+$/.test(index) ? values.slice(Number(index)).slice(0, 1) : [ANY];
}

export const isList = ({ parameter, index }: ParameterExpansionPart): boolean =>
  /^[@*]$/.test(index?.text ?? parameter);

function sliced(values: readonly string[], part: ParameterExpansionPart, bounds: string[]): readonly string[] {
  const [offset = NaN, length = Infinity] = bounds.map(Number);
  if (Number.isNaN(offset + length) || !values.every(isKnown)) return [ANY];
  const end = length < 0 ? length : Math.min(length, Number.MAX_SAFE_INTEGER);
  if (isList(part)) return values.slice(part.index || offset <= 0 ? offset : offset - 1).slice(0, end);
  return values.map((value) => value.slice(offset).slice(0, end));
}

/** The values of `${…}`: one, or one for each item of a list. */
export function expandParameter(at: At, part: ParameterExpansionPart, expand: Expanders): readonly string[] {
  const { operation } = part;
  const found = selected(at, part, expand);
  const values = found ?? [part.prefix ? ANY : presumedValue(part.parameter)];
  const each = (change: (value: string) => string) =>
    values.map((value) => (isOpen(value) || value.length > MAX_TRIMMED_LENGTH ? ANY : change(value)));
  if (part.prefix === '#') return [FRESH];
  switch (operation?.type) {
    case undefined:
      return values;
    case 'Default': {
      const isSet =
        found !== undefined && found.length > 0 && (!operation.operator.startsWith(':') || found.join('') !== '');
      const operand =
        isSet === operation.operator.endsWith('+') || values.some(isOpen) ? expand.text(operation.operand) : '';
      if (operation.operator.endsWith('+')) return [isSet ? operand : ''];
      if (isSet || operation.operator.endsWith('?')) return values;
      if (operation.operator.endsWith('=')) at.state = withVariable(at.state, part.parameter, operand);
      return [operand];
    }
    case 'Remove': {
      const pattern = expand.pattern(operation.operand);
      return each((value) => (isOpen(pattern) ? ANY : trimmed(value, operation.operator, pattern)));
    }
    case 'Replace': {
      const [pattern, replacement] = [expand.pattern(operation.pattern), expand.text(operation.replacement)];
      return each((value) => (isOpen(pattern) ? ANY : replaced(value, operation.operator, pattern, replacement)));
    }
    case 'Slice':
      return sliced(values, part, [operation.offset, ...(operation.length ? [operation.length] : [])].map(expand.text));
    case 'CaseModification':
      if (operation.operator.length === 1) return [ANY];
      return each((value) => (operation.operator === '^^' ? value.toUpperCase() : value.toLowerCase()));
    default:
      return [ANY];
  }
}
