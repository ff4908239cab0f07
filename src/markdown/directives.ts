import type { Directive } from '../model/directive.ts';
import type { Rule } from '../model/rule.ts';
import { concatenated, memoize } from '../system/values.ts';
import { weakMemo } from '../system/weak-memo.ts';
import { amountOf } from './grammar/amounts.ts';
import { plainlyDescribes } from './grammar/describes.ts';
import { implied } from './grammar/implied.ts';
import { type Order, ordersIn } from './grammar/orders.ts';
import { exceptionOf, hedged, scopeOf } from './grammar/qualifiers.ts';
import { frameOf, type Setting, settingOf } from './grammar/setting.ts';
import { readingsOf, tokensIn } from './grammar/slots.ts';
import { hasMark, termsOf, type Token, tokensOf } from './grammar/tokens.ts';
import { sentencesIn } from './grammar/words.ts';
import { VAGUE } from './vocabulary/synonyms.ts';
import { GIT_VERBS, LIGHT_VERBS, RUNNABLE } from './vocabulary/verbs.ts';

export type { Directive } from '../model/directive.ts';

const MOST_PER_CLAUSE = 24;
/** Past these lengths, in characters, a bare phrase or a statement is part of a description. */
const LONGEST_TERSE_RULE = 260;
const LONGEST_TERSE_SENTENCE = 160;
const WRONG_COLUMN =
  /^\W*(?:not|don.?t(?: use)?|do not|never|avoid|bad|wrong|incorrect|old|before|mistake|anti.?pattern|instead of)\W*$|[❌🚫⛔✗✘👎]/iu;
const CROSSED_OUT = /^\W{0,3}[❌🚫⛔✗✘👎]/u;

/** "Run `git push`", "make a commit" and "push" are one action; so are "lint" and "run the linter". */
function actionOf(
  verb: string | undefined,
  object: readonly Token[],
  scope: readonly Token[],
): Pick<Directive, 'action' | 'object'> {
  const terms = termsOf(object).filter((term, at) => term !== 'git' || at === object.length - 1);
  const [first = ''] = terms;
  const isPlain = verb === undefined || verb === 'run' || LIGHT_VERBS.has(verb);
  const isGit =
    GIT_VERBS.has(first) &&
    (object[0]?.span?.startsWith('git ') || (terms.length === 1 && /^(?:make|create)$/.test(verb ?? '')));
  if (isPlain && (isGit || first === 'force-push')) return { action: first, object: terms.slice(1) };
  if (verb && RUNNABLE.has(verb) && terms.every((term) => VAGUE.has(term))) return { action: 'run', object: [verb] };
  if (((isPlain && verb !== 'run') || verb === 'check') && String(termsOf(scope)) === 'git')
    return { action: 'commit', object: terms };
  if (verb === 'check' && String(termsOf(scope)) === 'repo') return { action: 'commit', object: terms };
  if (verb === 'write' && terms.length === 0) return { action: verb, object: terms };
  if (verb === 'ship' && /^(?:stage|production)$/.test(termsOf(scope)[0] ?? ''))
    return { action: 'deploy', object: terms };
  if (verb === 'change') return { action: 'edit', object: terms };
  if (verb === 'start' && terms.at(-1)?.endsWith('server')) return { action: 'run', object: terms };
  return { action: verb === undefined || LIGHT_VERBS.has(verb) ? 'use' : verb, object: terms };
}

function directivesFor(order: Order, sentence: string): Directive[] {
  const { force, verb, slots, tokens, label, verbless, contrasts, soft } = order;
  const all = tokensIn(concatenated(Object.values(slots)));
  const shared = {
    force,
    verb,
    verbless,
    contrasts,
    soft,
    given: termsOf(
      all.filter(({ term, isGiven }) => isGiven && all.every((other) => other.isGiven || other.term !== term)),
    ),
    label: termsOf(label),
    sentence,
    means: termsOf(tokensIn(slots.means)),
    condition: termsOf(tokensIn(slots.condition)),
    exception: exceptionOf(order),
    absolute: hasMark(tokens, 'every', 'only'),
    amount: amountOf(tokens, force, verb),
    commands: [...new Set(tokens.map(({ span }) => span).filter((span) => span !== undefined))],
    names: termsOf(all.filter(({ isName }) => isName)),
  };
  const scopes = readingsOf(scopeOf(order));
  const directives = readingsOf(slots.object).map((object) => {
    const words = [...new Set(object.map(({ span, text }) => (span ? `\`${span}\`` : text)))];
    const wording = [...(verb && !LIGHT_VERBS.has(verb) ? [verb] : []), ...words].join(' ');
    return scopes.map((scope) => ({
      wording,
      scope: termsOf(scope).filter((term) => term !== 'git'),
      ...actionOf(verb, object, scope),
      ...shared,
    }));
  });
  return concatenated(directives).slice(0, MOST_PER_CLAUSE);
}

