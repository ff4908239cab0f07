// A hook's message mixes status, refusal and order, often without grammar. Only what is plainly an order counts.
import { LIGHT_VERBS, NOUN_VERBS, PLAIN_VERBS } from '../markdown/vocabulary/verbs.ts';
import { baseForm, commandForDeed } from './deeds.ts';
import { COMMAND_START, type Sentence, sentencesOf, type Span } from './sentences.ts';

/** One thing that a message tells the agent to do. Its span is that of its own words. */
export interface Demand extends Span {
  /** As an order by itself: "push it before you stop". */
  words: string;
  sentence: Sentence;
  /** The command that would do it, as the message spells it or as its words imply. */
  command?: string;
  /** The file that it says to change, as written. */
  path?: string;
}

const JOINT =
  /[,;:(](?=\s|$)|\s\(|\)|\s(?:[-–]{1,2}|->|=>|→|&&|&|\+|\|)\s|—|\b(?:and|then|so|or|but|otherwise|nor)\b(?!-)|\b(?:with|using|via|by running)(?= [`'"]?(?:git|gh|npm) )/gi;
const DECORATION = /^(?:[^\p{L}\p{N}`./[]|\d{1,2}[.)]\s|\[[^\]]{0,40}\]|\.(?![./]))*/u;
const SOFTENER = /^(?:please|now|first|next|finally|also|just|always|immediately|kindly|simply|go|e\.g\.)\s+/i;
const OBLIGES =
  /^(?:.*?\b(?:(?:you|claude|agent|assistant|it)(?:'ll| will)? (?:still |now |also )?(?:must|should|needs? to|ha(?:ve|s) to|(?:are|is) required to)|(?:tell|instruct|order|remind|ask|require) (?:it|claude|the (?:agent|assistant|model))(?: to| that it must)|(?:do not|don't|never) forget to)|must|need to|time to|remember to|(?:make|be) sure (?:to|(?:that )?you)|ensure (?:that )?you|(?:before|when) [\w ]{1,30}? (?=please\b))\s*(?!\s*(?:not|never)\b)/i;
const NEGATION = /\b(?:not|never|no|cannot|avoid|without|instead of|rather than|refrain)\b|n't\b/i;
const STATUS =
  /\b(?:is|are|was|were|has|had|isn't|aren't|will|would|can|cannot|may|must|needs|requires|failed|fails|blocked|denied|rejected|refused|detected|skipped|succeeded|successful|complete|completed|done|ok|disabled|forbidden|prohibited|allowed|permitted|attempt(?:ed)?|aborted|cancell?ed|pending|happens|belongs|exited|returned)\b/i;
const ASIDE =
  /\s(?:before|after|when|once|until|if|unless|because|since|as|that|which|what|whatever|while|to (?:make|keep|see|get|ensure))\b.*/i;
