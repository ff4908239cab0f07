import { once } from '../../system/values.ts';
import { stemOf } from '../stems.ts';
import { type Mark, MARKS } from '../vocabulary/marks.ts';
import { PARAPHRASES } from '../vocabulary/paraphrases.ts';
import { SYNONYMS, VAGUE } from '../vocabulary/synonyms.ts';
import { entriesOf, rowsOf } from '../vocabulary/table.ts';
import { IRREGULAR, LIGHT_VERBS, NOUN_VERBS, PLAIN_VERBS } from '../vocabulary/verbs.ts';
import { addPhrase, type Phrases } from './phrases.ts';

interface Lexicon {
  paraphrases: Phrases<string[]>;
  marks: Phrases<Mark>;
  /** Terms by the words as spelt, and by their stems. */
  spelt: Phrases<string>;
  stemmed: Phrases<string>;
}

const SIGNS: Record<string, Mark> = {
  ',': 'comma',
  ':': 'colon',
  '：': 'colon',
  '|': 'colon',
  '—': 'colon',
  '–': 'colon',
  ';': 'stop',
  '；': 'stop',
  '(': 'open',
  ')': 'close',
};

function build(): Lexicon {
  const lexicon: Lexicon = { paraphrases: {}, marks: {}, spelt: {}, stemmed: {} };
  for (const row of rowsOf(PARAPHRASES)) {
    const [phrases = '', reading = ''] = row.split(' = ');
    for (const phrase of entriesOf(phrases)) addPhrase(lexicon.paraphrases, phrase.split(' '), reading.split(' '));
  }
  for (const [sign, mark] of Object.entries(SIGNS)) addPhrase(lexicon.marks, [sign], mark);
  for (const mark of Object.keys(MARKS) as (keyof typeof MARKS)[])
    for (const phrase of entriesOf(MARKS[mark])) addPhrase(lexicon.marks, phrase.split(' '), mark);
  for (const entries of rowsOf(SYNONYMS).map(entriesOf)) {
    const [term = ''] = entries;
    for (const entry of entries) {
      if (entry.startsWith('=')) addPhrase(lexicon.spelt, entry.slice(1).split(' '), term);
      else if (!entries.includes(`=${entry}`)) addPhrase(lexicon.stemmed, entry.split(' ').map(stemOf), term);
    }
  }
  for (const [form, verb] of IRREGULAR) addPhrase(lexicon.spelt, [form], verb);
  for (const word of [...LIGHT_VERBS, ...PLAIN_VERBS, ...NOUN_VERBS, ...VAGUE])
    addPhrase(lexicon.stemmed, [stemOf(word)], word);
  return lexicon;
}

/** Built on first use, so that a command which reads no rule does not pay for it. */
export const lexicon = once(build);
