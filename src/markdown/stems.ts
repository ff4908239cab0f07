import { stemmer } from 'stemmer';

const stems = new Map<string, string>();

/** The stem of a lower-case English word. Anything else is its own stem. */
export function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    stem = /^[a-z]{3,30}$/.test(word) ? stemmer(word) : word;
    stems.set(word, stem);
  }
  return stem;
}
