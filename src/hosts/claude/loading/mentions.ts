import { uniqueBy } from '../../../system/values.ts';
import type { Run } from './markdown.ts';

/** A reading of an `@` that the host does not share. It counts as a slip only if `target` exists. */
export interface Guess {
  slip: 'keyword' | 'wrapped' | 'glued' | 'trailing' | 'space' | 'first-character' | 'extension' | 'html';
  written: string;
  target: string;
}

/** An `@` in prose. */
export interface Mention {
  line: number;
  written: string;
  /** The path that the host tries to import, if it tries one. */
  target?: string;
  /** Nothing else stands in its run of text, as is usual for an import. */
  alone: boolean;
  guesses: Guess[];
}

const TOKEN = /@((?:[^\s\\]|\\ )*)/g;
const IMPORTABLE = /^(?:[A-Za-z0-9._-]|~\/|\/.)/;
const KEYWORD = /^@(?:import|include|require)(?::?\s+|\()["'<]?@?([^\s"'>);]+)["'>]?\)?/i;
const WRAPPED = /^@(?:["'<{[(]([^"'>}\])]+)["'>}\])]|\s(\S+\.md)\b)/;
const WITH_SPACES = /^@([\w./~-]+(?: [\w./-]+){1,4}?\.md)\b/;
// No path is this long, and the patterns above need never see more.
const LONGEST = 1024;

function targetOf(token: string): string {
  const [path = ''] = token.replaceAll('\\ ', ' ').split('#', 1);
  return path.replace(/(\.md)[.,:;!?)\]}]+$/i, '$1');
}

const withoutTail = (target: string): string =>
  /^.*?\.[A-Za-z]\w*(?=[^\w./-]|\.+(?:\W|$))/.exec(target)?.[0] ?? target.replace(/[.,:;!?)]{1,4}$/, '');

function guessesAt(rest: string, written: string, target: string): Guess[] {
  const guesses: Guess[] = [];
  const keyword = KEYWORD.exec(rest);
  const wrapped = WRAPPED.exec(rest);
  const spaced = WITH_SPACES.exec(rest);
  if (keyword?.[1]) return [{ slip: 'keyword', written: keyword[0], target: withoutTail(keyword[1]) }];
  if (wrapped) return [{ slip: 'wrapped', written: wrapped[0], target: wrapped[1] ?? wrapped[2] ?? '' }];
  if (!IMPORTABLE.test(target)) {
    return [{ slip: 'first-character', written, target: target.replace(/^\$\{?HOME\}?\//, '~/') }];
  }
  if (withoutTail(target) !== target) guesses.push({ slip: 'trailing', written, target: withoutTail(target) });
  if (spaced?.[1]) guesses.push({ slip: 'space', written: spaced[0], target: spaced[1] });
  if (!/\.\w+$/.test(target)) guesses.push({ slip: 'extension', written, target: `${target}.md` });
  return guesses;
}

function mentionsIn({ text, line, inHtml, raw }: Run): Mention[] {
  const whole = text.trim();
  return Array.from(text.matchAll(TOKEN)).flatMap(({ 0: written, 1: token = '', index }): Mention[] => {
    const before = text[index - 1] ?? ' ';
    if (written.length > LONGEST || /[\w`]/.test(before)) return [];
    const target = targetOf(token);
    const mention = { line, written, alone: whole === written };
    const isSpaced = /\s/.test(before);
    const tried = isSpaced && !inHtml && IMPORTABLE.test(target) ? target : undefined;
    // Raw text takes in code spans, where an `@` that loads nothing is no slip.
    if (raw) return tried === undefined ? [] : [{ ...mention, written: '', target: tried, guesses: [] }];
    if (isSpaced && !inHtml) {
      return [{ ...mention, target: tried, guesses: guessesAt(text.slice(index, index + LONGEST), written, target) }];
    }
    const meant = withoutTail(target);
    if (!meant.includes('.')) return [];
    return [{ ...mention, guesses: [{ slip: inHtml ? 'html' : 'glued', written: `@${meant}`, target: meant }] }];
  });
}

/** In the order that the host meets them. One with an empty `written` is followed, but never reported. */
export const mentionsOf = (runs: readonly Run[]): Mention[] =>
  uniqueBy(runs.flatMap(mentionsIn), ({ line, written, target, guesses }) =>
    [line, written, target, guesses[0]?.target].join('\0'),
  );
