import { VAGUE } from '../vocabulary/synonyms.ts';
import { GIT_VERBS, LIGHT_VERBS, OPPOSITE_VERBS } from '../vocabulary/verbs.ts';
import { CONDITIONS } from './clauses.ts';
import { APPROVAL, type Order } from './orders.ts';
import { undoneVerb } from './particles.ts';
import { type Slots, slotsOf, tokensIn } from './slots.ts';
import { hasMark, termFor, termsOf, type Token } from './tokens.ts';

const ASKING = new Set(['approval', 'ask', 'confirm', 'approve', 'request']);

const SCRUTINY = new Set(['review', 'approval', 'audit']);

const mentionsAsking = (phrases: readonly Token[][][]): boolean =>
  tokensIn(phrases).some(({ term, text }) => text !== 'requests' && ASKING.has(term ?? ''));

/** An order about `needed`, that holds whenever the thing in `order` is done. */
function about(needed: Token[][][], force: Order['force'], order: Order): Order {
  const { object, means, scope, condition } = order.slots;
  const verb = order.verb && !LIGHT_VERBS.has(order.verb) ? [[[{ text: order.verb, term: order.verb }]]] : [];
  const [first, ...rest] = tokensIn(needed);
  const isDeed = first?.form === 'ing';
  const slots: Slots = { ...slotsOf([], 'object'), object: isDeed ? [[rest]] : needed, condition };
  slots.scope = [...verb, ...object, ...means, ...scope];
  const tokens = order.tokens.filter(({ value }) => value === undefined);
  return { ...order, force, verb: isDeed ? first.term : undefined, slots, tokens, verbless: false };
}

/** "Ask before X" is "never X without approval". */
function askingFirst(order: Order): Order[] {
  const asked = { ...order, verb: undefined, slots: { ...order.slots, object: [[[APPROVAL]]] } };
  const [first, ...rest] = tokensIn(order.slots.condition);
  // "Don't ask before X" lets X be done unasked.
  if (order.force === 'forbid') return [{ ...asked, force: 'exempt' }];
  if (order.force === 'exempt' || !first) return [asked];
  const slots = {
    ...slotsOf([], 'object'),
    object: [[first.form ? rest : [first, ...rest]]],
    exception: [[[APPROVAL]]],
  };
  return [asked, { ...order, force: 'forbid', verb: first.form && first.term, slots }];
}

/** The "only" of "when a commit only touches tests" belongs to the condition, and leaves the order as it is. */
function isOnlyIf(tokens: readonly Token[]): boolean {
  const only = tokens.findIndex(({ mark }) => mark === 'only');
  return (
    only >= 0 &&
    (only === tokens.length - 1 || tokens[only]?.text !== 'only' || !hasMark(tokens.slice(0, only), ...CONDITIONS))
  );
}

/** `--no-rebase` forbids what `--rebase` asks for. */
function negatedFlags(order: Order): Order[] {
  if (order.force !== 'require' || !GIT_VERBS.has(order.verb ?? '')) return [];
  return order.tokens.flatMap(({ text }) => {
    const word = /^--no-([a-z]+)$/.exec(text)?.[1];
    const slots = word && slotsOf([{ text: word, term: termFor(word) }], 'object');
    return slots ? [{ ...order, force: 'forbid', slots }] : [];
  });
}

/** "Unsigned commits are fine" and "strings may stay untranslated" excuse from signing and translating. */
function undone(order: Order): Order[] {
  const word = order.force === 'permit' ? order.tokens.find((token) => undoneVerb(token)) : undefined;
  if (!word) return [];
  const others = (phrases: Token[][][]): Token[][][] =>
    phrases.map((phrase) => phrase.map((words) => words.filter(({ text }) => text !== word.text)));
  const scope = others([...order.slots.object, ...order.slots.scope]);
  return [
    { ...order, force: 'exempt', verb: undoneVerb(word), slots: { ...order.slots, object: [], means: [], scope } },
  ];
}

