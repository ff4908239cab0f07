import type { Rule } from '../model/rule.ts';
import { stemOf } from './stems.ts';

export interface Match {
  rule: Rule;
  /** Above 0 and at most 1; 1 means that the rule's own text holds every word. */
  score: number;
}

/** Words that someone asking about one would also want to see. Looser than the synonyms that decide a clash. */
const TOPICS = [
  'indent indentation tab spaces whitespace',
  'test spec jest vitest pytest mocha coverage',
  'lint linter eslint ruff biome oxlint clippy flake8',
  'format formatter prettier gofmt rustfmt black',
  'dependency dep package library',
  'npm pnpm yarn bun',
  'pr pull-request merge',
  'secret credential password token key',
  'doc documentation readme docstring jsdoc',
  'delete remove rm',
  'edit modify change touch',
  'deploy release publish ship',
  'database db sql migration',
  'error exception throw',
  'log logging logger console print',
  'ask confirm permission approval',
  'auth authentication login',
  'config configuration settings',
  'folder directory dir',
  'repo repository',
  'naming name camelcase snake_case kebab-case pascalcase',
].map((topic) => topic.split(' ').map(stemOf));

const FILLERS = new Set(
  'a an the to of in on for and or is it did do does why that this with my i you we be was'.split(' '),
);
// These scripts put no spaces between words, or join particles to them.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}]/u;

const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

interface Text {
  whole: string;
  words: string[];
  stems: Set<string>;
}

function textFor(raw: string): Text {
  const whole = folded(raw);
  const parts = /[a-z][A-Z]/.test(raw) ? wordsIn(folded(raw.replace(/([a-z])([A-Z])/g, '$1 $2'))) : [];
  const words = [...wordsIn(whole), ...parts];
  return { whole, words, stems: new Set(words.map(stemOf)) };
}

function strength(word: string, text: Text): number {
  const stem = stemOf(word);
  if (text.words.includes(word)) return 1;
  if (text.stems.has(stem) || (UNSPACED.test(word) && text.whole.includes(word))) return 0.9;
  if (word.length >= 3 && text.words.some((other) => other.startsWith(word))) return 0.7;
  if (word.length >= 5 && text.whole.includes(word)) return 0.5;
  return TOPICS.some((topic) => topic.includes(stem) && topic.some((other) => text.stems.has(other))) ? 0.35 : 0;
}

/** The rules on a subject, best first. Rare words weigh more, and ties keep the order given. */
export function searchRules(rules: readonly Rule[], words: string | readonly string[]): Match[] {
  const query = folded(typeof words === 'string' ? words : words.join(' ')).trim();
  const all = [...new Set(wordsIn(query))];
  const meaningful = all.filter((word) => !FILLERS.has(word));
  const wanted = meaningful.length > 0 ? meaningful : all;
  if (wanted.length === 0)
    return rules.filter(({ text }) => query !== '' && text.includes(query)).map((rule) => ({ rule, score: 1 }));

  const rows = rules.map((rule) => {
    const own = textFor(rule.text);
    const around = textFor([...rule.headings, ...rule.leadIns].join(' '));
    const strengths = wanted.map((word) => Math.max(strength(word, own), 0.3 * strength(word, around)));
    return { rule, strengths, together: wanted.length === 1 || own.whole.includes(query) };
  });
  const weights = wanted.map((_, at) => {
    const holders = rows.filter(({ strengths }) => strengths[at]).length;
    return Math.log(2 + rules.length / (1 + holders));
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return rows
    .map(({ rule, strengths, together }) => {
      const found = strengths.reduce((sum, value, at) => sum + value * (weights[at] ?? 0), 0);
      return { rule, score: Math.round((found / total) * (together ? 1000 : 900)) / 1000 };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
}
