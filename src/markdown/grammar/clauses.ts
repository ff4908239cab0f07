import { concatenated } from '../../system/values.ts';
import type { Mark } from '../vocabulary/marks.ts';
import { IDLE_VERBS, NOUN_VERBS, PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { hasMark, isMarked, type Token } from './tokens.ts';

export interface Clause {
  tokens: Token[];
  /** What ties it to the clause before. `rather` sets it against that one: "X, not Y". */
  link?: 'and' | 'or' | 'comma' | 'rather';
  /** The "Python tests" of "Python tests: pytest". */
  label: Token[];
  /** The "When you fix a bug" that opens the sentence. */
  opening: Token[];
}

export const LEADING_FORCE: Mark[] = ['never', 'no', 'skip', 'must', 'ensure', 'need', 'prefer', 'may', 'neednot'];
export const TRAILING_FORCE: Mark[] = ['banned', 'fine', 'optional', 'required'];
export const CONDITIONS: Mark[] = ['when', 'before', 'after', 'until'];
const OPENINGS: Mark[] = [...CONDITIONS, 'unless', 'in', 'to', 'with'];
const JOINERS: Mark[] = ['comma', 'and', 'or', 'but', 'next'];

const OPENING_REASON = /^(?:because|since|for (?!example|instance)\w+|to \w+)$/;

const hasForce = (tokens: readonly Token[]): boolean => hasMark(tokens, ...LEADING_FORCE, ...TRAILING_FORCE);

/** "(tests only)". */
const endsInOnly = (tokens: readonly Token[], open: number): boolean =>
  tokens.slice(open + 2, open + 5).some(({ mark }, at) => mark === 'only' && tokens[open + at + 3]?.mark === 'close');

/** A bracket that qualifies ("(no tabs)", "(in tests)") joins the sentence; one that illustrates is dropped. */
export function withoutBrackets(tokens: readonly Token[]): Token[] {
  const kept: Token[] = [];
  let dropping = false;
  for (const [at, token] of tokens.entries()) {
    if (token.mark === 'open') {
      const next = tokens[at + 1];
      if (isMarked(next, 'no', 'not', 'never')) kept.push({ text: ',', mark: 'comma' });
      else dropping = !isMarked(next, 'in', 'unless', 'when', 'only') && !endsInOnly(tokens, at);
      if (!dropping && next?.term) kept.push({ text: 'in', mark: 'in' });
    } else if (token.mark === 'close') dropping = false;
    else if (!dropping) kept.push(token);
  }
  return kept;
}

/** With no comma before it, "like" or "which" says which ones are meant: "avoid names like `tmp`". */
const asRestriction = (token: Token, at: number, tokens: readonly Token[]): Token[] =>
  /^(?:like|such as|which)$/.test(token.text) && token.mark && tokens[at - 1]?.term
    ? [{ text: 'that', mark: 'that' }, token]
    : [token];

/** Reasons and examples order nothing. An exception after one still counts, and so does ", so do this". */
export function withoutAsides(sentence: readonly Token[]): Token[] {
  const tokens = concatenated(sentence.map(asRestriction));
  // A reason that opens the sentence ends at the comma.
  const from = OPENING_REASON.test(tokens[0]?.text ?? '') ? tokens.findIndex(({ mark }) => mark === 'comma') + 1 : 0;
  let dropping = false;
  return tokens.filter((token, at) => {
    if (at < from) return false;
    const next = tokens[at + 1];
    const givesResult =
      token.text === 'so' &&
      next?.form !== 'base' &&
      !isMarked(next, 'every', ...LEADING_FORCE) &&
      !(
        tokens[at - 1]?.mark === 'comma' &&
        hasMark(tokens.slice(at), 'banned', 'required', 'must', ...(next?.mark === 'you' ? (['never'] as const) : []))
      );
    // "Don't test it, I will" and "run as root, it is simpler" give their reason after a bare comma.
    const remarks =
      token.mark === 'comma' &&
      /^(?:i|it|they|as)$/.test(next?.text ?? '') &&
      !isMarked(tokens[from], ...OPENINGS) &&
      !hasForce(tokens.slice(at));
    const concedes = token.text === 'not' && next?.text === 'even';
    if (token.mark === 'aside' || givesResult || remarks || concedes) dropping = true;
    else if (isMarked(token, 'but', 'unless', 'stop') || (token.mark === 'comma' && next?.mark === 'neednot'))
      dropping = false;
    return !dropping;
  });
}

function startsClause(current: readonly Token[], rest: readonly Token[]): boolean {
  const [next, after] = isMarked(rest[0], 'every', 'only', 'you') ? rest.slice(1) : rest;
  if (isMarked(next, 'never', 'no', 'not', 'skip', 'must', 'prefer', 'may', 'neednot', 'ensure')) return true;
  if (next?.form !== 'base' || current.every((token) => isMarked(token, ...JOINERS))) return false;
  if (!NOUN_VERBS.has(next.term ?? '')) return true;
  const verbOnly = current.at(-1)?.form === 'base' && current.filter(({ term }) => term).length === 1;
  const isOrder = current[0]?.form === 'base' || hasForce(current) || isMarked(current[0], 'every');
  return verbOnly || (isOrder && (!after || after.mark !== undefined || after.span !== undefined));
}

function linkOf(joiners: readonly Token[], next: Token | undefined, after: Token | undefined): Clause['link'] {
  if (next?.mark === 'not' || (next?.text === 'never' && after?.form !== 'base')) return 'rather';
  if (hasMark(joiners, 'but', 'next')) return undefined;
  if (hasMark(joiners, 'or')) return 'or';
  return hasMark(joiners, 'and') ? 'and' : 'comma';
}

function divided(tokens: readonly Token[]): Pick<Clause, 'tokens' | 'link'>[] {
  let current: Pick<Clause, 'tokens' | 'link'> = { tokens: [] };
  const clauses = [current];
  for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
    let end = at;
    while (isMarked(tokens[end], ...JOINERS)) end++;
    const compares =
      token.text === 'over' ||
      (token.text === 'to' &&
        !(tokens[at + 1]?.form === 'base' && PLAIN_VERBS.has(tokens[at + 1]?.term ?? '')) &&
        !IDLE_VERBS.has(tokens[at + 1]?.term ?? ''));
    const isRather =
      token.mark === 'rather' ||
      (token.text === 'over' &&
        tokens[at + 1]?.value === undefined &&
        (current.tokens[0]?.form !== 'base' || /^(?:use|choose|pick)$/.test(current.tokens[0].text)) &&
        !hasForce(current.tokens)) ||
      (compares && hasMark(current.tokens, 'prefer') && !hasMark(tokens.slice(at + 1), 'rather', 'over'));
    // In "don't ask to read files or run tests", "or" joins the two things asked for.
    const joinsPurposes =
      token.mark === 'or' &&
      current.tokens.some(({ mark }, i) => mark === 'to' && current.tokens[i + 1]?.form === 'base');
    if (isRather) clauses.push((current = { tokens: [], link: 'rather' }));
    else if (
      end > at &&
      !joinsPurposes &&
      (token.mark === 'but' || startsClause(current.tokens, tokens.slice(end, end + 3)))
    ) {
      const link = linkOf(tokens.slice(at, end), tokens[end], tokens[end + 1]);
      clauses.push((current = { tokens: [], link }));
      at = link === 'rather' ? end : end - 1;
    } else current.tokens.push(token);
  }
  return clauses.filter((clause) => clause.tokens.length > 0);
}