/** An order, and what follows from it: "never X without Y" requires Y, and "X without Y" does without it. */
export function implied(order: Order): Order[] {
  const { force, verb, slots, tokens } = order;
  const asks =
    (verb === 'wait' && mentionsAsking(slots.scope)) ||
    verb === 'ask' ||
    verb === 'confirm' ||
    tokensIn(slots.object).at(-1)?.term === 'approval';
  const counts = tokens.some(({ value }) => value !== undefined);
  if (asks && !counts && (hasMark(tokens, 'before', 'first') || mentionsAsking(slots.object)))
    return askingFirst(order);

  const onRequest = force !== 'forbid' && hasMark(tokens, 'only') && mentionsAsking([...slots.scope, ...slots.means]);
  if (onRequest)
    return implied({ ...order, force: 'forbid', slots: { ...slots, scope: [], means: [], exception: [[[APPROVAL]]] } });
  const onlyIf = force !== 'forbid' && slots.condition.length > 0 && isOnlyIf(tokens);
  if (onlyIf || (force === 'forbid' && hasMark(tokens, 'until') && !counts)) {
    const turned = { ...slots, condition: [], exception: [...slots.exception, ...slots.condition] };
    return implied({ ...order, force: 'forbid', slots: turned, tokens: tokens.filter(({ mark }) => mark !== 'until') });
  }
  const needsApproval = mentionsAsking([...slots.without, ...slots.exception]);
  const needed = needsApproval ? [[[APPROVAL]]] : slots.without;
  if (force === 'forbid' && needed.length > 0) {
    const ban = { ...order, slots: { ...slots, exception: needsApproval ? needed : [...slots.exception, ...needed] } };
    return [ban, about(needed, 'require', order)];
  }
  if (
    slots.without.length > 0 &&
    force !== 'state' &&
    (needsApproval || force === 'permit' || GIT_VERBS.has(verb ?? '') || verb === 'deploy')
  )
    return [order, about(needed, 'exempt', order)];

  // "Flag it for review" asks for a review.
  const wanted = slots.scope.findIndex(([words = []]) => words[0]?.isGiven && SCRUTINY.has(words.at(-1)?.term ?? ''));
  if (verb && !LIGHT_VERBS.has(verb) && force === 'require' && wanted >= 0) {
    const needs = slots.scope
      .slice(wanted, wanted + 1)
      .map((phrase) => phrase.map((words) => words.map((word) => ({ ...word, isGiven: false }))));
    return [
      order,
      about(needs, force, { ...order, verb: undefined, slots: { ...slots, scope: slots.scope.toSpliced(wanted, 1) } }),
    ];
  }

  // "Verify it by running the build" orders the build to be run.
  const [deed, ...object] = tokensIn(slots.means);
  if (deed?.form === 'ing' && object.length + slots.scope.length > 0 && (force === 'require' || force === 'prefer'))
    return [
      order,
      { ...order, verb: deed.term, slots: slotsOf(object, 'object', { ...slots, object: [], means: [] }) },
    ];

  // Skipping is also a deed: "never skip the hooks" bans it, and "skip them on Fridays" does it.
  if (hasMark(tokens.slice(0, 3), 'skip') && (force === 'forbid' || force === 'require') && !order.contrasts)
    return [order, { ...order, verb: 'skip', force: force === 'forbid' ? 'require' : 'forbid' }];

  // "You may turn verification off" excuses from it.
  if (force === 'permit' && verb === 'disable') return [order, { ...order, force: 'exempt', verb: undefined }];

  // "Prefix fields with an underscore" asks for an underscore prefix.
  if ((verb === 'prefix' || verb === 'suffix') && slots.means.length > 0) {
    const affix = [...slots.means, [[{ text: verb, term: verb }]]];
    return [
      order,
      {
        ...order,
        verb: 'add',
        slots: { ...slots, object: affix, means: [], scope: [...slots.object, ...slots.scope] },
      },
    ];
  }

  const opposite = OPPOSITE_VERBS.get(verb ?? '');
  const isUnplaced = slots.scope.length === 0 || (hasMark(tokens, 'you') && !hasMark(tokens, 'in'));
  const isPlain =
    termsOf(tokensIn(slots.object)).some((term) => !VAGUE.has(term)) &&
    (verb !== 'keep' || !hasMark(tokens, 'to', 'most', 'with'));
  return opposite && force === 'require' && isPlain && (isUnplaced || verb === 'disable')
    ? [order, { ...order, force: 'forbid', verb: opposite }]
    : [order, ...negatedFlags(order), ...undone(order)];
}
