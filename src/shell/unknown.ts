// A value that only running the command would give stays in its word as a placeholder, so that all that is known
// around it still counts. The placeholders are Unicode noncharacters, which no real text holds.

/** Any text, within one word. */
export const ANY = '\uFFFF';
/** Any text, in any number of words: an unknown value outside quotes. */
export const WORDS = '\uFFFE';
/** A fresh name or a number, such as `mktemp` or `date` gives. It has no slash, and is no command, flag or old file. */
export const FRESH = '\uFDD0';

const PLACEHOLDER = /[\uFFFF\uFFFE\uFDD0]/;
const PLACEHOLDERS = /[\uFFFF\uFFFE\uFDD0]+/g;

export const isKnown = (text: string): boolean => !PLACEHOLDER.test(text);

/** Could the text be something that a control names? A fresh name cannot. */
export const isOpen = (text: string): boolean => text.includes(ANY) || text.includes(WORDS);

export const startsOpen = (text: string): boolean => isOpen(text.charAt(0));

/** The known stretches of `text`. The first and the last are empty where it starts or ends with a placeholder. */
export const knownPieces = (text: string): string[] => text.split(PLACEHOLDERS);

/** For a message. */
export const shown = (text: string): string => text.replace(PLACEHOLDERS, '…');

/** Could `text` be `candidate`, once its placeholders are filled in? */
export function couldBe(text: string, candidate: string): boolean {
  if (!isOpen(text)) return text === candidate;
  const [first = '', ...middle] = knownPieces(text);
  const last = middle.pop() ?? '';
  if (!candidate.startsWith(first)) return false;
  let position = first.length;
  for (const piece of middle) {
    position = candidate.indexOf(piece, position);
    if (position < 0) return false;
    position += piece.length;
  }
  return candidate.length - position >= last.length && candidate.endsWith(last);
}
