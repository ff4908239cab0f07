import type { Force } from '../../model/directive.ts';
import { PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { type Clause, clausesOf, CONDITIONS } from './clauses.ts';
import { type Predicate, predicateOf } from './predicate.ts';
import { frameOf, type Setting } from './setting.ts';
import { type Slots, slotsOf } from './slots.ts';
import { asGiven, hasMark, isMarked, type Token } from './tokens.ts';

/** A clause with all that it takes from its neighbours and its setting filled in. */
export interface Order {
  force: Force;
  verb?: string;
  slots: Slots;
  tokens: Token[];
  label: Token[];
  opening: Token[];
  soft: boolean;
  verbless: boolean;
  /** It is the "Y" of "X, not Y". */
  contrasts: boolean;
}

export const APPROVAL: Token = { text: 'approval', term: 'approval' };

const MODAL = /^(?:must|should|shall|may|can|will|does|needs|requires|has to|have to)\b/;

const isEmpty = (phrases: readonly Token[][][]): boolean => phrases.flat(2).length === 0;

function slotsFor({ subject, rest }: Predicate, { label, opening }: Clause, setting: Setting): Slots {
  const slots = slotsOf(rest, 'object');
  const labelled = frameOf(wordsOf(label)) ? [] : label;
  for (const tokens of [asGiven(subject), labelled, asGiven(opening), asGiven(setting.opening)])
    if (tokens.length > 0) slotsOf(tokens, 'scope', slots);
  return slots;
}

const wordsOf = (tokens: readonly Token[]): string => tokens.map(({ text }) => text).join(' ');

/** In "benchmarks are slow and must not be run", the second clause has the first one's subject. */
function withSubject({ tokens, link }: Clause, previous: Order | undefined): Token[] {
  const end =
    link === 'and' && previous?.force === 'state' ? previous.tokens.findIndex(({ mark }) => mark === 'be') : -1;
  return end > 0 && /^(?:must|should)\b/.test(tokens[0]?.text ?? '')
    ? [...(previous?.tokens.slice(0, end) ?? []), ...tokens]
    : tokens;
}

/** Under "Forbidden:", "editing X" is "edit X". */
const asImperative = (tokens: readonly Token[]): Token[] =>
  tokens.map((token, at) => (at === 0 && token.form === 'ing' ? { ...token, form: 'base' } : token));

/** "Leave X out" and "keep X out of Y" forbid X; "leave X alone" forbids editing it. */
function withParticle(predicate: Predicate): Predicate {
  const { force, verb: written, subject, rest } = predicate;
  // "X stays out of Y" and "X is off".
  if (force !== 'forbid' && !written && subject.length > 0 && /^(?:out|off)$/.test(rest[0]?.text ?? ''))
    return { force: 'forbid', subject: [], rest: [...subject, ...rest.slice(1)] };
  const particle = written === 'turn' ? rest.findIndex(({ text }) => text === 'on' || text === 'off') : -1;
  if (particle > 0)
    return {
      ...predicate,
      verb: rest[particle]?.text === 'on' ? 'enable' : 'disable',
      rest: rest.toSpliced(particle, 1),
    };
  if (predicate.force || (predicate.verb !== 'leave' && predicate.verb !== 'keep')) return predicate;
  const [first, last] = [rest[0], rest.at(-1)];
  // "Leave pushing to me": the "me" is a filler.
  if (written === 'leave' && last?.mark === 'to') {
    const verb = first?.form === 'ing' ? first.term : undefined;
    return { force: 'forbid', verb, subject, rest: rest.slice(verb ? 1 : 0, -1) };
  }
  const switched = rest.findIndex(({ text }) => text === 'enabled' || text === 'disabled');
  if (switched > 0) return { ...predicate, verb: rest[switched]?.term, rest: rest.toSpliced(switched, 1) };
  const at = predicate.rest.findIndex(({ text }) => /^(?:out|off|alone|untouched|unchanged)$/.test(text));
  if (at < 0) return predicate;
  const verb = /^(?:out|off)$/.test(predicate.rest[at]?.text ?? '') ? 'use' : 'edit';
  return { ...predicate, force: 'forbid', verb, rest: predicate.rest.with(at, { text: 'in', mark: 'in' }) };
}

/** The "Y" of "X, not Y" stands where X stood, and the two share the rest. */
function contrast(clause: Clause, chosen: Order): Order {
  const [first] = clause.tokens;
  const verb = first?.form === 'ing' ? first.term : undefined;
  const slots = slotsOf(clause.tokens.slice(verb ? 1 : 0), 'object');
  const { object, means, scope, condition, exception } = chosen.slots;
  const replacesMeans = !verb && !isEmpty(means) && !isEmpty(slots.object);
  const namesPlace = isEmpty(slots.object) && !isEmpty(slots.scope);
  if (isEmpty(slots.object)) slots.object = object;
  else if (replacesMeans) slots.scope.push(...object);
  if (!namesPlace && !verb && !hasMark(chosen.tokens, 'that')) {
    if (isEmpty(scope)) chosen.slots.scope = [...slots.scope];
    else slots.scope.push(...scope);
  }
  slots.condition.push(...condition);
  slots.exception.push(...exception);
  const force = chosen.force === 'forbid' ? 'state' : 'forbid';
  const inherited = replacesMeans ? undefined : chosen.verb;
  return {
    force,
    verb: verb ?? inherited,
    slots,
    // In "names that give the role, not the type", the contrast is inside the relative clause.
    tokens: [...clause.tokens, ...chosen.tokens.filter(({ mark }) => mark === 'that')],
    label: clause.label,
    opening: clause.opening,
    soft: chosen.soft,
    verbless: false,
    contrasts: true,
  };
}

function inheritedForce(clauses: readonly Clause[], at: number, previous: Order | undefined): Force | undefined {
  const link = clauses[at]?.link;
  if (!previous || previous.contrasts || !link || previous.force === 'state') return undefined;
  if (previous.force !== 'forbid') return previous.force;
  // "Never A, B or C" forbids all three; "Never A, do B" and "Skip A and do B" order B.
  if (link === 'and') return isEmpty(previous.slots.object) ? 'forbid' : undefined;
  return clauses.slice(at).some((clause) => clause.link === 'or') ? 'forbid' : undefined;
}

/** In "read or print `.env`" and "commit and push before you stop", the last verb's words belong to each. */
function shareBackwards(order: Order, previous: Order): void {
  const { object, means, scope, condition, exception, without } = order.slots;
  if (previous.verb && isEmpty(previous.slots.object) && previous.tokens.at(-1)?.form) {
    Object.assign(previous.slots, { object, means, scope, condition, exception, without });
  } else if (previous.force === order.force) {
    if (order.force === 'forbid' && isEmpty(previous.slots.condition)) previous.slots.condition.push(...condition);
    previous.slots.exception.push(...exception);
    previous.slots.without.push(...without);
  }
}

/** The "snapshot tests" of "snapshot tests rot", and the "types" of "the compiler infer types". */
function nounPhraseIn(tokens: readonly Token[]): Token[] {
  const from = tokens.findLastIndex(({ form, term }) => form === 'base' && PLAIN_VERBS.has(term ?? '')) + 1;
  const plural = tokens.findIndex(({ text }, at) => at >= from && /[^s]s$/.test(text));
  return tokens.slice(from < tokens.length ? from : 0, plural < 0 ? undefined : plural + 1);
}

/** What a clause brings up: the "bug" of "if you find a bug", and the "barrels" of "barrels slow the build". */
function topicOf(tokens: readonly Token[]): Token[] {
  const from = tokens.findIndex((token) => !isMarked(token, ...CONDITIONS, 'the'));
  const rest = tokens.slice(tokens[from]?.mark === 'you' ? from + 2 : from).filter(({ mark }) => mark !== 'the');
  const end = rest.findIndex(
    ({ term, span }, at) => !term || (rest[0]?.span ? span !== rest[0].span : /[^s]s$/.test(rest[at - 1]?.text ?? '')),
  );
  return rest.slice(0, end < 0 ? undefined : end);
}

/**
 * "It" and "them" stand for what the last order acted on, or else for what the sentence opened with. One that stands
 * for something unknown matches nothing.
 */
function resolvePronoun({ rest }: Predicate, slots: Slots, last: Order | undefined, opened: readonly Token[]): void {
  const at = rest.findIndex(({ mark, text }) => mark === 'it' || (rest.length === 1 && /^(?:any|one)$/.test(text)));
  if (at < 0 || hasMark(rest.slice(0, at), 'unless', ...CONDITIONS)) return;
  const unknown = [[[{ text: 'it', term: 'it' }]]];
  // "Never use it for these" is narrow.
  if (at > 2 || (at > 0 && !isEmpty(slots.object))) {
    if (rest[at - 1]?.mark === 'in') slots.scope.push(...unknown);
    return;
  }
  const isRemark =
    last?.force === 'state' ||
    (last?.tokens[0]?.term !== undefined && (last.force === 'permit' || (!last.verb && hasMark(last.tokens, 'be'))));
  const acted = last && !isRemark ? last.slots.object.map((phrase) => phrase.map(nounPhraseIn)) : [];
  const topic = topicOf(isRemark ? last.tokens : opened);
  slots.object = [acted, [[topic]]].find((meant) => !isEmpty(meant)) ?? unknown;
}

/**
 * What each clause of a sentence orders. For "it" and "them", `remark` is the sentence before, and `before` the last
 * order in that.
 */
export function ordersIn(
  sentence: readonly Token[],
  setting: Setting,
  before: Order | undefined,
  remark: readonly Token[],
): Order[] {
  const clauses = clausesOf(sentence, before?.opening);
  const orders: Order[] = [];
  let previous: Order | undefined;
  for (const [at, clause] of clauses.entries()) {
    if (clause.link === 'rather') {
      if (previous && clause.tokens.some(({ term }) => term)) orders.push(contrast(clause, previous));
      continue;
    }
    const frame = frameOf(wordsOf(clause.label)) ?? (setting.illustrates ? 'example' : setting.force);
    const tokens = withSubject(clause, previous);
    const found = predicateOf(frame === 'forbid' || frame === 'ask' ? asImperative(tokens) : tokens);
    const predicate = found && withParticle(found);
    const saysSo = hasMark(clause.tokens, 'never', 'must', 'prefer', 'banned') || clause.tokens[0]?.mark === 'no';
    // What follows a command or a path says what that is for: "`make test`: run the tests".
    const glosses = clause.label.some(({ span }) => span) && clause.label.every(({ span }) => span);
    // In "the job runs nightly and cannot be stopped", the second clause describes too.
    const lacksSubject =
      at > 0 &&
      clause.link &&
      (!previous || previous.tokens[0]?.term !== previous.verb || previous.force === 'state') &&
      MODAL.test(tokens[0]?.text ?? '');
    const refersBack =
      clause.tokens[0]?.mark === 'it' &&
      (predicate?.force === 'state' || hasMark(predicate?.subject ?? [], 'it') || !predicate?.force);
    if (!predicate || lacksSubject || refersBack || (!saysSo && (frame === 'example' || glosses))) {
      previous = undefined;
      continue;
    }
    const slots = slotsFor(predicate, clause, setting);
    const verbless = predicate.verb === undefined && predicate.force === undefined;
    let force = predicate.force ?? inheritedForce(clauses, at, previous);
    if (!force && frame && frame !== 'example') {
      // The remedy that follows a listed ban is no ban: "Never: - Edit by hand; run the generator".
      if (frame === 'forbid' && (at > 0 || before)) continue;
      force = frame === 'ask' ? 'forbid' : frame;
      if (frame === 'ask') slots.without.push([[APPROVAL]]);
    }
    // Under "Never:", "Skip the tests" asks for them.
    if (frame === 'forbid' && at === 0 && clause.tokens[0]?.mark === 'skip') force = 'require';
    // "What we don't want: X" lists what is banned.
    if (verbless && previous?.force === 'forbid' && !clause.link && isEmpty(previous.slots.object)) force = 'forbid';
    // A bare phrase after a colon spells out the order before it.
    if (verbless && previous && !clause.link && previous.force !== 'forbid')
      slots.scope.push(...previous.slots.object, ...previous.slots.scope);
    force ??= verbless ? 'state' : 'require';
    resolvePronoun(
      predicate,
      slots,
      orders.at(-1) ?? before,
      [at > 0 ? (clauses[0]?.tokens ?? []) : clause.opening, clause.label].find(({ length }) => length > 0) ?? remark,
    );
    const order = {
      force,
      verb: predicate.verb,
      slots,
      tokens: clause.tokens,
      label: clause.label,
      opening: clause.opening,
      soft: force === 'prefer',
      verbless,
      contrasts: false,
    };
    if (previous && clause.link && (predicate.force === undefined || clause.tokens[0]?.mark === 'no'))
      shareBackwards(order, previous);
    if (previous && clause.link && clause.tokens[0]?.mark === 'no' && isEmpty(slots.scope))
      slots.scope = previous.slots.scope;
    orders.push((previous = order));
  }
  return orders;
}