function openingLength(tokens: readonly Token[]): number {
  // "Locally, use uv".
  if (tokens[1]?.mark === 'comma' && tokens[0]?.term && !tokens[0].form && /[^bp]ly$/.test(tokens[0].text)) return 1;
  if (!isMarked(tokens[0], ...OPENINGS) || tokens[1]?.value !== undefined) return 0;
  const commas = tokens.flatMap(({ mark }, at) => (mark === 'comma' ? [at] : []));
  const beforeOrder = commas.find((at) => startsClause(tokens.slice(0, 1), tokens.slice(at + 1, at + 4)));
  const force = tokens.findIndex(
    (token) => isMarked(token, 'never', 'must', 'prefer', 'you') || token.text === 'use' || token.text === 'it',
  );
  const isUnpunctuated =
    force > 1 && tokens[force]?.text === 'use' && tokens[force - 1]?.term !== undefined && force < (commas[0] ?? 0);
  return beforeOrder ?? (isUnpunctuated ? force : commas[0]) ?? (force > 0 ? force : tokens.length);
}

function isLabel(tokens: readonly Token[]): boolean {
  if (tokens.every(({ span }) => span)) return true;
  if (tokens.length === 1 && tokens[0]?.mark === 'banned') return true;
  if (hasForce(tokens) || hasMark(tokens, 'be', 'every', 'you', 'it')) return false;
  // "Base branch for PRs" opens with a word that could be a verb, and nothing makes it one.
  const isNoun =
    NOUN_VERBS.has(tokens[0]?.term ?? '') && /^(?:branch|name|format|style|size)/.test(tokens[1]?.text ?? '');
  return tokens[0]?.form !== 'base' || tokens.length <= 2 || isNoun;
}

