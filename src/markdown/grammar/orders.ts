import type { Force } from '../../model/directive.ts';
import { type Clause, clausesOf } from './clauses.ts';
import { withParticle } from './particles.ts';
import { type Predicate, predicateOf } from './predicate.ts';
import { resolvePronoun } from './pronouns.ts';
import { frameOf, type Setting } from './setting.ts';
import { isEmpty, type Slots, slotsOf } from './slots.ts';
import { asGiven, hasMark, isMarked, textOf, type Token } from './tokens.ts';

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

function slotsFor({ subject, rest }: Predicate, { label, opening }: Clause, setting: Setting): Slots {
  const slots = slotsOf(rest, 'object');
  const labelled = frameOf(textOf(label)) ? [] : label;
  for (const tokens of [asGiven(subject), labelled, asGiven(opening), asGiven(setting.opening)])
    if (tokens.length > 0) slotsOf(tokens, 'scope', slots);
  return slots;
}

/** In "benchmarks are slow and must not be run", the second clause has the first one's subject. */
function withSubject({ tokens, link }: Clause, previous: Order | undefined): Token[] {
  const describes = previous?.force === 'state' || previous?.force === 'permit';
  const end = link === 'and' && describes ? previous.tokens.findIndex((token) => isMarked(token, 'be', 'may')) : -1;
  return end > 0 && /^(?:must|should)\b/.test(tokens[0]?.text ?? '')
    ? [...(previous?.tokens.slice(0, end) ?? []), ...tokens]
    : tokens;
}

/** "`git add` each file" uses the command as its verb. */
const opensWithGit = (tokens: readonly Token[]): boolean =>
  tokens[0]?.span?.startsWith('git ') === true && isMarked(tokens[1], 'every', 'the');

/** Under "Forbidden:", "editing X" is "edit X". */
const asImperative = (tokens: readonly Token[]): Token[] =>
  tokens.map((token, at) => (at === 0 && token.form === 'ing' ? { ...token, form: 'base' } : token));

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
  // "Do not skip or shorten it" forbids the second, though it requires the first.
  if (link === 'or' && hasMark(previous.tokens, 'never') && hasMark(previous.tokens, 'skip')) return 'forbid';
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
    const frame = frameOf(textOf(clause.label)) ?? (setting.illustrates ? 'example' : setting.force);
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
    // A whole command after an order is how to carry that out.
    const isCommand =
      previous?.verb !== undefined &&
      previous.force === 'require' &&
      !clause.link &&
      tokens.length > 1 &&
      tokens.every(({ span }) => span);
    const verbless =
      predicate.verb === undefined && predicate.force === undefined && !isCommand && !opensWithGit(tokens);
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
      verb: predicate.verb ?? (verbless && frame === 'forbid' ? setting.verb : undefined),
      slots,
      tokens: clause.tokens,
      label: clause.label,
      opening: clause.opening,
      soft: force === 'prefer' || (force === 'forbid' && clause.tokens[0]?.mark === 'prefer'),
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
