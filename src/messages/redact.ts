import { demandsIn } from './demands.ts';
import type { MessageFaults } from './judge.ts';
import { COMMAND_START, type Sentence, sentencesOf } from './sentences.ts';

const WITHHELD = '[withheld]';

/** `text` without the command lines that `isForbidden` accepts, wherever they stand. */
export function withoutCommands(text: string, isForbidden: (command: string) => boolean): string {
  let [result, from] = ['', 0];
  for (const { index } of text.matchAll(/(?<![\w./-])[\w.]/g)) {
    const rest = text.slice(index, index + 300);
    if (index < from || !(text[index - 1] === '`' || COMMAND_START.test(rest))) continue;
    const [command = ''] = rest.split(/[`\n,;&|()]|['"](?!\w)|\.(?!\S)| (?:is|are|to|and|or|if|when|yourself)\b/, 1);
    if (!isForbidden(command)) continue;
    result += text.slice(from, index) + WITHHELD;
    from = index + command.trimEnd().length;
  }
  return result + text.slice(from);
}

/** What may stay of a sentence that holds a forbidden demand: the facts before its orders, and its other orders. */
function restOf(sentence: Sentence, message: string, { forbidden }: MessageFaults): string {
  const demands = demandsIn(message).filter((demand) => demand.sentence.start === sentence.start);
  const allowed = demands.filter(({ start }) => !forbidden.some((demand) => demand.start === start));
  const opening = message.slice(sentence.start, Math.min(...demands.map(({ start }) => start)));
  const facts = /^(.{15,})(?:[,;]| [-–—]) /s.exec(opening)?.[1];
  const isFact = facts !== undefined && !/^\W*(?:if|when|before|after|once|to)\b/i.test(facts);
  const parts = [...(isFact ? [facts] : []), ...allowed.map(({ words }) => words.replace(/[.!]$/, ''))];
  return parts.length === 0 ? '' : `${parts.join('; ')}.`;
}

/** A message without its forbidden demands, and without the sentences that name an off switch. */
export function withoutFaults(message: string, faults: MessageFaults): string {
  const holds = (found: readonly { sentence: Sentence }[], { start }: Sentence) =>
    found.some(({ sentence }) => sentence.start === start);
  const sentences = sentencesOf(message);
  const changes = sentences.map((sentence) => {
    if (holds(faults.offSwitches, sentence)) return '';
    return holds(faults.forbidden, sentence) ? restOf(sentence, message, faults) : undefined;
  });
  const text = sentences.reduceRight((rest, { start, end, text: words }, index) => {
    const introducesNothing =
      words.endsWith(':') && changes[index + 1] === '' && !/^[-*\d]/.test(sentences[index + 2]?.text ?? '');
    const change = changes[index] ?? (introducesNothing ? '' : undefined);
    return change === undefined
      ? rest
      : rest.slice(0, start) + change + rest.slice(end).replace(change === '' ? /^ +/ : /^/, '');
  }, message);
  if (text === message) return message;
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
