import type { Amount, Force } from '../../model/directive.ts';
import { CONDITIONS } from './clauses.ts';
import { hasMark, isMarked, type Token } from './tokens.ts';

const IN_SECONDS = new Map(
  Object.entries({
    millisecond: 0.001,
    'second-unit': 1,
    minute: 60,
    hour: 3600,
    dai: 86_400,
    week: 604_800,
  }),
);

type Bound = 'most' | 'least' | 'exact';

function boundOf(tokens: readonly Token[], at: number, force: Force, verb: string | undefined): Bound | undefined {
  const inCondition = hasMark(tokens.slice(0, at), ...CONDITIONS);
  // "Split a file once it passes 300 lines" sets a limit; any other number in a condition only says when.
  if (verb === 'split' || verb === 'break') return force === 'forbid' ? 'exact' : 'most';
  if (inCondition && !hasMark(tokens.slice(0, at), 'after')) return undefined;
  const isOver = hasMark(tokens, 'over') || tokens[at - 1]?.text === 'above';
  const isUnder = hasMark(tokens, 'most') || tokens[at - 1]?.text === 'below';
  if (force === 'forbid') {
    if (isOver || hasMark(tokens, 'least')) return 'most';
    return isUnder ? 'least' : undefined;
  }
  if (force === 'permit' || force === 'exempt') return force === 'permit' ? 'exact' : undefined;
  if (isUnder) return verb === 'accept' || verb === 'allow' ? 'exact' : 'most';
  return isOver ||
    hasMark(tokens, 'least') ||
    /^(?:need|require)s?$/.test(tokens[at - 1]?.text ?? '') ||
    tokens[at + 1]?.text === '+'
    ? 'least'
    : 'exact';
}

/** Version 3.12 is later than 3.9. */
function asVersion(text = ''): number | undefined {
  const [, major, minor] = /^([1-9]\d*)\.(\d+)$/.exec(text) ?? [];
  return minor === undefined ? undefined : Number(major) + Number(minor) / 1000;
}

const isNumber = ({ value, span }: Token): boolean => value !== undefined && !span;

/** The quantity that a clause sets, if it holds just one number or one range. What a rule permits, it accepts. */
export function amountOf(tokens: readonly Token[], force: Force, verb: string | undefined): Amount | undefined {
  const from = tokens.findIndex(isNumber);
  const to = tokens.findLastIndex(isNumber);
  if (from < 0 || to - from > 2) return undefined;
  const bound = boundOf(tokens, from, force, verb);
  // One adjective may stand between the number and its unit: "one long line".
  const next =
    isMarked(tokens[to + 1], 'least', 'most') ||
    (tokens[to + 2]?.term &&
      /^(?:long|short|major|minor|full|blank|approving|nested|positional|separate|different)$/.test(
        tokens[to + 1]?.text ?? '',
      ))
      ? tokens[to + 2]
      : tokens[to + 1];
  const unit = next?.term ?? (isMarked(next, 'last') ? 'second-unit' : '');
  if (!bound || (tokens[from]?.text === 'one' && unit === '')) return undefined;
  const scale = IN_SECONDS.get(unit);
  const [low = 0, high = 0] = [from, to].map(
    (at) => (unit === '' ? asVersion(tokens[at]?.text) : undefined) ?? (tokens[at]?.value ?? 0) * (scale ?? 1),
  );
  return {
    unit: scale === undefined ? unit : 'second-unit',
    low: bound === 'most' ? 0 : low,
    high: bound === 'least' ? Infinity : high,
  };
}
