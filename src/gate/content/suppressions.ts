import { splitLines } from '../../system/text.ts';
import { uniqueBy } from '../../system/values.ts';
import type { TextFinding } from './finding.ts';
import { type RegexMatch, regexMatches } from './regex.ts';

const SLASH_COMMENT = String.raw`(?://|/\*|<!--)[/*\s]{0,200}`;

const USUAL_SUPPRESSIONS = [
  String.raw`${SLASH_COMMENT}(?:(?:es|ox|style)lint-disable|tslint:disable|biome-ignore|deno-lint-ignore|nolint\b|NOLINT)`,
  String.raw`${SLASH_COMMENT}@ts-(?:ignore|expect-error|nocheck)`,
  // ESLint's inline configuration, which only a block comment can hold.
  String.raw`/\*\s*(?:eslint\s+["']?[@\w/-]+["']?\s*:|eslint\s+\{|eslint-env\s|globals?\s+[\w$]+\s*(?:[,:]|\*/)|exported\s+[\w$]+\s*(?:,|\*/))`,
  String.raw`#[ \t]*(?:(?:ruff|flake8)[ \t]*:[ \t]*)?[Nn][Oo][Qq][Aa]\b`,
  String.raw`#[ \t]*(?:(?:ruff|pylint|type|pyright|mypy|ty|rubocop)[ \t]*:[ \t]*(?:disable|ignore|file-ignore|skip-file|todo)|nosec\b|shellcheck[ \t]+disable)`,
  String.raw`#!?\[(?:allow|expect)\(`,
];

const SILENCES_NEXT_LINE = /next-?line|@ts-ignore|@ts-expect-error|(?:biome|deno-lint)-ignore\s/i;
const LONGEST_COMMENT = 2000;

const matchesIn = (text: string, regexes: readonly string[] | undefined, deadline: number): RegexMatch[] =>
  (regexes ?? [USUAL_SUPPRESSIONS.join('|')]).flatMap((regex) => regexMatches(regex, text, deadline));

/** The whole comment counts, so that adding a rule to an old one makes it new. */
function commentAt(text: string, { offset, text: found }: RegexMatch): string {
  const rest = text.slice(offset, offset + LONGEST_COMMENT);
  const end = rest.startsWith('/*') ? rest.indexOf('*/') : -1;
  if (end !== -1) return rest.slice(0, end + 2);
  return found + (splitLines(rest.slice(found.length))[0] ?? '');
}

/** The comments in a text that silence a linter or a type checker. `regexes` replace the usual ones. */
export function suppressionFindings(
  regexes: readonly string[] | undefined,
  file: string,
  text: string,
  deadline: number,
): TextFinding[] {
  return uniqueBy(matchesIn(text, regexes, deadline), ({ offset }) => offset).map((match) => {
    const comment = commentAt(text, match);
    const message = `Silences a check instead of meeting it: ${comment.trim().replace(/\s+/g, ' ')}`;
    const silences = SILENCES_NEXT_LINE.test(comment) ? match.line + splitLines(comment).length : undefined;
    return { file, line: match.line, column: match.column, rule: 'suppression', message, silences };
  });
}

/** The text with its suppression comments made meaningless, and every position kept. */
export function withoutSuppressions(text: string, deadline: number): string {
  let end = 0;
  const pieces = matchesIn(text, undefined, deadline)
    .filter((match) => !match.text.includes('['))
    .map(({ offset, text: found }) => {
      const kept = text.slice(end, offset);
      end = offset + found.length;
      return kept + found.replace(/[a-z]/gi, 'x');
    });
  return pieces.join('') + text.slice(end);
}
