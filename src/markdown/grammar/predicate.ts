import type { Force } from '../../model/directive.ts';
import { wordSet } from '../vocabulary/table.ts';
import { CONVENTION_VERBS, DESCRIBING, LIGHT_VERBS, PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { CONDITIONS, LEADING_FORCE, topicOf, TRAILING_FORCE } from './clauses.ts';
import { asGiven, hasMark, isMarked, type Token } from './tokens.ts';

/** A clause taken apart at its verb. */
export interface Predicate {
  /** Undefined where the clause does not say: a bare order or a bare phrase takes it from what is around it. */
  force?: Force;
  verb?: string;
  /** What the rule is about, where that is not what the verb acts on: the "Functions" of "Functions need tests". */
  subject: Token[];
  rest: Token[];
}

const FORCE_OF: Partial<Record<string, Force>> = {
  never: 'forbid',
  no: 'forbid',
  not: 'forbid',
  skip: 'forbid',
  banned: 'forbid',
  must: 'require',
  ensure: 'require',
  need: 'require',
  required: 'require',
  prefer: 'prefer',
  may: 'permit',
  fine: 'permit',
  neednot: 'exempt',
  optional: 'exempt',
};

const NEGATED: Record<Force, Force> = {
  forbid: 'require',
  require: 'forbid',
  prefer: 'forbid',
  state: 'forbid',
  permit: 'exempt',
  exempt: 'permit',
};

const OURSELVES = wordSet(
  'project repo team app code doc config state output javascript typescript python golang html css yaml json sql rust java',
);

const NOT_OURS = wordSet(`
  some many most few several certain old older other upstream vendored legacy users customers consumers overall current
  longest largest biggest oldest slowest average typical original previous former remaining attackers people developers beginners browsers callers clients competitors
  vendors tutorials
`);

const JOIN: Token = { text: 'with', mark: 'with' };
const IN: Token = { text: 'in', mark: 'in' };

const isPreamble = (token: Token | undefined): boolean =>
  (isMarked(token, 'every', 'only', 'you', 'first', 'next', 'and', 'but', 'comma') &&
    !/^(?:every|each|all)$/.test(token?.text ?? '')) ||
  (token?.form === undefined && token?.span === undefined && /(?:ly|^manual)$/.test(token?.text ?? ''));

/** Takes the verb off the front, if there is one. Adverbs before it move to the end. */
function verbFirst(tokens: readonly Token[], ...forms: Token['form'][]): Pick<Predicate, 'verb' | 'rest'> {
  const at = tokens.findIndex((token) => !isPreamble(token));
  const verb = tokens[at];
  if (!verb?.form || !forms.includes(verb.form)) return { rest: [...tokens] };
  const adverbs = tokens.slice(0, at).filter(({ term }) => term);
  return { verb: verb.term, rest: [...tokens.slice(at + 1), ...(adverbs.length > 0 ? [JOIN, ...adverbs] : [])] };
}

/** "X is written in Y" acts on X; "X is Y" says that X takes Y. */
function passive(force: Force, subject: Token[], after: readonly Token[]): Predicate {
  const negated = isMarked(after[0], 'not', 'never', 'skip', 'no');
  const settled = negated ? NEGATED[force] : force;
  const { verb, rest } = verbFirst(after.slice(negated ? 1 : 0), 'ed');
  const isParticiple =
    verb !== undefined || after[0]?.mark === 'skip' || /^(?:run|set|put|read|split|cut)$/.test(rest[0]?.text ?? '');
  if (!isParticiple && rest.some(({ term }) => term)) return { force: settled, subject, rest };
  const [action, tail] = verb === undefined && rest[0]?.term ? [rest[0].term, rest.slice(1)] : [verb, rest];
  // "Comments are written in English" says how, should there be any.
  const acted = action !== 'use' && tail.some(({ term }) => term) ? asGiven(subject) : subject;
  return { force: settled, verb: action, subject: [], rest: [...acted, ...(tail[0]?.term ? [JOIN] : []), ...tail] };
}

function afterForce(force: Force, subject: Token[], after: readonly Token[], takesNoun: boolean): Predicate {
  const start = after.findIndex((token) => !isMarked(token, 'every', 'you'));
  const [first, second] = after.slice(start);
  if (isMarked(first, 'skip', 'never', 'not', 'no'))
    return afterForce(NEGATED[force], subject, after.slice(start + 1), true);
  if (first?.mark === 'be' || (first?.term === 'get' && second?.form === 'ed'))
    return passive(force, subject, after.slice(start + 1));
  if (first?.form === 'ed' && subject.length > 0 && !takesNoun) return passive(force, subject, after.slice(start));
  const isNoun = takesNoun && (first?.form === 'base' || (second?.term !== undefined && second.form === undefined));
  const { verb, rest } =
    isNoun && !LIGHT_VERBS.has(first?.term ?? '')
      ? { rest: [...after], verb: undefined }
      : verbFirst(after, 'base', 'ing', subject.length > 0 && !takesNoun ? 's' : 'base');
  // "Secrets never go in source code" is about where its subject goes.
  if (
    /^(?:go|live|belong|come|sit|run|pass|appear)$/.test(verb ?? '') &&
    subject.length > 0 &&
    !rest[0]?.term &&
    !hasMark(rest.slice(0, 1), 'the')
  )
    return { force, verb, subject: [], rest: [...asGiven(subject), ...rest] };
  return { force, verb, subject, rest };
}

function trailing(force: Force, before: readonly Token[], after: readonly Token[]): Predicate {
  // "Plan files clutter the repo and are banned".
  if (before.at(-2)?.mark === 'and' && before.at(-1)?.mark === 'be') return trailing(force, topicOf(before), after);
  const topic = before.filter((token, at) => !(isMarked(token, 'be', 'every') && at >= before.length - 2));
  if (isMarked(topic.at(-1), 'not', 'never')) return trailing(NEGATED[force], before.slice(0, -1), after);
  if (topic[0]?.mark === 'no') return trailing(force === 'require' ? 'exempt' : 'forbid', topic.slice(1), after);
  const { verb, rest } = verbFirst(topic, 'ing', 'ed', ...(hasMark(before, 'be') ? [] : (['base'] as const)));
  return { force, verb, subject: [], rest: [...rest, ...(after[0]?.term ? [IN] : []), ...after] };
}

const describes = (tokens: readonly Token[]): boolean =>
  tokens.some(
    ({ mark, text, span }, at) => mark === 'past' || (at > 0 && !span && (DESCRIBING.has(text) || text === 'used')),
  );

/** "Some libraries use X" and "the parser uses X" report; "the project uses X" sets a convention. */
function isAboutSomeThing(subject: readonly Token[], verb: Token | undefined): boolean {
  const first = subject[0]?.text ?? '';
  if (subject.slice(0, 2).some(({ text }) => NOT_OURS.has(text))) return true;
  // "Files in `vendor/`" and "times in the old export" say what is found in one place.
  const place = subject.slice(subject.findIndex((token) => isMarked(token, 'in', 'of') || token.text === 'under') + 1);
  const isOnePlace =
    place[0]?.span?.includes('/') || (place[0]?.text === 'the' && !OURSELVES.has(place.at(-1)?.term ?? ''));
  if (place.length < subject.length && isOnePlace && !hasMark(subject, 'every')) return true;
  // "`src/index.ts` is the entry point" says what a file is.
  if (verb?.text === 'is' && subject.length === 1 && subject[0]?.span?.includes('/')) return true;
  const isOneThing =
    (first === 'the' && verb?.text === 'uses') ||
    (subject.length === 1 && verb?.form === 's' && !(first.endsWith('ing') && subject[0]?.term !== first));
  return isOneThing && subject.at(-1)?.mark === undefined && !OURSELVES.has(subject.at(-1)?.term ?? '');
}

function statement(main: readonly Token[], tokens: readonly Token[]): Predicate | undefined {
  const at = main.findIndex(
    (token, index) =>
      index > 0 &&
      (token.mark === 'be' ||
        (CONVENTION_VERBS.has(token.term ?? '') &&
          (token.form === 'base' || token.form === 's') &&
          index < tokens.length - 1)),
  );
  const isSentence = main.some(
    ({ form, term }, index) =>
      form === 'base' &&
      PLAIN_VERBS.has(term ?? '') &&
      /^[a-z]+[^s]s$/.test(main[index - 1]?.text ?? '') &&
      main[index - 1]?.term,
  );
  // "`gofmt` indents with tabs" says what a tool does.
  const isAboutTool = main[0]?.span !== undefined && main[1]?.form === 's' && PLAIN_VERBS.has(main[1].term ?? '');
  // So does "the SDK, published to npm".
  const isGloss = main.some(
    ({ form }, index) =>
      form === 'ed' && main[index - 1]?.mark === 'comma' && isMarked(main[index + 1], 'to', 'in', 'with'),
  );
  if (at < 0)
    return isSentence || isGloss || isAboutTool || describes(main) ? undefined : { subject: [], rest: [...tokens] };
  const subject = tokens.slice(0, at);
  if (describes(subject) || isAboutSomeThing(subject, tokens[at])) return undefined;
  if (tokens[at]?.mark === 'be') return passive('state', subject, tokens.slice(at + 1));
  const verb: Token = { text: '', ...tokens[at], form: 'base' };
  return afterForce(hasMark(subject, 'every') ? 'require' : 'state', subject, [verb, ...tokens.slice(at + 1)], false);
}

/** Undefined for a description: "the bundler emits ESM", "the project used Poetry". */
export function predicateOf(tokens: readonly Token[]): Predicate | undefined {
  // "Nothing merges without a review".
  if (tokens[0]?.text === 'nothing' && tokens[1]?.form === 's' && tokens[1].term)
    return { force: 'forbid', verb: tokens[1].term, subject: [], rest: tokens.slice(2) };
  if (tokens[0]?.text === 'stop' && tokens[1]?.form === 'ing') return afterForce('forbid', [], tokens.slice(1), false);
  const end = tokens.findIndex((token, at) => at > 0 && isMarked(token, ...CONDITIONS, 'unless', 'without'));
  // In "linting before a push is optional", the condition is part of the subject.
  const isVerdict = tokens[0]?.form === 'ing' && isMarked(tokens.at(-1), ...TRAILING_FORCE);
  const main = end < 0 || isVerdict ? tokens : tokens.slice(0, end);
  const relative = main.findIndex(({ mark }) => mark === 'that');
  const plain = relative < 0 ? main : main.slice(0, relative);
  const order = verbFirst(tokens, 'base');
  const isOrder =
    order.verb !== undefined && (isMarked(order.rest[0], 'the', 'it', 'every') || LIGHT_VERBS.has(order.verb));

  const last = (isOrder ? plain : main).findIndex(
    (token, at) =>
      isMarked(token, ...TRAILING_FORCE) &&
      (hasMark(main.slice(Math.max(0, at - 2), at), 'be') ||
        (at > 0 && !main[at + 1]?.term && (!isOrder || token.text === 'freely'))),
  );
  const lead = (order.verb ? plain : main).findIndex(
    (token) => isMarked(token, ...LEADING_FORCE) || token.text === 'does not',
  );
  // "It is acceptable to bypass the hooks".
  if (main[0]?.mark === 'it' && main[1]?.mark === 'be' && isMarked(main[2], 'may', 'never', 'neednot'))
    return predicateOf(tokens.slice(2));
  // "Bypassing it is a risk" warns.
  if (main[0]?.mark === 'skip' && main[0].text.endsWith('ing') && hasMark(main, 'be') && last < 0) return undefined;
  // "No PR is exempt" adds nothing to the duty.
  if (main[lead]?.mark === 'no' && hasMark(main, 'neednot')) return undefined;
  const leadForce = FORCE_OF[main[lead]?.mark ?? ''];
  if (last >= 0 && (lead < 0 || lead > last || main[lead]?.mark === 'no' || main[lead]?.mark === 'skip')) {
    const force = FORCE_OF[main[last]?.mark ?? ''] ?? 'state';
    const skips = main[0]?.mark === 'skip';
    return trailing(skips ? NEGATED[force] : force, tokens.slice(skips ? 1 : 0, last), tokens.slice(last + 1));
  }
  const subject = tokens.slice(0, Math.max(lead, 0));
  // "Leave no TODOs".
  if (order.verb !== undefined && subject.length === 1 && main[lead]?.mark === 'no')
    return { force: 'forbid', verb: order.verb, subject: [], rest: tokens.slice(lead + 1) };
  if (leadForce && !(isOrder && subject.some(({ term }) => term))) {
    const isAbility =
      /^(?:can|can not|will not|does not)$/.test(main[lead]?.text ?? '') &&
      subject.some(({ term }) => term) &&
      !hasMark(main, 'most');
    if (
      describes(subject) ||
      (isAbility &&
        !/^(?:be|get|go|use|have|reach|skip|omit|bypass|ignore|merge|ship|land)$/.test(main[lead + 1]?.text ?? ''))
    )
      return undefined;

    const named = subject.filter(
      (token) => !isMarked(token, 'be', 'you') && (token.mark !== 'it' || !hasMark(subject, 'be')),
    );
    const takesNoun =
      isMarked(main[lead], 'no', 'need', 'ensure') ||
      /^(?:avoid|prefer|skip|omit)$|(?:need|require|no|for|from|allow|permit)$/.test(main[lead]?.text ?? '');
    return afterForce(leadForce, named, tokens.slice(lead + 1), takesNoun);
  }
  if (order.verb !== undefined && (isOrder || !hasMark(plain, 'be'))) {
    const second = plain.findIndex(
      ({ form, term }, at) =>
        at > 1 &&
        CONVENTION_VERBS.has(term ?? '') &&
        plain[at - 1]?.term !== undefined &&
        (form === 's'
          ? isMarked(plain[at + 1], 'in', 'to') && /^(?:go|live|belong)$/.test(term ?? '')
          : form === 'base' && /[^s]s$/.test(plain[at - 1]?.text ?? '')),
    );
    if (isOrder || second < 0) return { subject: [], ...order };
  }
  return hasMark(plain, 'past') ? undefined : statement(plain, tokens);
}
