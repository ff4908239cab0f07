import { maskSecrets } from '../system/secrets.ts';
import { shortened } from '../system/words.ts';

const LONGEST = 240;
/** Masking comes before the cut, since half a secret no longer has its shape. */
const MASKED_LENGTH = 8192;

/** A transcript's text as a report may show it: on one line, short, and with its secrets masked. */
export function excerptOf(text: string): string {
  const short = shortened(maskSecrets(text.slice(0, MASKED_LENGTH)).replace(/\s+/g, ' ').trim(), LONGEST);
  // A slice would keep the whole of the text that it came from in memory.
  return Buffer.from(short).toString();
}
