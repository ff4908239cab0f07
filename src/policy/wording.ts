// A policy points at prose by its words, which must survive a change of case, emphasis or punctuation.

/** Lower-case letters and digits, with one space for all that stood between them. */
const plainWords = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

// These scripts put no spaces between words.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;

export function hasPhrase(text: string, phrase: string): boolean {
  const wanted = plainWords(phrase);
  if (wanted === '') return text.includes(phrase);
  return ` ${plainWords(text)} `.includes(UNSPACED.test(wanted) ? wanted : ` ${wanted} `);
}

/** "Hard rules" is the title of `2. **Hard Rules** (no exceptions)`, and not of `Hard rules for tests`. */
export function isTitled(heading: string, title: string): boolean {
  const wanted = plainWords(title);
  if (wanted === '') return heading.trim() === title;
  const unnumbered = heading.replace(/^\d[\d.]*[.)]?\s/, '');
  const [beforeAside = ''] = unnumbered.split(/[(:—（：]|\s[-–]\s/, 1);
  return [heading, unnumbered, beforeAside].some((form) => plainWords(form) === wanted);
}