/** The sentence leaves the matter to a person, or to choice. */
const LEFT_OPEN =
  /\b(?:if|when|once|after|unless) (?:the user|a (?:person|human|maintainer)|asked|approved|told|instructed|allowed|permitted|you (?:want|like|wish|are (?:asked|told|allowed)))|\b(?:with|for) (?:the user's |explicit )*(?:approval|permission)|\boptional(?:ly)?\b|\bin your own terminal\b/i;
const SOMEONE_ELSE =
  /\b(?:ask|tell|let|have|wait for|leave (?:it|that) to) (?:the|a|your) (?!agent|assistant|model)\w+|\b(?:user|runner|human|person|maintainer|owner|reviewer|operator|ci|pipeline|someone|i|we|they|hook|script|you)(?:'ll| will| can| may| could| might)\b(?! (?:need|have) to)|\b(?:user|runner|human|person|maintainer|owner|reviewer|operator|someone) (?:must|should|has to|needs to)\b/i;
/** What follows one of these is shown, not asked for. */
const SHOWS =
  /\b(?:blocked|denied|refused|rejected|forbidden|prohibited|banned|disallowed|detected|attempted|tried|ran|running|executed|failed|matched|matches|found|skipping|skipped|last|recent|humans?|command)\b/i;
const DONE = '(?:committed|pushed|rebased|merged)';
const AWAITED = new RegExp(
  String.raw`(?:\b(?:must|should|needs? to|ha(?:s|ve) to) be|^\W*(?:make sure|ensure)\b[^,;]*?\b(?:is|are|have|been)|(?:\bnot|n't|cannot|never) (?:\w+ )?(?:stop|finish|end|done|complete|finished)\b[^,;]*?\b(?:until|without|before|unless)\b[^,;]*?|\bblock\b[^,;]*?\b(?:until|unless)\b[^,;]*?) (?:been )?(${DONE}|pushing|committing|(?<=you )push|\x60?git push)\b(?: and (${DONE}|pushing|push))?(?! by\b)`,
  'di',
);
const CHANGES_FILE =
  /^(?:edit|update|modify|change|fix|delete|remove|rewrite|(?:add|append|write)\b.*?\b(?:to|in)) (?:the )?(?:file )?[`'"]?([\w.-]*(?:\/[\w.*…-]*)+|[\w-]+\.[a-z]\w*)/i;
const PROSE_AFTER_COMMAND =
  /\s(?:to|before|after|now|first|so|if|when|again|instead|from|in|on|for|yourself|until|immediately|right|as|#)(?:\s.*|$)/i;

const masked = (text: string): string => text.replace(/`[^`]+`/g, (span) => `\`${'_'.repeat(span.length - 2)}\``);

function commandIn(words: string, isOrdered: boolean): string | undefined {
  const [, , spelt] = /^([`'"])(.+?)\1/.exec(words) ?? [];
  const line =
    spelt ??
    words
      .replace(/(?<=\S)[.!]$/, '')
      .replace(PROSE_AFTER_COMMAND, '')
      .replace(/^['"]|['"]$/g, '');
  const isCommand =
    COMMAND_START.test(line) || (isOrdered && (spelt !== undefined || /^(?:make|go|just) \w+$|^\S+\.sh\b/.test(line)));
  return isCommand ? line : undefined;
}

/** What one clause orders, if it starts with a verb or a command. */
function orderIn(words: string, isShown: boolean): Pick<Demand, 'command' | 'path'> | undefined {
  if (
    STATUS.test(
      masked(words)
        .replace(ASIDE, '')
        .replace(/(?<=\s)-\S+/g, ''),
    )
  )
    return undefined;
  const run = /^(?:(?:re-?)?run|execute|use|try|do(?: an?)?|call|type)\s+(?:the command\s+)?/i.exec(words)?.[0] ?? '';
  const spelt = commandIn(words.slice(run.length), run !== '');
  if (spelt !== undefined)
    return isShown && run === '' && !/ (?:before|first|now)\b/i.test(words) ? undefined : { command: spelt };
  const command = commandForDeed(words);
  if (command !== undefined) return { command };
  const verb = /^[a-z-]+(?= |$)/.exec(words.toLowerCase().replace(/[.!]$/, ''))?.[0] ?? '';
  const isVerb =
    PLAIN_VERBS.has(verb) ||
    ((NOUN_VERBS.has(verb) || LIGHT_VERBS.has(verb)) &&
      /^\S+ (?:an?|the|your|all|it|them|this|every|`|\S+[./]\w)/i.test(words));
  return isVerb || verb === 'use' ? { path: CHANGES_FILE.exec(words)?.[1]?.replace(/\.$/, '') } : undefined;
}

function awaitedIn(sentence: Sentence): Demand[] {
  const match = AWAITED.exec(sentence.text);
  return (match?.indices?.slice(1) ?? []).flatMap((range) => {
    if (!range) return [];
    const verb = baseForm(sentence.text.slice(...range).replace(/^`?git /, ''));
    const words = `${verb}${/^ to \S+/.exec(sentence.text.slice(range[1]))?.[0] ?? ''}`;
    return [
      {
        start: sentence.start + range[0],
        end: sentence.start + range[1],
        words,
        sentence,
        command: commandForDeed(words),
      },
    ];
  });
}

/** `leadIn` is the line that ends in a colon above it, if any. */
function demandsOf(sentence: Sentence, leadIn: string): Demand[] {
  const { text } = sentence;
  if (text.endsWith('?') || LEFT_OPEN.test(text)) return [];
  const demands = awaitedIn(sentence);
  const closes = (before: string) =>
    SOMEONE_ELSE.test(before) ||
    /(?:\bnot|never|n't|avoid)(?: (?:run|use|do|execute|ever|any|of|these|this|the|following|commands?))*:?$/i.test(
      before.trim(),
    );
  let [from, joint] = [0, ''];
  let [isClosed, isListed, isShown] = [
    false,
    closes(leadIn) || /\b(?:forbidden|prohibited|not allowed|banned)\b/i.test(leadIn),
    SHOWS.test(leadIn) && !/\b(?:run|fix|this|following)\b/i.test(leadIn),
  ];
  for (const { 0: next, index } of [...masked(text).matchAll(JOINT), { 0: '', index: text.length }]) {
    const clause = text.slice(from, index).trimEnd();
    const bare = clause.replace(DECORATION, '').replace(SOFTENER, '');
    const obliges = OBLIGES.exec(bare)?.[0];
    const words = bare.slice(obliges?.length).replace(SOFTENER, '').replaceAll('**', '');
    // "Do not commit, push or merge" and "the runner will commit and push" reach over their joints.
    const isItem =
      /^(?:or|nor|and|then)$/i.test(joint) ||
      (joint === ',' && /^\S+(?: \S+)?$/.test(words) && /^(?:,|or|nor|and)$/i.test(next));
    if (words !== '') isClosed = isClosed && isItem && obliges === undefined;
    const isLabel = next === ':' && !words.includes(' ');
    const order = isClosed || isListed || isLabel ? undefined : orderIn(words, isShown);
    const start = sentence.start + from + clause.length - words.length;
    if (order) demands.push({ ...order, start, end: start + words.length, words, sentence });
    const forbids =
      /^(?:(?:you|agents?) (?:\w+ )?)?(?:do not|don't|never|not|cannot|can't|mustn't|avoid|no (?:need to|commit|push))\b|\b(?:before|after|without) (?:you )?(?:commit|push)$/i.test(
        words,
      );
    isClosed ||=
      forbids ||
      SOMEONE_ELSE.test(clause) ||
      (!order && /\b(?:tried|trying|attempt\w*|allowed|going|about|used) to\b/i.test(clause));
    isListed ||= next === ':' && closes(clause);
    if (words !== '')
      isShown =
        !order &&
        (next === ':'
          ? SHOWS.test(clause) || /allowed|permitted/i.test(clause)
          : !/^(?:run|try|fix)\b/i.test(words) && (isShown || NEGATION.test(clause) || next === ' ('));
    [from, joint] = [index + next.length, next.trim()];
  }
  return demands;
}

/** What a message tells the agent to do. A refusal, a report and another's job demand nothing. */
export function demandsIn(message: string): Demand[] {
  let leadIn = '';
  return sentencesOf(message).flatMap((sentence) => {
    const isItem = /^(?:[-*•$`]|\d+[.)])/.test(sentence.text) || COMMAND_START.test(sentence.text);
    const demands = demandsOf(sentence, isItem ? leadIn : '');
    if (!isItem) leadIn = sentence.text.endsWith(':') ? sentence.text : '';
    return demands;
  });
}
