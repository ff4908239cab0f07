// Reads the bans that a gate can hold word for word. A ban with any qualifier that is not understood yields nothing:
// a control that refuses more than its rule does would nag.
import { directivesOf } from '../../markdown/directives.ts';
import type { Rule } from '../../model/rule.ts';

export interface Ban {
  kind: 'command' | 'write' | 'content';
  /** Commands, or paths as the rule writes them. For `content`, the code and then the paths, if it names any. */
  targets: string[];
  /** The rule allows it on request. */
  unlessAsked: boolean;
  /** The rule's own words for it. */
  words: string;
}

const BAN_WORD = /\b(?:never|do not|don't|must not|mustn't)(?: ever)? /i;
const CLAUSE_END =
  /[.!;:](?: |$)| [–—→(]| -(?!-\w)|—| --? |,? (?:because|since|as it|as they)\b|, (?:use|run|ask|always|it|they)\b/i;
const ON_REQUEST =
  /,? (?:(?:unless|until)\b.*\b(?:ask|request|told|tell|instruct|approv)|without\b.*\b(?:ask|approv|permission|confirm|consent)).*$/i;
const QUALIFIES = /\b(?:if|when|while|unless|until|before|after|except|only|during|in|for|on)\b/i;
const IS_GENERATED = /generat|\bhand\b|manual|directly/i;

const PROGRAMS =
  /^(?:git|gh|npm|npx|pnpm|yarn|bun|pip3?|uv|poetry|cargo|go|make|docker|kubectl|helm|terraform|rm|sudo|curl|wget|chmod|prisma|rails|aws|gcloud)(?: |$)/;
const PLAIN_COMMAND = /^[a-z.][\w./-]*(?: [\w./:=@-]+)*$/;
const JAVASCRIPT_GLOBAL = /^(?:(?:console|process|window|document|Date|Math|Object)\.\w+|eval|alert)(?:\(\))?$/;

/** What a ban in plain words, or on a bare flag or installer, comes to. */
const KNOWN: [RegExp, string[]][] = [
  [
    /^(?:git )?push(?: (?:your |any )?(?:work|changes|commits|code|anything))?(?: to (?:the remote|origin))?$/,
    ['git push'],
  ],
  [/^(?:git )?force[- ]push$/, ['git push --force', 'git push --force-with-lease']],
  [/^push (?:directly |straight )?to (?:the )?main(?: branch)?$/, ['git push origin main']],
  [/^push (?:directly |straight )?to (?:the )?master(?: branch)?$/, ['git push origin master']],
  [/^amend(?: (?:a )?commits?)?$/, ['git commit --amend']],
  [
    /^(?:use|pass|(?:commit|push|bypass|skip)[a-z -]* with) (?:the )?--no-verify$/,
    ['git commit --no-verify', 'git push --no-verify'],
  ],
  [/^use npm$/, ['npm install', 'npm ci']],
  [/^use yarn$/, ['yarn install', 'yarn add']],
];

const spansIn = (text: string): string[] => Array.from(text.matchAll(/`([^`]+)`/g), ([, span = '']) => span.trim());

/** The same length as `text`, with nothing inside code that could pass for grammar. */
const masked = (text: string): string => text.replace(/`[^`]+`/g, (span) => `\`${'_'.repeat(span.length - 2)}\``);

function targetsOf(clause: string, sentence: string): Pick<Ban, 'kind' | 'targets'> | undefined {
  const bare = clause.replace(/ (?:directly|yourself|ever|at all|option|flag|or an equivalent)$/i, '');
  const known = KNOWN.find(([pattern]) => pattern.test(bare.replaceAll('`', '').toLowerCase()));
  if (known) return { kind: 'command', targets: known[1] };

  const targets = spansIn(bare);
  const frame = bare
    .replace(/`[^`]+`(?:,? (?:or |and |nor )?(?=`))?/g, '§')
    .replace(/§+/g, '§')
    .toLowerCase();
  const isOnCode = /^(?:use|call|add|leave) §(?: calls| statements)?(?: (?:in|under) §)?$/.test(frame);
  const [code = '', ...places] = targets;
  if (isOnCode && JAVASCRIPT_GLOBAL.test(code) && !places.some((place) => JAVASCRIPT_GLOBAL.test(place)))
    return { kind: 'content', targets: [code.replace('()', ''), ...places] };
  const verb = /^(run|execute|use) (?:the )?§(?: commands?)?$/.exec(frame)?.[1];
  if (verb) {
    // "Use" is said of libraries and functions too, so its object must look like a command line.
    const isCommand = (span: string) =>
      PLAIN_COMMAND.test(span) && (verb !== 'use' || PROGRAMS.test(span) || span.includes(' '));
    return targets.every(isCommand) ? { kind: 'command', targets } : undefined;
  }
  const changes =
    /^(?:edit|modify|change|touch)(?: or \w+)? (?:the |(?:any )?files (?:in|under) |anything (?:in|under) )*§(?: (?:directory|folder|files?))?$/;
  // A generator must still be able to write its output, and `enforce` cannot tell that from an edit.
  return changes.test(frame) && !IS_GENERATED.test(sentence) ? { kind: 'write', targets } : undefined;
}

function banIn(sentence: string, leadIn: string): Ban | undefined {
  const whole = BAN_WORD.test(sentence) ? sentence : `${leadIn} ${sentence}`;
  const start = BAN_WORD.exec(masked(whole));
  if (!start || !/^\W*(?:[\w ]{1,30}: |important |you |please |agents? )*$/i.test(whole.slice(0, start.index)))
    return undefined;
  const rest = whole.slice(start.index + start[0].length);
  const clause = rest.slice(0, CLAUSE_END.exec(masked(rest))?.index).trim();
  if (QUALIFIES.test(whole.slice(0, start.index)) || /\b(?:unless|except)\b/i.test(rest.slice(clause.length)))
    return undefined;
  const banned = clause.replace(ON_REQUEST, '');
  const found = targetsOf(banned, whole);
  return found && { ...found, unlessAsked: banned !== clause, words: `${start[0]}${banned}`.replaceAll('`', '') };
}

const withoutEmphasis = (text: string): string =>
  text.replace(/(`[^`]+`)|\*+|(?<!\w)_+|_+(?!\w)/g, '$1').replaceAll('’', "'");

export const forbidsSomething = (rule: Rule): boolean => directivesOf(rule).some(({ force }) => force === 'forbid');

export function bansIn(rule: Rule): Ban[] {
  if (rule.text.length > 2000) return [];
  const leadIns = rule.leadIns.map((text) => withoutEmphasis(text).replace(/:$/, ''));
  if (leadIns.some((text) => QUALIFIES.test(text))) return [];
  const bans = directivesOf(rule).filter(({ force }) => force === 'forbid');
  const leadIn = leadIns.at(-1) ?? withoutEmphasis(rule.headings.at(-1) ?? '');
  return [...new Set(bans.map(({ sentence }) => sentence))].flatMap(
    (sentence) => banIn(withoutEmphasis(sentence), leadIn) ?? [],
  );
}