/** A rule as the comparisons need it. */
export interface Reading {
  directives: Directive[];
  /** Its terse sentences. */
  sentences: Token[][];
  setting: Setting;
}

const isOutright = ({ force, verb, tokens, contrasts }: Order): boolean =>
  force !== 'state' &&
  !contrasts &&
  ((verb !== undefined && tokens[0]?.term === verb) ||
    /^(?:never|do not|avoid|always|prefer|you)$/.test(tokens[0]?.text ?? ''));

/** "Wrong: write the code, then the tests", and "Old style (do not copy): …". */
const isSpecimen = (sentence: string): boolean =>
  /^(?:example|forbid)$/.test(frameOf(/^[^:]{1,40}:/.exec(sentence)?.[0] ?? '') ?? '');

function read(text: string, around: Setting): Reading {
  const setting: Setting = CROSSED_OUT.test(text) ? { ...around, force: 'forbid' } : around;
  const reading: Reading = { directives: [], sentences: [], setting };
  let last: Order | undefined;
  let remark: Token[] = [];
  for (const sentence of sentencesIn(text)) {
    if (sentence.endsWith('?')) continue;
    const tokens = tokensOf(sentence);
    const isDisowned = /^[^:]*\):/.test(sentence) && isSpecimen(sentence);
    const orders = isDisowned ? [] : ordersIn(tokens, setting, last, remark);
    remark = tokens;
    last = orders.at(-1);
    const isEssay = text.length > LONGEST_TERSE_RULE || sentence.length > LONGEST_TERSE_SENTENCE;
    if (!isEssay && !isSpecimen(sentence)) reading.sentences.push(tokens);
    for (const order of isEssay ? orders.filter(isOutright) : orders)
      for (const one of implied(order)) reading.directives.push(...directivesFor(one, sentence));
  }
  return { ...reading, directives: hedged(reading.directives, text) };
}

/** A row under "Do | Don't" is "use this, not that". */
function rowAsSentence({ text, leadIns }: Rule): string {
  if (leadIns.length === 0) return text;
  const columns = leadIns.at(-1)?.split(' | ') ?? [];
  const cells = text.split(' | ');
  const bad = columns.findIndex((title) => WRONG_COLUMN.test(title));
  if (bad < 0 || columns.length !== 2 || cells.length !== 2) return text;
  return cells.every((cell) => cell.split(' ').length <= 4) ? `Always use ${cells[1 - bad]}, not ${cells[bad]}` : '';
}

/** The rules under one heading share its list. */
const settingUnder = weakMemo((headings: readonly string[]) => settingOf(headings, []));

const NO_HEADINGS: readonly string[] = [];

/** The packages of a repository repeat one another's rules, and most headings change nothing in how one reads. */
const readAlone = memoize((text: string) => read(text, settingUnder(NO_HEADINGS)));

function readInSetting(text: string, setting: Setting): Reading {
  const isNeutral = !setting.force && !setting.illustrates && setting.opening.length === 0 && !CROSSED_OUT.test(text);
  return isNeutral ? { ...readAlone(text), setting } : read(text, setting);
}

const NOTHING: Reading = { directives: [], sentences: [], setting: { opening: [], topics: [] } };
const readings = new WeakMap<Rule, Reading>();

export function readingOf(rule: Rule): Reading {
  const known = readings.get(rule);
  if (known) return known;
  if (plainlyDescribes(rule.text)) return NOTHING;
  const setting = rule.leadIns.length === 0 ? settingUnder(rule.headings) : settingOf(rule.headings, rule.leadIns);
  const reading = readInSetting(rowAsSentence(rule), setting);
  readings.set(rule, reading);
  return reading;
}

/** What a piece of prose orders, sentence by sentence. */
export const directivesIn = (text: string): Directive[] => read(text, settingUnder(NO_HEADINGS)).directives;

/** A rule's directives, read under its lead-ins and headings ("Never:"). */
export const directivesOf = (rule: Rule): readonly Directive[] => readingOf(rule).directives;