/** "Semicolons: always" and "Mocks: never" say no more than whether. */
function asVerdict(label: readonly Token[], rest: readonly Token[]): Token[] | undefined {
  const [only] = rest;
  if (!only || rest.length > 1 || label.length === 0) return undefined;
  if (/^(?:always|yes|on|true)$/.test(only.text)) return [{ text: 'need', mark: 'need' }, ...label];
  if (/^(?:never|no|none|off|false)$/.test(only.text)) return [{ text: 'no', mark: 'no' }, ...label];
  return isMarked(only, ...TRAILING_FORCE) ? [...label, { text: 'is', mark: 'be' }, only] : undefined;
}

/**
 * A sentence's clauses, each with the label and the opening condition that govern it. The `opening` of the sentence
 * before holds until there is another.
 */
export function clausesOf(sentence: readonly Token[], opening: Token[] = []): Clause[] {
  const clauses: Clause[] = [];
  let label: Token[] = [];
  let segment: Token[] = [];
  const tokens = withoutAsides(withoutBrackets(sentence));
  for (const token of [...tokens, { text: ';', mark: 'stop' } as const]) {
    if (!isMarked(token, 'colon', 'stop')) {
      segment.push(token);
      continue;
    }
    const length = openingLength(segment);
    if (length > 0) opening = segment.slice(0, length);
    const rest = segment.slice(length).filter(({ mark }, at) => at > 0 || mark !== 'comma');
    const verdict = clauses.length === 0 ? asVerdict(label, rest) : undefined;
    if (verdict) clauses.push({ tokens: verdict, label: [], opening });
    else if (token.mark === 'colon' && clauses.length === 0 && isLabel(rest)) label = [...label, ...rest];
    else clauses.push(...divided(rest).map((clause) => ({ label, opening, ...clause })));
    segment = [];
  }
  return clauses;
}

/** What a clause brings up: the "bug" of "if you find a bug", and the "barrels" of "barrels slow the build". */
export function topicOf(tokens: readonly Token[]): Token[] {
  const from = tokens.findIndex((token) => !isMarked(token, ...CONDITIONS, 'the'));
  const rest = tokens.slice(tokens[from]?.mark === 'you' ? from + 2 : from).filter(({ mark }) => mark !== 'the');
  const end = rest.findIndex(
    ({ term, span }, at) => !term || (rest[0]?.span ? span !== rest[0].span : /[^s]s$/.test(rest[at - 1]?.text ?? '')),
  );
  return rest.slice(0, end < 0 ? undefined : end);
}
